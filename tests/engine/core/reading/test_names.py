"""A player may be called anything, one of the game's own words included."""

import re
import shutil
from itertools import pairwise

import pytest
from msgspec import structs

from support import FIXTURES, GAMES, data, said, tt
from tabletrace import engine
from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.reading.moves import meant_move, read_action, read_target
from tabletrace.engine.core.setups import check_setup
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.testing.playout import Case
from tabletrace.engine.transcript.header import KEYS


def names_in(text):
    """Each word of `text` and each two neighbours, as far as a player may be called that."""
    words = re.split("[ +]", text)
    names = {*words, *map(" ".join, pairwise(words))}
    return sorted(name.title() for name in names if not re.fullmatch(r"p?\d+|draw.*", name))


@pytest.mark.parametrize("game", GAMES)
def test_no_word_of_a_move_or_draw_changes_its_meaning_by_being_a_name(game):
    case, tried = Case(game, 3, bots=("random",)), set()
    match = case.start()
    setup = match.setup
    for action in case.playout(match):
        text = str(action.move) if isinstance(action, Choice) else match.draw.target(match.table)
        for name in names_in(text):
            if (use := (text.split()[0], name)) in tried:
                continue
            tried.add(use)
            match.setup = structs.replace(setup, names={"p1": "Anna", "p2": name, "p3": "Cleo"})
            if isinstance(action, Choice):
                typed = f"{match.setup.names[action.seat]}: {text}"
                assert read_action(match, typed) == action, name
                assert meant_move(match, action.seat, text) == action.move, name
            else:
                assert read_target(match, text) == text, name
    assert len(tried) > 30


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("after-the-empire", ["Refugees", "Buildings", "North", "Soldiers"]),
        ("claim", ["Prize", "Deck", "Table", "Seer-5"]),
        ("keyflower", ["Mason", "Offer", "Pass", "Red"]),
        ("northgard", ["Wolf", "Food", "Turn", "Draw-2"]),
        ("claim", ["Game", "Seed", "Chance", "Players"]),
    ],
)
def test_a_game_of_such_players_is_exported_and_imported_by_seat_or_by_name(here, game, names):
    record = engine.new_game("game.db", game, names=names, seed=1)
    state = engine.step_bot(record.revealed(), "random", 120).table.state
    text = engine.export_transcript(record.revealed())
    by_name = re.sub(r"(?m)^p(\d)(?=:)", lambda seat: names[int(seat[1]) - 1], text)
    undrawn = re.sub(r"(?m)^draw .*\n", "", by_name)
    for version in (text, undrawn):
        (here / "game.txt").write_text(version)
        made = engine.import_transcript("game.txt", "copy.db", force=True)
        assert engine.show(made.record.revealed()).state == state


@pytest.mark.parametrize("key", KEYS)
def test_a_first_move_by_a_player_named_like_a_header_line_is_a_move(here, key):
    tt("new", "claim", "--names", f"{key},Ben", "--seed", 1)
    move = data("moves", "game.db")[0]["move"]
    (here / "game.txt").write_text(f"game: claim\nseed: 1\nnames: {key}, Ben\n{key}: {move}\n")
    assert data("import", "game.txt", "-o", "copy.db")["turn"] == 1


def test_a_refusal_and_a_waiver_are_about_the_tile_and_not_the_player(here):
    position = {
        "offer": {"inn": {"bids": {"p2": {"colour": "red", "count": 1}}}},
        "players": {"p1": {"workers": {"blue": 6}}},
        "to_move": "p1",
    }
    engine.new_game("game.db", "keyflower", names=["Inn", "Offer"], position=position)
    assert "Inn is being bid in red" in said("step", "game.db", "bid 2 blue on inn", code=1)
    tt("step", "game.db", "bid 2 blue on inn", "--waive", "bid.match-colour", "--reason", "x")
    assert data("blame", "game.db", "offer.inn.bids.p1.count")[0]["after"] == 2


@pytest.mark.parametrize("name", ["Ben", "Wolf", "Anna Maria", "Dr: No", "A + B"])
def test_a_name_stands_for_the_seat_that_a_move_names(name):
    match = Case("northgard", 2).start()
    match.setup = structs.replace(match.setup, names={"p1": "Anna", "p2": name})
    match.refusals = lambda seat, move: [] if move.seat == "p2" else [match.not_pending(seat)]
    assert str(read_action(match, f"p1: target {name}").move) == "target p2"


def test_a_game_from_a_python_with_more_letters_opens_and_travels(here):
    """Made on Python 3.14, with a name, a seed and a branch that 3.11 has no letters for."""
    game = shutil.copy(FIXTURES / "other-pythons/3.14.db", "game.db")
    assert "Mira \U0001fabf" in said("show", game, "--branch", "\U00011f04")
    tt("verify", game)
    tt("view", game)
    tt("export", game, "--reveal", "-o", "game.txt")
    assert data("import", "game.txt", "-o", "copy.db")["state"] == data("show", game)["state"]


@pytest.mark.parametrize(
    "name", ["P1", "Arbiter", "anna", "", " Ben", "B\x1b", "B\u202e", "B" * 61]
)
def test_a_stored_name_that_no_python_would_have_taken_is_refused(name):
    game = Case("claim", 2).game
    forged = structs.replace(make_setup(game, 2), names={"p1": "Anna", "p2": name})
    with pytest.raises(InputError, match="misnamed"):
        check_setup(game, forged)
