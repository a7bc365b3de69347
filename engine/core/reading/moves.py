"""Reading what a player types: `MOVE`, `SEAT: MOVE`, a number from the list, or a draw."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache, partial

from tabletrace.engine.core.entries import UNKNOWN
from tabletrace.engine.core.match import Action, Choice, Match
from tabletrace.engine.core.notation import nearest, parse_move
from tabletrace.engine.core.reading.handfuls import is_handful, read_handful, read_outcome
from tabletrace.engine.core.reading.lexicon import Lexicon, lexicon_of
from tabletrace.engine.core.reading.phrasing import FILLERS, spellings
from tabletrace.engine.core.reading.possible import (
    BLIND,
    CLEAR,
    Sight,
    Unclear,
    is_possible,
    possible_moves,
    possible_soon,
)
from tabletrace.engine.core.reading.speakers import seats_begun
from tabletrace.engine.core.reading.vocabulary import game_words
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.core.views import CHANCE
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.loose import atoms_of
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.rules import Refusal
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import listed

_DRAW = re.compile(r"draw\b(?:[^:]*:)? ?(.+)")
_GAP = re.compile(r"\s+(?:[-=>]+\s+)?")
_REMEMBERED = 5_000


def read_move(game: AnyGame, setup: Setup, text: str) -> Move | None:
    """The move that `text` most likely names in exact notation, but for case and players' names."""
    return next(iter(_readings(lexicon_of(game, setup), text)), None)


def is_exact(game: AnyGame, setup: Setup, text: str) -> bool:
    """Whether `text` is notation with whole names, or with labels such as `e5`."""
    return _is_exact(lexicon_of(game, setup), text)


def could_be_move(game: AnyGame, setup: Setup, text: str) -> bool:
    """Whether `text` reads as a move, however loosely, with words that the game has."""
    lexicon = lexicon_of(game, setup)
    return _is_exact(lexicon, text) or bool(_loose_readings(lexicon, text))


def spelt_out(game: AnyGame, setup: Setup, text: str) -> str:
    """`text` in exact notation, if that can be told without a look at the table."""
    lexicon = lexicon_of(game, setup)
    if UNKNOWN in text:
        return _hidden_spelt_out(lexicon, text)
    if _is_exact(lexicon, text) or len(readings := _loose_readings(lexicon, text)) != 1:
        return text
    [(move, short)] = readings.items()
    return text if short and _readings(lexicon, text) else str(move)


def meant_move(match: Match, seat: Seat, text: str) -> Move | None:
    """The move that `text` names here. Where a word is a name too, the more legal one is meant."""
    readings = _readings(lexicon_of(match.game, match.setup), text)
    return _most_legal(match, seat, readings) if readings else None


def loosely_meant_move(
    match: Match, seat: Seat, text: str, sight: Sight, *, soon: bool = False
) -> Move | None:
    """The one physically possible move that `text` could be, legal or not. Two raise Unclear.

    With `soon`, the seat's decision may lie beyond moves that go without saying. Where no reading
    is possible, the likeliest is given, to be refused.
    """
    lexicon, exact = lexicon_of(match.game, match.setup), meant_move(match, seat, text)
    if exact is not None and (lexicon.has_names(exact) or is_possible(match, seat, exact)):
        return exact
    if not (readings := _loose_readings(lexicon, text)):
        return exact
    among = partial(possible_soon if soon else possible_moves, match, seat)
    # Exact notation with the game's own words keeps its meaning, whatever is held.
    is_own = exact is not None and _readings(lexicon, text)[0] in readings
    if exact is not None and is_own and (lexicon.has_no_wrong_name(exact) or among([exact], BLIND)):
        return exact
    possible = among(list(readings), sight)
    if len(possible) > 1:
        raise Unclear.between(text, possible)
    if possible and (closer := _closer_to(text, possible[0], readings)):
        raise Unclear.between(text, [*closer, *possible], "The first is not possible as it stands.")
    if possible:
        return possible[0]
    try:
        return _likeliest(match, seat, text, readings)
    except Unclear:
        if exact is None or not lexicon.has_no_wrong_name(exact):
            raise
        return exact


def read_target(match: Match, text: str) -> str:
    """Where a draw goes. A player's name is read as the seat, unless the word itself fits."""
    target, setup = fold(text), match.setup
    due = match.draw.target(match.table) if match.draw else ""
    if due == target or (due and atoms_of(due) == atoms_of(target)):
        return due
    seated = _with_seats(f" {target}", _names_in(setup, f" {target}")).lstrip()
    return (seated == target and setup.find_seat(target)) or seated


def read_action(
    match: Match,
    typed: str,
    seat: Seat | None = None,
    discreet: Container[Seat] = (),
    sight: Sight = CLEAR,
) -> Action:
    """What `typed` means here: a seat's move, or the outcome of a draw. It may be illegal.

    An error neither suggests nor counts the moves of a seat in `discreet`. What such a seat holds
    does not decide between two readings, and nor does what is out of `sight`.
    """
    if len(typed) > limits.MOVE_CHARS:
        raise InputError(f"A move is at most {limits.MOVE_CHARS} characters long.")
    text = fold(typed)
    if match.draw and text in match.outcomes():
        return text
    if named := seat_named_first(match.setup, text):
        seat, text = named
    elif match.draw and (draw := _DRAW.fullmatch(text)):
        return _outcome(match, draw[1])
    elif seat is None and not names_a_move(match, text):
        seat, text = seat_and_move(match.game, match.setup, text) or (None, text)
        named = (seat, text) if seat else None
    if text.isascii() and text.isdigit():
        return _numbered(match, seat, int(text), discreet)
    if names_a_move(match, text) or (named and could_be_move(match.game, match.setup, text)):
        seat = seat or _seat_for(match, text)
        # Where hands are guessed, so is whether a seat is asked the questions that it may let go.
        allowed = BLIND if seat in discreet else sight
        move = loosely_meant_move(match, seat, text, allowed, soon=sight.blind)
        assert move is not None
        return Choice(seat, move)
    if draw := _DRAW.fullmatch(text):
        return draw[1]
    if match.draw or match.over:
        return _outcome(match, text)
    raise _not_notation(match, seat, text, discreet)


def names_a_move(match: Match, text: str) -> bool:
    """While a draw is awaited, a card alone is its outcome."""
    if read_move(match.game, match.setup, text) is not None:
        return True
    if match.draw and is_handful(lexicon_of(match.game, match.setup), text):
        return False
    return could_be_move(match.game, match.setup, text)


def seat_named_first(setup: Setup, text: str) -> tuple[Seat, str] | None:
    """The seat and the move in `SEAT: MOVE`. A name may hold a colon itself."""
    for found in reversed(list(re.finditer(":", text))):
        if seat := setup.find_seat(text[: found.start()]):
            return seat, text[found.end() :].strip()
    head, colon, tail = text.rpartition(":")
    if not colon or _DRAW.fullmatch(text) or any(":" in name for name in _names_in(setup, text)):
        return None
    return seat_begun(setup, head) or setup.seat(head), tail.strip()


def seat_begun(setup: Setup, word: str) -> Seat | None:
    """The seat whose player's name begins with `word`. Two raise Unclear."""
    seats = list(seats_begun(word, setup.names))
    if len(seats) > 1:
        raise Unclear.between(word, [setup.names[seat] for seat in seats])
    return next(iter(seats), None)


def seat_and_move(game: AnyGame, setup: Setup, text: str) -> tuple[Seat, str] | None:
    """The seat and the move in `Anna plays seer 7` or `p1 - pass`, which lack their colon."""
    for gap in reversed(list(_GAP.finditer(text[: 2 * limits.NAME_CHARS]))):
        seat, rest = setup.find_seat(text[: gap.start()]), text[gap.end() :]
        if seat and could_be_move(game, setup, rest[: limits.MOVE_CHARS]):
            return seat, rest
    return None


@lru_cache(maxsize=_REMEMBERED)
def _is_exact(lexicon: Lexicon, text: str) -> bool:
    return any(lexicon.has_names(move, or_labels=True) for move in _readings(lexicon, text)[:1])


@lru_cache(maxsize=_REMEMBERED)
def _loose_readings(lexicon: Lexicon, text: str) -> dict[Move, int]:
    """Each move that `text` could stand for, with how many of its words would be cut short."""
    readings: dict[Move, int] = {}
    for short, spelling in spellings(lexicon, text):
        if (move := parse_move(lexicon.game, spelling)) is not None:
            readings.setdefault(move, short)
    return readings


def _closer_to(text: str, move: Move, readings: Iterable[Move]) -> list[Move]:
    """A move of another kind that has a small word which this one ignores, such as `with`."""
    typed = set(fold(text).split())
    used = typed.intersection(str(move).split())
    rivals = {each: typed.intersection(str(each).split()) for each in readings}
    return [
        each
        for each, words in rivals.items()
        if type(each) is not type(move) and words > used and (words - used) & FILLERS
    ][:1]


def _hidden_spelt_out(lexicon: Lexicon, text: str) -> str:
    """A move with a `?` in it cannot be tried on the table, so its words must settle it."""
    found = list(dict.fromkeys(each.text for each in spellings(lexicon, text)))
    if not found or fold(text) in (UNKNOWN, *found):
        return text
    if len(found) > 1:
        raise Unclear.between(text, found)
    return found[0]


def _likeliest(match: Match, seat: Seat, text: str, readings: Mapping[Move, int]) -> Move:
    """Of moves that are all impossible, the one whose refusal will make most sense."""
    decisions = [match.decisions[seat]] if seat in match.decisions else match.decisions.values()
    asked = [move for move in readings if any(isinstance(move, d.accepts) for d in decisions)]
    best = [move for move in asked if readings[move] == readings[asked[0]]]
    if len(best) > 1 and seat in match.decisions:
        raise Unclear.between(text, best, "None of these is possible here.")
    return match.game.respell(match.table, [*best, *readings][0])


def _outcome(match: Match, text: str) -> str:
    """The one piece that `text` names. Anything else is left as it is, to be refused."""
    lexicon = lexicon_of(match.game, match.setup)
    pieces = read_handful(lexicon, text) if is_handful(lexicon, text) else []
    return read_outcome(match, pieces[0]) if len(pieces) == 1 else text


@lru_cache(maxsize=_REMEMBERED)
def _readings(lexicon: Lexicon, text: str) -> list[Move]:
    """Each move that `text` could name. A player may be called Mason: the tile comes first."""
    game, setup, text = lexicon.game, lexicon.setup, _closed_up(fold(text))
    versions = [text]
    if names := _names_in(setup, text):
        words = game_words(game, setup)
        plain = {name: seat for name, seat in names.items() if not words.issuperset(name.split())}
        versions = [_with_seats(text, plain), _with_seats(text, names), text]
    moves = (parse_move(game, each) for each in dict.fromkeys(versions))
    return [move for move in moves if move is not None]


def _closed_up(text: str) -> str:
    return re.sub(r" ?([+,]) ?", r"\1", text)


def _names_in(setup: Setup, text: str) -> dict[str, Seat]:
    names = {_closed_up(fold(name)): seat for seat, name in setup.names.items()}
    return {name: seat for name, seat in names.items() if re.search(_one_of([name]), text)}


def _with_seats(text: str, names: Mapping[str, Seat]) -> str:
    return re.sub(_one_of(names), lambda found: names[found[0]], text) if names else text


def _one_of(names: Iterable[str]) -> str:
    """The pattern of a name after the verb. Anna Maria is tried before Anna."""
    longest_first = sorted(names, key=len, reverse=True)
    return rf"(?<=[ +])(?:{'|'.join(map(re.escape, longest_first))})(?![^ +])"


def _most_legal(match: Match, seat: Seat, readings: Sequence[Move]) -> Move:
    moves = [match.game.respell(match.table, move) for move in readings]
    if len(moves) == 1:
        return moves[0]
    return min(moves, key=lambda move: _gravity(match.refusals(seat, move)))


def _gravity(refusals: Sequence[Refusal]) -> tuple[bool, bool]:
    return not all(each.waivable for each in refusals), bool(refusals)


def _seat_for(match: Match, text: str) -> Seat:
    if len(match.decisions) > 1:
        seats, move = list(match.decisions), spelt_out(match.game, match.setup, text)
        raise InputError(
            f'{listed(seats)} are all to move. Say whose move it is: "{seats[0]}: {move}".'
        )
    return next(iter(match.decisions), match.table.seats[0])


def _numbered(match: Match, seat: Seat | None, number: int, discreet: Container[Seat]) -> Action:
    choices: Sequence[Action]
    if match.over:
        return str(number)
    if match.draw:
        choices = match.outcomes()
    else:
        seats = [each for each in match.decisions if seat in (None, each)]
        if len(seats) > 1:
            raise InputError(f'Several seats are to move. Say whose: "{seats[0]}: {number}".')
        choices = [Choice(each, move) for each in seats for move in match.moves(each)]
    if not choices:
        raise InputError(f"{seat} has no decision pending; {listed(match.decisions)} must move.")
    if not 1 <= number <= len(choices):
        whose = choices[0].seat if isinstance(choices[0], Choice) else CHANCE
        if whose in discreet:
            raise InputError(f"There is no move {number}.")
        raise InputError(f"There is no move {number}: they are numbered 1 to {len(choices)}.")
    return choices[number - 1]


def _not_notation(
    match: Match, seat: Seat | None, text: str, discreet: Container[Seat]
) -> InputError:
    problem = f"'{text}' is not a move in {match.game.title}."
    seats = [each for each in match.decisions if seat in (None, each)]
    if len(seats) == 1 and seats[0] not in discreet:
        near = nearest(text, [str(move) for move in match.moves(seats[0])])
        return InputError(f"{problem} Did you mean {' or '.join(map(repr, near))}?")
    kinds = {kind.notation for each in match.decisions.values() for kind in each.accepts}
    return InputError(f"{problem} A move here reads: {' or '.join(sorted(kinds))}.")
