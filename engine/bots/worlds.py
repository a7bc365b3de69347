"""The worlds that fit what a viewer has seen of a match."""

from random import Random
from typing import Protocol
from weakref import WeakKeyDictionary

from msgspec import Raw, structs

from tabletrace.engine.bots.recall import Recall
from tabletrace.engine.bots.redealing import Redealing
from tabletrace.engine.bots.retelling import Retelling
from tabletrace.engine.core.checked import CheckedMatch
from tabletrace.engine.core.match import Choice, Corrected, Match
from tabletrace.engine.core.procedure import CORRECTION
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.setups import lend_box
from tabletrace.engine.core.states import copy_table
from tabletrace.engine.core.views import ONLOOKER, Viewer, hidden_values, put_value
from tabletrace.engine.kit.table import Path


class Worlds(Protocol):
    is_certain: bool
    """Whether only one world fits."""

    def sample(self, rng: Random) -> Match:
        """One of them, as a match of the caller's own."""


_recalls: WeakKeyDictionary[Match, dict[Viewer, Recall]] = WeakKeyDictionary()
"""A match only grows, so each viewer's memory of it need only catch up."""


def worlds_of(match: Match, viewer: Viewer) -> Worlds:
    if next(iter(match.game.places(match.table)), None) is not None:
        recall = _recall(match, viewer)
        if recall.is_complete:
            return Redealing(recall)
    return Retelling(match, viewer)


def fresh_luck(rng: Random) -> str:
    return f"{rng.getrandbits(64):x}"


def playable(world: Match, rng: Random) -> CheckedMatch:
    """A sampled world for a bot to play with. Its set-up keeps no secret of the real game."""
    world.setup = structs.replace(
        world.setup, seed=fresh_luck(rng), position=Raw(b"null"), assumed=(), in_turn={}
    )
    lend_box(world.game, world.setup, world.table)
    return CheckedMatch(Referee(world))


def _recall(match: Match, viewer: Viewer) -> Recall:
    recalls = _recalls.setdefault(match, {})
    if viewer not in recalls:
        recalls[viewer] = Recall(_start_for(match, viewer), viewer)
    recall = recalls[viewer]
    for each in match.trail[len(recall.match.trail) :]:
        if isinstance(each, Corrected):
            _correct(recall, each, viewer)
        else:
            recall.perform(each if isinstance(each, str) else Choice(*each))
    return recall


def _start_for(match: Match, viewer: Viewer) -> Match:
    """Nobody could count a position's secret numbers, so each is taken to be the viewer's own."""
    start = Match(match.game, match.setup)
    if match.setup.has_position:
        unseen = _secret_numbers(start, viewer)
        own = {
            path[-1]: n
            for path, n in _secret_numbers(start, ONLOOKER).items()
            if path not in unseen
        }
        for path in unseen:
            put_value(start.table.state, path, own.get(path[-1], 0))
    return start


def _secret_numbers(match: Match, viewer: Viewer) -> dict[Path, int]:
    hidden = hidden_values(match.game, match.table, viewer)
    return {path: value for path, value in hidden.items() if type(value) is int}


def _correct(recall: Recall, made: Corrected, viewer: Viewer) -> None:
    """A viewer is not told how a secret number is corrected, and so counts on from the old one."""
    table = copy_table(made.table)
    for path, number in _secret_numbers(recall.match, viewer).items():
        put_value(table.state, path, number)

    def resume() -> None:
        recall.match.announce(CORRECTION)
        recall.match.trail.append(made)
        recall.match.correct(table, made.correction)

    recall.correct(resume, {})
