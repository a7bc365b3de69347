"""The likely moves at a point, ranked by what the seat to move knows."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from tabletrace.engine.analysis.batches import Progress, check_rollouts, in_batches
from tabletrace.engine.analysis.estimates import margin_of_error, mean
from tabletrace.engine.analysis.story import Story
from tabletrace.engine.bots.search import Search, default_budget, shortlist
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.views import Viewer
from tabletrace.engine.kit.errors import Declined
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.positions import Assumption
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import listed
from tabletrace.engine.projections.assumed import assumed_table
from tabletrace.engine.projections.moves import moves
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history
from tabletrace.engine.record.points import PointLike

_MOVES = 13
_EFFORT = 15
"""A hint spends so many times the rollouts of the `search` bot."""


class Hint(Struct, frozen=True):
    """A move, and the lead in points that bots get from it: its `value`.

    Its gap to the first hint is known to within `error`. An `exact` value is the result of
    perfect play instead: 1 for a win, 0.5 for a draw and 0 for a loss.
    """

    seat: Seat
    move: str
    value: float
    error: float = 0
    exact: bool = False
    assumptions: list[Assumption] = []


def hint(
    record: Record,
    at: PointLike = "end",
    *,
    rollouts: int | None = None,
    seed: str | int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> list[Hint]:
    """Up to 13 likely moves of each seat whose `moves` the record's viewer may list, best first.

    Whoever asks, they are judged by what that seat knows. `rollouts` are shared between the moves.
    """
    check_rollouts(rollouts)
    pending, history = moves(record, at), read_history(record)
    seats = list(dict.fromkeys(each.seat for each in pending.moves if each.seat))
    if not seats:
        whose = f" for {history.setup.label(asker)}" if (asker := history.viewer.seat) else ""
        raise Declined(f"There is no move to find{whose} there. {pending.status[0]}")
    cursor, story, hints = history.at(history.point(at)), Story.of(history, seed), list[Hint]()
    if not (standing := [seat for seat in seats if seat not in cursor.forfeited()]):
        who = listed(map(history.setup.label, seats))
        raise Declined(f"There is no move to find for {who}: after a forfeit, none can win.")
    for seat in standing:
        search = Search(cursor, seat)
        tried, assumptions = shortlist(search.appraisals, _MOVES), _assumed(cursor, seat)
        if exact := search.exact(search.appraisals):
            hints += (Hint(seat, str(move), exact[move], 0, True, assumptions) for move in exact)
            continue
        effort = _EFFORT if len(tried) > 1 else 1
        worlds = max(2, (rollouts or effort * default_budget(cursor.match)) // len(tried))
        work = partial(_leads, story, cursor.event, seat, tried)
        rows = in_batches(work, range(worlds), workers, progress, 100 // len(standing))
        leads = dict(zip(tried, zip(*rows, strict=True), strict=True))
        best = max(leads.values(), key=mean)
        for move, own in leads.items():
            error = margin_of_error([a - b for a, b in zip(best, own, strict=True)])
            value = round(mean(own), 2) + 0.0
            hints.append(Hint(seat, str(move), value, round(error, 2), False, assumptions))
    return sorted(hints, key=lambda each: (each.seat, -each.value, each.error))


def _assumed(referee: Referee, seat: Seat) -> list[Assumption]:
    return assumed_table(referee, Viewer(seat), Viewer(seat)).assumptions


def _leads(
    story: Story, event: int, seat: Seat, tried: Sequence[Move], worlds: Sequence[int]
) -> list[list[float]]:
    search = Search(story.at(event), seat)
    return [[each.leads[seat] for each in search.outlooks(tried, story.rng(n))] for n in worlds]
