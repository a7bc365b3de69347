"""Using a tile: who may, with how many workers, at what price, and what it yields."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower import rules, rulings
from tabletrace.engine.games.keyflower.box import Face, TileId
from tabletrace.engine.games.keyflower.chapters.bidding import recolourings
from tabletrace.engine.games.keyflower.chapters.draws import DrawSkill, DrawWorker, TakeGreen
from tabletrace.engine.games.keyflower.chapters.transport import Transport, allowance
from tabletrace.engine.games.keyflower.chapters.workers import (
    Reserve,
    Team,
    check_group,
    check_team,
    from_screen,
    gather,
    withdraw,
)
from tabletrace.engine.games.keyflower.moves import AnyUse, Use, UseMixed
from tabletrace.engine.games.keyflower.pieces import COLOURS, SKILLS, Colour, Price, Resource
from tabletrace.engine.games.keyflower.state import Site, State, Table, Workplace, has_power

MOST_WORKERS = 6

Job = tuple[TileId, Workplace, Price | None, Resource | None]
"""One way to use a tile: the price paid, and the resource chosen."""


def workplaces(table: Table) -> dict[TileId, tuple[Workplace, Face]]:
    """The tiles with an action, and their faces. Whatever changes them must `forget` them."""
    found: dict[TileId, tuple[Workplace, Face]] | None = table.cache.get("workplaces")
    if found is None:
        found = {tile: each for tile, each in _within_reach(table).items() if each[1].has_action}
        table.cache["workplaces"] = found
    return found


def jobs(table: Table) -> list[Job]:
    """Every way to use the `workplaces`. They are forgotten together."""
    found: list[Job] | None = table.cache.get("jobs")
    if found is None:
        found = table.cache["jobs"] = [
            (tile, place, price, choice)
            for tile, (place, face) in workplaces(table).items()
            for price, choice in face.terms
        ]
    return found


def legal_uses(
    table: Table, seat: kit.Seat, reserve: Reserve, among: Iterable[Job]
) -> list[AnyUse]:
    uses: list[AnyUse] = []
    mixes = has_power(table, seat, "use-any-colours")
    free = [(None, reserve)]
    for tile, place, price, choice in among:
        suiting = None if mixes else place.colour
        if not reserve.teams_for[suiting]:
            continue
        least = place.last_use + 1
        most = MOST_WORKERS - place.workers.total() if place.colour else MOST_WORKERS
        if least > most:
            continue
        for purse, left in _purses(table, seat, price, reserve) if price else free:
            for count, colour, groups in left.teams_for[suiting]:
                if least <= count <= most:
                    uses.append(Use(tile, count, colour, groups, price, purse, choice))
            if mixes and place.colour:
                for workers, groups in _mixed_teams(left.teams, least, most):
                    uses.append(UseMixed(tile, workers, groups, price, purse, choice))
    return uses


def is_one_use_a_team(table: Table, seat: kit.Seat, reserve: Reserve) -> bool:
    """Whether a team can do a job in one way at most: it cannot mix colours, or choose a purse."""
    has_purse = reserve.outbid and table.follows(rulings.PAY_WITH_OUTBID, "yes")
    return not has_purse and not has_power(table, seat, "use-any-colours")


def check_use(table: Table, seat: kit.Seat, use: AnyUse) -> Iterator[kit.Refusal]:
    name = table.box.name_of(use.tile)
    if (found := _workplace(table, use.tile)) is None:
        yield rules.USE.refuse(f"{name} {_why_idle(table, use.tile)}")
        return
    (place, face), team = found, use.team
    if not face.has_action:
        yield rules.NO_ACTION.refuse(f"{name} has no action")
    if place.colour is None:
        if len(team) > 1:
            yield rules.USE_COLOUR.refuse(f"The first workers at {name} must share one colour")
    elif list(team) != [place.colour] and not has_power(table, seat, "use-any-colours"):
        yield rules.USE_COLOUR.refuse(f"{name} takes only {place.colour} this season")
    if 0 < use.count <= place.last_use:
        yield rules.MORE_WORKERS.refuse(
            f"{name} was last used with {place.last_use}, so it needs at least "
            f"{place.last_use + 1} workers"
        )
    if (crowd := place.workers.total() + use.count) > MOST_WORKERS:
        yield rules.SIX_WORKERS.refuse(f"{name} would hold {crowd} workers")
    yield from check_team(table, seat, team, use.groups)
    if face.pay or use.price or use.purse:
        yield from _check_price(table, seat, use, face)
    if use.choice not in (face.gain_one_of or (None,)):
        choices = " or ".join(f"'taking {each}'" for each in face.gain_one_of)
        yield rules.CHOICE.refuse(f"{name} {f'needs {choices}' if choices else 'has no choice'}")


def use_tile(table: Table, seat: kit.Seat, use: AnyUse) -> kit.Steps:
    found = _workplace(table, use.tile)
    assert found is not None
    (place, face), team = found, use.team
    gather(table.state, seat, team, use.groups)
    for colour, count in team.items():
        place.workers[colour] += count
    place.colour = place.colour or next(iter(team))
    place.last_use = use.count
    steps = [*recolourings(table.state, use.groups), *_yields(seat, use, face)]
    if use.price:
        # Paying last keeps the price out of the bag or pile that the yield is drawn from.
        steps.append(Pay(seat, use.price, use.purse))
    if face.transport or face.upgrades:
        steps.append(Transport(seat, use.tile, allowance(table, seat, face)))
    return steps


def pays_face_down(table: Table, use: AnyUse) -> bool:
    """Whether the price is a skill of the user's choice, which nobody else sees."""
    found = workplaces(table).get(use.tile)
    return use.price in SKILLS and found is not None and found[1].pay == "any-skill"


class Produce(kit.Auto[Table], frozen=True):
    rule = rules.PRODUCE
    seat: kit.Seat
    tile: TileId
    resource: str
    count: int

    def describe(self, table: Table) -> str:
        name = table.box.tiles[self.tile].name
        return f"{name} yields {self._available(table)} {self.resource} for {self.seat}"

    def run(self, table: Table) -> None:
        player, count = table.state.players[self.seat], self._available(table)
        table.state.supply[self.resource] -= count
        player.stock(
            self.tile if self.tile in player.village else player.home, self.resource, count
        )

    def _available(self, table: Table) -> int:
        return min(self.count, table.state.supply[self.resource])


class Pay(kit.Auto[Table], frozen=True):
    rule = rules.PAY
    seat: kit.Seat
    price: Price
    purse: TileId | None

    def describe(self, table: Table) -> str:
        if self.purse:
            return f"{self.seat} pays with the bid on {table.box.tiles[self.purse].name}"
        return f"{self.seat} pays a {'skill' if self.price in SKILLS else self.price + ' worker'}"

    def run(self, table: Table) -> kit.Next:
        state, player = table.state, table.state.players[self.seat]
        if self.purse:
            lot = state.offer[self.purse]
            count = lot.bids[self.seat].count
            withdraw(lot, self.seat, count)
            state.bag[self.price] += count
            return recolourings(state, [self.purse])
        if self.price in SKILLS:
            player.skills[self.price] -= 1
            state.skill_pile[self.price] += 1
        else:
            player.workers[self.price] -= 1
            state.bag[self.price] += 1
        return None


def _within_reach(table: Table) -> dict[TileId, tuple[Workplace, Face]]:
    """The tiles on offer before winter, and those in the villages."""
    state, tiles = table.state, table.box.tiles
    found: dict[TileId, tuple[Workplace, Face]] = {}
    if state.season != "winter":
        found |= {tile: (lot, tiles[tile].front) for tile, lot in state.offer.items()}
    for player in state.players.values():
        for tile, site in player.village.items():
            found[tile] = site, tiles[tile].face(site.upgraded)
    return found


def _workplace(table: Table, tile: TileId) -> tuple[Workplace, Face] | None:
    """A tile that the rulebook lets workers stand on, though it may have no action.

    It looks first where the tile belongs, so that a verdict does not rest on what is assumed of
    the rest of the table.
    """
    state, printed = table.state, table.box.tiles.get(tile)
    if printed is None:
        return None
    if printed.group == state.season:
        place = _on_offer(state, tile) or _built(state, tile)
    else:
        place = _built(state, tile) or _on_offer(state, tile)
    face = printed.face(isinstance(place, Site) and place.upgraded)
    return (place, face) if place and (face.has_action or printed.takes_workers) else None


def _on_offer(state: State, tile: TileId) -> Workplace | None:
    return None if state.season == "winter" else state.offer.get(tile)


def _built(state: State, tile: TileId) -> Workplace | None:
    for player in state.players.values():
        if tile in player.village:
            return player.village[tile]
    return None


def _yields(seat: kit.Seat, use: AnyUse, face: Face) -> Iterator[kit.Step[Table]]:
    if use.choice:
        yield Produce(seat, use.tile, use.choice, 1)
    for kind, count in face.gain.items():
        if kind == "random-worker":
            yield from [DrawWorker(seat)] * count
        elif kind == "random-skill":
            yield from [DrawSkill(seat)] * count
        elif kind == "green":
            yield TakeGreen(seat, count)
        else:
            yield Produce(seat, use.tile, kind, count)


def _check_price(table: Table, seat: kit.Seat, use: AnyUse, face: Face) -> Iterator[kit.Refusal]:
    state, name, price = table.state, table.box.tiles[use.tile].name, use.price
    accepted: tuple[str | None, ...] = face.prices or (None,)
    if price not in accepted:
        cost = f"1 {face.pay.removeprefix('any-')}" if face.pay else "nothing"
        yield rules.PRICE.refuse(f"{name} costs {cost}, and the move pays {price or 'nothing'}")
    if use.purse:
        if table.follows(rulings.PAY_WITH_OUTBID, "no"):
            yield rules.PAY_FROM_SCREEN.refuse(
                f"{seat}'s bid on {use.purse} cannot pay for {name}", rulings.PAY_WITH_OUTBID
            )
        if use.purse in use.groups:
            yield rules.PAY.refuse(f"The workers from {use.purse} cannot both work and pay")
        else:
            yield from check_group(table, seat, use.purse, [price] if price else [])
    elif price in SKILLS:
        if not state.players[seat].skills[price]:
            yield rules.PAY.refuse(f"{seat} has no {price}")
    elif price in COLOURS:
        placed = max(0, from_screen(state, seat, use.team, use.groups).get(price, 0))
        if state.players[seat].workers[price] <= placed:
            yield rules.PAY.refuse(f"{seat} has no {price} worker left to pay with")


def _why_idle(table: Table, tile: TileId) -> str:
    state = table.state
    if tile in state.offer and table.box.tiles[tile].takes_workers:
        return "is on offer, and cannot be used there in winter"
    built = [each for player in state.players.values() for each in player.village]
    in_play = tile in (*state.offer, *state.boats, *built)
    if tile in table.box.played_in["home"]:
        homes = kit.text.listed(player.home for player in state.players.values())
        return f"is not on the table, where the homes are {homes}"
    return "takes no workers" if in_play else "is not on the table"


def _purses(
    table: Table, seat: kit.Seat, price: Price, reserve: Reserve
) -> list[tuple[TileId | None, Reserve]]:
    """Each way to pay, from the screen or with an outbid group, and the workers that it leaves."""
    if price in SKILLS:
        return [(None, reserve)] if table.state.players[seat].skills[price] else []
    purses: list[tuple[TileId | None, Reserve]] = []
    if price in reserve.less_one:
        purses.append((None, reserve.less_one[price]))
    for purse, colour, _ in reserve.outbid:
        if colour == price and table.follows(rulings.PAY_WITH_OUTBID, "yes"):
            purses.append((purse, reserve.less_group(purse)))
    return purses


@lru_cache(maxsize=256)
def _mixed_teams(
    teams: tuple[Team, ...], least: int, most: int
) -> list[tuple[tuple[Colour, ...], tuple[TileId, ...]]]:
    """The workers and groups of each team of several colours, built up a colour at a time."""
    mixes: list[tuple[tuple[Colour, ...], tuple[TileId, ...]]] = [((), ())]
    for colour in sorted(COLOURS):
        mixes += [
            (workers + (colour,) * count, groups + more)
            for workers, groups in mixes
            for count, each, more in teams
            if each == colour and len(workers) + count <= most
        ]
    return [
        (workers, tuple(sorted(groups)))
        for workers, groups in mixes
        if len(workers) >= least and workers[0] != workers[-1]
    ]
