"""Pictures and films of a world, for the window and for ``neonoe record``."""
