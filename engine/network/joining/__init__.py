"""Playing or watching in somebody else's world."""
