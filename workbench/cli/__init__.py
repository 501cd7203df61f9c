"""The ``neonoe`` command. Qt is imported only to open the window or to draw a recording."""
