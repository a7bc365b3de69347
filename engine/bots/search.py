"""The search: a few likely moves, each played out in the same sampled worlds with the same luck."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import ceil, log2
from random import Random

from tabletrace.engine.bots.appraisal import ranked
from tabletrace.engine.bots.endgames import solved
from tabletrace.engine.bots.planning import planned
from tabletrace.engine.bots.rollouts import Outlook, Policy, Rollouts, greedily
from tabletrace.engine.bots.worlds import Worlds, fresh_luck, worlds_of
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.views import Viewer
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.table import Seat


def best_move(match: Match, seat: Seat, rng: Random, budget: int | None = None) -> Move:
    moves = match.moves(seat)
    if len(moves) == 1:
        return moves[0]
    return Search(Referee(match), seat).best(rng, budget or default_budget(match))


def default_budget(match: Match) -> int:
    """More seats make each rollout longer."""
    return max(1, 2 * match.game.search.rollouts // max(2, len(match.table.seats)))


class Search:
    """One pending decision, as its seat knows it. Only `worlds` are ever played on."""

    def __init__(self, referee: Referee, seat: Seat, policy: Policy = greedily) -> None:
        match = referee.match
        self.seat, self.settings = seat, match.game.search
        self._match = match
        self.rollouts = Rollouts(referee, policy)
        self.appraisals = ranked(match, seat, match.moves(seat))

    @cached_property
    def worlds(self) -> Worlds:
        return worlds_of(self._match, Viewer(self.seat))

    def best(self, rng: Random, budget: int) -> Move:
        moves = self.appraisals
        if isinstance(first := next(iter(moves)), self.settings.obvious):
            return first
        if exact := self.exact(moves, until_won=True):
            # Where every move loses against perfect play, the other side may yet go wrong.
            moves = {move: moves[move] for move in exact if exact[move] == max(exact.values())}
        top = max(moves.values())
        near = {move: value for move, value in moves.items() if top - value <= self.settings.reach}
        tried = shortlist(near, min(self.settings.moves, budget))
        if len(tried) > 1 and self._is_open():
            return planned(self.worlds.sample(rng), self.seat, tried, self.rollouts, rng, budget)
        return self._by_halving(tried, rng, budget)

    def exact(self, moves: Iterable[Move], *, until_won: bool = False) -> dict[Move, float] | None:
        """The seat's share of the win after each move, if this is an endgame that can be solved."""
        if not self._is_open():
            return None
        world = self.worlds.sample(Random(0))
        return solved(world, self.seat, list(moves), self.rollouts, until_won=until_won)

    def outlooks(self, moves: Sequence[Move], rng: Random) -> list[Outlook]:
        """What each move leads to, in one world and with one run of luck."""
        start, luck, outlooks = self.worlds.sample(rng), fresh_luck(rng), []
        for move in moves:
            world = start.copy()
            world.play(self.seat, move)
            outlooks.append(self.rollouts.outlook(world, luck, start.round))
        return outlooks

    def _is_open(self) -> bool:
        """Whether this is a game with an open endgame, and nothing is hidden any more."""
        return bool(self.settings.endgame) and self.worlds.is_certain

    def _by_halving(self, moves: list[Move], rng: Random, budget: int) -> Move:
        """Share the budget between stages, each of which drops the worse half of the moves."""
        totals = {move: self.settings.trust * self.appraisals[move] for move in moves}
        while 1 < len(moves) <= budget:
            for _ in range(max(1, budget // ceil(log2(len(moves))) // len(moves))):
                for move, outlook in zip(moves, self.outlooks(moves, rng), strict=True):
                    totals[move] += outlook.leads[self.seat]
                budget -= len(moves)
            moves = sorted(moves, key=lambda move: -totals[move])[: ceil(len(moves) / 2)]
        return moves[0]


def shortlist(appraisals: Mapping[Move, float], count: int) -> list[Move]:
    """The best moves, with some variety: of those that look alike, the later ones must wait."""
    alike, kinds = Counter[tuple[type, float]](), Counter[type]()
    waits = {}
    for rank, (move, value) in enumerate(appraisals.items()):
        kind = type(move)
        waits[move] = len(alike) + kinds[kind] + 3 * alike[kind, value], rank
        kinds[kind] += not alike[kind, value]
        alike[kind, value] += 1
    return sorted(waits, key=waits.__getitem__)[:count]
