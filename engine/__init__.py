"""Everything that runs without a screen. IA processes import this file: keep it empty."""
