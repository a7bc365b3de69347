"""Naming a point in a game. In two-player Claim a trick is two turns."""

import pytest

from support import data, said, tt


@pytest.fixture
def finished(claim):
    tt("step", claim, "--bot", "random", "--to-end")
    return claim


@pytest.mark.parametrize(
    ("point", "turn"),
    [
        ("turn 37", 37),
        ("Turn 37", 37),
        ("turn37", 37),
        ("37", 37),
        ("before turn 37", 36),
        ("before 37", 36),
        ("round 2", 4),
        ("trick 17", 34),
        ("before trick 17", 32),
        ("start", 0),
        ("before turn 1", 0),
        ("end", 52),
        ("trick 26", 52),
    ],
)
def test_a_point_works_quoted_and_unquoted(finished, point, turn):
    table = data("replay", finished, "--to", point)
    assert table["turn"] == turn
    assert data("replay", "--to", *point.split(), finished) == table
    first, *rest = point.split()
    assert data("replay", finished, f"--to={first}", *rest) == table


def test_start_is_the_end_of_the_deal_and_event_0_its_beginning(finished):
    assert data("replay", finished, "--to", "start")["event"] == 13 + 13 + 1
    assert data("replay", finished, "--to", "event 0")["to_act"] == []


def test_a_season_has_its_name(keyflower):
    spring = data("replay", keyflower, "--to", "season", "spring")
    assert spring == data("replay", keyflower, "--to", "before", "season", "summer")
    assert {
        each["round"] for each in data("log", keyflower, "--from", f"turn {spring['turn'] + 1}")
    } == {2}
    assert "has not reached" in said("replay", keyflower, "--to", "season winter", code=1)


def test_from_includes_what_it_names(finished):
    walk = data("replay", finished, "--from", "turn", 3, "--to", "turn", 6)
    assert [table["turn"] for table in walk] == [3, 4, 5, 6]
    events = data("log", finished, "--from", "trick", 2, "--to", "trick", 3)
    assert events == data("log", finished, "--from", "turn", 3, "--to", "turn", 6)
    assert sorted({each["turn"] for each in events}) == [3, 4, 5, 6]
    assert [
        each["event"] for each in data("log", finished, "--from", "event 5", "--to", "event 6")
    ] == [5, 6]


def test_the_log_of_one_seat(finished):
    events = data("log", finished, "--seat", "ben")
    assert {each["actor"] for each in events} == {"p2", "chance"}
    assert sum(each["text"].startswith("play") for each in events) == 26


def test_a_round_ends_with_its_last_turn_and_the_next_laid_out(finished):
    table = data("replay", finished, "--to", "trick 1")
    assert table == data("replay", finished, "--to", "turn 2")
    assert table["to_act"] and table["state"]["prizes"]
