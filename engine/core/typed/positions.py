"""A position to start from, written by hand."""

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from msgspec import Struct

from tabletrace.engine.core.guesses.assumptions import assumed_paths, is_given
from tabletrace.engine.core.states import copy_table, to_data
from tabletrace.engine.core.typed.balancing import (
    assign,
    balance,
    faults_of,
    impossible,
    problems_of,
    questions,
)
from tabletrace.engine.core.typed.counts import (
    Count,
    CountReader,
    StandIns,
    lacking_kinds,
    miscounted_supplies,
    put_at,
    with_stand_ins,
)
from tabletrace.engine.core.typed.mid_turn import IN_TURN, check_resumes
from tabletrace.engine.core.typed.spelling import Speller
from tabletrace.engine.core.typed.unseen import give_back, supplies_by_place
from tabletrace.engine.inputs.paths import parse_path, path_text, value_at
from tabletrace.engine.inputs.shapes import MISFIT, Reader, build, convert, fault_list, shape_of
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.table import Path, Seat, Table


class Position(Struct, frozen=True):
    """A partial `state` as it was typed in `origin`. It may say which of its paths are `assumed`.

    `in_turn` says how far a turn in progress has got. Unless it is `strict`, it is taken as release
    1 took it: only the invariants bar it, and nothing is asked or put right.
    """

    state: Mapping[str, Any]
    origin: str
    assumed: Any = ()
    in_turn: Any = None
    strict: bool = True

    @classmethod
    def of(cls, data: Mapping[str, Any], origin: str, *, strict: bool = True) -> "Position":
        """The whole output of `tt show --json` will do as well as its state."""
        in_turn = data.get(IN_TURN)
        if isinstance(data.get("state"), dict) and data.keys() & {"receipt", "assumed"}:
            state = _with_pools(data["state"], data.get("pools", {}), origin)
            return cls(state, origin, data.get("assumed", ()), in_turn, strict)
        state = {key: value for key, value in data.items() if key != IN_TURN}
        return cls(state, origin, (), in_turn, strict)


class Placed(Struct, frozen=True):
    """What a set-up stores of a position, beside its state."""

    assumed: tuple[str, ...] = ()
    unseen: dict[str, int] = {}
    in_turn: dict[str, Any] = {}


def place(
    game: AnyGame, table: Table[Any, Any], names: Mapping[Seat, str], position: Position
) -> Placed:
    """Lay a position over the table's initial state."""
    origin, initial = position.origin, copy_table(table)
    given, counts = _read(game, table, names, position)
    filled, stand_ins = given, StandIns()
    if counts:
        uncounted = copy_table(table)
        _lay(game, uncounted, given, origin)
        filled, stand_ins = with_stand_ins(game, uncounted, given, counts, origin)
    _lay(game, table, filled, origin)
    _square(game, table, filled, position)
    totals = {path: count.hidden for path, count in counts.items()}
    if problems := list(miscounted_supplies(game, table, totals)):
        raise impossible(origin, problems)
    in_turn = check_resumes(game, table, given[IN_TURN], origin) if IN_TURN in given else {}
    for supply in supplies_by_place(game, table).values():
        if supply.path in counts:
            put_at(given, supply.path, totals[supply.path])
    squared, deals = copy_table(table), [deal for deal, _ in stand_ins]
    for deal, piece in stand_ins:
        give_back(table, deal.place, deal.supply, piece)
    assumed = assumed_paths(game, squared, given, lacking_kinds(initial, table, deals))
    return Placed(
        tuple(sorted(set(map(path_text, [*_declared(table, position), *assumed])))),
        dict(Counter(path_text(deal.place.path) for deal in deals)),
        in_turn,
    )


def _with_pools(state: dict[str, Any], pools: Any, origin: str) -> dict[str, Any]:
    """A deck that is still given as a count is listed instead, with the cards of its hand."""
    if not isinstance(pools, dict):
        raise InputError(f"{origin}: pools must be a table of paths.")
    filled = deepcopy(state) if pools else state
    for text, pool in pools.items():
        value = value_at(state, path := parse_path(text))
        if isinstance(value, dict) and value.keys() == {"hidden"}:
            assign(filled, path, pool)
    return filled


def _read(
    game: AnyGame, table: Table[Any, Any], names: Mapping[Seat, str], position: Position
) -> tuple[dict[str, Any], dict[Path, Count]]:
    """What was typed, tidied and less its counts; and those, by path."""
    counter, counts = CountReader(game, table), dict[Path, Count]()

    def set_aside(text: str, value: Any) -> Any:
        path = tuple(text.split("."))
        if (count := counter.read(path, value)) is None:
            return value
        counts[path] = count
        return MISFIT if count.seen is None else count.seen

    shape, whole = shape_of(game.state_type), Reader()
    reader = Reader(Speller(game, table, names, strict=position.strict), set_aside)
    given = reader.read(position.state, shape, partial=True)
    data = MISFIT if given is MISFIT else whole.read(_merged(to_data(table.state), given), shape)
    if position.in_turn is not None and given is not MISFIT:
        if game.progress_type is None:
            raise InputError(f"{position.origin}: a position in {game.title} lies between turns.")
        given[IN_TURN] = reader.read(position.in_turn, shape_of(game.progress_type), IN_TURN)
    if misread := list((whole.faults | reader.faults).values()):
        # A table that lacks its counted pieces would have faults that the position has not.
        further = [] if counts or position.in_turn else _further_faults(game, table, data, given)
        raise fault_list(position.origin, [*misread, *further])
    return given, counts


def _lay(game: AnyGame, table: Table[Any, Any], given: Mapping[str, Any], origin: str) -> None:
    data = _merged(to_data(table.state), _state_in(given))
    table.state = build(data, game.state_type, origin)


def _square(
    game: AnyGame, table: Table[Any, Any], given: Mapping[str, Any], position: Position
) -> None:
    origin, strict = position.origin, position.strict
    with faults_of(origin):
        game.complete(table, given)
    balance(game, table, _state_in(given), origin, strict=strict, in_turn=IN_TURN in given)
    if strict:
        _derive(game, table, given, origin)


def _state_in(given: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in given.items() if key != IN_TURN}


def _derive(game: AnyGame, table: Table[Any, Any], given: Mapping[str, Any], origin: str) -> None:
    """Give each value that follows from others one that fits them, or ask which it is."""
    data = to_data(table.state)
    left_out = [
        each
        for each in game.derived_values(table)
        if each.fits and not is_given(given, parse_path(each.path))
    ]
    if asked := questions(left_out):
        raise fault_list(origin, asked, " leaves a doubt")
    if wrong := [
        each for each in left_out if value_at(data, parse_path(each.path)) not in each.fits
    ]:
        for each in wrong:
            assign(data, parse_path(each.path), each.fits[0])
        table.state = build(data, game.state_type, origin)
        balance(game, table, _state_in(given), origin, in_turn=IN_TURN in given)


def _further_faults(game: AnyGame, table: Table[Any, Any], data: Any, given: Any) -> list[str]:
    """What is wrong with as much of a position as could be read."""
    try:
        with faults_of(""):
            table.state = convert(data, game.state_type, "")
            game.complete(table, given)
            return problems_of(game, table, {}, strict=True)
    except InputError:
        return []


def _declared(table: Table[Any, Any], position: Position) -> Iterator[Path]:
    """Those of the position's own `assumed` paths that lie in the state, as scores do not."""
    texts = position.assumed
    if not isinstance(texts, list | tuple) or not all(isinstance(each, str) for each in texts):
        raise InputError(f"{position.origin}: assumed must be a list of paths.")
    fields = table.state.__struct_encode_fields__
    return (path for path in map(parse_path, texts) if path[0] in fields)


def _merged(base: Any, given: Any) -> Any:
    if isinstance(base, dict) and isinstance(given, dict):
        return base | {key: _merged(base.get(key), value) for key, value in given.items()}
    return given
