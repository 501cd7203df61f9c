"""Minos: foragers with genes."""
