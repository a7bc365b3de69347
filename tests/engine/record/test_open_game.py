"""A move is parsed and checked once, and an event is replayed once."""

import pickle
from collections import Counter
from functools import cache

import pytest

from support import tamper, tt
from tabletrace import engine
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.notation import parse_move
from tabletrace.engine.core.reading.moves import _readings
from tabletrace.engine.kit import Move


@pytest.fixture
def calls(monkeypatch):
    """How often a move has been checked (`refusals`) and applied (`play`)."""
    counts = Counter()

    def counted(name, original):
        def method(*arguments):
            counts[name] += 1
            return original(*arguments)

        return method

    for name in ("refusals", "play"):
        monkeypatch.setattr(Match, name, counted(name, getattr(Match, name)))
    return counts


@pytest.fixture
def moves_made(keyflower):
    return sum(told.kind == "decision" for told in engine.log(engine.open_game(keyflower)))


@pytest.mark.parametrize(
    ("call", "added"),
    [
        ("show", 0),
        ("log --from turn 30", 0),
        ("export --reveal", 0),
        ("undo --reason slip", 0),
        ("note --at turn 3 hello", 0),
        ("bisect --when turn==39", None),
        ("step 1", 1),
    ],
)
def test_a_command_checks_and_applies_each_move_once(moves_made, calls, call, added):
    name, *rest = call.split()
    tt(name, "game.db", *rest)
    assert calls["refusals"] == calls["play"]
    assert calls["play"] < moves_made if added is None else calls["play"] == moves_made + added


def test_a_page_replays_the_game_twice(moves_made, calls):
    """Once for its pictures, and once for its audit."""
    tt("view", "game.db")
    assert calls["play"] == 2 * moves_made


def test_a_sitting_replays_the_game_twice_however_long_it_lasts(moves_made, calls, keyflower):
    """Once for the table, and once to tell the player what came before."""
    tt("play", keyflower, "--reveal", input="1\n" * 12)
    replayed = calls["play"]
    made = sum(told.kind == "decision" for told in engine.log(engine.open_game(keyflower)))
    assert made > moves_made
    assert replayed <= 2 * made


def test_a_typed_move_is_parsed_once(keyflower, monkeypatch):
    record, parsed, parse = engine.open_game(keyflower), [], Move.parse.__func__
    typed = engine.moves(record).moves[0].move
    monkeypatch.setattr(
        Move, "parse", classmethod(lambda kind, text: parsed.append(text) or parse(kind, text))
    )
    core = "tabletrace.engine.core"
    monkeypatch.setattr(f"{core}.reading.moves.parse_move", parse_move.__wrapped__)
    monkeypatch.setattr(f"{core}.referee.parse_move", parse_move.__wrapped__)
    monkeypatch.setattr(f"{core}.reading.moves._readings", cache(_readings.__wrapped__))
    engine.step(record, typed)
    assert parsed == [typed]


def test_a_kept_record_replays_only_what_another_writer_added(keyflower, calls):
    record = engine.open_game(keyflower)
    engine.show(record)
    added = engine.step_bot(engine.open_game(keyflower), "random", turns=3)
    calls.clear()
    assert engine.show(record.seen_by("p2")).receipt == added.receipt
    assert calls["play"] == sum(told.kind == "decision" for told in added.events)


def test_a_kept_record_follows_an_undo_a_new_game_and_notices_tampering(keyflower):
    record = engine.open_game(keyflower)
    engine.show(record)
    tt("undo", keyflower, "--to", "turn 5", "--reason", "a slip")
    assert engine.show(record) == engine.show(engine.open_game(keyflower))
    tamper(keyflower, "UPDATE events SET time = 'then' WHERE number = 3")
    with pytest.raises(engine.BrokenLog):
        engine.show(record)
    tt("new", "claim", "--force")
    assert engine.show(record).game == "claim"


@pytest.mark.parametrize(
    "point", ["start", "turn 7", "before turn 7", "event 70", "round 1", "end"]
)
def test_bookmarks_never_change_what_a_point_means(keyflower, point):
    kept = engine.open_game(keyflower).revealed()
    for other in ("turn 6", "turn 7", "event 69", "event 71", "turn 8", "turn 30", "end"):
        engine.show(kept, other)
    assert engine.show(kept, point) == engine.show(engine.open_game(keyflower).revealed(), point)


def test_a_record_is_still_a_small_value(keyflower):
    record = engine.open_game(keyflower)
    engine.show(record)
    sent = pickle.dumps(record)
    assert len(sent) < 1000
    assert pickle.loads(sent) == record == engine.Record(keyflower)
