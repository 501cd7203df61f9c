"""The picture of a NeoNoe world."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QIcon, QPainter

from engine.core.jit.kernels import Array, Record
from engine.core.simulation.protocol import Frame, Watchable
from engine.core.texts.message import message
from engine.neonoe.records.clades import Clade
from engine.neonoe.scenario.biology import Biology
from engine.neonoe.scenario.plants import plant_label
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from engine.neonoe.tables.creatures import DRAW, EATEN, INFECTED, KILLED, LOSS, WIN, as_body
from engine.neonoe.universe import Universe
from engine.neonoe.views.bodies import diet_classes
from engine.neonoe.views.clade_colours import clade_colours
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from engine.port import layout
from engine.port.bodies import birth_power_of
from workbench.models.neonoe.drawing import colouring as colourings
from workbench.models.neonoe.drawing import diagram, ground, landscape
from workbench.models.neonoe.drawing.animals import ANIMALS_BY_DIET
from workbench.models.neonoe.drawing.cast import Cast, Looks
from workbench.models.neonoe.drawing.colours import terrain_label
from workbench.models.neonoe.drawing.herds import Herd, herd_numbered, herd_numbers, living_herds
from workbench.models.neonoe.drawing.legend import MOST_CLADES_LISTED, legend_of, living_ias
from workbench.models.neonoe.drawing.plants import plant_on
from workbench.models.neonoe.drawing.sketches import paint_sketch
from workbench.models.neonoe.drawing.summary import summary_of
from workbench.models.neonoe.drawing.tags import draw_tags, tag_icon
from workbench.models.neonoe.drawing.tints import TINTING_LAYERS, paint_tints, tints_on
from workbench.models.neonoe.drawing.trait_words import body_summary
from workbench.models.neonoe.genes.colouring import gives_coats
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.art.cues import Cue
from workbench.shell.art.library import natural_colour
from workbench.shell.drawing.animated_scenery import GROWTH, AnimatedScenery
from workbench.shell.drawing.atlas import Stamp, draw_figures, figure_icon
from workbench.shell.drawing.glyphs import Glyph, glyph_icon
from workbench.shell.drawing.layers import OverviewPainter, Paint, zoom_of
from workbench.shell.drawing.scenery import Legend, inside, rows_of
from workbench.shell.drawing.strokes import draw_halo
from workbench.shell.session.options import Enrich
from workbench.shell.ui.colours import NEUTRAL
from workbench.shell.ui.language import Text, render, tr

# In pixels per cell.
_GROUND_FROM, _ANIMALS_FROM = 1.5, 3.5
_SMALLEST_ANIMAL = 17  # pixels
_THRONG = 4  # bodies that may share the room of one: they are what such a world is watched for
_SAMPLED = 200  # creatures, for the mean figure of a larger group
_GOLDEN_ANGLE = 2.399963


def _with_lineages(simulation: Watchable, frame: Frame) -> Frame:
    if isinstance(simulation, Universe) and isinstance(frame, NeoNoeFrame):
        return frame._replace(lineages=simulation.state.pedigree.lineages(frame.creatures["id"]))
    return frame


class NeoNoeScenery(AnimatedScenery[NeoNoeFrame, NeoNoeInspection]):
    radius = 0.5
    close_ups: ClassVar = {
        "savanna": 2.0,
        "selection": 1.6,
        "crowd": 4.0,
        "forest": 3.0,
        "eden": 2.4,
    }

    def __init__(self, frame: NeoNoeFrame) -> None:
        super().__init__(frame)
        self._landscape = landscape.Landscape()
        self._last_cast: Cast | None = None
        self._last_bodies: tuple[NeoNoeFrame, bool] | None = None
        self._last_looks: tuple[NeoNoeFrame, object, Looks] | None = None
        self._last_shading: tuple[NeoNoeFrame, str, colourings.Shading] | None = None

    @classmethod
    def warm_up(cls) -> None:
        ground.warm_up()

    @property
    def usual_colouring(self) -> str:
        return colourings.usual(self.frame.settings)

    @property
    def _colouring(self) -> str:
        return colourings.in_force(self.frame.settings, self.colouring)

    def _shading(self) -> colourings.Shading:
        """Returns the creatures' colours, worked out once for a frame that is painted many
        times."""
        known = self._last_shading
        if not (known and known[0] is self.frame and known[1] == self.colouring):
            known = self.frame, self.colouring, colourings.shading(self.frame, self._colouring)
        self._last_shading = known
        return known[2]

    def colourings(self) -> dict[str, Text]:
        return colourings.offered(self.frame)

    def needs(self, colouring: str) -> Enrich | None:
        return _with_lineages if colouring == "lineage" else None

    def scale(self) -> object:
        frame = self.frame
        is_graded = colourings.is_graded(self._colouring)
        bounds = colourings.bounds(frame, self.colouring) if is_graded else None
        ias = living_ias(frame) if self.colouring == "ia" else None
        on_map = living_herds(frame), id(frame.land.terrain), tints_on(frame.land), self._has_tags
        return self.colouring, bounds, ias, on_map, self._bodies_listed()

    def _bodies_listed(self) -> object:
        """Returns what the legend shows of bodies and clades."""
        if self._colouring == "clade":
            figures = [(clade.name, figure) for clade, figure in self._clade_key()]
            return figures, len(self.frame.tree.living)
        herds = living_herds(self.frame) if self._shows_bodies() else []
        return [self._herd_figure(herd, NEUTRAL) for herd in herds]

    @property
    def layers(self) -> list[Paint]:
        return [
            self.paint_land, self.paint_sight, self.paint_trail, self.paint_creatures,
            self.paint_tags, self.paint_ia_sketch, self.paint_rings, self.paint_effects,
        ]  # fmt: skip

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, *self.frame.land.terrain.shape[::-1])

    def summary(self) -> list[Text]:
        return [*super().summary(), *summary_of(self.frame)]

    def describe(self, point: QPointF) -> Text:
        x, y = int(point.x() // 1), int(point.y() // 1)
        land, creatures = self.frame.land, self.frame.creatures
        if not (0 <= y < land.terrain.shape[0] and 0 <= x < land.terrain.shape[1]):
            return ""
        plant = plant_on(self.frame, x, y) if self.frame.settings.is_food_web else ""
        text = message(
            "status.cell_plant" if plant else "status.cell",
            plant=plant_label(plant),
            x=str(x),
            y=str(y),
            terrain=terrain_label(list(self.frame.settings.terrains)[land.terrain[y, x]]),
            vegetation=int(land.vegetation[y, x]),
            corpse=int(land.corpse[y, x]),
            creatures=int(((creatures["x"] == x) & (creatures["y"] == y)).sum()),
        )
        for layer in TINTING_LAYERS:
            name = message(f"layer.{layer.name}")
            amount = int(land.layers[layer.name][y, x])
            text = message("status.cell_layer", cell=text, layer=name, amount=amount)
        here = np.flatnonzero((creatures["x"] == x) & (creatures["y"] == y))
        if len(here) and self._shows_bodies():
            body = body_summary(self.frame, creatures[here[:1]])
            return message("status.cell_body", cell=text, body=body) if body else text
        return text

    def legend(self) -> Legend:
        clades: Legend = [
            (glyph_icon(figure) if isinstance(figure, Glyph) else figure_icon(figure), clade.name)
            for clade, figure in self._clade_key()
        ]
        legend = legend_of(self.frame, self._colouring, self.herd_icon, self.is_plain, clades)
        return [*legend, (tag_icon(), message("study.tag"))] if self._has_tags else legend

    @property
    def legend_grows(self) -> bool:
        return self._colouring == "clade"

    @property
    def _has_tags(self) -> bool:
        return bool(self.frame.creatures["marked"].any())

    def herd_icon(self, herd: Herd) -> QIcon:
        colour = self._herd_colour(herd)
        if self.is_plain:
            return glyph_icon(self._glyph(herd, colour, self._species(herd.species).diet))
        return figure_icon(self._herd_figure(herd, colour))

    def creature_icon(self, creature: Array) -> QIcon:
        """Returns the icon of an array of one creature: its herd's, unless bodies differ."""
        frame = self.frame
        if self.is_plain or not self._shows_bodies():
            return self.herd_icon(Herd(int(creature["manager"][0]), int(creature["species"][0])))
        shading = colourings.shading(frame._replace(creatures=creature), self.usual_colouring)
        colour = shading.colours[shading.each[0]]
        return figure_icon(self._cast().portrait(frame, creature, colour, roughly=True))

    def _herd_colour(self, herd: Herd) -> str:
        colouring, settings = self._colouring, self.frame.settings
        if colouring == "coat":
            species = settings.species_names[herd.species]
            genes = (gene for gene in settings.genes.values() if gives_coats(gene))
            if not any(gene.is_carried_by(species) for gene in genes):
                colouring = colourings.without_coats(settings)
        numbers = {"manager": herd.manager, "species": herd.species, "natural": herd.species}
        return self._shading().colours[numbers[colouring]] if colouring in numbers else NEUTRAL

    def _herd_figure(self, herd: Herd, colour: str) -> Animal | Beast:
        if self._shows_bodies():
            creatures = self.frame.creatures
            is_member = creatures["manager"] == herd.manager
            members = np.flatnonzero(is_member & (creatures["species"] == herd.species))
            if len(members):
                return self._mean_figure(members, colour)
        return self._animal(herd, colour)

    def _mean_figure(self, rows: Array, colour: str) -> Animal | Beast:
        sample = self.frame.creatures[rows[:: len(rows) // _SAMPLED + 1]]
        return self._cast().portrait(self.frame, sample, colour, roughly=True)

    def _clade_key(self) -> list[tuple[Clade, Animal | Beast | Glyph]]:
        """Returns the largest clades, oldest first, each as the map draws it."""
        if self._colouring != "clade":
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

    def _species(self, code: int) -> Biology:
        return self.frame.biology[code]

    def _cast(self) -> Cast:
        if not (self._last_cast and self._last_cast.settings is self.frame.settings):
            self._last_cast = Cast(self.frame.settings, self._last_cast)
        return self._last_cast

    def _shows_bodies(self) -> bool:
        if not (self._last_bodies and self._last_bodies[0] is self.frame):
            self._last_bodies = self.frame, self._cast().shows_bodies(self.frame)
        return self._last_bodies[1]

    def _animal(self, herd: Herd, colour: str) -> Animal:
        kind, marking = self._cast().animal_of(self.frame, herd)
        return Animal(kind, colour, marking=marking)

    def _glyph(self, herd: Herd, colour: str, eats_as: int) -> Glyph:
        kind, marking = self._cast().animal_of(self.frame, herd)
        diet = self._species(herd.species).diet
        if self.frame.settings.is_food_web or kind not in ANIMALS_BY_DIET[diet]:
            earlier = self.frame.biology[len(SHIPPED_SPECIES) : herd.species]
            rank = sum(each.diet == diet for each in earlier)
        else:
            rank = ANIMALS_BY_DIET[diet].index(kind)
        mark = rank + marking * len(ANIMALS_BY_DIET[0])
        return Glyph(diagram.DIET_SHAPES[eats_as], colour or natural_colour(kind), mark=mark)

    def still_centres(self, creatures: Array) -> tuple[Array, Array]:
        """Returns places a little off the cells' centres, so that those who share one all show."""
        ids = creatures["id"]
        right, down = 0.38 + ids * 7 % 13 * 0.02, 0.38 + ids * 4 % 11 * 0.024
        return creatures["x"] + right, creatures["y"] + down

    def spots(self) -> tuple[Array, Array]:
        """Returns where each creature stands.

        Those who share a cell spread over it, as the seeds of a sunflower do.
        """
        creatures = self.frame.creatures
        x, y = self.still_centres(creatures)
        cells = creatures["y"] * self.frame.land.size[0] + creatures["x"]
        order = np.argsort(cells, kind="stable")
        starts = np.flatnonzero(np.diff(cells[order], prepend=-1))
        sizes = np.diff(starts, append=len(cells))
        count = sizes.repeat(sizes)
        rank = np.arange(len(cells)) - starts.repeat(sizes)
        rows, rank, count = order[count > 1], rank[count > 1], count[count > 1]
        distance, angle = 0.47 * np.sqrt((rank + 1) / count), rank * _GOLDEN_ANGLE + cells[rows]
        x[rows] = creatures["x"][rows] + 0.5 + distance * np.cos(angle)
        y[rows] = creatures["y"][rows] + 0.5 + distance * np.sin(angle)
        return x, y

    def _ids_that_did(self, action: int, result: int | None = None) -> Array:
        if not (turn := self.frame.turn):
            return np.zeros(0, int)
        did = (turn.actions[:, 0] == action) & (turn.outcomes[:, 0] == layout.ACCEPTED)
        return turn.ids.compress(did if result is None else did & (turn.outcomes[:, 1] == result))

    def _catchers(self) -> Array:
        """Returns the ids of those who have just caught a prey, and eaten of it."""
        may_catch = self._shows_bodies() or any(kind.hunts for kind in self.frame.biology)
        if not ((turn := self.frame.turn) and may_catch):
            return np.zeros(0, int)
        attacked = (turn.actions[:, 0] == layout.ATTACK) & (turn.outcomes[:, 0] == layout.ACCEPTED)
        return turn.ids.compress(attacked & (turn.outcomes[:, 2] > 0))

    def eating(self) -> Array:
        fed = np.concatenate([self._ids_that_did(layout.EAT), self._catchers()])
        return np.isin(self.frame.creatures["id"], fed, assume_unique=True)

    def raise_cues(self, before: NeoNoeFrame, add: Callable[[str, Array, Array], None]) -> None:
        frame, motion = self.frame, self.motion
        if not self.animal_size:
            return

        def over(kind: str, ids: Array) -> None:
            rows = motion.rows_of(ids) if len(ids) else ids
            add(kind, motion.movers["x"][rows[rows >= 0]], motion.movers["y"][rows[rows >= 0]])

        def on(kind: str, rows: Array) -> None:
            add(kind, rows["x"] + 0.5, rows["y"] + 0.5)

        catchers = self._catchers()
        over("win", np.setdiff1d(self._ids_that_did(layout.ATTACK, WIN), catchers, True))
        over("catch", catchers)
        for kind, result in (("draw", DRAW), ("loss", LOSS)):
            over(kind, self._ids_that_did(layout.ATTACK, result))
        over("jump", self._ids_that_did(layout.JUMP))
        fallen, creatures = frame.fallen[frame.fallen["tick"] == frame.tick], frame.creatures
        on("win", fallen[fallen["death"] == EATEN])
        on("death", fallen[(fallen["death"] != KILLED) & (fallen["death"] != EATEN)])
        on("birth", creatures[(creatures["age"] == 0) & (creatures["generation"] > 0)])
        if frame.domains:
            is_new = motion.rows_of(creatures["id"]) < 0
            on("jump", creatures[is_new & (creatures["age"] > frame.tick - before.tick)])
        has_eaten = np.isin(creatures["id"], self._ids_that_did(layout.EAT), assume_unique=True)
        eaters = creatures[["species", "diet", "x", "y"]][has_eaten]
        diets = diet_classes(eaters, frame.biology)
        on_corpse = frame.land.corpse[eaters["y"], eaters["x"]] > 0
        on_meat = (diets == layout.CARNIVORE) | ((diets == layout.OMNIVORE) & on_corpse)
        on("meat", eaters[on_meat])
        on("leaf", eaters[~on_meat])

    def caption(self, creature: Record) -> tuple[float, str]:
        enough = birth_power_of(as_body(creature), self._species(creature["species"]))
        known = self.inspection
        power = int(creature["power"])
        saying = render(known.description.state) if isinstance(known, NeoNoeInspection) else ""
        named = tr("chart.value", name=message("trait.power"), value=power)
        return power / enough, f"{named} · {saying}" if saying else named

    def paint_land(self, painter: QPainter, visible: QRectF) -> int | None:
        if self.is_plain or zoom_of(painter) < _GROUND_FROM or isinstance(painter, OverviewPainter):
            diagram.paint_cells(painter, visible, self.frame)
            paint_tints(painter, visible, self.frame.land, blurred=False)
            return None
        is_behind = self._landscape.paint(painter, visible, self.frame, self.clock())
        paint_tints(painter, visible, self.frame.land, blurred=True)
        return 160 if is_behind else None

    def _herds_in_colours(self) -> tuple[list[tuple[Herd, str]], Array]:
        """Returns each herd in each of its colours, and which of those each creature is."""
        shades, each = self._shading()
        looks = herd_numbers(self.frame) * len(shades) + each
        used = np.flatnonzero(np.bincount(looks))
        kinds = [
            (herd_numbered(self.frame, look // len(shades)), shades[look % len(shades)])
            for look in used.tolist()
        ]
        return kinds, used.searchsorted(looks)

    def _growth(self) -> Array:
        """Returns each creature's rank in GROWTH."""
        creatures = self.frame.creatures
        maturity = np.array([kind.maturity for kind in self.frame.biology])[creatures["species"]]
        ranks: Array = np.minimum(2 * (creatures["age"] + 1) // (maturity + 1), 2)
        return ranks

    def _paint_bodies(self, painter: QPainter, visible: QRectF) -> bool:
        """Paints each creature from its own traits, as ``paint_animals`` does."""
        frame, zoom = self.frame, zoom_of(painter)
        if isinstance(painter, OverviewPainter):
            return False
        if zoom < _ANIMALS_FROM or not (self.glides and len(frame.creatures)):
            self.animal_size = 0
            return False
        view, known = (self._colouring, visible), self._last_looks
        if not (known and known[0] is frame and known[1] == view):
            seen = inside(visible, frame.creatures["x"], frame.creatures["y"], 1)
            looks = self._cast().looks(frame, self._colouring, self._growth(), seen)
            known = self._last_looks = frame, view, looks
        figure, scales, each = known[2]
        size = max(_SMALLEST_ANIMAL, min(1.9 * zoom, 22 + 1.05 * zoom))
        grown = np.full(len(each), len(GROWTH) - 1)  # the young have a scale of their own
        return self.paint_animals(painter, visible, size, figure, each, grown, scales, _THRONG)

    def paint_creatures(self, painter: QPainter, visible: QRectF) -> None:
        creatures = self.frame.creatures
        zoom = zoom_of(painter)
        kinds, which = self._herds_in_colours()
        ill = creatures["health"] == INFECTED
        if self._shows_bodies():
            as_animals = self._paint_bodies(painter, visible)
        else:
            size = 0.0  # too far to draw animals
            if zoom >= _ANIMALS_FROM:
                size = max(_SMALLEST_ANIMAL, min(2.1 * zoom, 22 + 1.05 * zoom))
            by_species = self._cast().scales
            scales = [by_species[herd.species] for herd, _ in kinds]
            as_animals = self.paint_animals(
                painter, visible, size, lambda look: self._animal(*kinds[look]), which,
                self._growth(), scales,
            )  # fmt: skip
        if as_animals and not ill.any():
            return
        x, y = self.centres(creatures)
        shown = inside(visible, x, y, 1)
        if as_animals:
            x = x[shown & ill]
            y = y[shown & ill]
            badge = Stamp(Cue("ill"))
            lift = 0.36 * self.animal_size / zoom
            badge_size = max(9, self.animal_size * 0.38)
            draw_figures(painter, lambda _: badge, np.zeros(len(x), int), x, y - lift, badge_size)
        elif self._shows_bodies():
            diets = range(len(diagram.DIET_SHAPES))
            glyphs = [self._glyph(*kind, diet) for kind in kinds for diet in diets]
            which = which * len(diets) + diet_classes(creatures, self.frame.biology)
            diagram.paint_shapes(painter, glyphs, which[shown], x[shown], y[shown], ill[shown])
        else:
            glyphs = [self._glyph(h, colour, self._species(h.species).diet) for h, colour in kinds]
            diagram.paint_shapes(painter, glyphs, which[shown], x[shown], y[shown], ill[shown])

    def paint_tags(self, painter: QPainter, visible: QRectF) -> None:
        if self._has_tags:
            x, y = self.centres(self.frame.creatures)
            marked = self.frame.creatures["marked"] > 0
            draw_tags(painter, visible, x[marked], y[marked], self.animal_size)

    def paint_ia_sketch(self, painter: QPainter, _: QRectF) -> None:
        known = self.inspection
        if isinstance(known, NeoNoeInspection) and not isinstance(painter, OverviewPainter):
            paint_sketch(painter, known.sketch)

    def paint_sight(self, painter: QPainter, _: QRectF) -> None:
        if not self.selected:
            return
        for x, y, vision in rows_of(self.frame, self.selected[:1])[["x", "y", "vision"]].tolist():
            sight = QRectF(x - vision, y - vision, 2 * vision + 1, 2 * vision + 1) & self.area
            painter.fillRect(sight, QColor(255, 255, 255, 50))
            draw_halo(painter, sight, round_=False, dashed=True)
