"""Which figure, shape or icon stands for each creature, herd and clade of one frame."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon

from engine.core.jit.kernels import Array
from engine.core.simulation.labels import owned_by
from engine.core.texts.message import Message, message
from engine.neonoe.records.clades import Clade
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from engine.neonoe.views.bodies import diet_classes, sexes_of
from engine.neonoe.views.clade_colours import clade_colours
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import UNSET
from engine.port.sexes import SEX_NAMES
from workbench.models.neonoe.drawing import colouring as colourings
from workbench.models.neonoe.drawing import diagram
from workbench.models.neonoe.drawing.animals import ANIMALS_BY_DIET
from workbench.models.neonoe.drawing.cast import Cast, Looks
from workbench.models.neonoe.drawing.herds import Herd, herd_numbered, herd_numbers, living_herds
from workbench.models.neonoe.drawing.legend import MOST_CLADES_LISTED, legend_of
from workbench.models.neonoe.drawing.tints import Scales
from workbench.models.neonoe.genes.colouring import gives_coats
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.art.library import natural_colour
from workbench.shell.drawing.atlas import figure_icon
from workbench.shell.drawing.glyphs import Glyph, glyph_icon
from workbench.shell.drawing.scenery import Legend, inside
from workbench.shell.ui.colours import NEUTRAL

_SAMPLED = 200  # creatures, for the mean figure of a larger group


class Figures:
    """The choices for one frame in one colouring, made once however often it is painted."""

    def __init__(self, frame: NeoNoeFrame, cast: Cast, colouring: str, is_plain: bool) -> None:
        self.frame, self.cast, self.colouring, self.is_plain = frame, cast, colouring, is_plain
        self._last_looks: tuple[QRectF, Looks] | None = None

    @cached_property
    def shows_bodies(self) -> bool:
        return self.cast.shows_bodies(self.frame)

    @cached_property
    def _shading(self) -> colourings.Shading:
        return colourings.shading(self.frame, self.colouring)

    def legend(self, tints: Scales) -> Legend:
        clades: Legend = [
            (glyph_icon(figure) if isinstance(figure, Glyph) else figure_icon(figure), clade.name)
            for clade, figure in self._clade_key()
        ]
        return legend_of(self.frame, self.colouring, self._herd_key, self.is_plain, clades, tints)

    def bodies_listed(self) -> object:
        """Returns what the legend shows of bodies and clades."""
        if self.colouring == "clade":
            figures = [(clade.name, figure) for clade, figure in self._clade_key()]
            return figures, len(self.frame.tree.living)
        herds = living_herds(self.frame) if self.shows_bodies else []
        return [self._by_sex(herd, NEUTRAL) or self._herd_figure(herd, NEUTRAL) for herd in herds]

    def _herd_key(self, herd: Herd, label: Message | str) -> Legend:
        """Returns a herd's entry in the legend, or one for each sex if they look different."""
        figures = {} if self.is_plain else self._by_sex(herd, self._herd_colour(herd))
        return [
            (figure_icon(figure), owned_by(label, message(f"measure.sex.{sex}")))
            for sex, figure in figures.items()
        ] or [(self.herd_icon(herd), label)]

    def _by_sex(self, herd: Herd, colour: str) -> dict[str, Animal | Beast]:
        """Returns the mean figure of each sex that lives, in a species whose males display."""
        species = self.frame.biology[herd.species]
        if not species.has_sexes or species.base_display == UNSET:
            return {}
        members = self._members(herd)
        sexes = sexes_of(self.frame.creatures[members], self.frame.biology)
        return {
            SEX_NAMES[sex]: self._mean_figure(members[sexes == sex], colour)
            for sex in np.unique(sexes).tolist()
        }

    def _members(self, herd: Herd) -> Array:
        creatures = self.frame.creatures
        is_member = creatures["manager"] == herd.manager
        return np.flatnonzero(is_member & (creatures["species"] == herd.species))

    def herd_icon(self, herd: Herd) -> QIcon:
        colour = self._herd_colour(herd)
        if self.is_plain:
            return glyph_icon(self._glyph(herd, colour, self.frame.biology[herd.species].diet))
        return figure_icon(self._herd_figure(herd, colour))

    def creature_icon(self, creature: Array) -> QIcon:
        """Returns the icon of an array of one creature: its herd's, unless bodies differ."""
        frame = self.frame
        if self.is_plain or not self.shows_bodies:
            return self.herd_icon(Herd(int(creature["manager"][0]), int(creature["species"][0])))
        shading = colourings.shading(
            frame._replace(creatures=creature), colourings.usual(frame.settings)
        )
        colour = shading.colours[shading.each[0]]
        return figure_icon(self.cast.portrait(frame, creature, colour, roughly=True))

    def _clade_key(self) -> list[tuple[Clade, Animal | Beast | Glyph]]:
        """Returns the largest clades, oldest first, each as the map draws it."""
        if self.colouring != "clade":
            return []
        living = (clade for clade in self.frame.tree.living if clade.count)
        largest = sorted(living, key=lambda clade: -clade.count)[:MOST_CLADES_LISTED]
        colours = clade_colours(self.frame.tree)
        key: list[tuple[Clade, Animal | Beast | Glyph]] = []
        for clade in sorted(largest, key=lambda clade: clade.number):
            rows = np.flatnonzero(self.frame.creatures["clade"] == clade.number)
            if len(rows):
                colour = colours[clade.number]
                figure = (
                    Glyph("circle", colour) if self.is_plain else self._mean_figure(rows, colour)
                )
                key.append((clade, figure))
        return key

    @cached_property
    def herds_in_colours(self) -> tuple[list[tuple[Herd, str]], Array]:
        """Returns each herd in each of its colours, and which of those each creature is."""
        shades, each = self._shading
        looks = herd_numbers(self.frame) * len(shades) + each
        used = np.flatnonzero(np.bincount(looks))
        kinds = [
            (herd_numbered(self.frame, look // len(shades)), shades[look % len(shades)])
            for look in used.tolist()
        ]
        return kinds, used.searchsorted(looks)

    def growth(self) -> Array:
        """Returns each creature's rank in GROWTH."""
        creatures = self.frame.creatures
        maturity = np.array([kind.maturity for kind in self.frame.biology])[creatures["species"]]
        ranks: Array = np.minimum(2 * (creatures["age"] + 1) // (maturity + 1), 2)
        return ranks

    def looks(self, visible: QRectF) -> Looks:
        """Returns the looks of bodies that differ. Those in the ``visible`` part get the truest."""
        if not (self._last_looks and self._last_looks[0] == visible):
            creatures = self.frame.creatures
            seen = inside(visible, creatures["x"], creatures["y"], 1)
            looks = self.cast.looks(self.frame, self.colouring, self.growth(), seen)
            self._last_looks = QRectF(visible), looks
        return self._last_looks[1]

    def glyphs(self) -> tuple[list[Glyph], Array]:
        """Returns the diagram's shapes, and which of those each creature is."""
        kinds, which = self.herds_in_colours
        biology = self.frame.biology
        if not self.shows_bodies:
            return [self._glyph(h, colour, biology[h.species].diet) for h, colour in kinds], which
        diets = range(len(diagram.DIET_SHAPES))
        glyphs = [self._glyph(*kind, diet) for kind in kinds for diet in diets]
        return glyphs, which * len(diets) + diet_classes(self.frame.creatures, biology)

    def animal(self, herd: Herd, colour: str) -> Animal:
        kind, marking = self.cast.animal_of(self.frame, herd)
        return Animal(kind, colour, marking=marking)

    def _glyph(self, herd: Herd, colour: str, eats_as: int) -> Glyph:
        kind, marking = self.cast.animal_of(self.frame, herd)
        diet = self.frame.biology[herd.species].diet
        if self.frame.settings.is_food_web or kind not in ANIMALS_BY_DIET[diet]:
            earlier = self.frame.biology[len(SHIPPED_SPECIES) : herd.species]
            rank = sum(each.diet == diet for each in earlier)
        else:
            rank = ANIMALS_BY_DIET[diet].index(kind)
        mark = rank + marking * len(ANIMALS_BY_DIET[0])
        return Glyph(diagram.DIET_SHAPES[eats_as], colour or natural_colour(kind), mark=mark)

    def _herd_colour(self, herd: Herd) -> str:
        colouring, settings = self.colouring, self.frame.settings
        if colouring == "coat":
            species = settings.species_names[herd.species]
            genes = (gene for gene in settings.genes.values() if gives_coats(gene))
            if not any(gene.is_carried_by(species) for gene in genes):
                colouring = colourings.without_coats(settings)
        numbers = {"manager": herd.manager, "species": herd.species, "natural": herd.species}
        return self._shading.colours[numbers[colouring]] if colouring in numbers else NEUTRAL

    def _herd_figure(self, herd: Herd, colour: str) -> Animal | Beast:
        if self.shows_bodies and len(members := self._members(herd)):
            return self._mean_figure(members, colour)
        return self.animal(herd, colour)

    def _mean_figure(self, rows: Array, colour: str) -> Animal | Beast:
        sample = self.frame.creatures[rows[:: len(rows) // _SAMPLED + 1]]
        return self.cast.portrait(self.frame, sample, colour, roughly=True)
