"""Two games that differ only in what a link cannot know send it the same bytes, on every route."""

import os
import re
import shutil

import pytest

from support.server import client, following, serving
from support.twins import played, twin_of
from tabletrace.cli.web.links import door

SEED = os.environ.get("TWIN_SEED", "1")
RECEIPT_OR_TIME = re.compile(r"[0-9a-f]{64}|\d{4}-\d\d-\d\dT[\d:]+Z")
WINTER = {
    "season": "winter",
    "phase": "setup",
    "players": {seat: {"workers": {"red": 3}} for seat in ("p1", "p2", "p3")},
}
TABLES = {
    "after-the-empire": ("after-the-empire", 2, 45, lambda match: match.between_turns, SEED),
    "claim": ("claim", 2, 36, lambda match: match.between_turns, SEED),
    "claim-drawing": ("claim", 3, 50, lambda match: match.draw, SEED),
    "keyflower": ("keyflower", 2, 55, lambda match: match.between_turns, SEED),
    "keyflower-winter": ("keyflower", 3, 9, lambda match: len(match.decisions) == 2, SEED, WINTER),
    "northgard": ("northgard", 2, 34, lambda match: match.between_turns, SEED),
}
CASES = [
    (table, eyes)
    for table in TABLES
    for eyes in ("watch", "waiting", "acting")
    if (table, eyes) != ("claim-drawing", "acting")
]


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    """For each case, the twins' links, and all that is asked of them."""
    folder, cases = tmp_path_factory.mktemp("twins"), {}
    lines = {table: played(*terms) for table, terms in TABLES.items()}
    for table, eyes in CASES:
        line = lines[table]
        acting = list(line.match().decisions)
        waiting = [seat for seat in line.setup.seats if seat not in acting]
        seats = {"watch": [], "waiting": waiting[:1], "acting": acting[:1]}[eyes]
        twins = [line, twin_of(line, seats, SEED)]
        for number, twin in enumerate(twins):
            twin = twin.with_seed(f"twin {number}") if eyes == "waiting" and acting else twin
            twin.write(made := folder / f"{table}-{eyes}-{number}")
            shutil.move(made / "game.db", f"{made}.db")
        cases[table, eyes] = next(iter(seats), "watch"), list(requests(twins, seats))
    with serving(folder) as server:
        links = {each["file"]: {**each["seats"], "watch": each["watch"]} for each in server.games}
        yield {
            (table, eyes): ([links[f"{folder}/{table}-{eyes}-{n}.db"][role] for n in (0, 1)], asked)
            for (table, eyes), (role, asked) in cases.items()
        }


def requests(twins, seats):
    """Each route. The moves include those that are legal in one twin alone."""
    heads, event = [twin.match() for twin in twins], len(twins[0].actions)
    others = [
        {
            (seat, str(move))
            for seat in head.decisions
            if seat not in seats
            for move in head.moves(seat)
        }
        | {("draw", outcome) for outcome in head.outcomes()}
        for head in heads
    ]
    telling = [*sorted(others[0] ^ others[1])[:3], *sorted(others[0])[:1]]
    typed = [text for who, move in telling for text in (move, f"{who}: {move}", f"{who} {move}")]
    yield from ((path, None) for path in ("", "/state", "/events", "/pieces", "/sheet", "/file"))
    yield from (("/check", {"move": text}) for text in (*typed, "1", "999", "nonsense"))
    yield from (("/move", {"move": text, "decision": f"{event}-0"}) for text in typed[:2])
    if not set(seats) & set(heads[0].decisions):
        yield from (("/move", {"move": text}) for text in (*typed, "1"))
    else:
        yield "/move", {"move": "1"}
        event += 1
    yield "/call", {"event": event, "text": "Is that so?"}
    yield "/ask", {"event": event}
    yield "/answer", {"seat": "p1", "event": event, "agree": False}
    yield "/take-back", {"event": event}
    yield "/replay", None


def sent(link, path, body):
    if path == "/events":
        with following(link) as states:
            return RECEIPT_OR_TIME.sub("", repr(next(states)))
    answer = client.post(link + path, json=body) if body else client.get(link + path)
    assert answer.status_code < 500
    headers = {name: value for name, value in answer.headers.items() if name != "date"}
    return answer.status_code, headers, RECEIPT_OR_TIME.sub("", answer.text)


@pytest.mark.parametrize("case", CASES, ids="-".join)
def test_twin_games_send_the_same(pairs, case):
    (one, two), asked = pairs[case]
    routes = {each.path.removeprefix("/at/{key}") for each in door.routes}
    assert {path for path, _ in asked} == routes
    for path, body in asked:
        assert sent(one, path, body) == sent(two, path, body), (path, body)
