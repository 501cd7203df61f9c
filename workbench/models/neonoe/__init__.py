"""NeoNoe in the window. ``ui`` is the entry point, and each folder is a thing that a user does."""
