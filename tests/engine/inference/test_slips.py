"""A record with a slip in it: import finds the line, and does not take it for a foul."""

from functools import cache

import pytest

from support import DISPUTES, data, said, tt
from support.slips import mends, record_of
from tabletrace import engine
from tabletrace.engine.inference.slips import search
from tabletrace.engine.testing.playout import Case

TRICK = """game: claim
names: Anna, Ben
position: {"players": {"p1": {"hand": ["giant-3", "seer-0"]}, "p2": {"hand": ["giant-5", "troll-4"]}}}
draw deck to prize: dragon-7
Anna: play giant-3
"""  # noqa: E501


@cache
def game(name="claim", onlooker=False):
    """The opening of a game: a short record is quick to search."""
    header, lines, _ = record_of(Case(name, 2, bots=("random",)), onlooker=onlooker)
    return header, lines[: moves(lines)[20]]


def write(*parts):
    with open("in.txt", "w") as file:
        file.write("\n".join(line for part in parts for line in part))
    return "in.txt"


def refused(*words):
    return data("import", *words, code=1)


def first(result):
    best = result["explanations"][0]
    return best["line"], best["edit"], best["text"]


def moves(lines):
    return [at for at, line in enumerate(lines) if line.startswith("p")]


def played(path="game.db"):
    told = engine.log(engine.open_game(path).revealed())
    return [(each.actor, each.text) for each in told if each.kind in ("decision", "chance")]


def test_a_wrong_number_is_found_240_lines_before_it_is_refused(here):
    result = refused(DISPUTES / "wrong-number.txt")
    assert (result["line"], result["verdict"], result["legal"]) == (302, "slip", False)
    assert first(result) == (62, "replace", "p1: move 2 from n5 to n7")
    assert not (here / "game.db").exists()


def test_a_missing_line_is_set_beside_the_foul_that_it_looks_like(here):
    result = refused(DISPUTES / "missing-line.txt")
    assert (result["verdict"], result["waivers"]) == ("either", ["transport.capacity"])
    assert first(result) == (86, "insert", "p1: upgrade home-4 paying stone+wood")


@pytest.mark.parametrize("edit", ["delete", "insert", "swap", "replace"])
def test_a_fix_gives_the_true_game_and_the_audit_lists_it(here, edit):
    header, lines = game()
    tt("import", write(header, lines), "-o", "true.db")
    at = moves(lines)[4]
    line, after = lines[at : at + 2]
    slipped = {
        "delete": [line, line, after],
        "insert": [after],
        "swap": [after, line],
        "replace": [{"p1": "p2", "p2": "p1"}[line[:2]] + line[2:], after],
    }[edit]
    source = write(header, lines[:at], slipped, lines[at + 2 :])
    number = len(header) + at + 1 + (edit == "delete")
    assert first(refused(source)) == (number, edit, line)
    assert "Mended: Line" in said("import", source, "--fix", 1)
    assert played() == played("true.db")
    (act,) = data("audit", "game.db")
    assert act["act"] == "amendment"
    assert f"line {number} " in act["reason"]
    tt("verify", "game.db")


def test_several_slips_are_taken_in_turn(here, monkeypatch):
    monkeypatch.setattr(search, "_REPLAYS", 15)
    header, lines = game()
    early, late = moves(lines)[2], moves(lines)[14]
    source = write(header, lines[: early + 1], lines[early:late], lines[late + 1 :])
    result = refused(source)
    assert (first(result)[1], result["verdict"]) == ("delete", "slip")
    assert result["explanations"][0]["stops_at"] == len(header) + late + 2
    assert first(refused(source, "--fix", 1))[1:] == ("insert", lines[late])
    tt("import", source, "--fix", 1, "--fix", 1)
    tt("import", write(header, lines), "-o", "true.db")
    assert played() == played("true.db")
    assert [act["act"] for act in data("audit", "game.db")] == ["amendment"] * 2


@pytest.mark.parametrize("name", ["claim", "keyflower", "northgard"])
def test_an_onlookers_unfinished_record(here, name):
    header, lines = game(name, onlooker=True)
    at, true = moves(lines)[4], lines[: moves(lines)[10]]
    slipped = [*true[: at + 1], *true[at:]]
    with pytest.raises(engine.IllegalMove) as refusal:
        engine.import_transcript(write(header, slipped), "game.db", explain=True)
    assert mends(refusal.value.diagnosis.explanations[0], slipped, true, header)


def test_a_waiver_is_not_offered_if_the_rest_would_not_play_with_it(here):
    header, lines, _ = record_of(Case("claim", 2))
    for at, line in ((at, lines[at]) for at in moves(lines)[1:26:2]):
        later = next(lines[n] for n in moves(lines) if n > at + 8 and lines[n][:2] == line[:2])
        source = write(header, lines[:at], [later], lines[at + 1 :])
        if refused(source, "--no-search")["refusals"][0]["rule"] == "play.follow":
            break
    result = refused(source)
    assert (result["refusals"][0]["rule"], result["waivers"]) == ("play.follow", [])
    assert (result["verdict"], first(result)[2]) == ("slip", line)
    assert "--waive" not in said("import", source, code=1)


def test_a_breach_that_play_goes_on_from_is_a_foul(here):
    told = said("import", DISPUTES / "late-foul.txt", code=1)
    assert "This looks like a foul" in told
    assert "--waive bid.match-colour" in told
    assert "--fix" not in told


def test_at_the_last_line_either_fits(here):
    result = refused(write([TRICK + "Ben: play troll-4"]))
    assert (result["verdict"], result["waivers"]) == ("either", ["play.follow"])
    assert "p2: play giant-5" in [each["text"] for each in result["explanations"]]


def test_the_tables_count_shows_a_slip_that_breaks_no_rule(here):
    lines = (DISPUTES / "missing-line.txt").read_text().split("\n")
    lines.insert(85, "p1: upgrade home-4 paying stone+wood")
    true = data("import", write(lines), "-o", "true.db")["scores"]
    counted = ", ".join(f"{seat} {points}" for seat, points in true.items())
    assert "verdict" not in data("import", write(lines, [f"scores: {counted}"]), "--force")
    at = max(at for at, line in enumerate(lines) if " upgrade " in line)
    source = write(lines[:at], lines[at + 1 :], [f"scores: {counted}"])
    result = data("import", source, "--force")
    assert (result["verdict"], first(result)[1:]) == ("either", ("insert", lines[at]))
    assert result["scores"] != true
    assert data("import", source, "--force", "--fix", 1)["scores"] == true


def test_a_plain_miscount_is_not_searched_for_long(here, monkeypatch):
    header, lines, scores = record_of(Case("keyflower", 2))
    searches, run = [], search.Search.run
    monkeypatch.setattr(search.Search, "run", lambda *a: searches.append(a[0]) or run(*a))
    result = data("import", write(header, lines, [f"scores: p1 {scores['p1'] + 170}"]))
    assert (result["verdict"], result["explanations"]) == ("unknown", [])
    assert "miscounted" in result["summary"]
    assert searches[0].spent < 65 * len(lines)


def test_a_search_says_when_it_gave_up(here, monkeypatch):
    monkeypatch.setattr(search, "_REPLAYS", 1)
    result = refused(DISPUTES / "wrong-number.txt")
    assert (result["verdict"], result["gave_up"], result["explanations"]) == ("unknown", True, [])
    assert "gave up" in result["summary"]


def test_progress_is_told_and_only_where_a_search_is_asked_for(here):
    source, shares = write([TRICK + "Anna: play seer-0"]), []
    with pytest.raises(engine.IllegalMove) as refusal:
        engine.import_transcript(source, "game.db", progress=shares.append)
    assert (refusal.value.diagnosis, shares) == (None, [])
    with pytest.raises(engine.IllegalMove):
        engine.import_transcript(source, "game.db", explain=True, progress=shares.append)
    assert shares
    assert all(0 <= share <= 1 for share in shares)
    assert "verdict" not in refused(source, "--no-search")


def test_a_fix_that_is_not_on_offer_is_an_error(here):
    assert "finds" in said("import", write([TRICK + "Ben: play troll-4"]), "--fix", 4, code=2)
    assert "no fault left" in said("import", write([TRICK]), "--fix", 1, code=2)
    assert not (here / "game.db").exists()


def test_the_audit_does_not_quote_a_secret_that_was_mended(here):
    header, lines, _ = record_of(Case("claim", 2))
    assert lines[0].startswith("draw deck to p1")
    card, other = lines[0].split()[-1], lines[15].split()[-1]
    source = write(header, [f"draw deck to p1: {other}"], lines[1:])
    assert first(refused(source))[2] == lines[0]
    tt("import", source, "--fix", 1)
    told = said("audit", "game.db")
    assert "was mended" in told
    assert card not in told
    assert other not in told


def test_a_doubled_draw_is_found_though_later_draws_were_taken_before_it(here):
    header, true, _ = record_of(Case("keyflower", 3))
    at = next(n for n, line in enumerate(true) if line.startswith("draw bag to p1"))
    (here / "in.txt").write_text("\n".join([*header, *true[: at + 1], *true[at:120]]))
    with pytest.raises(engine.IllegalMove) as refused:
        engine.import_transcript("in.txt", "game.db", explain=True)
    best = refused.value.diagnosis.explanations[0]
    assert (best.edit, best.text.rpartition(":")[0]) == ("delete", "draw bag to p1")
