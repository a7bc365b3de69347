"""Making a file: whole or not at all, and never over another unless forced."""

import os
from contextlib import suppress
from pathlib import Path

from tabletrace.events.errors import FileError


def journal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


def check_free(path: Path, *, force: bool = False) -> None:
    """Raise FileError unless a new file may be put at `path`."""
    if os.path.isdir(path):
        raise FileError(f"{path} is a folder. Name a file.")
    if os.path.lexists(journal_of(path)):
        raise FileError(
            f"{path}-journal is part of a game whose last write was cut off."
            " Keep the two files together, and choose another name."
        )
    if os.path.lexists(path) and not force:
        raise _taken(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise FileError(f"{path} is not an ordinary file. Choose another name.")


def write_file(path: Path, data: bytes, *, force: bool = False) -> None:
    check_free(path, force=force)
    draft = path.with_name(f".tt-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _publish(draft, path, force)
    except FileNotFoundError as error:
        raise FileError(f"Cannot write {path}: there is no folder {path.parent}.") from error
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}. Nothing was written.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _publish(draft: Path, path: Path, force: bool) -> None:
    if not force:
        try:
            # Unlike a rename, a link fails if somebody else has just taken the name.
            os.link(draft, path)
            return
        except OSError:
            if os.path.lexists(path):
                raise _taken(path) from None
    os.replace(draft, path)


def _taken(path: Path) -> FileError:
    return FileError(f"{path} already exists. Choose another name, or add --force.")
