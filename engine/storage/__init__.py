"""The files that users keep: scenarios, saves, creatures and tables."""
