"""Phrases for refusals and drawings: who holds a territory, and what each component does."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tabletrace.engine.games.northgard.box import (
    RESOURCES,
    SIDES,
    Action,
    Asset,
    Building,
    Card,
    Clan,
    ClanId,
    Face,
    Power,
    Trait,
)
from tabletrace.engine.games.northgard.state import Table, TerritoryId
from tabletrace.engine.kit.text import plural

MEANINGS: Mapping[Action, str] = {
    "recruit": "A recruit is a new unit in one of your territories",
    "move": "A move takes any number of units over a border, and a rough border takes two",
    "explore": "To explore, draw a tile and lay it beside an open territory of yours",
    "build": "To build, pay wood for a building on a free slot of one of your territories",
}
"""The basic actions, as they are where a card does not differ."""
_ACTIONS: Mapping[Action, str] = {
    "recruit": "recruit {n}",
    "move": "move {n}",
    "explore": "explore",
    "build": "build",
    "draw": "draw {n}",
    "any-action": "recruit, move, explore or build",
    "gain": "gain {n} {resource}",
    "kill": "kill an enemy unit",
    "jump": "units jump to any open territory",
    "bribe": "move up to {n} enemy units",
    "conquer": "ignore towers and fortresses this year",
    "recover": "take back a discard, or draw 1",
    "pick-now": "take your card from the row now",
    "curse": "opponents discard 1, draw 1",
    "spy": "see a hand and discard from it, draw 1",
    "extort": "see a hand, demand a card or {price} resources",
    "threaten": "an opponent discards at random, or draw 1",
    "copy-neighbour": "copy a neighbour's active card",
    "copy-scorched": "copy an active card of the scorched player",
    "copy-own": "repeat a card you played this year",
    "cancel": "out of turn, cancel a card as it is played",
    "none": "no effect",
}
_SEVERAL: Mapping[Action, str] = {
    "explore": "explore with the best of {n} tiles",
    "build": "build {n}, at most one large",
    "any-action": "{n} of recruit, move, explore and build",
}
_TRAITS: Mapping[Trait, str] = {
    "neutral-too": "neutral land too",
    "neutral-only": "neutral land only",
    "one-territory": "in one territory",
    "one-more": "1 more for {price} resources",
    "in-the-wild": "1 each where open or wooded",
    "on-the-front": "in each territory beside an enemy",
    "per-symbol": "at each {resource} symbol",
    "frees-kaija": "Kaija may attack this year",
    "pulls": "pull in a neighbouring unit",
    "lone-step": "then one unit crosses any border",
    "ignores-rough": "rough borders are normal",
    "infiltrates": "through enemies",
    "intimidates": "push a defender out",
    "shields": "1 loss fewer",
    "throws-axes": "+1 axe or skull",
    "kaija-forages": "Kaija takes food and wood along",
    "scorches": "then scorch again",
    "explores": "may also explore",
    "redraws": "may redraw",
    "loots-tile": "gain its resources",
    "from-anywhere": "from any territory",
    "discount": "1 wood less",
    "duplicates": "duplicates allowed",
    "slotless": "a small one needs no slot",
    "harvests": "harvest there",
    "swaps": "then swap a building",
    "per-large-territory": "for each closed territory of 3+ tiles",
    "capped": "at most {n}",
    "next-door": "next door",
    "loots-victim": "gain a resource shown there",
    "draws": "draw 1",
    "captures": "add a unit of your own",
    "may-draw": "may draw 1",
}
_CLANS: Mapping[ClanId, str] = {
    "bear": "Kaija, an extra unit worth 2 axes who neither eats nor invades",
    "boar": "1 {reward} for exploring without closing a territory",
    "goat": "1 {reward} for a small building, 2 for a large one",
    "raven": "the resources of each own territory that it closes",
    "snake": "where it scorches, +1 axe and 1 resource of an enemy's harvest",
    "stag": "+1 fame for each territory that it conquers or closes",
    "wolf": "1 {reward} for each attack that it wins",
}
POWERS: Mapping[Power, str] = {
    "spoils": "only buildings yield",
    "kills": "kills a unit on arrival",
    "locks": "no build, recruit, explore or move out",
    "attacks": "attacks on arrival",
}


def standing(table: Table, name: TerritoryId) -> str:
    """`n3 is neutral`, `n3 is p2's`."""
    holder = table.state.territories[name].owner
    return f"{name} is {holder}'s" if holder else f"{name} is neutral"


def grouped(words: Iterable[str]) -> str:
    """`build, feast x2`."""
    counts = Counter(words).items()
    return ", ".join(word if count == 1 else f"{word} x{count}" for word, count in counts)


def regions_of(face: Face) -> str:
    """`n: food; esw: lair, small; rough n-esw`. A region goes by the sides at which it lies."""
    names = {
        region: "".join(
            side for side, at in zip(SIDES, face.region_at, strict=True) if at == region
        )
        for region in face.region_at
    }
    parts = [
        f"{name}: {grouped(face.features[region]) or 'bare'}" for region, name in names.items()
    ]
    rough = [f"{names[one]}-{names[other]}" for one, other, is_rough in face.borders if is_rough]
    return "; ".join([*parts, f"rough {', '.join(rough)}"] if rough else parts)


def reminder(card: Card) -> str:
    """What a card does, in a few words."""
    if card.fame_per:
        rates = card.fame_per.items()
        return ", ".join(f"{fame} fame for each {_asset(asset)}" for asset, fame in rates)
    if "per-large-territory" in card.traits:
        parts = ["draw 1"]
    else:
        parts = [(card.n > 1 and _SEVERAL.get(card.action)) or _ACTIONS[card.action]]
    extras = {f"+{plural(card.axes, 'axe')}": card.axes}
    extras |= {f"discard {card.discard}": card.discard, f"put back {card.top}": card.top}
    parts += [words for words, count in extras.items() if count]
    parts += [_TRAITS[trait] for trait in card.traits]
    return ", ".join(parts).format(n=card.n, price=card.price, resource=card.resource)


def clan_power(clan: Clan) -> str:
    return _CLANS[clan.id].format(reward=clan.reward or "nothing")


def building_use(building: Building) -> str:
    """What a building does, in a few words."""
    uses = {
        f"1 {building.yields} a year": building.yields,
        f"{building.fame} fame a year": building.fame,
        f"+{plural(building.axes, 'axe')} in defence": building.axes,
        f"+{plural(building.skulls, 'skull')} in defence": building.skulls,
        f"+{plural(building.recruits, 'recruit')}": building.recruits,
        f"+{plural(building.cards, 'card')} a year": building.cards,
    }
    return ", ".join(words for words, has in uses.items() if has)


def _asset(asset: Asset) -> str:
    return f"{asset} symbol" if asset in RESOURCES else asset.replace("-", " ")
