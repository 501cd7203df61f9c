"""Rebuilding the tree of life from the living species, and comparing it with the true one."""
