"""What every request and answer has in common: routes, bodies, errors and headers."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import cache, wraps
from html import escape
from importlib.resources import files
from traceback import extract_tb
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tabletrace import engine
from tabletrace.cli.output import complain, refusal_json
from tabletrace.cli.web import limits
from tabletrace.cli.web.request_log import RequestLog

B = TypeVar("B", bound=Struct)
K = TypeVar("K")
Handler = Callable[[Request, K], Awaitable[Response]]

_NO_FRAMES = "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    f" img-src 'self' data:; connect-src 'self'; {_NO_FRAMES}",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_SHARED = ("board.css", "board.js")
_OWN_POLICY = re.compile(r'http-equiv="Content-Security-Policy" content="([^"]*)"')
_NOT_FOUND = "There is nothing at this link. It may have been replaced: ask the host for yours."


class Door(Generic[K]):
    """The `routes` under one kind of link. `admit` finds what a key opens, or raises."""

    def __init__(self, prefix: str, admit: Callable[[Request], K]) -> None:
        self.routes: list[Route] = []
        self._prefix, self._admit = prefix, admit

    def route(self, method: str, path: str) -> Callable[[Handler[K]], Handler[K]]:
        def register(handler: Handler[K]) -> Handler[K]:
            @wraps(handler)
            async def endpoint(request: Request) -> Response:
                return await handler(request, self._admit(request))

            self.routes.append(Route(self._prefix + path, endpoint, methods=[method]))
            return handler

        return register


class Body(Struct, forbid_unknown_fields=True):
    """The base of what a request may carry."""


async def read_body(request: Request, kind: type[B]) -> B:
    data = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > limits.BODY_BYTES:
                    raise HTTPException(413, f"A request is at most {limits.BODY_BYTES:,} bytes.")
        return msgspec.json.decode(data or b"{}", type=kind)
    except (TimeoutError, ClientDisconnect) as error:
        raise HTTPException(408, "The request did not arrive in time.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"That is not a request that is known here: {error}.") from error


def json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def whole_page(html: str) -> Response:
    """A page that holds its own script and style, under the policy that it states."""
    stated = _OWN_POLICY.search(html)
    policy = stated[1] if stated else "default-src 'none'; style-src 'unsafe-inline'"
    return HTMLResponse(html, headers={"Content-Security-Policy": f"{policy}; {_NO_FRAMES}"})


def asset(name: str) -> Response:
    if name not in _assets():
        raise HTTPException(404)
    return Response(_assets()[name], media_type=_TYPES[name.rpartition(".")[2]])


@cache
def _assets() -> dict[str, bytes]:
    """The board is drawn by the same script and style as in the page that `tt view` writes."""
    page = files("tabletrace.engine") / "projections" / "page"
    found = [*(files("tabletrace.cli.web") / "static").iterdir(), *map(page.joinpath, _SHARED)]
    return {each.name: each.read_bytes() for each in found}


async def _failure(request: Request, error: Exception) -> Response:
    """A page for a person who has followed a link, and otherwise JSON."""
    if isinstance(error, engine.IllegalMove):
        cited = [each.citation for each in error.refusals]
        return json({"error": str(error), **refusal_json(error), "citations": cited}, 409)
    status, words = _complaint(request, error)
    if "text/html" in request.headers.get("accept", ""):
        answer = whole_page(_assets()["failure.html"].decode().replace("$words", escape(words)))
        answer.status_code = status
    else:
        answer = json({"error": words}, status)
    if isinstance(error, HTTPException):
        answer.headers.update(error.headers or {})
    return answer


def _complaint(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, _NOT_FOUND if error.status_code == 404 else error.detail
    if isinstance(error, engine.Forbidden):
        return 403, str(error)
    if isinstance(error, engine.Declined | engine.InputError):
        return 409, readable(str(error))
    if request.scope["facts"].get("role") == "desk":
        return 503, readable(str(error))
    # The engine's own words would name the host's files, and perhaps a card.
    return 503, "The game cannot be read just now. Tell the host."


FAILURES = dict.fromkeys([HTTPException, engine.TabletraceError], _failure)


def readable(words: str) -> str:
    """The name of a file need not be valid Unicode."""
    return words.encode(errors="replace").decode()


class Gate:
    """Puts the headers on every answer, and tells the log of it."""

    def __init__(self, app: ASGIApp, log: RequestLog | None) -> None:
        self._app, self._log = app, log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, facts = time.perf_counter(), scope.setdefault("facts", {})

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                facts["status"] = message["status"]
                if self._log:
                    self._log.add(scope, time.perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_guarded)
        except Exception as error:
            # The exception's own words are left out, since they may name a card.
            where = extract_tb(error.__traceback__)[-1]
            complain(f"Tabletrace met a fault of its own ({type(error).__name__} in {where.name}).")
            if "status" not in facts:
                answer = json({"error": "Tabletrace met a fault of its own. Tell the host."}, 500)
                await answer(scope, receive, send_guarded)
