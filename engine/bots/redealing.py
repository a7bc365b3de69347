"""Dealing the unseen pieces anew. No deal depends on where they really lie."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random

from msgspec import Struct, structs

from tabletrace.engine.bots.recall import Recall
from tabletrace.engine.core.guesses.lots import Lot, Pieces
from tabletrace.engine.core.match import Match
from tabletrace.engine.kit.errors import Declined
from tabletrace.engine.kit.places import Place
from tabletrace.engine.kit.table import Path, Seat

Spot = tuple[Path, int | None]
"""A lot: the path of its place, and its slot there."""

_SWAPS = 20_000


class Bounds(Struct, frozen=True):
    """The `least` and the `most` of each piece that a lot of this `size` can have."""

    size: int
    least: Pieces
    most: Pieces


class _Blanks(Struct, frozen=True):
    """A lot's unseen pieces as they really are, and the `room` that it has for each kind."""

    place: Place
    slot: int | None
    pieces: Pieces
    room: Pieces


class Redealing:
    """The worlds that differ from a recalled match in its blanks alone, within any `bounds`."""

    def __init__(self, recall: Recall, bounds: Mapping[Spot, Bounds] = {}) -> None:
        self._match = recall.match.copy()
        self._match.trail = []
        self._seat = recall.viewer.seat if recall.viewer else None
        circles: dict[int, list[_Blanks]] = {}
        for lot in sorted(recall.lots(), key=lambda lot: str(lot.place.path)):
            if lot.blank_count and (blanks := _blanks(recall, lot, bounds)).pieces:
                circles.setdefault(lot.circle, []).append(blanks)
        self._circles = [
            (lots, sorted(piece for lot in lots for piece in lot.pieces.elements()))
            for lots in circles.values()
        ]
        self._named = list(_named_unseen(recall))
        self.is_certain = not (circles or self._named)

    def sample(self, rng: Random) -> Match:
        world, dealt = self._match.copy(), dict[Place, list[str]]()
        for lots, pool in self._circles:
            for lot, hand in zip(lots, _deal(lots, pool, rng), strict=True):
                dealt[lot.place] = hand
                new = Counter(hand)
                pairs = zip(
                    (lot.pieces - new).elements(), (new - lot.pieces).elements(), strict=True
                )
                for old, piece in pairs:
                    lot.place.exchange(world.table.state, old, piece, lot.slot)
        for seat, field, place in self._named:
            piece = rng.choice(sorted(set(place.candidates(world.table.state))))
            world.ask_instead(structs.replace(world.decisions[seat], **{field: piece}))
        world.game.refit(world.table, self._seat, dealt)
        if world.draw:
            world.look_again()
        return world


def _blanks(recall: Recall, lot: Lot, bounds: Mapping[Spot, Bounds]) -> _Blanks:
    slot, sure, most = recall.stock(lot.place).slot_of(lot), lot.sure, recall.ceilings.of(lot)
    if (own := bounds.get((lot.place.path, slot))) and own.size == lot.pieces.total():
        sure, most = sure | (own.least & lot.pieces), most & (own.most | lot.pieces)
    return _Blanks(lot.place, slot, lot.pieces - sure, most - sure)


def _named_unseen(recall: Recall) -> Iterator[tuple[Seat, str, Place]]:
    """Each field of a pending decision that holds a piece which the last move chose unseen."""
    match = recall.match
    mover = next((each[0] for each in reversed(match.trail) if isinstance(each, tuple)), None)
    for pick in recall.picks:
        for seat, decision in match.decisions.items() if pick.seat == mover else ():
            for field, value in structs.asdict(decision).items():
                if isinstance(value, str) and value in pick.pieces:
                    yield seat, field, pick.lot.place


def _deal(lots: list[_Blanks], pool: list[str], rng: Random) -> list[list[str]]:
    """Shuffle and deal. Then a piece that has no room where it lies changes places with another."""
    pieces = rng.sample(pool, len(pool))
    owners = [index for index, lot in enumerate(lots) for _ in range(lot.pieces.total())]
    room = [lot.room.copy() for lot in lots]
    for owner, piece in zip(owners, pieces, strict=True):
        room[owner][piece] -= 1
    misfits = [at for at, owner in enumerate(owners) if room[owner][pieces[at]] < 0]
    rng.shuffle(misfits)
    for _ in range(_SWAPS):
        if not misfits:
            hands: list[list[str]] = [[] for _ in lots]
            for owner, piece in zip(owners, pieces, strict=True):
                hands[owner].append(piece)
            return hands
        here, there = misfits[-1], rng.randrange(len(pieces))
        ours, theirs = room[owners[here]], room[owners[there]]
        if ours[pieces[here]] >= 0:
            misfits.pop()
        elif ours is not theirs and ours[pieces[there]] > 0:
            for counts, gone, come in ((ours, here, there), (theirs, there, here)):
                counts[pieces[gone]] += 1
                counts[pieces[come]] -= 1
            pieces[here], pieces[there] = pieces[there], pieces[here]
            misfits[-1] = there
    raise Declined("No deal of the unseen pieces was found that fits what has been seen.")
