"""Births: who breeds with whom, what the child takes of their bodies, and how it mutates."""
