"""Genes and markers in the window."""
