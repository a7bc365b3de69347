"""What differs on Windows: its shells' quoting and wildcards, and its console."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

_BARE_ON_WINDOWS = re.compile(r"[\w./\\:=+-][\w./\\:=+@-]*")
_VIRTUAL_TERMINAL_PROCESSING = 4


def quoted(word: str) -> str:
    """`word` as one argument of the shell that `tt` was called from."""
    # Git Bash sets MSYSTEM, and cmd.exe sets PROMPT.
    if not _on_windows() or "MSYSTEM" in os.environ:
        return shlex.quote(word)
    if _BARE_ON_WINDOWS.fullmatch(word):
        return word
    # cmd.exe and PowerShell both take double quotes, but within them PowerShell expands these.
    if "PROMPT" not in os.environ and re.search("[$`\u201c-\u201e]", word):
        return "'{}'".format(re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word))
    return f'"{word}"'


def file_named(typed: str | os.PathLike[str]) -> Path:
    """Windows' shells leave a leading `~` to the program."""
    path = Path(typed)
    if _on_windows() and path.parts[:1] == ("~",):
        return Path.home().joinpath(*path.parts[1:])
    return path


def files_matching(paths: Iterable[Path]) -> Iterator[Path]:
    """Windows' shells leave wildcards to the program too."""
    import glob

    for path in paths:
        is_pattern = _on_windows() and not os.path.exists(path)
        found = sorted(glob.glob(str(path), recursive=True)) if is_pattern else []
        yield from map(Path, found) if found else [path]


def takes_escapes(stream: TextIO) -> bool:
    """Whether `stream` is a terminal that obeys control sequences. Windows' has to be asked to."""
    if not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        system = ctypes.windll.kernel32
        return bool(
            system.GetConsoleMode(console, ctypes.byref(mode))
            and system.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING)
        )
    return True


def _on_windows() -> bool:
    return sys.platform == "win32"
