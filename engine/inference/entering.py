"""Turning a line, with all that it left unseen filled in, into an entry that is approved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import structs

from tabletrace.engine.core.entries import UNKNOWN, Correction, Decided
from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.procedure import POSSIBLE_DRAW
from tabletrace.engine.core.reading.handfuls import read_outcome
from tabletrace.engine.core.reading.moves import read_action, read_move, read_target
from tabletrace.engine.core.reading.possible import Unclear
from tabletrace.engine.core.referee import Approved, Referee
from tabletrace.engine.inference.lines import DrawLine, MoveLine, PlayLine
from tabletrace.engine.kit.errors import Declined, IllegalMove
from tabletrace.engine.kit.evidence import Lacks


class Unseen(Declined):
    """A line still has a `?` in it."""


def approve_line(
    referee: Referee,
    line: PlayLine,
    waivers: Sequence[str] = (),
    reason: str = "",
    strict: bool = True,
) -> Approved:
    """`waivers` let any breach of those rules stand, beside the line's own."""
    if isinstance(line, MoveLine):
        return _approve_move(referee, line, waivers, reason)
    if isinstance(line, DrawLine):
        return _approve_draw(referee, line)
    if isinstance(line.act, Correction) and not line.stored:
        return referee.approve_correction(line.act, strict=strict)
    return referee.approve(line.act)


def _approve_move(
    referee: Referee, line: MoveLine, waivers: Sequence[str], reason: str
) -> Approved:
    if line.hidden:
        raise Unseen
    if line.unclear:
        raise Unclear(line.unclear)
    choice = read_action(referee.match, line.text, line.seat)
    assert isinstance(choice, Choice)
    try:
        approved = referee.approve_move(choice, [*line.waive, *waivers], line.reason or reason)
    except IllegalMove as error:
        raise without_guesses(referee, choice, error) from None
    if line.by is None:
        return approved
    assert isinstance(approved.entry, Decided)
    return Approved(structs.replace(approved.entry, by=line.by, noted=line.noted), approved.move)


def _approve_draw(referee: Referee, line: DrawLine) -> Approved:
    match, seed = referee.match, referee.match.seed
    outcome = line.outcome and read_outcome(match, line.outcome)
    drew = referee.drawn(outcome or UNKNOWN, line.by or "table")
    if not line.is_due(match):
        drew = structs.replace(drew, source=line.source, to=read_target(match, line.to))
    elif match.draw and seed is not None and not _stands_as_drawn(line):
        seeded = match.seeded_outcome(seed)
        if outcome not in (None, seeded):
            refusal = POSSIBLE_DRAW.refuse(f"The seed gives {seeded}, not {line.outcome}")
            raise IllegalMove(f"draw {drew.source} to {drew.to}: {line.outcome}", [refusal])
        drew = referee.drawn(seeded, "seed")
    elif match.draw and line.outcome is None:
        raise Unseen
    return referee.approve(drew)


def _stands_as_drawn(line: DrawLine) -> bool:
    """A stored draw of the seed's may have been made among guesses that have since given way."""
    return line.by == "reapplied" or (line.by == "seed" and line.outcome is not None)


@contextmanager
def telling_assumptions(referee: Referee, line: PlayLine) -> Iterator[None]:
    """That no deal allows a move may yet rest on what a position left to be assumed."""
    try:
        yield
    except IllegalMove as error:
        if isinstance(line, MoveLine) and not line.hidden and not error.assumptions:
            move = read_move(referee.game, referee.setup, line.text)
            if move is not None:
                grounds = referee.guesswork.behind_verdict(referee.match, Choice(line.seat, move))
                error.assumptions = referee.tell(grounds)
        raise


def without_guesses(referee: Referee, choice: Choice, error: IllegalMove) -> IllegalMove:
    """A refusal that names no piece of a hand that is only guessed."""
    knowledge, match = referee.knowledge, referee.match
    doubts = knowledge.doubts() if knowledge else {}
    decision = match.decisions.get(choice.seat)
    if not (knowledge and doubts and decision):
        return error
    facts = knowledge.evidence(choice) if isinstance(choice.move, decision.accepts) else []
    own = [place for place in doubts if choice.seat in (place.known_to or ())]
    if not any(place in doubts for place in [fact.place for fact in facts] or own):
        return error
    guessed = {fact.rule.id for fact in facts if isinstance(fact, Lacks) and fact.place in doubts}
    message = f"However the unseen pieces fell, {choice.seat} had one that forbids this"
    refusals = [
        structs.replace(each, message=message) if each.rule in guessed else each
        for each in error.refusals
    ]
    told = IllegalMove(error.move, refusals)
    told.assumptions = error.assumptions
    return told
