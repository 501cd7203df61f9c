"""IAs played against each other."""
