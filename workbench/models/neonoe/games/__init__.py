"""Taking part in a world: as its predator, or as one of its creatures."""
