"""The host's log. A line names a request's route, since its path holds a key."""

from contextlib import suppress
from queue import Full, Queue
from threading import Thread
from typing import Any

from starlette.types import Scope

_WAITING_LINES = 10_000


class RequestLog:
    """Written by a thread of its own, so that a paused terminal or an unread pipe stops no game.

    Unless it is `complete`, it leaves out the GETs that succeed: an open desk sends one a second.
    """

    def __init__(self, logger: Any, *, complete: bool) -> None:
        self._logger, self._complete = logger, complete
        self._waiting = Queue[dict[str, object]](_WAITING_LINES)
        Thread(target=self._write, daemon=True).start()

    def add(self, scope: Scope, seconds: float) -> None:
        method, facts = scope["method"][:7], scope["facts"]
        if self._complete or method != "GET" or facts["status"] >= 400:
            route = getattr(scope.get("endpoint"), "__name__", None)
            line = {"method": method, "route": route, **facts, "ms": round(1000 * seconds, 2)}
            with suppress(Full):
                self._waiting.put_nowait(line)

    def _write(self) -> None:
        while True:
            line = self._waiting.get()
            with suppress(OSError):
                self._logger.info("request", **line)
