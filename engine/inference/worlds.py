"""Solving a ledger: one world that fits it, and what is so in all of them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from tabletrace.engine.core.guesses.lots import Pieces
from tabletrace.engine.inference.ledger import Demand, Handful
from tabletrace.engine.inference.programme import (
    ONE,
    Programme,
    Sum,
    Values,
    at_most,
    is_met,
    value_of,
)
from tabletrace.engine.inference.swaps import Swaps

_FOUL = 10_000
"""What it costs a world that a player broke a rule in it, against 1 for what is merely unlikely."""


class Worlds:
    """The worlds that meet some demands."""

    def __init__(self, limits: Sequence[int], demands: Iterable[Demand]) -> None:
        self.limits, self.demands = limits, list(demands)

    def also(self, *demands: Demand) -> "Worlds":
        return Worlds(self.limits, [*self.demands, *demands])

    def programme(self) -> Programme:
        latest = {demand.page: demand for demand in self.demands}
        demands = (each for each in self.demands if each.page is None or latest[each.page] is each)
        return Programme(self.limits, (row for demand in demands for row in demand.rows))

    def exist(self) -> bool:
        return self.programme().solve() is not None

    def best(self, wishes: Sequence[Demand] = (), costs: Mapping[int, int] = {}) -> Values | None:
        """The world that meets most of the wishes, with as few fouls as can be."""
        found = self.also(*wishes).programme().solve(costs)
        if found is not None or not wishes:
            return found
        programme = self.programme()
        weight = 1 + sum(abs(cost) * self.limits[each] for each, cost in costs.items())
        excuses = {
            programme.unless(wish.rows): weight * (_FOUL if wish.kind == "waivable" else 1)
            for wish in wishes
        }
        return programme.solve({**costs, **excuses})

    def first_impossible(self) -> int:
        """Where, among demands that no world meets, there first is none."""
        return bisect_left(
            range(len(self.demands)),
            True,
            key=lambda last: not Worlds(self.limits, self.demands[: last + 1]).exist(),
        )

    def most(self, total: Sum) -> int:
        values = self.programme().solve({each: -n for each, n in total.items() if each != ONE})
        assert values is not None
        return value_of(total, values)

    def forced(self, handfuls: Sequence[Handful], values: Values) -> list[Pieces]:
        """The pieces that each handful has in every world, given those of one."""
        floors = [pieces_of(handful, values) for handful in handfuls]
        programme = self.programme()
        Swaps(programme, values, handfuls).refute(floors)
        while open_ := [
            (handful.content[piece], count)
            for handful, floor in zip(handfuls, floors, strict=True)
            for piece, count in floor.items()
            if handful.content[piece].keys() - {ONE}
        ]:
            other = _with_fewer(programme.copy(), open_)
            if other is None or all(value_of(total, other) >= count for total, count in open_):
                break
            for handful, floor in zip(handfuls, floors, strict=True):
                floor &= pieces_of(handful, other)
        return floors


def pieces_of(handful: Handful, values: Values) -> Pieces:
    counts = ((piece, value_of(total, values)) for piece, total in handful.content.items())
    return Counter({piece: count for piece, count in counts if count})


def unmet(demands: Iterable[Demand], values: Values, but: Collection[str] = ()) -> list[Demand]:
    """The waivable demands that a world breaks, other than those of the rules in `but`."""
    return [
        demand
        for demand in demands
        if demand.kind == "waivable" and demand.rule and demand.rule.id not in but
        if not all(is_met(row, values) for row in demand.rows)
    ]


def _with_fewer(programme: Programme, counts: Sequence[tuple[Sum, int]]) -> Values | None:
    """The world in which as many of these sums as can be fall short of their counts."""
    kept = [programme.unless([at_most(total, count - 1)]) for total, count in counts]
    return programme.solve(dict.fromkeys(kept, 1))
