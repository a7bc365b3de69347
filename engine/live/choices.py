"""What can be played next, taken apart so that a page can offer it tap by tap."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin

from msgspec import Struct, structs

from tabletrace.engine.core.entries import UNKNOWN
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.kit.moves import Move, Phrase
from tabletrace.engine.kit.places import Place
from tabletrace.engine.kit.table import Seat, View
from tabletrace.engine.projections.narration import draw_text

if TYPE_CHECKING:
    from tabletrace.engine.core.guesses.knowledge import Knowledge

_COUNTS = [str(count) for count in range(21)]


class Offer(Struct, frozen=True, gc=False, array_like=True):
    """A move, or without a `seat` a draw. `placement` is a place in the screen's `placements`."""

    seat: Seat | None
    text: str
    verb: str
    phrases: Sequence[Phrase]
    placement: int | None = None


class Form(Struct, frozen=True):
    """A kind of move, and words for its fields, from which to make one that is not listed."""

    seat: Seat
    notation: str
    words: dict[str, list[str]]


class Offers:
    """Gathers the `offers` of one screen, and each distinct shape that they would put down."""

    def __init__(self, referee: Referee, view: View[Any, Any]) -> None:
        self._referee, self._view = referee, view
        self.offers: list[Offer] = []
        self.placements: dict[str, int] = {}

    def add_moves(self, seat: Seat, moves: Iterable[Move]) -> None:
        draw, known = self._referee.game.draw_placement, self.placements
        for move in moves:
            offer = _offer(seat, move)
            if shape := draw(self._view, move):
                offer = structs.replace(offer, placement=known.setdefault(shape, len(known)))
            self.offers.append(offer)

    def add_draw(self) -> None:
        """All that the awaited draw could give, and where the game can go on without it, `?`."""
        referee = self._referee.copy()
        match, draw, knowledge = referee.match, referee.match.draw, referee.watch()
        assert draw is not None
        where, outcomes = (draw.source(match.table), draw.target(match.table)), match.outcomes()
        if knowledge.has_guessed and (ends := knowledge.ends_of(draw)):
            outcomes = sorted({*outcomes, *_could_give(knowledge, ends[0])})
        # These come first, since the outcomes may be more than a phone shows at once.
        if knowledge.may_guess(draw):
            self.offers.append(Offer(None, UNKNOWN, "not seen", []))
        if (count := _secret_draws(referee)) > 1:
            verb = f"none of the next {count} seen"
            self.offers.append(Offer(None, f"{UNKNOWN} x{count}", verb, []))
        self.offers += [
            Offer(None, draw_text(*where, each), "draw", [Phrase("outcome", each, (each,))])
            for each in outcomes
        ]


def possible_moves(referee: Referee, seat: Seat) -> Sequence[Move]:
    """The legal moves, and where a seat's pieces are guesses, those with other pieces."""
    legal = referee.match.moves(seat)
    if referee.knowledge is None:
        return legal
    from tabletrace.engine.core.guesses.other_hands import other_moves

    others = other_moves(referee.knowledge, seat)
    # In the order of the guessed hand, the list would pass a guess off as a fact.
    return sorted({*legal, *others}, key=str) if others else legal


def forms(referee: Referee, seat: Seat) -> Iterator[Form]:
    """The kinds of move that answer a seat's decision, legal here or not."""
    match = referee.match
    families: dict[str, set[str]] = {}
    for place in match.game.places(match.table):
        families.setdefault(place.family, set()).update(*place.layout(match.table.state))
    named: dict[str, set[str]] = {}
    for move in match.moves(seat):
        for phrase in _offer(seat, move).phrases:
            named.setdefault(phrase.field, set()).update(phrase.refs)
    for words in named.values():
        words.update(*(family for family in families.values() if words & family))
    for kind in match.decisions[seat].accepts:
        words_of = {
            field.name: _words(field.name, field.type) or sorted(named.get(field.name, ()))
            for field in structs.fields(kind)
        }
        yield Form(seat, kind.notation, words_of)


@lru_cache(maxsize=20_000)
def _offer(seat: Seat, move: Move) -> Offer:
    """A move without a field is named as a whole: a shape stands for `take top` as `take-top`."""
    verb, phrases = move.phrases()
    return Offer(seat, str(move), verb, phrases or [Phrase("", "", (verb.replace(" ", "-"),))])


def _could_give(knowledge: "Knowledge", place: Place) -> set[str]:
    """What the guesses in the part of a pile that is drawn from could be instead."""
    drawn_from = knowledge.stock(place).next_lot()
    if not drawn_from.blank_count:
        return set()
    circle = (lot for lot in knowledge.lots() if lot.circle == drawn_from.circle)
    return {piece for lot in circle for piece in lot.pieces - lot.sure}


def _secret_draws(referee: Referee) -> int:
    """How many draws in a row the table will not see. It plays them, so give it a copy."""
    match, count = referee.match, 0
    while (draw := match.draw) and draw.seen_by(match.table) is not None:
        if not referee.watch().may_guess(draw):
            break
        match.resolve(match.outcomes()[0])
        count += 1
    return count


def _words(name: str, kind: Any) -> list[str]:
    """All that a field of this type can hold, if the type says."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType, tuple):
        return _words(name, next(each for each in arguments if each is not NoneType))
    if origin is Literal:
        return list(map(str, arguments))
    if kind is bool:
        return [name.replace("_", "-")]
    return _COUNTS if kind is int else []
