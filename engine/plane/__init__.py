"""What the models on a continuous plane share."""
