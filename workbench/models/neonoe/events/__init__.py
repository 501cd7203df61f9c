"""What the events of a NeoNoe world can do, in their dialog."""
