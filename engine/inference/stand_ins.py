"""Changing a guessed world to suit a line, by swapping blanks between lots."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, islice

from tabletrace.engine.core.entries import UNKNOWN, Correction
from tabletrace.engine.core.guesses.knowledge import Knowledge
from tabletrace.engine.core.guesses.lots import Lot
from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.notation import words_of
from tabletrace.engine.core.reading.moves import read_move
from tabletrace.engine.core.typed.corrections import corrected_paths
from tabletrace.engine.inference.lines import MoveLine
from tabletrace.engine.kit.evidence import Asks, Holds

_CHOICES_TRIED = 8


def provide(knowledge: Knowledge, lot: Lot, pieces: Mapping[str, int]) -> bool:
    """Swap blanks until `lot` has these pieces. If that cannot be done, it has them in no world."""
    wanted = Counter(pieces)
    for piece in (wanted - lot.pieces).elements():
        spare = next(iter(lot.pieces - (lot.sure | wanted)), None)
        donors = (
            each for each in knowledge.lots() if each is not lot and each.circle == lot.circle
        )
        donor = next((each for each in donors if each.pieces[piece] > each.sure[piece]), None)
        if spare is None or donor is None or not lot.circle:
            return False
        state = knowledge.match.table.state
        knowledge.stock(lot.place).exchange(state, lot, spare, piece)
        knowledge.stock(donor.place).exchange(state, donor, piece, spare)
    return True


def provide_for(knowledge: Knowledge, choice: Choice) -> bool:
    """Give a move's seat the pieces that the move needs."""
    needs = [fact for fact in knowledge.evidence(choice) if isinstance(fact, Holds)]
    return all(
        provide(knowledge, knowledge.stock(each.place).middle, each.pieces) for each in needs
    )


def provide_to_be_asked(knowledge: Knowledge, asks: Asks) -> list[Lot]:
    """Have the stand-in asked whenever any world could be, since being asked loses nothing.

    Returns the lots that decide it, if the stand-in is asked and some other world may not be.
    """
    lots = [lot for place in asks.places for lot in knowledge.stock(place)]
    if not any(lot.blank_count for lot in lots) or any(
        lot.sure.keys() & asks.pieces for lot in lots
    ):
        return []
    is_asked = any(lot.pieces.keys() & asks.pieces for lot in lots) or any(
        provide(knowledge, lot, {piece: 1}) for piece in sorted(asks.pieces) for lot in lots
    )
    return lots if is_asked else []


def make_room(knowledge: Knowledge, correction: Correction) -> None:
    """Put the blanks that a correction names where it will look for them."""
    for path, value in corrected_paths(correction).items():
        for stock in knowledge.stocks.values():
            if (wanted := stock.place.given(path, value)) is not None:
                lot, named = stock.middle, Counter(wanted)
                for piece in named.elements():
                    provide(knowledge, lot, named & (lot.pieces + Counter([piece])))
                if supply := knowledge.supply_of(stock.place):
                    provide(knowledge, supply, named - lot.pieces)


def stand_in_move(
    knowledge: Knowledge, line: MoveLine, hints: str = ""
) -> tuple[Choice, bool] | None:
    """A move that could be the hidden one, and whether its `?` stands for any number of pieces.

    It tries the words in `hints` first, since the next line may name what was chosen.
    """
    match = knowledge.match
    decision = match.decisions.get(line.seat)
    if decision is None:
        return None
    foul = None
    for pieces, any_number in _fillings(knowledge, line, hints):
        move = read_move(match.game, match.setup, filled(line.text, pieces))
        if move is None or not isinstance(move, decision.accepts):
            continue
        choice = Choice(line.seat, move)
        provide_for(knowledge, choice)
        refusals = match.refusals(line.seat, move)
        if all(each.waivable for each in refusals) and decision.seen_by(match.table, move):
            if all(each.rule in line.waive for each in refusals):
                return choice, any_number
            foul = foul if any_number else (choice, any_number)
    return foul


def filled(text: str, pieces: list[str]) -> str:
    """A hidden move's text with these pieces for its question marks."""
    parts = text.split(UNKNOWN)
    words = ["+".join(pieces)] if len(parts) == 2 else pieces
    return "".join(part + word for part, word in zip(parts, [*words, ""], strict=True))


def _fillings(knowledge: Knowledge, line: MoveLine, hints: str) -> Iterator[tuple[list[str], bool]]:
    match, count = knowledge.match, line.text.count(UNKNOWN)
    secret = [each for each in match.game.places(match.table) if each.known_to]
    held = {
        place: sorted(knowledge.stock(place).middle.pieces.elements())
        for place in sorted(secret, key=lambda each: line.seat not in (each.known_to or ()))
    }
    for place, pieces in held.items() if count == 1 else ():
        if len(pieces) > 1:
            yield pieces, True
        named = words_of(hints) if pieces else ()
        yield from (([word], False) for word in named if knowledge.may_hold(place, word))
    for pieces in held.values():
        choices = dict.fromkeys(islice(combinations(pieces, count), _CHOICES_TRIED))
        yield from ((list(each), False) for each in choices)
