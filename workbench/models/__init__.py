"""What each model brings to the window. None imports another."""
