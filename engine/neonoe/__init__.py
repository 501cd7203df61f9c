"""The NeoNoe model: creatures on a grid, each driven by an IA."""
