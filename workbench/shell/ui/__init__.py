"""What all the rest is built from: language, theme, forms and small widgets."""
