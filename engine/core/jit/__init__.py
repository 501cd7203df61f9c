"""Compiling kernels with numba, keeping them on disk, and running them on several threads."""
