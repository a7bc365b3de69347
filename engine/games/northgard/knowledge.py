"""Who may see what."""

from collections.abc import Iterator

from tabletrace.engine.games.northgard.rulings import TEAM_FAME_POOL
from tabletrace.engine.games.northgard.state import Table, View, partner
from tabletrace.engine.kit import Seat, Secret


def secrets(table: Table) -> Iterator[Secret]:
    """A player knows what their deck holds, though not in what order. The end shows everything."""
    yield Secret(("stack",))
    if table.state.phase == "over":
        return
    for seat, player in table.state.players.items():
        pooled_with = partner(table, seat) if table.follows(TEAM_FAME_POOL, "shared") else None
        yield Secret(("players", seat, "fame"), _seats(seat, pooled_with))
        yield Secret(("players", seat, "hand"), _seats(seat, player.shown_to))
        for pile in ("deck", "drawn", "tiles"):
            yield Secret(("players", seat, pile), (seat,))


def can_score(view: View, seat: Seat) -> bool:
    """Whether the viewer sees all that the score of `seat` is made of."""
    return all(view.hidden_count("players", seat, part) is None for part in ("fame", "deck"))


def pile_size(view: View, seat: Seat, pile: str) -> int:
    hidden = view.hidden_count("players", seat, pile)
    return len(getattr(view.state.players[seat], pile)) if hidden is None else hidden


def stack_size(view: View) -> int:
    return view.hidden_count("stack") or len(view.state.stack)


def _seats(seat: Seat, other: Seat | None) -> tuple[Seat, ...]:
    return (seat, other) if other else (seat,)
