"""The types of the component data. components.toml explains each field to an owner of the box."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire.castle import SIDES, Piece, Side

PLAYERS = range(2, 5)

Count = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Gold = Annotated[int, Meta(ge=0, le=999)]

Market = Literal["buildings", "refugees"]
Deck = Literal[Market, "invaders", "sieges", "objectives"]
MARKETS: tuple[Market, ...] = get_args(Market)
DECKS: tuple[Deck, ...] = get_args(Deck)

Good = Literal["gold", "food", "wood", "stone", "iron", "movement", "soldiers", "mercenaries"]
"""What can be held, and so paid."""
Symbol = Literal[Good, "heal", "sow", "protect", "objectives", "construction"]
GOODS: tuple[Good, ...] = get_args(Good)
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
TENDING: frozenset[Symbol] = frozenset({"heal", "sow", "protect"})
"""The symbols that need something to work on."""
Cost = dict[Good, Positive]

Moment = Literal[
    "worker", "free", "acquire", "after", "season", "battle", "survive", "income", "harvest"
]
Perk = Literal["marksmen", "champions", "tower-damage", "siege-shield", "rations"]
Purchase = Literal[Market, "fortifications"]
Measure = Literal[
    "gold", "food", "wood", "stone", "iron", "soldiers", "wounded", "mercenaries",
    "buildings", "refugees", "damaged-cards", "banners", "farms", "level-2-farms",
    "fortifications", "stone-fortifications", "walls", "stone-walls", "towers", "stone-towers",
    "cubes",
]  # fmt: skip


class Trade(kit.Component, frozen=True, kw_only=True):
    """Pay one thing to gain another. With `per`, the gain comes once for each thing counted."""

    name: str = ""
    pay: Cost = {}
    gain: dict[Symbol, Positive] = {}
    per: Measure | None = None
    two_way: bool = False

    @cached_property
    def only_tends(self) -> bool:
        return TENDING.issuperset(self.gain)


class Offer(Trade, frozen=True, kw_only=True):
    """One trade, or a choice among `options`, of which several may be taken if they `combine`."""

    options: tuple[Trade, ...] = ()
    combine: bool = False

    @cached_property
    def trades(self) -> list[Trade]:
        """The options, with the way back of each two-way one."""
        trades: list[Trade] = []
        for trade in self.options or (self,):
            trades.append(trade)
            if trade.two_way:
                name = f"{trade.name}-back" if trade.name else "back"
                price = {good: trade.gain[good] for good in GOODS if good in trade.gain}
                refund: dict[Symbol, int] = dict(trade.pay.items())
                trades.append(Trade(name=name, pay=price, gain=refund))
        return trades

    @cached_property
    def choices(self) -> dict[tuple[str, ...], Trade]:
        """All that one use can do, under the option names that a move gives."""
        choices: dict[tuple[str, ...], Trade]
        choices = {(trade.name,) if trade.name else (): trade for trade in self.trades}
        for size in range(2, len(self.trades) + 1 if self.combine else 0):
            for group in combinations(self.trades, size):
                choices[tuple(sorted(t.name for t in group))] = _joined(group)
        return choices

    @cached_property
    def prices(self) -> list[tuple[tuple[str, ...], Cost]]:
        """Each of the `choices`, with what it costs."""
        return [(options, trade.pay) for options, trade in self.choices.items()]

    def has(self, options: tuple[str, ...]) -> bool:
        """Whether these options make a trade, be it one of the `choices` or several at once."""
        if options in self.choices:
            return True
        plain = {trade.name for trade in self.trades if not trade.per}
        return bool(options) and plain.issuperset(options)

    def trade(self, options: tuple[str, ...]) -> Trade:
        return self.choices.get(options) or _joined([self.choices[name,] for name in options])


class Ability(Offer, frozen=True, kw_only=True):
    when: Moment
    after: tuple[str, ...] = ()

    @cached_property
    def gift(self) -> Trade | None:
        """The ability's only trade, if it has no price."""
        first, *others = self.trades
        return None if others or first.pay else first


class Entry(kit.Component, frozen=True, kw_only=True):
    """`stand_in` names the made-up fields of an entry that is otherwise known."""

    provenance: Literal["rulebook", "inferred", "stand-in", "owner"] = "owner"
    stand_in: tuple[str, ...] = ()

    @property
    def is_made_up(self) -> bool:
        return self.provenance == "stand-in" or bool(self.stand_in)


class Action(Entry, frozen=True, kw_only=True):
    """An action of the main board or, if `personal`, of each player's own."""

    id: str
    spaces: tuple[Count, ...]
    personal: bool = False
    offer: Offer


class Row(Entry, frozen=True, kw_only=True):
    """A row of cards for sale. The reset discards whatever lies in its first `discards` slots."""

    id: Market
    slots: Positive
    discards: Count
    spaces: tuple[Count, ...]


class Blueprint(Entry, frozen=True, kw_only=True):
    id: Piece
    cost: Cost
    cubes: Count

    @cached_property
    def upgrade_cost(self) -> Cost:
        """A piece that replaces a wooden one costs no wood."""
        return {good: count for good, count in self.cost.items() if good != "wood"}


class GoldTrack(Entry, frozen=True, kw_only=True):
    fall_back: tuple[Gold, ...]

    def after_sacking(self, gold: int) -> int:
        """Beyond the last space that is listed, a player loses as much as on that space."""
        space = min(gold, len(self.fall_back) - 1)
        return gold - space + self.fall_back[space]


class Card(Entry, frozen=True, kw_only=True):
    id: str
    copies: Positive = 1

    @property
    def names(self) -> list[str]:
        """What the copies are called in play."""
        if self.copies == 1:
            return [self.id]
        return [f"{self.id}-{number}" for number in range(1, self.copies + 1)]


class Holding(Card, frozen=True, kw_only=True):
    """A building or a refugee. A refugee with an `initiative` is a starting one."""

    cost: Cost = {}
    value: Count = 0
    initiative: Count | None = None
    abilities: tuple[Ability, ...] = ()
    perks: dict[Perk, Positive] = {}
    discounts: dict[Purchase, Cost] = {}

    @cached_property
    def ability_at(self) -> dict[Moment, Ability]:
        return {ability.when: ability for ability in self.abilities}


class Level(kit.Component, frozen=True, kw_only=True):
    gold: Gold


class Host(Level, frozen=True, kw_only=True):
    swordsmen: Count = 0
    archers: Count = 0


class Assault(Level, frozen=True, kw_only=True):
    damage: Count = 0
    climbers: Count = 0


class InvaderCard(Card, frozen=True, kw_only=True):
    levels: tuple[Host, ...]
    sides: tuple[Side, ...] = SIDES


class SiegeCard(Card, frozen=True, kw_only=True):
    levels: tuple[Assault, ...]
    reinforces: Literal["first", "everyone", "nobody"]
    sides: tuple[Side, ...] = SIDES


class Objective(Card, frozen=True, kw_only=True):
    """It pays `reward` if all its conditions hold; with `per`, once for each thing counted."""

    reward: Count
    most: Measure | None = None
    at_least: dict[Measure, Count] = {}
    at_most: dict[Measure, Count] = {}
    per: Measure | None = None


class Box(kit.Component, frozen=True, kw_only=True):
    action: tuple[Action, ...]
    row: tuple[Row, ...]
    fortification: tuple[Blueprint, ...]
    gold_track: GoldTrack
    starting_building: Holding
    building: tuple[Holding, ...]
    refugee: tuple[Holding, ...]
    invader: tuple[InvaderCard, ...]
    siege: tuple[SiegeCard, ...]
    objective: tuple[Objective, ...]

    @cached_property
    def actions(self) -> dict[str, Action]:
        return {action.id: action for action in self.action}

    @cached_property
    def rows(self) -> dict[Market, Row]:
        return {row.id: row for row in self.row}

    @cached_property
    def blueprints(self) -> dict[str, Blueprint]:
        return {blueprint.id: blueprint for blueprint in self.fortification}

    @cached_property
    def holdings(self) -> dict[str, Holding]:
        return _by_name([self.starting_building, *self.building, *self.refugee])

    @cached_property
    def abilities(self) -> dict[Moment, dict[str, Ability]]:
        """The cards that act at each moment, as printed."""
        return _by_kind(get_args(Moment), self.holdings, lambda card: card.ability_at)

    @cached_property
    def perks(self) -> dict[Perk, dict[str, int]]:
        """The cards that give each perk, and how much of it."""
        return _by_kind(get_args(Perk), self.holdings, lambda card: card.perks)

    @cached_property
    def discounts(self) -> dict[Purchase, dict[str, Cost]]:
        """The cards that make each kind of purchase cheaper, and by what."""
        return _by_kind(get_args(Purchase), self.holdings, lambda card: card.discounts)

    @cached_property
    def invaders(self) -> dict[str, InvaderCard]:
        return _by_name(self.invader)

    @cached_property
    def sieges(self) -> dict[str, SiegeCard]:
        return _by_name(self.siege)

    @cached_property
    def objectives(self) -> dict[str, Objective]:
        return _by_name(self.objective)

    @cached_property
    def starting_refugees(self) -> list[str]:
        return sorted(_by_name(card for card in self.refugee if card.initiative is not None))

    @cached_property
    def decks(self) -> dict[Deck, list[str]]:
        """The cards that are shuffled into each deck."""
        return {
            "buildings": sorted(_by_name(self.building)),
            "refugees": sorted(_by_name(each for each in self.refugee if each.initiative is None)),
            "invaders": sorted(self.invaders),
            "sieges": sorted(self.sieges),
            "objectives": sorted(self.objectives),
        }

    def is_starting(self, card: str) -> bool:
        return card == self.starting_building.id or card in self.starting_refugees


C = TypeVar("C", bound=Card)
K = TypeVar("K", bound=str)
V = TypeVar("V")


def _by_name(cards: Iterable[C]) -> dict[str, C]:
    return {name: card for card in cards for name in card.names}


def _by_kind(
    kinds: Iterable[K], cards: Mapping[str, C], printed: Callable[[C], Mapping[K, V]]
) -> dict[K, dict[str, V]]:
    """For each kind, the cards that have it `printed`, and what they say."""
    return {
        kind: {name: printed(card)[kind] for name, card in cards.items() if kind in printed(card)}
        for kind in kinds
    }


def _joined(trades: Sequence[Trade]) -> Trade:
    return Trade(pay=_total(t.pay for t in trades), gain=_total(t.gain for t in trades))


def _total(tallies: Iterable[Mapping[K, int]]) -> dict[K, int]:
    return dict(sum(map(Counter, tallies), Counter[K]()))
