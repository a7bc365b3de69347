"""The table at one point, as one viewer sees it."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, structs

from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.views import ONLOOKER, Viewer, hidden_pools, view_data
from tabletrace.engine.inputs.paths import path_text
from tabletrace.engine.inputs.quoting import json_text
from tabletrace.engine.kit.positions import Assumption
from tabletrace.engine.kit.table import Seat, View
from tabletrace.engine.kit.text import hanging
from tabletrace.engine.projections.assumed import assumed_table
from tabletrace.engine.projections.flags import Flag, setup_flags
from tabletrace.engine.projections.status import clock, status
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history
from tabletrace.engine.record.points import PointLike


class Snapshot(Struct, frozen=True):
    """What `tt show` reports. Until the game is over, `scores` holds only public points.

    `assumed` has the paths whose values are guesses or defaults, or rest on those in `assumptions`.
    `in_turn` says how far a turn in progress has got, where a position could go on from there.
    `pools` has what a seat's hidden deck and hand hold between them, by the deck's path.
    `heading`, `drawing` and `status` are for people: their wording is not stable.
    """

    game: str
    branch: str
    event: int
    turn: int
    round: int
    phase: str
    to_act: list[Seat]
    over: bool
    winners: list[Seat]
    scores: dict[Seat, int | None]
    receipt: str
    state: dict[str, Any]
    heading: str
    drawing: list[str]
    status: list[str]
    assumed: list[str] = []
    assumptions: list[Assumption] = []
    flags: list[Flag] = []
    tags: dict[str, str] = {}
    in_turn: dict[str, Any] | None = None
    pools: dict[str, Any] = {}

    def as_json(self) -> dict[str, Any]:
        """The fields that `--json` prints."""
        fields = structs.asdict(self)
        table = "state", "in_turn", "pools", "assumed", "assumptions", "flags"
        return {name: fields[name] for name in ("game", "branch", "tags", *FACTS, *table)}


FACTS: dict[str, Callable[[Referee], Any]] = {
    "event": lambda referee: referee.event,
    "turn": lambda referee: referee.match.turn,
    "round": lambda referee: referee.match.round,
    "phase": lambda referee: referee.game.phase(referee.match.table.state),
    "to_act": lambda referee: list(referee.match.decisions),
    "over": lambda referee: referee.match.over,
    "winners": Referee.winners,
    "scores": lambda referee: referee.scores(),
    "receipt": lambda referee: referee.receipt,
}
"""The public facts that stand beside the state, and how each is read."""


def snapshot(referee: Referee, branch: str, viewer: Viewer, *, drawn: bool = True) -> Snapshot:
    """Unless it is `drawn`, it has no `drawing`, which takes longer than all the rest."""
    view = referee.match.view(viewer)
    state, assumed = view_data(view), assumed_table(referee, viewer, ONLOOKER)
    return Snapshot(
        game=referee.game.name,
        branch=branch,
        **{name: read(referee) for name, read in FACTS.items()},
        state=state,
        heading=f"{referee.game.title}, branch {branch}: {clock(referee)}",
        drawing=(list(referee.game.draw_text(view)) or listing(state)) if drawn else [],
        status=status(referee),
        tags=dict(referee.tags),
        assumed=assumed.paths,
        assumptions=assumed.assumptions,
        in_turn=referee.match.progress(),
        pools=pools_of(referee, view),
        flags=setup_flags(referee.game, referee.setup),
    )


def pools_of(referee: Referee, view: View[Any, Any]) -> dict[str, Any]:
    pools = hidden_pools(referee.game, referee.match.table, view.hidden)
    return {path_text(path): pool for path, pool in pools.items()}


def listing(data: dict[str, Any], indent: str = "") -> list[str]:
    """A state as an outline, for a game that has no drawing of its own."""
    lines = []
    for key, value in data.items():
        if isinstance(value, dict) and value.keys() - {"hidden"}:
            lines += [f"{indent}{key}:", *listing(value, f"{indent}  ")]
        else:
            lines += hanging(f"{indent}{key}: ", json_text(value))
    return lines


def show(record: Record, at: PointLike = "end") -> Snapshot:
    """The table at a point. Raises NotReached if the game has not got there."""
    history = read_history(record)
    return snapshot(history.at(history.point(at)), record.branch, history.viewer)


def replay(record: Record, start: PointLike = "start", to: PointLike = "end") -> Iterator[Snapshot]:
    """The table at the end of each turn from `start` on, and last of all at `to`."""
    history = read_history(record)
    first, last = history.point(start), history.point(to)
    cursor = history.between(first if first.number == 0 else first.opening(), last)
    first_shown = cursor.event if first.number == 0 or first.before else cursor.event + 1
    tables = [
        snapshot(cursor, record.branch, history.viewer)
        for entry in cursor.until(last)
        if cursor.event >= first_shown and cursor.turn_of(entry) > cursor.match.turn
    ]
    # A point that the game has not reached is refused before any table is given.
    yield from tables
    yield snapshot(cursor, record.branch, history.viewer)
