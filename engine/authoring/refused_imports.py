"""Listing every import that an IA may not make, since loading it stops at the first."""

from contextlib import closing

from msgspec.structs import replace

from engine.authoring.findings import Finding
from engine.core.plugins.faults import Fault, located
from engine.core.plugins.library import Plugin
from engine.core.texts.message import Message, message
from engine.port import messages
from engine.port.port import PortError
from engine.sandbox.process import ProcessPort


def with_refused_imports(plugin: Plugin, failure: Message) -> list[Finding]:
    """Returns why an IA or its dialog failed to load, then each other import that is refused."""
    problems = [failure]
    has_advised = _is_forbidden_module(failure.values.get("cause"))
    for fault in _refusals(plugin):
        if located(fault) == failure:
            continue
        if _is_forbidden_module(fault.cause):
            if has_advised:  # the list of allowed modules is long
                short = message("check.import_too", name=fault.cause.values["name"])
                fault = replace(fault, cause=short)
            has_advised = True
        problems.append(located(fault))
    return [Finding("problem", problem) for problem in problems]


def _is_forbidden_module(cause: object) -> bool:
    return isinstance(cause, Message) and cause.key == "policy.import"


def _refusals(plugin: Plugin) -> list[Fault]:
    if plugin.is_data:
        return []
    with closing(ProcessPort()) as port:
        try:
            port.send(messages.ListRefusedImports(plugin.name, plugin.sources))
            reply = port.receive()
        except PortError:
            return []
    return [] if reply.halted else reply.faults
