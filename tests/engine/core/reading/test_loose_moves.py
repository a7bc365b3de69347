"""Moves in a person's words: what they are read as, and what has no say in that."""

import re
from itertools import groupby, islice

import pytest

from support import GAMES, data, said, tt
from support.typist import HABITS, retyped
from tabletrace import engine
from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.reading.handfuls import read_handful
from tabletrace.engine.core.reading.lexicon import lexicon_of
from tabletrace.engine.core.reading.moves import could_be_move, read_action, spelt_out
from tabletrace.engine.core.reading.possible import BLIND
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.testing.playout import Case
from tabletrace.engine.transcript.importer import read_transcript


def table_of(name):
    game = load_game(name)
    return game, make_setup(game, names=["Anna", "Ben"], seed=1)


def claim(path, mine, theirs, **more):
    hands = {"players": {"p1": {"hand": mine}, "p2": {"hand": theirs}}, "leader": "p1"}
    return engine.new_game(path, "claim", names=["Anna", "Ben"], position=hands, seed=1, **more)


def last(path="game.db"):
    return [each["text"] for each in data("log", path, "--reveal") if each["kind"] == "decision"]


def events(text):
    read = read_transcript(text)
    assert read.fault is None, read.fault
    return [(each.actor, each.text) for each in read.draft.told if each.kind == "decision"]


def export(game, count, viewer=engine.Record.revealed, seed=1):
    record = engine.new_game("game.db", game, 3, seed=seed, force=True)
    engine.step_bot(record.revealed(), "random", count)
    return engine.export_transcript(viewer(record))


@pytest.mark.parametrize(
    ("game", "typed", "exact"),
    [
        ("claim", "plays the Seer Seven", "play seer-7"),
        ("claim", "led nothing", None),
        ("claim", "played 7 of seers", "play seer-7"),
        ("claim", "PLAY GİANT 1", "play giant-1"),
        ("claim", "took the top card", "take top"),
        ("claim", "take", None),
        ("claim", "did not play seer 7", None),
        ("keyflower", "bids one blue worker on the Gold Mine", "bid 1 blue on gold-mine"),
        ("keyflower", "bid 2 blues inn", "bid 2 blue on inn"),
        ("keyflower", "bid 2r inn from fair & stable", "bid 2 red on inn from fair+stable"),
        ("keyflower", "use 1b on quarryman", "use quarryman with 1 blue"),
        ("keyflower", "use inn with 2 red 1 blue", "use inn with blue+red+red"),
        ("keyflower", "move wood to barn from home 1", "move wood from home-1 to barn"),
        ("keyflower", "offer Mercer's Guild, key market", "offer key-market+mercers-guild"),
        ("keyflower", "uses Brewer 4b paying ?", "use brewer with 4 blue paying ?"),
        ("keyflower", "offers ?", "offer ?"),
        ("keyflower", "move 2 wood from home 1 to barn", None),
        ("keyflower", "bid -1 blue on inn", None),
        ("keyflower", "bid blue on inn", None),
        ("northgard", "lay t7 at 0, -1 facing n", "lay t07 at 0,-1 facing north"),
        ("northgard", "moves 3 units e1 to w4 with Kaija", "move 3 from e1 to w4 including kaija"),
        ("northgard", "trade 2 wood and a food for lore", "trade food+wood+wood for lore"),
        ("northgard", "plays Wolf", "play wolf-clan"),
        ("northgard", "plays explore", "play explore"),
        ("northgard", "targets Ben", "target p2"),
        ("after-the-empire", "deploy one merc north", "deploy 1 mercenary to north"),
        ("after-the-empire", "uses Lime Kiln back", "use lime-kiln back"),
        ("after-the-empire", "no", None),
    ],
)
def test_what_the_words_alone_say(game, typed, exact):
    if exact:
        assert spelt_out(*table_of(game), typed) == exact
    else:
        assert not could_be_move(*table_of(game), typed)


@pytest.mark.parametrize("game", GAMES)
def test_each_kind_of_move_is_read_in_each_habit_with_or_without_the_hands(game):
    case, tried = Case(game, 3, bots=("random",)), set()
    match = case.start()
    for action in islice(case.playout(match), 600):
        if isinstance(action, Choice):
            shape = type(action.move), len(re.split("[ +-]", str(action.move)))
            for habit in () if shape in tried else HABITS:
                typed = f"{action.seat}: {habit(str(action.move))}"
                assert read_action(match, typed) == read_action(match, typed, sight=BLIND) == action
            tried.add(shape)
    assert len(tried) > 2


@pytest.mark.parametrize("game", GAMES)
def test_an_onlooker_s_record_may_be_typed_loosely(here, game):
    text = export(game, 40, lambda record: record)
    assert retyped(text) != text and events(retyped(text)) == events(text)


def test_one_possible_reading_is_taken_and_two_are_shown(here):
    claim("game.db", ["dragon-1", "dragon-4", "seer-2"], ["dragon-6", "troll-4", "seer-3"])
    refusal = said("step", "game.db", "dragon", code=2)
    assert "'dragon' could be 'play dragon-1' or 'play dragon-4'. Say which." in refusal
    assert "None of these is possible" in said("step", "game.db", "plays giant", code=2)
    assert "play.from-hand" in said("step", "game.db", "dragon 6", code=1)
    assert "table.own-decision" in said("step", "game.db", "Ben: dragon 6", code=1)
    tt("step", "game.db", "Anna plays d4")
    assert last() == ["play dragon-4"]


def test_a_foul_typed_loosely_is_still_that_foul(here):
    claim("game.db", ["dragon-1", "seer-2"], ["dragon-4", "troll-4"])
    tt("step", "game.db", "drag")
    assert "play.follow" in said("step", "game.db", "troll", code=1)
    tt("step", "game.db", "troll", "--waive", "play.follow", "--reason", "it stood")
    assert last() == ["play dragon-1", "play troll-4"]


def test_a_legal_reading_is_not_preferred_to_a_foul(here):
    claim("game.db", ["gnome-1", "seer-2"], ["giant-3", "gnome-3"])
    tt("step", "game.db", "gnome 1")
    assert "could be 'play giant-3' or 'play gnome-3'" in said("step", "game.db", "g3", code=2)


def test_a_whole_name_is_never_the_start_of_another():
    position = '{"players": {"p1": {"hand": ["explorer"]}, "p2": {"hand": ["move"]}}}'
    header = f"game: northgard\nseed: 1\nposition: {position}\n"
    assert events(header + "p1: waits with expl") == [("p1", "wait with explorer")]
    assert read_transcript(header + "p1: waits explore").fault.move == "wait with explore"


def test_a_step_or_the_prompt_takes_what_a_transcript_does(here):
    for path in ("game.db", "prompt.db"):
        claim(path, ["dragon-1", "seer-2"], ["dragon-4", "troll-4"])
    tt("step", "game.db", "Anna: Dragon 1, Player 2: plays dragon 4. #high", "--reveal")
    tt("play", "prompt.db", "--reveal", input="Dragon 1\nplays d4.\nquit\n")
    assert last() == last("prompt.db") == ["play dragon-1", "play dragon-4"]


@pytest.mark.parametrize("typed", ["Anna: dragon", "Anna: d1", "Anna: plays tro", "Anna: seer 7"])
def test_another_seat_s_hand_neither_decides_a_reading_nor_shows_in_the_list(here, typed):
    claim("one.db", ["dragon-2", "troll-1"], ["giant-1", "giant-3"])
    claim("two.db", ["gnome-1", "seer-2"], ["giant-1", "giant-3"])
    code = 1 if typed[-1].isdigit() else 2
    one, two = (said("step", f, typed, "--as", "Ben", code=code) for f in ("one.db", "two.db"))
    assert one == two


def test_a_guessed_hand_never_decides_a_reading(here):
    """Whichever cards stand in for Anna's, some faction has just one among them."""
    header = "game: claim\nnames: Anna, Ben\ndraw deck to prize: giant-5\n"
    (here / "t.txt").write_text(header)
    tt("import", "t.txt")
    for faction, count in {"dragon": 10, "seer": 10, "troll": 10, "gnome": 5}.items():
        fault = str(read_transcript(f"{header}Anna: {faction}").fault)
        assert fault.startswith(f"Line 4: '{faction}' could be 'play {faction}-")
        assert fault.count("'play ") == min(6, count) and ("4 others" in fault) == (count > 6)
        assert fault.removeprefix("Line 4: ") in said("step", "game.db", faction, code=2)
    tt("step", "game.db", "seer 7", "Ben: s9")
    assert last() == ["play seer-7", "play seer-9"]


def test_a_hand_that_a_position_only_assumes_never_decides_a_reading(here):
    position = {"players": {"p1": {"hand": 1}, "p2": {"hand": 1}}, "leader": "p1"}
    record = engine.new_game("game.db", "claim", position=position, seed=1)
    [card] = engine.show(record.revealed()).state["players"]["p1"]["hand"]
    assert "could be" in said("step", "game.db", card.partition("-")[0], "--reveal", code=2)


@pytest.mark.parametrize(
    ("game", "typed", "pieces"),
    [
        ("keyflower", "3 red 2 blue", "red red red blue blue"),
        ("keyflower", "two reds and a blue worker, saw x2.", "red red blue saw saw"),
        ("keyflower", "2x red + gold mine, ?x2", "red red gold-mine ? ?"),
        ("claim", "seer 7 seer 8, 2 gnome 1", "seer-7 seer-8 gnome-1 gnome-1"),
        ("northgard", "2 axes, 2 feast", "2-axes feast feast"),
    ],
)
def test_a_handful(game, typed, pieces):
    assert read_handful(lexicon_of(*table_of(game)), typed) == pieces.split()


def test_a_handful_is_drawn_from_the_words_of_its_own_kind(here):
    text = "game: keyflower\ndraw homes to p1: Home 1\ndraw homes to Player 2: home2\n"
    read = read_transcript(text + "draw bag to p1: 3r 2b 3 yellows")
    assert read.draft.referee.match.table.state.players["p1"].workers.tally() == {
        "blue": 2, "red": 3, "yellow": 3, "green": 0,
    }  # fmt: skip
    tt("new", "claim", "--chance", "manual")
    tt("step", "game.db", "Seer 7", "draw drag 2")
    assert data("show", "game.db", "--reveal")["state"]["players"]["p1"]["hand"] == [
        "dragon-2",
        "seer-7",
    ]


@pytest.mark.parametrize("chance", ["seed: 1", "chance: manual"])
def test_the_order_within_a_handful_is_free_even_across_a_reshuffle(here, chance):
    text = export("northgard", 100).replace("seed: 1", chance)
    runs = groupby(text.split("\n"), lambda line: line.startswith("draw") and line.split(":")[0])
    turned = [line for is_draw, run in runs for line in [*run][:: -1 if is_draw else 1]]
    assert events("\n".join(turned)) == events(text)


def test_the_order_within_a_simultaneous_stage_is_free():
    case = Case("keyflower", 3, bots=("random",))
    match, said_in = case.start(), []
    for action in islice(case.playout(match), 170):
        is_move = isinstance(action, Choice)
        line = f"{action.seat}: {action.move}" if is_move else f"draw {action}"
        said_in.append((line.startswith("place", 4), line))
    runs = [
        (is_stage, [line for _, line in run]) for is_stage, run in groupby(said_in, lambda e: e[0])
    ]
    lines = [
        line
        for is_stage, run in runs
        for line in (sorted(run, key=lambda each: each[:2], reverse=True) if is_stage else run)
    ]
    assert lines != [line for _, line in said_in]
    read = read_transcript("game: keyflower\nplayers: 3\n" + "\n".join(lines))
    assert read.fault is None and read.draft.referee.event == len(lines)
