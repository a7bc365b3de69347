"""Sending work to a Dask cluster, and noticing when it cannot do it."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from threading import Thread
from typing import Any

from tabletrace.engine.kit.errors import InputError
from tabletrace.events.errors import TabletraceError

Start = Callable[[Callable[[Any], Any], Any], Callable[[], Any]]
"""Starts work on a batch, and returns the function that waits for its result."""

_PATIENCE_SECONDS = 10
_POLL_SECONDS = 1


class WorkerLost(InputError):
    """A worker's process ended in the middle of its work, and could not say why."""


@contextmanager
def cluster(address: str) -> Iterator[tuple[Start, int]]:
    """The way to start work on the cluster, and how many threads it has."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "A scheduler needs Dask. Install Tabletrace with its `dask` extra."
        ) from error
    if not address.strip():
        raise InputError("Give the scheduler's address, as in tcp://127.0.0.1:8786.")
    with _quiet():
        try:
            client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"No Dask scheduler answers at {address}. Check the address."
            ) from error
        try:
            link = _Link(client, address)
            yield link.start, link.check_workers()
        finally:
            with suppress(OSError):
                client.close(timeout=_POLL_SECONDS)


class _Link:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def check_workers(self) -> int:
        """How many threads the workers have. Another release could give other results."""
        if not (threads := self._threads()):
            raise InputError(f"The Dask scheduler at {self._address} has no workers. Start some.")
        ours = version("tabletrace")
        for worker, release in self._releases().items():
            if isinstance(release, OSError):
                raise self._gone()
            if release != ours:
                raise InputError(
                    f"The Dask worker at {worker} needs Tabletrace {ours}. Install it there."
                )
        return threads

    def start(self, work: Callable[[Any], Any], batch: Any) -> Callable[[], Any]:
        from cloudpickle import dumps

        # A scheduler unpickles each task. Sent as bytes, it needs no Tabletrace to do so.
        with self._watch():
            future = self._client.submit(pickle.loads, dumps(_Call(work, batch)), pure=False)
        return partial(self._result, future)

    def _result(self, future: Any) -> Any:
        """Dask itself would wait for ever, in case new workers came."""
        began = last_staffed = time.monotonic()
        while True:
            with self._watch(), suppress(TimeoutError):
                future.exception(timeout=_POLL_SECONDS)
                return self._ask(future.result)
            if self._threads():
                last_staffed = time.monotonic()
            elif time.monotonic() - last_staffed > _PATIENCE_SECONDS:
                raise InputError(
                    f"The Dask scheduler at {self._address} has lost its workers. Start some."
                )
            if time.monotonic() - began > _PATIENCE_SECONDS:
                # A scheduler takes minutes to miss a worker that has fallen silent.
                self._releases()

    def _threads(self) -> int:
        return sum(self._ask(self._client.nthreads).values())

    def _releases(self) -> Any:
        """Each worker's release of Tabletrace, or the error that asking it gave."""
        return self._ask(self._client.run, version, "tabletrace", on_error="return")

    def _ask(self, question: Callable[..., Any], *arguments: Any, **settings: Any) -> Any:
        """Dask's own calls have no time limit, and a scheduler may fall silent."""
        answer: Future[Any] = Future()

        def ask() -> None:
            try:
                answer.set_result(question(*arguments, **settings))
            except BaseException as error:
                answer.set_exception(error)

        Thread(target=ask, daemon=True).start()
        with self._watch():
            return answer.result(_PATIENCE_SECONDS)

    @contextmanager
    def _watch(self) -> Iterator[None]:
        """Put the cluster's failures into words, and let those of the work itself pass."""
        from distributed import KilledWorker

        try:
            yield
        except ImportError as error:
            raise InputError(f"A Dask worker lacks {error.name}. Install it there.") from error
        except KilledWorker as error:
            raise WorkerLost("The Dask workers die of this work. Look at their logs.") from error
        except TabletraceError:
            raise
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise self._gone() from error
            raise

    def _gone(self) -> InputError:
        return InputError(f"The Dask cluster at {self._address} has stopped answering. Restart it.")


class _Call:
    """Unpickling this does the work."""

    def __init__(self, work: Callable[[Any], Any], batch: Any) -> None:
        self._call = work, (batch,)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask's client logs a traceback for each failure that is told here in a sentence."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
