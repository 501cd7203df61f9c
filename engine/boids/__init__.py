"""Boids: rival flocks."""
