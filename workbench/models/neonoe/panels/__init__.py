"""The panels of a NeoNoe world."""
