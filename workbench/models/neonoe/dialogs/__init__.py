"""The dialogs of a NeoNoe world."""
