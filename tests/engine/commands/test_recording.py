"""Recording a table live, with draws that the recorder does not see."""

import re

import pytest
from msgspec.structs import replace

from support import GAMES, data, said, tt
from tabletrace import engine
from tabletrace.engine.commands.rework import rework
from tabletrace.engine.testing import Case
from tabletrace.engine.testing.inference_checks import record_of


def lines_of(game, count, without=r"^$"):
    case = Case(game, 2, seed="3")
    text = record_of(case, list(case.playout(case.start()))[:count])
    body = text.partition("# set-up")[2].splitlines()
    return [line for line in body if line[:1] not in ("", "#") and not re.match(without, line)]


@pytest.mark.parametrize("game", GAMES)
def test_guesses_give_way_and_every_receipt_holds(here, game):
    record = engine.new_game("game.db", game, 2, chance="manual")
    receipts = [engine.step(record, line).receipt for line in lines_of(game, 110, "shown")]
    assert all(engine.verify("game.db", receipt=each).ok for each in receipts[::25])
    assert engine.audit(record) == []
    assert engine.show(engine.open_game("game.db")) == engine.show(record)
    engine.undo(record, "turn 4", reason="a slip")
    engine.fork(record, "turn 2", output="part.db")
    assert engine.verify("game.db").ok
    assert engine.verify("part.db").ok


@pytest.fixture
def dealt(here):
    tt("new", "claim", "--chance", "manual", "--names", "Anna,Ben")
    tt("step", "game.db", "? x26", "seer-0")


def test_a_handful_is_taken_at_once(here):
    tt("new", "keyflower", "--chance", "manual")
    tt("step", "game.db", "home-1 home-2", "3 red 5 blue")
    workers = data("show", "game.db", "--reveal")["state"]["players"]["p1"]["workers"]
    assert (workers["red"], workers["blue"]) == (3, 5)


def test_a_move_that_no_deal_allows_is_refused_with_the_events_that_show_it(dealt):
    tt("step", "game.db", "play troll-1")
    assert "turned up at event 28" in said("step", "game.db", "play troll-1", code=1)


def test_a_move_that_shows_an_earlier_revoke_names_it_and_can_let_it_stand(dealt):
    tt("step", "game.db", "play troll-1", "play gnome-3", "?", "giant-1", "play troll-2")
    assert "event 29, 'play gnome-3' was a foul" in said("step", "game.db", "play troll-3", code=1)
    tt("step", "game.db", "play troll-3", "--waive", "play.follow", "--reason", "it stood")
    assert [(each["event"], each["act"]) for each in data("audit", "game.db")] == [(29, "waiver")]
    tt("verify", "game.db")


TRICKS = "game: claim\ndraw deck to prize: seer-0\np1: play troll-1\np2: play troll-3\n"


@pytest.fixture
def noted(here):
    (here / "in.txt").write_text(TRICKS + "draw deck to prize: giant-1\np2: play gnome-3\n")
    return engine.import_transcript("in.txt", "game.db").record.revealed()


def inferred(record):
    return sorted(each.outcome for each in engine.log(record) if each.by == "inferred")


def test_an_amendment_works_the_hands_out_again(noted):
    assert inferred(noted) == ["gnome-3", "troll-1", "troll-3"]
    engine.note(noted, "she hesitated", at="event 32")
    engine.amend(noted, "event 28", "play troll-2", reason="misheard")
    assert inferred(noted) == ["gnome-3", "troll-2", "troll-3"]
    assert engine.log(noted)[-2].text == "note on event 32"
    verdict = engine.verify("game.db")
    assert (verdict.ok, verdict.flags) == (True, [])


def test_an_amendment_that_no_deal_allows_names_the_event(noted):
    told = said("amend", "game.db", "--at", "event 28", "play troll-3", "--reason", "x", code=1)
    assert "Nothing was amended. Event 29" in told


def test_an_amendment_of_a_guessed_game_cannot_change_a_second_move(noted, monkeypatch):
    def cheating(draft, typed, rest):
        event, last = rest[-1]
        rework(draft, typed, [*rest[:-1], (event, replace(last, move="play gnome-5"))])

    monkeypatch.setattr("tabletrace.engine.commands.amend.rework", cheating)
    engine.amend(noted, "event 28", "play troll-2", reason="misheard")
    assert "departs from the line that it gave up at event 32" in engine.verify("game.db").problem


def test_a_fork_may_play_any_card_that_the_hand_could_have_had(noted):
    for card in ("troll-0", "troll-2"):
        forked = engine.fork(noted, "event 27", card, instead=f"play {card}", reapply=True)
        assert forked.events[0].text == f"play {card}"
    assert engine.verify("game.db").ok


def test_what_was_inferred_from_a_move_that_is_taken_back_is_a_guess_again(noted):
    engine.undo(noted, reason="misheard")
    assert inferred(noted) == []
    engine.step(noted, "play gnome-5", "play gnome-3")
    verdict = engine.verify("game.db")
    assert (verdict.ok, verdict.flags) == (True, [])


def test_a_fork_s_guesses_give_way_to_the_moves_that_it_reapplies(noted):
    engine.step(noted, "play gnome-5", "seer-1", "play giant-3", "play giant-5", guess_unseen=True)
    forked = engine.fork(noted, "event 32", "other", instead="play gnome-7", reapply=True)
    assert (forked.stopped, forked.events[-1].text) == (None, "play giant-5")
    lost = engine.fork(noted, "event 32", "lost", instead="play gnome-1", reapply=True)
    assert lost.stopped.event == 36
    verdict = engine.verify("game.db")
    assert (verdict.ok, verdict.flags) == (True, [])


def test_a_shown_line_and_the_table_s_count_can_be_amended(noted):
    engine.step(noted, "shown p1: seer-4", "scores: p1 1, p2 0")
    engine.amend(noted, "event 33", "shown p1: seer-5", reason="misread")
    engine.amend(noted, "event 34", edit="delete", reason="too early")
    assert [each.text for each in engine.log(noted) if each.kind == "table"] == ["shown p1: seer-5"]
    assert engine.verify("game.db").ok


def test_a_foul_that_a_move_would_expose_is_told_to_a_seat_and_by_why(dealt):
    tt("step", "game.db", "play troll-1", "play gnome-3", "?", "giant-1", "play troll-2")
    assert "event 29 broke play.follow" in said("why", "game.db", "play troll-3")
    assert "was a foul" in said("step", "game.db", "Ben: play troll-3", "--as", "Anna", code=1)


def test_why_looks_past_a_deal_that_nobody_sees(dealt):
    tt("step", "game.db", "play troll-1", "play troll-2")
    assert "draw deck" in said("moves", "game.db")
    assert "deck to prize" in said("why", "game.db", "Ben: play gnome-3", code=1)


def test_a_name_does_for_a_seat_in_an_option(here):
    tt("new", "claim", "--names", "Anna,Ben", "--option", "first-leader=Ben")
    assert data("show", "game.db")["to_act"] == ["p2"]


@pytest.fixture
def revoke(here):
    """Event 29 is a revoke, and event 33 proves it."""
    play = "p2: play gnome-3\ndraw deck to prize: giant-1\np1: play troll-2\np2: play troll-3\n"
    (here / "in.txt").write_text(TRICKS.replace("p2: play troll-3\n", play))
    tt("import", "in.txt", "--waive", "play.follow", "--reason", "it stood")
    return engine.open_game("game.db")


@pytest.mark.parametrize(
    "words", [("amend", "game.db", "--at", "event 33", "play gnome-5"), ("undo", "game.db")]
)
def test_audit_tells_of_a_waiver_that_has_lost_its_proof(revoke, words):
    assert "does not prove" not in engine.audit(revoke)[0].text
    tt(*words, "--reason", "misheard")
    assert engine.audit(revoke)[0].text.endswith("does not prove the breach of play.follow")


def test_a_waiver_can_be_withdrawn_only_once_its_foul_is_unproved(revoke):
    withdrawal = "amend", "game.db", "--at", "event 29", "play gnome-3", "--reason", "no foul"
    assert "play.follow" in said(*withdrawal, code=1)
    engine.amend(revoke, "event 33", "play gnome-5", reason="misheard")
    tt(*withdrawal)
    acts = engine.audit(revoke)
    assert [each.act for each in acts] == ["amendment", "amendment"]
    assert acts[1].text.startswith("The waiver of play.follow is withdrawn from p2's move")
    verdict = engine.verify("game.db")
    assert (verdict.ok, verdict.flags, verdict.waivers) == (True, [], [])
    assert "already reads that way" in said(*withdrawal, code=1)


@pytest.mark.parametrize("viewer", [(), ("--reveal",)])
def test_an_export_imports_though_later_play_has_disproved_its_waiver(revoke, viewer):
    tt("undo", "game.db", "--reason", "misheard")
    tt("step", "game.db", "play gnome-5")
    tt("export", "game.db", "-o", "out.txt", *viewer)
    assert "waiver of play.follow is left out" in said("import", "out.txt", "-o", "again.db")
    assert data("verify", "again.db")["waivers"] == []
