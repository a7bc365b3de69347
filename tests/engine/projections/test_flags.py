"""Every reader tells of components that no release shipped, and of a starting position."""

import re
from pathlib import Path

import pytest

from support import DISPUTES, FROZEN, data, said, tt
from tabletrace import engine
from tabletrace.engine.core import releases
from tabletrace.engine.record.history import read_history


def told_by_each(path):
    tt("view", path, "-o", "page.html")
    return [
        *(said(name, path) for name in ("verify", "audit", "show")),
        Path("page.html").read_text(),
    ]


def test_a_keythedral_worth_40_is_named(here):
    box = tt("components", "keyflower").stdout
    Path("box.toml").write_text(
        re.sub(r'(?s)(id = "keythedral".*?points = )12', r"\g<1>40", box, count=1)
    )
    tt("new", "keyflower", "--components", "box.toml")
    for told in told_by_each("game.db"):
        assert re.search(r"No release shipped these components.*keythedral\S*: 12 -> 40", told)
    assert [flag["kind"] for flag in data("show", "game.db")["flags"]] == ["components"]
    assert [(line["act"], line["event"]) for line in data("audit", "game.db")] == [("flag", 0)]


def test_a_starting_position_is_named(here):
    tt("new", "keyflower", "--position", DISPUTES / "no-log.toml")
    assert all("starts from a position" in told for told in told_by_each("game.db"))
    assert [flag["kind"] for flag in data("verify", "game.db")["flags"]] == ["position"]


def test_the_shipped_box_is_ordinary_even_from_a_file(here):
    tt("components", "keyflower", "-o", "box.toml")
    tt("new", "keyflower", "--components", "box.toml")
    assert data("verify", "game.db")["flags"] == data("audit", "game.db") == []


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_earlier_release_s_box_is_known_when_the_installed_one_has_changed(path, monkeypatch):
    """If this fails for a new format's files, add their release to the game's releases.json."""
    monkeypatch.setattr(releases, "shipped_box", lambda game: "another box")
    releases.was_shipped.cache_clear()
    is_placed = read_history(engine.Record(path)).setup.has_position
    assert [flag.kind for flag in engine.verify(path).flags] == (["position"] if is_placed else [])
    releases.was_shipped.cache_clear()
