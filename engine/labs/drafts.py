"""A lab that is being written, in one language. Each change gives a new draft."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import count
from typing import Self

import msgspec
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.core.settings.declaring import WorldSettings
from engine.core.settings.naming import renamed
from engine.core.texts.message import excerpt, message
from engine.labs.lab import Lab, check_steps, in_language
from engine.labs.naming import renamed_claim, renamed_deed, renamed_path
from engine.labs.plan import MAX_WORLDS, LabStep, Plan, StepTexts, Texts
from engine.labs.writing import files_of
from engine.storage.toml_files import parse_scenario, scenario_text

_scenario_in = lru_cache(2 * MAX_WORLDS)(parse_scenario)


def free_name(stem: str, taken: Collection[str]) -> str:
    """Returns the first of stem1, stem2… that is not taken."""
    return next(name for number in count(1) if (name := f"{stem}{number}") not in taken)


class Draft(msgspec.Struct, frozen=True):
    """It is plain data, so that undo and autosave can keep it. It may not be a sound lab yet."""

    language: str
    plan: Plan
    texts: Texts
    worlds: dict[str, str]  # the text of each one's file
    teacher: str = ""
    sources: dict[str, str] = {}  # the files that it was read from, for their comments

    @classmethod
    def of_world(cls, world: WorldSettings, language: str, step_title: str) -> Self:
        """Returns a lab of one step in that world, which must carry its IAs.

        Pupils get seeds of their own, but the map that the author saw.
        """
        world = model_named(world.model).with_fixed_map(world)
        plan = Plan(worlds=["world1"], steps=[LabStep(id="step1")])
        texts = Texts(title=excerpt(world.name, 100), steps={"step1": StepTexts(title=step_title)})
        return cls(language, plan, texts, {"world1": scenario_text(world)})

    @classmethod
    def of_lab(cls, lab: Lab, language: str, usual: Mapping[str, str]) -> Self:
        """Returns a lab as it reads in one language, with its worlds' things named in it."""
        code = in_language({each: each for each in lab.texts}, language)
        names = lab.names(code, usual if code == language else {})
        of_worlds = {old: new for old, new in names.items() if old in lab.used_names}
        worlds = {
            name: scenario_text(
                renamed(lab.world(name, Library.shipped()), of_worlds), lab.files[f"{name}.toml"]
            )
            for name in lab.worlds
        }
        steps = [_renamed_step(step, lab, of_worlds) for step in lab.plan.steps]
        others = {old: new for old, new in lab.texts[code].names.items() if old not in of_worlds}
        texts = replace(lab.texts[code], names=others)
        teacher = in_language(lab.teacher, code) if lab.teacher else ""
        sources = lab.files if can_be_rewritten(lab) else {}
        return cls(code, replace(lab.plan, steps=steps), texts, worlds, teacher, sources)

    # Reading

    def world(self, name: str) -> WorldSettings:
        return _scenario_in(self.worlds[name])

    def unchecked(self) -> Lab:
        """Returns it as a lab with no files, whose steps can be tried."""
        worlds = {name: self.world(name) for name in self.plan.worlds}
        return Lab("", {}, self.plan, worlds, {self.language: self.texts}, {})

    def mistake(self) -> tuple[int, InputError] | None:
        """Returns the first step that cannot work, by its index, and why."""
        try:
            check_steps(self.plan, self.unchecked().worlds, self.texts, None)
        except InputError as error:
            return _explained(error)
        return None

    def checked(self, library: Library) -> Lab:
        """Returns the lab, as its files would give it. Raises InputError, naming the step."""
        files = files_of(self.plan, {self.language: self.texts}, self.sources)
        files |= {f"{name}.toml": self.worlds[name] for name in self.plan.worlds}
        if self.teacher.strip():
            files[f"teacher.{self.language}.md"] = self.teacher
        try:
            return Lab.of(self.texts.title, files, library)
        except InputError as error:
            raise _explained(error)[1] from None

    # Changing

    def with_step(self, index: int, **changes: object) -> Self:
        steps = list(self.plan.steps)
        steps[index] = replace(steps[index], **changes)
        return self._with_steps(steps)

    def with_step_texts(self, index: int, **changes: object) -> Self:
        id_ = self.plan.steps[index].id
        own = replace(self.texts.steps[id_], **changes)
        return replace(self, texts=replace(self.texts, steps=self.texts.steps | {id_: own}))

    def with_name(self, thing: str, name: str) -> Self:
        """Names a branch, or with "" leaves it to be called after its world."""
        names = {old: new for old, new in (self.texts.names | {thing: name}).items() if new}
        return replace(self, texts=replace(self.texts, names=names))

    def with_new_step(self, index: int, title: str) -> Self:
        step = LabStep(id=free_name("step", self.texts.steps))
        texts = replace(self.texts, steps=self.texts.steps | {step.id: StepTexts(title=title)})
        steps = [*self.plan.steps[:index], step, *self.plan.steps[index:]]
        return replace(self, texts=texts)._with_steps(steps)

    def without_step(self, index: int) -> Self:
        return self._with_steps([s for at, s in enumerate(self.plan.steps) if at != index])

    def with_step_moved(self, index: int, to: int) -> Self:
        steps = list(self.plan.steps)
        steps.insert(to, steps.pop(index))
        return self._with_steps(steps)

    def with_world(self, name: str, world: WorldSettings) -> Self:
        """Changes a world, or adds one. An added one only stays if a step opens it."""
        listed = list(dict.fromkeys([*self.plan.worlds, name]))
        if len(listed) > MAX_WORLDS:
            raise InputError(message("lab_editor.too_many_worlds", limit=MAX_WORLDS))
        worlds = self.worlds | {name: scenario_text(world, self.worlds.get(name, ""))}
        return replace(self, plan=replace(self.plan, worlds=listed), worlds=worlds)

    def _with_steps(self, steps: list[LabStep]) -> Self:
        """The texts and the worlds follow the steps."""
        opened = {self.plan.worlds[0], *(deed.open for step in steps for deed in step.do)}
        plan = replace(self.plan, steps=steps, worlds=[w for w in self.plan.worlds if w in opened])
        texts = replace(self.texts, steps={step.id: self.texts.steps[step.id] for step in steps})
        return replace(
            self, plan=plan, texts=texts, worlds={w: self.worlds[w] for w in plan.worlds}
        )


def can_be_rewritten(lab: Lab) -> bool:
    """Tells whether a draft of this lab may be saved over it. Other languages would be lost."""
    has_one_language = len({*lab.texts, *lab.teacher}) == 1
    return bool(lab.folder and not is_shipped(lab.folder)) and has_one_language


def _renamed_step(step: LabStep, lab: Lab, names: Mapping[str, str]) -> LabStep:
    world = lab.worlds[lab.root_of(lab.endings[step.id].tab)]
    return replace(
        step,
        do=[renamed_deed(deed, world, names) for deed in step.do],
        claims=[renamed_claim(claim, names) for claim in step.claims],
        predict=replace(step.predict, measure=renamed_path(step.predict.measure, names)),
    )


def _explained(error: InputError) -> tuple[int, InputError]:
    """Its author sees steps, and neither files nor keys."""
    if not (found := re.match(r"steps\[(\d+)\]", str(error.place))):
        return 0, InputError(error.cause)
    is_early = str(error.place).endswith(".open")
    cause = message("lab_editor.tab_too_early") if is_early else error.cause
    return int(found[1]) - 1, InputError(cause, message("lab_editor.step", number=int(found[1])))
