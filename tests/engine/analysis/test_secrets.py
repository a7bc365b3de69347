"""Two games that differ only in a secret get the same analysis, and the same refusals."""

import pytest

from support import said
from support.twins import played, twin_of
from tabletrace import engine

BRIEFLY = {"rollouts": 3, "workers": 1}
MOOT = {
    "year": 7,
    "map": [{"tile": "start"}],
    "current": "p1",
    "players": {
        "p1": {"clan": "snake", "hand": ["rapacious-exploitation"], "fame": 20},
        "p2": {"clan": "wolf", "hand": ["move", "build"], "resources": {"food": 2}},
        "p3": {"clan": "goat", "hand": ["recruit"]},
    },
}


def answer(record, at, instead):
    try:
        return engine.odds(record, at, instead, **BRIEFLY)
    except engine.TabletraceError as error:
        return str(error), getattr(error, "nearest", ())


def test_no_way_of_typing_a_move_tells_what_another_seat_holds(here):
    line = played("claim", 2, 45, lambda match: match.between_turns and match.turn == 9, "1")
    (mover,) = line.match(len(line.actions) - 1).decisions
    other = "p1" if mover == "p2" else "p2"
    line.write(here / "one")
    twin_of(line, [other], "1").write(here / "two")
    typed = ["1", "12", f"{mover}: 2", f"{other}: 1", "seer", "giant 9", "troll 2", "goblin 1", "x"]
    for seat in (None, other):
        one, two = (engine.Record(here / name / "game.db", seat=seat) for name in ("one", "two"))
        for move in typed:
            assert answer(one, "before turn 9", move) == answer(two, "before turn 9", move)


def test_a_number_is_not_read_from_a_hidden_hand(claim):
    engine.step_bot(engine.Record(claim), "greedy", 2)
    words = "odds", claim, "--at", "start", "--instead", 2, "--rollouts", 1
    assert "Write the move out" in said(*words, code=2)
    assert "Instead: play" in said(*words, "--as", "p1")


def ransomed(name, card):
    record = engine.new_game(name, "northgard", 3, position=MOOT, seed=1)
    engine.step(record, "play rapacious-exploitation", "target p2", f"demand {card}")
    return record


def test_the_card_that_is_held_to_ransom_is_not_told(here):
    twins = [ransomed(f"{card}.db", card) for card in ("move", "build")]
    assert engine.review(twins[0], **BRIEFLY) == engine.review(twins[1], **BRIEFLY)
    for record in twins:
        engine.step(record, "pay food+food")
    for card in ("move", "build", "explore"):
        one, two = (answer(each, "event 3", f"discard {card}") for each in twins)
        assert one == two and one.instead_move == f"discard {card}"


@pytest.mark.parametrize("how", ["position", "correction"])
def test_fame_that_nobody_could_count_is_not_told(here, how):
    reviews = []
    for fame in (0, 60):
        p2 = MOOT["players"]["p2"] | {"fame": fame if how == "position" else 0}
        position = MOOT | {"players": MOOT["players"] | {"p2": p2}}
        record = engine.new_game(f"{fame}.db", "northgard", 3, position=position, seed=1)
        if how == "correction":
            engine.correct(record, {"players.p2.fame": fame + 1}, reason="miscounted")
        eyes = record, record.seen_by("p1"), record.revealed()
        reviews.append([engine.review(each, **BRIEFLY).chances for each in eyes])
    assert [one == two for one, two in zip(*reviews, strict=True)] == [True, True, False]
