"""A log that was edited is caught by any command that reads it."""

import sqlite3
from contextlib import closing

import pytest
from msgspec import json, structs

from support import data, said, tamper, tt
from tabletrace.events.envelope import seal
from tabletrace.events.store import create_store, open_store

READERS = ["show", "moves", "log", "replay --to turn 1", "score", "export", "step 1", "audit"]
EDITS = {
    "payload": ["UPDATE events SET payload = replace(payload, 'play', 'take') WHERE number = 28"],
    "time": ["UPDATE events SET time = '2001-01-01T00:00:00Z' WHERE number = 28"],
    "actor": ["UPDATE events SET actor = 'p2' WHERE number = 28"],
    "digest": ["UPDATE events SET digest = '' WHERE number = 28"],
    "type": ["UPDATE events SET payload = x'ff00' WHERE number = 28"],
    "removed": ["DELETE FROM events WHERE number = 28"],
    "bridged": [
        "DELETE FROM events WHERE number = 28",
        "UPDATE events SET parent = parent - 1 WHERE number = 29",
        "UPDATE events SET number = number - 1 WHERE number > 28",
    ],
    "reordered": [
        "CREATE TEMP TABLE old AS SELECT * FROM events WHERE number IN (28, 29)",
        "UPDATE events SET (actor, payload, digest, hash) = (SELECT actor, payload, digest, hash"
        " FROM old WHERE old.number = 57 - events.number) WHERE number IN (28, 29)",
    ],
    "circle": ["UPDATE events SET parent = id + 3 WHERE number = 28"],
}


@pytest.fixture
def game(claim):
    tt("step", claim, "--bot", "random", "--turns", 10)
    return claim


@pytest.mark.parametrize("edit", EDITS)
def test_every_reader_catches_it_and_verify_names_the_first_bad_event(game, edit):
    tamper(game, *EDITS[edit])
    before = game.read_bytes()
    for name, *rest in map(str.split, READERS):
        assert "damaged at event 28" in said(name, game, *rest, code=2)
    assert data("verify", game, code=1)["event"] == 28
    assert game.read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET actor = 'p2'",
        "DELETE FROM branches",
        "INSERT OR REPLACE INTO meta VALUES (1, 'x')",
    ],
)
def test_the_file_itself_refuses_anything_but_an_append(game, statement):
    with closing(sqlite3.connect(game)) as db, pytest.raises(sqlite3.Error, match="append-only"):
        db.execute(statement)


def test_a_cut_off_end_passes_alone_and_fails_against_a_receipt(game):
    receipt = data("show", game)["receipt"]
    tamper(game, "DELETE FROM events WHERE number > 27", "DELETE FROM branches WHERE id > 1")
    tt("verify", game)
    assert data("verify", game, "--receipt", receipt, code=1)["receipt"]["place"] == "absent"


def test_a_branch_moved_back_without_an_undo_fails(game):
    tamper(game, "INSERT INTO branches (name, event) VALUES ('main', 28)")
    assert "moved off it without an undo" in said("verify", game, code=1)


def test_a_receipt_says_how_much_follows(game):
    receipt = data("replay", game, "--to", "turn 7")["receipt"]
    found = data("verify", game, "--receipt", receipt.upper())["receipt"]
    assert (found["place"], found["turn"], found["turns_after"]) == ("on-branch", 7, 3)


def test_all_of_a_player_s_receipts_allow_an_undo_and_catch_a_quiet_rewriting(claim, here):
    def play(move):
        receipt = data("step", claim, move)["receipt"]
        with open("kept.txt", "a") as kept:
            kept.write(f"Your turn. Receipt: {receipt}\n")
        return receipt

    play("1")
    assert "holds every one" in said("verify", claim, "--receipts", "kept.txt")
    tt("undo", claim, "--reason", "a misclick")
    play("2")
    assert "holds 1, and gave up 1" in said("verify", claim, "--receipts", "kept.txt")
    before = claim.read_bytes()
    lost = play("1")
    claim.write_bytes(before)
    tt("note", claim, "nothing happened")
    tt("verify", claim, "--receipt", play("1"))
    verdict = said("verify", claim, "--receipts", "kept.txt", code=1)
    assert f"never held 1, such as {lost[:16]}" in verdict
    (here / "kept.txt").write_text("Dear Anna")
    assert "holds no receipt" in said("verify", claim, "--receipts", "kept.txt", code=2)


def rebuild(path, number, **changes):
    """Change one event as a forger would, and seal the whole chain again."""
    with open_store(path) as store:
        salt, events = store.salt, store.line("main")
    forged = []
    for event in events:
        if event.number == number:
            payload = json.decode(event.payload) | changes.pop("payload", {})
            event = structs.replace(event, payload=json.encode(payload).decode(), **changes)
        fields = event.kind, event.actor, event.payload, event.digest, event.time
        forged.append(seal(salt, forged[-1] if forged else None, *fields))
    create_store(path, salt, ["main"], [forged], force=True)


@pytest.mark.parametrize(
    ("number", "changes", "problem"),
    [
        (28, {"payload": {"move": "play goblin-0"}}, "cannot be played"),
        (28, {"payload": {"move": "__import__('os')"}}, "is not a move"),
        (28, {"payload": {"extra": 1}}, "no event that Tabletrace writes"),
        (28, {"digest": "0" * 32}, "another table"),
        (1, {"payload": {"outcome": "troll-9"}}, "the seed gives another outcome"),
        (1, {"payload": {"by": "table"}}, "not made that way"),
    ],
)
def test_a_rebuilt_chain_must_still_be_a_legal_game(game, number, changes, problem):
    rebuild(game, number, **changes)
    verdict = data("verify", game, code=1)
    assert verdict["event"] == number and problem in verdict["problem"]


@pytest.mark.parametrize(
    "payload",
    [
        {"game": "os:system"},
        {"seats": ["p1"] * 2},
        {"rulings": {"final-tie": "never"}},
        {"components": {"factions": 3}},
        {"position": {"players": {}}},
    ],
)
def test_a_hostile_set_up_gets_a_sentence(game, payload):
    rebuild(game, 0, payload=payload)
    assert said("show", game, code=2).startswith("Error:")


def test_verify_checks_every_branch(game):
    tt("fork", game, "--at", "start", "--name", "side")
    tt("step", game, "--branch", "side", 2)
    tamper(game, "UPDATE events SET time = '' WHERE id = (SELECT max(id) FROM events)")
    tt("show", game)
    assert data("verify", game, code=1)["event"] == 28
