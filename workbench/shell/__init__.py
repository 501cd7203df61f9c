"""What panels and models build on. It knows none of them."""
