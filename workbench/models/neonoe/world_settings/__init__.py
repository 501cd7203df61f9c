"""Making a world and changing its settings: the dialog and its tabs."""
