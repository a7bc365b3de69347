"""A face-down pile that is never shuffled, because chance is decided as each card is drawn."""

from bisect import insort
from collections.abc import Iterable, Sequence

from tabletrace.engine.kit.table import Part


class Pile(Part):
    """An ordered `top`, an unordered `middle` and an ordered `bottom`, each listed downwards."""

    top: list[str] = []
    middle: list[str] = []
    bottom: list[str] = []

    def __len__(self) -> int:
        return len(self.top) + len(self.middle) + len(self.bottom)

    def cards(self) -> list[str]:
        return self.top + self.middle + self.bottom

    def candidates(self) -> Sequence[str]:
        """What the next card could be."""
        return self.top[:1] or self.middle or self.bottom[:1]

    def take(self, card: str) -> None:
        """Remove the uppermost copy of `card`."""
        for part in (self.top, self.middle, self.bottom):
            if card in part:
                part.remove(card)
                return
        raise ValueError(f"{card} is not in the pile")

    def shuffle_in(self, cards: Iterable[str] = ()) -> None:
        """Add `cards` and forget the pile's order."""
        for card in (*self.top, *self.bottom, *cards):
            insort(self.middle, card)
        self.top, self.bottom = [], []
