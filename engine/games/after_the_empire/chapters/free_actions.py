"""Free actions, which a player may use at any time in their own turn."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import rules, rulings
from tabletrace.engine.games.after_the_empire.box import Trade
from tabletrace.engine.games.after_the_empire.chapters import offers
from tabletrace.engine.games.after_the_empire.moves import Decline, Use
from tabletrace.engine.games.after_the_empire.state import Table

M = TypeVar("M", bound=kit.Move)


def available(table: Table, seat: kit.Seat) -> list[Use]:
    player, abilities = table.state.players[seat], offers.abilities_at(table, "free")
    moves: list[Use] = []
    for card in player.cards:
        if card in abilities and card not in player.used:
            moves += offers.uses(player, card, abilities[card])
    return moves


def available_midway(table: Table, seat: kit.Seat) -> list[Use]:
    """The free actions that may interrupt what the seat is carrying out."""
    if is_mid_turn(table, seat) and table.follows(rulings.FREE_ACTIONS, "any-time"):
        return available(table, seat)
    return []


def is_mid_turn(table: Table, seat: kit.Seat) -> bool:
    """Whether a seat that is carrying out an action or an ability does so in its own turn.

    The cards that open the action phase act in nobody's turn, before anything is placed or used.
    """
    player = table.state.players[seat]
    return table.state.phase == "actions" and bool(player.placed or player.used)


def check(table: Table, seat: kit.Seat, move: Use) -> Iterator[kit.Refusal]:
    player = table.state.players[seat]
    if move.card not in player.cards:
        yield rules.FREE_ACTION.refuse(f"{seat} does not have {move.card}")
    elif ability := offers.ability_of(table, move.card, "free"):
        if move.card in player.used:
            yield rules.ONCE.refuse(f"{seat} has used {move.card} this season")
        yield from offers.check_use(table, seat, move, ability)
    else:
        ruling = offers.ruling_on(table, move.card)
        yield rules.FREE_ACTION.refuse(f"{move.card} has no free action", ruling)


def trade_of(table: Table, move: Use) -> Trade:
    return table.box.holdings[move.card].ability_at["free"].trade(move.options)


def use(table: Table, seat: kit.Seat, move: Use) -> kit.Steps:
    # A free action can lead to any of the decisions that it can interrupt.
    from tabletrace.engine.games.after_the_empire.chapters import abilities, trades

    player, trade = table.state.players[seat], trade_of(table, move)
    player.used = sorted({*player.used, move.card})
    follow_ups = abilities.triggers_after(table, seat, trade.gain)
    return [*trades.make_trade(table, seat, trade), *follow_ups]


class Interruptible(kit.Task[Table, M], frozen=True):
    """A part of an action or an ability. It accepts `Use` too, and waits for that to be done."""

    def is_free_action(self, table: Table, move: Use) -> bool:
        return True

    def resumed(self) -> kit.Step[Table]:
        """What follows a free action."""
        return Ask(self)

    def moves(self, table: Table) -> list[Any]:
        moves: list[Any] = super().moves(table)
        if uses := available_midway(table, self.seat):
            moves += [move for move in uses if self.is_free_action(table, move)]
            moves.sort(key=lambda move: isinstance(move, kit.Done | Decline))
        return moves

    def check(self, table: Table, move: M) -> Iterable[kit.Refusal]:
        if isinstance(move, Use) and self.is_free_action(table, move):
            return self._check_free_action(table, move)
        return super().check(table, move)

    def apply(self, table: Table, move: M) -> kit.Next:
        if isinstance(move, Use) and self.is_free_action(table, move):
            return [*use(table, self.seat, move), self.resumed()]
        return super().apply(table, move)

    def rule_for(self, move: M) -> kit.Rule:
        return rules.FREE_ACTION if isinstance(move, Use) else self.rule

    def out_of_turn(self) -> kit.Refusal:
        return rules.FREE_ACTION.refuse(f"It is not {self.seat}'s turn to place a worker")

    def _check_free_action(self, table: Table, move: Use) -> Iterator[kit.Refusal]:
        if not is_mid_turn(table, self.seat):
            yield self.out_of_turn()
            return
        if table.follows(rulings.FREE_ACTIONS, "between-actions"):
            message = f"{self.seat} is in the middle of an action"
            yield rules.BETWEEN_ACTIONS.refuse(message, rulings.FREE_ACTIONS)
        yield from check(table, self.seat, move)


class Ask(kit.Auto[Table], frozen=True):
    """Put a decision to its seat, unless it has nothing to work on by the time that it comes up."""

    rule = rules.OPTION
    decision: kit.Task[Table, Any]

    def run(self, table: Table) -> kit.Steps:
        return [self.decision] if self.decision.is_possible(table) else []
