"""The entries of an IA's configuration, named after the fields of its dialog."""

from contextlib import closing, suppress

from engine.core.errors import InputError
from engine.core.files.properties import application_bundles
from engine.core.models import Option
from engine.core.plugins.library import Plugin
from engine.core.settings.forms import Form, FormField
from engine.core.texts.message import Message, in_languages, message
from engine.neonoe.minds.viewers import viewer_of


def options_of(plugin: Plugin) -> list[Option]:
    """Returns the entries of an IA's configuration. Only the IA's code knows which field fills
    which entry, so each field is changed in turn. Raises InputError."""
    with closing(viewer_of(plugin)) as viewer:
        forms = {
            language: viewer.form(None, language)
            for language in {"en": {}}
            | plugin.texts
            | (application_bundles() if plugin.is_data else {})
        }
        if not (form := forms["en"]):
            return []
        values = [field.value for field in form.fields]
        usual, labels = viewer.submit(None, values), dict[int, Message]()
        for place, field in enumerate(form.fields):
            with suppress(InputError, TypeError):
                config = viewer.submit(None, [*values[:place], _other(field), *values[place + 1 :]])
                changed = [n for n, (a, b) in enumerate(zip(usual, config, strict=False)) if a != b]
                if len(changed) == 1:
                    labels.setdefault(changed[0], _label(forms, place))
    return [
        Option(labels.get(entry, message("label.option", number=entry + 1)), default)
        for entry, default in enumerate(usual)
    ]


def _other(field: FormField) -> object:
    match field.kind:
        case "number" | "slider":
            return field.minimum if field.value != field.minimum else field.maximum
        case "check":
            return not field.value
        case "choice":
            return int(not field.value)
        case "numbers":
            return [field.minimum if n != field.minimum else field.maximum for n in field.value]
    return f"{field.value}1" if field.kind == "text" else field.value


def _label(forms: dict[str, Form | None], place: int) -> Message:
    fields = {code: form.fields[place:] for code, form in forms.items() if form}
    return in_languages({code: str(rest[0].label) for code, rest in fields.items() if rest})
