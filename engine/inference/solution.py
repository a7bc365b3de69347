"""From a record with things unseen to one with all of them filled in, or to what rules that out."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from tabletrace.engine.core.guesses.lots import Pieces
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.inference.entering import approve_line
from tabletrace.engine.inference.follower import Follower
from tabletrace.engine.inference.ledger import Demand, Handful
from tabletrace.engine.inference.lines import DrawLine, MoveLine, PlayLine, Unit
from tabletrace.engine.inference.programme import (
    ONE,
    Programme,
    Row,
    Values,
    at_most,
    plus,
    value_of,
)
from tabletrace.engine.inference.proofs import Prover
from tabletrace.engine.inference.stand_ins import filled
from tabletrace.engine.inference.trace import Trace
from tabletrace.engine.inference.worlds import Worlds, pieces_of, unmet
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.errors import Declined, IllegalMove, InputError
from tabletrace.engine.kit.game import AnyGame

_ROUNDS = 200
"""How many worlds are tried for a game whose rules about secret pieces are not declared."""


class Solution(Struct):
    """A record in the game's order, filled in as far as any world fits it.

    `origins` has each line's index in the record as it was given. No world allows the line at
    `stop`, for the reason in `refusal`. `evidence` is what proves a foul that only some later line
    shows, by the index of the foul.
    """

    lines: list[PlayLine]
    origins: list[int | None]
    stop: int | None = None
    refusal: Declined | None = None
    evidence: dict[int, list[str]] = {}


def solve(
    game: AnyGame,
    setup: Setup,
    record: Sequence[PlayLine],
    waivers: Sequence[str] = (),
    *,
    unit: Unit = "line",
    guesses: Mapping[int, str] = {},
    marks: bool = True,
) -> Solution:
    """Find a world for a record. Where several fit, keep the earlier `guesses` of draws, by index.

    Without `marks`, nothing is proved to be forced, which is quicker.
    """
    trace = Trace(game, setup, waivers)
    trace.follow(record)
    for _ in range(_ROUNDS):
        solution, worlds, values = _search(trace, waivers, unit, guesses)
        _fill(solution, trace, values, [Counter() for _ in trace.handfuls])
        if game.declares_evidence or not _learn_from_replay(trace, solution, waivers, values):
            if marks:
                _fill(solution, trace, values, worlds.forced(_before(trace, solution), values))
            return solution
    raise Declined(
        f"No deal was found that fits the play, among {_ROUNDS} that were tried, though there may"
        " be one. Ask the players for some of the unseen draws."
    )


def _search(
    trace: Trace, waivers: Sequence[str], unit: Unit, guesses: Mapping[int, str]
) -> tuple[Solution, Worlds, Values]:
    """The best world for as much of the record as has one, and all the worlds that rival it."""
    solution, prover = Solution(list(trace.lines), trace.origins), Prover(trace, unit)
    demands, costs = trace.demands, _costs(trace, guesses)
    while True:
        firm = Worlds(trace.limits, (each for each in demands if each.kind == "firm"))
        values = firm.best([each for each in demands if each.kind != "firm"], costs)
        if values is None:
            place = firm.first_impossible()
            last = firm.demands[place]
            solution.refusal = prover.shortage(Worlds(trace.limits, firm.demands[:place]), last)
        else:
            fouls = unmet(demands, values, but=waivers)
            kept = [each for each in demands if _binds(each, waivers)]
            if not fouls or not firm.also(fouls[0]).exist():
                for foul in fouls[:1]:
                    solution.evidence[foul.index] = prover.held_after_all(firm, foul)
                return solution, firm if fouls else Worlds(trace.limits, kept), values
            last = kept[Worlds(trace.limits, kept).first_impossible()]
            rules = [each for each in kept if each.kind == "waivable" and each.index <= last.index]
            solution.refusal = prover.one_of(firm, rules, last)
        solution.stop = last.index
        demands = [each for each in demands if each.index < last.index]


def _binds(demand: Demand, waivers: Sequence[str]) -> bool:
    """Whether a demand holds unless somebody cheated in a way that has not been allowed for."""
    if demand.kind == "waivable":
        return demand.rule is not None and demand.rule.id not in waivers
    return demand.kind == "firm"


def _costs(trace: Trace, guesses: Mapping[int, str]) -> dict[int, int]:
    """Earlier guesses stand if they can, and a hidden move chooses no more than it must."""
    costs: dict[int, int] = {}
    for handful in trace.handfuls:
        first, origins = handful.indexes[0], (trace.origins[index] for index in handful.indexes)
        if isinstance(trace.lines[first], MoveLine):
            for total in handful.content.values():
                costs = plus(costs, total)
        for piece in {
            guesses[origin] for origin in origins if origin is not None and origin in guesses
        }:
            costs = plus(costs, handful.content.get(piece, {}), -1)
    costs.pop(ONE, None)
    return costs


def _before(trace: Trace, solution: Solution) -> list[Handful]:
    stop = len(trace.lines) if solution.stop is None else solution.stop
    return [each for each in trace.handfuls if each.indexes[0] < stop]


def _fill(solution: Solution, trace: Trace, values: Values, forced: Sequence[Pieces]) -> None:
    for handful, floor in zip(_before(trace, solution), forced, strict=False):
        pieces = pieces_of(handful, values)
        in_order = [*sorted(floor.elements()), *sorted((pieces - floor).elements())]
        for place, index in enumerate(handful.indexes):
            line = trace.lines[index]
            if isinstance(line, DrawLine):
                by = "inferred" if place < floor.total() else "uncertain"
                solution.lines[index] = structs.replace(line, outcome=in_order[place], by=by)
            elif isinstance(line, MoveLine):
                by = "inferred" if pieces == floor and handful.exact else "uncertain"
                solution.lines[index] = structs.replace(
                    line, text=filled(line.text, in_order), by=by, noted=fold(line.text)
                )


def _learn_from_replay(
    trace: Trace, solution: Solution, waivers: Sequence[str], values: Values
) -> bool:
    """If a move is refused in this world, rule out what its seat held, and say that it was."""
    referee = Referee(Match(trace.match.game, trace.match.setup))
    lines = solution.lines[: solution.stop]
    for index, line in Follower(referee.match, lines, guessed=True, waivers=waivers):
        try:
            referee.enact(approve_line(referee, line, waivers, "-"))
        except IllegalMove as error:
            held = trace.holdings.get(-1 if index is None else index)
            if not held or any(each.index == index for each in unmet(trace.demands, values)):
                return False
            assert index is not None
            _rule_out(trace, index, error, values)
            return True
        except (Declined, InputError):
            return False
    return False


def _rule_out(trace: Trace, index: int, error: IllegalMove, values: Values) -> None:
    """A move's legality rests on what its seat can see, so the seat held less of something."""
    programme = Programme(trace.limits)
    totals = [total for content in trace.holdings[index] for total in content.values()]
    kept = [
        programme.unless([at_most(total, count - 1)])
        for total in totals
        if (count := value_of(total, values))
    ]
    rows = (*programme.rows, Row({**dict.fromkeys(kept, -1), ONE: len(kept) - 1}))
    trace.limits[:] = programme.limits
    rule = next(each for each in trace.match.game.rules if each.id == error.refusals[0].rule)
    earlier = [each for each in trace.demands if each.index == index and each.learnt]
    rows += tuple(row for each in earlier for row in each.rows)
    trace.demands = [each for each in trace.demands if each not in earlier]
    trace.demands.append(
        Demand(index, rows, "waivable" if rule.waivable else "firm", rule, None, True)
    )
    trace.demands.sort(key=lambda demand: demand.index)
