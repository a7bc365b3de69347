"""A correction brings along what follows from it, and leads only to a table that could be."""

import pytest

from support import data, said
from tabletrace import engine
from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.files import save_draft
from tabletrace.engine.core.entries import Correction
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.typed.new_setup import make_setup

WRONG_COLOUR = """
game: keyflower
seed: 1
position: {"offer": {"miner": {}}, "players": {"p1": {"workers": {"red": 1, "blue": 1}}, \
"p2": {"workers": {"red": 2, "blue": 2}}}}
p1: bid 1 red on miner
arbiter: correct offer.miner.bids.p1.colour=blue; players.p1.workers={"red": 1} "it was blue"
"""
USED = {"offer": {"inn": {"workers": {"red": 1}}}, "players": {"p1": {"workers": {"red": 5}}}}
LANDED = {"territories": {"n1": {"units": {"p1": 2}}}}


def start(game, position, **settings):
    return engine.new_game("game.db", game, position=position, seed=1, **settings).revealed()


def correct(record, values):
    return engine.correct(record, values, reason="misheard")


def test_a_bid_s_colour_takes_the_tile_s_with_it_and_the_log_says_so(here):
    (here / "game.txt").write_text(f"{WRONG_COLOUR}p2: bid 2 blue on miner\n")
    assert data("import", "game.txt")["remarks"] == []
    assert "'colour' of miner in the offer to blue (it was red)" in said("audit", "game.db")


def test_a_transcript_that_plays_on_in_the_stale_colour_imports_with_a_remark(here):
    (here / "game.txt").write_text(f"{WRONG_COLOUR}p2: bid 2 red on miner\n")
    table = data("import", "game.txt")
    assert "Miner is being bid in blue" in table["remarks"][0]
    assert "offer.miner.colour" in table["assumed"]


def test_more_workers_on_a_tile_raise_its_last_use(here):
    record = start("keyflower", USED)
    table = correct(record, {"offer.inn.workers.red": 2}).table
    assert "offer.inn.last_use" not in table.assumed
    assert not engine.why(record, "use inn with 2 red").legal


def test_a_last_use_that_could_be_either_is_assumed_also_after_an_export(here):
    record = start("keyflower", USED)
    [told] = correct(record, {"offer.inn.workers.red": 3}).events
    assert told.text == "correct offer.inn.workers.red=3; assume offer.inn.last_use=3"
    (here / "game.txt").write_text(engine.export_transcript(record))
    again = engine.import_transcript("game.txt", "again.db").record
    for each in (record, again):
        answer = engine.why(each, "use inn with 3 red")
        assert "The last use of Inn took 3 workers" in [a.words for a in answer.assumptions]


def test_a_colour_that_could_be_either_is_asked_for(here):
    record = start("keyflower", USED)
    with pytest.raises(engine.InputError, match=r"Give offer\.inn\.colour: blue or red"):
        correct(record, {"offer.inn.workers.blue": 2})
    correct(record, {"offer.inn.workers.blue": 2, "offer.inn.colour": "red"})


def test_a_tile_that_is_added_without_its_spot_has_an_assumed_one(here):
    table = correct(start("keyflower", USED), {"players.p1.village.barn": {}}).table
    assert {"players.p1.village.barn.at", "players.p1.village.barn.roads"} <= set(table.assumed)


def test_a_correction_that_disturbs_nothing_is_stored_as_it_was_typed(here):
    [told] = correct(start("keyflower", USED), {"players.p1.gold": 2}).events
    assert told.text == "correct players.p1.gold=2"


def test_a_season_brings_its_threat_its_workers_and_its_invader_cards(here):
    state = correct(start("after-the-empire", {"season": 2}), {"season": 4}).table.state
    assert (state["threat"], state["players"]["p2"]["workers"], state["face_down"]) == (9, 4, 4)


def test_a_pass_that_is_taken_back_takes_back_the_pick(here):
    passer = {"passed": True, "passed_with": ["move"]}
    record = start("northgard", LANDED | {"players": {"p1": passer}})
    player = correct(record, {"players.p1.passed": False}).table.state["players"]["p1"]
    assert (player["picked"], player["passed_with"]) == (False, [])


def test_longer_hands_turn_back_the_trick(here):
    hands = {"p1": {"hand": ["seer-1"]}, "p2": {"hand": ["seer-2"]}}
    record = start("claim", {"phase": "support", "players": hands})
    values = {"players.p1.hand": ["seer-1", "seer-3"], "players.p2.hand": ["seer-2", "seer-4"]}
    assert correct(record, values).table.round == 25


def test_names_stand_for_seats_inside_a_path_and_a_value(here):
    record = start("northgard", LANDED, names=["Anna", "Ben"])
    values = {"territories.n1.units.Anna": 3, "territories.e1.units": {"Ben": 1}}
    text = 'correct territories.n1.units.p1=3; territories.e1.units={"p2": 1}'
    assert correct(record, values).events[0].text == text


@pytest.mark.parametrize(
    ("game", "position", "values", "reason"),
    [
        ("northgard", LANDED, {"territories.n1.owner": "p2"}, "follows from the units there"),
        ("northgard", LANDED, {"players.p1.reserve": 3}, "follows from the units on the map"),
        ("northgard", LANDED, {"kaija": ""}, "cannot be empty"),
        ("northgard", LANDED, {"players.p1.hand": [""]}, "cannot be empty"),
        ("northgard", LANDED, {"players.p1.hand": ["muve"]}, "Did you mean 'move'"),
        ("northgard", LANDED, {"creatures.weak_on_top": -1}, "from 0 to 3"),
        ("northgard", LANDED, {"achievements": ["spy"]}, "spy, which is not one"),
        ("after-the-empire", {}, {"players.p1.buildings": [""]}, "cannot be empty"),
        ("after-the-empire", {}, {"display.buildings[0]": "barracks"}, "never for sale"),
        ("after-the-empire", {}, {"players.p1.sacked": True}, "still to come"),
        ("keyflower", USED, {"offer.inn.colour": "blue"}, "follows from the workers there"),
        ("keyflower", USED, {"supply.gold": 1}, "follows from the pieces that lie elsewhere"),
    ],
)
def test_an_impossible_table_is_refused(here, game, position, values, reason):
    with pytest.raises(engine.Declined, match=reason):
        correct(start(game, position), values)


def test_a_stored_correction_is_replayed_as_it_stands(here):
    game = load_game("keyflower")
    draft = Draft.begin(game, make_setup(game, seed=1, position=USED))
    draft.add(Correction("as release 1 wrote it", {"offer.inn.workers": {"blue": 2}}))
    record = save_draft(draft, "game.db")
    lot = engine.show(record).state["offer"]["inn"]
    assert (lot["colour"], lot["last_use"], engine.verify("game.db").ok) == ("red", 1, True)
