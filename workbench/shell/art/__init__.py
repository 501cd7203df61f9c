"""The drawings of the world: animals, plants and cues, as vector figures."""
