"""What the tests share: the places in the repository, and ways to call `tt`."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from tabletrace.cli.main import tt as command_line
from tabletrace.events.schema import GUARDS

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
DISPUTES = FIXTURES / "disputes"
EVIDENCE = FIXTURES / "evidence"
FROZEN = sorted(FIXTURES.glob("format-*/*.db"))
GAMES = ["after-the-empire", "claim", "keyflower", "northgard"]
TT = [sys.executable, "-m", "tabletrace.cli"]


def tt(*words, code=0, input=None):
    """Call `tt` in this process, check its exit code, and return what it printed."""
    result = CliRunner().invoke(command_line, [str(word) for word in words], input=input)
    assert result.exit_code == code, result.output
    assert "fault of its own" not in result.output
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result


def said(*words, code=0, input=None):
    """Both streams of a call, as one line."""
    return " ".join(tt(*words, code=code, input=input).output.split())


def data(*words, code=0):
    return json.loads(tt(*words, "--json", code=code).stdout)


def process(*words, **settings):
    """Call `tt` as a process of its own."""
    return subprocess.run([*TT, *map(str, words)], capture_output=True, text=True, **settings)


def run_sql(path, statements):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statements)


def leave_in_wal(path):
    """Leave a game as a tool does that is killed in WAL mode: a new branch is only in FILE-wal."""
    tool = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA journal_mode = WAL")
db.execute("INSERT INTO branches (name, event) SELECT 'late', max(id) FROM events")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", tool, path], check=True)


def tamper(path, *statements):
    """Edit a game file as anyone with SQLite could, and put its guards back."""
    with closing(sqlite3.connect(path)) as db:
        for name in GUARDS:
            db.execute(f"DROP TRIGGER {name}")
        for statement in [*statements, *GUARDS.values()]:
            db.execute(statement)
        db.commit()
