"""Reading a game: the table, the legal moves, the history and the score."""

from collections.abc import Iterator

from msgspec import Struct

from tabletrace.engine.effects import EffectWatcher
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.game import ScoreLine
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import listed
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history
from tabletrace.engine.record.narration import LogEntry, concerns, draw_text, tell, tell_setup
from tabletrace.engine.record.points import Point, PointLike
from tabletrace.engine.record.referee import Referee, totals
from tabletrace.engine.record.snapshots import Snapshot, clock, snapshot, status
from tabletrace.engine.setups import Chance, open_table
from tabletrace.engine.views import Viewer


class LegalMove(Struct, frozen=True):
    """`seat` is None where `move` is a possible outcome of the awaited draw."""

    seat: Seat | None
    move: str


class Pending(Struct, frozen=True):
    """What the game is waiting for, in words, and the answers that the viewer may see."""

    status: list[str]
    moves: list[LegalMove]


class ScoreSheet(Struct, frozen=True):
    """The score, item by item. A seat's score and items are None where they are secret."""

    event: int
    turn: int
    over: bool
    winners: list[Seat]
    scores: dict[Seat, int | None]
    items: dict[Seat, list[ScoreLine] | None]
    names: dict[Seat, str]
    heading: str


class Terms(Struct, frozen=True):
    """What a table agreed on at the set-up. `notice` is what it must know about its components."""

    game: str
    title: str
    seats: tuple[Seat, ...]
    names: dict[Seat, str]
    options: dict[str, str]
    rulings: dict[str, str]
    chance: Chance
    notice: str


def terms(record: Record) -> Terms:
    """The set-up, less its secrets."""
    history = read_history(record)
    game, setup = history.game, history.setup
    table = open_table(game, setup)
    return Terms(
        game=game.name,
        title=game.title,
        seats=setup.seats,
        names=setup.names,
        options=dict(table.options),
        rulings=dict(table.rulings),
        chance="manual" if setup.seed is None else "seeded",
        notice=game.notice(table.box),
    )


def show(record: Record, at: PointLike = "end") -> Snapshot:
    """The table at a point. Raises NotReached if the game has not got there."""
    history = read_history(record)
    return snapshot(history.at(history.point(at)), record.branch, history.viewer)


def replay(record: Record, start: PointLike = "start", to: PointLike = "end") -> Iterator[Snapshot]:
    """The table at the end of each turn from `start` on, and last of all at `to`."""
    history = read_history(record)
    first, last = history.point(start), history.point(to)
    cursor = history.at(first if first.number == 0 else first.opening())
    _check_order(cursor.event, history.at(last).event)
    begun = cursor.event - (first.number == 0 or first.before)
    for entry in cursor.until(last):
        if cursor.event > begun and cursor.turn_of(entry) > cursor.match.turn:
            yield snapshot(cursor, record.branch, history.viewer)
    yield snapshot(cursor, record.branch, history.viewer)


def moves(record: Record, at: PointLike = "end") -> Pending:
    """The legal moves of the seat that must act, or what the awaited draw could give.

    With several seats pending, the record must be one seat's or revealed.
    """
    history = read_history(record)
    return pending(history.at(history.point(at)), history.viewer)


def pending(referee: Referee, viewer: Viewer) -> Pending:
    match = referee.match
    seats = [seat for seat in match.decisions if viewer.reveal or viewer.seat in (None, seat)]
    if len(seats) > 1 and not viewer.reveal:
        raise InputError(
            f"{listed(seats)} are all to move."
            f" Add --as {seats[0]} for one seat's moves, or --reveal for all."
        )
    answers = [LegalMove(seat, str(move)) for seat in seats for move in match.moves(seat)]
    # What a pile could give is for the recorder, and would tell a player what it has not got.
    if (draw := match.draw) and (
        viewer.reveal or (viewer.seat, referee.setup.seed) == (None, None)
    ):
        where = draw.source(match.table), draw.target(match.table)
        answers = [LegalMove(None, draw_text(*where, outcome)) for outcome in match.outcomes()]
    return Pending(status(referee), answers)


def log(
    record: Record,
    start: PointLike = "event 0",
    to: PointLike = "end",
    *,
    seat: str | None = None,
    effects: bool = False,
) -> list[LogEntry]:
    """The history in words. `seat` keeps that seat's decisions and the draws that go to it."""
    history = read_history(record)
    first, only = history.point(start), seat and history.setup.seat(seat)
    cursor = history.start()
    told = [tell_setup(cursor)] if _includes_setup(first) else []
    if not told:
        cursor.seek(first.opening())
        _check_order(cursor.event, history.at(history.point(to)).event)
    watcher = EffectWatcher(cursor.match, history.viewer) if effects else None
    for entry in cursor.until(history.point(to)):
        if watcher and told:
            told[-1].effects = watcher.collect()
        told.append(tell(cursor, entry, history.viewer))
    if watcher and told:
        told[-1].effects = watcher.collect()
    return [each for each in told if not only or concerns(each, only)]


def score(record: Record, at: PointLike = "end") -> ScoreSheet:
    """The score sheet. In mid-game it holds what the viewer can see; revealed, it holds all."""
    history = read_history(record)
    cursor = history.at(history.point(at))
    sheets, match = cursor.sheets(history.viewer), cursor.match
    return ScoreSheet(
        event=cursor.event,
        turn=match.turn,
        over=match.over,
        winners=cursor.winners(),
        scores=totals(sheets),
        items=sheets,
        names=history.setup.names,
        heading=f"{history.game.title}, branch {record.branch}: {clock(cursor)}",
    )


def _includes_setup(first: Point) -> bool:
    return first.unit != "end" and first.number == 0


def _check_order(first_event: int, last_event: int) -> None:
    if first_event > last_event:
        raise InputError("The point to go from lies after the point to go to. Swap them.")
