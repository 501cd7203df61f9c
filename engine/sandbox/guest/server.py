"""The request loop of an IA process."""

import gc
import importlib
import sys
import warnings
from contextlib import suppress
from time import perf_counter
from typing import IO

import msgspec

from engine.core.plugins.faults import Fault, Printed
from engine.core.texts.message import message
from engine.port import messages
from engine.port.framing import read_frame, write_frame
from engine.port.layout import ID, OWN
from engine.port.messages import Description, Reply, Request
from engine.sandbox.guest import confinement, dialogs, mutable_variables
from engine.sandbox.guest.coordinates import CoordinateWatch
from engine.sandbox.guest.counted_names import counted_names
from engine.sandbox.guest.faults import OUT_OF_MEMORY, Faults, plain_text
from engine.sandbox.guest.instances import SETUP_TURNS, Instances
from engine.sandbox.guest.language import namespace
from engine.sandbox.guest.language.importer import Importer
from engine.sandbox.guest.language.names import RefusedError
from engine.sandbox.guest.memory.statics import Statics
from engine.sandbox.guest.replay import Replays
from engine.skeleton import BestioleIA, services
from engine.skeleton.ia import declared_mutations
from engine.skeleton.services import meter, spend

IMPORT_BUDGET = 10_000_000
DIALOG_BUDGET = 2_000_000
_BEAT_SECONDS = 0.25
# Python imports these on first use, which confinement would prevent.
_LAZY_IMPORTS = (
    *(f"encodings.{name}" for name in ("ascii", "cp1252", "latin_1", "unicode_escape", "utf_16")),
    "unicodedata",
    "_pylong",  # for large integers, since Python 3.12
)


class Server:
    def __init__(self, output: IO[bytes], layers: list[str]) -> None:
        self._output = output
        self._layers = layers
        self._faults = Faults()
        self._last_beat = perf_counter()
        self._importer: Importer
        self._instances: Instances
        self._replays: Replays
        self._watch: CoordinateWatch | None = None

    def answer(self, request: Request) -> Reply:
        self._last_beat = perf_counter()
        confinement.postpone_self_destruction()
        try:
            reply = self._dispatch(request)
        except BaseException as error:
            services.stage.player = services.nobody
            budget = IMPORT_BUDGET if isinstance(request, messages.Load) else DIALOG_BUDGET
            self._faults.add_error(error, budget)
            reply = Reply(halted=True, layers=self._layers)
        meter.left, services.stage.player = 0, services.nobody
        reply.faults = (reply.faults + self._faults.take())[: messages.MAX_NOTES]
        reply.printed = [
            Printed(plain_text(text), who, when) for text, who, when in namespace.printed
        ]
        namespace.printed.clear()
        reply.notices = _take(services.notices)
        confinement.go_idle()
        return reply

    def _dispatch(self, request: Request) -> Reply:
        match request:
            case messages.Decide():
                return self._instances.decide(request)
            case messages.Births():
                return self._instances.births(request)
            case messages.Load():
                return self._load(request)
            case messages.Snapshot():
                confinement.postpone_self_destruction(messages.CODEC_SECONDS * 2)
                return self._instances.snapshot(request.creatures, request.shared)
            case messages.Restore():
                confinement.postpone_self_destruction(messages.CODEC_SECONDS * 2)
                return self._instances.restore(request.memory, request.reinitialise)
            case messages.Replay():
                return self._replays.replay(request)
            case messages.FindMark():
                return self._replays.find_mark(request)
            case messages.ShowMemory():
                return self._replays.show_memory(request)
            case messages.ListRefusedImports():
                refusals = Importer(request.sources).refusals(f"ia_plugins.{request.name}")
                return Reply(faults=[Fault(e._cause_, e._file_, e._line_) for e in refusals])
            case messages.WatchCoordinates():
                self._watch = self._watch or CoordinateWatch(self._faults.files)
                return Reply(faults=self._watch.slips())
            case messages.Describe():
                services.texts = request.texts
                return self._describe(list(OWN.iter_unpack(request.own)))
        services.texts = request.texts
        meter.left = DIALOG_BUDGET
        ia = None if request.creature is None else self._instances.by_id[request.creature].ia
        dialog = dialogs.open_dialog(self._importer, self._instances.ia_class, ia)
        if dialog is None:
            return Reply()
        if isinstance(request, messages.ShowDialog):
            return Reply(form=dialogs.form_of(dialog))
        return Reply(config=dialogs.submit(dialog, request.values))

    def _beat(self) -> None:
        """Tell the watchdog that the work is long, not stuck."""
        if perf_counter() - self._last_beat > _BEAT_SECONDS:
            self._last_beat = perf_counter()
            confinement.postpone_self_destruction()
            write_frame(self._output, b"")

    def _load(self, request: messages.Load) -> Reply:
        self._faults.files = request.sources
        self._importer = Importer(request.sources)
        services.texts = request.texts
        services.chance.seed(request.seed)
        meter.left = IMPORT_BUDGET
        cls = getattr(self._importer.load(f"ia_plugins.{request.name}"), request.name, None)
        spend(0)
        if not (isinstance(cls, type) and issubclass(cls, BestioleIA)):
            cause = message("fault.no_class", name=request.name, base="BestioleIA")
            raise RefusedError(cause, 1, f"ia_plugins/{request.name}.py")
        self._instances = Instances(cls, Statics(self._importer), self._faults, self._beat)
        if not hasattr(cls, "count"):  # or else it has a method of its own by that name
            self._instances.counted = counted_names(request.sources)
        self._replays = Replays(self._instances, self._importer, self._faults, self._beat)
        return Reply(layers=self._layers)

    def _describe(self, rows: list[tuple[int, ...]]) -> Reply:
        instances = [self._instances.by_id[row[ID]] for row in rows]
        for instance, row in zip(instances, rows, strict=True):
            instance.body._row_ = row
        descriptions = []
        for instance in instances:
            self._beat()
            meter.left = budget = instance.body._rules_._info_.work_budget * SETUP_TURNS
            variables = []
            try:
                if instance.ia is None:
                    raise RefusedError(message("fault.no_instance"))
                variables = self._variables(instance.ia)
                descriptions.append(Description(plain_text(str(instance.ia.toString())), variables))
            except BaseException as error:
                self._faults.add_error(error, budget)
                fault = self._faults.take()[0]
                state = message("fault.in_to_string", line=fault.line or "?", cause=fault.cause)
                descriptions.append(Description(state, variables))
        return Reply(descriptions=descriptions)

    @staticmethod
    def _variables(ia: BestioleIA) -> list[messages.Variable]:
        try:
            return mutable_variables.variables(ia, declared_mutations(ia), in_full=True)
        except Exception:
            return []  # reported at its birth


def _take(lines: list[str]) -> list[str]:
    taken = [plain_text(line) for line in lines]
    lines.clear()
    return taken


def serve() -> None:
    """Answers the requests that come on standard input, until it closes."""
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    decode = msgspec.msgpack.Decoder(Request).decode
    encode = msgspec.msgpack.Encoder().encode
    for module in _LAZY_IMPORTS:
        with suppress(ModuleNotFoundError):
            importlib.import_module(module)
    services.chance.seed("text seeds import a hash module")
    warnings.simplefilter("ignore")
    gc.freeze()
    gc.set_threshold(20_000)  # a tick allocates one row per creature, none of them garbage
    server = Server(replies, ["policy", "process", *confinement.confine()])
    no_room = encode(Reply(halted=True, faults=[Fault(OUT_OF_MEMORY)]))
    try:
        while True:
            request = decode(read_frame(requests))
            try:
                write_frame(replies, encode(server.answer(request)))
            except MemoryError:  # a snapshot too large to send must not end the process
                confinement.go_idle()
                write_frame(replies, no_room)
    except (EOFError, BrokenPipeError):
        pass  # the host is gone
