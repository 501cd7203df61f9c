"""Turning a picture into a map, and a map into a picture that imports unchanged."""
