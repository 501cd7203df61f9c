"""Changes to a running world's settings, by its user or by its scheduled events."""
