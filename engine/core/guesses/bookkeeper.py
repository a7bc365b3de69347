"""What is told of the secret pieces as they move, to whoever keeps the books."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct, field

from tabletrace.engine.core.guesses.lots import Lot, Pieces
from tabletrace.engine.kit.evidence import Asks
from tabletrace.engine.kit.places import Place
from tabletrace.engine.kit.table import Seat


class Pick(Struct, eq=False):
    """The pieces of a lot that a hidden move has chosen."""

    seat: Seat
    lot: Lot
    pieces: Pieces


class Showing(Struct, eq=False):
    """A place that was turned face up, and what was `sure` of it then.

    Its pieces are now in `lot`, perhaps `beside` some that were there before.
    """

    place: Place
    lot: Lot
    sure: Pieces
    beside: Pieces = field(default_factory=Counter)

    def implies(self, pieces: Pieces) -> Pieces:
        """What the lot has now, if these are among the pieces that were shown."""
        return self.beside + (pieces | self.sure)


class Bookkeeper:
    """Is told how pieces move, each time just before the lots change. None is any other place."""

    def named(self, source: Lot | None, target: Lot | None, pieces: Pieces) -> None:
        """The record tells which pieces these are."""

    def unnamed(self, source: Lot, target: Lot | None, count: int, pick: Pick | None) -> None:
        """The record tells only how many."""

    def swept(self, source: Lot, target: Lot | None) -> None:
        """All that the source has left moves."""

    def picked(self, pick: Pick) -> None:
        pass

    def shown(self, showing: Showing) -> None:
        pass

    def asks(self, asks: Asks) -> None:
        pass

    def drawn(self) -> None:
        """The last movement was a draw that the record does not name."""

    def restate(self, lot: Lot, pieces: Collection[str] | None, before: Pieces) -> None:
        """The arbiter has changed a lot, and set how many it has of `pieces`, or of all."""

    def balance(self, supply: Lot, others: Iterable[Lot]) -> None:
        """After a correction, the supply has whatever of its family is nowhere else."""
