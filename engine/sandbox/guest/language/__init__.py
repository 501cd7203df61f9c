"""The Python that IAs are written in: what it allows, and what it costs."""
