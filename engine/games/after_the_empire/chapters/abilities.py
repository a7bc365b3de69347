"""The cards that act at a moment of their own, and the order in which they do.

Unless the owner says otherwise, gifts come first, so that they can be spent. Offers follow, and
each group goes in the order of the player's cards.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import ClassVar

from msgspec import structs

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import rules, rulings
from tabletrace.engine.games.after_the_empire.box import Ability, Moment, Trade
from tabletrace.engine.games.after_the_empire.chapters import free_actions, goods, offers, trades
from tabletrace.engine.games.after_the_empire.moves import Decline, First, Use
from tabletrace.engine.games.after_the_empire.state import Table


def triggers(table: Table, seat: kit.Seat, when: Moment) -> kit.Steps:
    """The seat's cards act, if this is the moment of any."""
    abilities = table.box.abilities[when]
    cards = [card for card in table.state.players[seat].cards if card in abilities]
    return [_occasion(table, seat, when, cards)] if cards else []


def everyones_triggers(table: Table, when: Moment) -> kit.Steps:
    return [step for seat in table.state.order for step in triggers(table, seat, when)]


def triggers_after(table: Table, seat: kit.Seat, deeds: Collection[str]) -> kit.Steps:
    """The cards that follow up an action, given its space and the symbols that it gains."""
    abilities = table.box.abilities["after"]
    cards = [
        card
        for card in table.state.players[seat].cards
        if card in abilities and set(deeds).intersection(abilities[card].after)
    ]
    return [_occasion(table, seat, "after", cards)] if cards else []


def _occasion(table: Table, seat: kit.Seat, when: Moment, cards: list[str]) -> "Occasion":
    cards.sort(key=lambda card: table.box.abilities[when][card].gift is None)
    return Occasion(seat, when, tuple(cards))


class Occasion(kit.Auto[Table], frozen=True):
    """A moment has come for one seat's cards.

    Those that are `due` have yet to come up. The `missed` came up when they could not be used.
    """

    rule = rules.ABILITY
    seat: kit.Seat
    when: Moment
    due: tuple[str, ...]
    missed: tuple[str, ...] = ()

    def run(self, table: Table) -> kit.Steps:
        if not self.due:
            late = self.missed and table.follows(rulings.ABILITY_ORDER, "owner")
            return [LateOpportunity(self.seat, self)] if late and self.rescuable(table) else []
        card = self.due[0]
        if self.gift(table, card):
            return [Ordering(self.seat, self)] if self._order_matters(table) else self.take(card)
        if self.uses(table, card):
            return [Opportunity(self.seat, self)]
        return [structs.replace(self, due=self.due[1:], missed=(*self.missed, card))]

    def ability(self, table: Table, card: str) -> Ability:
        return table.box.holdings[card].ability_at[self.when]

    def gift(self, table: Table, card: str) -> Trade | None:
        """What the card gives without asking."""
        unasked = self.when == "acquire" or table.follows(rulings.GIFTS, "automatic")
        return self.ability(table, card).gift if unasked else None

    def uses(self, table: Table, card: str) -> list[Use]:
        """The ways in which the card's offer can be taken now."""
        if self.gift(table, card):
            return []
        player = table.state.players[self.seat]
        return offers.uses(player, card, self.ability(table, card))

    def ready(self, table: Table) -> list[str]:
        """The cards that are due and could act now."""
        return [card for card in self.due if self.gift(table, card) or self.uses(table, card)]

    def rescuable(self, table: Table) -> list[str]:
        """The missed cards that can be used by now, or that a free action could help to pay for."""
        player = table.state.players[self.seat]
        helps = free_actions.available_midway(table, self.seat)
        gains = {symbol for move in helps for symbol in free_actions.trade_of(table, move).gain}
        return [
            card
            for card in self.missed
            if self.uses(table, card)
            or any(
                good in gains and goods.held(player, good) < price
                for trade in self.ability(table, card).trades
                for good, price in trade.pay.items()
            )
        ]

    def take(self, gift: str) -> kit.Steps:
        return [Trigger(self.seat, gift, self.when), self.without(gift)]

    def without(self, card: str) -> "Occasion":
        due = tuple(each for each in self.due if each != card)
        missed = tuple(each for each in self.missed if each != card)
        return Occasion(self.seat, self.when, due, missed)

    def _order_matters(self, table: Table) -> bool:
        """Whether it can make a difference that the next gift waits for another card."""
        gift, *others = (self.ability(table, card) for card in self.due)
        return (
            any(trades.affects(gift, other) or trades.affects(other, gift) for other in others)
            and table.follows(rulings.ABILITY_ORDER, "owner")
            and len(self.ready(table)) > 1
        )


class Trigger(kit.Auto[Table], frozen=True):
    """A card with no price and no choice gives what it shows."""

    rule = rules.ABILITY
    seat: kit.Seat
    card: str
    when: Moment

    def describe(self, table: Table) -> str:
        return f"{self.seat}'s {self.card} takes effect"

    def run(self, table: Table) -> kit.Steps:
        gift = table.box.holdings[self.card].ability_at[self.when].gift
        assert gift is not None
        return trades.make_trade(table, self.seat, gift)


class Ordering(kit.Task[Table, First], frozen=True):
    rule, accepts = rules.ABILITY, (First,)
    added = True
    occasion: Occasion

    def describe(self, table: Table) -> str:
        return f"choose which acts first: {kit.text.listed(self.occasion.ready(table), 'or')}"

    def candidates(self, table: Table) -> list[First]:
        return [First(card) for card in self.occasion.ready(table)]

    def tacit(self, table: Table) -> First:
        return First(self.occasion.due[0])

    def perform(self, table: Table, move: First) -> kit.Steps:
        if self.occasion.gift(table, move.card):
            return self.occasion.take(move.card)
        due = (move.card, *self.occasion.without(move.card).due)
        return [structs.replace(self.occasion, due=due)]


class Opportunity(free_actions.Interruptible[Use | Decline], frozen=True):
    """The first card that is due is offered, and `done` declines that one alone."""

    rule, optional = rules.ABILITY, True
    accepts: ClassVar[tuple[type[kit.Move], ...]] = (Use, kit.Done)
    occasion: Occasion

    @property
    def cards(self) -> tuple[str, ...]:
        return self.occasion.due + self.occasion.missed

    def describe(self, table: Table) -> str:
        first, *others = dict.fromkeys(move.card for move in self._uses(table))
        if others:
            return f"use {kit.text.listed([first, *others], 'or')} now, or be done with {first}"
        return f"use {first} now, or be done"

    def candidates(self, table: Table) -> Iterable[Use | Decline]:
        return self._uses(table)

    def faults(self, table: Table, move: Use | Decline) -> Iterator[kit.Refusal]:
        if isinstance(move, Decline):
            return
        if move.card != self.cards[0] and table.follows(rulings.ABILITY_ORDER, "fixed"):
            message = f"It is {self.cards[0]} that acts now"
            yield rules.FIXED_ORDER.refuse(message, rulings.ABILITY_ORDER)
        if self.occasion.gift(table, move.card):
            yield rules.ABILITY.refuse(f"{move.card} acts by itself", rulings.GIFTS)
        else:
            ability = self.occasion.ability(table, move.card)
            yield from offers.check_use(table, self.seat, move, ability)

    def perform(self, table: Table, move: Use | Decline) -> kit.Steps:
        if isinstance(move, Decline):
            return []
        trade = self.occasion.ability(table, move.card).trade(move.options)
        return [*trades.make_trade(table, self.seat, trade), self.occasion.without(move.card)]

    def finish(self, table: Table) -> kit.Steps:
        return [self.occasion.without(self.cards[0])]

    def rule_for(self, move: Use | Decline) -> kit.Rule:
        is_other = isinstance(move, Use) and move.card not in self.cards
        return rules.FREE_ACTION if is_other else self.rule

    def is_free_action(self, table: Table, move: Use) -> bool:
        """A card that has a free action as well is taken to mean its offer, while that is open."""
        if move.card not in self.cards:
            return True
        has_both = offers.ability_of(table, move.card, "free") is not None
        return has_both and not self.occasion.uses(table, move.card)

    def resumed(self) -> Occasion:
        return self.occasion

    def out_of_turn(self) -> kit.Refusal:
        return rules.ABILITY.refuse(f"It is {kit.text.listed(self.cards, 'or')} that acts now")

    def _uses(self, table: Table) -> list[Use]:
        cards = self.cards if table.follows(rulings.ABILITY_ORDER, "owner") else self.cards[:1]
        return [move for card in cards for move in self.occasion.uses(table, card)]


class LateOpportunity(Opportunity, frozen=True):
    """The missed cards are offered after all.

    A record may leave this out, so it ends with `decline`: a `done` belongs to what comes next.
    """

    accepts, optional = (Use, Decline), False
    added = True

    def describe(self, table: Table) -> str:
        cards = kit.text.listed(self.occasion.rescuable(table), "or")
        if self._uses(table):
            return f"use {cards} now, or decline"
        return f"use a free action to pay for {cards}, or decline"

    def candidates(self, table: Table) -> Iterable[Use | Decline]:
        return [*self._uses(table), Decline()]

    def tacit(self, table: Table) -> Decline:
        return Decline()
