"""Adding a tile to the map, as set-up, exploring and the second chance all do."""

from collections.abc import Iterable, Iterator, Sequence

from tabletrace.engine.games.northgard import land, rules
from tabletrace.engine.games.northgard.atlas import FACINGS, Cell, Union, atlas, face_of
from tabletrace.engine.games.northgard.box import TileId
from tabletrace.engine.games.northgard.moves import Lay
from tabletrace.engine.games.northgard.state import Laid, Table, Territory
from tabletrace.engine.games.northgard.wording import listed
from tabletrace.engine.kit import Draw, Refusal


def placements(tiles: Sequence[TileId], cells: Sequence[Cell]) -> Iterable[Lay]:
    return (Lay(tile, cell, facing) for tile in tiles for cell in cells for facing in FACINGS)


def reach_faults(table: Table, move: Lay, tiles: Sequence[TileId]) -> Iterator[Refusal]:
    """What keeps a placement from being judged at all."""
    chart = atlas(table)
    if move.tile not in tiles:
        yield rules.LAY.refuse(f"The tile to lay is {listed(tiles, 'or')}")
    if move.cell in chart.number_at:
        yield rules.LAY.refuse(f"There is a tile at {move.cell}")
    elif move.cell not in chart.shores:
        yield rules.LAY.refuse(f"{move.cell} shares no side with the map")


def unions(table: Table, move: Lay) -> list[Union]:
    return atlas(table).unions(face_of(table.box, move.tile, move.facing), move.cell)


def fit_faults(table: Table, move: Lay) -> Iterator[Refusal]:
    """The two bans. A tile that touches the map along one side only can break neither."""
    chart = atlas(table)
    if len(chart.shores[move.cell]) == 1:
        return
    face = face_of(table.box, move.tile, move.facing)
    for union in chart.unions(face, move.cell):
        names = sorted(union.territories)
        if chart.dangles(face, union):
            yield rules.BORDERS.refuse(f"A border would end in the middle of {listed(names)}")
        occupied = [name for name in names if land.owner(table, name)]
        holders = sorted({str(land.owner(table, name)) for name in occupied})
        if len(holders) > 1:
            yield rules.NO_MEETING.refuse(f"It would join the units of {listed(holders)}")
        for name in names:
            valkyries = land.creatures_in(table, name, "attacks")
            if valkyries and set(occupied) - {name}:
                yield rules.NO_MEETING.refuse(f"It would bring units together with {valkyries[0]}")


def lay(table: Table, move: Lay) -> None:
    """Put the tile down, and gather all that was in merged territories under their oldest name."""
    state = table.state
    state.map.append(Laid(move.tile, *move.cell, move.facing))
    current = atlas(table).territory_at
    for name in atlas(table).on_tile(len(state.map)):
        state.territories.setdefault(name, Territory())
    for name in [name for name in state.territories if current[name] != name]:
        _absorb(state.territories[current[name]], state.territories.pop(name))
    for creature in state.creatures.row:
        creature.territory = creature.territory and current[creature.territory]
    state.kaija = state.kaija and current[state.kaija]
    state.scorched_earth = state.scorched_earth and current[state.scorched_earth]


def put_under(table: Table) -> None:
    """The drawn tiles go under the stack, in the order they were drawn."""
    state = table.state
    state.stack.bottom += state.drawn_tiles
    state.drawn_tiles = []


class TileDraw(Draw[Table], frozen=True):
    """A tile comes off the stack, face up."""

    rule = rules.EXPLORE

    def describe(self, table: Table) -> str:
        return "a tile is drawn"

    def source(self, table: Table) -> str:
        return "stack"

    def target(self, table: Table) -> str:
        return "table"

    def candidates(self, table: Table) -> Sequence[TileId]:
        return table.state.stack.candidates()

    def resolve(self, table: Table, outcome: TileId) -> None:
        table.state.stack.take(outcome)
        table.state.drawn_tiles.append(outcome)


def _absorb(elder: Territory, younger: Territory) -> None:
    elder.owner = elder.owner or younger.owner
    for seat, count in younger.units.items():
        elder.units[seat] = elder.units.get(seat, 0) + count
    elder.buildings = sorted(elder.buildings + younger.buildings)
    elder.on_carved = sorted(elder.on_carved + younger.on_carved)
    elder.slotless = sorted(elder.slotless + younger.slotless)
