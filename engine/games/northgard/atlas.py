"""The geometry of the map: which territories the tiles make, and what one more tile would do.

Every side of every tile has a name: `e3` is the east side, as it lies, of the third tile laid. A
territory takes the first name among its sides. So it keeps its name as it grows, and a merged
territory keeps the oldest of its names.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import Struct, field

from tabletrace.engine.games.northgard.box import Box, Feature, TileId
from tabletrace.engine.games.northgard.state import Facing, Table, TerritoryId

SIDES = "nesw"
FACINGS: tuple[Facing, ...] = ("north", "east", "south", "west")
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Cell(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"

    @classmethod
    def parse(cls, text: str) -> Self:
        x, y = text.split(",")
        return cls(int(x), int(y))

    def beyond(self, side: int) -> "Cell":
        dx, dy = _STEPS[side]
        return Cell(self.x + dx, self.y + dy)


class Face(Struct, frozen=True, cache_hash=True):
    """A tile turned one way. Sides count clockwise from north, and regions are numbered.

    A border is two regions, and whether it is rough.
    """

    region_at: tuple[int, ...]
    features: tuple[tuple[Feature, ...], ...]
    borders: tuple[tuple[int, int, bool], ...]

    def is_rough(self, side: int, other: int) -> bool | None:
        """Whether the border between the regions of two sides is rough, or None without one."""
        regions = {self.region_at[side % 4], self.region_at[other % 4]}
        return next((rough for *pair, rough in self.borders if set(pair) == regions), None)

    def waist(self) -> int | None:
        """0 if north and south meet across the middle, 1 if east and west do, or else None."""
        for side in (0, 1):
            ends = {self.region_at[side], self.region_at[side + 2]}
            flanks = {self.region_at[side + 1], self.region_at[side - 1]}
            apart = ends.isdisjoint(flanks) and self.is_rough(side, side + 2) is not None
            if len(ends) == 1 or apart:
                return side
        return None


class Land(Struct):
    """What the tiles say of a territory. `neighbours` tells whether only rough borders lead there.

    `tiles` holds the numbers of its tiles, and `frontier` the empty cells that it faces.
    """

    tiles: set[int] = set()
    features: Counter[Feature] = field(default_factory=Counter)
    neighbours: dict[TerritoryId, bool] = {}
    frontier: set[Cell] = set()

    @property
    def closed(self) -> bool:
        return not self.frontier


class Union(Struct):
    """Regions of a new tile, and the territories that would be one with them."""

    regions: set[int]
    territories: set[TerritoryId]


class Atlas:
    """A map, surveyed. It is shared, so nothing changes it.

    `territory_at` knows every side's name, and `shores` what each empty cell faces, by its side.
    """

    def __init__(self, tiles: tuple[tuple[Cell, Face], ...]) -> None:
        self.tiles = tiles
        self.number_at = {cell: number for number, (cell, _) in enumerate(tiles, 1)}
        self.territory_at: dict[str, TerritoryId] = {}
        self.lands: dict[TerritoryId, Land] = {}
        self.shores: dict[Cell, dict[int, TerritoryId]] = {}
        for number, (_, face) in enumerate(tiles, 1):
            for side in range(4):
                if side_name(number, side) not in self.territory_at:
                    self._flood(side_name(number, side), number, face.region_at[side])
        for number, (_, face) in enumerate(tiles, 1):
            self._add_borders(number, face)

    def territory_of(self, number: int, region: int) -> TerritoryId:
        side = self.tiles[number - 1][1].region_at.index(region)
        return self.territory_at[side_name(number, side)]

    def on_tile(self, number: int) -> list[TerritoryId]:
        return list(dict.fromkeys(self.territory_at[side_name(number, side)] for side in range(4)))

    def unions(self, face: Face, cell: Cell) -> list[Union]:
        """The territories that a tile laid on a shore would have a part in."""
        unions = [Union({region}, set()) for region in range(len(face.features))]
        for side, name in self.shores[cell].items():
            region = face.region_at[side]
            first, *rest = (u for u in unions if region in u.regions or name in u.territories)
            first.territories.add(name)
            for other in rest:
                unions.remove(other)
                first.regions |= other.regions
                first.territories |= other.territories
        return unions

    def dangles(self, face: Face, union: Union) -> bool:
        """Whether some border would have `union` on both of its sides."""
        return any(
            one in union.regions and other in union.regions for one, other, _ in face.borders
        ) or any(
            not union.territories.isdisjoint(self.lands[name].neighbours)
            for name in union.territories
        )

    def _flood(self, name: TerritoryId, number: int, region: int) -> None:
        land = self.lands[name] = Land()
        reached = [(number, region)]
        for number, region in reached:
            cell, face = self.tiles[number - 1]
            land.tiles.add(number)
            for feature in face.features[region]:
                land.features[feature] += 1
            for side in range(4):
                if face.region_at[side] != region:
                    continue
                self.territory_at[side_name(number, side)] = name
                beyond, opposite = cell.beyond(side), (side + 2) % 4
                if other := self.number_at.get(beyond):
                    joined = other, self.tiles[other - 1][1].region_at[opposite]
                    if joined not in reached:
                        reached.append(joined)
                else:
                    land.frontier.add(beyond)
                    self.shores.setdefault(beyond, {})[opposite] = name

    def _add_borders(self, number: int, face: Face) -> None:
        for first, second, rough in face.borders:
            one, other = self.territory_of(number, first), self.territory_of(number, second)
            if one != other:
                only_rough = rough and self.lands[one].neighbours.get(other, True)
                self.lands[one].neighbours[other] = self.lands[other].neighbours[one] = only_rough


_survey = lru_cache(maxsize=64)(Atlas)


def side_name(number: int, side: int) -> str:
    return f"{SIDES[side]}{number}"


def atlas(table: Table) -> Atlas:
    """The table's map, surveyed. Tiles are only ever added to it."""
    known: Atlas | None = table.cache.get("atlas")
    if known is None or len(known.tiles) != len(table.state.map):
        known = table.cache["atlas"] = _survey(
            tuple(
                (Cell(laid.x, laid.y), face_of(table.box, laid.tile, laid.facing))
                for laid in table.state.map
            )
        )
    return known


def face_of(box: Box, tile: TileId, facing: Facing) -> Face:
    printed = box.tile[tile]
    return _turned(tuple(printed.regions.items()), printed.normal, printed.rough, facing)


def frontier(table: Table, names: Iterable[TerritoryId]) -> list[Cell]:
    """The empty cells that these territories face, in order."""
    lands = atlas(table).lands
    return sorted({cell for name in names for cell in lands[name].frontier})


@lru_cache(maxsize=1024)
def _turned(
    regions: tuple[tuple[str, tuple[Feature, ...]], ...],
    normal: tuple[str, ...],
    rough: tuple[str, ...],
    facing: Facing,
) -> Face:
    number = {sides: index for index, (sides, _) in enumerate(regions)}
    upright = {side: index for sides, index in number.items() for side in sides}
    turns = FACINGS.index(facing)
    borders = [(border.split("-"), border in rough) for border in normal + rough]
    return Face(
        tuple(upright[SIDES[side - turns]] for side in range(4)),
        tuple(features for _, features in regions),
        tuple((number[one], number[other], is_rough) for (one, other), is_rough in borders),
    )
