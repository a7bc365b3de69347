"""The handle that the public functions take."""

from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Record:
    """One branch of a game file, and whose eyes it is read with. It keeps no file open.

    By default it shows what the whole table sees. `seat` adds one seat's secrets, and `reveal`
    shows everything.
    """

    path: Path
    branch: str = "main"
    seat: str | None = None
    reveal: bool = False

    def on(self, branch: str) -> "Record":
        """The same file, on another branch."""
        return replace(self, branch=branch)

    def seen_by(self, seat: str | None) -> "Record":
        """The same branch as a seat or named player sees it; with None, as the table does."""
        return replace(self, seat=seat, reveal=False)

    def revealed(self) -> "Record":
        """The same branch with every secret shown."""
        return replace(self, seat=None, reveal=True)
