"""The table at one point, as one viewer sees it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, structs

from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import hanging, listed
from tabletrace.engine.quoting import json_text
from tabletrace.engine.record.points import round_name
from tabletrace.engine.record.referee import Referee, totals
from tabletrace.engine.views import Viewer, view_data


class Snapshot(Struct, frozen=True):
    """What `tt show` reports. Until the game is over, `scores` holds only public points.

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

    def as_json(self) -> dict[str, Any]:
        """The fields that `--json` prints."""
        fields = structs.asdict(self)
        return {name: fields[name] for name in ("game", "branch", *FACTS, "state")}


FACTS: dict[str, Callable[[Referee], Any]] = {
    "event": lambda referee: referee.event,
    "turn": lambda referee: referee.match.turn,
    "round": lambda referee: referee.match.round,
    "phase": lambda referee: referee.game.phase(referee.match.table.state),
    "to_act": lambda referee: list(referee.match.decisions),
    "over": lambda referee: referee.match.over,
    "winners": Referee.winners,
    "scores": lambda referee: totals(referee.sheets()),
    "receipt": lambda referee: referee.receipt,
}
"""The public facts that stand beside the state, and how each is read."""


def snapshot(referee: Referee, branch: str, viewer: Viewer) -> Snapshot:
    view = referee.match.view(viewer)
    state = view_data(view)
    return Snapshot(
        game=referee.game.name,
        branch=branch,
        **{name: read(referee) for name, read in FACTS.items()},
        state=state,
        heading=f"{referee.game.title}, branch {branch}: {clock(referee)}",
        drawing=list(referee.game.draw_text(view)) or listing(state),
        status=status(referee),
    )


def clock(referee: Referee) -> str:
    """`season spring, after turn 12, event 80`."""
    match = referee.match
    if match.turn:
        turn = f"{'after' if match.between_turns else 'in'} turn {match.turn}"
    else:
        turn = "before turn 1" if match.between_turns else "in the set-up"
    return f"{round_name(referee.game, match.round)}, {turn}, event {referee.event}"


def status(referee: Referee) -> list[str]:
    """What the game is waiting for, or how it came out."""
    match, label = referee.match, referee.setup.label
    if match.over:
        winners = listed(map(label, referee.winners()), empty="nobody")
        scores = ", ".join(f"{label(seat)} {n}" for seat, n in totals(referee.sheets()).items())
        ending = "The arbiter ended the game" if referee.halted else "Game over"
        forfeits = f" Forfeited: {listed(map(label, out))}." if (out := referee.forfeited()) else ""
        return [f"{ending}. Won by {winners}. Scores: {scores}.{forfeits}"]
    if draw := match.draw:
        where = f"{draw.source(match.table)} to {draw.target(match.table)}"
        return [f"Awaiting a draw, {where}: {draw.describe(match.table) or draw.rule.text}"]
    return [f"{label(seat)} to move: {match.task(seat)}" for seat in match.decisions]


def listing(data: dict[str, Any], indent: str = "") -> list[str]:
    """A state as an outline, for a game that has no drawing of its own."""
    lines = []
    for key, value in data.items():
        if isinstance(value, dict) and value.keys() - {"hidden"}:
            lines += [f"{indent}{key}:", *listing(value, f"{indent}  ")]
        else:
            lines += hanging(f"{indent}{key}: ", json_text(value))
    return lines
