"""The dialogs that change a world."""
