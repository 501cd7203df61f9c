"""The panels and tools that suit every model."""
