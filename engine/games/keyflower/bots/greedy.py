"""A sensible beginner: rough points for what a move gains, less the workers that it spends."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower.bots.errands import Errand, errands, upgrade_worth
from tabletrace.engine.games.keyflower.box import (
    Capacity,
    Face,
    Neighbours,
    OneKind,
    Sets,
    Stored,
    TileId,
)
from tabletrace.engine.games.keyflower.chapters.production import workplaces
from tabletrace.engine.games.keyflower.chapters.scoring import best_allocation
from tabletrace.engine.games.keyflower.chapters.transport import allowance
from tabletrace.engine.games.keyflower.chapters.village import ground_of
from tabletrace.engine.games.keyflower.hexes import Edge, Edges, Spot, edges_of, locate
from tabletrace.engine.games.keyflower.moves import (
    AnyUse,
    Bid,
    Carry,
    Offer,
    Place,
    Take,
    Upgrade,
    Use,
    UseMixed,
)
from tabletrace.engine.games.keyflower.pieces import FAMILY_OF, RESOURCES, Family, kinds_of
from tabletrace.engine.games.keyflower.state import SEASONS, View


def appraise(view: View, moves: Sequence[kit.Move]) -> list[float]:
    """Passing and `done` are worth 0."""
    assert view.seat is not None
    beginner = _Beginner(view, view.seat)
    # Nearly all moves are of the first two kinds, and a class pattern is slow.
    return [
        beginner.use(move) if type(move) is Use
        else beginner.bid(move) if type(move) is Bid
        else beginner.worth(move)
        for move in moves
    ]  # fmt: skip


class _Beginner:
    def __init__(self, view: View, seat: kit.Seat) -> None:
        self.view, self.seat = view, seat
        self.player = view.state.players[seat]
        self.seasons_left = 3 - SEASONS.index(view.state.season)
        self.worker = 1.0 if self.seasons_left else 0.4
        self.tile_worths: dict[TileId, float] = {}
        self.bid_worths: dict[TileId, float | None] = {}
        self.transport_worths: dict[int, float] = {}
        self.scored: dict[Family, int] = {}
        self.use_worths: dict[tuple[TileId, str | None], tuple[float, float]] = {}

    def worth(self, move: kit.Move) -> float:
        match move:
            case UseMixed():
                return self.use(move)
            case Place():
                return self.place(move)
            case Carry():
                return self.carry(move)
            case Upgrade(tile, payment):
                gain = upgrade_worth(self.view, self.player, self.view.box.tiles[tile])
                return 10 * (gain - payment.count("gold"))
            case Take(tile):
                boat = self.view.state.boats[tile]
                cargo = boat.workers.total() + boat.skills.total()
                return cargo if self.seasons_left else self.tile(tile)
            case Offer(tiles):
                return sum(self.tile(tile) - 6 for tile in tiles)
        return 0

    def bid(self, bid: Bid) -> float:
        if bid.tile not in self.bid_worths:
            self.bid_worths[bid.tile] = self.lead(bid.tile)
        if (worth := self.bid_worths[bid.tile]) is None:
            return -1
        return worth - self.worker * bid.count + 0.1 * len(bid.groups)

    def lead(self, tile: TileId) -> float | None:
        """What it is worth to take the lead on a tile, unless the seat has it."""
        if self.view.state.offer[tile].leader == self.seat:
            return None
        # Each tile already in hand makes the next less urgent, which leaves workers to produce.
        return self.tile(tile) * 0.8**self.leads

    def use(self, use: AnyUse) -> float:
        key = use.tile, use.choice
        if not (known := self.use_worths.get(key)):
            face = workplaces(self.view)[use.tile][1]
            known = self.use_worths[key] = self.action(face, use.choice), self.wear(use.tile)
        worth, wear = known
        spent = use.count * wear + 2 if use.purse else use.count * wear
        return worth - self.worker * spent + 0.1 * len(use.groups)

    def wear(self, tile: TileId) -> float:
        """How much of a worker is spent on a tile: less, if it will come back."""
        lot = self.view.state.offer.get(tile)
        returns = tile in self.player.village or (lot is not None and lot.leader == self.seat)
        return 0.4 if returns else 1

    def action(self, face: Face, choice: str | None) -> float:
        gains = face.gain | {choice: 1} if choice else face.gain
        worth = 0.0
        for kind, count in gains.items():
            worth += self.piece(kind) * count
        if face.pay:
            worth -= self.worker if FAMILY_OF[face.pay] == "workers" else 1
        if face.transport:
            worth += self.transport(face)
        return worth

    def transport(self, face: Face) -> float:
        """The best errand, or as much of it as a transport allows."""
        if face.transport not in self.transport_worths:
            steps = allowance(self.view, self.seat, face).steps
            shares = [each.points * min(1, steps / max(1, each.steps)) for each in self.errands]
            self.transport_worths[face.transport] = 0.8 * max(shares, default=0)
        return self.transport_worths[face.transport]

    def piece(self, kind: str) -> float:
        if kind in ("random-worker", "green"):
            return self.worker * (1.5 if kind == "green" else 0.95)
        if kind == "random-skill":
            return 0.9
        if not self.view.state.supply[kind]:
            return 0
        return 1.3 if kind == "gold" or getattr(self.player, kind) < self.needs[kind] else 0.3

    def tile(self, tile: TileId) -> float:
        if tile not in self.tile_worths:
            self.tile_worths[tile] = self.judge(tile)
        return self.tile_worths[tile]

    def judge(self, tile: TileId) -> float:
        printed = self.view.box.tiles[tile]
        face = printed.front
        match face.score:
            case Sets() | OneKind() if family := face.family:
                if family not in self.scored:
                    now = best_allocation(self.view, self.seat, self.faces, family)
                    self.scored[family] = now.points
                then = best_allocation(self.view, self.seat, self.faces | {tile: face}, family)
                return (then.points - self.scored[family]) * (0.6 if family == "workers" else 1)
            case Stored(item, each):
                return 1 + 0.4 * each * sum(getattr(self.player, kind) for kind in kinds_of(item))
            case Neighbours():
                return 1.3 if self.seasons_left else 3
            case Capacity():
                return sum(each.transport for each in self.faces.values())
        worth = face.points + 0.4 * (printed.face(True).points - face.points)
        if face.has_action or face.power:
            worth += 0.6 * self.seasons_left
        if face.score or face.power:
            worth += 2
        return worth

    def carry(self, carry: Carry) -> float:
        for rank, errand in enumerate(self.errands):
            if (carry.resource, carry.source) in errand.loads:
                away = errand.away
                return 1 / (1 + rank) if away[carry.target] < away[carry.source] else -1
        return -1

    def place(self, place: Place) -> float:
        """Roads and rivers that join up, close to home."""
        border = ground_of(self.view, self.seat).free[place.spot]
        if isinstance(self.view.box.tiles[place.tile].front.score, Neighbours):
            return -border.count(None) - 10
        return _fit(place.spot, tuple(border), edges_of(place.roads, place.water))

    @cached_property
    def faces(self) -> dict[TileId, Face]:
        tiles = self.view.box.tiles
        return {tile: tiles[tile].face(site.upgraded) for tile, site in self.player.village.items()}

    @cached_property
    def leads(self) -> int:
        return [lot.leader for lot in self.view.state.offer.values()].count(self.seat)

    @cached_property
    def errands(self) -> list[Errand]:
        return errands(self.view, self.seat)

    @cached_property
    def needs(self) -> dict[str, float]:
        """The resources that the village's upgrades and stores could take."""
        needs: dict[str, float] = dict.fromkeys(RESOURCES, 0.0)
        for tile, site in self.player.village.items():
            wanted = {} if site.upgraded else dict(self.view.box.tiles[tile].upgrade_cost)
            if isinstance(score := self.faces[tile].score, Stored):
                wanted[score.item] = 6
            for word, count in wanted.items():
                for kind in (kinds := kinds_of(word)):
                    if kind in needs:
                        needs[kind] += count / len(kinds)
        return needs


@lru_cache(maxsize=4096)
def _fit(spot: Spot, border: tuple[Edge | None, ...], edges: Edges) -> float:
    joins = sum(own == met != "field" for own, met in zip(edges, border, strict=True))
    east, north = locate(spot)
    return 2 * min(joins, 1) + 0.5 * joins - max(abs(east), (abs(east) + abs(north)) / 2)
