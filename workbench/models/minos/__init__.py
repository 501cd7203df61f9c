"""How a Minos world looks: its picture, charts, inspector and settings."""
