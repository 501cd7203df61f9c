"""The Laboratory menu: sweeps and branches, and the base of a dialog that plays many runs."""
