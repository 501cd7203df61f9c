"""The dialogs of sweeps and tournaments."""
