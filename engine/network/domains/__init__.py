"""The links between the hosted domains of a universe."""
