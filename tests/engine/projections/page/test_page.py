"""The page that `tt view` writes, read as a file and driven in headless Chromium."""

import json
import re
from pathlib import Path

import pytest

from support import DISPUTES, GAMES, data, said, tt
from support.browser import open_browser
from tabletrace import engine

HOSTILE = "</script><img src=x onerror=document.title='hacked'><!--<script>"


@pytest.fixture(scope="module")
def browser():
    with open_browser() as opened:
        yield opened


def story_of(path="game.html"):
    return json.loads(re.search(r'id="story">(.*?)</script>', Path(path).read_text())[1])


def test_a_seat_s_page_is_the_same_whatever_the_other_holds(here):
    pages = []
    for hand in ('["giant-5", "troll-4"]', '["dragon-0", "seer-9"]'):
        (here / "p.toml").write_text(
            'prizes = ["dragon-9"]\nplayers.p1.hand = ["giant-3", "seer-0"]\n'
            f"players.p2.hand = {hand}\n"
        )
        tt("new", "claim", "--position", "p.toml", "--force")
        tt("fork", "game.db", "--name", "peek")
        tt("step", "game.db", "--branch", "peek", "--bot", "random", "--to-end")
        tt("view", "game.db", "--as", "p1", "--force")
        pages.append(
            (here / "game.html").read_text().replace(data("show", "game.db")["receipt"], "")
        )
    assert pages[0] == pages[1]
    assert story_of()["branches"][0]["moves"] == ["play giant-3", "play seer-0"]


def test_a_page_names_no_address_and_no_seed(here):
    tt("new", "claim", "--seed", "open-sesame")
    tt("view", "game.db", "--reveal")
    assert not re.search("https?:|sesame", (here / "game.html").read_text())
    assert "already exists" in said("view", "game.db", code=2)


def test_other_branches_come_with_a_warning_in_mid_game(claim):
    tt("fork", claim, "--name", "side")
    assert "give away a hand" in said("view", claim)
    tt("view", claim, "--one-branch", "--force")
    assert [branch["name"] for branch in story_of()["branches"]] == ["main"]


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_drawn_and_fits_a_phone(here, browser, game):
    tt("new", game, "--players", 3, "--seed", 1)
    tt("step", "game.db", "--bot", "greedy", "--turns", 30)
    tt("view", "game.db", "--as", "p1")
    browser.open(here / "game.html", width=360)
    assert browser.count("#table svg") >= 3 and browser.count("#table svg *") > 100
    assert browser.run("document.documentElement.scrollWidth") <= 360
    assert browser.count("#moves a:not(.fork)") == data("show", "game.db")["event"] + 1
    for _ in range(12):
        browser.press("ArrowLeft")
    assert browser.problems() == []


def test_the_spots_for_a_tile_are_not_marked_as_changes(here, browser):
    tt("new", "northgard", "--seed", 1)
    tt("step", "game.db", "--bot", "random", "--turns", 6)
    tt("view", "game.db")
    browser.open(here / "game.html", "#event=0")
    while not browser.count("[data-ref='0,1']"):
        assert browser.run("current !== line.at(-1)")
        browser.press("ArrowRight")
    assert browser.count("[data-ref='0,1'] .of-change") == 0


def test_a_desktop_shows_a_map_of_four_columns_whole(here, browser):
    tt("new", "northgard", "--seed", 1)
    tt("step", "game.db", "--bot", "random", "--turns", 6)
    tt("view", "game.db")
    browser.open(here / "game.html", "#event=0", width=1280)
    while browser.run("document.querySelector('#table svg').textContent.split('x=').length") != 5:
        assert browser.run("current !== line.at(-1)")
        browser.press("ArrowRight")
    assert browser.run("board.shown[0].window.scrollWidth <= board.shown[0].window.clientWidth")


def test_the_timeline_links_branches_and_marks(claim, browser):
    tt("step", claim, "--bot", "greedy", "--turns", 10)
    tt("fork", claim, "--at", "turn 2", "--name", "side")
    tt("note", claim, "a remark", "--at", "event 28")
    tt("adjudicate", claim, "--points", "p1=-1", "--reason", "slow play")
    tt("view", claim, "--reveal")
    events = data("log", claim)
    browser.open(claim.with_suffix(".html"), "#event=28")
    assert events[28]["text"] in browser.text("#event .move")
    shown = browser.text("#event")
    assert all(part in shown for part in (events[28]["rule"], "Anna's hand loses ", "a remark"))
    assert browser.count("#table .changed") > 0
    browser.press("ArrowRight")
    assert browser.text("#moves [aria-current]").startswith("29")
    browser.run("byId('slider').value = 3; byId('slider').dispatchEvent(new Event('input'))")
    assert browser.text("#now").startswith("Event 3,")
    assert browser.run("byId('link').hash") == "#event=3"
    browser.press("End")
    assert "slow play" in browser.text("#event")
    assert browser.count("#moves .mark") == browser.count("#acts a") == 2
    assert browser.text("#flags") == "2"
    assert "side" in browser.text("#moves .fork")
    assert browser.count("#chart path[stroke-dasharray]") == 2
    browser.open(claim.with_suffix(".html"), "#branch=side")
    assert browser.text("#receipt") == data("show", claim, "--branch", "side")["receipt"]
    assert browser.problems() == []


def test_a_seat_is_given_its_moves_and_the_receipt(claim, browser):
    tt("view", claim, "--as", "Anna")
    browser.open(claim.with_suffix(".html"))
    assert browser.count("#legal-moves li") == len(data("moves", claim))
    assert data("show", claim)["receipt"] in browser.text("#your-move")


def test_cards_that_only_close_a_gap_are_not_marked_as_changed(claim, browser):
    hand = data("show", claim, "--reveal")["state"]["players"]["p1"]["hand"]
    tt("step", claim, f"play {hand[9]}")
    tt("view", claim, "--reveal")
    browser.open(claim.with_suffix(".html"))
    assert browser.count("g.changed [data-ref], g.changed[data-ref]") == 0
    assert browser.count("g.changed") == 1


def test_names_and_notes_stay_text(here, browser):
    tt("new", "claim", "--names", f"{HOSTILE[:60]},$data")
    tt("note", "game.db", HOSTILE)
    tt("adjudicate", "game.db", "--points", "p1=1", "--reason", HOSTILE)
    tt("view", "game.db")
    browser.open(here / "game.html")
    assert HOSTILE in browser.text("#event")
    assert browser.count("img") == 0 and browser.problems() == []


def test_the_page_tells_what_is_assumed_until_it_is_corrected(here, browser):
    tt("new", "keyflower", "--position", DISPUTES / "village.toml")
    tt("correct", "game.db", "start_player=p1", "--reason", "we asked")
    tt("view", "game.db")
    browser.open(here / "game.html", "#event=0")
    assert "holds the purple marker" in browser.text("#assumed")
    browser.press("End")
    assert "holds the purple marker" not in browser.text("#assumed")
    assert "p1's Farrier has roads" in browser.text("#assumed")
    assert "This score rests on what was assumed" in browser.text("#sheets")
    assert not browser.problems()


def test_a_flag_stands_above_the_table(here, browser):
    tt("new", "keyflower", "--position", DISPUTES / "no-log.toml")
    tt("view", "game.db")
    browser.open(here / "game.html")
    assert browser.text("#alerts").startswith("FLAG: The game starts from a position")


def test_a_missing_branch_or_event_is_named_and_a_turn_can_be_typed(claim, browser):
    tt("step", claim, "--bot", "random", "--turns", 6)
    tt("fork", claim, "--at", "turn 4", "--name", "side")
    tt("view", claim, "--reveal")
    for fragment, complaint in (
        ("#branch=gone&event=3", "no branch gone"),
        ("#event=999", "no event 999"),
        ("#turn=7", "no turn 7"),
        ("#side/3", 'has "side/3"'),
    ):
        browser.open(claim.with_suffix(".html"), fragment)
        assert complaint in browser.text("#missing")
    browser.open(claim.with_suffix(".html"), "#turn=2")
    assert "turn 2," in browser.text("#now")
    browser.fill("#go-to", "3")
    assert "turn 3," in browser.text("#now") and browser.text("#missing") == ""
    browser.run("byId('branch').focus()")
    browser.fill("#branch", "side")
    browser.wait("branch.name === 'side'")
    event = browser.run("current.event")
    browser.press("ArrowLeft")
    assert browser.run("[byId('branch').value, current.event]") == ["side", event - 1]


def test_an_undone_foul_and_an_amended_move_leave_their_marks(claim, browser):
    tt("step", claim, "1")
    tt(
        "amend",
        claim,
        "--at",
        "event 28",
        data("moves", claim, "--at", "event 27", "--reveal")[1]["move"],
        "--reason",
        "misheard",
    )
    table = data("show", claim, "--reveal")
    legal = [each["move"] for each in data("moves", claim)]
    foul = next(
        card for card in table["state"]["players"]["p2"]["hand"] if f"play {card}" not in legal
    )
    tt("step", claim, f"play {foul}", "--waive", "play.follow", "--reason", "it stood")
    tt("undo", claim, "--reason", "after all")
    tt("view", claim, "--reveal")
    browser.open(claim.with_suffix(".html"))
    assert "amended" in browser.text("#row-28") and "undone foul" in browser.text("#row-30")
    assert foul in browser.text("#event") and browser.count("#acts a") == len(data("audit", claim))


def test_a_finished_game_opens_on_its_result_with_or_without_scripts(claim, browser):
    tt("step", claim, "--bot", "random", "--to-end")
    record = engine.open_game(claim)
    review = engine.review(record, rollouts=2, workers=1)
    (page := claim.with_suffix(".html")).write_text(engine.render_page(record, review=review))
    winner = {"p1": "Anna", "p2": "Ben"}[engine.show(record).winners[0]]
    browser.open(page)
    browser.wait_for("#result h2", f"{winner} wins")
    assert browser.count("#chances path[stroke-dasharray]") == 2
    assert browser.count("#turning-points a") == len(review.turning_points)
    browser.open(page, scripts=False)
    assert "Game over" in browser.text("#result") and browser.count("#table svg") == 4


def test_every_round_of_a_battle_is_drawn(here):
    tt("new", "after-the-empire", "--seed", 1)
    tt("step", "game.db", "--bot", "greedy", "--turns", 24)
    tt("view", "game.db")
    story = story_of()
    said = [story["texts"][effect[1]] for frame in story["frames"] for effect in frame[-3]]
    drawn = [story["texts"][moment[1]] for frame in story["frames"] for moment in frame[-2]]
    rounds = re.findall(r"round (\d+) of (p\d)'s battle begins", " ".join(said))
    assert rounds and sorted(
        f"{seat}'s castle in round {n}, after the volley" for n, seat in rounds
    ) == sorted(each for each in drawn if "volley" in each)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("players.p1.hand: - seer-2", "Anna's hand loses seer-2"),
        ("offer.inn.bids.p2.count: 1 > 2", "Ben's count: 1 > 2 (offer, inn, bids)"),
        ("players.p1.inn.upgraded: false > true", "Anna's inn upgraded: no > yes"),
        ("active: p1 > p2", "Active: Anna > Ben"),
        ("players.p2: null > {}", "Ben: none > none"),
    ],
)
def test_a_change_is_told_in_words(browser, claim, change, words):
    tt("view", claim)
    browser.open(claim.with_suffix(".html"))
    assert browser.run(f"changeItem({json.dumps(change)}).textContent") == words
