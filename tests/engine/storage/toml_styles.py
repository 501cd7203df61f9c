"""Writes data in any of the ways that TOML allows, with numbered comments wherever one fits."""

from itertools import count

from engine.core.settings.toml_text import as_key, inline


class Stylist:
    def __init__(self, random):
        self.random, self._numbers = random, count(1)

    def file(self, data):
        lines, tables = self._table((), (), data)
        self.random.shuffle(tables)
        return self._above() + "".join(lines + tables) + self._pick("", "\n", self._comment())

    def _pick(self, *options):
        return self.random.choice(options)

    def _comment(self):
        tricky = self._pick("", ' "', " ]", " [[managers]]", ", } = '''")
        return f"# note {next(self._numbers)}{tricky}"

    def _end(self):
        return self._pick("", "", f"  {self._comment()}") + "\n"

    def _above(self):
        note = self._comment()
        return self._pick("", "", "\n", f"{note}\n", f"\n{note}\n\n") + self._pick("", "", "  ")

    def _key(self, names):
        parts = (self._pick(as_key(name), as_key(name), inline(name)) for name in names)
        return self._pick(".", ".", " . ").join(parts)

    def _table(self, heading, dotted, data):
        """Its lines, and the text of the headed tables under each of its keys."""
        lines, tables = [], []
        for name, value in data.items():
            keys, path = (*dotted, name), (*heading, *dotted, name)
            style = self._pick("line", "dotted", "heading")
            if isinstance(value, dict) and value and style == "dotted":
                more_lines, more_tables = self._table(heading, keys, value)
                lines += more_lines
                tables.append("".join(more_tables))
            elif isinstance(value, dict) and style == "heading":
                tables.append(self._headed(path, value, "[{}]"))
            elif _is_of_tables(value) and style != "line":
                tables.append("".join(self._headed(path, each, "[[{}]]") for each in value))
            else:
                lines.append(
                    f"{self._above()}{self._key(keys)} = {self._value(value)}{self._end()}"
                )
        return lines, tables

    def _headed(self, path, data, brackets):
        lines, tables = self._table(path, (), data)
        return "".join(
            [self._above(), brackets.format(self._key(path)), self._end(), *lines, *tables]
        )

    def _pairs(self, dotted, data):
        for name, value in data.items():
            if isinstance(value, dict) and value and self._pick(True, False):
                yield from self._pairs((*dotted, name), value)
            else:
                yield f"{self._key((*dotted, name))}{self._pick(' = ', '=')}{self._value(value)}"

    def _value(self, value):
        if isinstance(value, dict):
            return self._pick("{{ {} }}", "{{{}}}").format(", ".join(self._pairs((), value)))
        if isinstance(value, str) and value.isprintable() and "'" not in value:
            return self._pick(inline(value), f"'{value}'", f"'''\n{value}'''")
        if not isinstance(value, list):
            return inline(value)
        items = [self._value(item) for item in value]
        match self._pick("line", "lines", "commas first"):
            case "lines":
                lines = (f"{self._above()}  {item},{self._end()}" for item in items)
                return f"[{self._end()}{''.join(lines)}{self._above()}]"
            case "commas first":
                return f"[ {', '.join(item + self._end() for item in items)}]"
        return f"[{', '.join(items)}]"


def _is_of_tables(value):
    return isinstance(value, list) and value and all(isinstance(item, dict) for item in value)
