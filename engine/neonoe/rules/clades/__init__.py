"""Clades: who belongs to which, when one splits, and what the tree and the chronicle are told."""
