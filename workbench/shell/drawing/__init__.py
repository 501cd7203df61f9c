"""Painting a frame: the base of each model's scenery, and what it paints with."""
