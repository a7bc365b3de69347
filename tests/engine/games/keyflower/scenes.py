"""Short ways to set a Keyflower table. Pieces are given in words: `3 blue 1 saw 2 gold`."""

import re
import tomllib
from pathlib import Path

from tabletrace.engine.core.components import shipped_text
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.views import ONLOOKER
from tabletrace.engine.games.keyflower.pieces import FAMILY_OF
from tabletrace.engine.kit import text
from tabletrace.engine.projections.effects import EffectWatcher
from tabletrace.engine.testing import Scene

FIXTURES = Path(__file__).parents[4] / "fixtures" / "keyflower"

_SITE = re.compile(
    r"(?P<tile>\S+)(?P<upgraded> upgraded)?(?: at (?P<at>\S+))?(?: roads (?P<roads>\S+))?"
    r"(?: water (?P<water>\S+))?(?: holding (?P<resources>.+))?"
)


def counts(pieces):
    return {kind: int(count) for count, kind in re.findall(r"(\d+) ([a-z]+)", pieces)}


def seat(pieces="", *village, **lists):
    """A player. A tile reads `barn upgraded at n2 roads s+se holding 2 wood`, or just `barn`."""
    player = {name: tiles.split() for name, tiles in lists.items()}
    for kind, count in counts(pieces).items():
        family = FAMILY_OF[kind]
        holder = player if family == "resources" else player.setdefault(family, {})
        holder[kind] = count
    return player | {"village": dict(map(_site, village))}


def table(
    *seats, players=2, season="autumn", offer="", rulings=None, seed=None, box=None, **middle
):
    """The bidding, with p1 to move. `offer` names untouched tiles, or gives each in full."""
    position = {
        "season": season,
        "players": {f"p{number}": player for number, player in enumerate(seats, 1)},
        "offer": {tile: {} for tile in offer.split()} if isinstance(offer, str) else offer,
        "start_player": "p1",
        **middle,
    }
    players = max(players, len(seats))
    return Scene(
        "keyflower", players, position=position, rulings=rulings, seed=seed, components=box
    )


def finished(*player, marker=False, rulings=None):
    """A game that is over, with this seat as p1. Unless p1 has the `marker`, p2 has it."""
    holder = "p1" if marker else "p2"
    return table(seat(*player), season="winter", phase="over", start_player=holder, rulings=rulings)


def score(*player, **situation):
    return finished(*player, **situation).scores()["p1"]


def lines(scene, name="p1"):
    return [(line.label, line.points) for line in scene.sheet(name)]


def all_pass(scene):
    while scene.state.phase == "bidding":
        scene.play("pass")
    return scene


def pick_boats(scene):
    """Each seat takes the first boat that is left. Says who picked when."""
    order = []
    while scene.state.phase == "boats":
        order += scene.to_act
        scene.play(scene.moves()[0])
    return order


def end_season(scene):
    pick_boats(all_pass(scene))
    return scene


def held(scene, name):
    """What is behind a seat's screen."""
    player = scene.state.players[name]
    return text.tally(player.workers.tally() | player.skills.tally(), "").replace(",", "")


def lying(scene, name, tile):
    """The resources on a tile of a seat's village."""
    site = scene.state.players[name].village[tile]
    return text.tally(site.resources.tally(), "").replace(",", "")


def bids(scene, tile):
    groups = scene.state.offer[tile].bids.items()
    return {name: f"{group.count} {group.colour}" for name, group in groups}


def allowed(scene, move):
    """Whether a move may be made. The list of moves and the check must agree."""
    name, _, notation = move.rpartition(": ")
    listed = notation in scene.moves(name or None)
    assert listed != bool(scene.refusals(move)), f"the list and the check differ on '{move}'"
    return listed


def broken(scene, move):
    """The rules that a move breaks, which must also keep it off the list."""
    assert not allowed(scene, move)
    return scene.refusals(move)


def auction(*screens, **middle):
    """Three tiles on offer, and a seat for each of these screens."""
    return table(*map(seat, screens), offer="inn well forge", **middle)


def outbid():
    """p1 is to move, outbid with 2 blue on the Inn and 1 blue on the Well, and has 3 more."""
    return auction("6 blue 2 red", "9 blue").play(
        "bid 2 blue on inn", "bid 3 blue on inn", "bid 1 blue on well", "bid 2 blue on well"
    )


def against(boat, *moves, rulings=None):
    """p2 owns the boat, and both seats have plenty of workers."""
    workers = "6 blue 6 red 3 yellow 4 green"
    seats = seat(workers, "keywood"), seat(workers, boat)
    return table(*seats, offer="fair well", rulings=rulings).play(*moves)


def busy():
    """A table with something of everything to draw."""
    p1 = seat(
        "3 red 1 saw", "apprentice-hall upgraded at n2 holding 2 wood", winter_tiles="scholar"
    )
    scene = table(p1, seat("3 red"), offer="inn well")
    return scene.play("bid 1 red on inn", "bid 2 red on inn", "use inn with 1 red", "draw blue")


def red(count):
    return {"colour": "red", "count": count}


def edited(name, **fields):
    """A component file in which one tile has other values."""
    box = tomllib.loads(shipped_text(load_game("keyflower")))
    next(tile for tile in box["tile"] if tile["id"] == name).update(fields)
    return box


def reasons(scene, move):
    """What a player is told when a move is refused."""
    return [each.message for each in _refusals(scene, move)]


def grounds(scene, move):
    """For each rule that a move breaks: the ruling that forbids it, `our reading` or `rulebook`."""
    return [
        each.ruling or ("our reading" if each.reading else "rulebook")
        for each in _refusals(scene, move)
    ]


def narration(scene, *moves):
    """What the table is told of the things that these moves set off."""
    observer, watcher = scene.match.observer, EffectWatcher(scene.match, ONLOOKER)
    scene.play(*moves)
    scene.match.observer = observer
    return [effect.text for effect in watcher.collect() if effect.text]


def _refusals(scene, move):
    choice = read_action(scene.match, move)
    return scene.match.refusals(choice.seat, choice.move)


def _site(words):
    typed = _SITE.fullmatch(words).groupdict()
    readers = {"upgraded": bool, "at": str, "roads": _ways, "water": _ways, "resources": counts}
    return typed["tile"], {name: read(typed[name]) for name, read in readers.items() if typed[name]}


def _ways(words):
    return words.split("+")
