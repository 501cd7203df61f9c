"""Reinforcement learning: a world as a PettingZoo environment."""
