"""Verifying a tournament's files. One bad file does not stop the rest."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from tabletrace.engine.arbiter.verify.verdict import Verdict, verify
from tabletrace.engine.inputs.text import DATABASE, PathLike
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.record.receipts import check_receipt
from tabletrace.events.schema import INDEX_ID, application_of

_BATCH = 4


def game_files(paths: Iterable[PathLike]) -> list[Path]:
    """The files named, and in place of each folder the `.db` files anywhere inside it."""
    files = []
    for path in map(Path, paths):
        inside = files_in(path) if os.path.isdir(path) else [path]
        if not inside:
            raise InputError(f"The folder {path} holds no game files, whose names end in .db.")
        files += inside
    return files


def files_in(folder: Path) -> list[Path]:
    """The `.db` files anywhere in a folder, other than a club's index."""
    found = folder.rglob("*.[dD][bB]")
    files = (path for path in found if not os.path.isdir(path) and not _is_mac_note(path))
    return sorted(path for path in files if application_of(path) != INDEX_ID)


def _is_mac_note(path: Path) -> bool:
    """On a stick or in a zip file, a Mac puts `._game.db` beside `game.db`.

    Its first bytes are looked at, so that no game escapes by its name.
    """
    if not path.name.startswith("._") or not os.path.isfile(path):
        return False
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(DATABASE)) != DATABASE
    return False


def verify_all(
    paths: Iterable[PathLike],
    *,
    receipt: str | None = None,
    branch: str = "main",
    workers: int | None = None,
    scheduler: str | None = None,
    receipts: Sequence[str] = (),
) -> Iterator[Verdict]:
    """A verdict on each file or folder's files, in order. A cluster must see the same paths."""
    files = game_files(paths)
    wanted, kept = receipt and check_receipt(receipt), list(map(check_receipt, receipts))
    work = partial(_verify_batch, Path.cwd(), wanted, kept, branch)
    if len(files) <= _BATCH and scheduler is None:
        yield from work(files)
        return
    from tabletrace.engine.core.pools.workers import spread

    batches = (files[start : start + _BATCH] for start in range(0, len(files), _BATCH))
    for verdicts in spread(work, batches, workers, scheduler):
        yield from verdicts


def _verify_batch(
    base: Path, receipt: str | None, kept: Sequence[str], branch: str, files: Sequence[Path]
) -> list[Verdict]:
    verdicts = []
    for file in files:
        # A cluster's workers have a working folder of their own.
        verdict = verify(base / file, receipt=receipt, branch=branch, receipts=kept)
        verdict.file = str(file)
        verdict.problem = verdict.problem and verdict.problem.replace(str(base / file), str(file))
        verdicts.append(verdict)
    return verdicts
