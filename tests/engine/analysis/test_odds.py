import pytest
from msgspec.structs import replace

from support import DISPUTES, data, said, tt
from tabletrace import engine
from tabletrace.engine.analysis.estimates import chance_difference, margin_of_error

BRIEFLY = {"rollouts": 12, "workers": 1}


def finished():
    record = engine.new_game("whole.db", "claim", seed=1)
    engine.step_bot(record, "greedy", None)
    return record


def test_an_open_endgame_has_an_exact_answer(blunder):
    odds = data("odds", blunder.path, "--at", 0, "--instead", "play gnome-1")
    seat = odds["seat"]
    assert (odds["exact"], odds["played"][seat], odds["instead"][seat]) == (True, 0, 1)
    assert odds["difference"][seat] == {"value": 1, "low": 1, "high": 1}


def test_the_report_can_include_it(blunder):
    text = said("report", blunder.path, "--odds", "turn", 0, "--instead", "play gnome-1")
    assert "move in turn 1 matter?" in text and "100%" in text and "This is exact" in text
    assert "together" in said("report", blunder.path, "--odds", 0, code=2)


def test_both_lines_get_the_same_luck(here):
    record = finished()
    first = next(each.text for each in engine.log(record) if each.kind == "decision")
    odds = engine.odds(record, "start", first, **BRIEFLY)
    assert odds.played == odds.instead and 0 < odds.played["p1"] < 1
    assert odds.difference["p1"].low < 0 == odds.difference["p1"].value
    assert odds.deals == "known" and "bots" in odds.basis


def test_a_penalty_counts(here):
    record = engine.new_game("game.db", "claim", seed=1)
    engine.adjudicate(record, points={"p1": -9}, reason="late")
    engine.step_bot(record, "greedy", 2)
    assert engine.odds(record.revealed(), "start", "1", **BRIEFLY).played == {"p1": 0, "p2": 1}


def test_a_later_penalty_does_not_count_and_it_says_so(here):
    record = finished()
    before = engine.odds(record, "turn 44", "1")
    engine.adjudicate(record, points={"p1": -9}, reason="late")
    after = engine.odds(record, "turn 44", "1")
    assert after.played == before.played
    assert after.basis == f"{before.basis} What the arbiter decided later is not counted."


def test_it_names_the_partners_and_the_viewer(here):
    record = engine.new_game("game.db", "claim", names=["Anna", "Ben", "Cy", "Di"], seed=1)
    engine.step_bot(record, "greedy", 1)
    text = said("report", "game.db", "--as=Anna", "--odds=0", "--instead=1", "--rollouts=2")
    assert "what Anna had seen" in text and "between them: Anna and Cy; Ben and Di." in text


def test_an_interval_has_no_minus_zero(blunder):
    odds = engine.odds(blunder, "start", "1")
    near = {"p1": engine.Interval(0.05, -0.004, 0.104)}
    assert replace(odds, exact=False, difference=near).figures("p1")[-1] == "+0% to +10%"


def test_it_warns_where_the_bots_disagree(here):
    odds = engine.odds(finished(), "turn 28", "1", **BRIEFLY)
    gap = abs(odds.played["p1"] - odds.second.played["p1"])
    assert gap >= 0.25 and "Two bots disagree" in odds.warning


def test_an_illegal_move_is_refused_with_its_rule(here):
    finished()
    assert "play.from-hand" in said(
        "odds", "whole.db", "--at", 0, "--instead", "play goblin-0", code=1
    )
    assert "No move was played" in said("odds", "whole.db", "--at", "end", "--instead", 1, code=1)


def test_an_onlooker_s_foul_is_weighed_over_the_possible_deals(here):
    lines = (DISPUTES / "revoke.txt").read_text().splitlines()
    lines[34] += ' ! waive play.follow "seen"'
    (here / "part.txt").write_text("\n".join(lines[:63]))
    tt("import", "part.txt")
    odds = engine.odds(engine.open_game("game.db").revealed(), "turn 7", "play seer-5", **BRIEFLY)
    assert (odds.deals, odds.played_move) == ("guessed", "play dragon-9")
    with pytest.raises(engine.IllegalMove, match="p2 does not hold dragon-6"):
        engine.odds(engine.open_game("game.db").revealed(), "turn 7", "play dragon-6", **BRIEFLY)


def revoked(here):
    """A game in which p1 answers troll-6 with gnome-7, and an onlooker's record of it."""
    real = engine.new_game("real.db", "claim", seed=7)
    engine.step(real, "giant-3", "giant-3", "giant-5", "giant-9", "troll-6")
    engine.step(real, "gnome-7", waive=["play.follow"], reason="it stood")
    (here / "seen.txt").write_text(engine.export_transcript(real))
    return real, engine.import_transcript("seen.txt", "seen.db").record


def test_a_waived_foul_is_a_foul_in_every_deal(here):
    """So p1 held a troll, and gnome-3 was no legal move either."""
    real, seen = revoked(here)
    for record in (seen.revealed(), real.seen_by("p2")):
        assert engine.odds(record, "turn 5", "troll-0", **BRIEFLY).played_move == "play gnome-7"
        with pytest.raises(engine.Declined, match="No deal"):
            engine.odds(record, "turn 5", "gnome-3", **BRIEFLY)


def test_a_waiver_that_later_play_contradicts_rules_out_no_deal(here):
    _, seen = revoked(here)
    engine.step(seen, "troll-8", "gnome-3")
    assert engine.odds(seen.revealed(), "turn 5", "gnome-5", **BRIEFLY).deals == "guessed"


def test_what_later_play_shows_of_an_onlooker_s_guesses_is_not_dealt_anew(here):
    real = finished()
    (here / "seen.txt").write_text(engine.export_transcript(real))
    seen = engine.import_transcript("seen.txt", "seen.db").record
    assert engine.show(seen.revealed(), "turn 44").assumptions
    assert engine.odds(seen, "turn 44", "1") == engine.odds(real, "turn 44", "1")
    assert engine.odds(seen, "turn 44", "1").exact
    assert engine.odds(seen, "turn 8", "1", **BRIEFLY).deals == "guessed"


def test_a_refusal_says_which_move_is_compared_and_offers_no_waiver(here):
    record = engine.new_game("game.db", "claim", seed=5)
    engine.step_bot(record, "greedy", 4)
    text = said("odds", "game.db", "--at", 3, "--instead", "dragon 1", "--reveal", code=1)
    assert "Event 35, in place of p1's 'play giant-5'" in text
    assert "play.follow" in text and "--waive" not in text


def test_a_move_of_another_seat_is_shown_its_point(here):
    engine.step_bot(engine.new_game("game.db", "claim", seed=5), "greedy", 2)
    text = said("odds", "game.db", "--at", "before turn 1", "--instead", "p2: seer 1", code=2)
    assert "is p1's" in text and "For p2's next move, the point is: before event 29." in text


def test_the_interval_of_a_difference():
    assert chance_difference([1] * 30 + [-1] * 10 + [0] * 60) == engine.Interval(0.2, 0.079, 0.321)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (4, 3.182), (10, 2.262), (100, 1.984)])
def test_the_margin_of_a_few_values_is_student_s(count, t):
    assert margin_of_error([1, -1] * (count // 2)) == pytest.approx(
        t / (count - 1) ** 0.5, rel=0.01
    )
