"""What can go wrong with a game file."""


class TabletraceError(Exception):
    """The base of every error Tabletrace raises. Its text names the cause and the way out."""


class FileError(TabletraceError):
    """A file is missing, foreign, damaged, too new, or cannot be written."""


class BrokenLog(FileError):
    """An event was edited, removed or reordered, or does not replay."""

    def __init__(self, event: int, problem: str) -> None:
        super().__init__(event, problem)
        self.event = event
        self.problem = problem

    def __str__(self) -> str:
        return f"The log is damaged at event {self.event}: {self.problem}."
