"""Watching linked domains, and the creatures that migrate between them."""
