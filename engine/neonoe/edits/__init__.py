"""Changes from outside the rules. Each returns the command that undoes it."""
