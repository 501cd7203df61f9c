"""A population played against those of its earlier ticks."""
