"""Writing a lab beside its world, checking it, and handing it out."""
