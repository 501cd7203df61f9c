"""What creatures see, computed for whatever drives them."""
