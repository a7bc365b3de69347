"""What the rules work on: the state, the components and the table's agreements."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from tabletrace.engine.kit.rules import Ruling

Seat = str
Path = tuple[str | int, ...]
Prose = Annotated[str, Meta(extra={"prose": True})]
"""Text for people, kept as typed. Any other string that is read in is made lower-case."""


class Part(Struct, forbid_unknown_fields=True):
    """The base of a game's state and of every Struct inside it."""


class Component(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """The base of a game's component data. `functools.cached_property` works on it."""


S = TypeVar("S", bound=Part)
B = TypeVar("B", bound=Component | None)


class Table(Generic[S, B]):
    """One game in progress. Rules change `state` and read the rest.

    `cache` is for values derived from the state. A copy, a view and a correction start it empty.
    """

    __slots__ = ("box", "cache", "options", "rulings", "seats", "state")

    def __init__(
        self,
        state: S,
        box: B,
        seats: tuple[Seat, ...],
        options: Mapping[str, str],
        rulings: Mapping[str, str],
    ) -> None:
        self.state = state
        self.box = box
        self.seats = seats
        self.options = options
        self.rulings = rulings
        self.cache: dict[str, Any] = {}

    def follows(self, ruling: Ruling, choice: str) -> bool:
        """Whether this table reads `ruling` as `choice`."""
        if choice not in ruling.choices:
            raise ValueError(f"{ruling.name} has no choice {choice}")
        return self.rulings[ruling.name] == choice

    def clockwise(self, first: Seat) -> tuple[Seat, ...]:
        """Every seat once, starting with `first`."""
        index = self.seats.index(first)
        return self.seats[index:] + self.seats[:index]

    def left_of(self, seat: Seat) -> Seat:
        """The next seat clockwise."""
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]


class Secret(Struct, frozen=True):
    """A place in the state that only the seats in `known_to` may see.

    The others see a count: by default the items in a list, the sum of a tally, 0 for None and 1
    for any other single value. Give `count` where that would tell too much.
    """

    path: Path
    known_to: tuple[Seat, ...] = ()
    count: int | None = None


class View(Table[S, B]):
    """A private copy of the table with the secrets that `seat` may not see emptied.

    `seat` is None for an onlooker and for a revealed view, in which nothing is hidden.
    """

    __slots__ = ("hidden", "names", "seat")

    seat: Seat | None
    hidden: dict[Path, int]
    names: Mapping[Seat, str]

    def hidden_count(self, *path: str | int) -> int | None:
        """How many things are hidden at `path`, or None if it can be seen."""
        return self.hidden.get(path)

    def label(self, seat: Seat) -> str:
        return label(seat, self.names)


def label(seat: Seat, names: Mapping[Seat, str]) -> str:
    """`p1`, or `p1 (Anna)` when the player has a name."""
    return f"{seat} ({names[seat]})" if seat in names else seat
