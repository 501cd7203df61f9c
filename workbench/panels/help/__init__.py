"""The manual, the gallery of examples and the About box."""
