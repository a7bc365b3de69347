"""The lines of a record, which may leave things unseen or unsaid."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tabletrace.engine.core.entries import (
    GUESSED,
    UNKNOWN,
    Act,
    Answerer,
    Counted,
    Decided,
    Drew,
    Entry,
    Shown,
    Supplier,
    shown_text,
    unrevising,
)
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.reading.moves import read_target
from tabletrace.engine.kit.table import Seat

Unit = Literal["line", "event"]
"""What the lines' numbers count: a transcript's lines, or a game file's events."""


class MoveLine(Struct, frozen=True):
    """Loose `text` is spelt out when the game gets there, or else `unclear` says why not."""

    number: int
    seat: Seat
    text: str
    waive: tuple[str, ...] = ()
    reason: str = ""
    by: Supplier | None = None
    noted: str = ""
    unclear: str = ""

    @property
    def hidden(self) -> bool:
        """Whether the recorder did not see all of the move."""
        return UNKNOWN in self.text


class DrawLine(Struct, frozen=True):
    """`outcome` is None for `?`. `source` and `to` are empty where the line leaves them out."""

    number: int
    source: str
    to: str
    outcome: str | None
    by: Answerer | None = None

    def is_due(self, match: Match) -> bool:
        """Whether this can be the draw that the game awaits. One without a source can be any."""
        if (draw := match.draw) is None or not self.source:
            return not self.source
        if self.source != draw.source(match.table):
            return False
        target = draw.target(match.table)
        return self.to == target or read_target(match, self.to) == target


class ActLine(Struct, frozen=True):
    """An act of the arbiter, or something that the table saw or counted.

    A correction that is `stored` already has the values that follow from it.
    """

    number: int
    act: Act | Shown | Counted
    stored: bool = False


PlayLine = MoveLine | DrawLine | ActLine


def line_text(line: PlayLine) -> str:
    if isinstance(line, MoveLine):
        return line.text
    if isinstance(line, DrawLine):
        where = f" {line.source} to {line.to}:" if line.source else ""
        return f"draw{where} {line.outcome or UNKNOWN}"
    return shown_text(line.act) if isinstance(line.act, Shown) else "the arbiter's act"


def lines_of(entries: Sequence[Entry], afresh: bool = False) -> list[PlayLine]:
    """A stored game as its recorder saw it, numbered by event, with `?` in place of each guess.

    What was inferred is kept, unless it is to be worked out `afresh`.
    """
    return [line_of(number, entry, afresh) for number, entry in enumerate(entries, 1)]


def line_of(number: int, entry: Entry, afresh: bool = False) -> PlayLine:
    unseen = GUESSED if afresh else ("uncertain",)
    if isinstance(entry, Decided):
        text = entry.noted if entry.by in unseen and entry.noted else entry.move
        return MoveLine(number, entry.seat, text, entry.waive, entry.reason, entry.by, entry.noted)
    if isinstance(entry, Drew):
        outcome = None if entry.by in unseen else entry.outcome
        return DrawLine(number, entry.source, entry.to, outcome, entry.by)
    return ActLine(number, unrevising(entry), stored=True)
