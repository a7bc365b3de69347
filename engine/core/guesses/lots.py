"""The pieces in a place, as lots, and how much of each lot the record makes sure of."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from tabletrace.engine.kit.places import Layout, Place

Pieces = Counter[str]


class Lot:
    """Pieces in no order: a hand, a bag, the middle of a pile, or one card on or under a pile.

    `pieces` are those of this world. Those that are not `sure` are blanks: in another world that
    fits the record, they could have changed places with other blanks of the same `circle`.
    """

    __slots__ = ("circle", "pieces", "place", "sure")

    def __init__(self, place: Place, pieces: Pieces, sure: Pieces, circle: int = 0) -> None:
        self.place, self.pieces, self.sure, self.circle = place, pieces, sure, circle

    @property
    def blank_count(self) -> int:
        return self.pieces.total() - self.sure.total() if self.circle else 0

    def copy(self) -> "Lot":
        return Lot(self.place, self.pieces.copy(), self.sure.copy(), self.circle)


Shift = tuple[Lot, Pieces]


class Stock:
    """A place's lots: one for each card of an ordered `top` or `bottom`, and one for the rest."""

    def __init__(self, place: Place, layout: Layout) -> None:
        self.place, self.layout = place, layout
        top, middle, bottom = layout
        self.top = [self._sure_lot([piece]) for piece in top]
        self.middle = self._sure_lot(middle)
        self.bottom = [self._sure_lot([piece]) for piece in bottom]

    def __iter__(self) -> Iterator[Lot]:
        yield from self.top
        yield self.middle
        yield from self.bottom

    def copy(self) -> "Stock":
        twin = Stock(self.place, ((), (), ()))
        twin.layout, twin.middle = self.layout, self.middle.copy()
        twin.top, twin.bottom = ([lot.copy() for lot in end] for end in (self.top, self.bottom))
        return twin

    def next_lot(self) -> Lot:
        """The lot that a draw from here would come from."""
        return next((lot for lot in self if lot.pieces), self.middle)

    def compare(self, state: Any) -> tuple[list[Shift], list[Shift]]:
        """What each lot has lost and gained since the last look. The caller moves the pieces."""
        layout = self.place.layout(state)
        if layout == self.layout:
            return [], []
        (old_top, _, old_bottom), (top, middle, bottom) = self.layout, layout
        self.layout = layout
        # A top changes at its upper end. A bottom is drawn from above, and added to below.
        kept = next(n for n in range(len(old_top), -1, -1) if _ends_alike(old_top, top, n))
        gone = next(n for n in range(len(old_bottom) + 1) if _begins(bottom, old_bottom[n:]))
        lost = [*self.top[: len(old_top) - kept], *self.bottom[:gone]]
        new_top = [self._new_lot(piece) for piece in top[: len(top) - kept]]
        new_bottom = [self._new_lot(piece) for piece in bottom[len(old_bottom) - gone :]]
        self.top = [lot for lot, _ in new_top] + self.top[len(old_top) - kept :]
        self.bottom = self.bottom[gone:] + [lot for lot, _ in new_bottom]
        before, now = self.middle.pieces, Counter(middle)
        changed = sorted({piece for piece, _ in before.items() ^ now.items()})
        fewer = Counter({k: before[k] - now[k] for k in changed if before[k] > now[k]})
        more = Counter({k: now[k] - before[k] for k in changed if now[k] > before[k]})
        losses = [*((lot, lot.pieces.copy()) for lot in lost), (self.middle, fewer)]
        gains = [*new_top, (self.middle, more), *new_bottom]
        return [each for each in losses if each[1]], [each for each in gains if each[1]]

    def slot_of(self, lot: Lot) -> int | None:
        """Where an ordered card lies, as `Place.exchange` counts."""
        if lot is self.middle:
            return None
        return self.top.index(lot) if lot in self.top else self.bottom.index(lot) - len(self.bottom)

    def exchange(self, state: Any, lot: Lot, old: str, new: str) -> None:
        """Turn one of a lot's pieces into another, in the state too."""
        self.place.exchange(state, old, new, self.slot_of(lot))
        self.layout = self.place.layout(state)
        lot.pieces = changed_by(lot.pieces, Counter({new: 1, old: -1}), 1)

    def _sure_lot(self, pieces: Any) -> Lot:
        return Lot(self.place, +Counter(pieces), +Counter(pieces))

    def _new_lot(self, piece: str) -> Shift:
        return self._sure_lot(()), Counter([piece])


def changed_by(pieces: Pieces, change: Pieces, sign: int) -> Pieces:
    """A copy with a few pieces added or taken away. Counter's own operators visit every kind."""
    result = pieces.copy()
    for piece, count in change.items():
        if (left := result[piece] + sign * count) > 0:
            result[piece] = left
        else:
            del result[piece]
    return result


def blanks_alike(lots: Iterable[Lot]) -> bool:
    kinds = (piece for lot in lots for piece, n in lot.pieces.items() if n > lot.sure[piece])
    first = next(kinds)
    return all(piece == first for piece in kinds)


def destinations(
    source: Lot, pieces: Pieces, gains: list[Shift]
) -> Iterator[tuple[Lot | None, Pieces]]:
    """Where lost pieces went. Of two lots that gained alike, the nearer in the state has them."""
    for lot, gained in sorted(gains, key=lambda gain: -_nearness(source.place, gain[0].place)):
        if lot.place.family == source.place.family and (portion := pieces & gained):
            gained -= portion
            pieces = pieces - portion
            yield lot, portion
    if pieces:
        yield None, pieces


def _nearness(one: Place, other: Place) -> int:
    pairs = list(zip(one.path, other.path, strict=False))
    return next((depth for depth, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _ends_alike(one: tuple[str, ...], other: tuple[str, ...], count: int) -> bool:
    return count <= len(other) and one[len(one) - count :] == other[len(other) - count :]


def _begins(pieces: tuple[str, ...], start: tuple[str, ...]) -> bool:
    return pieces[: len(start)] == start
