"""What each seat sees."""

import pytest

from games.keyflower.scenes import seat, table
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.core.views import Viewer
from tabletrace.engine.projections.effects import EffectWatcher
from tabletrace.engine.testing import Scene


def told(scene, text):
    """What the other seats are told of a move."""
    choice = read_action(scene.match, text)
    decision = scene.match.decisions[choice.seat]
    public = decision.seen_by(scene.match.table, choice.move) is None
    return str(choice.move) if public else decision.disguise(choice.move)


def test_screens_and_the_bag_show_only_their_counts():
    scene = Scene("keyflower", 2, seed=1)
    seen = scene.seen_by("p1")
    assert sum(seen["players"]["p1"]["workers"].values()) == 8
    assert seen["players"]["p2"]["workers"] == {"hidden": 8}
    assert seen["players"]["p2"]["winter_tiles"] == {"hidden": 3}
    assert seen["bag"] == {"hidden": 120 - 16 - 13}
    assert (seen["skill_pile"], seen["boxed_winter"]) == ({"hidden": 45}, {"hidden": 6})


def test_a_blind_draw_is_seen_by_its_drawer_alone():
    match = table(seat("1 red", "inn")).play("use inn with 1 red").match
    assert match.draw.seen_by(match.table) == ("p1",)


def test_a_skill_of_the_payers_choice_is_paid_face_down():
    scene = table(seat("2 red 2 saw", "brewer", "carpenter", "inn holding 1 wood", "keywood"))
    assert told(scene, "use brewer with 1 red paying saw") == "use brewer with 1 red paying ?"
    assert told(scene, "use carpenter with 1 red paying saw").endswith("paying saw")
    scene.play("use home-1 with 1 red")
    assert told(scene, "upgrade inn paying saw+wood") == "upgrade inn paying wood+?"
    assert told(scene, "upgrade keywood paying saw") == "upgrade keywood paying saw"


def winter_as_seen(viewer, p2, p3):
    """Each thing that a viewer is shown, when p2 and p3 hold and offer these tiles."""
    hands = [seat(winter_tiles=tiles) for tiles in ("apothecary jeweller", p2[0], p3[0])]
    scene = table(*hands, season="winter", phase="choosing")
    watcher, shown = EffectWatcher(scene.match, Viewer(viewer)), []
    for move in (f"p2: offer {p2[1]}", "p1: offer jeweller", f"p3: offer {p3[1]}"):
        shown.append(told(scene, move))
        view, game = scene.play(move).match.view(Viewer(viewer)), scene.match.game
        shown += [scene.seen_by(viewer), watcher.collect()]
        shown += [game.draw_text(view), game.draw_picture(view)]
    return shown


@pytest.mark.parametrize("viewer", ["p1", None])
def test_nobody_learns_who_offered_which_winter_tile(viewer):
    one = ("scholar scribes", "scholar+scribes"), ("watermill windmill", "windmill")
    other = ("scribes windmill", "scribes+windmill"), ("key-guild scholar", "scholar")
    assert winter_as_seen(viewer, *one) == winter_as_seen(viewer, *other)


def test_everyone_sees_how_many_winter_tiles_a_seat_offers():
    hands = seat(winter_tiles="jeweller scholar scribes"), seat(winter_tiles="windmill")
    scene = table(*hands, season="winter", phase="choosing")
    assert told(scene, "p1: offer scholar") == "offer ?"
    assert told(scene, "p1: offer scholar+jeweller") == "offer ?+?"
    scene.play("p1: offer scholar+jeweller")
    assert scene.seen_by("p2")["players"]["p1"]["offering"] == {"hidden": 2}
    view, game = scene.match.view(Viewer("p2")), scene.match.game
    for drawing in (game.draw_text(view), game.draw_picture(view)):
        assert "3 winter tiles, 2 offered" in str(drawing)


def test_the_screens_are_lifted_at_the_end():
    scene = table(seat("2 red"), season="winter", phase="over")
    assert scene.seen_by("p2")["players"]["p1"]["workers"]["red"] == 2
