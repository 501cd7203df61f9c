"""How a Boids world looks: its picture, charts, inspector, settings and tools."""
