"""What can be charted of a NeoNoe world."""
