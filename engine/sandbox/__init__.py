"""Running IAs' code in processes where it can do no harm."""
