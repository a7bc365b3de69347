"""The edits that could mend a record at one line, and how likely each is as a slip.

A weight is the chance of making just that slip, against 1 for swapping two lines. Only the order
of size matters.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct, structs

from tabletrace.engine.core.notation import words_of
from tabletrace.engine.core.reading.moves import loosely_meant_move
from tabletrace.engine.core.reading.possible import BLIND, CLEAR
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine, line_text
from tabletrace.engine.inference.slips.choices import Option
from tabletrace.engine.inference.slips.rehearsal import Rehearsal
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.diagnosis import EditKind
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.moves import Move

_DOUBLED = 4.0
_SWAPPED = 1.0
_MISSING = 1.0
"""Shared among the moves that could have been made."""
_WRONG_WORD = 0.5
"""Shared among the words that could have been meant."""
_ALIKE = 3
_WRONG_SEAT = 0.4
_WORD_MORE_OR_LESS = 0.1
_TWO_WRONG_WORDS = 0.01
_STRAY = 0.004
"""A line that repeats none, and yet never happened."""


class Edit(Struct, frozen=True):
    """From index `at` of a record, the `old` lines give way to the `new`.

    A move that it brings in is an `option` there, and may stand `instead_of` another.
    """

    kind: EditKind
    at: int
    old: tuple[PlayLine, ...]
    new: tuple[PlayLine, ...]
    weight: float
    option: Option | None = None
    instead_of: Move | None = None

    @property
    def line(self) -> int:
        return (self.old or self.new)[0].number

    def applied(self, lines: Sequence[PlayLine]) -> list[PlayLine]:
        return [*lines[: self.at], *self.new, *lines[self.at + len(self.old) :]]

    def is_doubled(self, lines: Sequence[PlayLine]) -> bool:
        """Whether the old lines repeat those before them."""
        before = lines[max(0, self.at - len(self.old)) : self.at]
        return list(map(_says, before)) == list(map(_says, self.old))

    def wording(self) -> tuple[object, ...]:
        """What is the same about one edit made in several places."""
        return self.kind, *(tuple(map(_says, part)) for part in (self.old, self.new))

    def words(self) -> set[str]:
        """The words that it takes out or brings in."""
        if self.kind != "replace":
            return _words_of(self.old or self.new)
        return _words_of(self.old) ^ _words_of(self.new)


def rearrangements(lines: Sequence[PlayLine], at: int, seats: Sequence[str]) -> Iterator[Edit]:
    """The edits that need no rules: a line too many, out of order, or for the wrong seat."""
    line = lines[at]
    if isinstance(line, ActLine):
        return
    written = _written(lines, at)
    is_first = at == 0 or lines[at - 1].number != line.number
    for old in dict.fromkeys([written if is_first else (line,), (line,)]):
        stray = Edit("delete", at, old, (), _STRAY)
        yield structs.replace(stray, weight=_DOUBLED) if stray.is_doubled(lines) else stray
        after = _written(lines, at + len(old)) if old == written else (lines[at + 1],)
        is_play = after and not isinstance(after[0], ActLine)
        if is_play and list(map(_says, after)) != list(map(_says, old)):
            yield Edit("swap", at, (*old, *after), (*after, *old), _SWAPPED)
    if isinstance(line, MoveLine):
        for seat in seats:
            if seat != line.seat:
                yield Edit("replace", at, (line,), (structs.replace(line, seat=seat),), _WRONG_SEAT)


def insertions(lines: Sequence[PlayLine], at: int, options: Sequence[Option]) -> Iterator[Edit]:
    for option in options:
        # A move that opens a turn goes below any heading, and all else straight after its cause.
        is_below = at == 0 or option.opens_turn
        number = min(lines[at].number, lines[at].number if is_below else lines[at - 1].number + 1)
        new = structs.replace(option.line, number=number)
        yield Edit("insert", at, (), (new,), _MISSING * option.chance, option)


def replacements(
    lines: Sequence[PlayLine], at: int, options: Sequence[Option], game: Rehearsal
) -> Iterator[Edit]:
    """The options that differ from a line in a word or two."""
    line = lines[at]
    if isinstance(line, DrawLine):
        yield from _other_draws(lines, at, line, options)
    elif isinstance(line, MoveLine):
        yield from _other_moves(at, line, options, game)


def _other_moves(
    at: int, line: MoveLine, options: Sequence[Option], game: Rehearsal
) -> Iterator[Edit]:
    move = _meant(line, game)
    typed = (fold(line.text) if move is None else str(move)).split()
    near: list[tuple[Option, MoveLine, list[str], list[str]]] = []
    for option in options:
        if isinstance(new := option.line, MoveLine) and new.seat == line.seat:
            words = new.text.split()
            out, into = _differing(typed, words)
            if words != typed and max(len(out), len(into)) <= min(2, max(1, len(typed) - 1)):
                near.append((option, new, out, into))
    rivals = Counter((*out, len(into)) for _, _, out, into in near)
    for option, new, out, into in near:
        if max(len(out), len(into)) == 2:
            weight = _TWO_WRONG_WORDS / rivals[*out, len(into)]
        elif out and into and out[0].isdigit() and into[0].isdigit():
            weight = _WRONG_WORD / (1 + abs(int(out[0]) - int(into[0])))
        else:
            weight = _WRONG_WORD if len(out) == len(into) else _WORD_MORE_OR_LESS
            weight *= _likeness(" ".join(out), " ".join(into)) / (1 + rivals[*out, len(into)])
        mended = MoveLine(line.number, line.seat, new.text)
        yield Edit("replace", at, (line,), (mended,), weight, option, move)


def _meant(line: MoveLine, game: Rehearsal) -> Move | None:
    if line.hidden:
        return None
    sight = BLIND if game.guessed else CLEAR
    try:
        return loosely_meant_move(game.match, line.seat, line.text, sight, soon=True)
    except InputError:
        return None


def _other_draws(
    lines: Sequence[PlayLine], at: int, line: DrawLine, options: Sequence[Option]
) -> Iterator[Edit]:
    draws = [each.line for each in options if isinstance(each.line, DrawLine)]
    due = [each for each in draws if line.source in ("", each.source)]
    outcomes = [each.outcome for each in due if each.outcome] if line.outcome else []
    for outcome in dict.fromkeys(outcomes):
        if outcome != line.outcome:
            new = structs.replace(line, outcome=outcome, by=None)
            weight = _WRONG_WORD * _likeness(line.outcome or "", outcome) / (1 + len(outcomes))
            yield Edit("replace", at, (line,), (new,), weight)
    old = tuple(each for each in _written(lines, at) if isinstance(each, DrawLine))
    for source, to in dict.fromkeys((each.source, each.to) for each in draws):
        if line.source and (source == line.source) != (to == line.to):
            moved = tuple(structs.replace(each, source=source, to=to) for each in old)
            yield Edit("replace", at, old, moved, _WRONG_SEAT)


def _differing(old: Sequence[str], new: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words that only the one has, and those that only the other has.

    A plural is no change, and two words that change places are one.
    """
    if len(old) != len(new):
        return [word for word in old if word not in new], [word for word in new if word not in old]
    pairs = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    pairs = [(was, now) for was, now in pairs if _stem(was) != _stem(now)]
    if len(pairs) == 2 and pairs[0] == pairs[1][::-1]:
        return [" ".join(pairs[0])], []
    return [was for was, _ in pairs], [now for _, now in pairs]


def _likeness(word: str, other: str) -> int:
    """Names that differ in a number alone, such as seer-1 and seer-2, are easily mixed up."""
    return _ALIKE if re.sub("[0-9]+", "0", word) == re.sub("[0-9]+", "0", other) else 1


def _stem(word: str) -> str:
    return word.removesuffix("ies").removesuffix("y").removesuffix("s")


def _written(lines: Sequence[PlayLine], at: int) -> tuple[PlayLine, ...]:
    """The events that one written line has, from `at` on."""
    rest = (lines[index] for index in range(at, len(lines)))
    return tuple(takewhile(lambda each: each.number == lines[at].number, rest))


def _says(line: PlayLine) -> str:
    return f"{line.seat}: {line.text}" if isinstance(line, MoveLine) else line_text(line)


def _words_of(lines: Sequence[PlayLine]) -> set[str]:
    return set(words_of(" ".join(map(_says, lines)).replace(":", "")))
