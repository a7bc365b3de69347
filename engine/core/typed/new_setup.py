"""A new game's terms, as they were typed, made into a set-up."""

import os
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import msgspec

from tabletrace.engine.core.components import build_box, shipped_box
from tabletrace.engine.core.setups import (
    RESERVED,
    Chance,
    Setup,
    check_options,
    check_rulings,
    seat_named,
    seats_for,
)
from tabletrace.engine.core.states import to_data
from tabletrace.engine.core.typed.positions import Placed, Position, place
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.data import read_data
from tabletrace.engine.inputs.tags import as_value, check_tags
from tabletrace.engine.inputs.text import PathLike, fold, is_name, is_printable, tidy_name
from tabletrace.engine.kit.errors import InputError, unknown
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.table import Seat, Table

Data = Mapping[str, Any] | PathLike
"""Plain data, or the path of a TOML or JSON file that holds it."""


def make_setup(
    game: AnyGame,
    players: int | None = None,
    *,
    names: Sequence[str] = (),
    seed: str | int | None = None,
    chance: Chance = "seeded",
    options: Mapping[str, str] | None = None,
    rulings: Mapping[str, str] | None = None,
    components: Data | None = None,
    position: Data | None = None,
    tags: Mapping[str, str | int] | None = None,
    bots: Mapping[str, str] | None = None,
    strict: bool = True,
) -> Setup:
    """A checked set-up. Without `players`, the names or the position give the count."""
    if isinstance(players, str) or isinstance(names, str):
        raise InputError('Give the players as a number, and the names as a list: ["Anna", "Ben"].')
    data, origin = _load(position, "The position")
    typed = None if data is None else Position.of(data, origin, strict=strict)
    seats = seats_for(game, players, names, typed.state if typed else None)
    named = _names(seats, names)
    options = _with_seats(game, options or {}, named)
    if components is None:
        box, asked = shipped_box(game), check_options(game, options)
        chosen = dict(_shipped_options(game, len(seats), *asked.items()))
    else:
        box = build_box(game, *_load(components, "The components"))
        chosen = game.configure(len(seats), check_options(game, options), box)
    readings = {ruling.name: ruling.default for ruling in game.rulings}
    readings |= {**game.preset_rulings(chosen), **check_rulings(game, rulings or {})}
    state, placed = None, Placed()
    if typed:
        table = Table(game.initial(seats, chosen, box), box, seats, chosen, readings)
        placed = place(game, table, named, typed)
        state = table.state
    return Setup(
        game.name, seats, named, chosen, readings, _seed(seed, chance),
        _shipped_json(game) if components is None else _raw(box), _raw(state), placed.assumed,
        check_tags(tags or {}), bots_by_seat(bots or {}, seats, named),
        placed.unseen, placed.in_turn,
    )  # fmt: skip


def bots_by_seat(
    bots: Mapping[str, str], seats: Sequence[Seat], names: Mapping[Seat, str]
) -> dict[Seat, str]:
    """The bots' names as a set-up stores them."""
    return dict(sorted((seat_named(who, seats, names), as_value(bot)) for who, bot in bots.items()))


def _with_seats(
    game: AnyGame, options: Mapping[str, str], names: Mapping[Seat, str]
) -> dict[str, str]:
    """An option that takes a seat takes a player's name as well."""
    seats = {fold(name): seat for seat, name in names.items()}
    choices = {option.name: option.choices for option in game.options}

    def read(name: str, value: str) -> str:
        word, known = fold(str(value)), choices.get(fold(name), ())
        is_seat = word in seats and word not in known and (not known or seats[word] in known)
        return seats[word] if is_seat else value

    return {name: read(name, value) for name, value in options.items()}


def _names(seats: tuple[Seat, ...], typed: Sequence[str]) -> dict[Seat, str]:
    names = [tidy_name(name) for name in typed]
    for name in names:
        if len(name) > limits.NAME_CHARS or not is_name(name):
            raise InputError(
                f"A name is 1 to {limits.NAME_CHARS} printable characters; {name[:80]!r} is not."
            )
        if RESERVED.fullmatch(fold(name)):
            raise InputError(f"'{name}' could be taken for a seat or a keyword. Use another name.")
    if len(set(map(fold, names))) < len(names):
        raise InputError("Two players have the same name. Give each a different one.")
    return dict(zip(seats, names, strict=False))


def _seed(seed: str | int | None, chance: Chance) -> str | None:
    if chance not in ("seeded", "manual"):
        raise unknown("kind of chance", chance, ("seeded", "manual"))
    if chance == "manual":
        if seed is not None:
            raise InputError("A game with manual chance takes no seed. Leave out one or the other.")
        return None
    text = os.urandom(16).hex() if seed is None else fold(str(seed))
    if not 0 < len(text) <= limits.MOVE_CHARS or not is_printable(text):
        raise InputError(f"A seed is 1 to {limits.MOVE_CHARS} printable characters.")
    return text


def _load(data: Data | None, origin: str) -> tuple[dict[str, Any] | None, str]:
    if data is None:
        return None, origin
    if isinstance(data, Mapping):
        return to_data(data), origin
    return read_data(data), os.fspath(data)


@lru_cache
def _shipped_options(game: AnyGame, players: int, *options: tuple[str, str]) -> Mapping[str, str]:
    """Checking options can cost as much as several moves, and a bot may start millions of games."""
    return game.configure(players, dict(options), shipped_box(game))


@cache
def _shipped_json(game: AnyGame) -> msgspec.Raw:
    return _raw(shipped_box(game))


def _raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))
