"""The cursor that replays a line."""

import time
from collections.abc import Iterator

from tabletrace.engine.core.entries import Decided, Entry
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.referee import Approved, Referee
from tabletrace.engine.kit.errors import NotReached
from tabletrace.engine.kit.text import plural
from tabletrace.engine.record.open_game import Line, OpenGame
from tabletrace.engine.record.payloads import FAULTS
from tabletrace.engine.record.points import END, Point, round_name
from tabletrace.events.diagnostics import diagnose
from tabletrace.events.envelope import Event
from tabletrace.events.errors import BrokenLog


class Replay(Referee):
    """A cursor on a line. It checks each move, and the digest where it comes to rest."""

    def __init__(self, line: Line, memory: OpenGame, bookmark: Referee | None = None) -> None:
        try:
            match = bookmark.match.copy() if bookmark else Match(line.game, line.setup)
            super().__init__(match, line.world)
        except FAULTS as error:
            raise unplayable(0, error) from error
        self.events, self.entries = line.events, line.entries
        self.receipt = line.events[0].hash
        if bookmark:
            self.take_over(bookmark)
        self.prepare_for(self.entries[self.event :])
        self._memory = memory
        self._approved: Approved | None = None
        self._last_digest = next((each.number for each in reversed(self.events) if each.digest), -1)

    @property
    def upcoming(self) -> Entry | None:
        return self.entries[self.event] if self.event < len(self.entries) else None

    def approved(self) -> Approved:
        """The upcoming entry, checked. Advancing does not check it again."""
        if self._approved is None:
            try:
                self._approved = self.approve(self.entries[self.event])
            except FAULTS as error:
                raise unplayable(self.event + 1, error) from error
        return self._approved

    def advance(self) -> None:
        approved, self._approved = self._approved, None
        try:
            self.enact(approved or self.approve(self.entries[self.event]))
        except FAULTS as error:
            raise unplayable(self.event + 1, error) from error
        self.receipt = self.events[self.event].hash
        if self.event == self._last_digest:
            check_digest(self, self.events[self.event])

    def until(self, point: Point = END) -> Iterator[Entry]:
        """Go to `point`, yielding each entry just before it is applied."""
        first, began = self.event, time.perf_counter()
        entries, is_bounded = self.entries, point.unit != "end"
        while self.event < len(entries):
            entry = entries[self.event]
            if is_bounded and self.is_at(point, entry):
                break
            yield entry
            self.advance()
        event = self.events[self.event]
        if event.digest and (self.event == 0 or self.event != self._last_digest):
            check_digest(self, event)
        self._memory.bookmark(self)
        diagnose("replayed", began, events=self.event - first, to=self.event)
        if not self._has_reached(point):
            raise NotReached(f"The game has not reached {_named(point)}: {self._progress()}.")

    def seek(self, point: Point = END) -> "Replay":
        for _ in self.until(point):
            pass
        return self

    def seek_decision(self) -> Decided | None:
        """Pass over draws and the arbiter's acts, and return the decision recorded next."""
        is_any_left = any(isinstance(each, Decided) for each in self.entries[self.event :])
        while (entry := self.upcoming) is not None and not isinstance(entry, Decided):
            if self.match.decisions and not is_any_left:
                return None
            self.advance()
        return entry

    def is_at(self, point: Point, entry: Entry) -> bool:
        """Whether the upcoming `entry` lies beyond `point`."""
        if point.unit == "end":
            return False
        if point.unit == "event":
            return self.event >= point.last
        turn, match = self.turn_of(entry), self.match
        if point.unit == "turn":
            return turn > point.last
        # A round ends with its last turn, and so with the draws that lay out the next.
        return turn > match.turn and match.round > point.last

    def _has_reached(self, point: Point) -> bool:
        match = self.match
        if point.unit == "end" or self.upcoming is not None:
            return True
        if point.unit == "event":
            return self.event == point.last
        count = match.turn if point.unit == "turn" else match.round
        if match.over:
            return count >= point.number
        if point.unit == "round":
            return count > point.last and match.between_turns
        return count > point.last or (count == point.last and match.between_turns)

    def _progress(self) -> str:
        match = self.match
        where = f"{round_name(self.game, match.round)}, event {self.event}"
        if match.over:
            return f"it ended after {plural(match.turn, 'turn')} ({where})"
        if not match.between_turns:
            return (
                f"{f'turn {match.turn}' if match.turn else 'the set-up'} is in progress ({where})"
            )
        if match.turn == 0:
            return "no turn has been played yet"
        return f"it stands at the end of turn {match.turn} ({where})"


def check_digest(referee: Referee, event: Event) -> None:
    if referee.world and referee.world.outdates(event.number):
        return
    if referee.digest() != event.digest:
        raise BrokenLog(event.number, "replay gives another table than the one that was recorded")


def unplayable(event: int, error: Exception) -> BrokenLog:
    return BrokenLog(event, f"it cannot be played ({str(error).rstrip('.')})")


def _named(point: Point) -> str:
    if point.before:
        return point.text.replace("before", "the start of")
    return point.text if point.unit == "event" or not point.number else f"the end of {point.text}"
