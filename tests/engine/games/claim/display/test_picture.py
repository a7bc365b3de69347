"""The picture shows what is so."""

from games.claim.scenes import trick
from tabletrace import engine
from tabletrace.engine.core.views import ONLOOKER


def test_a_trick_is_shown_once_while_its_prizes_are_chosen():
    scene = trick("giant-3 giant-5 giant-1", phase="recruiting")
    middle = "".join(scene.match.game.draw_picture(scene.match.view(ONLOOKER))[0].shapes)
    assert middle.count(">won<") == 1 and "Last trick" not in middle


def test_a_trick_names_its_players_as_far_as_they_fit_and_differ(here):
    names = ["Anna Berg", "Dorothea Brooke", "Jo Hartmann", "Jo Lindqvist"]
    game = engine.LiveGame(engine.new_game("game.db", "claim", names=names))
    middle = "".join(game.watcher().screen().panels[0].shapes)
    assert all(f">{each}<" in middle for each in ("Anna Berg", "Dorothea", "p3", "p4"))
