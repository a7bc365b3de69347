"""A position or correction may count what is hidden, and nothing guessed is told as a fact."""

import json

import pytest

from support import data, said
from tabletrace import engine
from tabletrace.engine.testing import Scene

SCREENS = {
    "season": "autumn",
    "offer": {"inn": {}, "miner": {}},
    "players": {"p1": {"workers": 4}, "p2": {"workers": 3}},
}
TRICK = {
    "phase": "support",
    "played": ["gnome-3"],
    "players": {"p1": {"hand": 2}, "p2": {"hand": 3}},
}


@pytest.fixture(params=[{"seed": 1}, {"chance": "manual"}], ids=["seeded", "manual"])
def screens(request, here):
    return engine.new_game("game.db", "keyflower", position=SCREENS, **request.param)


def test_a_move_is_legal_on_a_condition_or_illegal_in_every_deal(screens):
    assert engine.why(screens, "bid 2 blue on inn").conditions == ["p1 holds 2 blue"]
    assert not engine.why(screens, "bid 5 blue on inn").legal
    answer = engine.why(screens, "pass")
    assert answer.legal and not answer.conditions
    assert {"players.p1.workers", "bag"} <= set(engine.show(screens).assumed)


@pytest.mark.parametrize("colour", ["red", "blue"])
def test_the_guesses_give_way_to_play_and_the_file_verifies(screens, colour):
    engine.step(screens, f"bid 4 {colour} on inn", "use miner with 3 yellow")
    with pytest.raises(engine.IllegalMove, match="at most 4"):
        engine.step(screens, f"bid 5 {colour} on inn")
    assert engine.verify("game.db").ok


def test_a_seeded_game_whose_guesses_gave_way_exports_and_imports(here):
    record = engine.new_game("game.db", "keyflower", position=SCREENS, seed=1)
    engine.step(record, "use inn with 1 red", "use miner with 3 yellow", "use inn with 3 red")
    assert engine.verify("game.db").ok
    (here / "game.txt").write_text(engine.export_transcript(record.revealed()))
    again = engine.import_transcript("game.txt", "again.db").record
    assert engine.show(again.revealed()).state == engine.show(record.revealed()).state


def test_green_workers_are_assumed_absent_until_the_supply_is_counted(here):
    record = engine.new_game("game.db", "keyflower", position=SCREENS)
    answer = engine.why(record, "bid 1 green on inn")
    assert "counted is green" in answer.assumptions[0].words
    assert "counted is green" in said("step", "game.db", "bid 1 green on inn", code=1)
    (here / "game.txt").write_text(f"{engine.export_transcript(record)}p1: bid 1 green on inn\n")
    assert "counted is green" in said("import", "game.txt", "-o", "seen.db", code=1)
    record = engine.new_game("two.db", "keyflower", position=SCREENS | {"supply": {"green": 18}})
    assert engine.why(record, "bid 2 green on inn").conditions == ["p1 holds 2 green"]
    assert not engine.why(record, "bid 3 green on inn").legal


def test_a_revoke_is_proved_only_by_a_later_card(here):
    record = engine.new_game("game.db", "claim", position=TRICK, chance="manual")
    assert len(engine.why(record, "play troll-4").conditions) == 2
    engine.step(record, "play troll-4", "play troll-1")
    with pytest.raises(engine.IllegalMove, match="was a foul"):
        engine.step(record, "play gnome-5")


def test_an_export_gives_no_guessed_discards_as_facts(here):
    record = engine.new_game("game.db", "claim", position=TRICK, seed=1)
    for card in ("dragon-0", "dragon-3", "troll-9"):
        (here / "game.txt").write_text(f"{engine.export_transcript(record)}p2: play {card}\n")
        assert engine.import_transcript("game.txt", f"{card}.db").table.turn == 1


def test_pieces_that_were_seen_stay_beside_the_count():
    hands = {"p1": {"hand": ["seer-9", "?"]}, "p2": {"hand": 3, "shown": ["troll-4"]}}
    state = Scene("claim", position=TRICK | {"players": hands}).state
    assert [len(each.hand) for each in state.players.values()] == [2, 3]
    assert "seer-9" in state.players["p1"].hand and "troll-4" in state.players["p2"].hand


def test_a_hand_is_dealt_from_its_own_deck_and_never_from_a_known_top():
    player = {"hand": 3, "deck": {"top": ["move"]}}
    player = Scene("northgard", position={"players": {"p1": player}}).state.players["p1"]
    assert (len(player.hand), player.deck.top) == (3, ["move"])


def test_what_an_onlooker_is_shown_is_a_position(here):
    engine.new_game("game.db", "after-the-empire", seed=1)
    said("step", "game.db", "--bot", "random", "--turns", "12")
    seen = data("show", "game.db")
    again = engine.show(engine.new_game("again.db", "after-the-empire", position=seen))
    assert again.state == seen["state"]
    assert "players.p1.objectives" in again.assumed


@pytest.mark.parametrize("eyes", [(), ("--as", "p1")])
def test_what_is_shown_says_whose_deck_has_a_card_that_was_taken(here, eyes):
    engine.new_game("game.db", "northgard", seed=1)
    said("step", "game.db", "--bot", "random", "--turns", "30")
    seen, true = data("show", "game.db", *eyes), data("show", "game.db", "--reveal")
    hand, deck = (true["state"]["players"]["p2"][pile] for pile in ("hand", "deck"))
    cards = sorted(hand + deck["top"] + deck["middle"] + deck["bottom"])
    assert seen["pools"]["players.p2.deck"] == {"top": [], "middle": cards, "bottom": []}
    again = engine.show(engine.new_game("again.db", "northgard", position=seen, seed=1))
    assert again.state == data("show", "game.db")["state"]
    assert again.pools == data("show", "game.db")["pools"]
    with pytest.raises(engine.InputError, match="impossible"):
        engine.new_game("blind.db", "northgard", position=seen | {"pools": {}})
    with pytest.raises(engine.InputError, match="pools must be"):
        engine.new_game("blind.db", "northgard", position=seen | {"pools": 3})


@pytest.mark.parametrize(
    ("game", "position", "words"),
    [
        ("keyflower", {"players": {"p1": {"workers": 121}}}, "only 120 are left in bag"),
        ("keyflower", {"players": {"p1": {"workers": -1}}}, "a count is a whole number"),
        ("keyflower", {"players": {"p1": {"workers": {"blue": -1, "hidden": 2}}}}, "than none"),
        ("keyflower", {"players": {"p1": {"won": 2}}}, "won must be a list"),
        ("keyflower", SCREENS | {"bag": 100}, "bag is given as 100, but .* leave 113"),
        ("keyflower", {"bag": {"red": 1, "hidden": 3}}, "not in part"),
        ("claim", TRICK | {"played": []}, "must be the same size"),
    ],
)
def test_an_impossible_count_is_refused(game, position, words):
    with pytest.raises(engine.InputError, match=words):
        Scene(game, position=position)


def test_a_corrected_count_forgets_what_was_there(here):
    known = SCREENS | {"players": {"p1": {"workers": {"red": 4}}}}
    record = engine.new_game("game.db", "keyflower", position=known, seed=1)
    assert not engine.why(record, "bid 2 blue on inn").legal
    engine.correct(record, {"players.p1.workers": 2}, reason="two behind the screen")
    assert engine.why(record, "bid 2 blue on inn").conditions == ["p1 holds 2 blue"]
    engine.step(record, "bid 2 blue on inn")
    assert engine.verify("game.db").ok


def test_a_line_with_counts_can_be_forked_amended_and_undone(screens):
    engine.step(screens, "bid 1 red on inn")
    engine.correct(screens, {"players.p2.workers": 2}, reason="two behind the screen")
    engine.step(screens, "bid 2 red on inn")
    engine.amend(screens, "event 8", "bid 1 red on miner", reason="misheard")
    engine.fork(screens, "event 9", name="dealt")
    engine.fork(screens, "start", name="afresh")
    engine.undo(screens, "event 8", reason="it was three after all")
    assert (verdict := engine.verify("game.db")).ok, verdict.problem


def test_an_export_counts_a_correction_s_secrets_and_keeps_a_note_on_its_event(here):
    known = SCREENS | {"players": {"p1": {"workers": {"red": 4}}}}
    record = engine.new_game("game.db", "keyflower", position=known, seed=1)
    engine.correct(record, {"players.p1.workers": {"blue": 2, "green": 1}}, reason="recounted")
    engine.step(record, "bid 1 green on inn")
    engine.note(record, "disputed", at="event 2")
    (here / "game.txt").write_text(text := engine.export_transcript(record))
    assert 'correct players.p1.workers={"green": 1, "hidden": 2}' in text
    events = engine.import_transcript("game.txt", "again.db").events
    assert events[-1].text == f"note on event {events[-2].event}"


def test_an_export_does_not_tell_a_hand_from_its_deck_nor_a_corrected_fame(here):
    texts = set()
    for number, hand in enumerate((["bodyguard"], ["move"])):
        deck = {"top": sorted({"bodyguard", "move"} - set(hand))}
        position = {"players": {"p1": {"hand": hand, "deck": deck}}, "row": ["capture", "hunters"]}
        record = engine.new_game(f"{number}.db", "northgard", position=position)
        engine.correct(record, {"players.p1.fame": 5 + number}, reason="miscounted")
        texts.add(engine.export_transcript(record))
    [text] = texts
    (here / "game.txt").write_text(text)
    record = engine.import_transcript("game.txt", "again.db").record
    assert engine.why(record, "wait bodyguard").conditions == ["p1 holds 1 bodyguard"]
    assert "players.p1.fame" in engine.show(record).assumed


def test_a_shown_hand_replays_where_nothing_was_guessed(here):
    position = '{"players": {"p1": {"hand": ["move"]}}}'
    (here / "game.txt").write_text(
        f"game: northgard\nposition: {position}\np1: pass\nshown p1: move\n"
    )
    engine.import_transcript("game.txt", "game.db")
    assert engine.verify("game.db").ok and said("show", "game.db")


def test_a_shown_hand_does_not_end_the_trading_that_follows_it(here):
    wood = {"resources": {"wood": 3}, "passed": True}
    position = json.dumps({"players": {"p1": {"hand": 1, "picked": True}, "p2": wood}})
    play = "p1: pass\nshown p1: move\np2: trade wood+wood+wood for lore\n"
    (here / "game.txt").write_text(f"game: northgard\nposition: {position}\n{play}")
    state = engine.import_transcript("game.txt", "game.db").table.state
    assert state["players"]["p2"]["resources"]["lore"] == 1
