"""What two hands promise as phase 2 begins. The weights are rounded from a fit to bots' games."""

from tabletrace.engine.games.claim.box import Card, Power
from tabletrace.engine.games.claim.state import Table, layout
from tabletrace.engine.kit import Prospects, Seat

_POWERS: dict[Power, float] = {
    "wild": 0.55,
    "leads-next": 0.4,
    "beats-partner": 0.35,
    "scores-early": 0.15,
    "stomps": 0.1,
}
"""What a power adds to a card."""


def prospects(table: Table) -> Prospects | None:
    state = table.state
    is_fresh = len(state.players[state.leader].hand) == layout(table).hand
    if len(table.seats) > 2 or state.phase == "recruiting" or not is_fresh:
        return None
    return Prospects({seat: _promise(table, seat) for seat in table.seats}, 3.4)


def _promise(table: Table, seat: Seat) -> float:
    player = table.state.players[seat]
    hand = sum([_worth(table.box.card[card]) for card in player.hand])
    return hand + 0.3 * len(player.score_pile) - 0.4 * (seat == table.state.leader)


def _worth(card: Card) -> float:
    if card.power == "goes-to-loser":
        return 0.8 - 0.014 * card.value**2
    return 0.018 * card.value**2 + _POWERS.get(card.power, 0)
