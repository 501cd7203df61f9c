"""One world played many times, with other settings or other seeds."""
