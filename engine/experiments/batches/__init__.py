"""Playing many runs at once, for sweeps and tournaments."""
