"""A question that only some deals ask, while a table is recorded and the deal is a guess.

In Northgard a turn stays open after its main card if a flash card may be in the hand. Here p1
discards two cards unseen, so nobody knows whether the clan's flash card was one of them.
"""

import pytest

from tabletrace import engine

GUESSED_HELD = {"raven": True, "wolf": False}
"""Whether the first guess leaves this clan's flash card in the hand."""
P2_PASSES = "p2: pass", "p2: take negotiation"
SECOND_TURN = *P2_PASSES, "p1: play mercenary", "recruit in n1"


def recorded(clan, *lines):
    """p1 has just recruited in year 2, and then come the `lines`."""
    deck = {"middle": ["build", "explore", "move", "recruit", f"{clan}-clan"]}
    position = {
        "year": 1,
        "territories": {"n1": {"units": {"p1": 1}}, "s1": {"units": {"p2": 1}}},
        "row": ["mercenary", "merchant"],
        "players": {"p1": {"hand": 2, "deck": deck}},
    }
    options = {"clans": f"{clan},stag", "first-player": "p1"}
    record = engine.new_game(
        "game.db", "northgard", chance="manual", options=options, position=position
    )
    year_1 = "p1: pass", "p1: take mercenary", "p2: pass", "p2: take merchant"
    for line in (*year_1, "negotiation recruitment", "p1: play recruit", "recruit in n1"):
        engine.step(record, line, guess_unseen=True)
    hand = engine.show(record.revealed()).state["players"]["p1"]["hand"]
    assert (f"{clan}-clan" in hand) == GUESSED_HELD[clan]
    receipts = [engine.step(record, line, guess_unseen=True).receipt for line in lines]
    assert all(engine.verify("game.db", receipt=each).ok for each in receipts)
    return record


def turns(record):
    """Those of a fresh replay."""
    return engine.show(engine.open_game(record.path)).turn


@pytest.mark.parametrize("clan", GUESSED_HELD)
def test_ending_a_turn_is_no_fault_whatever_the_guess(here, clan):
    record = recorded(clan, "p1: end turn", *SECOND_TURN, "p1: end turn", "p1: pass")
    assert turns(record) == 6


def test_a_turn_cannot_be_ended_before_it_has_begun(here):
    record = recorded("wolf", *P2_PASSES)
    with pytest.raises(engine.IllegalMove, match="has done nothing yet"):
        engine.step(record, "p1: end turn")


def test_a_turn_cannot_be_ended_twice(here):
    record = recorded("raven", *SECOND_TURN, "p1: end turn")
    with pytest.raises(engine.IllegalMove, match="has done nothing yet"):
        engine.step(record, "p1: end turn")


def test_a_hand_that_turns_out_to_hold_the_flash_card_has_ended_its_turn_tacitly(here):
    record = recorded("wolf", *P2_PASSES, "p1: wait with wolf-clan")
    assert turns(record) == 5
    assert "end turn" not in [told.text for told in engine.log(record)]


def test_a_hand_that_turns_out_to_lack_it_was_never_asked(here):
    record = recorded("raven", "p1: end turn", *P2_PASSES, "wait with move", "wait with build")
    assert turns(record) == 6
    assert [told.text for told in engine.log(record) if told.by == "unasked"] == ["end turn"]
