"""Tools for people who write IAs."""
