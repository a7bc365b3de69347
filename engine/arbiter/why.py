"""Would this move have been legal?"""

from msgspec import Struct

from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.recording import guess_unseen_draws
from tabletrace.engine.core.entries import Decided, Drew
from tabletrace.engine.core.match import Action, Choice
from tabletrace.engine.core.notation import require_legal
from tabletrace.engine.core.reading.moves import names_a_move, read_action
from tabletrace.engine.core.views import ARBITER
from tabletrace.engine.inference.questions import Judgement, judge
from tabletrace.engine.inputs import limits
from tabletrace.engine.kit.errors import IllegalMove
from tabletrace.engine.kit.positions import Assumption
from tabletrace.engine.kit.rules import Refusal, Rule
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.projections.assumed import unseen_pieces
from tabletrace.engine.projections.narration import entry_text
from tabletrace.engine.projections.status import status
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history
from tabletrace.engine.record.points import PointLike
from tabletrace.engine.record.replay import Replay


class Answer(Struct, frozen=True):
    """Whether `move` could have been `event`. `rule` is the one that it is made under.

    `assumptions` are those that the verdict rests on. Where pieces went unseen, a move is illegal
    only if it is so however they fell, as `evidence` shows; it may be legal on `conditions`.
    """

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
    assumptions: list[Assumption] = []
    conditions: list[str] = []
    evidence: list[str] = []


def why(record: Record, move: str, at: PointLike = "end") -> Answer:
    """Judge a move for the decision that is pending at a point."""
    history = read_history(record)
    cursor = history.at(history.point(at))
    match = cursor.match
    is_move = names_a_move(match, move[: limits.MOVE_CHARS].rpartition(":")[2])
    recorded = cursor.seek_decision() if is_move or not match.draw else None
    entries = history.entries
    if is_move and match.draw and cursor.upcoming is None and cursor.has_guessed:
        draft = Draft.resume(history, cursor)
        guess_unseen_draws(draft)
        entries = draft.entries()
    mover = history.viewer.seat or (recorded.seat if recorded else None)
    action = read_action(match, move, mover, sight=cursor.sight)
    refusals: tuple[Refusal, ...] = ()
    nearest: tuple[str, ...] = ()
    try:
        require_legal(match, action)
    except IllegalMove as error:
        refusals, nearest = error.refusals, error.nearest
    seat = action.seat if isinstance(action, Choice) else None
    decision = match.decisions.get(seat or "")
    assumptions = cursor.tell(cursor.guesswork.behind_verdict(match, action), ARBITER)
    judged = Judgement(list(refusals))
    if unseen := _unseen_behind(cursor, action):
        assert isinstance(action, Choice)
        nearest = ()
        if found := judge(cursor, entries, action):
            judged, refusals = found, tuple(found.refusals)
        else:
            assumptions += unseen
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
        decision=status(cursor)[0] if match.over else "; ".join(status(cursor)),
        played=_played(cursor, seat if decision else None),
        rule=rule,
        nearest=nearest,
        assumptions=assumptions,
        conditions=judged.conditions,
        evidence=judged.evidence,
    )


def _unseen_behind(cursor: Replay, action: Action) -> list[Assumption]:
    """The guessed places that a move's legality may depend on."""
    knowledge, unseen = cursor.knowledge, unseen_pieces(cursor)
    if knowledge is None or not isinstance(action, Choice):
        return []
    decision = cursor.match.decisions.get(action.seat)
    if decision is None or not isinstance(action.move, decision.accepts):
        return []
    places = [fact.place for fact in knowledge.evidence(action)]
    return [unseen[place.path] for place in dict.fromkeys(places) if place.path in unseen]


def _played(cursor: Replay, seat: Seat | None) -> str | None:
    """What the record has for the pending draw, or for a seat's pending decision."""
    for entry in cursor.entries[cursor.event :]:
        if isinstance(entry, Drew) and cursor.match.draw:
            return entry_text(entry)
        if isinstance(entry, Decided) and seat in (None, entry.seat):
            return f"{entry.seat}: {entry.move}"
    return None
