"""Helpers for plain text, such as a game's drawing, which is at most `WIDTH` columns wide."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Any

from tabletrace.engine.kit.positions import Assumption

WIDTH = 80
SEAT_WORD = re.compile(r"(?<![\w.-])p[0-9]+(?![\w-])")
"""A seat in a sentence, and not in a path or in a name such as `p1-deck`."""


def plural(count: int, noun: str, nouns: str = "") -> str:
    """`1 worker`, `2 workers`."""
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def listed(words: Iterable[str], joint: str = "and", empty: str = "nothing") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(words) or [empty]
    return f"{', '.join(first)} {joint} {last}" if first else last


def tally(counts: Mapping[str, int], empty: str = "none") -> str:
    """`2 wood, 1 gold`, leaving out what there is none of."""
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or empty


def hanging(head: str, body: str) -> list[str]:
    """`body` wrapped after `head`, with its later lines indented to match."""
    indent = " " * len(head)
    lines = wrap(body, WIDTH, initial_indent=head, subsequent_indent=indent, break_on_hyphens=False)
    return lines or [head.rstrip()]


def packed(head: str, items: Iterable[str]) -> list[str]:
    """A list after `head`, wrapped between its items where they allow; nothing without items."""
    body = ", ".join(item.replace(" ", "\0") for item in items)
    return [line.replace("\0", " ") for line in hanging(head, body)] if body else []


def columns(rows: Iterable[Sequence[str]], indent: int = 2) -> list[str]:
    """Rows of equally many cells, aligned. The last cell wraps."""
    table = list(rows)
    widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
    return [
        line
        for row in table
        for line in hanging(" " * indent + "".join(map(str.ljust, row[:-1], widths)), row[-1])
    ]


def side_by_side(blocks: Sequence[Sequence[str]], gap: int = 3) -> list[str]:
    """Blocks of lines next to each other, in as many bands as the width needs."""
    width = max((len(line) for block in blocks for line in block), default=0) + gap
    across = max(1, (WIDTH + gap) // width)
    lines: list[str] = []
    for start in range(0, len(blocks), across):
        band = zip_longest(*blocks[start : start + across], fillvalue="")
        lines += ["".join(cell.ljust(width) for cell in row).rstrip() for row in band] + [""]
    return lines[:-1]


def change_text(before: Any, after: Any, arrow: str = " -> ") -> str:
    """`3 -> 5`, or for a list what came and went: `+ inn, - forge`."""
    if isinstance(before, list) and isinstance(after, list):
        old, new = Counter(map(value_text, before)), Counter(map(value_text, after))
        moved = [f"+ {item}" for item in (new - old).elements()]
        moved += [f"- {item}" for item in (old - new).elements()]
        if moved:
            return ", ".join(moved)
    return f"{value_text(before)}{arrow}{value_text(after)}"


def value_text(value: Any) -> str:
    """A plain value for people to read. A table inside it leaves out its empty fields."""
    if isinstance(value, dict) and value.keys() == {"hidden"}:
        return f"{value['hidden']} hidden"
    if isinstance(value, dict):
        return (
            f"{{{', '.join(f'{key} {value_text(item)}' for key, item in value.items() if item)}}}"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    return str(value).lower()


def caveat(subject: str, assumptions: Sequence[Assumption]) -> list[str]:
    """The warning that `subject` rests on some assumptions, and what to ask; nothing if none."""
    if not assumptions:
        return []
    lines = [f"{subject} rests on what was assumed. Ask the table:"]
    lines += [f"  {each.words}. {each.question}" for each in assumptions if each.invented]
    if defaults := _defaults(assumptions):
        lines.append(f"  Left at the default: {defaults}. Is that so?")
    return lines


def assumption_lines(assumptions: Sequence[Assumption]) -> list[str]:
    """What was invented, a line each, and then the plain defaults in one; nothing if none."""
    lines = [f"  {each.words}." for each in assumptions if each.invented]
    if defaults := _defaults(assumptions):
        lines.append(f"  Left at the default: {defaults}.")
    return ["Assumed, since nobody has said:", *lines] if lines else []


def _defaults(assumptions: Sequence[Assumption]) -> str:
    """`passes; p1's and p2's skills and workers`: seats with the same defaults go together."""
    owned: dict[str, list[str]] = {}
    for each in assumptions:
        if not each.invented:
            owner, of, thing = each.words.rpartition("'s ")
            owned.setdefault((owner + of).strip(), []).append(thing)
    common = owned.pop("", [])
    owners: dict[str, list[str]] = {}
    for owner, things in owned.items():
        owners.setdefault(listed(things), []).append(owner)
    groups = [f"{listed(seats)} {things}" for things, seats in owners.items()]
    return "; ".join([listed(common), *groups] if common else groups)
