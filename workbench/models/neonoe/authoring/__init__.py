"""Editing an IA's files: as text, and what the editors of sheets and brains share."""
