"""The Lab panel, which leads through a guided lab."""
