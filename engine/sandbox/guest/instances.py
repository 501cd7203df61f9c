"""The IA instances of one manager, and their turns."""

import copy
from array import array
from collections.abc import Callable
from functools import partial
from sys import getrefcount
from typing import Any
from weakref import ref

from engine import skeleton
from engine.core.texts.message import message
from engine.port.layout import ACTION, HINT_COLUMNS, ID, MOVEMENT, OWN, REST, VISION
from engine.port.messages import Birth, Births, Decide, Newborn, Percepts, Reply, WorldInfo
from engine.sandbox.guest import mutable_variables
from engine.sandbox.guest.faults import Faults, plain_text
from engine.sandbox.guest.memory.reader import Reader
from engine.sandbox.guest.memory.statics import Statics
from engine.sandbox.guest.memory.writer import Writer
from engine.skeleton import BestioleFacade, BestioleIA, Rules, World
from engine.skeleton.batch import Batch
from engine.skeleton.ia import declared_mutations
from engine.skeleton.services import UNMETERED, counts, meter, nobody, spend, stage
from engine.skeleton.situation import turn

MAX_OVERRUNS = 5  # in a row; after that, a creature is taken to hang and gets no more turns
SETUP_TURNS = 10  # the budget of a birth or a description, in turns
_REST = ACTION.pack(REST, 0, 0, 0, 0)
_ACTIONS = frozenset(skeleton.BestioleActionNotification.__subclasses__())
_HEAVY_TURN = 1000  # work after which the watchdog is told, as it is every _BEAT_TURNS
_BEAT_TURNS = 64


class Instance:
    """One creature's IA object, with its body and its configuration."""

    __slots__ = ("body", "config", "ia", "overruns")

    def __init__(
        self, ia: BestioleIA | None, body: BestioleFacade, config: Any, overruns: int = 0
    ) -> None:
        self.ia = ia
        self.body = body
        self.config = config
        self.overruns = overruns


def _born(creature: int) -> tuple[int, None]:
    return creature, None


def _enter(world: WorldInfo) -> None:
    """Readies the API for code that runs in that world."""
    stage.world = world
    counts.clear()


class Instances:
    """The instances of one team, by id. It answers the requests that run or store them."""

    def __init__(
        self, ia_class: type[BestioleIA], statics: Statics, faults: Faults, beat: Callable[[], None]
    ) -> None:
        self.ia_class = ia_class
        self.by_id: dict[int, Instance] = {}
        self.counted: list[str] = []  # the names that each founder counts as 0
        self._statics = statics
        self._faults = faults
        self._beat = beat
        self._rules: dict[WorldInfo, Rules] = {}
        self._kept_views: list[ref[World]] = []

    def decide(self, request: Decide) -> Reply:
        self._forget(request.deaths)
        # Every body is brought up to date first: IAs that share state see the same moment.
        batches = [self._open(percepts) for percepts in request.percepts]
        kept_earlier, self._kept_views = self._kept_views, []
        actions: list[bytes] = []
        work: list[int] = []
        counted = []
        for batch, instances in batches:
            _enter(batch.rules._info_)
            self._play(batch, instances, actions, work)
            counted.append(dict(counts))
        for view in filter(None, (reference() for reference in kept_earlier)):
            view._detach_()
        packed = b"".join(actions), array("q", work).tobytes()
        return Reply(*packed, counts=counted if any(counted) else [])

    def births(self, request: Births) -> Reply:
        self._forget(request.deaths)
        rules = self._rules_of(request.world)
        newborns = [self._bear(birth, rules, request) for birth in request.births]
        # A class that cannot be instantiated is no more use than one that does not load.
        from_scratch = any(birth.memory is None for birth in request.births)
        halted = from_scratch and all(instance.ia is None for instance in self.by_id.values())
        return Reply(newborns=newborns, halted=halted)

    def snapshot(self, creatures: list[int], shared: bool) -> Reply:
        instances = [(creature, self.by_id[creature]) for creature in creatures]
        writer = Writer(self._statics)
        meter.left = UNMETERED
        memory = writer.write(
            [(c, m.ia, m.body, m.config, m.overruns) for c, m in instances], shared
        )
        for attribute, kind in writer.left_out.items():
            name = plain_text(attribute, 200)
            self._faults.add(message("fault.not_data", attribute=name, kind=plain_text(kind, 80)))
        return Reply(memory=memory)

    def restore(self, memory: bytes, reinitialise: bool) -> Reply:
        reader = Reader(self._statics, memory)
        instances = self._read(reader)
        self.by_id = instances if reader.shared else self.by_id | instances
        if not reinitialise:
            return Reply()
        self._statics.clear_caches()
        for instance in instances.values():
            self._beat()
            meter.left = instance.body._rules_._info_.work_budget * SETUP_TURNS
            stage.player = partial(_born, instance.body._row_[ID])
            _enter(instance.body._rules_._info_)
            remembered = dict(vars(instance.ia)) if instance.ia is not None else {}
            vars(self._initialise(instance)).update(remembered)
            instance.overruns = 0
        return Reply()

    def _read(self, reader: Reader) -> dict[int, Instance]:
        meter.left = UNMETERED
        instances = {creature: Instance(*rest) for creature, *rest in reader.read()}
        for instance in instances.values():
            if type(instance.ia) is not self.ia_class:
                instance.ia = None
            if type(instance.body) is not BestioleFacade or type(instance.overruns) is not int:
                raise ValueError("not a creature's memory")
        return instances

    def _forget(self, deaths: list[int]) -> None:
        for creature in deaths:
            self.by_id.pop(creature, None)

    def _rules_of(self, world: WorldInfo) -> Rules:
        return self._rules.get(world) or self._rules.setdefault(world, Rules(world))

    def _open(self, seen: Percepts) -> tuple[Batch, list[Instance]]:
        rules, by_id, instances = self._rules_of(seen.world), self.by_id, []
        for row in OWN.iter_unpack(seen.own):
            instances.append(instance := by_id[row[ID]])
            body = instance.body
            body._row_, body._rules_ = row, rules
        return Batch(seen, rules), instances

    def _play(
        self, batch: Batch, instances: list[Instance], actions: list[bytes], work: list[int]
    ) -> None:
        """The hot loop of the whole product."""
        budget, is_rough = batch.rules._info_.work_budget, batch.rules._info_.is_rough
        view, hints_at, beat_at = World(batch, (), 0), 0, 0
        unshared, light = getrefcount(view), max(0, budget - _HEAVY_TURN)
        first = len(actions)
        stage.player = lambda: (instances[len(actions) - first].body._row_[ID], batch.tick)
        for instance in instances:
            view._own_, view._hints_at_, view._rows_ = instance.body._row_, hints_at, None
            if is_rough:
                turn.sight = batch, view._own_, hints_at
            meter.left = budget
            wire = _REST
            if instance.overruns < MAX_OVERRUNS and instance.ia is not None:
                try:
                    action = instance.ia.computeAction(view)
                    if meter.left < 0:
                        spend(0)
                    if type(action) in _ACTIONS:
                        wire = action._wire_  # type: ignore[union-attr]
                    elif action is not None:
                        self._reject(action, instance)
                    instance.overruns = 0
                except BaseException as error:
                    self._blame(error, instance, budget)
            if getrefcount(view) != unshared:  # the IA kept it, so it cannot serve again
                self._kept_views.append(ref(view))
                view = World(batch, (), 0)
            if meter.left < light or hints_at >= beat_at:
                meter.left, beat_at = max(0, meter.left), hints_at + _BEAT_TURNS * HINT_COLUMNS
                self._beat()
            actions.append(wire)
            work.append(meter.left)
            hints_at += HINT_COLUMNS
        stage.player = nobody

    def _reject(self, action: object, instance: Instance) -> None:
        code = getattr(self.ia_class.computeAction, "__code__", None)
        file, line = (code.co_filename, code.co_firstlineno) if code else ("", None)
        cause = message("fault.not_an_action", kind=plain_text(type(action).__name__, 80))
        self._faults.add(cause, file, line, instance.body._row_[ID])

    def _blame(self, error: BaseException, instance: Instance, budget: int) -> None:
        creature = instance.body._row_[ID]
        instance.overruns = instance.overruns + 1 if meter.left < 0 else 0
        self._faults.add_error(error, budget, creature)
        if instance.overruns == MAX_OVERRUNS:
            self._faults.add(message("fault.hangs", turns=MAX_OVERRUNS), creature=creature)

    def _initialise(self, instance: Instance, frozen: dict[int, bool] | None = None) -> BestioleIA:
        if instance.ia is None:
            instance.ia = self.ia_class()
        instance.ia.bestiole = instance.body
        instance.body._frozen_ = {} if frozen is None else frozen
        try:
            if instance.config is None:
                instance.ia.initIA(instance.body)
            else:
                instance.ia.initIA(instance.body, copy.deepcopy(instance.config))
        finally:
            instance.body._frozen_ = None
        return instance.ia

    def _bear(self, birth: Birth, rules: Rules, request: Births) -> Newborn:
        self._beat()
        row = OWN.unpack(birth.own)
        stage.player = partial(_born, row[ID])
        _enter(request.world)
        if not birth.parents:
            counts.update(dict.fromkeys(self.counted, 0.0))
        parents = [self.by_id[parent] for parent in birth.parents]
        config = parents[0].config if parents else birth.config
        instance = self.by_id[row[ID]] = Instance(None, BestioleFacade(rules, row), config)
        budget = request.world.work_budget * SETUP_TURNS
        frozen: dict[int, bool] = {}
        variables, change = [], None
        try:
            if birth.memory is not None:
                parents = list(self._read(Reader(self._statics, birth.memory, False)).values())[:1]
                instance.config = parents[0].config if config is None or birth.whole else config
            meter.left = budget
            sources = [parent.ia for parent in parents if parent.ia is not None]
            if birth.whole and sources:
                instance = self.by_id[row[ID]] = parents[0]
                instance.body._row_, instance.body._rules_, ia = row, rules, sources.pop()
            else:
                ia = self._initialise(instance, frozen)
            if len(sources) == 2:
                ia.doIACross(*sources)
            elif sources:
                ia.copy(sources[0])
            if declared := declared_mutations(ia):
                if birth.parents:
                    change = mutable_variables.mutate(
                        ia, declared, request.mutation_rate, request.mutation_step
                    )
                variables = mutable_variables.variables(ia, declared)
            spend(0)
        except BaseException as error:
            if meter.left < 0:
                instance.overruns = MAX_OVERRUNS
            self._faults.add_error(error, budget, row[ID])
        row = instance.body._row_
        flags = frozen.get(VISION, False), frozen.get(MOVEMENT, False)
        return Newborn(row[VISION], row[MOVEMENT], *flags, variables, change, counts=dict(counts))
