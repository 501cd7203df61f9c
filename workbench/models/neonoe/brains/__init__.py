"""Setting up a brain, and watching one at work."""
