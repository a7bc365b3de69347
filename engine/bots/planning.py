"""Planning several moves ahead, where nothing is hidden and a rollout would only repeat itself."""

from collections.abc import Iterable, Sequence
from math import sqrt
from random import Random

from tabletrace.engine.bots.appraisal import favourites, ranked
from tabletrace.engine.bots.rollouts import Rollouts
from tabletrace.engine.bots.worlds import fresh_luck
from tabletrace.engine.core.match import Match
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.table import Seat

_DOUBT = 0.3
"""How fast the wish to try a move fades with its rank by `appraise`."""


class _Line:
    """Some moves from the start, the leads that they have given, and what may follow them."""

    def __init__(self) -> None:
        self.visits, self.total = 0, 0.0
        self.after: dict[Move, _Line] = {}

    def branch(self, moves: Iterable[Move]) -> None:
        self.after = {move: _Line() for move in moves}

    def most_promising(self, curiosity: float) -> Move:
        """Upper confidence bounds. An untried move is taken to do as well as this line does."""
        usual, reach = self.total / max(1, self.visits), curiosity * sqrt(self.visits + 1)
        bounds = {
            move: (line.total + usual + reach / (1 + _DOUBT * rank)) / (line.visits + 1)
            for rank, (move, line) in enumerate(self.after.items())
        }
        return max(bounds, key=bounds.__getitem__)

    def least_tried(self) -> Move:
        return min(self.after, key=lambda move: self.after[move].visits)

    def most_tried(self) -> Move:
        return max(self.after, key=lambda move: (self.after[move].visits, self.after[move].total))


def planned(
    start: Match, seat: Seat, moves: Sequence[Move], rollouts: Rollouts, rng: Random, budget: int
) -> Move:
    """The first move of the best plan. The other seats are expected to answer as `greedy` does."""
    root = _Line()
    root.branch(moves)
    for _ in range(budget):
        world = start.copy()
        lines = _follow(root, world, seat)
        lead = rollouts.outlook(world, fresh_luck(rng), world.round).leads[seat]
        for line in lines:
            line.visits += 1
            line.total += lead
    return root.most_tried()


def _follow(line: _Line, world: Match, seat: Seat) -> list[_Line]:
    """Play along the tree as far as a line that is new, or a draw, and return the lines passed."""
    lines = [line]
    while world.decisions:
        actor = seat if seat in world.decisions else next(iter(world.decisions))
        if not line.after:
            choose = ranked if actor == seat else favourites
            line.branch(choose(world, actor, world.moves(actor)))
        curiosity = world.game.search.win / 2
        move = line.most_promising(curiosity) if actor == seat else line.least_tried()
        world.play(actor, move)
        lines.append(line := line.after[move])
        if not line.visits:
            break
    return lines
