import csv
import io

import pytest
from openskill.models import PlackettLuce

from support import data, said, tt
from tabletrace import engine


@pytest.fixture
def result(new):
    """A game that the arbiter ends at once, so that the points given decide it."""
    numbers = iter(range(100))

    def record(names, points=(), forfeit=(), **setup):
        game = new(f"game-{next(numbers)}", names, **setup)
        given = {f"p{seat}": each for seat, each in enumerate(points, 1)}
        engine.adjudicate(game, points=given, forfeit=forfeit, end=True, reason="time")
        return game

    return record


def standings(**settings):
    engine.index(["games"], workers=1)
    return {each.name: each for each in engine.standings(**settings)}


def by_openskill(sizes, ranks):
    model = PlackettLuce()
    teams = model.rate([[model.rating() for _ in range(size)] for size in sizes], ranks=ranks)
    return [round(team[0].ordinal(), 2) for team in teams]


def test_every_place_counts_and_a_forfeit_is_last_whatever_its_score(result, sql):
    result("Anna,Ben,Cleo,Dev", [90, 10, 30, 20], ["Anna"], game="keyflower")
    table = standings()
    assert list(table) == ["Cleo", "Dev", "Ben", "Anna"]
    assert [each.rating for each in table.values()] == by_openskill([1] * 4, [1, 2, 3, 4])
    assert [(each.wins, each.forfeits) for each in table.values()] == [
        (1, 0), (0, 0), (0, 0), (0, 1)
    ]  # fmt: skip


def test_a_tie_is_a_win_for_both_and_favours_neither(result, sql):
    result("Anna,Ben,Cleo", [2, 2, 1])
    anna, ben, cleo = standings().values()
    assert sql("SELECT place FROM seats") == [(1,), (1,), (3,)]
    assert (anna.wins, anna.ties) == (ben.wins, ben.ties) == (1, 1)
    assert anna.rating == ben.rating > cleo.rating


def test_a_tie_between_equals_moves_neither_strength(result):
    result("Anna,Ben", [2, 2])
    assert [each.mu for each in standings().values()] == pytest.approx([25, 25])


def test_partners_win_and_forfeit_together(result):
    result("Anna,Ben,Cleo,Dev", [9], ["Anna"])
    table = standings()
    won, lost = by_openskill([2, 2], [1, 2])
    assert {name: (e.rating, e.wins, e.ties, e.forfeits) for name, e in table.items()} == {
        "Anna": (lost, 0, 0, 1),
        "Ben": (won, 1, 0, 0),
        "Cleo": (lost, 0, 0, 1),
        "Dev": (won, 1, 0, 0),
    }


def test_where_all_forfeit_nobody_wins_or_is_rated_up(result):
    result("Anna,Ben", forfeit=["Anna", "Ben"])
    assert [(e.played, e.wins, e.rating) for e in standings().values()] == [(1, 0, 0), (1, 0, 0)]


def test_unnamed_seats_and_unfinished_games_are_unrated(result, new):
    result("", [1])
    new("open", turns=2)
    assert standings() == {}
    assert "Not counted, since not over: games/open.db." in said("standings")


def test_bots_are_rated_by_where_they_sat(here, sql):
    played = engine.simulate("claim", 4, ["greedy", "random"], players=3, keep="games", workers=1)
    table = standings()
    assert sql("SELECT name, bot FROM seats WHERE game_id = 2") == [
        (None, "greedy"), (None, "greedy"), (None, "random")
    ]  # fmt: skip
    assert {name: (each.played, each.wins, each.bot) for name, each in table.items()} == {
        name: (each.played, each.wins, True) for name, each in played.by_bot.items()
    }


def test_games_are_rated_by_their_date_and_round_and_not_by_their_files(result):
    result("Anna,Ben", [1, 0], tags={"date": "2026-03-15", "round": 1})
    result("Anna,Ben", [1, 0], tags={"date": "2026-03-14", "round": 10})
    result("Anna,Ben", [0, 1], tags={"date": "2026-03-14", "round": 9})
    model = PlackettLuce()
    anna, ben = model.rating(), model.rating()
    for ranks in [2, 1], [1, 2], [1, 2]:
        [anna], [ben] = model.rate([[anna], [ben]], ranks=ranks)
    assert standings()["Anna"].rating == round(anna.ordinal(), 2)


def test_standings_by_game_and_by_event(result):
    result("Anna,Ben", [1], tags={"event": "Spring Open"})
    result("Cleo,Dev", [9], game="keyflower")
    assert list(standings(event="spring open")) == ["Anna", "Ben"]
    assert list(standings(game="Keyflower")) == ["Cleo", "Dev"]
    assert standings(game="northgard") == {}
    assert "Did you mean 'spring open'?" in said("standings", "--event", "Sprng Open", code=2)
    assert "Did you mean 'claim'?" in said("standings", "--game", "clam", code=2)


def test_spellings_of_a_name_are_joined(result):
    for anna in "Anna", "ANNA", "Anna", "Ann":
        result(f"{anna},Ben", [1])
    assert {name: each.played for name, each in standings().items()} == {
        "Anna": 3, "Ann": 1, "Ben": 4
    }  # fmt: skip
    joined = data("standings", "--alias", "ann=Anna", "--alias", "Anna=Anna Berg")
    assert [(each["name"], each["wins"]) for each in joined] == [("Anna Berg", 4), ("Ben", 0)]
    for aliases, complaint in (
        (["Ann=Ben"], "two seats"),
        (["Ann=Anna", "Anna=Ann"], "in a circle"),
        (["Annie=Anna"], "no player 'annie'"),
        (["Ann="], "Say which name"),
    ):
        assert complaint in said("standings", *(f"--alias={each}" for each in aliases), code=2)


def test_a_name_stays_text_in_a_spreadsheet(result):
    names = ["=1+1", "@cmd", "Mar-1", "3/4", 'Zoë "Z"', "2Pac"]
    result(",".join(names), [60, 50, 40, 30, 20, 10], game="keyflower")
    standings()
    rows = list(csv.DictReader(io.StringIO(tt("standings", "--csv").stdout)))
    assert [row["name"] for row in rows] == ["'=1+1", "'@cmd", "'Mar-1", "'3/4", *names[4:]]
    assert [each["name"] for each in data("standings")] == names


def test_only_an_index_has_standings(claim):
    assert "is not an index" in said("standings", claim, code=2)
    assert "tt index FOLDER" in said("standings", code=2)
