"""The picture of a NeoNoe world."""
