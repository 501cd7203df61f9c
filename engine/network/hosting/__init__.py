"""A world that is open to other computers."""
