"""What a game is given, and gives back, when it works out draws that nobody wrote down."""

from collections.abc import Mapping

from msgspec import Struct

from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.table import Seat


class Played(Struct, frozen=True):
    """A decision in a transcript. It may be illegal; `waived` lists the rules it may break."""

    seat: Seat
    move: Move
    waived: tuple[str, ...] = ()


class Drawn(Struct, frozen=True):
    """A draw in a transcript. `outcome` is None where it was typed as `?`."""

    outcome: str | None


class Inference(Struct, frozen=True):
    """Outcomes by their index in the history; `uncertain` are those where others fit as well."""

    outcomes: Mapping[int, str] = {}
    uncertain: frozenset[int] = frozenset()
