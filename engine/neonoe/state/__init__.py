"""The state of a universe. It is only data: the rules are functions of it."""
