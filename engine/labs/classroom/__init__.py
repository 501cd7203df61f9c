"""A class's work on one lab: gathering it, marking it, and laying it side by side."""
