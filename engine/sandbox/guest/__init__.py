"""The code of an IA process. User code runs here and nowhere else."""
