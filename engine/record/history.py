"""One line of events, read from its file."""

import re
from collections.abc import Sequence
from pathlib import Path

from tabletrace.engine.core.entries import Decided, Entry
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.views import CHANCE, Viewer
from tabletrace.engine.inputs.text import PathLike, is_printable
from tabletrace.engine.kit.errors import InputError, unknown
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.record.handle import Record, memory_of
from tabletrace.engine.record.points import END, Point, PointLike, parse_point
from tabletrace.engine.record.replay import Replay
from tabletrace.events.envelope import Event
from tabletrace.events.store import Store, open_store

BRANCH_NAME = re.compile(r"\w[\w.-]{0,59}")


class History:
    """A line whose chain has been checked. `entries[n]` is what follows event n."""

    def __init__(self, record: Record, salt: str, format: int, events: Sequence[Event]) -> None:
        self.record = record
        self.salt, self.format = salt, format
        self.memory = memory_of(record)
        self.line = line = self.memory.decode(events)
        self.game, self.setup, self.events, self.entries = (
            line.game,
            line.setup,
            events,
            line.entries,
        )
        self.viewer = Viewer(record.seat and self.setup.seat(record.seat), record.reveal)

    def point(self, typed: PointLike) -> Point:
        return parse_point(self.game, typed)

    def discreet(self) -> set[Seat]:
        """The seats, and CHANCE, whose secrets at an earlier point the viewer must not be told.

        Once the game is played out there are none, unless the viewer is one seat.
        """
        viewer = self.viewer
        if viewer.reveal or (viewer.seat is None and self._is_played_out()):
            return set()
        return {*self.setup.seats, CHANCE} - {viewer.seat}

    def after(self, event: int) -> list[tuple[Event, Entry]]:
        return list(zip(self.events[event + 1 :], self.entries[event:], strict=True))

    def start(self) -> Replay:
        return Replay(self.line, self.memory)

    def at(self, point: Point = END) -> Replay:
        return self._towards(point).seek(point)

    def at_event(self, number: int) -> Replay:
        return self.at(Point("event", number, text=f"event {number}"))

    def subject(self, point: Point) -> int:
        """The event that is meant by a point. For a turn it is its foul, or else its first move."""
        if point.unit != "turn" or point.before or not point.number:
            return self.at(point).event
        head = self.at()
        last = (head if head.match.turn == point.number else self.at(point)).event
        turn = range(self.at(point.opening()).event + 1, last + 1)
        moves = {n: entry for n in turn if isinstance(entry := self.entries[n - 1], Decided)}
        return min(moves, key=lambda n: (not moves[n].waive, n), default=last)

    def between(self, first: Point, last: Point) -> Replay:
        """A cursor at `first`, which must not lie after `last`."""
        cursor, passed = self._towards(first, last), False
        for entry in cursor.until(first):
            passed = passed or cursor.is_at(last, entry)
        if passed:
            raise InputError("The point to go from lies after the point to go to. Swap them.")
        return cursor

    def _is_played_out(self) -> bool:
        head = self.at()
        return head.match.over and not head.halted

    def _towards(self, *points: Point) -> Replay:
        """A cursor at the last bookmark that lies beyond none of the points."""

        def fits(bookmark: Referee) -> bool:
            turn = bookmark.match.turn
            is_before = all(point.lies_from(bookmark.event, turn) for point in points)
            return is_before and bookmark.world == self.line.world

        bookmark = self.memory.latest(self.events, fits)
        return Replay(self.line, self.memory, bookmark)


def open_game(path: PathLike, branch: str = "main") -> Record:
    """A handle on an existing game, whose chain has been checked."""
    record = Record(Path(path), branch)
    read_history(record)
    return record


def read_history(record: Record) -> History:
    if not isinstance(record, Record):
        raise TypeError(f"This takes a record, not {record!r:.80}. `open_game(path)` gives one.")
    with open_store(record.path) as store:
        events = branch_line(store, record.branch)
    return History(record, store.salt, store.format.number, events)


def history_in(store: Store, record: Record) -> History:
    return History(record, store.salt, store.format.number, branch_line(store, record.branch))


def branch_line(store: Store, branch: str) -> list[Event]:
    # A stored name is not held to BRANCH_NAME, whose letters depend on the version of Python.
    if is_printable(branch) and (events := store.line(branch)):
        return events
    if not (names := store.branch_names()):
        store.tree()
    raise unknown("branch", branch, names)
