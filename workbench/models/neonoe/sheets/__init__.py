"""Building an IA from rules, with the mouse."""
