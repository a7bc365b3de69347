"""`tt serve` as a process, called as its pages and other programs call it."""

import json
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from support import said, tt
from support.server import client, following, get, post, serving
from tabletrace import engine
from tabletrace.cli.web import limits

BOTS = """
import pathlib, time

def ponder(turn):
    here = pathlib.Path(__file__)
    here.with_name("thinking").touch()
    while not here.with_name("go-on").exists():
        time.sleep(0.02)
    return turn.moves[0]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("club")


@pytest.fixture(scope="module")
def server(folder):
    (folder / "mine.py").write_text(BOTS)
    with (
        open(folder / "log", "w") as log,
        serving(folder, "--log-json", "--bot", f"{folder}/mine.py:ponder", stderr=log) as running,
    ):
        yield running


@pytest.fixture
def game(server):
    return server.start("claim", names=["Anna", "Ben"], seed="1")


def play_first(link):
    state = get(f"{link}/state")
    return post(f"{link}/move", move=state["moves"][0], decision=state["decision"])


def until(test):
    deadline = time.monotonic() + 60
    while not (result := test()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def test_the_documented_routes(game, folder):
    anna, ben = game["seats"].values()
    state, record = get(f"{anna}/state"), engine.open_game(folder / game["file"]).seen_by("p1")
    assert state["state"] == engine.show(record).state
    assert state["moves"] == [each.move for each in engine.moves(record).moves]
    assert game["record"] is None and get(f"{ben}/state")["decision"] is None
    move = {"move": state["moves"][0], "decision": state["decision"]}
    post(f"{game['watch']}/move", 403, **move)
    post(f"{ben}/move", 403, move=f"p1: {move['move']}")
    post(f"{anna}/move", 403, **move, waive=["play.follow"], reason="why not")
    assert (
        post(f"{ben}/move", 409, move=move["move"])["refusals"][0]["rule"] == "table.own-decision"
    )
    with ThreadPoolExecutor() as taps:
        answers = list(taps.map(lambda _: post(f"{anna}/move", **move), range(4)))
    assert {each["event"] for each in answers} == {state["event"] + 1}
    post(f"{anna}/move", 409, move=state["moves"][-1], decision=state["decision"])


def test_an_unknown_link_gets_404_and_no_key_opens_another_door(server, game):
    seat, desk = (link.rpartition("/")[2] for link in (game["watch"], server.desk))
    for path in ("", "/at/x", f"/at/{seat}x/state", f"/at/{desk}", f"/desk/{seat}/state",
                 f"/at/{seat}/", "/static/..%2Fhall.py", "/static/page.html"):  # fmt: skip
        get(server.url + path, 404)


def test_others_moves_arrive_whoever_writes_them_and_a_stream_resumes(game, folder):
    with following(game["seats"]["p2"]) as states:
        start = next(states)["event"]
        play_first(game["seats"]["p1"])
        assert next(states)["moves"]
        tt("step", folder / game["file"], "--bot", "random", "--turns", 30)
        head = next(states)["event"]
    with following(game["watch"], last_seen=start) as states:
        assert {each["event"] for each in next(states)["log"]} >= set(range(start + 1, head + 1))


def test_a_replaced_link_dies_with_its_streams(server, game):
    with following(old := game["seats"]["p1"]) as states:
        next(states)
        new = post(f"{server.desk}/tables/{game['id']}/renew", role="p1")["seats"]["p1"]
        assert list(states) == []
    get(f"{old}/state", 404)
    assert get(f"{new}/state")["moves"]


def test_a_new_game_in_an_old_file_has_new_links(server, game, folder):
    tt("new", "keyflower", "-o", folder / game["file"], "--force")
    until(lambda: client.get(game["watch"]).status_code == 404)
    files = until(
        lambda: {t["file"]: t for t in get(f"{server.desk}/state")["tables"]}.get(game["file"])
    )
    assert files["title"] == "Keyflower"


def test_a_damaged_file_is_reported_to_the_host_alone(server, game, folder):
    (folder / game["file"]).write_bytes(b"coffee" * 100)
    assert game["file"] not in get(f"{game['watch']}/state", 503)["error"]
    until(lambda: "not a Tabletrace game" in client.get(f"{server.desk}/state").text)


def test_no_key_is_in_a_game_file_or_the_log(server, game, folder):
    play_first(game["seats"]["p1"])
    page = client.get(game["watch"])
    client.delete(f"{game['watch']}/nothing")
    until(lambda: "DELETE" in (folder / "log").read_text())
    assert page.headers["referrer-policy"] == "no-referrer"
    assert "script-src 'self';" in page.headers["content-security-policy"]
    written = (folder / "log").read_bytes() + (folder / game["file"]).read_bytes()
    for link in (server.desk, game["watch"], *game["seats"].values()):
        assert link.rpartition("/")[2].encode() not in written
    lines = [json.loads(line) for line in (folder / "log").read_text().splitlines()]
    wanted = {
        "event": "request",
        "route": "move",
        "role": "p1",
        "table": game["file"],
        "status": 200,
    }
    assert any(wanted.items() <= line.items() for line in lines)
    assert stat.S_IMODE((folder / ".tt-serve").stat().st_mode) == 0o700


def test_what_acts_or_fails_is_logged_unasked_and_an_unread_log_stops_nothing(claim):
    with serving(claim, stderr=subprocess.PIPE) as server:
        anna = server.games[0]["seats"]["p1"]
        play_first(anna)
        # These lines are more than a pipe holds.
        for _ in range(900):
            client.get(f"{anna}/nothing")
        assert get(f"{anna}/state")["to_act"] == ["p2"]
        move, refusal = (server.process.stderr.readline().decode() for _ in range(2))
    assert "role=p1 route=move status=200" in move and "status=404" in refusal


def test_a_person_who_follows_a_link_is_refused_in_a_page(server, game):
    for link, status, words in (
        (f"{server.url}/at/replaced", 404, "<p>There is nothing at this link."),
        (f"{game['watch']}/file", 403, "<p>The file holds every secret"),
    ):
        answer = client.get(link, headers={"Accept": "text/html"})
        assert answer.status_code == status and words in answer.text


def test_bad_requests_get_clear_errors(game):
    link = f"{game['seats']['p1']}/move"
    for body in (b"", b"[", b"\xff", b'{"move": 3}', b'{"move": "x", "seat": "p2"}', b"[" * 9000):
        assert client.post(link, content=body).status_code == 400
    assert client.post(link, content=b" " * (limits.BODY_BYTES + 1)).status_code == 413
    for move in ("", "x" * 600, "play \x00", "99", "nobody: pass"):
        assert post(link, 409, move=move)["error"]


def test_streams_and_rates_are_limited_link_by_link(game, monkeypatch):
    anna, ben = game["seats"].values()
    with ExitStack() as streams:
        for _ in range(limits.STREAMS_PER_SEAT):
            streams.enter_context(following(anna))
        get(f"{anna}/events", 429)
        streams.enter_context(following(ben))
    monkeypatch.setattr(limits.time, "monotonic", lambda: 0)
    allowance = limits.Allowance()
    for _ in range(limits.BURST):
        allowance.spend()
    with pytest.raises(limits.HTTPException, match="429"):
        allowance.spend()


def test_the_table_is_asked_before_a_move_that_was_answered_is_taken_back(game, folder):
    anna, ben = game["seats"].values()
    before = get(f"{anna}/state")["state"]
    event = play_first(anna)["event"]
    theirs = play_first(ben)["screen"]["last_move"]
    post(f"{anna}/take-back", 409, event=event)
    post(f"{ben}/ask", event=theirs)
    post(f"{anna}/answer", seat="p2", event=theirs, agree=False)
    post(f"{ben}/ask", 409, event=theirs)
    post(f"{anna}/ask", event=event)
    assert post(f"{anna}/answer", seat="p1", event=event, agree=True)["state"] != before
    post(f"{ben}/answer", seat="p1", event=event, agree=True)
    assert get(f"{anna}/state")["state"] == before
    assert "p1 (Anna) asked to take a move back" in said("audit", folder / game["file"])


def test_a_bot_that_thinks_stalls_no_table(server, game, folder):
    slow = server.start("claim", bots={"p1": "mine:ponder"})
    until((folder / "thinking").exists)
    play_first(game["seats"]["p1"])
    tt("note", folder / slow["file"], "the file is not locked")
    assert get(f"{slow['seats']['p2']}/state")["to_act"] == ["p1"]
    (folder / "go-on").touch()
    until(lambda: get(f"{slow['seats']['p2']}/state")["moves"])


def test_a_request_names_no_file_program_or_bot_of_its_own(server, game, folder):
    desk = f"{server.desk}/tables"
    post(desk, 409, game="claim", players=2, bots={"p1": f"{folder}/mine.py:ponder"})
    post(desk, 409, game="../claim")
    post(desk, 400, game="claim", position="mine.py")
    for tool, fields in (
        ("bisect", {"script": "true"}),
        ("bisect", {"against": "mine.py"}),
        ("bisect", {}),
        ("fork", {"name": "side", "output": "stolen.db"}),
        ("step", {"to_end": "yes"}),
        ("step", {"bot": "./mine.py:ponder"}),
        ("export", {}),
    ):
        post(f"{desk}/{game['id']}/tool", 409, tool=tool, fields=fields)


def test_a_call_is_looked_into_and_decided_at_the_desk(server, game):
    anna, ben = game["seats"].values()
    desk, state = f"{server.desk}/tables/{game['id']}", play_first(anna)
    event, move = state["event"], state["log"][-1]["text"]
    for _ in range(2):
        post(f"{ben}/call", event=event, text="Was that hers?")
    assert [each["text"] for each in get(desk)["calls"]] == ["Was that hers?"]
    assert get(f"{anna}/state")["screen"]["calls"] == []

    def use(tool, branch="main", **fields):
        answer = post(f"{desk}/tool", tool=tool, branch=branch, fields=fields)
        return " ".join(answer["text"].split())

    assert "is legal" in use("why", move=move, at=f"before event {event}")
    assert move in use("blame", path="players.p1.hand")
    assert move in use("bisect", when="len(played) == 1")
    assert "players.p1.hand" in use("paths", words="hand")
    assert "starts after event" in use("fork", name="side", at=f"before event {event}", instead="2")
    assert "played" in use("diff", words="main@end side@end")
    assert "p2: play" in use("step", "side", moves="1")
    assert "Game over" in use("step", "side", to_end="yes")
    assert "Gnome" in use("score", "side")
    assert "Took back" in use("undo", reason="a misclick")
    assert "leader" in use("correct", values="leader=p2", reason="Ben leads")
    use("adjudicate", warn="p1", points="p2=-1", at="event 1", reason="noisy play")
    use("note", text="All calm")
    assert "noisy play" in use("audit") and "noisy play" in client.get(f"{desk}/report").text
    post(f"{desk}/tool", 409, tool="undo", fields={"reason": "again"}, expect=state["receipt"])
    post(f"{desk}/reply", call=0, answer="It was.")
    state = get(f"{ben}/state")
    assert state["moves"] and state["screen"]["calls"][0]["answer"] == "It was."
    assert get(f"{desk}/qr/p2")["image"].startswith("data:image/svg+xml")


def test_the_desk_does_not_take_an_event_s_number_for_a_turn(server, game):
    tool = f"{server.desk}/tables/{game['id']}/tool"
    event = play_first(game["seats"]["p1"])["event"]
    noted = post(tool, tool="note", fields={"text": "slow", "at": str(event)})
    assert f"note on event {event}" in noted["text"]
    refused = post(tool, 409, tool="undo", fields={"to": "Before 1", "reason": "a misclick"})
    assert refused["error"] == "In 'To', say which: 'before event 1' or 'before turn 1'."
    assert "say which" in post(tool, 409, tool="score", fields={"at": "1"})["error"]


@pytest.mark.parametrize("points", ["p1=-1, p2=2,", "p1  =  -1 p2 = +2", "Anna -1; Ben: 2"])
def test_the_desk_reads_points_as_they_are_jotted(server, game, points):
    fields = {"points": points, "reason": "slow play"}
    post(f"{server.desk}/tables/{game['id']}/tool", tool="adjudicate", fields=fields)
    assert get(f"{game['watch']}/state")["scores"] == {"p1": -1, "p2": 2}


@pytest.mark.parametrize(
    ("tool", "fields"),
    [
        ("bisect", {"when": "scores.p1 > 1", "rulings": "a=b"}),
        ("step", {"moves": "1", "to_end": "yes"}),
        ("step", {}),
    ],
)
def test_the_desk_asks_for_one_of_two_fields_by_their_labels(server, game, tool, fields):
    desk = f"{server.desk}/tables/{game['id']}/tool"
    post(desk, tool="fork", fields={"name": "side"})
    error = post(desk, 409, tool=tool, branch="side", fields=fields)["error"]
    assert error.endswith("not both.") and "--" not in error


def test_the_desk_gives_odds(server, game, folder):
    record = engine.open_game(folder / game["file"]).revealed()
    end = engine.step_bot(record, "random", None).table.turn
    turns = (f"before turn {turn}" for turn in range(end, 0, -1))
    at = next(each for each in turns if len(engine.moves(record, each).moves) > 1)
    fields = {"at": at, "instead": engine.moves(record, at).moves[0].move}
    answer = post(f"{server.desk}/tables/{game['id']}/tool", tool="odds", fields=fields)
    assert "Played  Instead  Difference" in answer["text"]


def test_a_killed_server_keeps_its_links_its_tokens_and_every_acknowledged_move(claim):
    with serving(claim) as first:
        anna = first.games[0]["seats"]["p1"]
        state = get(f"{anna}/state")
        move = {"move": state["moves"][0], "decision": state["decision"]}
        post(f"{first.desk}/tables", 409, game="claim")
        receipt = post(f"{anna}/move", **move)["receipt"]
        first.process.kill()
    with serving(claim) as second:
        assert second.desk.replace(second.url, first.url) == first.desk
        assert post(anna.replace(first.url, second.url) + "/move", **move)["receipt"] == receipt


def test_it_says_why_it_cannot_start(server, claim):
    assert "no file" in said("serve", "missing.db", "--port", 0, code=2)
    assert "Cannot listen" in said("serve", "--port", server.url.rpartition(":")[2], code=2)
    assert "no file" in said("serve", "--bot", "./absent.py:choose", code=2)
    assert "--url reads" in said("serve", "--url", "club.example", code=2)
