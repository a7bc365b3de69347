"""Reading the lines of play: moves, draws and the arbiter's acts. Nothing here is replayed."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import structs

from tabletrace.engine.commands.acts import make_adjudication, make_correction
from tabletrace.engine.commands.waivers import check_waivers
from tabletrace.engine.core.entries import UNKNOWN, Act, Amendment, Answerer, Note, Supplier, Undo
from tabletrace.engine.core.reading.handfuls import read_handful
from tabletrace.engine.core.reading.lexicon import Lexicon, lexicon_of
from tabletrace.engine.core.reading.moves import (
    could_be_move,
    read_move,
    seat_and_move,
    seat_begun,
    spelt_out,
)
from tabletrace.engine.core.reading.utterances import before_comment, by_move, by_speaker
from tabletrace.engine.core.reading.vocabulary import move_words
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine
from tabletrace.engine.inference.sightings import read_sighting
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.quoting import QUOTED, check_remark
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.inputs.values import parse_value
from tabletrace.engine.kit.errors import InputError, closest, unknown
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.transcript.header import misspelt_key
from tabletrace.engine.transcript.layout import forms, is_heading
from tabletrace.engine.transcript.tags import is_tag_line, read_tagging
from tabletrace.engine.transcript.words import split, split_pair, split_remark

MARKS: tuple[Answerer, ...] = ("reapplied", "inferred", "uncertain")
MOVE_MARKS: tuple[Supplier, ...] = ("supplied", "inferred", "uncertain")
HERE = -1
"""The subject of a note that names no event."""

_DRAW = re.compile(r"draw(?: (\S+) to (.+?) ?:| ?:| )([^:!]*)(?:! ?(.*))?")
_ASIDE = re.compile(r"[^\W\d], [^\W\d]")
_NEEDLESS_STOP = re.compile(r'(?<=")\.$')
_ABOUT_EVENT = re.compile(r"(note on|undo to|amend) event ([0-9]{1,9})")
_SUBJECT = re.compile(r"at event ([0-9]{1,9})")
_ACTS = ("note", "undo", "amend", "correct", "adjudicate", "tag")


def read_line(game: AnyGame, setup: Setup, number: int, text: str) -> list[PlayLine]:
    """What one line says: mostly one event, but it may be several, or as a heading none."""
    errors = {}
    for form in forms(text):
        if ":" not in form[:-1] and is_heading(game, form):
            return []
        if form and form not in errors:
            try:
                parts = by_speaker(setup, before_comment(game, setup, form))
                return [line for part in parts for line in _events(game, setup, number, part)]
            except InputError as error:
                errors[form] = error
    raise errors[max(errors, key=partial(_likeness, game, setup))]


def _likeness(game: AnyGame, setup: Setup, form: str) -> tuple[bool, bool, int]:
    """How much a form that cannot be read is like play. The likest has the best complaint."""
    text = form[: limits.MOVE_CHARS]
    begins_well = bool(_actor(setup, text)) or fold(text).startswith(("draw ", "shown ", "scores"))
    ends_well = ":" in text and could_be_move(game, setup, text.rpartition(":")[2])
    return begins_well, ends_well, -len(form) if ends_well else 0


def _events(game: AnyGame, setup: Setup, number: int, text: str) -> Sequence[PlayLine]:
    if actor := _actor(setup, text):
        seat, rest = actor
        if seat == "arbiter":
            return [ActLine(number, _act(game, setup, _NEEDLESS_STOP.sub("", rest)))]
        return _moves(game, setup, number, seat, rest)
    if draw := _DRAW.fullmatch(fold(text)[: limits.EXPRESSION_CHARS + 1]):
        return _draws(lexicon_of(game, setup), number, draw)
    if sighting := read_sighting(game, setup, text.removesuffix(".")):
        return [ActLine(number, sighting)]
    if mover := _mover(game, setup, text):
        return _moves(game, setup, number, *mover)
    raise _unreadable(game, setup, text)


def _actor(setup: Setup, text: str) -> tuple[str, str] | None:
    """A name may hold a colon itself, so each colon is tried."""
    for colon in re.finditer(":", text[: 4 * limits.NAME_CHARS]):
        word = fold(text[: colon.start()])
        if seat := word if word == "arbiter" else setup.find_seat(word):
            return seat, text[colon.end() :].strip()
    return None


def _mover(game: AnyGame, setup: Setup, text: str) -> tuple[Seat, str] | None:
    """The seat and the rest of a line whose name is cut short, or has no colon after it."""
    move = _at_waiver(text)[0]
    head, colon, tail = move.partition(":")
    if len(move) > limits.MOVE_CHARS:
        return None
    if not colon:
        found = seat_and_move(game, setup, move)
        return found and (found[0], found[1] + text[len(move) :])
    seat = could_be_move(game, setup, tail) and seat_begun(setup, head)
    return (seat, text[len(head) + 1 :]) if seat else None


def _moves(game: AnyGame, setup: Setup, number: int, seat: Seat, text: str) -> list[MoveLine]:
    """A waiver or a mark is about the last move on its line."""
    words, bang, mark = (part.strip() for part in _at_waiver(text))
    if len(words) > limits.MOVE_CHARS:
        raise InputError(f"A move is at most {limits.MOVE_CHARS} characters long.")
    if not words:
        raise InputError(f"{setup.label(seat)} has no move on this line.")
    # Notation with a word that the game has not got is left for the rules to refuse.
    moves = by_move(game, setup, words)
    is_notation = not _ASIDE.search(words) and read_move(game, setup, words) is not None
    if not (moves or UNKNOWN in words or is_notation):
        raise InputError(
            f"'{words}' is not a move in {game.title}. {_suggestion(game, setup, words)}"
        )
    lines = [MoveLine(number, seat, spelt_out(game, setup, move)) for move in moves or [words]]
    return [*lines[:-1], _marked(game, lines[-1], _NEEDLESS_STOP.sub("", mark))] if bang else lines


def _marked(game: AnyGame, line: MoveLine, waiver: str) -> MoveLine:
    if by := next((mark for mark in MOVE_MARKS if mark == fold(waiver)), None):
        return structs.replace(line, by=by)
    words, reason = split_remark(waiver, "reason")
    verb, *rules = fold(words).replace(",", " ").split() or [""]
    if verb != "waive" or not rules:
        raise InputError('A waiver reads: MOVE ! waive RULE "the reason".')
    waived = tuple(check_waivers(game, rules))
    return structs.replace(line, waive=waived, reason=check_remark(reason))


def _suggestion(game: AnyGame, setup: Setup, move: str) -> str:
    """The move with one word mended, or else the notation that it is most like."""
    shapes = [kind.notation.replace(":sorted", "") for kind in game.move_types]
    words, known = fold(move).split(), move_words(game) | lexicon_of(game, setup).names
    for place, word in enumerate(words[:20]):
        for near in closest(word, known, 3, cutoff=0.7):
            mended = " ".join([*words[:place], near, *words[place + 1 :]])
            if could_be_move(game, setup, mended):
                return f"Did you mean '{spelt_out(game, setup, mended)}'?"
    return f"The nearest reads: {' or '.join(closest(fold(move), shapes, 2, cutoff=0))}."


def _at_waiver(text: str) -> tuple[str, str, str]:
    """A move may name a player whose name ends in `!`."""
    found = re.search(r"!(?=\s*waive\b)", text, re.IGNORECASE) or re.search(r"(?<=\s)!", text)
    return (text[: found.start()], "!", text[found.end() :]) if found else (text, "", "")


def _draws(lexicon: Lexicon, number: int, draw: re.Match[str]) -> list[DrawLine]:
    if len(draw[0]) > limits.EXPRESSION_CHARS:
        raise InputError(f"A line of draws is at most {limits.EXPRESSION_CHARS:,} characters long.")
    if draw[4] is not None and draw[4] not in MARKS:
        raise unknown("mark for a draw", draw[4], MARKS)
    by = next((mark for mark in MARKS if mark == draw[4]), None)
    source, to = draw[1] or "", draw[2] or ""
    try:
        pieces = read_handful(lexicon, draw[3])
    except InputError:
        raise InputError(
            "A draw reads: draw SOURCE to TARGET: OUTCOME, with commas between several."
        ) from None
    return [DrawLine(number, source, to, None if each == UNKNOWN else each, by) for each in pieces]


def _act(game: AnyGame, setup: Setup, text: str) -> Act:
    if len(text) > limits.ACT_CHARS:
        raise InputError(f"An act of the arbiter is at most {limits.ACT_CHARS:,} characters long.")
    verb = re.split(r'[ "]', fold(text))[0]
    if verb not in _ACTS:
        raise unknown("act of the arbiter", verb, _ACTS)
    if verb == "tag":
        return read_tagging(text[len(verb) :])
    if verb == "correct":
        return _correction(game, setup, text[len(verb) :])
    if verb == "undo" and '"' not in text:
        words, remark = text, ""
    else:
        words, remark = split_remark(text, "text" if verb == "note" else "reason")
        remark = check_remark(remark, "note" if verb == "note" else "reason")
    if verb == "adjudicate":
        return _adjudication(game, setup, words[len(verb) :], remark)
    if fold(words) == "note":
        return Note(HERE, remark)
    if not (about := _ABOUT_EVENT.fullmatch(fold(words))):
        raise InputError("This act reads: note on event N, undo to event N, or amend event N.")
    event = int(about[2])
    if verb == "note":
        return Note(event, remark)
    return Undo(event, reason=remark) if verb == "undo" else Amendment(event, remark)


def _correction(game: AnyGame, setup: Setup, text: str) -> Act:
    """Its values may be in quotes too, so the reason is the last quoted stretch."""
    quoted = list(re.finditer(rf'{QUOTED}|".*', text))
    start = quoted[-1].start() if quoted else len(text)
    words, reason = text[:start], split_remark(text[start:], "reason")[1]
    values: dict[str, Any] = {}
    rulings: dict[str, Any] = {}
    assumed = []
    words, in_turn = re.subn(r"(?i)^ ?in mid-turn ", "", words)
    for part in split(words, ";"):
        key, value = split_pair(part, "PATH=VALUE, followed by the reason in quotes")
        key = fold(key)
        if key.startswith("assume "):
            key = key.removeprefix("assume ")
            assumed.append(key)
        target = rulings if key.startswith("ruling ") else values
        if (key := key.removeprefix("ruling ")) in target:
            raise InputError(f"`{key}` is corrected twice. Keep one value.")
        if value == UNKNOWN:
            raise InputError(f"The value of {key} is hidden. Give a count, or ask the arbiter.")
        target[key] = value if target is rulings else parse_value(value)
    return make_correction(game, setup, values, rulings, reason, assumed, bool(in_turn))


def _adjudication(game: AnyGame, setup: Setup, text: str, reason: str) -> Act:
    points, forfeit, warn = list[tuple[str, str]](), [], []
    end, dismiss, event, rule = False, False, None, None
    for part in split(fold(text), ";"):
        verb, _, rest = part.partition(" ")
        if verb == "points":
            points.append(split_pair(rest, "SEAT=POINTS"))
        elif verb == "forfeit":
            forfeit.append(rest)
        elif verb == "warn":
            warn.append(rest)
        elif part == "end":
            end = True
        elif part == "dismiss":
            dismiss = True
        elif event is None and (subject := _SUBJECT.fullmatch(part)):
            event = int(subject[1])
        elif rule is None and verb == "rule":
            rule = rest
        else:
            raise InputError(
                "An adjudication reads: adjudicate points p1=-5; forfeit p2; warn p1; end, or"
                " adjudicate dismiss. Either may go on: ; at event 43; rule ID."
            )
    return make_adjudication(
        game, setup, reason, points, forfeit, warn, end=end, dismiss=dismiss, event=event, rule=rule
    )


def _unreadable(game: AnyGame, setup: Setup, text: str) -> InputError:
    text = text[: limits.MOVE_CHARS]
    head, colon, _ = text.partition(":")
    if read_move(game, setup, text) or could_be_move(game, setup, text):
        return InputError(f"Say whose move it is, as in `p1: {fold(text)}`.")
    first, _, rest = fold(text).partition(" ")
    if not colon and (seat := setup.find_seat(first)):
        return InputError(f"A colon follows the seat, as in `{seat}: {rest}`.")
    if is_tag_line(text):
        return InputError("A tag stands in the header. During play, write `arbiter: tag K=V`.")
    if key := misspelt_key(text):
        return InputError(f"Did you mean `{key}:`? The header's lines stand together, above play.")
    if closest(fold(text).split()[0], ["draw"], cutoff=0.7):
        return InputError("A draw reads: draw SOURCE to TARGET: OUTCOME.")
    if colon:
        return unknown(
            "seat or player", head, [*setup.seats, *map(fold, setup.names.values()), "arbiter"]
        )
    return InputError(f"'{text[:80]}' is no move, draw or act. A comment starts with #.")
