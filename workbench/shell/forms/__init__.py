"""Forms, built from the declarations of settings or from an IA's dialog, and their fields."""
