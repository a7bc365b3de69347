"""The set-up: all that a replay needs. `typed/new_setup.py` makes a new one."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, TypeVar

import msgspec

from tabletrace.engine.core.states import copy_table, leaves
from tabletrace.engine.core.typed.mid_turn import rest_of_turn
from tabletrace.engine.core.typed.unseen import deal_stand_ins, unseen_deals
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.paths import parse_path, path_text
from tabletrace.engine.inputs.tags import could_be_stored
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.errors import InputError, unknown
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.steps import Steps
from tabletrace.engine.kit.table import Seat, Table, label

Chance = Literal["seeded", "manual"]

_NULL = msgspec.Raw(b"null")
_HUGE_NUMBER = 10 * limits.NUMBER
_LONG_NUMBER = re.compile(rb"[0-9](?:[eE]|[0-9]{%d})" % (len(str(_HUGE_NUMBER)) - 1))
"""JSON without this holds no huge number, and so need not be decoded."""
RESERVED = re.compile(r"p\d+|\d+|arbiter|draw( .*)?")
_STORED_NAME = re.compile(
    rf"(?!(?:{RESERVED.pattern})\Z)"
    rf"[^\x00-\x1f\x7f-\xa0\u200b\u200e\u200f\u2028-\u202f\u2060-\u206f]{{1,{limits.NAME_CHARS}}}",
    re.ASCII | re.IGNORECASE,
)
T = TypeVar("T", bound=Table[Any, Any])


class Setup(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The payload of event 0. `seed` is None where chance is typed in.

    `assumed` has the paths of the position that were left out, and got a default or a guess.
    `unseen` has how many pieces it only counted at each path; they lie in their supply, to be
    dealt. `in_turn` says how far its turn has got.
    `bots` names the bots that were seated. It is a record, and never loads one.
    """

    game: str
    seats: tuple[Seat, ...]
    names: dict[Seat, str]
    options: dict[str, str]
    rulings: dict[str, str]
    seed: str | None
    components: msgspec.Raw = _NULL
    position: msgspec.Raw = _NULL
    assumed: tuple[str, ...] = ()
    tags: dict[str, str] = {}
    bots: dict[Seat, str] = {}
    unseen: dict[str, int] = {}
    in_turn: dict[str, Any] = {}

    @property
    def has_position(self) -> bool:
        return self.position != _NULL

    def seat(self, word: str) -> Seat:
        return seat_named(word, self.seats, self.names)

    def find_seat(self, word: str) -> Seat | None:
        return _find_seat(word, self.seats, self.names)

    def label(self, seat: Seat) -> str:
        return label(seat, self.names)


def seat_named(word: str, seats: Sequence[Seat], names: Mapping[Seat, str]) -> Seat:
    """The seat that `word` names, by its id or its player's name."""
    if (seat := _find_seat(word, seats, names)) is None:
        raise unknown("seat or player", word, _seats_by_word(seats, names))
    return seat


def _find_seat(word: str, seats: Sequence[Seat], names: Mapping[Seat, str]) -> Seat | None:
    if word in seats:
        return word
    from tabletrace.engine.core.reading.speakers import seat_like

    return _seats_by_word(seats, names).get(fold(word)) or seat_like(word, seats, names)


def _seats_by_word(seats: Sequence[Seat], names: Mapping[Seat, str]) -> dict[str, Seat]:
    return {seat: seat for seat in seats} | {fold(name): seat for seat, name in names.items()}


def check_setup(game: AnyGame, setup: Setup) -> None:
    """Refuse a stored set-up that `make_setup` could not have made."""
    if setup.seats != seats_for(game, len(setup.seats), (), None):
        raise InputError("its seats are misnamed.")
    if setup.names and not _could_be_named(setup):
        raise InputError("its players are misnamed.")
    if not could_be_stored(setup.tags):
        raise InputError("its tags are not as Tabletrace writes them.")
    if not could_be_stored(setup.bots) or not setup.bots.keys() <= set(setup.seats):
        raise InputError("its bots are misnamed.")
    check_options(game, setup.options)
    check_rulings(game, setup.rulings)
    if _holds_huge_number(bytes(setup.components)) or _holds_huge_number(bytes(setup.position)):
        raise InputError(f"it holds a number over the limit of {limits.NUMBER:,}.")
    fields = game.state_type.__struct_encode_fields__ if setup.has_position else ()
    if any(parse_path(path)[0] not in fields for path in setup.assumed):
        raise InputError("it assumes what is no part of its position.")
    if setup.has_position:
        _check_position(game, setup)
    elif setup.unseen or setup.in_turn:
        raise InputError("it says more of a position that it has not got.")


def _check_position(game: AnyGame, setup: Setup) -> None:
    table = open_table(game, setup)
    deals = unseen_deals(game, table, setup.unseen)
    if Counter(path_text(deal.place.path) for deal in deals).items() != setup.unseen.items():
        raise InputError("it counts what is no hidden part of its position.")
    deal_stand_ins(table, deals)
    if problems := list(game.invariants(table)):
        raise InputError(f"its position is impossible: {problems[0]}.")


def open_table(game: AnyGame, setup: Setup) -> Table[Any, Any]:
    """The table as the set-up leaves it, before any draw."""
    box = _box(game, bytes(setup.components))
    options = {option.name: option.default for option in game.options} | setup.options
    rulings = {each.name: each.legacy or each.default for each in game.rulings} | setup.rulings
    if setup.has_position:
        state = msgspec.json.decode(setup.position, type=game.state_type)
    else:
        state = game.initial(setup.seats, options, box)
    return Table(state, box, setup.seats, options, rulings)


def lend_box(game: AnyGame, setup: Setup, table: T) -> T:
    """Give a table that goes to a bot its own components, so that it cannot change the rules'."""
    table.box = _spare_box(game, bytes(setup.components))
    return table


@lru_cache(maxsize=8)
def _spare_box(game: AnyGame, components: bytes) -> Any:
    return game.box_type and msgspec.json.decode(components, type=game.box_type)


def first_steps(game: AnyGame, setup: Setup, table: Table[Any, Any]) -> Steps:
    """What a position calls for before its state does: its counts, and the rest of its turn."""
    deals = unseen_deals(game, table, setup.unseen)
    if not setup.in_turn:
        return deals
    deal_stand_ins(dealt := copy_table(table), deals)
    return [*deals, *rest_of_turn(game, dealt, setup.in_turn)]


def check_rulings(game: AnyGame, typed: Mapping[str, str]) -> dict[str, str]:
    known = {ruling.name: ruling for ruling in game.rulings}
    checked = {fold(name): fold(value) for name, value in typed.items()}
    for name, value in checked.items():
        if name not in known:
            raise unknown(f"{game.title} ruling", name, known)
        if value not in known[name].choices:
            raise unknown(f"{name} value", value, known[name].choices)
    return checked


_last_box: dict[AnyGame, tuple[bytes, Any]] = {}


def _box(game: AnyGame, data: bytes) -> Any:
    """Games with the same components share one box, and with it the box's indexes."""
    if game.box_type is None:
        return None
    if game not in _last_box or _last_box[game][0] != data:
        _last_box[game] = data, msgspec.json.decode(data, type=game.box_type)
    return _last_box[game][1]


@lru_cache(maxsize=8)
def _holds_huge_number(data: bytes) -> bool:
    if not _LONG_NUMBER.search(data):
        return False
    numbers = (leaf for leaf in leaves(msgspec.json.decode(data)) if isinstance(leaf, int | float))
    return any(abs(number) >= _HUGE_NUMBER for number in numbers)


def seats_for(
    game: AnyGame, players: int | None, names: Sequence[str], position: Mapping[str, Any] | None
) -> tuple[Seat, ...]:
    span = f"{game.players[0]} to {game.players[-1]}" if game.players[1:] else str(game.players[0])
    if players is None:
        seated = (position or {}).get("players")
        players = len(names) or max(len(seated) if isinstance(seated, dict) else 0, game.players[0])
    if players not in game.players:
        raise InputError(f"{game.title} is for {span} players, not {players}.")
    if names and len(names) != players:
        raise InputError(f"There are {len(names)} names for {players} players. Give one a seat.")
    return tuple(f"p{number}" for number in range(1, players + 1))


def _could_be_named(setup: Setup) -> bool:
    """Whether `make_setup` takes these names. It asks no Unicode table, as Pythons differ."""
    names = setup.names.values()
    return (
        tuple(setup.names) == setup.seats
        and all(_STORED_NAME.fullmatch(name) and all(name.split(" ")) for name in names)
        and len({name.encode().lower() for name in names}) == len(names)
    )


def check_options(game: AnyGame, typed: Mapping[str, str]) -> dict[str, str]:
    known = {option.name: option for option in game.options}
    options = {name: option.default for name, option in known.items()}
    for typed_name, typed_value in typed.items():
        name, value = fold(typed_name), fold(str(typed_value))
        if name not in known:
            raise unknown(f"{game.title} option", name, known)
        if known[name].choices and value not in known[name].choices:
            raise unknown(f"{name} value", value, known[name].choices)
        options[name] = value
    return options
