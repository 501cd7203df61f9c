"""The terrain of the cells that none of a player's creatures has seen yet."""

from engine.neonoe.scenario.geography import Terrain

UNSEEN_NAME = ""  # which no terrain of the host's can have
UNSEEN = Terrain(symbol="?", colour="#3b4048")
