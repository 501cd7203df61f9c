"""Users' IAs as files: finding them, agreeing to run them, and their faults."""
