"""Looking up a card or tile: by its name, by what is on it, or by what it does."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from tabletrace.engine.core.match import Match
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.core.views import ONLOOKER
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.descriptions import Piece
from tabletrace.engine.kit.errors import InputError, unknown
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.table import View
from tabletrace.engine.projections.marks import Description
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history


def explain_piece(game: str | Record, name: str) -> list[Piece]:
    """What a card or tile does, in a game or with one record's own components and rulings.

    There are several if they share the name, or are numbered after it and differ.
    """
    pieces = _all_pieces(game)
    if found := _named(pieces, name):
        return found
    raise unknown("card or tile", name, dict.fromkeys(each.name for each in pieces))


def find_pieces(game: str | Record, words: str = "") -> list[Piece]:
    """The pieces that `words` fit, best first; all of them without words. It tells no secret.

    The words are a kind (`tile`), what is on a piece (`2 small, lair`), a name, or any words of a
    piece's text. With sides (`north food, east lair`), a piece comes in each `facing` that fits.
    """
    if len(words) > limits.EXPRESSION_CHARS:
        raise InputError(f"Describe a piece in at most {limits.EXPRESSION_CHARS:,} characters.")
    pieces, text = _all_pieces(game), fold(words)
    if not text:
        return pieces
    if of_a_kind := [each for each in pieces if text in (each.kind, f"{each.kind}s")]:
        return of_a_kind
    aspects = [aspect for each in pieces for aspect in each.aspects]
    if description := Description.read(text, aspects):
        return _described(pieces, description)
    if found := _named(pieces, text) or [each for each in pieces if _mentions(each, text)]:
        return found
    Description.check_spelling(text, aspects)
    return []


def opening_view(game: str | Record) -> tuple[AnyGame, View[Any, Any]]:
    """The table before any draw, where only the components and the agreements matter."""
    if isinstance(game, Record):
        history = read_history(game)
        return history.game, history.start().match.view(ONLOOKER)
    found = load_game(game)
    return found, Match(found, make_setup(found, None, chance="manual")).view(ONLOOKER)


def _all_pieces(game: str | Record) -> list[Piece]:
    found, view = opening_view(game)
    return list(found.describe_pieces(view))


def _named(pieces: Sequence[Piece], typed: str) -> list[Piece]:
    name = re.sub(r"[ _]+", "-", fold(typed).replace("'", "").removesuffix("*"))
    numbered = re.compile(rf"{re.escape(name)}(-[0-9]+|(?<=[0-9])[a-z])")
    exact = [each for each in pieces if each.name == name]
    copies = [each for each in pieces if numbered.fullmatch(each.name)]
    first_with = {each.text: each for each in reversed(copies)}
    return [*exact, *(each for each in copies if first_with[each.text] is each)]


def _mentions(piece: Piece, text: str) -> bool:
    told = f"{piece.name} {piece.kind} {piece.text}".lower()
    return all(re.search(rf"(?<!\w){re.escape(word)}", told) for word in text.split())


def _described(pieces: Sequence[Piece], description: Description) -> list[Piece]:
    """The fewer marks a piece has beyond those that were named, the likelier it is meant."""
    found = []
    for piece in pieces:
        fitting = [each for each in piece.aspects if description.fits(each)]
        if description.has_sides:
            found += [
                structs.replace(piece, text=each.text, facing=each.facing) for each in fitting
            ]
        elif fitting:
            found.append(piece)
    return sorted(found, key=lambda piece: description.unnamed(piece.aspects[0]))
