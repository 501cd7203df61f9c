"""The rules, as compiled functions over arrays."""
