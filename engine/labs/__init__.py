"""Guided labs: their files, their curves from theory, and a pupil's work."""
