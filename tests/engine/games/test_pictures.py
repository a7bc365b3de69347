"""What the pictures of all the titles have in common."""

import random
import re

import pytest

from support import GAMES
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.core.views import Viewer
from tabletrace.engine.kit import svg

TAPPED = {
    "after-the-empire": {
        "gate",
        "welcome",
        "place",
        "buy",
        "use",
        "sow",
        "build",
        "deploy",
        "move",
    },
    "claim": {"play"},
    "keyflower": {"bid", "use", "move", "upgrade", "take", "place", "offer"},
    "northgard": {"lay", "settle", "play", "wait with", "recruit", "build", "move", "retreat"},
}


def decisions(name):
    """Every seventh decision of a random game: the seat's view, and its moves."""
    game, rng = load_game(name), random.Random(1)
    match, count = Match(game, make_setup(game, 3)), 0
    while not match.over:
        if match.draw:
            match.resolve(match.seeded_outcome("1"))
            continue
        seat, count = next(iter(match.decisions)), count + 1
        if count % 7 == 1:
            yield game, match.view(Viewer(seat)), match.moves(seat)
        match.play(seat, rng.choice(match.moves(seat)))


@pytest.mark.parametrize("name", GAMES)
def test_labels_can_be_read_and_what_a_move_names_can_be_tapped(name):
    for game, view, moves in decisions(name):
        markup = "".join(shape for panel in game.draw_picture(view) for shape in panel.shapes)
        assert min(map(float, re.findall(r'font-size="([\d.]+)"', markup))) >= svg.SMALLEST
        refs = set(re.findall(rf'data-ref="([^"]+)"(?: data-owner="{view.seat}")?>', markup))
        for move in moves:
            verb, phrases = move.phrases()
            words = {each for p in phrases for word in p.refs for each in (word, f"{verb}:{word}")}
            assert verb not in TAPPED[name] or words & refs, move
            assert bool(game.draw_placement(view, move)) == (
                " at " in str(move) and verb in ("place", "lay")
            )


@pytest.mark.parametrize(
    ("name", "held"), [("keyflower", "winter_tiles"), ("after-the-empire", "objectives")]
)
def test_the_hand_always_names_a_seat_s_secret_cards(name, held):
    seen = 0
    for game, view, _ in decisions(name):
        markup = "".join(game.draw_hand(view, view.seat).shapes).lower()
        for card in getattr(view.state.players[view.seat], held):
            assert card.partition("-")[0][:6] in markup
            seen += 1
    assert seen > 10


def test_a_single_tile_to_lay_is_in_the_hand_and_a_basic_card_says_what_its_action_is():
    game = load_game("northgard")
    setup = make_setup(game, position={"players": {"p1": {"hand": ["explore"]}}})
    view = Match(game, setup).view(Viewer("p1"))
    assert "draw a tile and lay it" in "".join(game.draw_hand(view, "p1").shapes)
    view.state.drawn_tiles = ["t08"]
    assert 'data-ref="t08"' in "".join(game.draw_hand(view, "p1").shapes)
