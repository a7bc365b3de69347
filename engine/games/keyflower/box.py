"""The types of the component data. components.toml explains each field."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, cast

from msgspec import Meta, structs

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower.hexes import Edges
from tabletrace.engine.games.keyflower.pieces import FAMILY_OF, Family, Price, Resource, kinds_of

PLAYERS = range(2, 7)

TileId = str
Count = Annotated[int, Meta(ge=0, le=99)]
Several = Annotated[int, Meta(ge=1, le=12)]
Group = Literal["home", "boat", "turn-order", "spring", "summer", "summer-boat", "autumn", "winter"]
Power = Literal[
    "extra-workers",
    "extra-green",
    "ignore-edges",
    "double-transport",
    "wild-upgrades",
    "wild-scoring",
    "bid-any-colour",
    "use-any-colours",
    "free-upgrade",
]


class Sets(kit.Component, frozen=True, tag_field="rule", tag="sets"):
    of: dict[str, Several]
    each: Count


class OneKind(kit.Component, frozen=True, tag_field="rule", tag="one-kind"):
    among: Family
    each: Count


class Stored(kit.Component, frozen=True, tag_field="rule", tag="stored"):
    item: Literal["wood", "stone", "iron", "gold", "any-resource"]
    each: Count


class Neighbours(kit.Component, frozen=True, tag_field="rule", tag="neighbours"):
    each: Count


class Capacity(kit.Component, frozen=True, tag_field="rule", tag="transport"):
    each: Count


class RoadLoop(kit.Component, frozen=True, tag_field="rule", tag="road-loop"):
    each: Count


class River(kit.Component, frozen=True, tag_field="rule", tag="river"):
    by_length: tuple[Count, ...]


Score = Sets | OneKind | Stored | Neighbours | Capacity | RoadLoop | River


class Face(kit.Component, frozen=True):
    points: Count = 0
    pay: str | None = None
    gain: dict[str, Several] = {}
    gain_one_of: tuple[Resource, ...] = ()
    transport: Count = 0
    upgrades: Count = 0
    power: Power | None = None
    score: Score | None = None

    @cached_property
    def has_action(self) -> bool:
        """Whether workers can use this face."""
        return bool(self.gain or self.gain_one_of or self.transport or self.upgrades)

    @cached_property
    def family(self) -> Family | None:
        """The pieces that this face scores, if any."""
        match self.score:
            case Stored():
                return "resources"
            case OneKind(among):
                return among
            case Sets(of):
                return FAMILY_OF[min(of)]
        return None

    @cached_property
    def prices(self) -> tuple[Price, ...]:
        """The kinds of piece, any one of which pays for a use."""
        return cast("tuple[Price, ...]", kinds_of(self.pay)) if self.pay else ()

    @cached_property
    def terms(self) -> list[tuple[Price | None, Resource | None]]:
        """Each price that a use can pay, with each resource that it can choose."""
        choices, prices = self.gain_one_of or (None,), self.prices or (None,)
        return [(price, choice) for choice in choices for price in prices]


class Cargo(kit.Component, frozen=True):
    workers: Count
    skills: Count


class Tile(kit.Component, frozen=True):
    id: TileId
    name: kit.Prose
    group: Group
    provenance: Literal["rulebook", "cross-checked", "owner"]
    edges: Edges
    front: Face
    back: Face | None = None
    upgrade_cost: dict[str, Several] = {}
    number: Count = 0
    min_players: Count = 0
    cargo: dict[str, Cargo] = {}

    @cached_property
    def resources_to_upgrade(self) -> int:
        cost = self.upgrade_cost
        return sum(cost[word] for word in cost if FAMILY_OF[word] == "resources")

    @property
    def takes_workers(self) -> bool:
        """Whether it is of a kind that workers are put on, with an action or without."""
        return self.group not in ("turn-order", "boat", "summer-boat")

    def face(self, upgraded: bool) -> Face:
        return self.back if upgraded and self.back else self.front

    def as_played(self) -> tuple["Tile", ...]:
        """The tile itself or, for a summer boat, a tile for each of its sides."""
        if self.group != "summer-boat":
            return (self,)
        return tuple(
            structs.replace(self, id=self.id + side, name=self.name + side, front=face, back=None)
            for side, face in (("a", self.front), ("b", self.face(True)))
        )


class Setup(kit.Component, frozen=True):
    players: Several
    workers: Several
    turn_order_tiles: Several
    tiles_offered: Several
    winter_tiles: Annotated[int, Meta(ge=1, le=6)]


class Box(kit.Component, frozen=True):
    setup: tuple[Setup, ...]
    pieces: dict[str, Count]
    tile: tuple[Tile, ...]

    @cached_property
    def tiles(self) -> dict[TileId, Tile]:
        """Every tile that can be in play: `boat-1a` and `boat-1b`, but not `boat-1`."""
        return {played.id: played for tile in self.tile for played in tile.as_played()}

    @cached_property
    def cardboard(self) -> dict[TileId, TileId]:
        """What each tile is called while it lies in the box: `boat-1a` is `boat-1` there."""
        return {played.id: tile.id for tile in self.tile for played in tile.as_played()}

    @cached_property
    def played_in(self) -> dict[str, list[TileId]]:
        """The `tiles` of each group."""
        groups: dict[str, list[TileId]] = {}
        for tile in self.tiles.values():
            groups.setdefault(tile.group, []).append(tile.id)
        return groups

    @cached_property
    def powers(self) -> dict[Power, list[TileId]]:
        """The tiles that grant each power."""
        granting: dict[Power, list[TileId]] = {}
        for tile in self.tiles.values():
            if tile.front.power:
                granting.setdefault(tile.front.power, []).append(tile.id)
        return granting

    def name_of(self, word: str) -> str:
        """A tile's name for a message. `word` may be anything that was typed."""
        return self.tiles[word].name if word in self.tiles else f"'{word}'"

    def group(self, *groups: str) -> list[Tile]:
        return [tile for tile in self.tile if tile.group in groups]

    def setup_for(self, players: int) -> Setup:
        return next(setup for setup in self.setup if setup.players == players)

    def boats_for(self, players: int) -> list[Tile]:
        """The boats in play, in the order they are loaded."""
        return [boat for boat in self.group("boat") if boat.min_players <= players]

    def turn_order_for(self, players: int) -> Sequence[TileId]:
        """The turn-order tiles in play, by number. The last shows the purple marker."""
        return self._turn_orders[players]

    @cached_property
    def _turn_orders(self) -> dict[int, Sequence[TileId]]:
        tiles = [tile.id for tile in sorted(self.group("turn-order"), key=lambda tile: tile.number)]
        return {setup.players: tiles[: setup.turn_order_tiles] for setup in self.setup}
