"""Looking at the selected creature and its family."""
