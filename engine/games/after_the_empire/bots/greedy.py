"""The greedy bot: it prices everything in gold, and pays more for defence while it feels weak."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import moves as m
from tabletrace.engine.games.after_the_empire.bots.tactics import appraise_marches
from tabletrace.engine.games.after_the_empire.box import Holding, Symbol, Trade
from tabletrace.engine.games.after_the_empire.castle import SIDES, TOWERS, UPGRADES
from tabletrace.engine.games.after_the_empire.chapters import (
    actions,
    construction,
    offers,
    scoring,
    trades,
)
from tabletrace.engine.games.after_the_empire.chapters.goods import MEASURES
from tabletrace.engine.games.after_the_empire.chapters.preparation import level_for, lure
from tabletrace.engine.games.after_the_empire.chapters.reset import SEASONS
from tabletrace.engine.games.after_the_empire.chapters.upkeep import crop, mouths
from tabletrace.engine.games.after_the_empire.state import Fortification, Player, View
from tabletrace.engine.games.after_the_empire.wording import K

CAUTION = 1.3
"""The strength that the bot wants for each invader that it expects."""
_STRENGTH = {"wood-tower": 1.2, "stone-tower": 2.6}
_STORES = frozenset({"gold", "food", "wood", "stone", "iron"})
"""The goods that are worth their price and no more."""


def appraise(view: View, moves: Sequence[kit.Move]) -> list[float]:
    assert view.seat is not None
    kinds = set(map(type, moves))
    if m.Deploy in kinds or m.March in kinds:
        return appraise_marches(view, view.seat, moves)
    if m.First in kinds:
        cards = [view.box.holdings[move.card] for move in moves if isinstance(move, m.First)]
        return [-sum(_waits_for(card, other) for other in cards) for card in cards]
    steward = Steward(view, view.seat)
    return [steward.appraise(move) for move in moves]


def _waits_for(card: Holding, other: Holding) -> bool:
    """A card that counts, builds or protects does best after those that give it the means."""
    return other is not card and any(
        trades.affects(first, second) for first in other.abilities for second in card.abilities
    )


def strength_of(standing: Fortification) -> float:
    """A piece's share of the defence, counted in units."""
    if not standing.works:
        return 0
    return _STRENGTH.get(standing.piece, 0.8 + 0.15 * standing.cubes)


def _average_host(view: View, gold: int) -> float:
    """How many invaders a card sends against so much gold."""
    known: dict[int, float] = view.cache.setdefault("hosts", {})
    if gold not in known:
        hosts = [level_for(view, gold, card.levels) for card in view.box.invader]
        total = sum(host.archers + host.swordsmen for host in hosts if host)
        known[gold] = total / max(1, len(hosts))
    return known[gold]


def _draft_of(player: Player) -> Player:
    """A copy of all that construction changes."""
    return replace(
        player,
        castle={site: replace(standing) for site, standing in player.castle.items()},
        units=player.units | {"courtyard": replace(player.units["courtyard"])},
        damaged=list(player.damaged),
        extra_damage=list(player.extra_damage),
    )


class Steward:
    """One seat's outlook at one decision."""

    def __init__(self, view: View, seat: kit.Seat) -> None:
        self.view, self.seat, self.box = view, seat, view.box
        self.player = view.state.players[seat]
        self.seasons_left = SEASONS - view.state.season

    def appraise(self, move: kit.Move) -> float:
        view, player = self.view, self.player
        match move:
            case m.Send():
                offer = actions.offer_at(view, player, move.space)
                assert offer is not None
                trade = actions.trade_at(view, move.space, offer, move.options)
                # Nobody can take the storehouse away, so materials are gathered first.
                early = "construction" in trade.gain and player.workers + player.villagers > 1
                return self._trade(trade) * (0.3 if early else 1)
            case m.Buy(card):
                market = actions.market_of(view, card)
                assert market is not None
                price = self._goods(actions.price_of(view, player, market, card))
                return self._card(self.box.holdings[card]) - price
            case m.Use(card, options):
                ways = [each.choices.get(options) for each in self.box.holdings[card].abilities]
                worth = max(self._trade(trade) for trade in ways if trade)
                # A free action costs no worker, so any that gains comes before the placement.
                return 100 + worth if worth > 0 else -100
            case m.Welcome(card):
                return self._card(self.box.holdings[card])
            case m.Build() | m.Upgrade() | m.Repair() | m.Extinguish() | m.Restore():
                return self._work(player, move)
            case m.Sow(side):
                return -player.farms[side].level - self._danger(side)
            case m.Protect(side):
                return self._danger(side) - player.farms[side].level
            case m.Discard(card):
                objective = self.box.objectives[card]
                return -objective.reward - scoring.reward(view, player, objective)
            case m.Damage(card) if card in player.damaged:
                return 1
            case m.Damage(card):
                return -self.box.holdings[card].value
            case m.Heal(count) | m.Kill(count) | m.Climb(count) | m.Lose(_, count):
                return count
        return 0

    @cached_property
    def shortfall(self) -> float:
        """How far the castle is from feeling safe this season, in units, if it is."""
        view, player = self.view, self.player
        if view.state.phase in ("income", "harvest"):
            return 0
        average = _average_host(view, lure(view, self.seat))
        expected = average * (len(view.state.attacks) + view.state.face_down)
        expected += view.state.season / 2
        strength = (
            player.soldiers + player.mercenaries + sum(map(strength_of, player.castle.values()))
        )
        return max(0, CAUTION * expected + 2 - strength)

    @cached_property
    def prices(self) -> dict[str, float]:
        player, lasting = self.player, min(1, 0.25 + self.seasons_left / 3)
        hungry = mouths(self.box, player) + 1 > player.food + crop(player) / 2
        return {
            "gold": 1,
            "food": 0.9 if hungry else 0.35 * lasting,
            "wood": lasting * (0.75 if player.wood < 6 else 0.3),
            "stone": lasting * (1.7 if player.stone < 8 else 0.5),
            "iron": lasting * (1.4 if player.iron < 2 else 0.6),
            "soldiers": 2 * lasting - (0.5 if hungry else 0),
            "mercenaries": 0,
            "movement": 0.2,
        }

    def _defence(self, strength: float) -> float:
        """What this much more strength is worth in the coming battle."""
        return 2.2 * min(strength, self.shortfall) + 0.1 * strength if strength else 0

    def _goods(self, counts: Mapping[K, int]) -> float:
        prices, worth = self.prices, 0.0
        for name, count in counts.items():
            worth += prices.get(name, 0) * count
        return worth

    def _trade(self, trade: Trade) -> float:
        gain = offers.gain_of(self.player, trade)
        worth = self._goods(gain) - self._goods(trade.pay)
        if _STORES.issuperset(gain) and _STORES.issuperset(trade.pay):
            return worth
        healed = min(gain.get("heal", 0), self.player.wounded)
        units = healed + gain.get("soldiers", 0) + gain.get("mercenaries", 0)
        units -= trade.pay.get("soldiers", 0) + trade.pay.get("mercenaries", 0)
        worth += self._defence(units)
        return worth + healed * self.prices["soldiers"] + self._deeds(gain)

    def _deeds(self, gain: Mapping[Symbol, int]) -> float:
        player, worth = self.player, 0.0
        if "sow" in gain:
            burnt = len(SIDES) - MEASURES["farms"](player)
            sown = min(gain["sow"], 2 * len(SIDES) - crop(player))
            worth = 0.6 * sown + 0.3 * min(sown, burnt)
        worth += 0.5 * gain.get("protect", 0)
        if "objectives" in gain:
            worth += 2
        if "construction" in gain:
            worth += self._visit
        return worth

    def _card(self, card: Holding) -> float:
        powers = len(card.abilities) + len(card.perks) + len(card.discounts)
        return card.value + 1 + 0.7 * powers * self.seasons_left

    @cached_property
    def _visit(self) -> float:
        """The worth of all the work that a visit to the storehouse would do."""
        draft, total = _draft_of(self.player), 0.0
        while works := construction.affordable_works(self.box, draft):
            worths = [self._work(draft, work) for work in works]
            best = works[worths.index(worth := max(worths))]
            if worth <= 0:
                break
            total += worth
            construction.carry_out(self.box, draft, best)
        return total

    def _work(self, player: Player, work: construction.Work) -> float:
        price = self._goods(construction.cost_of(self.box, player, work)) / 2
        if isinstance(work, m.Restore):
            return self.box.holdings[work.card].value - price
        before = player.castle[work.site]
        match work:
            case m.Build():
                after = construction.new_piece(self.box, work.piece)
            case m.Upgrade():
                after = construction.new_piece(self.box, UPGRADES[before.piece])
            case m.Repair():
                after = Fortification(before.piece, before.cubes + work.cubes)
            case m.Extinguish():
                after = Fortification(before.piece)
        strength = strength_of(after) - strength_of(before)
        income = 1 + self.seasons_left / 2 if after.works and not before.works else 0
        durability = (after.cubes - before.cubes) * (0.2 if after.piece in TOWERS else 0.4)
        return (
            income
            + durability
            + strength * self.seasons_left / 1.5
            + self._defence(strength)
            - price
        )

    def _danger(self, side: str) -> int:
        """What a farm's worth changes by when a face-up card points to its side."""
        return 2 if any(attack.side == side for attack in self.view.state.attacks) else 0
