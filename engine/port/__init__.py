"""What a world and the IAs of a manager say to each other. Data only."""
