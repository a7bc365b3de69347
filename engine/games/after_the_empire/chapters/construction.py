"""A visit to the storehouse: building, upgrading, repairing and restoring."""

from collections.abc import Iterator

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import rules
from tabletrace.engine.games.after_the_empire.box import Box, Cost, Market
from tabletrace.engine.games.after_the_empire.castle import (
    CORNERS,
    FITTING,
    GATES,
    SITES,
    UPGRADES,
    WALLS,
    Piece,
    Site,
)
from tabletrace.engine.games.after_the_empire.chapters import goods
from tabletrace.engine.games.after_the_empire.chapters.free_actions import Interruptible
from tabletrace.engine.games.after_the_empire.moves import (
    Build,
    Extinguish,
    Repair,
    Restore,
    Upgrade,
    Use,
)
from tabletrace.engine.games.after_the_empire.state import Fortification, Player, Table

Work = Build | Upgrade | Repair | Extinguish | Restore

MOST_WALLS, MOST_GATES = 3, 1
EXTINGUISHING: Cost = {"stone": 2}
RESTORING: dict[Market, Cost] = {"buildings": {"iron": 1}, "refugees": {"food": 2}}
_RULES: dict[type, kit.Rule] = {
    Build: rules.BUILD,
    Upgrade: rules.UPGRADE,
    Repair: rules.REPAIR,
    Extinguish: rules.EXTINGUISH,
    Restore: rules.RESTORE,
    Use: rules.FREE_ACTION,
    kit.Done: rules.CONSTRUCTION,
}


class Construction(Interruptible[Work], frozen=True):
    rule, optional = rules.CONSTRUCTION, True
    accepts = (Build, Upgrade, Repair, Extinguish, Restore, Use, kit.Done)

    def describe(self, table: Table) -> str:
        return "build, upgrade, repair or restore, or be done"

    def candidates(self, table: Table) -> list[Work]:
        return affordable_works(table.box, table.state.players[self.seat])

    def choices(self, table: Table) -> Iterator[Work]:
        # Every candidate is legal, and checking each again slows random play by 7%.
        return iter(self.candidates(table))

    def faults(self, table: Table, move: Work) -> Iterator[kit.Refusal]:
        box, player = table.box, table.state.players[self.seat]
        if obstacle := _obstacle(box, player, move):
            yield self.rule_for(move).refuse(obstacle)
            return
        if isinstance(move, Build) and (standing := player.castle[move.site]).stands:
            stone = UPGRADES[standing.piece]
            yield rules.SAME_KIND.refuse(f"The {standing.piece} at {move.site} becomes a {stone}")
        if isinstance(move, Build) and _at_limit(player, move.piece):
            kind = f"{MOST_WALLS} walls" if move.piece in WALLS else "a gate"
            yield rules.LIMIT.refuse(f"{self.seat} has {kind} already")
        yield from goods.check_payment(self.seat, player, cost_of(box, player, move))

    def perform(self, table: Table, move: Work) -> kit.Steps:
        carry_out(table.box, table.state.players[self.seat], move)
        return [self]

    def resumed(self) -> kit.Step[Table]:
        return self

    def rule_for(self, move: Work) -> kit.Rule:
        return _RULES[type(move)]


def new_piece(box: Box, piece: Piece) -> Fortification:
    return Fortification(piece, box.blueprints[piece].cubes)


def affordable_works(box: Box, player: Player) -> list[Work]:
    """What goes on each kind of site is found once, since random play and bots list these often."""
    new: dict[tuple[Piece, ...], list[Piece]] = {}
    works: list[Work] = []
    for site in SITES:
        standing = player.castle[site]
        if not standing.stands:
            if (fitting := FITTING[site]) not in new:
                new[fitting] = [piece for piece in fitting if _can_build(box, player, piece)]
            for piece in new[fitting]:
                works.append(Build(piece, site))
        elif not standing.burning:
            if gaps := _gaps(box, standing):
                for cubes in range(min(gaps, goods.held(player, standing.material))):
                    works.append(Repair(site, cubes + 1))
            stone = UPGRADES.get(standing.piece)
            if stone and goods.can_pay(player, _price(box, player, stone, replacing=True)):
                works.append(Upgrade(site))
    for corner in CORNERS:
        if player.castle[corner].burning and goods.can_pay(player, EXTINGUISHING):
            works.append(Extinguish(corner))
    for work in map(Restore, player.damaged):
        if goods.can_pay(player, cost_of(box, player, work)):
            works.append(work)
    return works


def _can_build(box: Box, player: Player, piece: Piece) -> bool:
    return goods.can_pay(player, _price(box, player, piece)) and not _at_limit(player, piece)


def cost_of(box: Box, player: Player, work: Work) -> Cost:
    match work:
        case Build():
            return _price(box, player, work.piece, replacing=player.castle[work.site].stands)
        case Upgrade():
            return _price(box, player, UPGRADES[player.castle[work.site].piece], replacing=True)
        case Repair():
            return {player.castle[work.site].material: work.cubes}
        case Extinguish():
            return EXTINGUISHING
        case Restore():
            return RESTORING["buildings" if work.card in player.buildings else "refugees"]


def _price(box: Box, player: Player, piece: Piece, *, replacing: bool = False) -> Cost:
    blueprint = box.blueprints[piece]
    cost = blueprint.upgrade_cost if replacing else blueprint.cost
    return goods.discounted(box, player, "fortifications", cost)


def carry_out(box: Box, player: Player, work: Work) -> None:
    goods.pay(player, cost_of(box, player, work))
    match work:
        case Build(piece, site):
            _erect(box, player, piece, site)
        case Upgrade(site):
            _erect(box, player, UPGRADES[player.castle[site].piece], site)
        case Repair(site, cubes):
            player.castle[site].cubes += cubes
        case Extinguish(corner):
            player.castle[corner].burning = False
        case Restore(card):
            (player.extra_damage if card in player.extra_damage else player.damaged).remove(card)


def _erect(box: Box, player: Player, piece: Piece, site: Site) -> None:
    player.wood += player.castle[site].cubes
    player.castle[site] = new_piece(box, piece)


def _obstacle(box: Box, player: Player, work: Work) -> str | None:
    """Why the work cannot be done at any price."""
    if isinstance(work, Restore):
        return None if work.card in player.damaged else f"{work.card} is not a damaged card here"
    standing = player.castle[work.site]
    name = f"The {standing.piece} at {work.site}"
    match work:
        case Build(piece, site) if piece not in FITTING[site]:
            return f"A {piece} does not go at {site}"
        case Build(piece):
            is_clear = not standing.stands or _changes_kind(standing, piece)
            return None if is_clear else f"{name} is in the way"
        case _ if not standing.stands:
            return f"Nothing stands at {work.site}"
        case Upgrade() if standing.piece not in UPGRADES:
            return f"{name} is stone already"
        case Extinguish() if not standing.burning:
            return f"{name} is not burning"
        case Repair() if standing.burning:
            return f"{name} is burning, and must be extinguished first"
        case Repair(_, cubes) if not 0 < cubes <= _gaps(box, standing):
            slots = kit.text.plural(_gaps(box, standing), "empty slot")
            return f"{name} has {slots}, so it cannot be repaired with {cubes}"
    return None


def _changes_kind(standing: Fortification, piece: Piece) -> bool:
    """Whether `piece` would put a stone gate for a wooden wall, or a stone wall for a gate."""
    return (standing.piece, piece) in (("wood-wall", "stone-gate"), ("wood-gate", "stone-wall"))


def _gaps(box: Box, standing: Fortification) -> int:
    return box.blueprints[standing.piece].cubes - standing.cubes


def _at_limit(player: Player, piece: Piece) -> bool:
    for kind, most in ((WALLS, MOST_WALLS), (GATES, MOST_GATES)):
        if piece in kind:
            return sum([each.piece in kind for each in player.castle.values()]) >= most
    return False
