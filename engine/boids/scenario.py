"""The settings of a Boids world: the keys of its scenario file, with ranges and defaults."""

from math import pi
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from engine.core.errors import InputError
from engine.core.settings.declaring import (
    Colour,
    Name,
    Seed,
    Settings,
    check_at_most,
    check_unique,
    ranged,
)
from engine.core.texts.message import message
from engine.plane.scenario import MAX_AGENTS, MAX_PAIRS, Coordinate, PlaneScenario, Side

FORCES = ("separation", "cohesion", "alignment", "repulsion", "avoidance")
MAX_SPECIES = 16
MAX_WALLS = 2000

Wall = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class Force(Settings, frozen=True):
    """One of the five urges that steer a boid: how far it acts, and how strongly."""

    enabled: bool = True
    distance: Annotated[float, ranged(0, 10_000, usual=60)] = 15.0
    weight: Annotated[float, ranged(0, 1000, usual=10)] = 1.0

    @property
    def reach(self) -> float:
        """The distance within which it acts, or 0 if it does not act."""
        return self.distance if self.enabled and self.weight else 0.0


class Flock(Settings, frozen=True):
    """One species of boids."""

    name: Name = "boids"
    colour: Colour | None = None
    count: Annotated[int, ranged(0, MAX_AGENTS, usual=1000)] = 100
    view_angle: Annotated[float, ranged(0, 360, "degrees")] = 270.0
    mass: Annotated[float, ranged(0.01, 1000, usual=50)] = 10.0
    max_speed: Annotated[float, ranged(0, 1000, usual=5)] = 1.0
    max_force: Annotated[float, ranged(0, 1000, usual=10)] = 2.0
    separation: Force = Force(distance=7.0, weight=2.0)
    cohesion: Force = Force(distance=20.0, weight=0.8)
    alignment: Force = Force(distance=20.0, weight=1.2)
    repulsion: Force = Force(distance=15.0, weight=0.7)
    avoidance: Force = Force(distance=18.0, weight=4.0)
    placed: list[tuple[Coordinate, Coordinate]] = field(default_factory=list)  # besides count

    parts: ClassVar = "force"
    name_keys: ClassVar = ("name",)
    unlisted: ClassVar = ("name", "colour", "placed")

    @property
    def forces(self) -> list[Force]:
        return [getattr(self, name) for name in FORCES]

    @property
    def sight(self) -> float:
        """How far it heeds other boids."""
        return max(force.reach for force in self.forces[:-1])

    @property
    def size(self) -> int:
        return self.count + len(self.placed)


class Scenario(PlaneScenario, frozen=True):
    model: Literal["boids"]
    name: Name = "Boids"
    seed: Seed = 1
    width: Side = 300.0
    height: Side = 300.0
    edges: Literal["wrap", "walls"] = "wrap"
    attack_ratio: Annotated[float, ranged(0, 100, "times", usual=5)] = 2.0
    walls: Annotated[list[Wall], Meta(max_length=MAX_WALLS)] = field(default_factory=list)
    species: Annotated[list[Flock], Meta(max_length=MAX_SPECIES)] = field(
        default_factory=lambda: [Flock(name=name) for name in "ABC"]
    )

    unlisted: ClassVar = (*PlaneScenario.unlisted, "walls")


def check(scenario: Scenario) -> None:
    """Raises InputError for what the settings' types and ranges cannot express."""
    if not scenario.species:
        raise InputError(message("error.no_species"), "species")
    check_unique((flock.name for flock in scenario.species), "error.same_species", "species")
    total = sum(flock.size for flock in scenario.species)
    if total > MAX_AGENTS:
        raise InputError(message("error.too_many", count=total, cap=MAX_AGENTS), "species")
    for number, wall in enumerate(scenario.walls, 1):
        _check_on_plane(scenario, wall, f"walls[{number}]")
    pairs = 0.0
    for number, flock in enumerate(scenario.species, 1):
        for side in ("width", "height"):  # or one move could go round the plane
            check_at_most(
                flock.max_speed, f"species[{number}].max_speed", getattr(scenario, side), side
            )
        for rank, point in enumerate(flock.placed, 1):
            _check_on_plane(scenario, point, f"species[{number}].placed[{rank}]")
        pairs += flock.size * total * min(1, pi * flock.sight**2 / scenario.width / scenario.height)
    if pairs > MAX_PAIRS:
        raise InputError(message("error.too_dense", count=round(pairs / total)), "species")


def _check_on_plane(scenario: Scenario, coordinates: tuple[float, ...], place: str) -> None:
    for value, side in zip(coordinates, ("width", "height") * 2, strict=False):
        check_at_most(value, place, getattr(scenario, side), side)
