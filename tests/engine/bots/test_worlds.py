"""`sample_world()`: it fits what the seat has seen, and depends on nothing else."""

import runpy
from collections import Counter

import pytest

from support import FIXTURES
from support.twins import played, twin_of
from tabletrace import engine
from tabletrace.engine.bots.loading import load_bot
from tabletrace.engine.bots.turn import Turn
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.states import to_data
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.record.history import read_history

WINTER = {
    "season": "winter",
    "phase": "setup",
    "players": {seat: {"workers": {"red": 3}} for seat in ("p1", "p2", "p3")},
}


def has_a_choice(match):
    return len(match.decisions) == 1 and len(match.moves(*match.decisions)) > 1


def states(match, count, seat=None):
    turn = Turn(match, seat or next(iter(match.decisions)), "0", 0)
    return [turn.sample_world()._match.table.state for _ in range(count)]


def match_of(record):
    return read_history(record).at().match


@pytest.mark.parametrize(
    ("game", "players", "events", "position"),
    [
        ("after-the-empire", 2, 70, None),
        ("claim", 2, 50, None),
        ("claim", 3, 100, None),
        ("keyflower", 2, 80, None),
        ("keyflower", 3, 9, WINTER),
        ("northgard", 2, 90, None),
    ],
)
def test_what_a_seat_cannot_know_changes_neither_its_worlds_nor_its_move(
    game, players, events, position
):
    line = played(game, players, events, has_a_choice, "1", position)
    (seat,) = line.match().decisions
    one, two = line.with_seed("one").match(), twin_of(line, [seat], "1").with_seed("two").match()
    worlds = to_data(states(one, 4))
    assert worlds == to_data(states(two, 4))
    assert any(world != worlds[0] for world in worlds)
    search = load_bot("search:6")
    assert search.move(one, seat, "0", 0) == search.move(two, seat, "0", 0)


def test_a_world_does_not_foresee_the_next_draw(here):
    match = match_of(engine.new_game("game.db", "claim", seed=1))
    turn, prizes = Turn(match, "p1", "1", 0), Counter()
    for _ in range(150):
        world = turn.sample_world()
        assert world._match.setup.seed != "1" and not world._match.trail
        while world.view().state.trick == 1:
            world.play(seat := world.to_act[0], world.legal_moves(seat)[0])
        prizes.update(world.view().state.prizes)
    assert len(prizes) > 25 and max(prizes.values()) < 20


def test_a_seat_that_did_not_follow_is_dealt_none_of_that_faction():
    def has_shown_a_void(match):
        trick, faces = match.table.state.last_trick, match.table.box.card
        if not (trick and match.between_turns and trick.leader in match.decisions):
            return False
        return trick.cards[1] not in match.table.box.answers[faces[trick.cards[0]].faction]

    match = played("claim", 2, 0, has_shown_a_void, "1").match()
    trick = match.table.state.last_trick
    led, other = trick.cards[0].split("-")[0], match.table.left_of(trick.leader)
    worlds = states(match, 40)
    assert any(card.startswith(led) for state in worlds for card in state.deck)
    assert not any(card.startswith(led) for state in worlds for card in state.players[other].hand)


def test_a_correction_of_a_secret_is_not_seen(here):
    worlds = []
    for colour in ("red", "blue"):
        record = engine.new_game(f"{colour}.db", "keyflower", 2, seed=1)
        if engine.show(record).to_act != ["p1"]:
            engine.step(record, "pass")
        held = {"red": 0, "blue": 0, "yellow": 0, colour: 8}
        engine.correct(record, {"players.p2.workers": held}, reason="miscounted")
        worlds.append(to_data(states(match_of(record), 3, "p1")))
    assert worlds[0] == worlds[1]


def test_the_recruits_that_a_position_shows_stay_where_they_are(here):
    record = engine.new_game("game.db", "claim", seed=1)
    engine.step_bot(record, "greedy", 12)
    position = engine.show(record.revealed()).state
    match = match_of(engine.new_game("position.db", "claim", position=position))
    (seat,) = match.decisions
    other = match.table.left_of(seat)
    shown, worlds = Counter(position["players"][other]["shown"]), states(match, 10)
    assert shown and all(shown <= Counter(each.players[other].followers) for each in worlds)
    assert len({tuple(each.players[other].hand) for each in worlds}) == 10


def test_a_game_that_declares_no_places_is_played_again_with_other_secrets():
    game = runpy.run_path(FIXTURES / "plugin" / "high_card.py")["HighCard"]()

    def after_a_duck(unseen):
        match = Match(game, make_setup(game, 2, chance="manual"))
        for card in ("g", "a", "h", unseen[0], "j", unseen[1]):
            match.resolve(card)
        match.play("p1", match.moves("p1")[0])
        match.play("p2", match.moves("p2")[0])
        return match

    worlds = states(after_a_duck("bc"), 30)
    assert worlds == states(after_a_duck("ef"), 30)
    # With an `i`, p2 would have had to beat the `g`.
    assert {card for each in worlds for card in each.players["p2"].hand} == set("bcdef")
    assert load_bot("search:8").move(after_a_duck("bc"), "p1", "0", 0).card in "hj"
