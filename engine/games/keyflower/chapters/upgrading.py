"""Upgrading a tile, and the ways to pay for it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower import rules
from tabletrace.engine.games.keyflower.box import Tile, TileId
from tabletrace.engine.games.keyflower.moves import Upgrade
from tabletrace.engine.games.keyflower.pieces import FAMILY_OF, RESOURCES, SKILLS
from tabletrace.engine.games.keyflower.state import Table, forget, has_power

Payment = tuple[Upgrade, Mapping[str, int], Mapping[str, int]]
"""An upgrade, with the resources and the skills that it spends."""


def legal_upgrades(table: Table, seat: kit.Seat) -> list[Upgrade]:
    player, tiles = table.state.players[seat], table.box.tiles
    wild = has_power(table, seat, "wild-upgrades")
    return [
        move
        for tile, site in player.village.items()
        if tiles[tile].upgrade_cost and not site.upgraded
        if site.resources.total() >= tiles[tile].resources_to_upgrade
        for move, resources, skills in payments(tiles[tile], wild)
        if site.resources.covers(resources) and player.skills.covers(skills)
    ]


def check_upgrade(table: Table, seat: kit.Seat, move: Upgrade) -> Iterator[kit.Refusal]:
    player, name = table.state.players[seat], table.box.name_of(move.tile)
    site = player.village.get(move.tile)
    if site is None:
        yield rules.UPGRADE.refuse(f"{name} is not in {seat}'s village")
        return
    tile = table.box.tiles[move.tile]
    if site.upgraded or not tile.upgrade_cost:
        reason = "is already upgraded" if site.upgraded else "has no upgrade"
        yield rules.UPGRADE.refuse(f"{name} {reason}")
        return
    wild = has_power(table, seat, "wild-upgrades")
    if all(move != payment[0] for payment in payments(tile, wild)):
        cost = kit.text.tally(tile.upgrade_cost).replace("any-", "")
        paid = kit.text.tally(Counter(move.payment), "nothing")
        yield rules.COST.refuse(f"Upgrading {name} costs {cost}, and the move pays {paid}")
    for kind, count in Counter(move.payment).items():
        if kind in SKILLS and player.skills[kind] < count:
            yield rules.AT_HAND.refuse(f"{seat} has {player.skills[kind]} {kind}, not {count}")
        elif kind in RESOURCES and site.resources[kind] < count:
            yield rules.AT_HAND.refuse(f"{name} holds {site.resources[kind]} {kind}, not {count}")


def upgrade(table: Table, seat: kit.Seat, move: Upgrade) -> None:
    state, player = table.state, table.state.players[seat]
    for kind in move.payment:
        if kind in SKILLS:
            player.skills[kind] -= 1
            state.skill_pile[kind] += 1
        else:
            player.stock(move.tile, kind, -1)
            state.supply[kind] += 1
    player.village[move.tile].upgraded = True
    forget(table, "workplaces", "jobs")


def pays_face_down(table: Table, move: Upgrade) -> bool:
    """Whether the cost has a skill of the payer's choice, which nobody else sees."""
    tile = table.box.tiles.get(move.tile)
    return tile is not None and "any-skill" in tile.upgrade_cost


def payments(tile: Tile, wild: bool) -> Sequence[Payment]:
    """Every way to meet a tile's upgrade cost. If `wild`, any resource replaces any other."""
    return _payments(tile.id, tuple(tile.upgrade_cost.items()), wild) if tile.upgrade_cost else ()


@lru_cache(maxsize=256)
def _payments(tile: TileId, cost: tuple[tuple[str, int], ...], wild: bool) -> list[Payment]:
    resources = {word: count for word, count in cost if FAMILY_OF[word] == "resources"}
    skills = {word: count for word, count in cost if FAMILY_OF[word] == "skills"}
    handfuls = product(
        combinations_with_replacement(RESOURCES, sum(resources.values())),
        combinations_with_replacement(SKILLS, sum(skills.values())),
    )
    return [
        (Upgrade(tile, tuple(sorted((*goods, *tools)))), Counter(goods), Counter(tools))
        for goods, tools in handfuls
        if (wild or _meets(goods, resources)) and _meets(tools, skills)
    ]


def _meets(handful: Sequence[str], cost: Mapping[str, int]) -> bool:
    """Whether a handful of the right size has each named kind, or gold to spare in its place."""
    spare_gold = handful.count("gold") - cost.get("gold", 0)
    named = (kind for kind in cost if kind != "gold" and not kind.startswith("any-"))
    return sum(max(0, cost[kind] - handful.count(kind)) for kind in named) <= spare_gold
