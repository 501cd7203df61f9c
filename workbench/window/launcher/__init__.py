"""A launcher in the user's own menu of applications, which also opens saves."""
