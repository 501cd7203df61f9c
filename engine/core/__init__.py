"""What every model stands on. IA processes import this file: keep it empty."""
