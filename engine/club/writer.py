"""Putting games into the index, and taking them out."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

from sqlite_utils import Database

from tabletrace.engine.club import schema
from tabletrace.engine.club.copies import Lineage, find_copies
from tabletrace.engine.club.reading import GameRows, Unfit
from tabletrace.engine.club.sources import Source
from tabletrace.engine.core.registry import catalogue, load_game
from tabletrace.engine.kit.errors import InputError

_LINEAGE = Lineage.__struct_fields__
_SEARCHED = {table: ", ".join(columns) for table, columns in schema.SEARCHED.items()}


class Writer:
    """A game has the id of its row in `_files`, which is what the index knows of each file."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection
        self._db = Database(connection, execute_plugins=False)
        self._titles: set[str] = set()

    def create(self, made_by: str) -> None:
        db = self._db
        db.table("_index").insert({"made_by": made_by, "tables": ""})
        numbers = dict.fromkeys(("id", "readable", "copy_of"), int)
        texts = dict.fromkeys(("path", "file", "stamp", "problem", *_LINEAGE), str)
        db.table("_files").create({**numbers, "modified": float, **texts}, pk="id")
        db.table("_files").create_index(["path"], unique=True)
        db.table("_files").create_index(["origin"])
        db.table("games").create(
            {"id": int, "file": str, **schema.columns(schema.GameRow)}, pk="id"
        )
        rules = dict.fromkeys(("game", "rule", "text", "source"), str)
        db.table("rules").create(rules, pk=("game", "rule"))
        for name, row in schema.PARTS.items():
            self._create_part(name, schema.columns(row))
        for name, searched in schema.SEARCHED.items():
            db.table(name).enable_fts(searched)
        for name, query in schema.VIEWS.items():
            db.create_view(name, query)

    def rename(self, sources: Sequence[Source]) -> None:
        """The files are the same, but were named in another way."""
        for statement in (
            "UPDATE _files SET file = ? WHERE path = ?",
            "UPDATE games SET file = ? WHERE id = (SELECT id FROM _files WHERE path = ?)",
        ):
            self._sql.executemany(statement, ((each.file, each.key) for each in sources))

    def forget(self, ids: Iterable[int]) -> None:
        self._sql.executemany("DELETE FROM _files WHERE id = ?", ([each] for each in ids))

    def remove_games(self, ids: Iterable[int]) -> None:
        parts = self._parts()
        for each in ids:
            for name, columns in _SEARCHED.items():
                self._sql.execute(
                    f"INSERT INTO {name}_fts ({name}_fts, rowid, {columns})"
                    f" SELECT 'delete', id, {columns} FROM {name} WHERE game_id = ?",
                    [each],
                )
            for name in parts:
                self._sql.execute(f'DELETE FROM "{name}" WHERE game_id = ?', [each])
            self._sql.execute("DELETE FROM games WHERE id = ?", [each])

    def add(self, readings: Iterable[tuple[Source, GameRows | Unfit]]) -> None:
        """Add files that have no game in the index."""
        last = {
            name: self._sql.execute(f"SELECT coalesce(max(id), 0) FROM {name}").fetchone()[0]
            for name in schema.SEARCHED
        }
        for source, reading in readings:
            game_id = self._note_file(source, reading)
            if isinstance(reading, GameRows):
                self._add_game(game_id, source.file, reading)
        # A trigger for each row would take several times as long.
        for name, columns in _SEARCHED.items():
            self._sql.execute(
                f"INSERT INTO {name}_fts (rowid, {columns})"
                f" SELECT id, {columns} FROM {name} WHERE id > ?",
                [last[name]],
            )

    def settle_copies(self) -> list[str]:
        """Keep one of each game's copies. Returns the paths that now count, and have no rows."""
        self._sql.execute("UPDATE _files SET copy_of = NULL WHERE copy_of IS NOT NULL")
        shared = "SELECT origin FROM _files GROUP BY origin HAVING count(origin) > 1"
        query = (
            f"SELECT id, {', '.join(_LINEAGE)} FROM _files WHERE origin = ?"
            " ORDER BY modified, length(file), file"
        )
        for (origin,) in self._sql.execute(shared).fetchall():
            rows = self._sql.execute(query, [origin])
            copies = find_copies({each: Lineage(*lineage) for each, *lineage in rows})
            pairs = ((kept, copy) for copy, kept in copies.items())
            self._sql.executemany("UPDATE _files SET copy_of = ? WHERE id = ?", pairs)
            self.remove_games(copies)
        missing = self._sql.execute(
            "SELECT path FROM _files WHERE coalesce(copy_of, problem) IS NULL"
            " AND id NOT IN (SELECT id FROM games)"
        )
        return [path for (path,) in missing]

    def _note_file(self, source: Source, reading: GameRows | Unfit) -> int:
        known = self._sql.execute("SELECT id FROM _files WHERE path = ?", [source.key]).fetchone()
        row = {"id": known and known[0], "path": source.key, "file": source.file}
        if isinstance(reading, Unfit):
            row |= {"problem": reading.problem, "readable": reading.readable}
        else:
            row |= {field: getattr(reading.lineage, field) for field in _LINEAGE}
        row |= {"stamp": source.stamp, "modified": source.modified}
        statement = f"REPLACE INTO _files ({', '.join(row)}) VALUES ({_marks(len(row))})"
        return self._sql.execute(statement, list(row.values())).lastrowid or 0

    def _add_game(self, game_id: int, file: str, rows: GameRows) -> None:
        if rows.title not in self._titles:
            self._add_title(rows.title)
        # `insert_all` looks at the table and at each value, and would double the cost of a run.
        game = game_id, file, *rows.game
        self._sql.execute(f"INSERT INTO games VALUES ({_marks(len(game))})", game)
        for name, part in rows.parts.items():
            if part:
                marks = _marks(len(part[0]))
                self._sql.executemany(
                    f'INSERT INTO "{name}" VALUES (NULL, {game_id}, {marks})', part
                )

    def _add_title(self, title: str) -> None:
        game = load_game(title)
        rules = [(title, each.id, each.text, each.citation) for each in catalogue(game).values()]
        self._sql.executemany("REPLACE INTO rules VALUES (?, ?, ?, ?)", rules)
        for table in game.index_tables():
            name, columns = schema.title_table(game, table)
            if not self._db.table(name).exists():
                self._create_part(name, columns)
            elif list(self._db.table(name).columns_dict)[2:] != list(columns):
                raise InputError(f"{game.title} has changed its table {name}. Add --force.")
        self._titles.add(title)

    def _create_part(self, name: str, columns: Mapping[str, type]) -> None:
        table = self._db.table(name).create(
            {"id": int, "game_id": int, **columns},
            pk="id",
            foreign_keys=[("game_id", "games", "id")],
            not_null=["game_id"],
        )
        table.create_index(schema.KEYS.get(name, ["game_id"]), unique=name in schema.KEYS)
        self._sql.execute("UPDATE _index SET tables = tables || ' ' || ?", [name])

    def _parts(self) -> list[str]:
        return str(self._sql.execute("SELECT tables FROM _index").fetchone()[0]).split()


def _marks(count: int) -> str:
    return ", ".join("?" * count)
