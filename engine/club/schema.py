"""The index's tables and views. Each Struct is a row, whose columns docs/club.md explains."""

import re
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from msgspec import Struct, json, structs

from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.index_tables import IndexTable
from tabletrace.engine.kit.table import Seat

Values = tuple[Any, ...]
"""A row as SQLite takes it."""


class GameRow(Struct):
    game: str
    players: int
    over: bool
    receipt: str
    event: str | None
    round: str | None
    table: str | None
    date: str | None
    arbiter: str | None
    tags: dict[str, str]
    options: dict[str, str]
    started: str
    turns: int
    assumed: bool
    flags: list[str]


class SeatRow(Struct):
    seat: Seat
    name: str | None
    bot: str | None
    role: str | None
    score: int | None
    won: bool | None
    place: int | None
    team: Seat
    forfeit: bool
    assumed: bool
    counted: int | None


class EventRow(Struct):
    event: int
    turn: int
    round: int
    seat: Seat | None
    kind: str
    verb: str
    text: str
    rule: str | None
    reason: str | None
    origin: str | None


class ScoreItemRow(Struct):
    seat: Seat
    label: str
    points: int
    rule: str | None


class TurnScoreRow(Struct):
    turn: int
    round: int
    seat: Seat
    score: int | None


class ActRow(Struct):
    event: int
    turn: int
    time: str
    act: str
    seat: Seat | None
    rule: str | None
    about: int | None
    remedy: str | None
    points: int | None
    text: str
    reason: str | None
    abandoned: bool


class Moment(Struct):
    """The columns that come before a title's own."""

    event: int
    turn: int
    round: int
    assumed: bool


PARTS: dict[str, type[Struct]] = {
    "seats": SeatRow,
    "events": EventRow,
    "score_items": ScoreItemRow,
    "turn_scores": TurnScoreRow,
    "acts": ActRow,
}
"""The tables that every game has rows in, under its `game_id`."""
KEYS = {
    "seats": ("game_id", "seat"),
    "events": ("game_id", "event"),
    "turn_scores": ("game_id", "turn", "seat"),
}
SEARCHED = {"events": ("text", "reason"), "acts": ("text", "reason")}

VIEWS = {
    "results": """
        SELECT game_id, game, players, event, round, date, seat, coalesce(name, bot) AS player,
            role, score, place, won, forfeit
        FROM games JOIN seats ON seats.game_id = games.id
        WHERE over AND NOT games.assumed""",
    "head_to_head": """
        SELECT game, coalesce(a.name, a.bot) AS player, coalesce(b.name, b.bot) AS opponent,
            count(*) AS played, sum(a.place < b.place) AS ahead, sum(a.place > b.place) AS behind
        FROM games
        JOIN seats AS a ON a.game_id = games.id
        JOIN seats AS b ON b.game_id = games.id AND b.team != a.team
        WHERE a.place IS NOT NULL AND player != opponent
        GROUP BY game, player COLLATE NOCASE, opponent COLLATE NOCASE""",
    # A breach that stood and was then punished is one foul.
    "fouls": """
        SELECT acts.game_id, game, coalesce(about, acts.event) AS event, acts.rule,
            coalesce(
                max(CASE WHEN act = 'waiver' THEN acts.seat END),
                max(CASE WHEN events.kind = 'decision' THEN events.seat END),
                max(CASE WHEN coalesce(points, 0) <= 0 THEN acts.seat END)
            ) AS seat
        FROM acts JOIN games ON games.id = acts.game_id
        LEFT JOIN events ON events.game_id = acts.game_id AND events.event = about
        WHERE acts.rule IS NOT NULL
            AND (act = 'waiver' OR remedy != 'dismissal' AND NOT abandoned)
        GROUP BY acts.game_id, coalesce(about, acts.event), acts.rule""",
    "left_out": """
        SELECT one.file, coalesce(one.problem, 'It is a copy of ' || other.file || '.') AS why
        FROM _files AS one LEFT JOIN _files AS other ON other.id = one.copy_of
        WHERE why IS NOT NULL""",
}


def title_table(game: AnyGame, table: IndexTable[Any, Any]) -> tuple[str, dict[str, type]]:
    """The name and the columns of a table that a title declares."""
    name = re.sub(r"\W", "_", f"{game.name}_{table.name}")
    own, ours = columns(table.row), columns(Moment)
    if taken := own.keys() & {"id", "game_id", *ours}:
        raise InputError(f"The index gives {name} its column {min(taken)}. Rename the game's own.")
    return name, {**ours, **own}


@cache
def columns(row: type[Struct]) -> Mapping[str, type]:
    """Each field's type as sqlite-utils knows it."""
    return {field.name: _plain(field.type) for field in structs.fields(row)}


def values(row: Struct) -> Values:
    fields, kinds = structs.astuple(row), columns(type(row)).values()
    if dict not in kinds:
        return fields
    return tuple(
        json.encode(field).decode() if kind is dict and field is not None else field
        for field, kind in zip(fields, kinds, strict=True)
    )


def _plain(hint: Any) -> type:
    """`dict` stands for whatever is stored as JSON."""
    if get_origin(hint) in (Union, UnionType):
        kinds = {_plain(each) for each in get_args(hint) if each is not NoneType}
    elif get_origin(hint) is Literal:
        kinds = set(map(type, get_args(hint)))
    else:
        kinds = {hint}
    kind = kinds.pop()
    return kind if not kinds and kind in (bool, int, float, str) else dict
