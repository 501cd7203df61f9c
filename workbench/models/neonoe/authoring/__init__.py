"""Writing IAs in the workbench."""
