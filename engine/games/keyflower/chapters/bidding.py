"""Bidding for the tiles on offer."""

from collections.abc import Iterable, Iterator, Sequence

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower import rules, rulings
from tabletrace.engine.games.keyflower.box import TileId
from tabletrace.engine.games.keyflower.chapters.workers import (
    Reserve,
    check_team,
    find_leader,
    gather,
)
from tabletrace.engine.games.keyflower.moves import Bid
from tabletrace.engine.games.keyflower.pieces import Colour
from tabletrace.engine.games.keyflower.state import Bidders, Lot, State, Table, has_power, in_order


def legal_bids(
    table: Table, seat: kit.Seat, reserve: Reserve, among: Iterable[TileId]
) -> list[Bid]:
    bids: list[Bid] = []
    recolours = has_power(table, seat, "bid-any-colour")
    for tile in among:
        lot = table.state.offer[tile]
        suiting = lot.colour
        if seat in lot.bids:
            suiting = lot.bids[seat].colour
        elif recolours and lot.bids and not any(_check_other_colour(table, seat, tile)):
            suiting = None
        if teams := reserve.teams_for[suiting]:
            needed = workers_to_lead(lot, seat) if lot.bids else 1
            for count, colour, groups in teams:
                if count >= needed and tile not in groups:
                    bids.append(Bid(count, colour, tile, groups))
    return bids


def check_bid(table: Table, seat: kit.Seat, bid: Bid) -> Iterator[kit.Refusal]:
    lot = table.state.offer.get(bid.tile)
    if lot is None:
        yield rules.BID.refuse(f"{table.box.name_of(bid.tile)} is not on offer")
        return
    name, own = table.box.tiles[bid.tile].name, lot.bids.get(seat)
    if bid.colour != (own.colour if own else None) and lot.colour not in (None, bid.colour):
        yield from _check_other_colour(table, seat, bid.tile)
    if own and own.colour != bid.colour:
        yield rules.ONE_COLOUR.refuse(f"{seat}'s bid on {name} is in {own.colour}")
    if 0 < bid.count < (needed := workers_to_lead(lot, seat)):
        yield rules.BEAT_THE_LEADER.refuse(
            f"{seat} needs {needed}{' more' if own else ''} workers to lead on {name}, "
            f"not {bid.count}"
        )
    if bid.tile in bid.groups:
        yield rules.OWN_WORKERS.refuse(f"Workers cannot move from {name} to {name}")
    else:
        yield from check_team(table, seat, bid.team, bid.groups)


def place_bid(table: Table, seat: kit.Seat, bid: Bid) -> kit.Steps:
    state = table.state
    lot = state.offer[bid.tile]
    gather(state, seat, bid.team, bid.groups)
    if seat not in lot.bids:
        lot.bids = in_order(lot.bids | {seat: Bidders(bid.colour, 0)})
    lot.bids[seat].count += bid.count
    lot.colour = lot.colour or bid.colour
    find_leader(lot)
    return recolourings(state, bid.groups)


def workers_to_lead(lot: Lot, seat: kit.Seat) -> int:
    """The fewest workers that the seat may put beside a tile."""
    if lot.leader is None or lot.leader == seat:
        return 1
    own = lot.bids.get(seat)
    return lot.bids[lot.leader].count + 1 - (own.count if own else 0)


def recolourings(state: State, vacated: Sequence[TileId]) -> kit.Steps:
    """What follows when groups have left these tiles."""
    lots = state.offer
    return [Recolour(tile) for tile in vacated if _colour_left(lots[tile]) != lots[tile].colour]


class Recolour(kit.Auto[Table], frozen=True):
    rule = rules.OTHER_COLOUR
    tile: TileId

    def describe(self, table: Table) -> str:
        colour = _colour_left(table.state.offer[self.tile]) or "any colour"
        return f"{table.box.tiles[self.tile].name} is now bid in {colour}"

    def run(self, table: Table) -> None:
        lot = table.state.offer[self.tile]
        lot.colour = _colour_left(lot)


def _colour_left(lot: Lot) -> Colour | None:
    if lot.workers.total() or any(group.colour == lot.colour for group in lot.bids.values()):
        return lot.colour
    return lot.bids[lot.leader].colour if lot.leader else None


def _check_other_colour(table: Table, seat: kit.Seat, tile: TileId) -> Iterator[kit.Refusal]:
    """Why a seat must follow this tile's colour. Only the owner of boat 4a may not have to."""
    lot, printed = table.state.offer[tile], table.box.tiles[tile]
    clash = f"{printed.name} is being {'bid' if lot.bids else 'used'} in {lot.colour}"
    if not has_power(table, seat, "bid-any-colour"):
        yield rules.MATCH_COLOUR.refuse(clash)
    elif lot.colour == "green":
        yield rules.MATCH_COLOUR.refuse(f"{clash}, and no other colour outbids green")
    elif all(bidder == seat for bidder in lot.bids):
        yield rules.MATCH_COLOUR.refuse(
            f"{clash}, and another colour needs a rival's bid to outbid"
        )
    elif printed.group == "turn-order" and table.follows(rulings.RECOLOUR_TURN_ORDER, "no"):
        yield rules.MATCH_COLOUR.refuse(
            f"{clash}, and this table allows no other colour on a turn-order tile",
            rulings.RECOLOUR_TURN_ORDER,
        )
