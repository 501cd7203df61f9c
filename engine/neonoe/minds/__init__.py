"""What drives a team."""
