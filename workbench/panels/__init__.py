"""The docks that look into a world."""
