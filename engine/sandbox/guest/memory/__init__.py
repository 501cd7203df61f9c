"""The data-only codec for what IAs remember. It serves digests, saves and descriptions."""
