"""The picture shows what is so."""

from games.claim.scenes import trick
from tabletrace.engine.core.views import ONLOOKER


def test_a_trick_is_shown_once_while_its_prizes_are_chosen():
    scene = trick("giant-3 giant-5 giant-1", phase="recruiting")
    middle = "".join(scene.match.game.draw_picture(scene.match.view(ONLOOKER))[0].shapes)
    assert middle.count(">won<") == 1 and "Last trick" not in middle
