"""What an event says, apart from its place in the chain. These Structs are the stored payloads."""

from typing import Any, Literal, TypeVar

from msgspec import Struct, structs

from tabletrace.engine.kit.table import Seat

UNKNOWN = "?"
"""What a record has for a piece that its recorder did not see."""
Answerer = Literal["seed", "table", "reapplied", "inferred", "uncertain"]
"""Who answered a draw. `uncertain` is an inference where other answers fit as well."""
GUESSED = ("inferred", "uncertain")
"""The marks of a draw or a move that was worked out, not seen."""
Supplier = Literal["supplied", "inferred", "uncertain"]
"""How a move came in that the record does not give: it goes without saying, or it was hidden."""


class _Payload(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Revision(_Payload, frozen=True):
    """Earlier guesses give way: `guesses` has the new outcome or move, by event.

    Other hands are asked other questions. So the moves of the events in `unasked` are passed over,
    and after each event in `tacit`, those seats make the move that goes without saying. The
    moves in `fouls` broke those rules, as only now comes out, and stand for `reason`. After
    an amendment other guesses may be forced than before, and `marks` has those that change.
    """

    guesses: dict[int, str] = {}
    unasked: tuple[int, ...] = ()
    tacit: dict[int, tuple[Seat, ...]] = {}
    fouls: dict[int, tuple[str, ...]] = {}
    reason: str = ""
    marks: dict[int, Literal["inferred", "uncertain"]] = {}


class _Revising(_Payload, frozen=True, kw_only=True):
    """An event that guessed hands could stand in the way of."""

    revises: Revision | None = None


class Decided(_Revising, frozen=True, gc=False):
    """Of a move that was partly hidden, `noted` is what the recorder saw."""

    seat: Seat
    move: str
    waive: tuple[str, ...] = ()
    reason: str = ""
    by: Supplier | None = None
    noted: str = ""


class Drew(_Revising, frozen=True, gc=False):
    source: str
    to: str
    outcome: str
    by: Answerer


class Note(_Payload, frozen=True, tag_field="act", tag="note"):
    event: int
    text: str


class Undo(_Revising, frozen=True, tag_field="act", tag="undo"):
    """Takes back what followed `event` on the line whose head had the hash `abandons`.

    `abandons` is empty in an imported game, since a transcript holds one line only.
    """

    event: int
    abandons: str = ""
    reason: str = ""


class Amendment(_Payload, frozen=True, tag_field="act", tag="amend"):
    """Ends a line that repeats the one it `abandons`, with `event` mended.

    Without an `edit`, that event was replaced.
    """

    event: int
    reason: str
    abandons: str = ""
    edit: Literal["insert", "delete", "swap"] | None = None


class Correction(_Revising, frozen=True, tag_field="act", tag="correct"):
    """`assumed` has those paths among the `values` that are guesses.

    `unseen` has the secrets that are given as a count, beside any pieces that `values` has there.
    One that is made `in_turn` leaves the turn to go on from where it has got.
    """

    reason: str
    values: dict[str, Any] = {}
    rulings: dict[str, str] = {}
    assumed: tuple[str, ...] = ()
    unseen: dict[str, int] = {}
    in_turn: bool = False


class Adjudication(_Payload, frozen=True, tag_field="act", tag="adjudicate"):
    """A decision, which may say what `event` and `rule` it is about."""

    reason: str
    points: dict[Seat, int] = {}
    forfeit: tuple[Seat, ...] = ()
    end: bool = False
    warn: tuple[Seat, ...] = ()
    dismiss: bool = False
    event: int | None = None
    rule: str = ""

    @property
    def changes_result(self) -> bool:
        return bool(self.points or self.forfeit or self.end)


class Shown(_Revising, frozen=True, tag_field="seen", tag="shown"):
    """Pieces that were turned face up, `by` a seat or in the place of that name."""

    by: str
    pieces: dict[str, int]


class Counted(_Payload, frozen=True, tag_field="seen", tag="scores"):
    """The scores as the table itself counted them."""

    scores: dict[Seat, int]


class Tagging(_Payload, frozen=True, tag_field="act", tag="tag"):
    """Sets some of the game's tags. An empty value removes one."""

    tags: dict[str, str]


Act = Note | Undo | Amendment | Correction | Adjudication | Tagging
Sighting = Shown | Counted
Entry = Decided | Drew | Act | Sighting
Play = Decided | Drew | Correction | Adjudication | Sighting
"""The entries that can change the game or what is known of it, and that a fork reapplies."""
E = TypeVar("E", bound=Entry)


def remark_of(entry: Decided | Act) -> str:
    """A reason, or a note's words."""
    if isinstance(entry, Tagging):
        return ""
    return entry.text if isinstance(entry, Note) else entry.reason


def kind_and_actor(entry: Entry) -> tuple[str, str]:
    if isinstance(entry, Decided):
        return "decision", entry.seat
    if isinstance(entry, Sighting):
        return "table", "table"
    return ("chance", "chance") if isinstance(entry, Drew) else ("arbiter", "arbiter")


def shown_text(shown: Shown) -> str:
    pieces = (piece if n == 1 else f"{piece} x{n}" for piece, n in shown.pieces.items())
    return f"shown {shown.by}: {', '.join(pieces)}"


def changes_result(entry: Entry) -> bool:
    return isinstance(entry, Adjudication) and entry.changes_result


def is_guessed(entry: Entry) -> bool:
    return isinstance(entry, Decided | Drew) and entry.by in GUESSED


def unrevising(entry: E) -> E:
    """An entry without the revision that it carries, which holds on its own line only."""
    return structs.replace(entry, revises=None) if revision_in(entry) else entry


def revision_in(entry: Entry) -> Revision | None:
    return entry.revises if isinstance(entry, _Revising) else None
