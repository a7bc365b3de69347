"""The `search` bot."""

import sys
from random import Random

import pytest

from support import said
from support.twins import played
from tabletrace import engine
from tabletrace.engine.bots.appraisal import favourites
from tabletrace.engine.bots.loading import load_bot
from tabletrace.engine.bots.planning import planned
from tabletrace.engine.bots.rollouts import Rollouts
from tabletrace.engine.bots.search import Search
from tabletrace.engine.core.referee import Referee


def by_every_line(match, seat):
    """The seat's share of the win, by plain minimax."""
    if match.over:
        winners = Referee(match).winners()
        return (seat in winners) / len(winners)
    (mover,) = match.decisions
    values = [by_every_line(after(match, mover, move), seat) for move in match.moves(mover)]
    return max(values) if mover == seat else min(values)


def after(match, seat, move):
    match = match.copy()
    match.play(seat, move)
    return match


def endgame(tricks, seed):
    return played("claim", 2, 0, lambda match: match.turn == 52 - 2 * tricks, seed).match()


@pytest.mark.parametrize("seed", ["14", "20"])
def test_claim_s_endgames_are_solved_as_minimax_solves_them(seed):
    match = endgame(4, seed)
    (seat,) = match.decisions
    truth = {move: by_every_line(after(match, seat, move), seat) for move in match.moves(seat)}
    assert set(truth.values()) == {0, 1}
    assert Search(Referee(match), seat).exact(truth) == truth
    assert truth[load_bot("search:1").move(match, seat, "0", 0)] == 1


def test_the_last_seven_tricks_are_solved_and_no_more():
    for tricks, is_solved in ((7, True), (8, False)):
        match = endgame(tricks, "a")
        search = Search(Referee(match), *match.decisions)
        assert bool(search.exact(search.appraisals, until_won=True)) == is_solved


def against_greedy(match, seat, choose):
    """The seat's share of the win, if `choose` makes its moves and `greedy` the others."""
    while not match.over:
        (mover,) = match.decisions
        first = favourites(match, mover, match.moves(mover))[0]
        match = after(match, mover, choose(match) if mover == seat else first)
    return Rollouts(Referee(match)).shares(match)[seat]


def test_planning_wins_an_open_game_that_one_rollout_a_move_loses():
    match = endgame(6, "5")
    (seat,) = match.decisions

    def by_one_rollout(match):
        def share(move):
            return Rollouts(Referee(match)).outlook(after(match, seat, move), "", 99).leads[seat]

        return max(match.moves(seat), key=share)

    def by_planning(match):
        return planned(match, seat, match.moves(seat), Rollouts(Referee(match)), Random(0), 60)

    assert against_greedy(match, seat, by_one_rollout) == 0
    assert against_greedy(match, seat, by_planning) == 1


def test_a_game_repeats_whether_or_not_it_is_put_down_between_moves(here):
    logs = []
    for name, sittings in (("one.db", [5]), ("two.db", [2, 3])):
        engine.new_game(name, "claim", 3, seed=1)
        for turns in sittings:
            engine.step_bot(engine.open_game(name), "search:4", turns)
        logs.append([each.text for each in engine.log(engine.open_game(name).revealed())])
    assert logs[0] == logs[1]


@pytest.mark.parametrize("name", ["search:0", "search:-3", "search:", "search:1.5", "search:x"])
def test_a_budget_is_a_whole_number(claim, name):
    assert "as in search:200" in said("step", claim, "--bot", name, code=2)


def test_a_module_of_one_s_own_may_be_called_search(claim, here, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setitem(sys.modules, "search", None)
    del sys.modules["search"]
    (here / "search.py").write_text("def last(turn):\n    return turn.moves[-1]\n")
    last = engine.moves(engine.open_game(claim)).moves[-1].move
    assert last in said("step", claim, "--bot", "search:last")
