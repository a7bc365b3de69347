"""Would this move have been legal? What changed between these two points?"""

from typing import Any

from msgspec import Struct

from tabletrace.engine.effects import Change, changes_between
from tabletrace.engine.kit.errors import IllegalMove
from tabletrace.engine.kit.rules import Refusal, Rule
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.notation import Choice, read_action, read_move, require_legal
from tabletrace.engine.record.entries import Decided, Drew
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import Replay, read_history
from tabletrace.engine.record.narration import act_text, entry_text
from tabletrace.engine.record.points import PointLike
from tabletrace.engine.record.referee import totals
from tabletrace.engine.record.snapshots import status
from tabletrace.engine.states import to_data
from tabletrace.engine.views import ARBITER


class Answer(Struct, frozen=True):
    """Whether `move` could have been `event`. `rule` is the one that it is made under."""

    legal: bool
    refusals: tuple[Refusal, ...]
    move: str
    seat: Seat | None
    event: int
    turn: int
    decision: str
    played: str | None
    rule: Rule | None
    nearest: tuple[str, ...]


class Side(Struct, frozen=True):
    """One of the two points of a diff. `scores` are as if the game ended there."""

    branch: str
    event: int
    turn: int
    over: bool
    scores: dict[Seat, int | None]
    winners: list[Seat]


class Diff(Struct, frozen=True):
    first: Side
    second: Side
    changes: list[Change]


def why(record: Record, move: str, at: PointLike = "end") -> Answer:
    """Judge a move for the decision that is pending at a point."""
    history = read_history(record)
    cursor = history.at(history.point(at))
    match = cursor.match
    is_move = read_move(history.game, history.setup, move.rpartition(":")[2]) is not None
    recorded = cursor.seek_decision() if is_move or not match.draw else None
    action = read_action(match, move, history.viewer.seat or (recorded.seat if recorded else None))
    refusals: tuple[Refusal, ...] = ()
    nearest: tuple[str, ...] = ()
    try:
        require_legal(match, action)
    except IllegalMove as error:
        refusals, nearest = error.refusals, error.nearest
    seat = action.seat if isinstance(action, Choice) else None
    decision = match.decisions.get(seat or "")
    rule = match.draw.rule if match.draw else None
    if decision and isinstance(action, Choice):
        rule = decision.rule if refusals else decision.rule_for(action.move)
    return Answer(
        legal=not refusals,
        refusals=refusals,
        move=str(action.move) if isinstance(action, Choice) else f"draw {action}",
        seat=seat,
        event=cursor.event + 1,
        turn=match.next_turn,
        decision="; ".join(status(cursor)),
        played=_played(cursor, seat if decision else None),
        rule=rule,
        nearest=nearest,
    )


def _played(cursor: Replay, seat: Seat | None) -> str | None:
    """What the record has for the pending draw, or for a seat's pending decision."""
    for entry in cursor.history.entries[cursor.event :]:
        if isinstance(entry, Drew) and cursor.match.draw:
            return entry_text(entry)
        if isinstance(entry, Decided) and seat in (None, entry.seat):
            return f"{entry.seat}: {entry.move}"
    return None


def diff(record: Record, first: PointLike, second: PointLike = "end") -> Diff:
    """What differs between two points. `BRANCH@POINT` reaches across branches."""
    one, two = _reach(record, first), _reach(record, second)
    return Diff(_side(one), _side(two), changes_between(_data(one), _data(two)))


def _reach(record: Record, typed: PointLike) -> Replay:
    branch, at_sign, point = str(typed).rpartition("@")
    history = read_history(record.on(branch.strip() or record.branch))
    return history.at(history.point(point if point.strip() or not at_sign else "end"))


def _side(cursor: Replay) -> Side:
    match, scores = cursor.match, totals(cursor.sheets(ARBITER))
    branch = cursor.history.record.branch
    return Side(branch, cursor.event, match.turn, match.over, scores, cursor.winners())


def _data(cursor: Replay) -> dict[str, Any]:
    table = cursor.match.table
    acts = [act_text(each) for each in cursor.adjudications]
    return {**to_data(table.state), "rulings": dict(table.rulings), "adjudications": acts}
