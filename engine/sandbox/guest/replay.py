"""Playing a tick again, in a process that holds a copy of the team, to look into one turn."""

import sys
from collections.abc import Callable
from typing import Any

from engine.port import messages, traces
from engine.port.layout import ACTION, ID, OWN
from engine.port.messages import Decide, Reply
from engine.port.traces import Values
from engine.sandbox.guest.draw_recorder import DrawRecorder
from engine.sandbox.guest.faults import Faults
from engine.sandbox.guest.instances import Instances
from engine.sandbox.guest.language import namespace
from engine.sandbox.guest.language.importer import Importer
from engine.sandbox.guest.tracing import Tracer, mark_watcher
from engine.sandbox.guest.values import Trees, shared_state
from engine.skeleton import World
from engine.skeleton.services import stage

_MEMORY_ROOM = 30_000  # nodes


class _StandIn:
    """It takes an IA's place, so that the loop of turns needs to know nothing of replays."""

    def __init__(self, turn: Callable[[World], object]) -> None:
        self.computeAction = turn


class Replays:
    """Answers the requests that look into a turn or into a memory."""

    def __init__(
        self, instances: Instances, importer: Importer, faults: Faults, beat: Callable[[], None]
    ) -> None:
        self._instances, self._importer, self._faults, self._beat = (
            instances,
            importer,
            faults,
            beat,
        )

    def replay(self, request: messages.Replay) -> Reply:
        """Those who play before it do so first: they change shared state, and draw numbers."""
        order = [row[ID] for seen in request.percepts for row in OWN.iter_unpack(seen.own)]
        place, instance = order.index(request.creature), self._instances.by_id[request.creature]
        tracer, draw_recorder = (
            Tracer(self._importer, set(request.wanted), self._beat),
            DrawRecorder(),
        )
        ia, played = instance.ia, False

        def turn(view: World) -> object:
            nonlocal played
            assert ia is not None
            self._forget_remarks()
            played, stage.draw_recorder = True, draw_recorder
            sys.settrace(tracer if request.traced else None)
            try:
                return ia.computeAction(view)
            finally:
                sys.settrace(None)
                stage.draw_recorder = None

        stand_in: Any = None if ia is None else _StandIn(turn)
        instance.ia = stand_in
        retired = self._retire(order[place + 1 :])
        actions = self._instances.decide(Decide(request.percepts)).actions
        del retired
        if not played:
            self._forget_remarks()
        action = actions[place * ACTION.size :][: ACTION.size] * played
        return Reply(action, trace=tracer.trace, values=tracer.values, sketch=draw_recorder.sketch)

    def find_mark(self, request: messages.FindMark) -> Reply:
        reply, retired = Reply(), []

        def reached() -> None:
            reply.reached = stage.player()[0]
            retired.extend(self._retire(list(self._instances.by_id)))

        sys.settrace(mark_watcher(request.marks, reached))
        try:
            self._instances.decide(Decide(request.percepts))
        finally:
            sys.settrace(None)
        return reply

    def show_memory(self, request: messages.ShowMemory) -> Reply:
        row, trees = OWN.unpack(request.own), Trees()
        instance = self._instances.by_id[row[ID]]
        instance.body._row_ = row
        shared = shared_state(self._importer.modules.values())
        root = trees.add([("self", instance.ia), (traces.SHARED, shared)], _MEMORY_ROOM)
        return Reply(values=Values(trees.nodes, [root]))

    def _retire(self, creatures: list[int]) -> list[object]:
        """They get no turn. Their IAs are returned, to live as long as the real ones would."""
        ias: list[object] = []
        for creature in creatures:
            instance = self._instances.by_id[creature]
            ias.append(instance.ia)
            instance.ia = None
        return ias

    def _forget_remarks(self) -> None:
        self._faults.take()
        namespace.printed.clear()
