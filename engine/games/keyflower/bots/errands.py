"""The greedy bot's idea of what is worth carrying where."""

from msgspec import Struct

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower.box import Stored, Tile, TileId
from tabletrace.engine.games.keyflower.chapters.routes import distances
from tabletrace.engine.games.keyflower.chapters.transport import ways
from tabletrace.engine.games.keyflower.pieces import FAMILY_OF, RESOURCES, kinds_of
from tabletrace.engine.games.keyflower.state import Player, View, has_power


class Errand(Struct, frozen=True):
    """Resources to bring to a tile, each with where it lies, and the points that they earn."""

    target: TileId
    loads: list[tuple[str, TileId]]
    away: dict[TileId, int]
    points: float
    steps: int


def errands(view: View, seat: kit.Seat) -> list[Errand]:
    """The upgrades that the seat can afford and the resources it could store, the best first."""
    player, wild = view.state.players[seat], has_power(view, seat, "wild-upgrades")
    lying = {
        tile: [kind for kind, count in site.resources.tally().items() for _ in range(count)]
        for tile, site in player.village.items()
        if site.resources.total()
    }
    found, resources = [], sum(map(len, lying.values()))
    for tile, site in player.village.items():
        printed = view.box.tiles[tile]
        score = printed.face(site.upgraded).score
        affordable = printed.upgrade_cost and printed.resources_to_upgrade <= resources
        upgradable = affordable and not site.upgraded
        if not upgradable and not (resources and isinstance(score, Stored)):
            continue
        away = distances(ways(view, seat), tile)
        stock = _stock(lying, away)
        if upgradable and (loads := _loads(player, printed, stock, wild)) is not None:
            gain = upgrade_worth(view, player, printed) - sum([kind == "gold" for kind, _ in loads])
            found.append(Errand(tile, loads, away, gain, sum([away[each] for _, each in loads])))
        if isinstance(score, Stored):
            for kind, source in stock:
                is_stored = isinstance(view.box.tiles[source].front.score, Stored)
                if kind in (*kinds_of(score.item), "gold") and not is_stored:
                    # Gold is a point wherever it lies.
                    gain = score.each - 1 if kind == "gold" else score.each
                    found.append(Errand(tile, [(kind, source)], away, gain, away[source]))
    worthwhile = [errand for errand in found if errand.points > 0]
    return sorted(worthwhile, key=lambda errand: -errand.points / (1 + errand.steps))


def upgrade_worth(view: View, player: Player, tile: Tile) -> float:
    front, back = tile.front, tile.face(True)
    worth: float = back.points - front.points
    if isinstance(front.score, Stored):
        worth += 0.5 + player.village[tile.id].resources.total()
    if front.has_action and view.state.season != "winter":
        worth += 1
    return worth


def _stock(lying: dict[TileId, list[str]], away: dict[TileId, int]) -> list[tuple[str, TileId]]:
    """Each resource within reach, the nearest first."""
    return [(kind, tile) for tile in away if tile in lying for kind in lying[tile]]


def _loads(
    player: Player, tile: Tile, stock: list[tuple[str, TileId]], wild: bool
) -> list[tuple[str, TileId]] | None:
    """The nearest resources that pay for an upgrade, gold last, or None if it is out of reach."""
    left, loads = sorted(stock, key=lambda load: load[0] == "gold"), []
    for word, count in tile.upgrade_cost.items():
        if FAMILY_OF[word] == "skills":
            if sum(player.skills[kind] for kind in kinds_of(word)) < count:
                return None
            continue
        paying = RESOURCES if wild else (*kinds_of(word), "gold")
        nearest = [load for load in left if load[0] in paying][:count]
        if len(nearest) < count:
            return None
        for load in nearest:
            left.remove(load)
        loads += nearest
    return loads
