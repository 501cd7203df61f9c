"""The parts of NeoNoe's scenery."""
