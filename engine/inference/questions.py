"""Would a move have been legal, where that depends on pieces that nobody saw?"""

from collections.abc import Sequence

from msgspec import Struct

from tabletrace.engine.core.entries import Entry
from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.inference.ledger import Demand
from tabletrace.engine.inference.lines import lines_of
from tabletrace.engine.inference.programme import at_most
from tabletrace.engine.inference.proofs import Prover
from tabletrace.engine.inference.trace import Trace
from tabletrace.engine.inference.worlds import Worlds
from tabletrace.engine.kit.evidence import Lacks
from tabletrace.engine.kit.rules import Refusal
from tabletrace.engine.kit.text import listed


class Judgement(Struct):
    """`refusals` hold in every world. Without any, the move is legal under the `conditions`."""

    refusals: list[Refusal]
    conditions: list[str] = []
    evidence: list[str] = []


def judge(referee: Referee, entries: Sequence[Entry], choice: Choice) -> Judgement | None:
    """Judge a move at the referee's point by all that the line shows, later events too.

    None if that cannot be told, as in a game that does not declare what its moves need.
    """
    if not referee.game.declares_evidence:
        return None
    lines, trace = lines_of(entries), Trace(referee.game, referee.setup)
    if not trace.follow(lines[: referee.event]):
        return None
    supposed = trace.suppose(choice, type(referee.match.decisions[choice.seat]))
    if supposed is None:
        return None
    refusals, needs, lacking = supposed
    trace.follow(lines[referee.event :])
    worlds = Worlds(trace.limits, (each for each in trace.demands if each.kind != "likely"))
    firm = Worlds(trace.limits, (each for each in trace.demands if each.kind == "firm"))
    judgement, label = Judgement(refusals), referee.setup.label
    for demand in needs:
        assert demand.need is not None
        if not worlds.also(demand).exist() and firm.also(demand).exist():
            worlds = firm
            judgement.conditions.append(_exposed(trace, firm.also(demand)))
        if not worlds.also(demand).exist():
            error = Prover(trace, "event").shortage(worlds, demand, referee.event + 1)
            return Judgement([*refusals, *error.refusals], evidence=list(error.evidence))
        if _can_fail(worlds, demand):
            need = demand.need
            where = (
                f"{label(need.place.name)} holds"
                if need.place.known_to
                else f"the {need.place.name} has"
            )
            judgement.conditions.append(f"{where} {need.count} {need.piece}")
        worlds = worlds.also(demand)
    for lacks, demand in lacking:
        if not worlds.also(demand).exist():
            judgement.refusals.append(lacks.rule.refuse(_held(lacks, label(choice.seat))))
        elif _can_fail(worlds, demand):
            pieces = listed(sorted(lacks.pieces), "or")
            judgement.conditions.append(f"{label(lacks.place.name)} holds no {pieces}")
    return Judgement(judgement.refusals) if judgement.refusals else judgement


def _exposed(trace: Trace, worlds: Worlds) -> str:
    """The foul that these worlds need, by the last of the moves that cannot all have been legal."""
    rules = [each for each in trace.demands if each.kind == "waivable"]
    together = Worlds(worlds.limits, [*worlds.demands, *rules])
    foul = together.demands[together.first_impossible()]
    assert foul.rule is not None
    which = f"event {trace.lines[foul.index].number}"
    if worlds.also(foul).exist():
        which = f"a move up to {which}"
    return f"{which} broke {foul.rule.id}"


def _can_fail(worlds: Worlds, demand: Demand) -> bool:
    [row] = demand.rows
    return worlds.also(Demand(demand.index, (at_most(row.total, -1),))).exist()


def _held(lacks: Lacks, who: str) -> str:
    return f"However the unseen pieces fell, {who} had {listed(sorted(lacks.pieces), 'or')}"
