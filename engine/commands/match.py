"""The public game in memory, which can start from a file and be saved to one."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.files import abandoned_lines, check_distinct, save_draft
from tabletrace.engine.core import match as core
from tabletrace.engine.core.checked import CheckedMatch
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.setups import Chance
from tabletrace.engine.core.typed.balancing import faults_of
from tabletrace.engine.core.typed.new_setup import Data, make_setup
from tabletrace.engine.inputs.text import PathLike
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history
from tabletrace.engine.record.points import PointLike
from tabletrace.events.envelope import Event
from tabletrace.events.store import open_store


class _Origin(Struct, frozen=True):
    """The stored game that a match goes on from, and the lines that were given up on the way."""

    path: Path
    draft: Draft
    given_up: list[Sequence[Event]]


class Match(CheckedMatch):
    """A game in memory, from `new_match` or `match_at`. It holds every secret."""

    _origin: _Origin | None = None

    def save(self, path: PathLike, *, force: bool = False) -> Record:
        """Write the game so far as a new file. Receipts from before `match_at` hold in it."""
        origin = self._origin
        if origin:
            check_distinct(origin.path, path)
        draft = origin.draft.copy() if origin else Draft.begin(self._match.game, self._match.setup)
        draft.play_on()
        for action in self._match.trail[self._begun :]:
            if isinstance(action, tuple):
                draft.perform(core.Choice(*action))
            elif isinstance(action, str) and self._match.setup.seed is None:
                draft.add(draft.referee.drawn(action, "table"))
            draft.play_on()
        return save_draft(draft, path, given_up=origin.given_up if origin else (), force=force)


def new_match(
    game: str,
    players: int | None = None,
    *,
    names: Sequence[str] = (),
    seed: str | int | None = None,
    chance: Chance = "seeded",
    options: Mapping[str, str] | None = None,
    rulings: Mapping[str, str] | None = None,
    components: Data | None = None,
    position: Data | None = None,
    tags: Mapping[str, str | int] | None = None,
) -> Match:
    """Start a game in memory, as `new_game` starts one in a file."""
    found = load_game(game)
    setup = make_setup(
        found,
        players,
        names=names,
        seed=seed,
        chance=chance,
        options=options,
        rulings=rulings,
        components=components,
        position=position,
        tags=tags,
    )
    with faults_of("The set-up"):
        return Match(Referee(core.Match(found, setup)))


def match_at(record: Record, at: PointLike = "end") -> Match:
    """A stored game in memory, as it stood at a point. Playing on leaves the file alone."""
    history = read_history(record)
    cursor = history.at(history.point(at))
    draft = Draft.resume(history, cursor)
    draft.keep_amendments(history, cursor.event)
    with open_store(record.path) as store:
        given_up = abandoned_lines(store, draft.events)
    match = Match(draft.referee.copy())
    match._origin = _Origin(record.path.absolute(), draft, given_up)
    return match
