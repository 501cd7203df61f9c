"""Hosting a world, and playing in one. IA code never crosses the network."""
