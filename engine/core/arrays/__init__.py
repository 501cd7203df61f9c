"""Tables of records in numpy arrays."""
