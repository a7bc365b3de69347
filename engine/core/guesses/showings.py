"""Pieces that a record says were turned face up: which places they were in."""

from collections import Counter

from tabletrace.engine.core.entries import Shown, shown_text
from tabletrace.engine.core.guesses.bookkeeper import Showing
from tabletrace.engine.core.guesses.knowledge import Knowledge
from tabletrace.engine.core.guesses.lots import Pieces
from tabletrace.engine.core.procedure import SHOWN
from tabletrace.engine.kit.errors import IllegalMove, unknown
from tabletrace.engine.kit.text import tally


def sorted_out(knowledge: Knowledge, shown: Shown) -> list[tuple[Showing, Pieces]]:
    """The pieces by place: one that the game has just turned up, or else one of that name now."""
    match = knowledge.match
    showings = [each for each in knowledge.showings.values() if each.place.name == shown.by]
    declared = list(match.game.places(match.table))
    for place in declared:
        if place.name == shown.by and place.path not in knowledge.showings:
            lot = knowledge.stock(place).middle
            showings.append(Showing(place, lot, lot.sure.copy()))
    if not showings:
        raise unknown("place to show pieces from called", shown.by, {p.name: p for p in declared})
    parts: dict[Showing, Pieces] = {}
    for piece, count in shown.pieces.items():
        fitting = [each for each in showings if _may_have(knowledge, each, piece)]
        akin = [each for each in showings if piece in knowledge.kinds_of(each.place.family)]
        parts.setdefault((fitting or akin or showings)[0], Counter())[piece] = count
    return list(parts.items())


def check_shown(knowledge: Knowledge, shown: Shown) -> None:
    for showing, pieces in sorted_out(knowledge, shown):
        if missing := showing.implies(pieces) - showing.lot.pieces:
            refusal = SHOWN.refuse(f"By the record, {shown.by} did not have {tally(missing)} more")
            raise IllegalMove(shown_text(shown), [refusal])


def learn_shown(knowledge: Knowledge, shown: Shown) -> None:
    for showing, pieces in sorted_out(knowledge, shown):
        knowledge.learn(showing.lot, showing.implies(pieces))
        showing.sure |= pieces


def _may_have(knowledge: Knowledge, showing: Showing, piece: str) -> bool:
    lot = showing.lot
    return piece in showing.sure or (bool(lot.pieces) and knowledge.may_hold(lot.place, piece))
