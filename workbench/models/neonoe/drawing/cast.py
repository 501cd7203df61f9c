"""The figure of each creature: an animal of the library, or a beast drawn from its traits."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from engine.neonoe.tables.traits import BODY_TRAITS
from engine.neonoe.views.clade_colours import CLADE_COLOURS
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import UNSET
from workbench.models.neonoe.drawing.animals import (
    ANIMALS_BY_DIET,
    animals_by_manager,
    natural_animals,
    scales_of,
    sizing_of,
    wanted_animals,
)
from workbench.models.neonoe.drawing.bodies import (
    bodies_of,
    few_figures,
    mean_body,
    rounded,
    usual_body,
)
from workbench.models.neonoe.drawing.colouring import shading, shows_shades
from workbench.models.neonoe.drawing.herds import Herd, herd_numbered, herd_numbers
from workbench.models.neonoe.drawing.portraits import Traits, beast_of
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.art.colours import PLAIN_SHADE
from workbench.shell.art.ornaments import NO_DISPLAY

_RESHAPING = ("diet", "armour")  # the traits that no animal of the library can show
_RESHAPED_FROM = 0.25  # the gap with its species in one of them, from which an animal is a beast
# Where size is inherited the young are only a little smaller, or they would pass for a species.
_GROWTH = np.array([0.8, 0.9, 1])
_SCALE_STEP = 1.15  # times


class Looks(NamedTuple):
    """What the map draws. A look is a figure at one scale."""

    figure: Callable[[int], Animal | Beast]
    scales: Sequence[float]  # by look
    each: Array  # by creature, its look's number


def _casting(settings: Scenario) -> object:
    """Returns all that the choice of animals depends on."""
    return settings.managers, list(settings.species.items())


def _has_body(settings: Scenario, species: str) -> bool:
    """Tells whether a trait evolves in a species, or whether it states one beside its size."""
    row = settings.species[species]
    states_one = any(value is not None for value in (row.diet, row.armour, row.shade, row.display))
    return states_one or bool(settings.traits.of_species(species))


def _are_reshaped(bodies: Mapping[str, Array | float], usual: Mapping[str, Array | float]) -> Array:
    """Tells whether each body has moved too far from its species' to be drawn as its animal."""
    gaps = [np.abs(bodies[name] - usual[name]) for name in _RESHAPING]
    found: Array = np.max(gaps, axis=0) >= _RESHAPED_FROM
    return found


def _have_own_bodies(creatures: Array) -> Array:
    found: Array = np.any([creatures[trait.name] != UNSET for trait in BODY_TRAITS], axis=0)
    return found


def _natural_colour(species: int) -> str:
    """A beast has none. The first added species takes that of the first clade, and so on."""
    return CLADE_COLOURS[(species - len(SHIPPED_SPECIES)) % len(CLADE_COLOURS)]


def species_figures(settings: Scenario) -> dict[str, Animal | Beast]:
    """Returns each species' figure in its own colours, as it is before it evolves."""
    named = {species for (_, species), animal in wanted_animals(settings).items() if animal}
    figures: dict[str, Animal | Beast] = dict(natural_animals(settings))
    for code, (name, species) in enumerate(biology_of(settings).items()):
        if name not in named and _has_body(settings, name):
            colour = settings.species[name].colour or _natural_colour(code)
            figures[name] = beast_of(usual_body(species), colour)
    return figures


class Cast:
    """How a world's herds are drawn, worked out once for its settings."""

    def __init__(self, settings: Scenario, former: "Cast | None" = None) -> None:
        self.settings = settings
        self._animals: dict[str, list[tuple[str, int]]]  # by manager, then species
        self._wanted: dict[tuple[str, str], str]
        if former and _casting(former.settings) == _casting(settings):
            self._animals, self._wanted = former._animals, former._wanted
        else:
            self._animals, self._wanted = animals_by_manager(settings), wanted_animals(settings)
        self.sizing = sizing_of(settings)
        self.scales = scales_of(settings)  # by species, where no creature has a size of its own
        self._has_bodies = any(_has_body(settings, name) for name in settings.species)
        self._usual = {name: usual_body(kind) for name, kind in biology_of(settings).items()}

    def shows_bodies(self, frame: NeoNoeFrame) -> bool:
        """Tells whether the creatures of one herd may look different."""
        return self._has_bodies or bool(_have_own_bodies(frame.creatures).any())

    def animal_of(self, frame: NeoNoeFrame, herd: Herd) -> tuple[str, int]:
        """Returns a herd's animal in the library, and its marking."""
        if looks := self._animals.get(frame.managers[herd.manager]):
            return looks[herd.species]
        return ANIMALS_BY_DIET[frame.biology[herd.species].diet][0], 0

    def portrait(
        self, frame: NeoNoeFrame, creatures: Array, colour: str, roughly: bool = False
    ) -> Animal | Beast:
        """Returns the mean figure of some creatures of one species, or ``roughly`` that, as the map
        draws it."""
        herd = Herd(int(creatures["manager"][0]), int(creatures["species"][0]))
        body = mean_body(frame, creatures)
        as_one = {name: np.array([value]) for name, value in body.items()}
        is_beast = self._are_beasts(frame, creatures[:1], as_one)[0]
        return self._figure(frame, herd, colour, rounded(body) if roughly else body, is_beast)

    def clade_figure(self, species: str, traits: Traits, colour: str) -> Animal | Beast:
        """Returns the figure of a clade with these mean traits. Its species may be gone."""
        owners = (m.name for m in self.settings.managers if self._wanted.get((m.name, species)))
        owner = next(owners, None)
        if owner is None or _are_reshaped({**self._usual[species], **traits}, self._usual[species]):
            return beast_of(traits, colour)
        kind, marking = self._animals[owner][self.settings.species_code(species)]
        shade, display = traits.get("shade", PLAIN_SHADE), traits.get("display", NO_DISPLAY)
        return Animal(kind, colour, marking=marking, shade=shade, display=display)

    def looks(self, frame: NeoNoeFrame, colouring: str, growth: Array, seen: Array) -> Looks:
        """Returns the looks of bodies that differ. Those that are ``seen`` get the truest."""
        creatures, (colours, each) = frame.creatures, shading(frame, colouring)
        bodies = bodies_of(frame, creatures)
        are_beasts = self._are_beasts(frame, creatures, bodies)
        scales = self.sizing.scale(bodies["size"]) * _GROWTH[growth]
        for name in bodies.keys() - {"shade", "display"}:
            bodies[name] = bodies[name] * are_beasts  # or alike animals would count as several
        if not shows_shades(colouring):
            bodies["shade"] = np.full(len(creatures), PLAIN_SHADE)
        groups = (herd_numbers(frame) * len(colours) + each) * 2 + are_beasts
        figures = few_figures(bodies, groups, seen)
        steps = np.rint(np.log(self.sizing.largest / scales) / np.log(_SCALE_STEP)).astype(int)
        count = int(steps.max()) + 1

        @cache
        def figure(number: int) -> Animal | Beast:
            rest, is_beast = divmod(figures.groups[number], 2)
            herd, colour = divmod(rest, len(colours))
            body = figures.bodies[number]
            return self._figure(
                frame, herd_numbered(frame, herd), colours[colour], body, bool(is_beast)
            )

        by_step = [self.sizing.largest / _SCALE_STEP**step for step in range(count)]
        return Looks(
            lambda look: figure(look // count),
            by_step * len(figures.groups),
            figures.each * count + steps,
        )

    def _are_beasts(
        self, frame: NeoNoeFrame, creatures: Array, bodies: Mapping[str, Array]
    ) -> Array:
        herds = [[(m, name) for name in self.settings.species] for m in frame.managers]
        named = np.array([[bool(self._wanted.get(herd)) for herd in row] for row in herds])
        species = creatures["species"]
        with_body = np.array([_has_body(self.settings, name) for name in self.settings.species])
        usual = {
            name: np.array([body[name] for body in self._usual.values()])[species]
            for name in _RESHAPING
        }
        return np.where(
            named[creatures["manager"], species],
            _are_reshaped(bodies, usual),
            with_body[species] | _have_own_bodies(creatures),
        )

    def _figure(
        self, frame: NeoNoeFrame, herd: Herd, colour: str, body: Mapping[str, float], is_beast: bool
    ) -> Animal | Beast:
        kind, marking = self.animal_of(frame, herd)
        if not is_beast:
            shade, display = round(body["shade"], 2), round(body["display"], 2)
            return Animal(kind, colour, marking=marking, shade=shade, display=display)
        beast = beast_of(body, colour or _natural_colour(herd.species))
        return beast._replace(marking=beast.marking or marking)
