"""Messages, and putting them into a language."""
