"""How the greedy bot fights: a formation to aim for, and the moves that bring it nearer."""

from collections.abc import Sequence

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire.castle import PLACES, Place
from tabletrace.engine.games.after_the_empire.chapters.battle import tower_fire
from tabletrace.engine.games.after_the_empire.chapters.preparation import level_for, lure
from tabletrace.engine.games.after_the_empire.moves import Deploy, March
from tabletrace.engine.games.after_the_empire.state import View

Formation = dict[Place, int]


def appraise_marches(view: View, seat: kit.Seat, moves: Sequence[kit.Move]) -> list[float]:
    """A move is worth the units that it takes from a surplus to a shortfall."""
    player = view.state.players[seat]
    wanted = _formation(view, seat)
    spare = {place: player.units[place].total() - wanted[place] for place in PLACES}

    def worth(count: int, unit: str, origin: Place, goal: Place) -> float:
        if count > spare[origin] or count > -spare[goal]:
            return -1
        # Mercenaries go where the blows fall, because they leave anyway.
        exposed = goal == "courtyard" or player.invaders[goal].archers > 0
        return count + 10 if unit == ("mercenaries" if exposed else "soldiers") else count

    return [
        worth(move.count, move.unit, move.origin, move.goal) if isinstance(move, March)
        else worth(move.count, move.unit, "courtyard", move.side) if isinstance(move, Deploy)
        else 0
        for move in moves
    ]  # fmt: skip


def _formation(view: View, seat: kit.Seat) -> Formation:
    player = view.state.players[seat]
    wanted = dict.fromkeys(PLACES, 0)
    free = player.soldiers + player.mercenaries
    if inside := player.invaders["courtyard"].total():
        wanted["courtyard"] = min(free, inside + 1)
    unmet = _targets(view, seat) or {"courtyard": 0}
    for _ in range(free - wanted["courtyard"]):
        post = max(unmet, key=unmet.__getitem__)
        wanted[post] += 1
        unmet[post] -= 1
    return wanted


def _targets(view: View, seat: kit.Seat) -> Formation:
    """How many invaders each wall is likely to have left for units to shoot at."""
    player = view.state.players[seat]
    targets: Formation = {}
    besieged = player.besieged
    for side in player.walls:
        invaders = player.invaders[side].total()
        # The coming melee brings down a wall that is outnumbered, and with it anyone put there.
        will_fall = player.battle_round and invaders > player.castle[side].cubes
        if (invaders or not besieged) and not will_fall:
            targets[side] = invaders - tower_fire(view.box, player, side)
    if not besieged:
        for attack in view.state.attacks:
            host = level_for(view, lure(view, seat), view.box.invaders[attack.card].levels)
            if host and attack.side in targets:
                targets[attack.side] += host.archers + host.swordsmen
    return targets
