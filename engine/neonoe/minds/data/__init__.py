"""IAs made of data: rule sheets and brains. They run in kernels, and need no sandbox."""
