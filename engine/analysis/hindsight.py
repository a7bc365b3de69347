"""What the rest of an onlooker's record shows of the pieces that were unseen at a point."""

from collections import Counter
from collections.abc import Sequence

from tabletrace.engine.bots.redealing import Bounds, Spot
from tabletrace.engine.core.entries import Entry
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.inference.ledger import Handful
from tabletrace.engine.inference.lines import lines_of
from tabletrace.engine.inference.programme import ONE, Row, plus
from tabletrace.engine.inference.trace import Trace
from tabletrace.engine.inference.worlds import Worlds
from tabletrace.engine.kit.errors import Declined


def hindsight(referee: Referee, entries: Sequence[Entry]) -> dict[Spot, Bounds]:
    """The least and the most of each piece that a lot has at the referee's point.

    All the entries count, later ones too. Nothing is told where they cannot be traced, or the
    solver gives up.
    """
    lines, trace = lines_of(entries), Trace(referee.game, referee.setup)
    if not trace.follow(lines[: referee.event]):
        return {}
    # Any demand ends a handful, so that later draws are not counted in with the last ones.
    trace.demand(Row({}), "likely")
    lots = {
        (path, stock.slot_of(lot)): (trace.account(lot).content, lot.pieces.total())
        for path, stock in trace.knowledge.stocks.items()
        for lot in stock
        if lot.blank_count
    }
    trace.follow(lines[referee.event :])
    worlds = Worlds(trace.limits, (each for each in trace.demands if each.kind != "likely"))
    held = [Handful(content, []) for content, _ in lots.values()]
    # A lot has at most so many of a piece where the others must fill the rest of it.
    rest = [
        Handful({piece: plus({ONE: size}, total, -1) for piece, total in content.items()}, [])
        for content, size in lots.values()
    ]
    try:
        if (values := worlds.best()) is None:
            return {}
        floors, taken = worlds.forced(held, values), worlds.forced(rest, values)
    except Declined:
        return {}
    return {
        spot: Bounds(size, least, Counter(dict.fromkeys(content, size)) - others)
        for (spot, (content, size)), least, others in zip(lots.items(), floors, taken, strict=True)
    }
