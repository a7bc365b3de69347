"""What the game is waiting for, and the legal answers."""

from collections.abc import Sequence

from msgspec import Struct

from tabletrace.engine.core.guesses.guesswork import NONE
from tabletrace.engine.core.notation import verb_of
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.views import ONLOOKER, Viewer
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.positions import Assumption
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import listed
from tabletrace.engine.projections.assumed import all_guesswork
from tabletrace.engine.projections.narration import draw_text
from tabletrace.engine.projections.status import status
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history
from tabletrace.engine.record.points import PointLike


class LegalMove(Struct, frozen=True):
    """A seat's move in notation, or without a `seat` one `outcome` of the awaited draw.

    `verb` is the move's first word, or `draw`.
    """

    seat: Seat | None
    move: str
    verb: str = ""
    outcome: str | None = None


class Pending(Struct, frozen=True):
    """What the game is waiting for, in words, and the answers that the viewer may see.

    `assumptions` are those that the list of moves rests on. Where a seat's pieces are guessed,
    `others` are the moves that it might have with other pieces.
    """

    status: list[str]
    moves: list[LegalMove]
    assumptions: list[Assumption] = []
    others: list[LegalMove] = []


def moves(record: Record, at: PointLike = "end") -> Pending:
    """The legal moves of the seat that must act, or what the awaited draw could give.

    The record must be one seat's or revealed if several seats are pending, or, until the game is
    over, if the seat that was to act at that point is not the one to act now.
    """
    history = read_history(record)
    cursor = history.at(history.point(at))
    if history.viewer == ONLOOKER and cursor.upcoming is not None and history.discreet():
        then, now = list(cursor.match.decisions), list(history.at().match.decisions)
        if not then:
            return Pending(status(cursor), [])
        if len(then) == 1 and then != now:
            raise InputError(
                f"At that point {then[0]} was to move, and the list could show that seat's"
                f" secrets. Add --as {then[0]} or --reveal."
            )
    return pending(cursor, history.viewer)


def pending(referee: Referee, viewer: Viewer) -> Pending:
    match = referee.match
    seats = [seat for seat in match.decisions if viewer.reveal or viewer.seat in (None, seat)]
    if len(seats) > 1 and not viewer.reveal:
        raise InputError(
            f"{listed(seats)} are all to move."
            f" Add --as {seats[0]} for one seat's moves, or --reveal for all."
        )
    answers, guesswork = legal_answers(referee, viewer, seats), all_guesswork(referee)
    grounds = NONE.union(*(guesswork.behind_moves(match, seat) for seat in seats))
    if match.draw and answers:
        grounds = guesswork.behind_reading(match, match.draw.candidates)
    return Pending(status(referee), answers, referee.tell(grounds, viewer), _others(referee, seats))


def legal_answers(referee: Referee, viewer: Viewer, seats: Sequence[Seat]) -> list[LegalMove]:
    match = referee.match
    # What a pile could give is for the recorder, and would tell a player what it has not got.
    if (draw := match.draw) and (
        viewer.reveal or (viewer.seat, referee.setup.seed) == (None, None)
    ):
        where = draw.source(match.table), draw.target(match.table)
        return [LegalMove(None, draw_text(*where, each), "draw", each) for each in match.outcomes()]
    return [
        LegalMove(seat, move, verb_of(move))
        for seat in seats
        for move in map(str, match.moves(seat))
    ]


def _others(referee: Referee, seats: Sequence[Seat]) -> list[LegalMove]:
    if referee.knowledge is None:
        return []
    from tabletrace.engine.core.guesses.other_hands import other_moves

    return [
        LegalMove(seat, move, verb_of(move))
        for seat in seats
        for move in map(str, other_moves(referee.knowledge, seat))
    ]
