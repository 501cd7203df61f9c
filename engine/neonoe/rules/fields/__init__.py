"""Fields: how they flow over the map, and what a scent, a poison and a climate each do."""
