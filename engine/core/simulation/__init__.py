"""What a running model offers to the rest of the engine."""
