"""The window in which a teacher reads and marks a class's work."""
