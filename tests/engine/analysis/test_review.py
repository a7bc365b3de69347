import pytest

from support import said, tt
from tabletrace import engine

BRIEFLY = {"rollouts": 1, "workers": 1}


def test_it_finds_the_move_that_lost_the_game(blunder):
    review = engine.review(blunder, **BRIEFLY)
    (point,) = review.turning_points
    assert (point.played, point.better, point.loss, point.exact) == (
        "play giant-3",
        "play gnome-1",
        1,
        True,
    )
    assert engine.log(blunder)[point.event].text == point.played
    assert [each.turn for each in review.chances] == list(range(9))
    assert all(sum(each.seats.values()) == pytest.approx(1) for each in review.chances)
    assert review.chances[-1].seats[point.seat] == 0


def test_in_an_unfinished_game_only_the_viewer_s_own_moves_are_judged(claim):
    record = engine.open_game(claim)
    engine.step_bot(record, "random", 3)
    eyes = record, record.seen_by("Ben"), record.revealed()
    assert [engine.review(each, **BRIEFLY).judged for each in eyes] == [[], ["p2"], ["p1", "p2"]]
    assert "what the table has seen" in said("review", claim, "--rollouts", 1)
    assert "The chance of p2 (Ben)" in said("review", claim, "--rollouts", 1, "--as", "Ben")


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("after-the-empire", 2, {}), ("keyflower", 3, {}), ("northgard", 4, {"teams": "yes"})],
)
def test_every_title_has_chances_from_the_start(here, game, players, options):
    record = engine.new_game("game.db", game, players, seed=1, options=options)
    (start,) = engine.review(record, **BRIEFLY).chances
    assert sum(start.seats.values()) == pytest.approx(2 if options else 1, abs=0.01)


def test_it_says_where_the_arbiter_moved_the_chances(claim):
    record = engine.open_game(claim)
    engine.step_bot(record, "greedy", 2)
    engine.adjudicate(record, warn=["Ben"], reason="slow")
    assert "arbiter" not in said("review", claim, "--rollouts", 1)
    engine.adjudicate(record, points={"Ben": -9}, reason="late")
    engine.step_bot(record, "greedy", 1)
    assert "what the arbiter decided at turn 2." in said("review", claim, "--rollouts", 1)


def test_it_names_the_partners(here):
    remarks = engine.review(engine.new_game("game.db", "claim", 4, seed=1), **BRIEFLY).remarks
    assert "Partners have one chance between them: p1 and p3; p2 and p4." in remarks


def test_it_speaks_of_judging_guessed_hands_only_where_it_does(claim):
    engine.step_bot(engine.open_game(claim), "greedy", 2)
    engine.write_file("seen.txt", engine.export_transcript(engine.open_game(claim)))
    tt("import", "seen.txt", "-o", "seen.db")
    table, ben = (said("review", "seen.db", "--rollouts", 1, *eyes) for eyes in ([], ["--as=Ben"]))
    assert "did not see every draw" in table and "A move is judged" not in table
    assert "A move is judged" in ben and "what p2 (Ben) has seen" in ben
