"""Settings: declaring them, reading them from TOML, and reaching them by their paths."""
