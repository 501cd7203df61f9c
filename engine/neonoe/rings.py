"""How domains are joined: which one a jump leads to, and where it lands."""

from collections.abc import Iterable

# A direction is 2 × its dimension, plus 1 if it goes up.
DIRECTIONS = ("-x", "+x", "-y", "+y", "-z", "+z")
Size = tuple[int, int]


def coordinates(address: str) -> tuple[int, int, int]:
    """Returns the place on the three rings of the domain at "a.b.c.d:port"."""
    host, _, port = address.partition(":")
    a, b, c, d = map(int, host.split("."))
    return a * 256 + b, c * 256 + d, int(port)


def neighbours(address: str, domains: Iterable[str]) -> list[str]:
    """Returns the address that a jump leads to, by direction. A ring of one leads to itself."""
    places = {domain: coordinates(domain) for domain in (*domains, address)}
    x_ring = sorted(places, key=lambda domain: places[domain])
    y_ring = sorted(x_ring, key=lambda domain: places[domain][1])
    z_ring = [domain for domain in x_ring if places[domain][:2] == places[address][:2]]
    return [
        ring[(ring.index(address) + step) % len(ring)]
        for ring in (x_ring, y_ring, z_ring)
        for step in (-1, 1)
    ]


def landing(place: Size, direction: int, old: Size, new: Size) -> Size:
    """Returns the cell on which a creature lands, from the one that it left and both maps'
    sizes."""
    scaled = [min(p * size // was, size - 1) for p, was, size in zip(place, old, new, strict=True)]
    dimension, upward = divmod(direction, 2)
    if dimension < 2:
        scaled[dimension] = 0 if upward else new[dimension] - 1
    return scaled[0], scaled[1]
