"""The ``neonoe`` command. Only ``window`` may import Qt."""
