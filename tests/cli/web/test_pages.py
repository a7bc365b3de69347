"""The served pages, tapped in headless Chromium at a phone's size."""

import os
import random
import time
from pathlib import Path

import httpx
import pytest

from support import FIXTURES, GAMES
from support.browser import open_browser
from support.server import get, post, serving
from support.tapping import CAN_PLAY, tap_a_move
from tabletrace import engine

PHONE = {"width": 360, "height": 700}
HOSTILE = "<img src=x onerror=document.title='hacked'>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("club")


@pytest.fixture(scope="module")
def server(folder):
    (installed := folder / "high_card-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: high-card\n")
    (installed / "entry_points.txt").write_text(
        "[tabletrace.games]\nhigh-card = high_card:HighCard"
    )
    path = os.pathsep.join(map(str, [folder, FIXTURES / "plugin"]))
    with serving(folder, env=os.environ | {"PYTHONPATH": path}) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with open_browser() as opened:
        yield opened


def played(folder, game):
    log = engine.log(engine.open_game(Path(folder, game["file"])).revealed())
    return [each for each in log if each.kind == "decision"]


def box_of(browser, selector):
    return browser.run(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")


def is_on_the_first_screen(browser, selector):
    box = box_of(browser, selector)
    return box["height"] > 0 and 0 <= box["top"] < box["bottom"] <= PHONE["height"]


@pytest.mark.parametrize("title", GAMES)
def test_each_title_is_played_by_taps(server, browser, folder, title):
    game, rng, made = server.start(title, seed="1"), random.Random(1), []
    for _ in range(2):
        browser.open(game["seats"][get(f"{game['watch']}/state")["to_act"][0]], **PHONE)
        browser.wait(CAN_PLAY)
        assert all(
            is_on_the_first_screen(browser, each) for each in ("#prompt", "#hand", "#choices")
        )
        assert browser.run("document.documentElement.scrollWidth") <= PHONE["width"]
        made.append(tap_a_move(browser, rng))
        assert browser.problems() == []
    assert [each.text for each in played(folder, game)] == made


def test_a_game_with_no_picture_is_played_from_a_list_against_a_bot(server, browser):
    game = server.start("high-card", bots={"p2": "random"})
    browser.open(game["seats"]["p1"], **PHONE)
    for _ in range(3):
        tap_a_move(browser, random.Random(1))
    browser.wait_for("#result h2", "win")
    assert browser.problems() == []


def test_a_card_explains_itself_and_its_refusal_cites_the_rule(server, browser):
    game = server.start("claim", names=["Anna", HOSTILE], seed="1")
    browser.open(game["seats"]["p2"], **PHONE)
    browser.wait_for("#prompt", "Waiting for Anna")
    post(f"{game['seats']['p1']}/move", move="1")
    browser.tap("#hand .lit")
    assert "phase" in browser.text("#toast") or "lead" in browser.text("#toast")
    browser.tap("#choices .back")
    browser.tap("#hand [data-ref]:not(.lit)")
    browser.wait_for("#toast", "play.follow: a player who holds")
    assert f"{HOSTILE} holds" in browser.text("#toast")
    assert "Rulebook" in browser.text("#toast") and HOSTILE in browser.text("#tabs")
    assert browser.count("img") == 0


def test_the_card_that_a_seer_has_seen_is_lit_beside_the_prize(server, browser):
    game = server.start("claim", seed="3")
    for seat, card in (("p1", "seer-7"), ("p2", "seer-6")):
        post(f"{game['seats'][seat]}/move", move=card)
    browser.open(game["seats"]["p1"], **PHONE)
    browser.tap(".lit", "troll-5")
    assert browser.text("#choices .play") == "take top"
    browser.tap("#table [data-ref]", "troll-8")
    assert browser.text("#choices .play") == "take troll-8"


def play_until(game, is_reached):
    """Pass, or else make the first move. Returns the link of the seat that is then to act."""
    while True:
        link = game["seats"][get(f"{game['watch']}/state")["to_act"][0]]
        if is_reached(moves := get(f"{link}/state")["moves"]):
            return link
        post(f"{link}/move", move="pass" if "pass" in moves else moves[0])


def test_the_card_of_a_forced_move_is_brought_into_sight(server, browser):
    game = server.start("northgard", seed="1")
    link = play_until(game, lambda moves: len(moves) == 1 and moves[0].startswith("take"))
    browser.open(link, width=360, height=560)
    browser.wait_for("#choices .play")
    card, board = (box_of(browser, each) for each in ("#table .of-chosen", "#scroller"))
    assert board["top"] <= card["top"] < card["bottom"] <= board["bottom"]


def test_a_lost_connection_neither_loses_a_move_nor_plays_it_twice(server, browser, folder):
    game = server.start("claim", seed="1")
    browser.open(game["seats"]["p1"], **PHONE)
    # The first request is lost on its way out, and the second's answer on its way back.
    browser.run("""{
      const send = fetch;
      window.tries = 0;
      fetch = async (...call) => {
        if (++tries > 1) { const answer = await send(...call); if (tries > 2) return answer; }
        throw new TypeError("lost");
      };
    }""")
    move = tap_a_move(browser, random.Random(1))
    browser.wait("tries === 3 && !page.isBusy")
    assert [each.text for each in played(folder, game)] == [move]
    assert browser.text("#toast") == ""
    browser.tap("#take-back")
    browser.wait(CAN_PLAY)
    assert played(folder, game) == []


def test_a_stale_tab_that_is_refused_catches_up(server, browser, folder):
    game = server.start("claim", seed="1")
    browser.open(game["seats"]["p1"], **PHONE)
    browser.tap("#hand .lit")
    browser.run("page.stream.close()")
    other = post(f"{game['seats']['p1']}/move", move="5")["log"][-1]["text"]
    browser.tap("#choices .play")
    browser.wait_for("#toast", "Nothing was played")
    browser.wait("byId('prompt').textContent.startsWith('Waiting for p2')", seconds=10)
    assert [each.text for each in played(folder, game)] == [other]


def test_a_returning_player_is_told_what_happened_and_at_the_end_has_receipts(
    server, browser, folder
):
    game = server.start("claim", names=["Anna", "Ben"], seed="1")
    record = engine.open_game(folder / game["file"])
    browser.open(game["seats"]["p2"], **PHONE)
    browser.wait_for("#prompt", "Waiting")
    browser.open("about:blank")
    move = engine.step(record, "1").events[0].text
    # The server takes up to a second to notice the command line.
    while httpx.get(f"{game['seats']['p2']}/state", trust_env=False).json()["to_act"] != ["p2"]:
        time.sleep(0.05)
    browser.open(game["seats"]["p2"], **PHONE)
    browser.wait_for("#meanwhile", f"Anna {move}")
    news, board = (box_of(browser, each) for each in ("#meanwhile", "#scroller"))
    assert news["bottom"] <= board["top"]
    last = engine.step_bot(record, "random", None).receipt
    browser.wait_for("#result a[href$='/file']")
    receipts = [receipt for _, receipt in browser.run("page.memory.kept.receipts")]
    assert len(receipts) == 3 and (receipts[0], receipts[-1]) == (game["receipt"], last)
    renewed = post(f"{server.desk}/tables/{game['id']}/renew", role="p2")
    browser.wait_for("#trouble", "may have been replaced")
    browser.open(renewed["seats"]["p2"], **PHONE)
    browser.tap("#result button", "Check the host")
    assert "--receipts" in browser.text("#sheet") and "receipts (3)" in browser.text("#sheet")


def test_the_table_reads_which_move_is_asked_back_and_that_it_was_undone(server, browser):
    game = server.start("claim", names=["Anna (host)", "Ben"], seed="1")
    anna, ben = game["seats"].values()
    led = post(f"{anna}/move", move="1")["log"][-1]
    post(f"{ben}/move", move="1")
    post(f"{anna}/ask", event=led["event"])
    browser.open(ben, **PHONE)
    browser.wait_for("#request", f"asks to take back \u201c{led['text']}\u201d, and all since")
    browser.tap("#request button", "Agree")
    browser.wait_for("#latest", "Undone: Anna (host) asked")
    assert "Anna (host)" not in browser.text("#table svg") and "Ben" in browser.text("#table svg")


def test_a_double_tap_on_a_word_does_not_confirm_its_move(server, browser):
    game = server.start("keyflower", seed="1")
    browser.open(game["seats"][game["to_act"][0]], **PHONE)
    browser.wait_for("#choices .chip", "pass")
    word = box_of(browser, "#choices .chip:last-child")
    # The clock stands still, so the second tap is a quick one.
    browser.run("setTimeout = () => {}; performance.now = () => 0; fetch = () => (sent = true)")
    for _ in range(2):
        browser.touch(word["x"] + 20, word["y"] + 20)
    assert browser.text("#choices .play") == "pass" and not browser.run("window.sent")


def test_a_double_tap_takes_back_one_entry(server, browser):
    game = server.start("claim", chance="manual")
    for card in ("seer-1", "seer-2", "seer-3"):
        post(f"{game['record']}/move", move=card)
    browser.open(game["record"], **PHONE)
    browser.wait_for("#take-back")
    assert browser.text("#choices .chip") == "not seen"
    # The clock stands still, so the second tap is a quick one however slow the answer was.
    browser.run("setTimeout = () => {}")
    browser.tap("#take-back")
    browser.wait_for("#latest", "Undone")
    assert browser.run("page.state.screen.may_take_back && byId('take-back').disabled")


def test_a_real_table_is_recorded_with_unseen_hands_and_a_foul(server, browser, folder):
    game = server.start("claim", chance="manual")
    browser.open(game["record"], **PHONE)

    def choose(words):
        if "-" in words:
            browser.tap("#choices .chip", words.partition("-")[0])
        browser.tap("#choices .chip", words)
        browser.tap("#choices .play")

    def enter(words):
        event = browser.wait("page.state && !page.isBusy && page.state.event + 1")
        choose(words)
        browser.wait(f"page.state.event >= {event}")

    for words in ("next 26", "seer-9", "giant-3", "troll-1", "seer-1"):
        enter(words)
        if words == "troll-1":
            enter("not seen")
    enter("dragon-5")
    choose("giant-5")
    browser.tap("#toast button", "It stood")
    browser.tap("#sheet .primary")
    browser.wait_for("#latest", "giant-5")
    acts = engine.audit(engine.open_game(folder / game["file"]))
    assert [each.rules for each in acts if each.act == "waiver"] == [("play.follow",)]


def test_the_log_does_not_run_a_guess_together_with_draws_that_were_seen(server, browser):
    game = server.start("keyflower", chance="manual")
    for entry in ("home-1", "home-2", "? x16", "red", "red", "?", "?"):
        post(f"{game['record']}/move", move=entry)
    browser.open(game["record"])
    browser.wait_for("#log .event")
    guessed, seen = (browser.text(f"#log .event:nth-child({row}) .told") for row in (1, 2))
    assert guessed.endswith("guessed") and seen.endswith(": red, red")


def test_the_recorder_is_told_whose_move_is_being_entered(server, browser):
    game = server.start("after-the-empire", names=["Anna", "Ben"], chance="manual")
    state = get(f"{game['record']}/state")
    while len(state["to_act"]) < 2:
        state = post(f"{game['record']}/move", move=state["moves"][0])
    browser.open(game["record"], **PHONE)
    browser.tap("#choices .chip", "Ben")
    browser.tap("#choices .chip", "north")
    assert browser.text("#sentence") == "Ben choose the side for the gate"


def test_looking_into_a_call_shows_the_tools_on_the_game_itself(server, browser):
    game = server.start("claim", seed="1")
    post(f"{server.desk}/tables/{game['id']}/tool", tool="fork", fields={"name": "side"})
    event = post(f"{game['seats']['p1']}/move", move="1")["event"]
    post(f"{game['seats']['p2']}/call", event=event)
    browser.open(server.desk, f"#{game['id']}", **PHONE)
    for _ in range(2):
        browser.fill("#tools select", "side")
        browser.tap("#calls a")
        browser.wait("document.querySelector('#tools select').value === 'main'", seconds=10)
        assert is_on_the_first_screen(browser, "#tools [name=at]")
    post(f"{server.desk}/tables/{game['id']}/reply", call=0)


def test_the_desk_starts_a_game_hands_out_a_link_and_answers_a_call(server, browser):
    browser.open(server.desk, **PHONE)
    browser.tap("#start")
    browser.fill("[name=game]", "claim")
    browser.fill("[placeholder=name]", HOSTILE)
    browser.tap("#sheet .primary")
    browser.tap("#links button", "Share")
    browser.wait("document.querySelector('.code')?.naturalWidth")
    link, desk = (
        browser.run("document.querySelector('#sheet input').value"),
        browser.run("location.hash"),
    )
    browser.open(link, **PHONE)
    move = tap_a_move(browser, random.Random(1))
    browser.tap("#menu")
    browser.tap("#sheet button", "Call the arbiter")
    browser.fill("#sheet textarea", HOSTILE)
    browser.tap("#sheet .primary")
    browser.wait_for("#calls", "has been called")
    browser.open(server.desk, **PHONE)
    browser.tap("#calls a")
    browser.wait(f"document.querySelector('[name=move]')?.value === {move!r}")
    browser.wait_for("#tools .primary")
    browser.run("document.querySelector('#tools .primary').click()")
    browser.wait_for("#tools pre", "is legal")
    assert box_of(browser, "#tools pre")["bottom"] <= PHONE["height"] + 1
    assert browser.run("location.hash").startswith(desk) and HOSTILE in browser.text("#calls")
    assert browser.run("document.documentElement.scrollWidth") <= PHONE["width"]
    assert browser.count("img") == 0 and browser.problems() == []
