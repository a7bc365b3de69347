"""What a player holds and can count: goods, costs, discounts and the standing perks of cards."""

from collections.abc import Callable, Iterator

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import rules
from tabletrace.engine.games.after_the_empire.box import Box, Cost, Good, Measure, Perk, Purchase
from tabletrace.engine.games.after_the_empire.castle import (
    GATES,
    PIECES,
    TOWERS,
    UPGRADES,
    WALLS,
)
from tabletrace.engine.games.after_the_empire.moves import UNITS
from tabletrace.engine.games.after_the_empire.state import Player
from tabletrace.engine.games.after_the_empire.wording import listed


def held(player: Player, good: Good) -> int:
    """Units are hired into the courtyard and paid out of it."""
    count: int = getattr(player.units["courtyard"] if good in UNITS else player, good)
    return count


def add(player: Player, good: Good, count: int) -> None:
    holder = player.units["courtyard"] if good in UNITS else player
    setattr(holder, good, getattr(holder, good) + count)


def can_pay(player: Player, cost: Cost) -> bool:
    for good in cost:  # noqa: SIM110 (the hottest loop; a generator doubles it)
        if held(player, good) < cost[good]:
            return False
    return True


def pay(player: Player, cost: Cost) -> None:
    for good, count in cost.items():
        add(player, good, -count)


def check_payment(seat: kit.Seat, player: Player, cost: Cost) -> Iterator[kit.Refusal]:
    if not can_pay(player, cost):
        lack = {good: max(0, count - held(player, good)) for good, count in cost.items()}
        yield rules.PAY.refuse(f"That costs {listed(cost)}, and {seat} is {listed(lack)} short")


def discounted(box: Box, player: Player, purchase: Purchase, cost: Cost) -> Cost:
    for card, discount in box.discounts[purchase].items():
        if card in player.buildings or card in player.refugees:
            cost = {
                good: left
                for good, due in cost.items()
                if (left := due - discount.get(good, 0)) > 0
            }
    return cost


def perk(box: Box, player: Player, name: Perk) -> int:
    total = 0
    for card, count in box.perks[name].items():
        if card in player.buildings or card in player.refugees:
            total += count
    return total


def _working(*pieces: str) -> Callable[[Player], int]:
    return lambda player: sum(
        [each.piece in pieces and not each.burning for each in player.castle.values()]
    )


MEASURES: dict[Measure, Callable[[Player], int]] = {
    "gold": lambda player: player.gold,
    "food": lambda player: player.food,
    "wood": lambda player: player.wood,
    "stone": lambda player: player.stone,
    "iron": lambda player: player.iron,
    "soldiers": lambda player: player.soldiers + player.wounded,
    "wounded": lambda player: player.wounded,
    "mercenaries": lambda player: player.mercenaries,
    "buildings": lambda player: len(player.buildings),
    "refugees": lambda player: len(player.refugees),
    "damaged-cards": lambda player: len(player.damaged),
    "banners": lambda player: len(player.banners),
    "farms": lambda player: sum([farm.level > 0 for farm in player.farms.values()]),
    "level-2-farms": lambda player: sum(farm.level == 2 for farm in player.farms.values()),
    "fortifications": _working(*PIECES),
    "stone-fortifications": _working(*UPGRADES.values()),
    "walls": _working(*WALLS, *GATES),
    "stone-walls": _working("stone-wall", "stone-gate"),
    "towers": _working(*TOWERS),
    "stone-towers": _working("stone-tower"),
    "cubes": lambda player: sum(each.cubes for each in player.castle.values()),
}
