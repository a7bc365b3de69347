import pytest

from support import data, said, tt
from tabletrace import engine


def test_the_legal_moves_are_ranked_alike_by_any_number_of_workers(claim):
    hints = data("hint", claim, "--rollouts", 30, "--workers", 1)
    assert {each["move"] for each in hints} == {
        m.move for m in engine.moves(engine.Record(claim)).moves
    }
    values = [each["value"] for each in hints]
    assert values == sorted(values, reverse=True) and len(set(values)) > 1
    assert hints == data("hint", claim, "--rollouts", 30, "--workers", 2, "--reveal")


def test_an_open_endgame_is_exact(endgame):
    hints = [(each.move, each.value, each.exact) for each in engine.hint(endgame)]
    assert hints == [("play gnome-1", 1, True), ("play giant-3", 0, True)]


def test_the_prompt_gives_a_hint(endgame):
    assert "wins play gnome-1 loses play giant-3" in said(
        "play", endgame.path, input="\nhint\nquit\n"
    )


def test_another_seat_s_hand_is_not_told(claim):
    assert "no move to find for p2 (Ben)" in said("hint", claim, "--as", "p2", code=1)
    tt("step", claim, "1")
    assert "Add --as p1" in said("hint", claim, "--at", "start", code=2)


def test_a_forced_move_is_called_so(here):
    engine.step_bot(engine.new_game("game.db", "claim", seed=5), "greedy", 3)
    assert "For p1 there is only one move: play giant-5" in said("hint", "game.db")


def test_progress_adds_up(claim):
    steps = []
    engine.hint(engine.Record(claim), rollouts=40, workers=1, progress=steps.append)
    assert sum(steps) == 100 and len(steps) > 1


@pytest.mark.parametrize("count", [0, -1, 10**9])
def test_a_senseless_number_of_rollouts_is_refused(claim, count):
    assert "from 1 to" in said("hint", claim, f"--rollouts={count}", code=2)


def test_a_seat_that_has_forfeited_has_no_lead_to_rank_by(here):
    record = engine.new_game("game.db", "claim", names=["Anna", "Ben", "Cy"], seed=1)
    engine.adjudicate(record, forfeit=["Anna"], reason="left")
    assert "for p1 (Anna): after a forfeit, none can win" in said("hint", "game.db", code=1)
    engine.step_bot(record, "greedy", 1)
    assert "For p2 (Ben)" in said("hint", "game.db", "--rollouts", 2)
