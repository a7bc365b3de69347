"""The edit that an amendment declares. `amend` makes it, and `verify` makes it again to compare.

An edit says what may be typed at its event, and which of the recorded events are then reapplied.
"""

from collections.abc import Sequence
from itertools import takewhile

from tabletrace.engine.commands.reapply import Recorded
from tabletrace.engine.core.entries import (
    Amendment,
    Decided,
    Drew,
    Entry,
    Sighting,
    is_guessed,
    kind_and_actor,
)
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.kit.errors import Declined, InputError
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.projections.narration import entry_text


class Edit:
    """A change at the event of an `amendment`, where `recorded` begins. `rest` is reapplied.

    If it `takes_text`, that comes first. A move is by default `seat`'s, and may keep the `waivers`
    of the `move` that it replaces.
    """

    takes_text = False
    rest: Sequence[Recorded]

    def __init__(self, setup: Setup, amendment: Amendment, recorded: Sequence[Recorded]) -> None:
        self._setup, self._number = setup, amendment.event
        self.seat: Seat | None = None
        self.move = ""
        self.waivers: tuple[str, ...] = ()
        self.waiver_reason = amendment.reason
        self._begin(recorded if amendment.event > 0 else ())

    def check(self, typed: Entry | None = None) -> None:
        """Raise Declined if the edit would mend nothing, or `typed` could not have been typed."""

    def _begin(self, recorded: Sequence[Recorded]) -> None:
        raise NotImplementedError

    def _subject(self, recorded: Sequence[Recorded]) -> Decided | Drew | Sighting:
        """The move, typed draw, or `shown` or `scores` line that is to change."""
        old = recorded[0][1] if recorded else None
        if not isinstance(old, Decided | Drew | Sighting):
            raise InputError(
                f"Event {self._number} is neither a move nor a draw, so it has no typo."
            )
        if isinstance(old, Drew) and self._setup.seed is not None:
            raise Declined(f"The seed made the draw at event {self._number}; nobody typed it.")
        return old


class Replacement(Edit):
    """Another move or typed draw in the event's place. It keeps the waivers that it still needs.

    The same move again withdraws a waiver, which a record with unseen pieces may do without.
    """

    takes_text = True

    def _begin(self, recorded: Sequence[Recorded]) -> None:
        self._old, self.rest = self._subject(recorded), recorded[1:]
        if isinstance(old := self._old, Decided):
            self.seat, self.move, self.waivers = old.seat, old.move, old.waive
            self.waiver_reason = old.reason if old.waive else self.waiver_reason

    def check(self, typed: Entry | None = None) -> None:
        if typed and _says(typed) == _says(self._old) and not withdrawn(self._old, typed):
            raise Declined(f"Event {self._number} already reads that way.")


class Insertion(Edit):
    """A move or typed draw that was left out, just before the event."""

    takes_text = True

    def _begin(self, recorded: Sequence[Recorded]) -> None:
        if not recorded:
            raise InputError("Nothing comes before event 0. Name the event that is to follow.")
        self.rest = recorded

    def check(self, typed: Entry | None = None) -> None:
        if isinstance(typed, Drew) and self._setup.seed is not None:
            raise Declined("The seed makes this game's draws; nobody types them.")


class Deletion(Edit):
    """A move or typed draw that never happened."""

    def _begin(self, recorded: Sequence[Recorded]) -> None:
        _require_noted(self._subject(recorded), self._number)
        self.rest = recorded[1:]
        if self._number == 1 and not any(isinstance(entry, Decided) for _, entry in self.rest):
            raise Declined("No move would be left. `tt undo` takes the first event back.")


class Swap(Edit):
    """A move changes places with the next, each with its draws; or a typed draw with the next."""

    def _begin(self, recorded: Sequence[Recorded]) -> None:
        if isinstance(old := self._subject(recorded), Sighting):
            raise InputError(f"Event {self._number} is neither a move nor a draw, to be swapped.")
        alike = (n for n, (_, entry) in enumerate(recorded) if n and type(entry) is type(old))
        at = next(alike, None)
        other = recorded[at][1] if at else None
        if at is None or (isinstance(old, Drew) and (at, _source(other)) != (1, old.source)):
            what = f"draw from {old.source}" if isinstance(old, Drew) else "move"
            raise Declined(f"No {what} comes next after event {self._number}, to swap it with.")
        self._pair = old, recorded[at][1]
        for event, entry in (recorded[0], recorded[at]):
            _require_noted(entry, event.number)
        first, second = _with_its_draws(recorded), _with_its_draws(recorded[at:])
        self.rest = [*second, *recorded[len(first) : at], *first, *recorded[at + len(second) :]]

    def check(self, typed: Entry | None = None) -> None:
        if len(set(map(_says, self._pair))) == 1:
            raise Declined(f"Event {self._number} and the next read the same.")


def edit_of(setup: Setup, amendment: Amendment, recorded: Sequence[Recorded]) -> Edit:
    kinds = {None: Replacement, "insert": Insertion, "delete": Deletion, "swap": Swap}
    return kinds[amendment.edit](setup, amendment, recorded)


def withdrawn(old: Entry | None, new: Entry | None) -> list[str]:
    """The rules that are no longer waived, where a move has been put in its own place."""
    if isinstance(old, Decided) and isinstance(new, Decided) and _says(old) == _says(new):
        return [rule for rule in old.waive if rule not in new.waive]
    return []


def _says(entry: Entry) -> tuple[object, ...]:
    return kind_and_actor(entry), entry_text(entry), is_guessed(entry)


def _source(entry: Entry | None) -> str | None:
    return entry.source if isinstance(entry, Drew) else None


def _require_noted(entry: Entry, number: int) -> None:
    if isinstance(entry, Drew) and is_guessed(entry):
        raise Declined(f"Nobody noted the draw at event {number}; it was worked out from the play.")


def _with_its_draws(recorded: Sequence[Recorded]) -> list[Recorded]:
    first, *rest = recorded
    if isinstance(first[1], Drew):
        return [first]
    return [first, *takewhile(lambda each: isinstance(each[1], Drew), rest)]
