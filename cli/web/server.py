"""Putting the routes together, and running them on uvicorn."""

import asyncio
import gc
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tabletrace.cli.web import desk, limits, links
from tabletrace.cli.web.hall import Hall
from tabletrace.cli.web.http import FAILURES, Gate, asset
from tabletrace.cli.web.request_log import RequestLog
from tabletrace.engine import InputError

_THREADS = 256


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=limits.CONNECTIONS)
    except (OSError, UnicodeError, TypeError) as error:
        why = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise InputError(f"Cannot listen on {host[:80]}, port {port}: {why}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def application(hall: Hall, log: RequestLog | None = None) -> Starlette:
    app = Starlette(
        routes=[*links.door.routes, *desk.door.routes, Route("/static/{name}", static)],
        middleware=[Middleware(Gate, log)],
        exception_handlers=FAILURES,
    )
    # A redirect would repeat a key in a header, to a host that the request names.
    app.router.redirect_slashes = False
    app.state.hall = hall
    return app


async def static(request: Request) -> Response:
    return asset(request.path_params["name"])


def run(hall: Hall, listener: socket.socket, log: RequestLog) -> None:
    _allow_open_files(2 * limits.CONNECTIONS)
    # Longer than one move's work: moves that take turns within it are all late, and cost more.
    sys.setswitchinterval(0.025)
    # Every table waits for a collection. So each is small, and a full one is very rare.
    gc.freeze()
    gc.set_threshold(1_000, 5, 20_000)
    config = uvicorn.Config(
        application(hall, log),
        ws="none",
        lifespan="off",
        # uvicorn's own log would name paths, and so keys.
        log_config=None,
        log_level="critical",
        access_log=False,
        server_header=False,
        limit_concurrency=limits.CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
    _Server(config, hall).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, hall: Hall) -> None:
        super().__init__(config)
        self._hall = hall

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # A table whose file another program has locked holds a thread, and must not hold the last.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        await super().startup(sockets)
        self._following = asyncio.create_task(self._hall.follow_files())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._following.cancel()
        self._hall.close()
        await super().shutdown(sockets)


def _allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
