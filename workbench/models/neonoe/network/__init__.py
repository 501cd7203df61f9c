"""Hosting a world, and joining one."""
