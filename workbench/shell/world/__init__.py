"""Looking at a world of any model."""
