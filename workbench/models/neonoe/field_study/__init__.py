"""Mark and recapture: its panel, chart, tags and event."""
