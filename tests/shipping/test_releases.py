"""What a release stored still opens, what it played still plays, and its API still stands."""

import json
import shutil
from collections import defaultdict
from typing import get_args

import pytest

from support import FIXTURES, FROZEN, GAMES, data, tt
from support.surface import broken, pinned, surface
from tabletrace import engine
from tabletrace.engine.core.entries import Correction, Entry, Revision
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.kit import Ruling
from tabletrace.engine.record.history import read_history
from tabletrace.engine.record.payloads import entry_of
from tabletrace.events.formats import FORMAT
from tabletrace.events.store import open_store

GOLDEN = FIXTURES / "golden"


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_file_opens_whole_and_plays_on(here, frozen):
    was, file = expected(frozen.parent)[frozen.stem], shutil.copy(frozen, here)
    assert data("verify", file, "--receipt", was["receipt"])["events"] == was["events"]
    assert data("show", file)["scores"] == was["scores"]
    assert {each["name"]: each["turn"] for each in data("branches", file)} == was["turns"]
    assert [each["act"] for each in data("audit", file)] == was["acts"]
    assert (here / frozen.name).read_bytes() == frozen.read_bytes()
    if frozen.stem in GAMES:
        assert data("step", file, "--branch", "side", "--bot", "random", "--to-end")["over"]
        tt("verify", file)


def test_the_newest_format_s_files_hold_every_field_that_an_event_can_have():
    """A field that they lack is new, and needs a new format. docs/files.md says how."""
    stored = defaultdict(set)
    for path in (FIXTURES / f"format-{FORMAT}").glob("*.db"):
        with open_store(path) as store:
            events = store.tree().events.values()
        for event in events:
            payload = json.loads(event.payload)
            stored[type(entry_of(event)) if event.number else Setup].update(payload)
            stored[Revision].update(payload.get("revises", ()))
    # All events that revise share the one field.
    stored[Correction].add("revises")
    for kind in (Setup, Revision, *get_args(Entry)):
        assert set(kind.__struct_fields__) <= stored[kind], kind


@pytest.mark.parametrize("name", expected(GOLDEN))
def test_a_golden_game_reaches_its_digest_and_scores(here, name):
    made = engine.import_transcript(GOLDEN / f"{name}.txt", "game.db")
    digest = read_history(made.record).events[-1].digest
    assert {"digest": digest, "scores": made.table.scores} == expected(GOLDEN)[name]


def test_a_rules_fix_leaves_a_stored_game_on_its_legacy_reading(claim, monkeypatch):
    game = type(load_game("claim"))
    fix = Ruling("a-fix", "Which?", {"right": "", "as-before": ""}, "right", legacy="as-before")
    monkeypatch.setattr(game, "rulings", (*game.rulings, fix))
    assert engine.terms(engine.open_game(claim)).rulings["a-fix"] == "as-before"
    assert engine.terms(engine.new_game("new.db", "claim")).rulings["a-fix"] == "right"


def test_the_public_api_keeps_every_pinned_name_argument_field_and_method():
    assert broken(pinned(), surface()) == []


def test_whatever_is_public_is_pinned():
    assert surface() == pinned(), "Run tests/support/surface.py, if the addition is meant."


@pytest.mark.parametrize(
    "now", [{}, {"f": ["b", "a", "*", "c"]}, {"f": ["a", "*", "b", "c"]}, {"f": ["a", "b"]}]
)
def test_a_lost_name_or_a_moved_argument_counts_as_a_break(now):
    assert broken({"f": ["a", "b", "*", "c"]}, now) == ["f"]
