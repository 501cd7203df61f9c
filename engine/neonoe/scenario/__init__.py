"""A world as its file gives it: settings, their checks, and the land that they build."""
