"""Looking at a universe without changing it."""
