"""A verdict or a score that rests on an assumption says so, and no other does."""

import json
import runpy
import sqlite3
import tomllib
from contextlib import closing

import pytest

from support import FIXTURES, data, said, tt
from tabletrace import engine
from tabletrace.engine.core.entries import Decided
from tabletrace.engine.core.guesses.guesswork import CERTAIN
from tabletrace.engine.core.guesses.watching import Watch
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.core.views import ONLOOKER
from tabletrace.engine.projections.assumed import assumed_scores
from tabletrace.engine.record.history import read_history

ROADS = """
season = "autumn"
to_move = "p1"
[players.p1]
workers = { yellow = 3 }
village.home-3 = { upgraded = true }
village.peddler = { at = "n2" }
village.farrier = { at = "n1w1", upgraded = true }
village.quarryman = { at = "n1e1", upgraded = true, resources = { stone = 2 } }
village.carpenter = { at = "s1w1" }
village.keywood = { at = "s1e1" }
"""
QUARRYMAN = "players.p1.village.quarryman.roads"
CARRY = "move stone from quarryman to home-3"


def start(position, game="keyflower", **settings):
    typed = tomllib.loads(position)
    return engine.new_game("game.db", game, position=typed, seed=1, force=True, **settings)


def paths(result):
    return [each.path for each in result.assumptions]


@pytest.fixture
def roads(here):
    record = start(ROADS)
    engine.step(record, "use farrier with 1 yellow")
    return record


def test_new_and_show_list_what_was_invented_one_by_one_and_the_defaults_in_a_line(here):
    (here / "table.toml").write_text(ROADS)
    for words in (("new", "keyflower", "--position", "table.toml"), ("show", "game.db")):
        told = said(*words)
        assert "p1's Quarryman has roads n+nw+s+se. p2's home is Home 1" in told
        assert told.count("Left at the default: boats, offer, passes and phase (bidding);") == 1
    assumed = set(data("show", "game.db")["assumed"])
    assert {QUARRYMAN, "start_player", "players.p2.workers", "scores.p2"} <= assumed
    assert not assumed & {"season", "to_move", "players.p1.workers", "players.p1.stone", "supply"}


def test_a_verdict_names_just_the_guess_that_it_rests_on(roads):
    answer = engine.why(roads, CARRY)
    assert (answer.legal, paths(answer)) == (False, [QUARRYMAN])
    question = "p1's Quarryman has roads n+nw+s+se. Which way round does it lie?"
    for command in ("why", "step"):
        assert f"Ask the table: {question}" in said(command, "game.db", CARRY, code=1)
        assert data(command, "game.db", CARRY, code=1)["assumptions"][0]["path"] == QUARRYMAN
    assert question in said("play", "game.db", "--reveal", input=f"{CARRY}\nquit\n")
    assert question in said("moves", "game.db")
    with pytest.raises(engine.IllegalMove, match="rests on what was assumed"):
        engine.step(roads, CARRY)


def test_a_legal_move_rests_on_a_guess_as_well(here):
    record = start(ROADS)
    assert paths(engine.why(record, "bid 1 yellow on turn-order-1")) == ["offer"]
    record = start("players.p1.workers.red = 1\noffer.inn = {}")
    answer = engine.why(record, "bid 1 red on inn")
    assert (answer.legal, paths(answer)) == (True, ["to_move"])


@pytest.mark.parametrize("move", ["use farrier with 1 yellow", "use farrier with 4 yellow", "pass"])
def test_a_verdict_that_rests_on_nothing_says_nothing(here, move):
    answer = engine.why(start(ROADS), move)
    assert "assum" not in said("why", "game.db", move, code=0 if answer.legal else 1)


def test_an_export_keeps_the_assumptions_and_its_import_warns_of_them(roads, here):
    text = engine.export_transcript(roads.revealed())
    (here / "game.txt").write_text(text)
    again = engine.import_transcript("game.txt", "again.db").table
    assert again.assumptions == engine.show(roads).assumptions
    (here / "game.txt").write_text(f"{text}p1: {CARRY}\n")
    assert "Which way round does it lie?" in said("import", "game.txt", "-o", "no.db", code=1)


def test_the_output_of_show_keeps_its_assumptions_as_a_position(here):
    first = engine.show(start(ROADS).revealed())
    (here / "table.json").write_text(json.dumps(data("show", "game.db", "--reveal")))
    again = data("new", "keyflower", "--position", "table.json", "-o", "again.db", "--reveal")
    assert again["assumed"] == first.assumed


def test_a_correction_ends_the_assumption_at_its_path_alone(here):
    record = start(ROADS)
    engine.correct(record, {QUARRYMAN: ["n", "ne", "s", "sw"]}, reason="we looked")
    table = engine.correct(record, {"players.p2.workers.red": 1}, reason="we asked").table
    assert QUARRYMAN not in table.assumed and "players.p1.village.farrier.roads" in table.assumed
    engine.step(record, "use farrier with 1 yellow")
    assert (engine.why(record, CARRY).legal, paths(engine.why(record, CARRY))) == (True, [])
    engine.step(record, "done")
    assert paths(engine.why(record, "use keywood with 1 red")) == []
    assert paths(engine.why(record, "use keywood with 1 blue")) == ["players.p2.workers"]
    assert QUARRYMAN in engine.show(record, "event 0").assumed


def test_an_invented_village_names_no_winner_as_a_fact(here):
    start("""
        phase = "over"
        players.p1.village = { sea-bastion = {}, keywood = {}, miner = {} }
        players.p2 = { gold = 3 }
    """)
    for command in ("score", "show"):
        told = said(command, "game.db")
        assert "This result rests on what was assumed" in told and "Where does it lie?" in told
        assert {"scores.p1", "winners"} <= set(data(command, "game.db")["assumed"])
    assert "Who holds it?" in said("diff", "game.db", "start", "end")


def test_only_the_score_that_rests_on_a_guess_is_marked(here):
    whole = engine.new_match("keyflower", position=FIXTURES / "keyflower" / "finished-table.toml")
    state = engine.show(whole.save("whole.db").revealed()).state
    sure = engine.new_game("sure.db", "keyflower", position=state)
    assert (engine.score(sure).assumed, "assum" in said("score", "sure.db")) == ([], False)
    del state["players"]["p3"]["gold"], state["supply"]
    for site in state["players"]["p3"]["village"].values():
        site["resources"]["gold"] = 0
    sheet = engine.score(engine.new_game("game.db", "keyflower", position=state))
    assert (sheet.assumed, paths(sheet)) == (["scores.p3", "winners"], ["players.p3.gold"])


def test_a_value_that_play_sets_afresh_is_no_longer_assumed(here):
    record = start("offer.inn = {}\nplayers.p1.workers.red = 1")
    assert {"passes", "to_move"} <= set(engine.show(record).assumed)
    assert not {"passes", "to_move"} & set(engine.step(record, "bid 1 red on inn").table.assumed)


def test_a_value_that_play_works_out_from_a_guess_is_one_too(here):
    record = start("""
        phase = "boats"
        start_player = "p1"
        players.p1.workers.red = 1
        players.p2.workers.red = 1
    """)
    table = engine.step(record.revealed(), "take keyflower").table
    assert "players.p1.workers.red" in table.assumed
    assert not any(path.startswith("players.p2.workers") for path in table.assumed)


def test_the_steps_before_the_first_event_are_followed_too(here):
    record = start('phase = "income"\nplayers.p1.gold = 9', "after-the-empire")
    assert "scores.p1" in engine.show(record).assumed


def test_nothing_is_told_of_what_lies_in_a_secret(here):
    record = start("players.p2.gold = 1")
    engine.correct(record, {"players.p1.workers.red": 2}, reason="we asked")
    seen, whole = engine.show(record), engine.show(record.revealed())
    assert "players.p1.workers.blue" in whole.assumed
    assert [path for path in seen.assumed if "p1.workers" in path] == ["players.p1.workers"]


def test_a_game_that_knows_nothing_of_assumptions_gets_them_all_the_same():
    game = runpy.run_path(FIXTURES / "plugin" / "high_card.py")["HighCard"]()
    hands = {"p1": {"hand": ["d"], "points": 1}, "p2": {"hand": ["c"]}}
    position = {"players": hands, "deck": ["a"], "trick": [], "discards": []}
    referee = Referee(Match(game, make_setup(game, position=position)))
    action = read_action(referee.match, "play d")
    assert [a.path for a in referee.guesswork.behind_verdict(referee.match, action)] == ["leader"]
    referee.apply(Decided("p1", "play d"))
    referee.apply(Decided("p2", "play c"))
    assert paths(assumed_scores(referee, ONLOOKER)) == ["players.p2.points"]


def test_a_game_without_assumptions_is_never_watched_and_stores_nothing_of_them(here, monkeypatch):
    monkeypatch.delattr(Watch, "__init__")
    tt("new", "claim", "--seed", 1)
    tt("step", "game.db", "--bot", "random", "--to-end")
    assert data("show", "game.db")["assumed"] == []
    assert "assum" not in said("score", "game.db") + said("why", "game.db", "play seer-1", code=1)
    with closing(sqlite3.connect("game.db")) as db:
        setup = json.loads(db.execute("SELECT payload FROM events WHERE number = 0").fetchone()[0])
    assert "assumed" not in setup and setup["position"] is None


def test_an_assumption_from_anywhere_else_is_followed_like_a_position_s(claim):
    cursor = read_history(engine.open_game(claim)).at()
    guess = engine.Assumption("players.p1.hand", "Nobody saw p1's hand", "What does it hold?")
    move = read_action(cursor.match, "play seer-1")
    assert CERTAIN.assuming([guess]).behind_verdict(cursor.match, move) == {guess}
