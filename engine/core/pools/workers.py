"""Spreading batches of work over processes, with results in order and memory flat."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

from tabletrace.engine.core.pools.cluster import Start, WorkerLost, cluster
from tabletrace.engine.kit.errors import InputError

T = TypeVar("T")
R = TypeVar("R")

_MOST_ON_WINDOWS = 61


def spread(
    work: Callable[[T], R], batches: Iterable[T], workers: int | None, scheduler: str | None
) -> Iterator[R]:
    """`work` applied to each batch: on a Dask cluster, in a pool, or here for one worker."""
    if workers is not None and workers < 1:
        raise InputError("There must be at least one worker.")
    crew: AbstractContextManager[tuple[Start, int]]
    if scheduler is not None:
        crew = cluster(scheduler)
    elif workers == 1:
        yield from map(work, batches)
        return
    else:
        # No process is started that would have nothing to do.
        rest = iter(batches)
        first = list(islice(rest, min(workers or _cores(), sys.maxsize)))
        crew, batches = _pool(max(len(first), 1)), chain(first, rest)
    with crew as (start, size):
        running: deque[Callable[[], R]] = deque()
        for batch in batches:
            running.append(start(work, batch))
            if len(running) >= 3 * size:
                yield running.popleft()()
        while running:
            yield running.popleft()()


def can_be_sent(value: object) -> bool:
    """Whether a worker can be given `value`, as it cannot a lambda."""
    try:
        pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


@contextmanager
def _pool(size: int) -> Iterator[tuple[Start, int]]:
    if sys.platform == "win32":
        size = min(size, _MOST_ON_WINDOWS)
    pool = ProcessPoolExecutor(size, initializer=_begin_work, initargs=(sys.stdout is sys.stderr,))
    try:
        yield (lambda work, batch: pool.submit(work, batch).result), size
    except BrokenExecutor as error:
        raise WorkerLost(
            "A worker process ended without a word. If it was killed for want of memory, try fewer"
            " workers."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _begin_work(prints_aside: bool) -> None:
    # Ctrl-C reaches every process; only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if prints_aside:
        # Only a forked worker would inherit this.
        sys.stdout = sys.stderr
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
