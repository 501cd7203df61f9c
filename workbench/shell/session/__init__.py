"""An open world: its worker thread, its undo history and its document."""
