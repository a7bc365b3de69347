"""What an action or a card offers, and which of its ways a player may take."""

from collections.abc import Iterator

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import rules, rulings
from tabletrace.engine.games.after_the_empire.box import Ability, Moment, Offer, Symbol, Trade
from tabletrace.engine.games.after_the_empire.castle import TOP_LEVEL
from tabletrace.engine.games.after_the_empire.chapters import goods
from tabletrace.engine.games.after_the_empire.moves import Use
from tabletrace.engine.games.after_the_empire.state import Player, Table


def ability_of(table: Table, card: str, when: Moment) -> Ability | None:
    return abilities_at(table, when).get(card)


def abilities_at(table: Table, when: Moment) -> dict[str, Ability]:
    """The cards that act at a moment, as this table reads them."""
    printed, barracks = table.box.abilities, table.box.starting_building.id
    if table.follows(rulings.BARRACKS, "worker") and barracks in printed["free"]:
        if when == "free":
            return {card: each for card, each in printed["free"].items() if card != barracks}
        if when == "worker":
            return printed["worker"] | {barracks: printed["free"][barracks]}
    return printed[when]


def ruling_on(table: Table, card: str) -> kit.Ruling | None:
    """The ruling that says whether this card needs a worker, if one does."""
    start = table.box.starting_building
    return rulings.BARRACKS if card == start.id and "free" in start.ability_at else None


def uses(player: Player, card: str, ability: Ability) -> list[Use]:
    """The ways to use a card that the player can pay for, and that would do something."""
    return [
        Use(card, way)
        for way, price in ability.prices
        if goods.can_pay(player, price) and not _is_futile(player, ability, way)
    ]


def can_take(player: Player, symbol: Symbol) -> bool:
    """Whether a symbol would find something to work on."""
    match symbol:
        case "heal":
            return player.wounded > 0
        case "sow":
            return any(farm.level < TOP_LEVEL for farm in player.farms.values())
        case "protect":
            return any(farm.level and not farm.protected for farm in player.farms.values())
    return True


def _is_futile(player: Player, offer: Offer, options: tuple[str, ...]) -> bool:
    """Options that are combined must each do something."""
    if len(options) > 1:
        return any(_is_futile(player, offer, (name,)) for name in options)
    trade = offer.choices[options]
    return trade.only_tends and not any(can_take(player, symbol) for symbol in trade.gain)


def check_use(table: Table, seat: kit.Seat, move: Use, ability: Ability) -> Iterator[kit.Refusal]:
    yield from check_trade(table, seat, move.card, ability, move.options)
    player = table.state.players[seat]
    if ability.has(move.options) and _is_futile(player, ability, move.options):
        gain = ability.trade(move.options).gain
        deeds = " or ".join(symbol for symbol in gain if not can_take(player, symbol))
        yield rules.TO_EFFECT.refuse(f"{seat} has nothing to {deeds}")


def check_trade(
    table: Table, seat: kit.Seat, name: str, offer: Offer, options: tuple[str, ...]
) -> Iterator[kit.Refusal]:
    known = offer.has(options)
    if options not in offer.choices:
        ways = ", ".join(f"{name} {'+'.join(each)}".strip() for each in offer.choices)
        rule = rules.ONE_OPTION if known else rules.OPTION
        yield rule.refuse(f"The ways to take {name} are: {ways}")
    if known:
        yield from goods.check_payment(seat, table.state.players[seat], offer.trade(options).pay)


def gain_of(player: Player, trade: Trade) -> dict[Symbol, int]:
    if trade.per is None:
        return trade.gain
    times = goods.MEASURES[trade.per](player)
    return {symbol: count * times for symbol, count in trade.gain.items() if times}
