"""Counting pieces: named counts, what is left for the supply, and what has gone missing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from msgspec import structs

from tabletrace.engine.kit.table import Part

Pieces = Iterable[str] | Mapping[str, int]
"""Pieces as a list with repeats, or as a tally."""


class Counts(Part):
    """The base of a Struct of whole numbers, such as wood and stone, that is indexed by name."""

    def __getitem__(self, name: str) -> int:
        count: int = getattr(self, name)
        return count

    def __setitem__(self, name: str, count: int) -> None:
        setattr(self, name, count)

    def tally(self) -> dict[str, int]:
        return structs.asdict(self)

    def total(self) -> int:
        total: int = sum(structs.astuple(self))
        return total

    def add(self, counts: Mapping[str, int]) -> None:
        for name, count in counts.items():
            setattr(self, name, getattr(self, name) + count)

    def remove(self, counts: Mapping[str, int]) -> None:
        for name, count in counts.items():
            setattr(self, name, getattr(self, name) - count)

    def covers(self, cost: Mapping[str, int]) -> bool:
        return all(getattr(self, name) >= count for name, count in cost.items())


def unplaced(box: Pieces, placed: Pieces) -> list[str]:
    """The pieces of the box that lie nowhere else, in order."""
    return sorted((Counter(box) - Counter(placed)).elements())


def miscounts(box: Pieces, found: Pieces) -> Iterator[str]:
    """A sentence for each kind of piece of which the table has more or fewer than the box."""
    expected, actual = Counter(box), Counter(found)
    if expected.items() != actual.items():
        for name in sorted(expected.keys() | actual.keys()):
            if name not in expected and actual[name]:
                yield f"this game has no '{name}'"
            elif actual[name] != expected[name]:
                yield f"the table has {actual[name]} of {name}, and the box {expected[name]}"
