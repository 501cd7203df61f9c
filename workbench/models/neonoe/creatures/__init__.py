"""Adding, changing and removing managers and their creatures."""
