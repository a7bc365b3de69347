"""The exact best way to share one family of pieces among the tiles that score them.

A tile pays either a rate for single pieces or a price for full sets. Once it is settled which
kind each one-kind tile counts, every piece has a best rate, which it gives up by joining a set.
So it is enough to try each number of each set, and to fill the sets with the pieces that give up
least. The pieces that can fill a list of slots form a matroid, so taking the cheapest first is
exact.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, product

from msgspec import Struct, structs

from tabletrace.engine.games.keyflower.box import TileId

ANYWHERE = "*"
"""The place of the purple marker, which may be put on any storage tile."""


class Heap(Struct, frozen=True):
    """Pieces of one kind. `place` is the storage tile that they lie on, if any.

    `locked` pieces score on that tile or not at all.
    """

    kind: str
    size: int
    place: TileId = ""
    wild: bool = False
    locked: bool = False


class Rate(Struct, frozen=True):
    """Points for each piece of a kind, or of any kind where `kind` is None.

    A `stored` rate pays only for what lies on its tile. An `exact` one takes no wild piece.
    """

    tile: TileId
    kind: str | None
    points: int
    stored: bool = False
    exact: bool = False

    def takes(self, heap: Heap) -> bool:
        if self.stored and heap.place not in (self.tile, ANYWHERE):
            return False
        if heap.locked and not self.stored:
            return False
        return self.kind in (None, heap.kind) or (heap.wild and not self.exact)


class Recipe(Struct, frozen=True):
    """Points for each set of the `named` pieces and `others` of any kind."""

    tile: TileId
    named: tuple[tuple[str, int], ...]
    others: int
    points: int

    @property
    def size(self) -> int:
        return self.others + sum(count for _, count in self.named)


class Share(Struct, frozen=True):
    """What one tile is given, and what it pays."""

    tile: TileId
    pieces: dict[str, int]
    units: int
    each: int


class Allocation(Struct, frozen=True):
    points: int
    shares: tuple[Share, ...]


@lru_cache(maxsize=1024)
def allocate(
    heaps: tuple[Heap, ...], rates: tuple[tuple[Rate, ...], ...], recipes: tuple[Recipe, ...]
) -> Allocation:
    """The best use of `heaps`. Each item of `rates` lists the rates that one tile may pick from."""
    orders = _orders(recipes, sum(heap.size for heap in heaps))
    best, best_points = None, -1
    for picked in product(*rates):
        fallbacks = [(_best_rate(heap, picked), heap) for heap in heaps]
        fallbacks.sort(key=lambda pair: (pair[0].points, pair[1].wild))
        singly = (rate.points for rate, heap in fallbacks for _ in range(heap.size))
        cheapest = [0, *accumulate(singly)]
        for numbers, size, earned in orders:
            # No filling gives up less than the cheapest pieces would, whatever their kinds.
            if earned + cheapest[-1] - cheapest[size] <= best_points:
                continue
            if (taken := _fill(fallbacks, recipes, numbers)) is None:
                continue
            given_up = sum(n * rate.points for n, (rate, _) in zip(taken, fallbacks, strict=True))
            if (points := earned + cheapest[-1] - given_up) > best_points:
                best, best_points = (fallbacks, numbers, taken), points
    assert best is not None
    fallbacks, numbers, taken = best
    spent = [structs.replace(heap, size=n) for n, (_, heap) in zip(taken, fallbacks, strict=True)]
    shares = (*_set_shares(spent, recipes, numbers), *_rate_shares(fallbacks, taken))
    return Allocation(best_points, shares)


_NO_RATE = Rate("", None, 0)


def _best_rate(heap: Heap, rates: Sequence[Rate]) -> Rate:
    """Of equal rates the first wins."""
    paying = (rate for rate in rates if rate.takes(heap))
    return max(paying, key=lambda rate: rate.points, default=_NO_RATE)


def _orders(recipes: Sequence[Recipe], pieces: int) -> list[tuple[tuple[int, ...], int, int]]:
    """Each choice of how many of every set, with the pieces that it needs and what it earns."""
    orders: list[tuple[tuple[int, ...], int, int]] = [((), 0, 0)]
    for recipe in recipes:
        size = recipe.size
        orders = [
            ((*numbers, number), needed + number * size, earned + number * recipe.points)
            for numbers, needed, earned in orders
            for number in range((pieces - needed) // size + 1)
        ]
    return orders


def _fill(
    fallbacks: Sequence[tuple[Rate, Heap]], recipes: Sequence[Recipe], numbers: Sequence[int]
) -> list[int] | None:
    """How many pieces each heap gives to the sets, or None if they cannot all be filled."""
    named: dict[str, int] = {}
    others = 0
    for recipe, number in zip(recipes, numbers, strict=True):
        others += recipe.others * number
        for kind, count in recipe.named:
            named[kind] = named.get(kind, 0) + count * number
    empty, taken = others + sum(named.values()), []
    for _, heap in fallbacks:
        count = 0 if heap.locked else min(heap.size, empty)
        if not heap.wild:
            # A wild piece fits whichever slot is left over, so it need not claim one yet.
            own = min(count, named.get(heap.kind, 0))
            count = min(count, own + others)
            named[heap.kind] = named.get(heap.kind, 0) - own
            others -= count - own
        empty -= count
        taken.append(count)
    return None if empty else taken


def _set_shares(
    spent: Sequence[Heap], recipes: Sequence[Recipe], numbers: Sequence[int]
) -> list[Share]:
    """Deal out the spent pieces: to slots of their kind, then wild ones to gaps, then the rest."""
    left: Counter[str] = Counter()
    for heap in spent:
        left[heap.kind] += heap.size
    wild = list(dict.fromkeys(heap.kind for heap in spent if heap.wild))

    def deal(share: Share, kinds: Sequence[str], wanted: int) -> int:
        for kind in kinds:
            if count := min(wanted, left[kind]):
                left[kind] -= count
                share.pieces[kind] = share.pieces.get(kind, 0) + count
                wanted -= count
        return wanted

    sets = [(r, Share(r.tile, {}, n, r.points)) for r, n in zip(recipes, numbers, strict=True) if n]
    gaps = [
        (share, deal(share, [kind], count * share.units))
        for recipe, share in sets
        for kind, count in recipe.named
    ]
    for share, missing in gaps:
        deal(share, wild, missing)
    for recipe, share in sets:
        deal(share, list(left), recipe.others * share.units)
    return [share for _, share in sets]


def _rate_shares(fallbacks: Sequence[tuple[Rate, Heap]], taken: Sequence[int]) -> list[Share]:
    given: dict[Rate, Counter[str]] = {}
    for (rate, heap), spent in zip(fallbacks, taken, strict=True):
        if rate.points and heap.size > spent:
            given.setdefault(rate, Counter())[heap.kind] += heap.size - spent
    return [Share(rate.tile, got, got.total(), rate.points) for rate, got in given.items()]
