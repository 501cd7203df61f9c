"""Invitations, sockets, and what crosses them."""
