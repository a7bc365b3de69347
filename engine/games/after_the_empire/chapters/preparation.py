"""Phase 2, before the fighting: deployment, the cards, the siege and the burning of the farms."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import rules, rulings
from tabletrace.engine.games.after_the_empire.box import Level
from tabletrace.engine.games.after_the_empire.castle import SIDES, Side
from tabletrace.engine.games.after_the_empire.chapters import abilities, goods
from tabletrace.engine.games.after_the_empire.chapters.decks import TurnInvader, TurnSiege
from tabletrace.engine.games.after_the_empire.chapters.movement import Deployment
from tabletrace.engine.games.after_the_empire.chapters.siege import bombard
from tabletrace.engine.games.after_the_empire.state import Table
from tabletrace.engine.games.after_the_empire.wording import listed, name_of

L = TypeVar("L", bound=Level)


def prepare(table: Table) -> kit.Steps:
    state = table.state
    steps: list[kit.Step[Table]] = [
        kit.Together(tuple((Deployment(seat),) for seat in table.seats)),
        *[TurnInvader("invaders")] * state.face_down,
    ]
    if state.siege is None:
        steps.append(TurnSiege("sieges"))
    return [*steps, Approach()]


def lure(table: Table, seat: kit.Seat) -> int:
    """The gold that the invaders take a player to have."""
    return max(table.state.players[seat].gold, table.state.threat)


def level_for(table: Table, gold: int, levels: Sequence[L]) -> L | None:
    reach = gold if table.follows(rulings.THRESHOLD, "inclusive") else gold - 1
    for level in reversed(levels):
        if level.gold <= reach:
            return level
    return None


def _is_first(table: Table, seat: kit.Seat) -> bool:
    if table.follows(rulings.FIRST, "threat"):
        wealth = {each: lure(table, each) for each in table.seats}
    else:
        wealth = {each: player.gold for each, player in table.state.players.items()}
    return wealth[seat] == max(wealth.values())


class Approach(kit.Auto[Table], frozen=True):
    """Every castle's attack is settled here, before a card's ability can change anyone's gold."""

    rule = rules.MUSTER

    def run(self, table: Table) -> kit.Steps:
        lanes = tuple(
            (
                *_hosts(table, seat),
                *_siege(table, seat),
                *abilities.triggers(table, seat, "battle"),
                Raid(seat),
            )
            for seat in table.seats
        )
        return [kit.Together(lanes, opens_turn=False)]


def _hosts(table: Table, seat: kit.Seat) -> Iterator[kit.Step[Table]]:
    for attack in table.state.attacks:
        host = level_for(table, lure(table, seat), table.box.invaders[attack.card].levels)
        if host and attack.side:
            yield Muster(seat, attack.card, attack.side, host.archers, host.swordsmen)


def _siege(table: Table, seat: kit.Seat) -> Iterator[kit.Step[Table]]:
    state = table.state
    if not (state.siege and (side := state.siege.side)):
        return
    card = table.box.sieges[state.siege.card]
    if assault := level_for(table, lure(table, seat), card.levels):
        damage = assault.damage - goods.perk(table.box, state.players[seat], "siege-shield")
        if damage > 0:
            yield from bombard(table, seat, side, damage)
        if assault.climbers:
            yield RaiseLadders(seat, side, assault.climbers)
    if card.reinforces == "everyone" or (card.reinforces == "first" and _is_first(table, seat)):
        yield Reinforce(seat, state.siege.card, side, 0, state.season)


class Muster(kit.Auto[Table], frozen=True):
    rule = rules.MUSTER
    seat: kit.Seat
    card: str
    side: Side
    archers: int
    swordsmen: int

    def describe(self, table: Table) -> str:
        host = listed({"archers": self.archers, "swordsmen": self.swordsmen})
        return f"{self.card} brings {host} to {name_of(self.seat, self.side)}"

    def run(self, table: Table) -> None:
        invaders = table.state.players[self.seat].invaders[self.side]
        invaders.archers += self.archers
        invaders.swordsmen += self.swordsmen


class Reinforce(Muster, frozen=True):
    rule = rules.REINFORCE


class RaiseLadders(kit.Auto[Table], frozen=True):
    rule = rules.CLIMB
    seat: kit.Seat
    side: Side
    climbers: int

    def describe(self, table: Table) -> str:
        return f"siege: {self.climbers} at a time can climb {name_of(self.seat, self.side)}"

    def run(self, table: Table) -> None:
        table.state.players[self.seat].climbers = self.climbers


class Raid(kit.Auto[Table], frozen=True):
    rule = rules.BURN
    seat: kit.Seat

    def run(self, table: Table) -> kit.Steps:
        player = table.state.players[self.seat]
        attacked = [(side, player.farms[side]) for side in SIDES if player.invaders[side].total()]
        return [
            Burn(self.seat, side) for side, farm in attacked if farm.level and not farm.protected
        ]


class Burn(kit.Auto[Table], frozen=True):
    rule = rules.BURN
    seat: kit.Seat
    side: Side

    def describe(self, table: Table) -> str:
        left = table.state.players[self.seat].farms[self.side].level - 1
        return f"{self.seat}'s {self.side} farm {f'drops to level {left}' if left else 'burns'}"

    def run(self, table: Table) -> None:
        table.state.players[self.seat].farms[self.side].level -= 1
