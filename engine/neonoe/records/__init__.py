"""What a world remembers for people to read: families, lineages, deaths, catches and scores."""
