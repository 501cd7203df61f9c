"""A run: a simulation with its log of edits, its measures and its past."""
