"""Genes: how a child inherits them, how a founder gets them, and what they do to a body."""
