"""A watcher, a player and a recorder can each do only what that person may."""

import os
import random

import pytest

from support import GAMES, run_sql
from tabletrace import engine
from tabletrace.engine import Declined, Forbidden, IllegalMove, LiveGame


@pytest.fixture
def live(claim):
    return LiveGame(engine.open_game(claim))


def play_first(player):
    shown = player.screen()
    player.play(shown.moves[0], shown.decision)
    return shown


def at_once(here):
    """Keyflower, as both seats come to choose their winter tiles."""
    match = engine.new_match("keyflower", players=2, seed=1)
    while len(match.to_act) < 2:
        match.play(match.to_act[0], match.legal_moves(match.to_act[0])[-1])
    match.save(here / "game.db")
    return LiveGame(engine.open_game(here / "game.db"))


def test_a_player_cannot_move_for_another_by_any_spelling(live):
    move, ben, before = live.player("Anna").screen().moves[0], live.player("Ben"), live.receipt
    for typed in (f"p1: {move}", f"Anna: {move}", f"an: {move}", "p1: 1", "?", "shown p1: seer-1"):
        with pytest.raises(Forbidden):
            ben.play(typed)
    for typed in (move, "1", f"Anna {move}"):
        with pytest.raises((IllegalMove, engine.InputError)):
            ben.play(typed)
    with pytest.raises(Forbidden):
        live.watcher().play(move)
    assert engine.show(live.record).receipt == before


def test_no_move_is_added_to_a_chain_that_was_edited_meanwhile(live):
    play_first(live.player("Anna"))
    move = live.player("Ben").screen().moves[0]
    run_sql(
        live.record.path, "DROP TRIGGER events_update; UPDATE events SET time = '' WHERE id = 3"
    )
    # The edit may fall within one tick of the file system's clock.
    os.utime(live.record.path, (0, 0))
    with pytest.raises(engine.BrokenLog):
        live.player("Ben").play(move)


def test_a_player_enters_no_draw(here):
    live = LiveGame(engine.new_game("game.db", "claim", chance="manual"))
    with pytest.raises(Forbidden):
        live.player("p1").play("draw deck to p1: seer-1")
    with pytest.raises(IllegalMove, match="draw-first"):
        live.player("p1").play("seer-1")
    assert engine.show(live.record).event == 0


def test_a_repeat_is_not_played_twice_and_a_stale_token_not_at_all(live):
    anna, ben = live.player("p1"), live.player("p2")
    first = play_first(anna)
    play_first(ben)
    head = live.receipt
    anna.play(first.moves[0], first.decision)
    for move, token in ((first.moves[-1], first.decision), (first.moves[0], "7-nonsense")):
        with pytest.raises(Declined, match="moved on"):
            anna.play(move, token)
    assert engine.show(live.record).receipt == head


def test_a_token_outlasts_a_note_and_a_restart_but_not_an_undo(live):
    token = live.player("p1").screen().decision
    engine.note(live.record, "a remark")
    anna = LiveGame(engine.open_game(live.record.path)).player("p1")
    shown = play_first(anna)
    assert shown.decision == token
    engine.undo(live.record)
    with pytest.raises(Declined, match="moved on"):
        anna.play(shown.moves[0], token)


def test_simultaneous_moves_do_not_conflict(here):
    live = at_once(here)
    screens = {seat: live.player(seat).screen() for seat in ("p2", "p1")}
    for seat, shown in screens.items():
        live.player(seat).play(shown.moves[0], shown.decision)
    made = [
        (each.seat, each.text)
        for each in engine.log(live.record.revealed())
        if each.verb == "offer"
    ]
    assert made == [(seat, shown.moves[0]) for seat, shown in screens.items()]


def test_a_move_is_taken_back_until_another_seat_has_acted(live):
    anna, ben = live.player("p1"), live.player("p2")
    before = play_first(anna)
    anna.take_back(event := anna.screen().last_move)
    assert anna.screen().table.state == before.table.state
    with pytest.raises(Declined):
        anna.take_back(event)
    play_first(anna)
    play_first(ben)
    # Ben's card ended the trick, and so turned up the next prize.
    for player in (anna, ben):
        shown = player.screen()
        assert not shown.may_take_back
        with pytest.raises(Declined, match="table agrees"):
            player.take_back(shown.last_move)
    assert engine.verify(live.record.path).ok


def test_an_answer_that_was_taken_back_has_still_been_seen(here):
    live = LiveGame(engine.new_game("game.db", "claim", 3, seed=1))
    first, second = live.player("p1"), live.player("p2")
    play_first(first)
    play_first(second)
    second.take_back(second.screen().last_move)
    assert first.screen().last_move and not first.screen().may_take_back


def test_not_even_the_table_takes_back_the_arbiter_s_decision(live):
    play_first(anna := live.player("p1"))
    event = anna.screen().last_move
    written = engine.adjudicate(live.record, points={"p1": -1}, reason="slow play")
    with pytest.raises(Declined):
        live.take_back("p1", event, written.receipt)


def test_the_file_is_given_out_after_the_end_and_bears_out_the_receipts(live, here):
    receipt = play_first(anna := live.player("p1")).table.receipt
    with pytest.raises(Forbidden):
        anna.file()
    engine.step_bot(live.record, "random", None)
    (here / "mine.db").write_bytes(anna.file())
    verdict = engine.verify("mine.db", receipt=receipt)
    assert verdict.ok and verdict.receipt.place == "on-branch" and not verdict.flags


def test_a_recorder_is_offered_every_card_that_an_unseen_hand_could_hold(here):
    recorder = LiveGame(engine.new_game("game.db", "claim", chance="manual")).recorder()
    shown = recorder.screen()
    cards = set(shown.table.state["deck"])
    assert [offer.text for offer in shown.offers[:2]] == ["?", "? x26"]
    for _ in range(2):
        recorder.play("? x26", shown.decision)
    recorder.play("seer-9")
    shown = recorder.screen()
    offered = {offer.text.removeprefix("play ") for offer in shown.offers}
    assert len(shown.moves) < len(offered) and offered == cards - {"seer-9"}
    assert shown.hand is None and shown.table.event == 27
    recorder.play(f"p1: play {min(offered - {move[5:] for move in shown.moves})}", shown.decision)
    assert engine.verify("game.db").ok


@pytest.mark.parametrize("game", GAMES)
def test_a_screen_is_the_same_however_the_game_was_followed(here, game):
    live, rng = LiveGame(engine.new_game("game.db", game, 3, seed=2)), random.Random(1)
    for _ in range(40):
        player = live.player(live.watcher().screen(fresh=False).table.to_act[-1])
        shown = player.screen(fresh=False)
        player.play(rng.choice(shown.moves), shown.decision)
    shown = live.player("p2").screen()
    assert shown == LiveGame(engine.open_game("game.db")).player("p2").screen()
    assert shown.table.as_json() == engine.show(live.record.seen_by("p2")).as_json()
    assert [each.text for each in shown.log] == [
        e.text for e in engine.log(live.record.seen_by("p2"))
    ]


def test_a_recorder_is_offered_bids_of_more_workers_than_were_guessed(here):
    recorder = LiveGame(engine.new_game("game.db", "keyflower", chance="manual")).recorder()
    while not (shown := recorder.screen()).tasks:
        unseen = [offer.text for offer in shown.offers if offer.text.startswith("? x")]
        recorder.play([*unseen, *shown.moves][0])
    bid = "bid 8 red on turn-order-1"
    assert bid in {offer.text for offer in shown.offers} - set(shown.moves)
    recorder.play(bid, shown.decision)
    assert engine.verify("game.db").ok


def test_a_recorder_is_not_offered_a_card_that_went_under_the_deck(here):
    game = engine.new_game("game.db", "after-the-empire", chance="manual")
    recorder, rng = LiveGame(game).recorder(), random.Random(1)
    while (shown := recorder.screen()).table.round < 2 or "buildings" not in shown.table.status[0]:
        is_secret = not shown.tasks and "objectives" in shown.table.status[0]
        recorder.play("?" if is_secret else rng.choice(shown.moves))
    assert [offer.text for offer in shown.offers] == shown.moves
