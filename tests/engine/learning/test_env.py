import random
import runpy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from support import FIXTURES, GAMES
from tabletrace import engine
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.learning.actions import Spelling, Vocabulary
from tabletrace.engine.learning.environment import Environment

# PettingZoo advises against any dict as an observation, and any name but `player_0`.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def high_card():
    game = runpy.run_path(FIXTURES / "plugin" / "high_card.py")["HighCard"]()
    return Environment(game, make_setup(game, 3), 256, None)


@pytest.mark.parametrize("game", [*GAMES, "high-card"])
def test_pettingzoo_s_own_tests_pass(game):
    def make():
        return high_card() if game == "high-card" else engine.env(game, players=2)

    api_test(make(), num_cycles=30)
    seed_test(make, num_cycles=10)


def every_spelling(words, moves, start=()):
    spelling = Spelling(words, moves)
    for action in start:
        if (move := spelling.add(action)) is not None:
            return [move]
    return [
        m for action in spelling.allowed for m in every_spelling(words, moves, (*start, action))
    ]


@pytest.mark.parametrize("game", ["keyflower", "northgard"])
def test_the_masks_lead_to_each_legal_move_once(game):
    match, rng = engine.new_match(game, 2, seed=1), random.Random(1)
    words = Vocabulary(engine.env(game).words)
    for _ in range(25):
        moves = match.legal_moves(seat := match.to_act[0])
        moves = rng.sample(moves, min(len(moves), 20))
        assert sorted(map(str, every_spelling(words, moves))) == sorted(map(str, moves))
        match.play(seat, moves[0])


def test_an_action_is_a_word_and_the_winner_is_rewarded():
    env, rewards = engine.env("claim"), {}
    env.reset(seed=1)
    hand = env.match.view("p1").state.players["p1"].hand
    assert {env.words[n] for n in np.flatnonzero(env.last()[0]["action_mask"])} == set(hand)
    with pytest.raises(engine.InputError, match="not in p1's action mask"):
        env.step(0)
    env.step(env.words.index(hand[0]))
    assert env.observe("p2")["observation"][env.place_of(f"played={hand[0]}")] >= 1
    for seat in env.agent_iter():
        seen, rewards[seat], over, _, _ = env.last()
        env.step(None if over else seen["action_mask"].argmax())
    assert rewards == {seat: 1 if seat in env.match.winners() else -1 for seat in ("p1", "p2")}


@pytest.mark.parametrize("action", [None, "play seer-1", 134.5, np.array([1, 2])])
def test_an_action_that_is_no_number_is_refused_even_before_a_reset(action):
    with pytest.raises(engine.InputError, match="a whole number"):
        engine.env("claim").step(action)


def test_an_observation_tells_nothing_of_another_hand():
    env = engine.env("claim")
    env.reset(seed=1)
    before = {seat: env.observe(seat)["observation"] for seat in env.agents}
    state = env._played.table.state
    hand = state.players["p2"].hand
    hand[:], state.deck[:13] = state.deck[:13], list(hand)
    assert (env.observe("p1")["observation"] == before["p1"]).all()
    assert (env.observe("p2")["observation"] != before["p2"]).any()
    assert not env.observe("p2")["action_mask"].any()


def test_a_seat_in_capitals_gets_its_own_mask_and_decision():
    env = engine.env("claim")
    assert env.observe("P1")["action_mask"].any() and env.features("P1") == env.features("p1")


def test_a_step_after_the_last_asks_for_a_reset():
    env = high_card()
    for _ in env.agent_iter():
        seen, _, over, _, _ = env.last()
        env.step(None if over else seen["action_mask"].argmax())
    with pytest.raises(engine.InputError, match=r"Call reset\(\)"):
        env.step(None)
