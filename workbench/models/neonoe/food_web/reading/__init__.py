"""Reading a food web as it runs: its diagram, its pyramids, and who ate whom."""
