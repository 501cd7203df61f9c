"""A lab: reading its files, and checking that they fit together."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product, takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import inspect
from msgspec.structs import asdict, replace

from engine.core.edits.events import ScheduledEvent
from engine.core.errors import InputError, in_file, unknown
from engine.core.models import model_named
from engine.core.plugins.consent import plugins_in
from engine.core.plugins.library import Library, Plugin
from engine.core.settings import schema, toml_text
from engine.core.settings.assigning import Values, assigned
from engine.core.settings.declaring import WorldSettings, check_unique
from engine.core.settings.naming import names_in
from engine.core.texts.message import message
from engine.labs.claims import check_claim
from engine.labs.plan import OF_A_CHART, SPEEDS, Deed, LabStep, Plan, StepTexts, Texts
from engine.labs.questions import PARTS, check_question
from engine.labs.theory import check_theory
from engine.storage.toml_files import checked_scenario, parse_scenario

FORMAT = 2  # which only adds keys to 1
PLAN = "lab.toml"
TEXTS = re.compile(r"texts\.([a-z]{2,3}(?:_[A-Z]{2})?)\.toml")
TEACHER = re.compile(r"teacher\.([a-z]{2,3}(?:_[A-Z]{2})?)\.md")
Shape = TypeVar("Shape")


def in_language(versions: Mapping[str, Shape], language: str) -> Shape:
    """Returns the version in that language, or else in English, or else whichever there is."""
    codes = (language, language.split("_")[0], "en", *sorted(versions))
    return next(versions[code] for code in codes if code in versions)


def parsed(text: str, shape: type[Shape]) -> Shape:
    """Reads one of a lab's TOML files as that class."""
    return schema.read(toml_text.versioned(text, FORMAT), shape)


class Ending(NamedTuple):
    """Where a step leaves a pupil who has had each step done."""

    tab: str
    tick: int


def endings_of(plan: Plan) -> dict[str, Ending]:
    """Returns each step's ending, by its id."""
    tab, ticks, endings = plan.worlds[0], dict[str, int](), {}
    for step in plan.steps:
        tab = plan.worlds[0] if step.do else tab
        for deed in step.do:
            if deed.branch:
                ticks[deed.branch] = ticks.get(tab, 0)
            tab = deed.open or deed.branch or tab
            if deed.tick is not None:
                ticks[tab] = deed.tick
        endings[step.id] = Ending(tab, ticks.get(tab, 0))
    return endings


@dataclass(frozen=True)
class Lab:
    """A guided lab, read and checked: its steps, its worlds and its texts."""

    name: str  # its folder's
    files: dict[str, str]  # all that it was made from, which a save carries
    plan: Plan
    worlds: dict[str, WorldSettings]
    texts: dict[str, Texts]  # by language
    teacher: dict[str, str]
    ias: tuple[Plugin, ...] = ()  # that its worlds and steps name, which a save also carries
    folder: Path | None = None  # that it was read from

    @classmethod
    def of(cls, name: str, files: Mapping[str, str], library: Library | None) -> "Lab":
        """Makes a lab from the texts of its files.

        Errors name the file. Without a library, the IAs of its worlds are not looked for.
        """
        with in_file(PLAN):
            plan = parsed(files.get(PLAN, ""), Plan)
            for key in ("worlds", "steps"):
                if not getattr(plan, key):
                    raise InputError(message("error.lab_empty"), key)
            check_unique((step.id for step in plan.steps), "error.lab_same_name", "steps")
            worlds = {world: _world(world, files, library) for world in plan.worlds}
            texts = _texts(plan, files)
            check_steps(plan, worlds, next(iter(texts.values())), library)
        teacher = {m[1]: files[m[0]] for m in map(TEACHER.fullmatch, files) if m}
        used = {PLAN, *(f"{world}.toml" for world in worlds)}
        used.update(file for file in files if TEXTS.fullmatch(file) or TEACHER.fullmatch(file))
        kept = {file: files[file] for file in sorted(used)}
        ias = _named_ias(plan, worlds, library) if library else ()
        return cls(name, kept, plan, worlds, texts, teacher, ias)

    def world(self, name: str, library: Library) -> WorldSettings:
        """That world, carrying the lab's IAs where the library lacks them or has others."""
        world = self.worlds[name]
        carrying: WorldSettings = model_named(world.model).carrying(world, self.ias, library)
        return carrying

    @cached_property
    def used_names(self) -> frozenset[str]:
        return frozenset(name for world in self.worlds.values() for name in names_in(world))

    @cached_property
    def endings(self) -> dict[str, Ending]:
        return endings_of(self.plan)

    def names(self, language: str, usual: Mapping[str, str]) -> dict[str, str]:
        """What its worlds' things are called: by the lab's texts, or else by the application's."""
        own = in_language(self.texts, language).names
        return {name: usual.get(f"name.{name}", name) for name in self.used_names} | own

    def maker_of(self, branch: str) -> LabStep:
        """Returns the step that makes that branch."""
        return next(s for s in self.plan.steps if any(deed.branch == branch for deed in s.do))

    def root_of(self, tab: str) -> str:
        """Returns the world that a branch comes from, or the tab itself if it is a world."""
        if tab in self.worlds:
            return tab
        trunk = self.plan.worlds[0]
        for deed in takewhile(lambda deed: deed.branch != tab, self.maker_of(tab).do):
            trunk = deed.open or deed.branch or trunk
        return self.root_of(trunk)

    def has_tab(self, tab: str) -> bool:
        branches = (deed.branch for step in self.plan.steps for deed in step.do)
        return tab in self.worlds or tab in branches


def event_of(effects: Values, world: WorldSettings, place: str = "") -> ScheduledEvent:
    """An event of that world's model, which has only effects."""
    kinds = {key.name: key.type for key in msgspec.structs.fields(world)}
    if "events" not in kinds:
        raise InputError(message("error.lab_not_for_model"), place)
    shape = schema.unwrapped(schema.shape_of(kinds["events"]))[0]
    assert isinstance(shape, inspect.ListType) and isinstance(shape.item_type, inspect.StructType)
    kind = shape.item_type.cls
    known = [key for key in kind.__struct_fields__ if key not in ScheduledEvent.__struct_fields__]
    for key in effects:
        if key.lower() not in known:
            raise InputError(unknown("error.unknown_key", key, known), place)
    try:
        event = schema.read(effects | {"tick": 0}, kind)
    except InputError as error:
        raise InputError(error.cause, f"{place}.{error.place}") from None
    assert isinstance(event, ScheduledEvent)
    return event


def _world(name: str, files: Mapping[str, str], library: Library | None) -> WorldSettings:
    if (file := f"{name}.toml") not in files:
        raise InputError(message("error.lab_no_file", name=file), "worlds")
    with in_file(file):
        return checked_scenario(files[file], library) if library else parse_scenario(files[file])


def _named_ias(
    plan: Plan, worlds: dict[str, WorldSettings], library: Library
) -> tuple[Plugin, ...]:
    """Those that come from the library. Each deed is tried on each world, and may not suit it."""
    found: dict[str, Plugin] = {}
    deeds = [deed for step in plan.steps for deed in step.do if deed.set or deed.event]
    for world, deed in product(worlds.values(), [Deed(), *deeds]):
        with suppress(InputError):
            changed = assigned(world, deed.set, ("model",))[0] if deed.set else world
            if deed.event:
                changed = replace(world, events=[event_of(deed.event, world)])
            plugins = model_named(world.model).with_its_code(changed, library)[1]
            found |= {p.name: p for p in plugins if p not in plugins_in(world)}
    return tuple(found.values())


def check_steps(
    plan: Plan, worlds: dict[str, WorldSettings], texts: Texts, library: Library | None
) -> None:
    """Raises InputError, with the place in the plan, for a step that does not fit the rest."""
    _check_questions(plan, texts)
    tabs, endings = dict(worlds), endings_of(plan)
    for number, step in enumerate(plan.steps, 1):
        world = worlds[plan.worlds[0]]
        tick = 0
        for rank, deed in enumerate(step.do, 1):
            tick = tick if deed.tick is None else deed.tick
            place = f"steps[{number}].do[{rank}]"
            if len(deed.verbs) != 1 or ((deed.subject or deed.without) and not deed.chart):
                verbs = ", ".join(key for key in Deed.__struct_fields__ if key not in OF_A_CHART)
                raise InputError(message("error.lab_one_deed", names=verbs), place)
            place = f"{place}.{deed.verbs[0]}"
            if deed.open:
                if deed.open not in tabs:
                    raise InputError(unknown("error.unknown_value", deed.open, tabs), place)
                world = tabs[deed.open]
            elif deed.branch:
                check_unique([*tabs, deed.branch], "error.lab_same_name", place)
                tabs[deed.branch] = world
            else:
                # Later than tick 0, a setting need not suit the founders: a cap may go below them.
                _check_deed(deed, world, None if tick and deed.set else library, place)
        for rank, theory in enumerate(step.theory, 1):
            check_theory(theory, f"steps[{number}].theory[{rank}]")
        if step.theory and not step.chart:
            raise InputError(message("error.lab_no_chart"), f"steps[{number}].theory")
        tab, end = endings[step.id]
        for rank, claim in enumerate(step.claims, 1):
            check_claim(claim, end, tab not in worlds, f"steps[{number}].claims[{rank}]")


def _check_questions(plan: Plan, texts: Texts) -> None:
    for (number, step), part in product(enumerate(plan.steps, 1), PARTS):
        own, place = texts.steps[step.id], f"steps[{number}].{part}"
        if step.question(part).kind != "text" and not own.question(part):
            raise InputError(message("error.lab_no_question"), place)
        check_question(step.question(part), part, len(own.choices(part)), place)


def _check_deed(deed: Deed, world: WorldSettings, library: Library | None, place: str) -> None:
    if deed.hunt:
        deed = Deed(event=deed.hunt.effects)
    if deed.speed is not None and deed.speed not in SPEEDS:
        raise InputError(unknown("error.unknown_value", str(deed.speed), map(str, SPEEDS)), place)
    if deed.remove_manager:
        managers = [manager.name for manager in getattr(world, "managers", ())]
        if deed.remove_manager not in managers:
            raise InputError(unknown("error.unknown_manager", deed.remove_manager, managers), place)
    if deed.event is not None:
        world = replace(world, events=[event_of(deed.event, world, place)])
    try:
        if deed.set:
            world = assigned(world, deed.set, ("model",))[0]
        if library and (deed.set or deed.event is not None):
            model_named(world.model).check(world, library)
        if library and deed.event is not None:
            for slip in model_named(world.model).slips(world, library):
                if not slip.file:  # or else it is a sheet's, and no fault of this deed
                    raise slip
    except InputError as error:
        raise InputError(error.message if deed.set else error.cause, place) from None


def _texts(plan: Plan, files: Mapping[str, str]) -> dict[str, Texts]:
    found: dict[str, Texts] = {}
    ids = [step.id for step in plan.steps]
    for match in filter(None, map(TEXTS.fullmatch, sorted(files))):
        with in_file(match[0]):
            texts = found[match[1]] = parsed(files[match[0]], Texts)
            for name in texts.steps:
                if name not in ids:
                    raise InputError(unknown("error.unknown_key", name, ids), f"steps.{name}")
            for name in ids:
                if name not in texts.steps:
                    raise InputError(message("error.lab_no_step", name=name), "steps")
                first = next(iter(found))
                if differing := _parts(texts.steps[name]) ^ _parts(found[first].steps[name]):
                    cause = message(
                        "error.lab_drift", name=min(differing), file=f"texts.{first}.toml"
                    )
                    raise InputError(cause, f"steps.{name}")
    if not found:
        raise InputError(message("error.lab_no_file", name="texts.en.toml"))
    return found


def _parts(texts: StepTexts) -> set[str]:
    """Returns the keys that have a text, with each choice apart."""
    choices = {
        f"{part}_choices[{rank}]" for part in PARTS for rank, _ in enumerate(texts.choices(part), 1)
    }
    return {key for key, text in asdict(texts).items() if text} | choices
