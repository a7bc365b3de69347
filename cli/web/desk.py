"""The routes under the desk's link, for the host and the arbiter, who may see everything."""

import asyncio
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal

import segno
from msgspec import Meta, structs
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tabletrace import engine
from tabletrace.cli.web import limits, tools
from tabletrace.cli.web.hall import Hall
from tabletrace.cli.web.http import Body, Door, asset, json, read_body, readable, whole_page
from tabletrace.cli.web.table import Table
from tabletrace.cli.web.workers import WATCH
from tabletrace.engine.kit import unknown

_FACTS = "event", "turn", "over", "to_act", "winners", "status", "receipt", "tags"


class NewGame(Body):
    game: str
    players: Annotated[int, Meta(le=99)] | None = None
    names: tuple[str, ...] = ()
    bots: dict[str, str] = {}
    options: dict[str, str] = {}
    rulings: dict[str, str] = {}
    tags: dict[str, str] = {}
    chance: Literal["seeded", "manual"] = "seeded"
    seed: str | None = None


class Role(Body):
    role: str


class Seating(Body):
    seat: str
    bot: str | None = None


class Reply(Body):
    call: Annotated[int, Meta(ge=0)]
    answer: Annotated[str, Meta(max_length=limits.CALL_CHARS)] = ""


class Use(Body):
    tool: str
    fields: dict[str, str] = {}
    branch: str = "main"
    expect: str | None = None


def _admit(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    if not hall.is_desk(request.path_params["key"]):
        raise HTTPException(404)
    request.scope["facts"]["role"] = "desk"
    hall.desk_allowance.spend()
    return hall


door = Door("/desk/{key}", _admit)


@door.route("GET", "")
async def desk(request: Request, hall: Hall) -> Response:
    return asset("desk.html")


@door.route("GET", "/catalogue")
async def catalogue(request: Request, hall: Hall) -> Response:
    games = await asyncio.to_thread(_games) if hall.is_folder else []
    return json({"games": games, "bots": list(hall.bots), "tools": tools.TOOLS})


@door.route("GET", "/state")
async def tables(request: Request, hall: Hall) -> Response:
    summaries = [await _summary(hall, table) for table in list(hall.tables.values())]
    return json({"tables": summaries, "problems": list(map(readable, hall.unreadable.values()))})


@door.route("POST", "/renew")
async def renew_desk(request: Request, hall: Hall) -> Response:
    await asyncio.to_thread(hall.renew_desk_link)
    return json({"desk": hall.desk_address})


@door.route("POST", "/tables")
async def start_game(request: Request, hall: Hall) -> Response:
    setup = structs.asdict(await read_body(request, NewGame))
    bots: dict[str, str] = setup.pop("bots")
    seats = [f"p{place + 1}" for place in range(setup["players"] or len(setup["names"]))]
    for seat, bot in bots.items():
        _check_seating(hall, seats, seat, bot)
    table = await hall.start_game(**setup)
    table.papers.bots = bots
    await table.save()
    return json(await _summary(hall, table))


@door.route("GET", "/tables/{id}")
async def one_table(request: Request, hall: Hall) -> Response:
    table = _table(request, hall)
    await table.catch_up()
    names = await asyncio.to_thread(engine.branch_names, table.game.record)
    log = (await table.screen(WATCH)).log
    return json({**await _summary(hall, table), "log": log[-limits.LOG_LINES :], "branches": names})


@door.route("GET", "/tables/{id}/qr/{role}")
async def qr_code(request: Request, hall: Hall) -> Response:
    table, role = _table(request, hall), request.path_params["role"]
    if role not in table.roles:
        raise HTTPException(404)
    code = segno.make_qr(hall.address(table, role), error="m")
    return json({"image": code.svg_data_uri(light="#fff", omitsize=True)})


@door.route("POST", "/tables/{id}/renew")
async def renew_link(request: Request, hall: Hall) -> Response:
    table, role = _table(request, hall), (await read_body(request, Role)).role
    if role not in table.roles:
        raise unknown("link for", role, table.roles)
    await hall.renew_link(table, role)
    return json(await _summary(hall, table))


@door.route("POST", "/tables/{id}/seat")
async def seat_bot(request: Request, hall: Hall) -> Response:
    table, seating = _table(request, hall), await read_body(request, Seating)
    _check_seating(hall, table.terms.seats, seating.seat, seating.bot)
    table.papers.bots.pop(seating.seat, None)
    if seating.bot is not None:
        table.papers.bots[seating.seat] = seating.bot
    table.problem = ""
    await table.save()
    return json(await _summary(hall, table))


@door.route("POST", "/tables/{id}/reply")
async def reply(request: Request, hall: Hall) -> Response:
    table, given = _table(request, hall), await read_body(request, Reply)
    if given.call >= len(table.papers.calls):
        raise engine.InputError("There is no such call.")
    table.papers.calls[given.call].answer = given.answer.strip()
    await table.save()
    return json(await _summary(hall, table))


@door.route("POST", "/tables/{id}/tool")
async def use_tool(request: Request, hall: Hall) -> Response:
    table, use = _table(request, hall), await read_body(request, Use)
    given = tools.arguments(use.tool, use.fields, use.branch, use.expect)
    with hall.desk_allowance.jobs.taken():
        text = await hall.crews.desk.run(tools.use, use.tool, table.file, use.branch, given)
    await table.catch_up()
    return json({"text": readable(text)})


@door.route("GET", "/tables/{id}/replay")
async def revealed_replay(request: Request, hall: Hall) -> Response:
    record = _table(request, hall).game.record.revealed()
    with hall.desk_allowance.jobs.taken():
        return whole_page(await hall.crews.desk.run(engine.render_page, record))


@door.route("GET", "/tables/{id}/report")
async def report(request: Request, hall: Hall) -> Response:
    record = _table(request, hall).game.record
    with hall.desk_allowance.jobs.taken():
        return whole_page((await hall.crews.desk.run(engine.report, record)).html)


def _table(request: Request, hall: Hall) -> Table:
    for table in hall.tables.values():
        if table.id == request.path_params["id"]:
            request.scope["facts"]["table"] = table.file.name
            return table
    raise HTTPException(404)


def _check_seating(hall: Hall, seats: Sequence[str], seat: str, bot: str | None) -> None:
    if seat not in seats:
        raise unknown("seat", seat, seats)
    if bot is not None and bot not in hall.bots:
        raise unknown("bot", bot, hall.bots)


async def _summary(hall: Hall, table: Table) -> dict[str, Any]:
    """What the whole table sees, so that a host who plays can keep the desk open."""
    shown = await table.screen(WATCH)
    return {
        **hall.addresses(table),
        **{name: getattr(shown.table, name) for name in _FACTS},
        "id": table.id,
        "file": readable(table.file.name),
        "title": shown.title,
        "round": shown.round,
        "names": shown.names,
        "colours": shown.colours,
        "bots": table.papers.bots,
        "calls": table.papers.calls,
        "problem": readable(table.problem),
    }


@cache
def _games() -> list[engine.GameInfo]:
    return list(map(engine.game_info, engine.list_games()))
