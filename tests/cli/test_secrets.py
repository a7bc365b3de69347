"""Two games that differ only in p2's hand look the same to everyone else."""

import re

import pytest

from support import data, said, tt

HASH_OR_TIME = re.compile(r"[0-9a-f]{64}|\d{4}-\d\d-\d\dT[\d:]+Z")
HANDS = {"one": '["giant-5", "troll-4", "seer-3"]', "two": '["giant-5", "troll-9", "dragon-0"]'}


@pytest.fixture
def twins(here):
    for name, hand in HANDS.items():
        (here / name).mkdir()
        (here / name / "p.toml").write_text(
            'prizes = ["dragon-9"]\nplayers.p1.hand = ["giant-3", "seer-0", "gnome-1"]\n'
            f"players.p2.hand = {hand}\n"
        )
        game = here / name / "game.db"
        tt("new", "claim", "--position", here / name / "p.toml", "--seed", name, "-o", game)
    return [here / name for name in HANDS]


def test_the_table_sees_counts_a_seat_its_own_and_reveal_all(claim):
    def hands(*viewer):
        return [each["hand"] for each in data("show", claim, *viewer)["state"]["players"].values()]

    assert hands() == [{"hidden": 13}, {"hidden": 13}]
    assert hands("--as", "Ben") == [{"hidden": 13}, hands("--reveal")[1]]
    assert [len(hand) for hand in hands("--reveal")] == [13, 13]


def test_step_never_prints_the_next_seat_s_secrets(claim):
    written = data("step", claim, 1)
    assert written["to_act"] == ["p2"]
    assert written["state"]["players"]["p2"]["hand"] == {"hidden": 13}
    assert data("moves", claim, "--as", "p1") == []


def test_a_refusal_shows_a_seat_nothing_of_another_s_hand(twins):
    game = twins[0] / "game.db"
    tt("step", game, "play giant-3")
    assert "giant-5" in said("step", game, "play troll-4", code=1)
    assert "giant-5" not in said("step", game, "p2: play troll-4", "--as", "p1", code=1)


@pytest.mark.parametrize("viewer", [[], ["--as", "p1"]])
@pytest.mark.parametrize(
    "line",
    ["show", "show --json", "log --effects", "log --effects --json", "score", "export", "audit"],
)
def test_outputs_do_not_depend_on_another_seat_s_hand(twins, monkeypatch, viewer, line):
    seen = []
    for folder in twins:
        monkeypatch.chdir(folder)
        name, *rest = line.split()
        tt("step", "game.db", "play giant-3")
        seen.append(HASH_OR_TIME.sub("", tt(name, "game.db", *rest, *viewer).output))
    assert seen[0] == seen[1]


def test_a_correction_to_a_secret_is_veiled(keyflower):
    tt("correct", keyflower, "players.p2.skills.saw=7", "--reason", "miscounted")
    assert "players.p2.skills=?" in said("audit", keyflower, "--as", "p1")
    assert "players.p2.skills.saw=7" in said("audit", keyflower, "--as", "p2")


def test_with_several_seats_pending_moves_needs_a_viewer(here):
    (here / "p.toml").write_text('season = "winter"\nphase = "setup"\n')
    tt("new", "keyflower", "--players", 3, "--position", "p.toml")
    assert "Add --as p1" in said("moves", "game.db", code=2)
    assert {each["seat"] for each in data("moves", "game.db", "--as", "p2")} == {"p2"}
    assert {each["seat"] for each in data("moves", "game.db", "--reveal")} == {"p1", "p2", "p3"}
    assert "Say whose" in said("step", "game.db", 1, code=2)
    assert data("step", "game.db", "p2: 1")["events"][0]["text"] == "offer ?"


def test_a_refusal_tells_nothing_of_the_next_seat_s_hand(twins):
    game = twins[0] / "game.db"
    assert "giant-5" not in said("step", game, "play giant-3", "play troll-4", code=1)
    assert "giant-5" not in said("step", game, "play giant-3", "paly", code=2)
    assert "giant-5" in said("step", game, "play giant-3", "play troll-4", "--reveal", code=1)


def test_what_a_seeded_pile_held_is_a_secret(claim):
    assert data("moves", claim, "--at", "event 5") == []
    assert data("moves", claim, "--at", "event 5", "--reveal")


@pytest.mark.parametrize("viewer", [[], ["--as", "p1"]])
def test_amend_and_fork_give_another_seat_s_figures_only_with_reveal(twins, viewer):
    game = twins[0] / "game.db"
    tt("step", game, "play gnome-1", "play troll-4")
    amend = "amend", game, "--at", "event 1", "play seer-0", "--reason", "x"
    fork = "fork", game, "--at", "start", "--instead", "play seer-0", "--reapply", "--name"
    for hidden in (
        said(*amend, *viewer, code=1),
        said(*fork, "a", *viewer),
        str(data(*fork, "b", *viewer)),
    ):
        assert "play.follow" in hidden and "seer-3" not in hidden
    assert "p2 holds seer-3" in said(*amend, "--reveal", code=1)
