"""A line of play as a worker gets it, and the worlds that its reader may think possible."""

import threading
from dataclasses import dataclass
from random import Random

from msgspec import json

from tabletrace.engine.bots.recall import Recall
from tabletrace.engine.bots.redealing import Redealing
from tabletrace.engine.bots.worlds import Worlds, worlds_of
from tabletrace.engine.core.entries import Decided, Drew, Entry
from tabletrace.engine.core.guesses.revisions import as_revised
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.core.views import Viewer
from tabletrace.engine.record.history import History

_last = threading.local()
"""Where a worker stopped. Its next batch mostly lies further along the same line."""


@dataclass(frozen=True)
class Story:
    """`viewer` is None for a reader who may know all that the record does."""

    receipt: str
    setup: bytes
    stored: tuple[Entry, ...]
    viewer: Viewer | None
    seed: str

    @classmethod
    def of(cls, history: History, seed: str | int) -> "Story":
        viewer = history.viewer if history.discreet() else None
        setup, stored = json.encode(history.setup), tuple(history.line.stored)
        return cls(history.events[-1].hash, setup, stored, viewer, str(seed))

    def at(self, event: int) -> Referee:
        """The game after an event. It is not to be played on, nor kept beyond the next call."""
        if getattr(_last, "receipt", None) != self.receipt or _last.referee.event > event:
            _last.referee, _last.entries = self._start()
            _last.bounds = {}
        referee: Referee = _last.referee
        _last.receipt = None
        for entry in _last.entries[referee.event : event]:
            referee.apply(entry)
        _last.receipt = self.receipt
        return referee

    def worlds(self, event: int) -> Worlds:
        """Those that fit what the viewer had seen by an event, or without one the whole record."""
        referee = self.at(event)
        if self.viewer is not None:
            return worlds_of(referee.match, self.viewer)
        if not (isinstance(referee.knowledge, Recall) and referee.knowledge.doubts()):
            return _Known(referee.match)
        if event not in _last.bounds:
            # The solver is loaded only for a record that needs it.
            from tabletrace.engine.analysis.hindsight import hindsight

            _last.bounds[event] = hindsight(referee, _last.entries)
        return Redealing(referee.knowledge, _last.bounds[event])

    def rng(self, *purpose: object) -> Random:
        """Random numbers that depend on neither the game's seed nor the number of workers."""
        return Random(repr((self.seed, *purpose)))

    def _start(self) -> tuple[Referee, list[Entry]]:
        setup, (entries, world) = json.decode(self.setup, type=Setup), as_revised(self.stored)
        referee = Referee(Match(load_game(setup.game), setup), world)
        if any(map(is_guess, entries)):
            referee.knowledge = Recall(referee.match, None)
        return referee, entries


def is_guess(entry: Entry) -> bool:
    return isinstance(entry, Decided | Drew) and entry.by == "uncertain"


class _Known:
    is_certain = True

    def __init__(self, match: Match) -> None:
        self._match = match.copy()

    def sample(self, rng: Random) -> Match:
        return self._match.copy()
