"""The routes under a game's links. Each acts through its role's permission, and no other."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, structs
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tabletrace import engine
from tabletrace.cli.web import limits, workers
from tabletrace.cli.web.hall import Hall, Link
from tabletrace.cli.web.http import B, Body, Door, asset, json, read_body, whole_page
from tabletrace.cli.web.workers import RECORD, WATCH
from tabletrace.engine.kit import Panel

_RECENT_LINES = 20
_HEARTBEAT_SECONDS = 15


class Move(Body):
    move: str
    decision: str | None = None
    waive: tuple[str, ...] = ()
    reason: str = ""


class About(Body):
    event: int


class Answer(About):
    seat: str
    agree: bool


class Complaint(About):
    text: Annotated[str, Meta(max_length=limits.CALL_CHARS)] = ""


def _admit(request: Request) -> Link:
    hall: Hall = request.app.state.hall
    if not (link := hall.link(request.path_params["key"])):
        raise HTTPException(404)
    request.scope["facts"].update(table=link.table.file.name, role=link.role)
    link.allowance.spend()
    if request.method == "POST" and link.role == WATCH:
        raise engine.Forbidden("This link is for watching.")
    return link


door = Door("/at/{key}", _admit)


@door.route("GET", "")
async def page(request: Request, link: Link) -> Response:
    return asset("table.html")


@door.route("GET", "/state")
async def state(request: Request, link: Link) -> Response:
    await link.table.catch_up()
    return await _state(link)


@door.route("POST", "/move")
async def move(request: Request, link: Link) -> Response:
    asked, table = await _read(request, link, Move), link.table
    if link.role == RECORD:
        with link.allowance.jobs.taken():
            job = table.file, table.game.identity, *structs.astuple(asked)
            await table.crews.recorders.run(workers.record, *job)
        await table.catch_up()
    elif asked.waive or asked.reason:
        raise engine.Forbidden("A player waives no rule. Call the arbiter.")
    else:
        await table.play(link.role, asked.move, asked.decision)
    return await _state(link)


@door.route("POST", "/check")
async def check(request: Request, link: Link) -> Response:
    await link.table.check(link.role, (await _read(request, link, Move)).move)
    return json({})


@door.route("POST", "/take-back")
async def take_back(request: Request, link: Link) -> Response:
    await link.table.take_back(link.role, (await _read(request, link, About)).event)
    return await _state(link)


@door.route("POST", "/ask")
async def ask(request: Request, link: Link) -> Response:
    await link.table.ask_table(_seat(link), (await _read(request, link, About)).event)
    return await _state(link)


@door.route("POST", "/answer")
async def answer(request: Request, link: Link) -> Response:
    seat, given = _seat(link), await _read(request, link, Answer)
    await link.table.answer_request(seat, given.seat, given.event, given.agree)
    return await _state(link)


@door.route("POST", "/call")
async def call(request: Request, link: Link) -> Response:
    complaint = await _read(request, link, Complaint)
    await link.table.call_arbiter(link.role, complaint.event, complaint.text.strip())
    return await _state(link)


@door.route("GET", "/pieces")
async def pieces(request: Request, link: Link) -> Response:
    return json(await asyncio.to_thread(link.table.access[link.role].pieces))


@door.route("GET", "/sheet")
async def sheet(request: Request, link: Link) -> Response:
    table = link.table
    with link.allowance.jobs.taken():
        return whole_page(await table.crews.pages.run(engine.render_sheet, table.game.record))


@door.route("GET", "/replay")
async def replay(request: Request, link: Link) -> Response:
    table = link.table
    with link.allowance.jobs.taken():
        job = table.file, table.game.identity, link.role
        return whole_page(await table.crews.pages.run(workers.page, *job))


@door.route("GET", "/file")
async def file(request: Request, link: Link) -> Response:
    table = link.table
    with link.allowance.jobs.taken():
        data = await table.crews.pages.run(workers.finished_file, table.file, table.game.identity)
    saved_as = {"Content-Disposition": f'attachment; filename="{table.terms.game}.db"'}
    return Response(data, headers=saved_as, media_type="application/vnd.sqlite3")


@door.route("GET", "/events")
async def events(request: Request, link: Link) -> Response:
    last = request.headers.get("last-event-id", "")
    is_number = last.isascii() and last.isdigit() and len(last) < 10
    return _Stream(link, int(last) if is_number else None)


class _Stream(StreamingResponse):
    """Each message is the whole state, so a page that has missed some needs only the next."""

    def __init__(self, link: Link, last_seen: int | None) -> None:
        unbuffered = {"X-Accel-Buffering": "no"}
        super().__init__(self._messages(last_seen), 200, unbuffered, "text/event-stream")
        self._link = link

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._link.allowance.streams.taken():
            await super().__call__(scope, receive, send)

    async def _messages(self, last_seen: int | None) -> AsyncIterator[bytes]:
        link = self._link
        panels: Sequence[Panel] = ()
        while True:
            changed = link.table.changed
            shown = await link.table.screen(link.role)
            if not link.is_valid:
                return
            data = msgspec.json.encode(_told(link, shown, last_seen, panels))
            yield b"retry: 1000\nid: %d\ndata: %s\n\n" % (shown.table.event, data)
            last_seen, panels = shown.table.event, shown.panels
            while not await _within_a_heartbeat(changed):
                yield b": still here\n\n"


async def _within_a_heartbeat(changed: asyncio.Event) -> bool:
    try:
        async with asyncio.timeout(_HEARTBEAT_SECONDS):
            return await changed.wait()
    except TimeoutError:
        return False


async def _read(request: Request, link: Link, kind: type[B]) -> B:
    """A link may be replaced while its request is still on the way."""
    body = await read_body(request, kind)
    if not link.is_valid:
        raise HTTPException(404)
    return body


def _seat(link: Link) -> str:
    if link.role == RECORD:
        raise engine.Forbidden("Only a player can do that.")
    return link.role


async def _state(link: Link) -> Response:
    return json(_told(link, await link.table.screen(link.role)))


def _told(
    link: Link, shown: engine.Screen, last_seen: int | None = None, sent: Sequence[Panel] = ()
) -> dict[str, Any]:
    """The table's JSON, and under `screen` what the page draws. A panel just `sent` is null."""
    table, head, drawn = link.table, shown.table.event, structs.asdict(shown)
    own = (each.event for each in reversed(shown.log) if each.actor == link.role)
    wanted = min(head - _RECENT_LINES, next(own, head), head if last_seen is None else last_seen)
    for name in ("table", "log", "moves", "decision"):
        del drawn[name]
    drawn |= {
        "panels": [
            None if place < len(sent) and sent[place] == panel else panel
            for place, panel in enumerate(shown.panels)
        ],
        "role": link.role,
        "identity": table.game.identity,
        "status": shown.table.status,
        "notice": table.terms.notice,
        "bots": table.papers.bots,
        "calls": [each for each in table.papers.calls if each.role == link.role],
        "request": table.open_request(),
    }
    return {
        **shown.table.as_json(),
        "moves": shown.moves,
        "decision": shown.decision,
        "log": shown.log[max(0, wanted, head + 1 - limits.LOG_LINES) :],
        "screen": drawn,
    }
