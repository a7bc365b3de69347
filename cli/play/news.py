"""What has happened since a person last looked, and what it caused, in the room that there is."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tabletrace.cli.output import wrapped
from tabletrace.cli.wording import event_text
from tabletrace.engine import Effect, LogEntry
from tabletrace.engine.kit.text import SEAT_WORD

_INDENT = " " * 7
_LATEST, _OWN_AFFAIR, _OTHER, _UNSEEN = range(4)
"""What is told first when there is not room for all. Within a rank, the later comes first."""


class _Item(NamedTuple):
    """An event's line, with one of the things that it caused or without."""

    rank: int
    line: str
    effect: str = ""


def headlines(
    events: Sequence[LogEntry], names: Mapping[str, str], seat: str | None, room: int
) -> list[str]:
    """The events in order, in at most `room` rows. What befell `seat` is the last to be cut."""
    items = list(_items(events, names, seat))
    if len(whole := _rows(items)) <= room:
        return whole
    kept, rows = list[int](), list[str]()
    for index in sorted(range(len(items)), key=lambda index: (items[index].rank, -index)):
        longer = _rows([items[each] for each in sorted([*kept, index])])
        if len(longer) >= room:
            break
        kept, rows = [*kept, index], longer
    return [f"{_INDENT}(there is more in `news`)", *rows]


def _rows(items: Sequence[_Item]) -> list[str]:
    rows = []
    for line, its_items in groupby(items, lambda item: item.line):
        rows += wrapped(line)
        if effects := [item.effect for item in its_items if item.effect]:
            rows += wrapped(f"{_INDENT}> {'; '.join(effects)}")
    return rows


def _items(
    events: Sequence[LogEntry], names: Mapping[str, str], seat: str | None
) -> Iterator[_Item]:
    latest = next((each for each in reversed(events) if each.kind == "decision"), None)
    for _, alike in groupby(events, lambda each: (each.source or each.event, each.to)):
        first, *_ = run = list(alike)
        if first.by == "seed" and not first.turn:
            continue
        line = f"{first.event:5}  {_handful(run) if first.source else event_text(first, names)}"
        is_unseen = first.source and not first.outcome
        yield _Item(_LATEST if first is latest else _UNSEEN if is_unseen else _OTHER, line)
        for effect in (effect for each in run for effect in each.effects if _is_news(effect)):
            rank = _OWN_AFFAIR if seat in SEAT_WORD.findall(effect.text) else _OTHER
            yield _Item(rank, line, effect.text)


def _handful(draws: Sequence[LogEntry]) -> str:
    """A guess is never told as what was drawn."""
    seen = Counter("?" if each.by == "uncertain" else each.outcome or "?" for each in draws)
    pieces = (f"{piece} x{count}" if count > 1 else piece for piece, count in seen.items())
    return f"draw {draws[0].source} to {draws[0].to}: {', '.join(pieces)}"


def _is_news(effect: Effect) -> bool:
    """That the turn passes to another seat is plain from the prompt."""
    passes = [
        SEAT_WORD.fullmatch(str(each.after)) and "." not in each.path for each in effect.changes
    ]
    return bool(effect.text) and not (passes and all(passes))
