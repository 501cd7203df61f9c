"""What the fields of a world do to one creature."""

from engine.core.jit.kernels import Record
from engine.core.simulation.labels import owned_by
from engine.core.texts.message import message
from engine.neonoe.scenario.fields import Field, field_label
from engine.neonoe.tables.creatures import as_body
from engine.neonoe.views.fields import Exposure
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from engine.port.bodies import OPTIMUM_UNIT, UNSET, optimum_of
from engine.port.fields import UNIT
from workbench.shell.ui.language import Text, render
from workbench.shell.ui.table import Row

_LEAST_RISK = 0.0001  # that is written out
_GRAVE_RISK = 0.01


def _percent(share: float) -> Text:
    return message("pyramid.percent", percent=100 * share)


def _of_poison(field: Field, exposure: Exposure, is_harmed: bool) -> dict[str, Text]:
    values: dict[str, Text] = {}
    if field.builds_up:
        values["load"] = exposure.load
    risk = _percent(exposure.risk)
    if 0 < exposure.risk < _LEAST_RISK:
        risk = message("exposure.under", amount=render(_percent(_LEAST_RISK)))
    dose = message("exposure.of_lethal", dose=exposure.dose, lethal=field.lethal_dose)
    return values | {
        "concentration" if field.builds_up else "dose": dose,
        "resistance": _percent(exposure.resistance),
        "risk": risk if is_harmed else message("exposure.unharmed"),
    }


def _of_climates(frame: NeoNoeFrame, creature: Record, strain: float) -> list[Row]:
    optimum = optimum_of(as_body(creature), frame.biology[creature["species"]])
    ideal = message("exposure.no_optimum") if optimum == UNSET else optimum / OPTIMUM_UNIT
    cost = message("exposure.times", factor=strain)
    return [
        Row((message("trait.optimum"), render(ideal))),
        Row((message("exposure.strain"), render(cost)), alarming=strain >= 2),
    ]


def exposure_rows(
    frame: NeoNoeFrame, creature: Record, known: NeoNoeInspection | None
) -> list[Row]:
    """A guest of a hosted world only knows what lies on the creature's cell."""
    settings, rows = frame.settings, []
    species = settings.species_names[creature["species"]]
    exposures = {each.field: each for each in known.exposures} if known else {}
    amounts = frame.land.fields[:, creature["y"], creature["x"]] / UNIT
    climates = [name for name, field in settings.fields.items() if field.kind == "climate"]
    for (name, field), here in zip(settings.fields.items(), amounts.tolist(), strict=True):
        rows.append(Row((owned_by(field_label(name), message("exposure.here")), render(here))))
        if field.kind == "poison" and (exposure := exposures.get(name)):
            for key, value in _of_poison(field, exposure, field.harms(species)).items():
                label = owned_by(field_label(name), message(f"exposure.{key}"))
                is_grave = key == "risk" and exposure.risk >= _GRAVE_RISK
                rows.append(Row((label, render(value)), alarming=is_grave))
        if known and exposures and [name] == climates[-1:]:  # their cost is of all together
            rows += _of_climates(frame, creature, known.strain)
    return rows
