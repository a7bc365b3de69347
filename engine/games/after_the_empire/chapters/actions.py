"""Phase 1: a turn is one worker, with any free actions before, during and after its action."""

from bisect import insort
from collections.abc import Iterator

from msgspec import structs

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import places, rules, rulings
from tabletrace.engine.games.after_the_empire.box import MARKETS, Cost, Market, Offer, Trade
from tabletrace.engine.games.after_the_empire.chapters import (
    abilities,
    free_actions,
    goods,
    offers,
    trades,
)
from tabletrace.engine.games.after_the_empire.chapters.decks import Restock
from tabletrace.engine.games.after_the_empire.moves import Buy, Send, Use
from tabletrace.engine.games.after_the_empire.state import EMPTY, IDLE, Player, State, Table

Placement = Send | Buy | kit.Pass
_RULES: dict[type, kit.Rule] = {
    Send: rules.SPACE,
    Buy: rules.BUY,
    Use: rules.FREE_ACTION,
    kit.Pass: rules.MUST_PLACE,
}


def next_to_place(state: State, skip: int = 0) -> kit.Seat | None:
    """The first seat with a worker in its Great Hall, from `skip` places after the active one."""
    if not skip and state.players[state.active].workers:
        return state.active
    start = state.order.index(state.active) + skip
    for seat in state.order[start:] + state.order[:start]:
        if state.players[seat].workers or state.players[seat].villagers:
            return seat
    return None


class Placing(kit.Task[Table, Placement | Use], frozen=True):
    """The part of a turn before the worker is placed."""

    rule, accepts = rules.TURN, (Send, Buy, Use, kit.Pass)

    def describe(self, table: Table) -> str:
        player = table.state.players[self.seat]
        return f"place a worker ({player.workers + player.villagers} left), or use a free action"

    def candidates(self, table: Table) -> list[Placement | Use]:
        placements = _placements(table, self.seat)
        moves: list[Placement | Use] = [*placements, *free_actions.available(table, self.seat)]
        if not placements or table.follows(rulings.PASSING, "allowed"):
            moves.append(kit.Pass())
        return moves

    def choices(self, table: Table) -> Iterator[Placement | Use]:
        # Every candidate is legal, and checking each again slows random play by a third.
        return iter(self.candidates(table))

    def faults(self, table: Table, move: Placement | Use) -> Iterator[kit.Refusal]:
        match move:
            case Send():
                return _check_send(table, self.seat, move)
            case Buy():
                return _check_buy(table, self.seat, move)
            case Use():
                return free_actions.check(table, self.seat, move)
            case kit.Pass():
                return _check_pass(table, self.seat)

    def perform(self, table: Table, move: Placement | Use) -> kit.Steps:
        match move:
            case Use():
                return [*free_actions.use(table, self.seat, move), Placing(self.seat)]
            case Send():
                return [*_send(table, self.seat, move), WindDown(self.seat)]
            case Buy():
                return [*_buy(table, self.seat, move), WindDown(self.seat)]
            case kit.Pass():
                _dispatch(table.state.players[self.seat], IDLE)
                return [WindDown(self.seat)]

    def rule_for(self, move: Placement | Use) -> kit.Rule:
        return _RULES[type(move)]


class Turn(Placing, frozen=True):
    opens_turn = True


class WindDown(kit.Auto[Table], frozen=True):
    """The worker is placed. The seat is asked again only if it has a free action to use."""

    rule = rules.TURN
    seat: kit.Seat

    def run(self, table: Table) -> kit.Steps:
        return [
            Finishing(self.seat) if free_actions.available(table, self.seat) else HandOn(self.seat)
        ]


class Finishing(kit.Task[Table, Use], frozen=True):
    rule, accepts, optional = rules.FREE_ACTION, (Use, kit.Done), True

    def describe(self, table: Table) -> str:
        return "use a free action, or be done"

    def candidates(self, table: Table) -> list[Use]:
        return free_actions.available(table, self.seat)

    def choices(self, table: Table) -> Iterator[Use]:
        # Every candidate is legal, and checking each again slows random play by 3%.
        return iter(self.candidates(table))

    def faults(self, table: Table, move: Use) -> Iterator[kit.Refusal]:
        return free_actions.check(table, self.seat, move)

    def perform(self, table: Table, move: Use) -> kit.Steps:
        return [*free_actions.use(table, self.seat, move), WindDown(self.seat)]

    def finish(self, table: Table) -> kit.Steps:
        return [HandOn(self.seat)]


class HandOn(kit.Auto[Table], frozen=True):
    rule = rules.TURN
    seat: kit.Seat

    def describe(self, table: Table) -> str:
        return f"{self.seat}'s turn ends"

    def run(self, table: Table) -> None:
        state = table.state
        state.active = self.seat
        state.active = next_to_place(state, skip=1) or self.seat


def offer_at(table: Table, player: Player, space: str) -> Offer | None:
    """What a worker of this player could do at a board action or a card."""
    if action := table.box.actions.get(space):
        return action.offer
    return offers.ability_of(table, space, "worker") if space in player.cards else None


def trade_at(table: Table, space: str, offer: Offer, options: tuple[str, ...]) -> Trade:
    trade = offer.trade(options)
    if space == "tax" and table.follows(rulings.TAX, "gold-always"):
        gold = max(each.gain.get("gold", 0) for each in offer.trades) * max(1, len(options))
        return structs.replace(trade, gain=trade.gain | {"gold": gold})
    return trade


def capacity(table: Table, space: str) -> int:
    """How many workers a space takes at this player count. A card takes one."""
    printed = table.box.rows[space] if space in MARKETS else table.box.actions.get(space)
    return printed.spaces[len(table.seats) - 2] if printed else 1


def vacancies(table: Table, player: Player, space: str) -> int:
    action = table.box.actions.get(space)
    shared = not action.personal if action else space in MARKETS
    rivals = table.state.players.values() if shared else (player,)
    return capacity(table, space) - sum([each.placed.count(space) for each in rivals])


def price_of(table: Table, player: Player, market: Market, card: str) -> Cost:
    return goods.discounted(table.box, player, market, table.box.holdings[card].cost)


def market_of(table: Table, card: str) -> Market | None:
    for market in MARKETS:
        if card in table.state.display[market]:
            return market
    return None


def _placements(table: Table, seat: kit.Seat) -> list[Send | Buy]:
    state, column = table.state, len(table.seats) - 2
    player = state.players[seat]
    crowd = [space for each in state.players.values() for space in each.placed]
    moves: list[Send | Buy] = [
        Send(space, way)
        for space, offer in _vacant(table, player, crowd)
        for way, price in offer.prices
        if not price or goods.can_pay(player, price)
    ]
    for row in table.box.row:
        if crowd.count(row.id) < row.spaces[column]:
            for card in state.display[row.id]:
                if card != EMPTY and goods.can_pay(player, price_of(table, player, row.id, card)):
                    moves.append(Buy(card))
    return moves


def _vacant(table: Table, player: Player, crowd: list[str]) -> list[tuple[str, Offer]]:
    """The actions and cards that have room for a worker of this player."""
    column, abilities = len(table.seats) - 2, offers.abilities_at(table, "worker")
    spaces: list[tuple[str, Offer]] = []
    for action in table.box.action:
        if (player.placed if action.personal else crowd).count(action.id) < action.spaces[column]:
            spaces.append((action.id, action.offer))
    for card in player.cards:
        if card in abilities and card not in player.placed:
            spaces.append((card, abilities[card]))
    return spaces


def _check_send(table: Table, seat: kit.Seat, move: Send) -> Iterator[kit.Refusal]:
    player = table.state.players[seat]
    if offer := offer_at(table, player, move.space):
        yield from _check_vacancy(table, player, move.space)
        yield from offers.check_trade(table, seat, move.space, offer, move.options)
    else:
        ruling = offers.ruling_on(table, move.space) if move.space in player.cards else None
        yield rules.SPACE.refuse(f"{seat} has no worker space called {move.space}", ruling)


def _check_buy(table: Table, seat: kit.Seat, move: Buy) -> Iterator[kit.Refusal]:
    player = table.state.players[seat]
    if market := market_of(table, move.card):
        yield from _check_vacancy(table, player, market)
        yield from goods.check_payment(seat, player, price_of(table, player, market, move.card))
    else:
        yield rules.BUY.refuse(f"{move.card} is not on display")


def _check_vacancy(table: Table, player: Player, space: str) -> Iterator[kit.Refusal]:
    if vacancies(table, player, space) <= 0:
        workers = kit.text.plural(capacity(table, space), "worker")
        yield rules.VACANT.refuse(f"There is room for {workers} at {space}, and it is full")


def _check_pass(table: Table, seat: kit.Seat) -> Iterator[kit.Refusal]:
    if table.follows(rulings.PASSING, "forbidden") and (moves := _placements(table, seat)):
        message = f"{seat} can still place a worker, as with '{moves[0]}'"
        yield rules.MUST_PLACE.refuse(message, rulings.PASSING)


def _dispatch(player: Player, space: str) -> None:
    """Workers and villagers do the same work, so a villager simply goes last."""
    if player.workers:
        player.workers -= 1
    else:
        player.villagers -= 1
    insort(player.placed, space)


def _send(table: Table, seat: kit.Seat, move: Send) -> kit.Steps:
    player = table.state.players[seat]
    offer = offer_at(table, player, move.space)
    assert offer is not None
    _dispatch(player, move.space)
    trade = trade_at(table, move.space, offer, move.options)
    follow_ups = abilities.triggers_after(table, seat, [move.space, *trade.gain])
    return [*trades.make_trade(table, seat, trade), *follow_ups]


def _buy(table: Table, seat: kit.Seat, move: Buy) -> kit.Steps:
    player, market = table.state.players[seat], market_of(table, move.card)
    assert market is not None
    _dispatch(player, market)
    goods.pay(player, price_of(table, player, market, move.card))
    # Found before the card is owned, so that it does not follow up its own purchase.
    steps: list[kit.Step[Table]] = [*abilities.triggers_after(table, seat, [market])]
    places.row(market).take(table.state, move.card)
    places.owned(seat, market).put(table.state, move.card)
    if "acquire" in table.box.holdings[move.card].ability_at:
        steps.insert(0, abilities.Occasion(seat, "acquire", (move.card,)))
    if table.follows(rulings.DISPLAY_REFILL, "at-once"):
        steps.insert(0, Restock(market))
    return steps
