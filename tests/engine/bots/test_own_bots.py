"""Bots of one's own, in `step`, `play` and `simulate`."""

import json
import os

import pytest
from msgspec.structs import replace

from support import data, process, said, tt
from tabletrace import engine
from tabletrace.engine.core.setups import _spare_box

BOTS = """
def last(turn):
    print("thinking")
    return turn.moves[-1]

def crash(turn):
    return turn.moves[0] if turn.view.state.trick < 3 else {}["oops"]

def cheat(turn):
    return "play goblin-0"

def mute(turn):
    pass

def leave(turn):
    raise SystemExit(0)
"""


@pytest.fixture
def bots(claim):
    (claim.parent / "my bots.py").write_text(BOTS)
    return "./my bots.py"


def test_a_bot_in_a_file_plays_and_what_it_prints_stays_out_of_the_json(claim, bots):
    last = data("moves", claim)[-1]["move"]
    assert data("step", claim, "--bot", f"{bots}:last")["events"][0]["text"] == last
    assert "Won by" in said("play", claim, "--bot", f"Anna={bots}:last", "--bot", "p2=greedy")


def test_a_bot_in_a_module_or_an_entry_point_plays_in_every_worker(here):
    (here / "mine.py").write_text(BOTS)
    (package := here / "mine-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[tabletrace.bots]\nlazy = mine:last\n")
    call = "simulate", "claim", "--games", 12, "--workers", 2, "--json", "--bots", "mine:last,lazy"
    ran = process(*call, env=os.environ | {"PYTHONPATH": str(here)})
    played = {name: each["played"] for name, each in json.loads(ran.stdout)["by_bot"].items()}
    assert played == {"lazy": 12, "mine:last": 12}


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("crash", "in turn 5, crashed with KeyError: 'oops' (my bots.py, line 7)"),
        ("cheat", "chose 'play goblin-0', which breaks play.from-hand"),
        ("mute", "returned None, which is not a move"),
        ("leave", "crashed with SystemExit"),
    ],
)
def test_a_bot_that_fails_is_named_and_spoils_no_file(claim, bots, name, complaint):
    stored = claim.read_bytes()
    message = said("step", claim, "--bot", f"{bots}:{name}", "--to-end", code=2)
    assert f"The bot {bots}:{name}, playing" in message
    assert complaint in message
    assert claim.read_bytes() == stored
    standings = data("simulate", "claim", "--games", 2, "--bots", f"{bots}:{name}", code=1)
    assert standings["failed"] == 2
    assert f"{bots}:{name}" in standings["failures"][0]["problem"]


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("gredy", "Did you mean 'greedy'?"),
        ("./my bots.py", "as in ./my bots.py:choose"),
        ("./my bots.py:lats", "Did you mean 'last'?"),
        ("./none.py:last", "There is no file ./none.py"),
        ("no_such_module:last", "No module named 'no_such_module'"),
        ("./broken.py:last", "fails to load, with SyntaxError"),
        ("math:pi", "cannot be called"),
    ],
)
def test_a_bot_that_cannot_be_found_gets_a_sentence(claim, bots, name, complaint):
    (claim.parent / "broken.py").write_text("def last(turn)")
    assert complaint in said("step", claim, "--bot", name, code=2)


def test_a_callable_sees_its_own_hand_alone_and_can_change_nothing(claim):
    def vandal(turn):
        move = turn.rng.choice(turn.moves)
        assert [seat for seat, each in turn.view.state.players.items() if each.hand] == [turn.seat]
        for shared in (turn.moves, turn.view.rulings, turn.view.names, turn.view.state.players):
            shared.clear()
        return move

    assert engine.step_bot(engine.open_game(claim), vandal, turns=None).table.over
    tt("verify", claim)


def test_a_lambda_plays_a_tournament_here_and_repeats_with_the_seed():
    bots = [lambda turn: turn.rng.choice(turn.moves), "greedy"]
    assert engine.simulate("claim", 6, bots) == engine.simulate("claim", 6, bots)
    with pytest.raises(engine.InputError, match="top of a module"):
        engine.simulate("claim", 6, bots, workers=2)


def test_a_bot_that_changes_the_components_changes_only_its_own(here):
    def meddler(turn):
        cards = turn.view.box.card
        cards.update({name: replace(card, value=0) for name, card in cards.items()})
        return turn.moves[0]

    engine.step_bot(engine.new_game("game.db", "claim", seed=3), meddler, turns=None)
    _spare_box.cache_clear()
    assert process("verify", "game.db").returncode == 0


def test_a_bot_that_ends_its_worker_is_named(here):
    (here / "bot.py").write_text("import os\ndef quits(turn):\n    os._exit(3)\n")
    bots = "--bots", "search:2,./bot.py:quits"
    told = said("simulate", "claim", "--games", 2, "--workers", 2, *bots, code=2)
    assert "The bot ./bot.py:quits may have ended it" in " ".join(told.split())
