"""Building the season's tiles into the villages, all players at once."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower import rules, rulings
from tabletrace.engine.games.keyflower.box import TileId
from tabletrace.engine.games.keyflower.hexes import (
    DIRECTIONS,
    HOME,
    OPEN,
    Border,
    Edges,
    Ground,
    Layout,
    Spot,
    around,
    edges_of,
    is_spot,
    layouts,
    vicinity,
)
from tabletrace.engine.games.keyflower.moves import Place
from tabletrace.engine.games.keyflower.state import Site, Table, has_power, in_order, put_in_box

Options = dict[Spot, tuple[Layout, ...]]
"""The spots at which a tile fits, and the ways round that it can lie at each."""


def plan_building(table: Table) -> kit.Steps:
    """Nothing once every won tile is built."""
    steps = [step for seat in table.seats for step in _next_step(table, seat)]
    if stranded := [step for step in steps if isinstance(step, GiveUpTiles)]:
        return stranded
    return [kit.Together(tuple((step,) for step in steps))] if steps else []


def ground_of(table: Table, seat: kit.Seat) -> Ground:
    """The ground under a seat's village. `Build` keeps the cached one up to date."""
    key = f"ground {seat}"
    if key not in table.cache:
        sites = table.state.players[seat].village.values()
        table.cache[key] = Ground.under({site.at: site.edges for site in sites})
    ground: Ground = table.cache[key]
    return ground


def fits(table: Table, seat: kit.Seat, printed: Edges) -> bool:
    """Whether a tile would match every edge at some free spot."""
    return any(layouts(printed, border) for border in ground_of(table, seat).free.values())


class Build(kit.Task[Table, Place], frozen=True):
    rule = rules.BUILD
    accepts = (Place,)

    def describe(self, table: Table) -> str:
        return f"place {' or '.join(table.state.players[self.seat].won)} in your village"

    def candidates(self, table: Table) -> list[Place]:
        ground, won = ground_of(table, self.seat), table.state.players[self.seat].won
        matching = _must_match(table, self.seat)
        borders = sorted((ground.free if matching else dict.fromkeys(ground.free, OPEN)).items())
        options = {tile: _options(table.box.tiles[tile].edges, borders) for tile in won}
        careful = matching and _must_leave_room(table)
        moves: list[Place] = []
        for tile in won:
            others = [options[other] for other in won if other != tile] if careful else []
            rest = _won(table, self.seat, without=tile) if others else []
            for spot, ways_round in options[tile].items():
                roomy = not others or _fit_apart(others, spot)
                for edges, roads, water in ways_round:
                    if roomy or _leaves_room(ground, spot, edges, rest):
                        moves.append(Place(tile, spot, roads, water))
        return moves

    def moves(self, table: Table) -> list[Place]:
        # Every candidate is legal, and checking each again would slow random play over twofold.
        return self.candidates(table)

    def random_move(self, table: Table, rng: Random) -> Place:
        """Each tile has six tickets for every free spot. Those beyond its layouts are blanks."""
        ground, won = ground_of(table, self.seat), table.state.players[self.seat].won
        matching, spots = _must_match(table, self.seat), list(ground.free)
        careful = matching and _must_leave_room(table)
        tickets = len(won) * len(spots) * len(DIRECTIONS)
        for _ in range(tickets):
            row, turn = divmod(int(rng.random() * tickets), len(DIRECTIONS))
            tile, spot = won[row // len(spots)], spots[row % len(spots)]
            ways_round = layouts(
                table.box.tiles[tile].edges, ground.free[spot] if matching else OPEN
            )
            if turn < len(ways_round):
                edges, roads, water = ways_round[turn]
                rest = _won(table, self.seat, without=tile) if careful else []
                if _leaves_room(ground, spot, edges, rest):
                    return Place(tile, spot, roads, water)
        return super().random_move(table, rng)

    def faults(self, table: Table, move: Place) -> Iterator[kit.Refusal]:
        if problem := _why_impossible(table, self.seat, move):
            yield self.rule.refuse(problem)
            return
        if not _must_match(table, self.seat):
            return
        name, ground = table.box.tiles[move.tile].name, ground_of(table, self.seat)
        edges = edges_of(move.roads, move.water)
        sides = zip(DIRECTIONS, edges, ground.free[move.spot], strict=True)
        if clashes := [f"{own} to {met} ({way})" for way, own, met in sides if met and met != own]:
            yield rules.MATCH_EDGES.refuse(f"{name} would put {' and '.join(clashes)}")
        elif _must_leave_room(table) and not _leaves_room(
            ground, move.spot, edges, _won(table, self.seat, without=move.tile)
        ):
            rest = [tile for tile in table.state.players[self.seat].won if tile != move.tile]
            yield rules.LEAVE_ROOM.refuse(
                f"{name} there leaves no room for {' and '.join(rest)}", rulings.LEAVE_ROOM
            )

    def perform(self, table: Table, move: Place) -> kit.Steps:
        player = table.state.players[self.seat]
        ground = ground_of(table, self.seat)
        site = Site(at=move.spot, roads=list(move.roads), water=list(move.water))
        player.won.remove(move.tile)
        player.village = in_order(player.village | {move.tile: site})
        table.cache[f"ground {self.seat}"] = ground.with_tile(site.at, site.edges)
        return _next_step(table, self.seat)


class GiveUpTiles(kit.Auto[Table], frozen=True):
    rule = rules.NO_ROOM
    seat: kit.Seat

    def describe(self, table: Table) -> str:
        names = map(table.box.name_of, table.state.players[self.seat].won)
        return f"{self.seat} has no place for {' or '.join(names)}"

    def run(self, table: Table) -> None:
        player = table.state.players[self.seat]
        for tile in player.won:
            put_in_box(table, tile)
        player.won = []


def _next_step(table: Table, seat: kit.Seat) -> kit.Steps:
    if not table.state.players[seat].won:
        return []
    stuck = _must_match(table, seat) and not _any_fits(table, seat)
    return [GiveUpTiles(seat) if stuck else Build(seat)]


def _must_match(table: Table, seat: kit.Seat) -> bool:
    if has_power(table, seat, "ignore-edges"):
        return False
    return table.follows(rulings.UNPLACEABLE, "boxed") or _any_fits(table, seat)


def _must_leave_room(table: Table) -> bool:
    if table.follows(rulings.LEAVE_ROOM, "yes"):
        return table.follows(rulings.UNPLACEABLE, "boxed")
    return table.follows(rulings.LEAVE_ROOM, "always")


def _any_fits(table: Table, seat: kit.Seat) -> bool:
    return any(fits(table, seat, edges) for edges in _won(table, seat))


def _why_impossible(table: Table, seat: kit.Seat, move: Place) -> str:
    ground, name = ground_of(table, seat), table.box.name_of(move.tile)
    if move.tile not in table.state.players[seat].won:
        return f"{name} is not among the tiles that {seat} has to place"
    if move.spot in ground.taken:
        return f"{seat} already has a tile at {move.spot}"
    if not is_spot(move.spot):
        return f"There is no spot {move.spot}: those round home are {', '.join(around(HOME))}"
    if move.spot not in ground.free:
        return f"The spot {move.spot} does not touch {seat}'s village"
    printed = table.box.tiles[move.tile].edges
    turned = [Place(move.tile, move.spot, each.roads, each.water) for each in layouts(printed)]
    if move not in turned:
        ways = ", ".join(str(each).partition(f" at {move.spot} ")[2] for each in turned)
        return f"{name} can lie only with {ways or 'fields all round'}"
    return ""


def _won(table: Table, seat: kit.Seat, without: TileId = "") -> list[Edges]:
    tiles = table.box.tiles
    return [tiles[tile].edges for tile in table.state.players[seat].won if tile != without]


def _leaves_room(ground: Ground, spot: Spot, edges: Edges, rest: Sequence[Edges]) -> bool:
    """Whether as many of the won tiles can be built with this one here as in any other way."""
    if not rest:
        return True
    built = len(_best_plan(ground.with_tile(spot, edges), rest))
    return built == len(rest) or built + 1 == len(_best_plan(ground, [edges, *rest]))


def _options(printed: Edges, borders: Iterable[tuple[Spot, Border]]) -> Options:
    return {spot: found for spot, border in borders if (found := layouts(printed, border))}


def _fit_apart(tiles: Sequence[Options], spot: Spot) -> bool:
    """Whether the tiles, each taking the first spot it can, stay clear of `spot` and each other.

    If so, whatever is built at `spot` leaves room for them, which spares most searches.
    """
    crowded = vicinity(spot)
    for options in tiles[:-1]:
        for choice in options:
            if choice not in crowded:
                crowded |= vicinity(choice)
                break
        else:
            return False
    return not crowded.issuperset(tiles[-1])


def _best_plan(ground: Ground, tiles: Sequence[Edges]) -> list[Spot]:
    """Spots for as many of the tiles as can be built, in any order."""
    best: list[Spot] = []
    for index, printed in enumerate(tiles):
        rest = [*tiles[:index], *tiles[index + 1 :]]
        for spot, border in ground.free.items():
            for layout in layouts(printed, border):
                if not rest:
                    return [spot]
                plan = [spot, *_best_plan(ground.with_tile(spot, layout.edges), rest)]
                if len(plan) == len(tiles):
                    return plan
                best = max(best, plan, key=len)
    return best
