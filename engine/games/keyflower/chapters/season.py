"""The end of a season: clearing up when its bidding is over, and turning to the next."""

from collections.abc import Iterator

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower import places, rules
from tabletrace.engine.games.keyflower.box import TileId
from tabletrace.engine.games.keyflower.pieces import Workers
from tabletrace.engine.games.keyflower.state import SEASONS, Table, forget, put_in_box


def plan_clearing(table: Table) -> Iterator[kit.Step[Table]]:
    state, tiles = table.state, table.box.tiles
    seats = table.clockwise(state.start_player)
    outbid = {seat for lot in state.offer.values() for seat in lot.bids if seat != lot.leader}
    yield from (ReturnLosingBids(seat) for seat in seats if seat in outbid)
    lots = {tile: lot for tile, lot in state.offer.items() if tiles[tile].group != "turn-order"}
    yield from (DiscardTile(tile) for tile, lot in lots.items() if not lot.leader)
    for seat in seats:
        yield from (WinTile(seat, tile) for tile, lot in lots.items() if lot.leader == seat)
    for seat in seats:
        if any(site.colour for site in state.players[seat].village.values()):
            yield CollectWorkers(seat)


class ReturnLosingBids(kit.Auto[Table], frozen=True):
    rule = rules.LOSING_BIDS
    seat: kit.Seat

    def describe(self, table: Table) -> str:
        return f"{self.seat} takes back the outbid workers"

    def run(self, table: Table) -> None:
        for lot in table.state.offer.values():
            if lot.leader != self.seat and (group := lot.bids.pop(self.seat, None)):
                table.state.players[self.seat].workers[group.colour] += group.count


class DiscardTile(kit.Auto[Table], frozen=True):
    rule = rules.UNBID_TILES
    tile: TileId

    def describe(self, table: Table) -> str:
        return f"{table.box.tiles[self.tile].name} has no bid and leaves the game"

    def run(self, table: Table) -> None:
        table.state.bag.add(table.state.offer.pop(self.tile).workers.tally())
        put_in_box(table, self.tile)


class WinTile(kit.Auto[Table], frozen=True):
    rule = rules.WON_TILES
    seat: kit.Seat
    tile: TileId

    def describe(self, table: Table) -> str:
        return f"{self.seat} wins {table.box.tiles[self.tile].name}"

    def run(self, table: Table) -> None:
        state, player = table.state, table.state.players[self.seat]
        lot = state.offer.pop(self.tile)
        state.bag[lot.bids[self.seat].colour] += lot.bids[self.seat].count
        player.workers.add(lot.workers.tally())
        player.won = sorted([*player.won, self.tile])


class CollectWorkers(kit.Auto[Table], frozen=True):
    rule = rules.VILLAGE_WORKERS
    seat: kit.Seat

    def describe(self, table: Table) -> str:
        return f"{self.seat} keeps the workers in their village"

    def run(self, table: Table) -> None:
        player = table.state.players[self.seat]
        for site in player.village.values():
            if site.colour:
                player.workers.add(site.workers.tally())
                site.workers, site.colour, site.last_use = Workers(), None, 0


class NextSeason(kit.Auto[Table], frozen=True):
    rule = rules.NEW_SEASON

    def describe(self, table: Table) -> str:
        return f"{table.state.season} ends"

    def run(self, table: Table) -> None:
        state = table.state
        state.season, state.phase = SEASONS[SEASONS.index(state.season) + 1], "setup"
        forget(table, "workplaces", "jobs", "ways")


class EndGame(kit.Auto[Table], frozen=True):
    rule = rules.GAME_END
    reveals = True

    def describe(self, table: Table) -> str:
        return "winter ends, and the screens are lifted"

    def shows(self, table: Table) -> list[kit.Place]:
        return [place for seat in table.seats for place in places.screen_of(seat)]

    def run(self, table: Table) -> None:
        table.state.phase = "over"
