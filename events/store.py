"""Reading and appending events."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import starmap
from pathlib import Path

from msgspec import structs

from tabletrace.events.connection import transaction
from tabletrace.events.diagnostics import diagnose
from tabletrace.events.envelope import Event, is_sealed
from tabletrace.events.errors import BrokenLog
from tabletrace.events.files import write_file
from tabletrace.events.formats import FORMAT, FORMATS, format_for, read_format
from tabletrace.events.schema import APPLICATION_ID, SCHEMA, check_schema
from tabletrace.events.tree import Tree, grow_tree

_FIELDS = "number, kind, actor, time, payload, digest, hash"
_HEAD = "SELECT event FROM branches WHERE name = ? ORDER BY id DESC LIMIT 1"
# Demanding parent < id ends the walk even in a file whose parents run in a circle.
_LINE = f"""
    WITH RECURSIVE line (id) AS (
        SELECT ? UNION ALL SELECT parent FROM events JOIN line USING (id) WHERE parent < id
    )
    SELECT {_FIELDS} FROM events WHERE id IN line ORDER BY id
"""


class Store:
    """A game file, inside one transaction. Every event that it returns has been checked."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self.format = read_format(connection, name)
        self.guarded = check_schema(connection, name)
        """Whether the triggers that keep the file append-only are still there."""
        self._db, self._name = connection, name
        row = connection.execute("SELECT salt FROM meta").fetchone()
        self.salt: str = row[0] if row else ""

    def branch_names(self) -> list[str]:
        rows = self._db.execute("SELECT name FROM branches GROUP BY name ORDER BY min(id)")
        return [str(name) for (name,) in rows]

    def line(self, branch: str) -> list[Event]:
        """A branch's events from the set-up on; none if there is no such branch."""
        began = time.perf_counter()
        row = self._db.execute(_HEAD, [branch]).fetchone()
        events = self._line(row[0]) if row else []
        diagnose("read", began, file=self._name, branch=branch, events=len(events))
        return events

    def is_at(self, branch: str, receipt: str) -> bool:
        """Whether a branch still ends in this hash. Its chain is not read."""
        row = self._db.execute(_HEAD, [branch]).fetchone()
        return row is not None and row[0] == self._id_of(receipt)

    def line_to(self, head: str) -> list[Event]:
        """The events up to the one with this hash; none if the file lacks it."""
        row_id = self._id_of(head)
        return [] if row_id is None else self._line(row_id)

    def tree(self) -> Tree:
        began = time.perf_counter()
        self._db.text_factory = lambda data: data.decode(errors="replace")
        rows = self._db.execute(f"SELECT id, parent, {_FIELDS} FROM events ORDER BY id")
        moves = self._db.execute("SELECT name, event FROM branches ORDER BY id")
        tree = grow_tree(self.salt, rows, moves)
        self.format.check(tree.events.values())
        diagnose("read", began, file=self._name, branches=len(tree.heads), events=len(tree.events))
        return tree

    def check_pages(self) -> None:
        """Have SQLite check the whole file, its indexes too."""
        if (verdict := self._db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))

    def append(self, branch: str, parent: str, events: Sequence[Event], format: int = 1) -> None:
        """Add a run of events under the one whose hash is `parent`, and move `branch` there.

        The file keeps its format unless the events need a later one, or `format` is later.
        """
        if (needed := format_for(events, max(format, self.format.number))) > self.format.number:
            self._db.execute(f"PRAGMA user_version = {needed}")
            self.format = FORMATS[needed]
        head = self._id_of(parent)
        for event in events:
            # The same move on two branches in the same second is the same event.
            head = self._id_of(event.hash) or self._insert(head, event)
        self._db.execute("INSERT INTO branches (name, event) VALUES (?, ?)", [branch, head])
        diagnose("appended", file=self._name, branch=branch, events=len(events))

    def _insert(self, parent: int | None, event: Event) -> int | None:
        query = f"INSERT INTO events (parent, {_FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        return self._db.execute(query, _row(parent, event)).lastrowid

    def _id_of(self, event_hash: str) -> int | None:
        row = self._db.execute("SELECT id FROM events WHERE hash = ?", [event_hash]).fetchone()
        return row[0] if row else None

    def _line(self, head: int) -> list[Event]:
        try:
            events = list(starmap(Event, self._db.execute(_LINE, [head])))
        except sqlite3.OperationalError:
            self.tree()
            raise
        salt, link, whole = self.salt, "", 0
        for event in events:
            if event.number != whole or not is_sealed(salt, link, event):
                break
            link, whole = event.hash, whole + 1
        if whole < len(events) or not events:
            # Only the whole file shows which fault comes first.
            self.tree()
            raise BrokenLog(whole, "it was edited, removed or moved")
        self.format.check(events)
        return events


@contextmanager
def open_store(path: Path, *, write: bool = False) -> Iterator[Store]:
    """All that the block appends lands together, or not at all."""
    with transaction(path, write=write) as connection:
        yield Store(connection, str(path))


def create_store(
    path: Path,
    salt: str,
    names: Sequence[str],
    lines: Sequence[Sequence[Event]],
    *,
    format: int = FORMAT,
    force: bool,
) -> None:
    """Write a new file, in which each of `names` is the last line.

    A line runs from the set-up, or from an event of an earlier line.
    """
    # Imported here because it takes longer to load than most commands take to run.
    from sqlite_utils import Database

    began = time.perf_counter()
    ids: dict[str, int] = {}
    rows = []
    for line in lines:
        parent = None
        for event in line:
            if event.hash not in ids:
                ids[event.hash] = len(ids) + 1
                rows.append(_row(parent, event))
            parent = ids[event.hash]
        format = format_for(line, format)
    with closing(sqlite3.connect(":memory:")) as connection:
        db = Database(connection, execute_plugins=False)
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {format}"
        db.executescript(";".join([stamp, *SCHEMA.values()]))
        db.table("meta").insert({"salt": salt})
        db.table("events").insert_all([("parent", *Event.__struct_fields__), *rows])
        db.table("branches").insert_all({"name": name, "event": parent} for name in names)
        write_file(path, connection.serialize(), force=force)
    diagnose("created", began, file=str(path), events=len(rows))


def _row(parent: int | None, event: Event) -> tuple[object, ...]:
    return (parent, *structs.astuple(event))
