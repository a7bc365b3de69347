"""The components: factions and their cards, named decks, and the set-up for each table size."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from tabletrace.engine.kit import Component

CardId = str
FactionId = str
Power = Literal[
    "none",
    "beats-partner",
    "wild",
    "leads-next",
    "scores-early",
    "looks-ahead",
    "goes-to-loser",
    "stays-exposed",
    "stomps",
    "one-a-trick",
]

PLAYERS = range(2, 5)


class Card(Struct, frozen=True):
    """A card's face. Identical cards share one id."""

    id: CardId
    faction: FactionId
    value: int
    power: Power
    partner: FactionId | None


class Faction(Component, frozen=True):
    id: FactionId
    plural: str
    values: tuple[int, ...]
    power: Power
    provenance: str
    partner: FactionId | None = None

    @cached_property
    def cards(self) -> list[Card]:
        return [
            Card(f"{self.id}-{value}", self.id, value, self.power, self.partner)
            for value in sorted(self.values)
        ]


class Deck(Component, frozen=True):
    id: str
    factions: tuple[FactionId, ...]
    provenance: str


class Layout(Component, frozen=True):
    """The set-up for one number of players."""

    players: int
    factions: int
    hand: int
    prizes: int
    deck: str
    provenance: str


class Box(Component, frozen=True):
    factions: tuple[Faction, ...]
    decks: tuple[Deck, ...]
    layouts: tuple[Layout, ...]

    @cached_property
    def faction(self) -> dict[FactionId, Faction]:
        return {faction.id: faction for faction in self.factions}

    @cached_property
    def card(self) -> dict[CardId, Card]:
        return {card.id: card for faction in self.factions for card in faction.cards}

    @cached_property
    def deck(self) -> dict[str, Deck]:
        return {deck.id: deck for deck in self.decks}

    @cached_property
    def layout(self) -> dict[int, Layout]:
        return {layout.players: layout for layout in self.layouts}

    @cached_property
    def answers(self) -> dict[FactionId, frozenset[CardId]]:
        """The cards that follow a lead of each faction: its own, and the wild ones."""
        cards = self.card.values()
        return {
            led: frozenset(card.id for card in cards if card.faction == led or card.power == "wild")
            for led in self.faction
        }

    def cards_of(self, factions: Iterable[FactionId]) -> list[CardId]:
        """Every copy of every card of these factions, in order."""
        return sorted(card.id for faction in factions for card in self.faction[faction].cards)
