"""The public API as lines of text. Run it to add what is new to fixtures/api.txt.

A line holds a name and its parts: a function's parameters, with `*` before those given by keyword
only, or the fields of a class. Each method, property and class attribute has a line of its own.
"""

import dataclasses
import inspect
import sys
from pathlib import Path

from tabletrace import engine
from tabletrace.engine import kit, testing

PINNED = Path(__file__).parents[2] / "fixtures" / "api.txt"


def surface():
    """Each public name, and its parts."""
    found = {}
    for prefix, module in {"": engine, "kit.": kit, "testing.": testing}.items():
        for name in module.__all__:
            found.update(_entries(prefix + name, getattr(module, name)))
    return found


def pinned():
    lines = (line.split(":") for line in PINNED.read_text().splitlines())
    return {name: parts.split() for name, parts in lines}


def broken(old, new):
    """The names in `old` that a program could no longer use as it did."""
    return [name for name, parts in old.items() if name not in new or not _keeps(parts, new[name])]


def _keeps(old, new):
    by_place = old[: old.index("*")] if "*" in old else old
    return new[: len(by_place)] == by_place and set(old) - {"*"} <= set(new)


def _entries(name, thing):
    if inspect.ismodule(thing):
        for inner, value in vars(thing).items():
            is_own = getattr(value, "__module__", "") == thing.__name__ or inner.isupper()
            if is_own and not inner.startswith("_"):
                yield from _entries(f"{name}.{inner}", value)
    elif inspect.isclass(thing) and thing.__module__.startswith("tabletrace"):
        fields = _fields(thing)
        yield name, fields
        for member in sorted(_members(thing) - set(fields)):
            yield f"{name}.{member}", _parameters(getattr(thing, member, None))
    else:
        yield name, _parameters(thing)


def _fields(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "__struct_fields__", ())) or _parameters(kind.__init__)


def _members(kind):
    ours = [each for each in kind.__mro__ if each.__module__.startswith("tabletrace")]
    names = {name for each in ours for name in (*vars(each), *inspect.get_annotations(each))}
    return {name for name in names if not name.startswith("_")}


def _parameters(thing):
    thing = inspect.unwrap(thing)
    if not (inspect.isfunction(thing) or inspect.ismethod(thing)):
        return []
    parts = []
    for each in inspect.signature(thing).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        if each.name != "self":
            parts.append(each.name)
    return parts


if __name__ == "__main__":
    now = surface()
    if lost := broken(pinned(), now):
        sys.exit(f"These break a released program: {', '.join(lost)}")
    PINNED.write_text("".join(" ".join([f"{name}:", *now[name]]) + "\n" for name in sorted(now)))
