"""Listing and editing the events of a world."""
