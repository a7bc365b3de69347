"""Phase 2, the fighting: volley, movement and melee, round after round in every castle at once."""

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import rules, rulings
from tabletrace.engine.games.after_the_empire.box import Box
from tabletrace.engine.games.after_the_empire.castle import FLANKS, SIDES, Side
from tabletrace.engine.games.after_the_empire.chapters import abilities
from tabletrace.engine.games.after_the_empire.chapters.casualties import Climbing, Killing, Losing
from tabletrace.engine.games.after_the_empire.chapters.goods import perk
from tabletrace.engine.games.after_the_empire.chapters.movement import Manoeuvre, Regrouping
from tabletrace.engine.games.after_the_empire.chapters.sacking import Sack
from tabletrace.engine.games.after_the_empire.chapters.siege import Strike
from tabletrace.engine.games.after_the_empire.state import Invaders, Player, Table, Units
from tabletrace.engine.games.after_the_empire.wording import listed, name_of

TOWER_DAMAGE = {"wood": 1, "stone": 2}


def fight(table: Table) -> kit.Steps:
    besieged = [seat for seat in table.seats if table.state.players[seat].besieged]
    return [
        kit.Together(tuple((Manoeuvre(seat), Round(seat)) for seat in besieged)),
        *(Survive(seat) for seat in table.seats if seat not in besieged),
        *map(StandDown, table.seats),
    ]


def tower_fire(box: Box, player: Player, side: Side) -> int:
    fire = 0
    for corner in FLANKS[side]:
        if (tower := player.castle[corner]).works:
            fire += TOWER_DAMAGE[tower.material] + perk(box, player, "tower-damage")
    return fire


def _is_overrun(player: Player) -> bool:
    return player.invaders["courtyard"].total() > 0 and not player.units["courtyard"].total()


def attacked(player: Player) -> list[Side]:
    return [side for side in SIDES if player.invaders[side].total()]


def incursions(table: Table, seat: kit.Seat, sides: list[Side]) -> kit.Steps:
    """The invaders at these sides walk in or climb, where they can."""
    player, siege = table.state.players[seat], table.state.siege
    may_climb = player.battle_round == 1 or table.follows(rulings.CLIMBERS, "every-round")
    steps: list[kit.Step[Table]] = []
    for side in sides:
        if not player.castle[side].stands:
            steps.append(Enter(seat, side))
        elif may_climb and siege and siege.side == side:
            steps += Climbing(seat, side, player.climbers).steps(table)
    return steps


def melee(table: Table, seat: kit.Seat) -> list[kit.Step[Table]]:
    player = table.state.players[seat]
    steps: list[kit.Step[Table]] = [
        Batter(seat, side, player.invaders[side].total()) for side in attacked(player)
    ]
    if player.invaders["courtyard"].total():
        steps.insert(len(steps) if walls_come_first(table) else 0, Melee(seat))
    return steps


def walls_come_first(table: Table) -> bool:
    return table.follows(rulings.MELEE_ORDER, "walls-first")


class BattleStep(kit.Auto[Table], frozen=True):
    seat: kit.Seat

    def heading(self, table: Table, part: str) -> str:
        return f"round {table.state.players[self.seat].battle_round}, {part}"


class Round(BattleStep, frozen=True):
    rule = rules.ROUND

    def describe(self, table: Table) -> str:
        number = table.state.players[self.seat].battle_round + 1
        return f"round {number} of {self.seat}'s battle begins"

    def run(self, table: Table) -> kit.Steps:
        player = table.state.players[self.seat]
        player.battle_round += 1
        # No hit crosses to another side, so side after side is the same as all at once.
        return [*[Volley(self.seat, side) for side in attacked(player)], Advance(self.seat)]


class Volley(BattleStep, frozen=True):
    """Both sides' hits are counted before anyone falls."""

    rule = rules.VOLLEY
    side: Side

    def describe(self, table: Table) -> str:
        dealt, taken = self._hits(table)
        place = name_of(self.seat, self.side)
        return f"{self.heading(table, 'volley')}: {place} deals {dealt} and takes {taken}"

    def run(self, table: Table) -> kit.Steps:
        dealt, taken = self._hits(table)
        return [
            *Killing(self.seat, self.side, dealt).steps(table),
            *Losing(self.seat, self.side, taken).steps(table),
        ]

    def _hits(self, table: Table) -> tuple[int, int]:
        box, player = table.box, table.state.players[self.seat]
        units = player.units[self.side]
        marksmen = min(units.soldiers, perk(box, player, "marksmen")) if units.soldiers else 0
        dealt = units.total() + marksmen + tower_fire(box, player, self.side)
        return dealt, player.invaders[self.side].archers


class Advance(BattleStep, frozen=True):
    """The invaders' half of the movement step."""

    rule = rules.ROUND

    def pictured_as(self, table: Table) -> str:
        return f"{self.seat}'s castle in {self.heading(table, 'after the volley')}"

    def run(self, table: Table) -> kit.Steps:
        player = table.state.players[self.seat]
        if not player.besieged:
            return [Survive(self.seat)]
        return [*incursions(table, self.seat, attacked(player)), Respond(self.seat)]


class Enter(BattleStep, frozen=True):
    rule = rules.ENTER
    side: Side

    def describe(self, table: Table) -> str:
        host = listed(table.state.players[self.seat].invaders[self.side].tally())
        place = name_of(self.seat, self.side)
        return f"{self.heading(table, 'movement')}: {place} is open and lets in {host}"

    def run(self, table: Table) -> None:
        invaders = table.state.players[self.seat].invaders
        invaders["courtyard"].add(invaders[self.side].tally())
        invaders[self.side] = Invaders()


class Respond(BattleStep, frozen=True):
    """The defender's half of the movement step, and then the melee."""

    rule = rules.ROUND

    def run(self, table: Table) -> kit.Steps:
        seat, player = self.seat, table.state.players[self.seat]
        if table.follows(rulings.SACK_CHECK, "on-entry") and _is_overrun(player):
            return [Sack(seat)]
        if (player.soldiers or player.mercenaries) and player.walls:
            return [Regrouping(seat), *melee(table, seat), Verdict(seat)]
        return [*melee(table, seat), Verdict(seat)]


class Batter(Strike, frozen=True):
    rule = rules.BATTER

    def describe(self, table: Table) -> str:
        return f"round {table.state.players[self.seat].battle_round}, melee: {self.outcome(table)}"


class Melee(BattleStep, frozen=True):
    rule = rules.MELEE

    def describe(self, table: Table) -> str:
        dealt, taken = self._hits(table)
        place = name_of(self.seat, "courtyard")
        return f"{self.heading(table, 'melee')}: {place} deals {dealt} and takes {taken}"

    def run(self, table: Table) -> kit.Steps:
        dealt, taken = self._hits(table)
        return [
            *Killing(self.seat, "courtyard", dealt).steps(table),
            *Losing(self.seat, "courtyard", taken).steps(table),
        ]

    def _hits(self, table: Table) -> tuple[int, int]:
        player = table.state.players[self.seat]
        units = player.units["courtyard"]
        champions = min(units.soldiers, perk(table.box, player, "champions"))
        return units.total() + champions, player.invaders["courtyard"].total()


class Verdict(BattleStep, frozen=True):
    rule = rules.ROUND

    def pictured_as(self, table: Table) -> str:
        return f"{self.seat}'s castle in {self.heading(table, 'after the melee')}"

    def run(self, table: Table) -> kit.Steps:
        player = table.state.players[self.seat]
        if _is_overrun(player):
            return [Sack(self.seat)]
        return [Round(self.seat) if player.besieged else Survive(self.seat)]


class Survive(BattleStep, frozen=True):
    rule = rules.SURVIVE

    def describe(self, table: Table) -> str:
        return f"{self.seat} survives"

    def run(self, table: Table) -> kit.Steps:
        table.state.players[self.seat].battle_round = 0
        return abilities.triggers(table, self.seat, "survive")


class StandDown(BattleStep, frozen=True):
    rule = rules.STAND_DOWN

    def describe(self, table: Table) -> str:
        return f"{self.seat} stands down"

    def run(self, table: Table) -> None:
        player = table.state.players[self.seat]
        player.movement = player.climbers = 0
        player.units["courtyard"] = Units(player.soldiers, player.mercenaries)
        for side in SIDES:
            player.units[side] = Units()
