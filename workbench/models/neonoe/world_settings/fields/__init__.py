"""Setting up the scents, poisons and climates of a world."""
