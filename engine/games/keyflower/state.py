"""The table, as JSON shows it and as a position is written."""

from bisect import insort
from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta, field

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower.box import Box, Power, TileId
from tabletrace.engine.games.keyflower.hexes import HOME, Direction, Edges, Spot, edges_of
from tabletrace.engine.games.keyflower.pieces import Colour, Resources, Skills, Workers

Season = Literal["spring", "summer", "autumn", "winter"]
Phase = Literal["setup", "choosing", "bidding", "boats", "building", "over"]
SEASONS: tuple[Season, ...] = get_args(Season)

Number = Annotated[int, Meta(ge=0, le=999)]
V = TypeVar("V")


class Bidders(kit.Part):
    """The workers that one seat has beside a tile."""

    colour: Colour
    count: int


class Workplace(kit.Part):
    """A tile that workers can stand on. `last_use` is how many its latest use took."""

    colour: Colour | None = None
    workers: Workers = field(default_factory=Workers)
    last_use: int = 0


class Lot(Workplace):
    """A tile on offer."""

    bids: dict[kit.Seat, Bidders] = {}
    leader: kit.Seat | None = None


class Site(Workplace):
    """A tile in a village. Its edges that have neither road nor water are fields."""

    at: Spot = ""
    roads: list[Direction] = []
    water: list[Direction] = []
    upgraded: bool = False
    resources: Resources = field(default_factory=Resources)

    @property
    def edges(self) -> Edges:
        return edges_of(self.roads, self.water)


class Player(kit.Part):
    """`wood`, `stone`, `iron` and `gold` are totals; the village says where each piece lies.

    `won` are the tiles still to be built, and `offering` those of the `winter_tiles` that the
    seat has chosen for the auction.
    """

    wood: int = 0
    stone: int = 0
    iron: int = 0
    gold: int = 0
    workers: Workers = field(default_factory=Workers)
    skills: Skills = field(default_factory=Skills)
    village: dict[TileId, Site] = {}
    won: list[TileId] = []
    winter_tiles: list[TileId] = []
    offering: list[TileId] = []

    @property
    def home(self) -> TileId:
        return next(tile for tile, site in self.village.items() if site.at == HOME)

    def stock(self, tile: TileId, resource: str, count: int) -> None:
        """Put resources on a tile, or take them off with a negative count."""
        self.village[tile].resources[resource] += count
        setattr(self, resource, getattr(self, resource) + count)


class Boat(kit.Part):
    """A boat at the quay. `taken_by` lasts until every seat has picked one."""

    workers: Workers = field(default_factory=Workers)
    skills: Skills = field(default_factory=Skills)
    taken_by: kit.Seat | None = None


class Supply(Resources):
    """What lies open beside the table: resources, and green workers that nobody has had yet."""

    green: int = 0


class State(kit.Part):
    """`start_player` holds the purple marker. `passes` counts those made in a row."""

    players: dict[kit.Seat, Player]
    season: Season = "spring"
    phase: Phase = "setup"
    start_player: kit.Seat = "p1"
    to_move: kit.Seat | None = None
    passes: int = 0
    offer: dict[TileId, Lot] = {}
    boats: dict[TileId, Boat] = {}
    bag: Workers = field(default_factory=Workers)
    skill_pile: Skills = field(default_factory=Skills)
    supply: Supply = field(default_factory=Supply)
    boxed: list[TileId] = []
    boxed_winter: list[TileId] = []


class Progress(kit.Part):
    """A `transport` in progress, with the resource moves and upgrades made so far.

    `moves` and `upgrades` are what it allows, if the tile has shown other figures since it began.
    """

    seat: kit.Seat
    transport: TileId
    moved: Number = 0
    upgraded: Number = 0
    moves: Number | None = None
    upgrades: Number | None = None


Table = kit.Table[State, Box]
View = kit.View[State, Box]


def has_power(table: Table, seat: kit.Seat, power: Power) -> bool:
    """A boat's power works from the moment it is won."""
    player = table.state.players[seat]
    for tile in table.box.powers.get(power, ()):
        if tile in player.village or tile in player.won:
            return True
    return False


def forget(table: Table, *outdated: Literal["workplaces", "jobs", "ways"]) -> None:
    """Drop what was worked out from tiles that have since changed."""
    for key in outdated:
        table.cache.pop(key, None)


def put_in_box(table: Table, tile: TileId) -> None:
    state = table.state
    pile = state.boxed_winter if table.box.tiles[tile].group == "winter" else state.boxed
    insort(pile, table.box.cardboard[tile])


def in_order(table: dict[str, V]) -> dict[str, V]:
    """`table` sorted by key, so that nothing depends on the order in which it was filled."""
    return {key: table[key] for key in sorted(table)}
