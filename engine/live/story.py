"""A branch as each viewer has been told it, kept up event by event as the game goes on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from hashlib import sha256
from threading import Lock
from typing import Any

from msgspec import Struct

from tabletrace.engine.core.entries import Amendment, Correction, Decided, Note, Undo
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.views import ARBITER, ONLOOKER, Viewer
from tabletrace.engine.kit.rules import Rule
from tabletrace.engine.kit.steps import Auto, Draw, Step
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.projections.effects import Effect
from tabletrace.engine.projections.narration import LogEntry, tell, tell_setup
from tabletrace.engine.projections.table import Snapshot, snapshot
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import History, history_in, read_history
from tabletrace.engine.record.replay import Replay
from tabletrace.events.errors import FileError
from tabletrace.events.store import Store, open_store


class Moment(Struct, frozen=True, gc=False):
    """Who was to act after an event, and whether it showed anybody something new."""

    to_act: tuple[Seat, ...]
    reveals: bool


class Story:
    """One reading of a branch, which never changes. `head` is used under the `lock`.

    In the `logs`, an event's effects are the phrases of its automatic steps, without the changes.
    """

    def __init__(self, history: History, earlier: "Story | None" = None) -> None:
        self.history, self.lock = history, Lock()
        viewers = [ONLOOKER, ARBITER, *map(Viewer, history.setup.seats)]
        self.moments: list[Moment]
        self.logs: dict[Viewer, list[LogEntry]]
        if earlier and (shared := earlier._shared_with(history)):
            cursor = history.at_event(shared - 1)
            self.moments = earlier.moments[:shared]
            self.logs = {viewer: log[:shared] for viewer, log in earlier.logs.items()}
        else:
            cursor = history.start()
            self.moments = [Moment(tuple(cursor.match.decisions), False)]
            self.logs = {viewer: [tell_setup(cursor)] for viewer in viewers}
        while cursor.upcoming is not None:
            self._add(cursor)
        cursor.match.observer = None
        self.head: Referee = cursor.seek()

    @cached_property
    def table(self) -> Snapshot:
        """The head as an onlooker sees it, which has the facts that all viewers share."""
        return snapshot(self.head, self.history.record.branch, ONLOOKER, drawn=False)

    def pending_since(self, seat: Seat) -> int | None:
        """The event that put a seat's decision to it. Notes and other seats' moves leave it so."""
        if seat not in self.moments[-1].to_act:
            return None
        since = len(self.moments) - 1
        for event in range(since, -1, -1):
            if seat in self.moments[event].to_act:
                since = event
            if event and self._ends_decision(event, seat):
                break
        return since

    def last_play(self) -> int:
        """The last event that is not a note."""
        event = len(self.moments) - 1
        while event and isinstance(self.history.entries[event - 1], Note):
            event -= 1
        return event

    def token(self, viewer: Viewer, event: int) -> str:
        """Names an event by all that `viewer` was told up to it, and so holds no secret."""
        told = "\n".join([f"{e.actor} {e.text}" for e in self.logs[viewer][: event + 1]])
        return f"{event}-{sha256(told.encode()).hexdigest()[:12]}"

    def event_of(self, viewer: Viewer, token: str) -> int | None:
        """The event that a token names, if this line has it."""
        number = token.partition("-")[0]
        if not (number.isascii() and number.isdigit() and len(number) < 10):
            return None
        return int(number) if self.token(viewer, int(number)) == token else None

    def _ends_decision(self, event: int, seat: Seat) -> bool:
        entry = self.history.entries[event - 1]
        if isinstance(entry, Decided):
            return entry.seat == seat
        return isinstance(entry, Undo | Amendment | Correction)

    def _shared_with(self, history: History) -> int:
        """How many events of `history` are told here already."""
        if history.line.world != self.history.line.world:
            return 0
        ours, theirs = self.history.events, history.events
        shared = min(len(ours), len(theirs))
        while shared and ours[shared - 1].hash != theirs[shared - 1].hash:
            shared -= 1
        return shared

    def _add(self, cursor: Replay) -> None:
        match, effects, steps = cursor.match, list[Effect](), list[Step[Any]]()

        def observe(step: Step[Any], rule: Rule) -> None:
            steps.append(step)
            if isinstance(step, Auto) and (phrase := step.describe(match.table)):
                effects.append(Effect(rule.id, phrase, []))

        told = [tell(cursor, cursor.approved(), viewer) for viewer in self.logs]
        match.observer = observe
        cursor.advance()
        for log, entry in zip(self.logs.values(), told, strict=True):
            # Most events read the same to everybody, and are kept once.
            log.append(told[0] if entry == told[0] else entry)
        for entry in told:
            entry.effects = effects
        self.moments.append(Moment(tuple(match.decisions), match.over or _reveal(steps)))


class Feed:
    """The latest story of a branch, which all who follow it share."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.story = Story(read_history(record))
        self._checked: tuple[int, int] | None = None
        """The file's size and time when its chain was last checked, or added to from here."""

    def read(self) -> Story:
        with open_store(self.record.path) as store:
            history = self._history(store)
        return self.follow(history)

    @contextmanager
    def writing(self) -> Iterator[tuple[Store, Story]]:
        """Lock the file, and catch up on it."""
        with open_store(self.record.path, write=True) as store:
            yield store, self.follow(self._history(store))
        self._checked = self._stamp()

    def follow(self, history: History) -> Story:
        story = self.story
        if history.events[0].hash != story.history.events[0].hash:
            raise FileError(f"{self.record.path} now holds another game.")
        if history.events[-1].hash != story.head.receipt:
            story = self.story = Story(history, story)
        return story

    def _history(self, store: Store) -> History:
        """The whole chain is checked again only if somebody else has touched the file."""
        story, stamp = self.story, self._stamp()
        if stamp == self._checked and store.is_at(self.record.branch, story.head.receipt):
            return story.history
        history, self._checked = history_in(store, self.record), stamp
        return history

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            found = self.record.path.stat()
            return found.st_size, found.st_mtime_ns
        return None


def _reveal(steps: Sequence[Step[Any]]) -> bool:
    return any(step.reveals or isinstance(step, Draw) for step in steps)
