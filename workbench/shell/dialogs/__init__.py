"""The bases of the dialogs that edit a world."""
