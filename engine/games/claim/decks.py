"""Combining the two boxes: which decks are legal, and whether a box can supply them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tabletrace.engine.games.claim.box import PLAYERS, Box, FactionId, Layout
from tabletrace.engine.games.claim.rulings import STANDARD
from tabletrace.engine.kit import InputError, unknown
from tabletrace.engine.kit.text import listed

_LONGEST_HAND = 20


def read_deck(typed: str, layout: Layout, box: Box) -> list[FactionId]:
    """The factions that an option names, in the box's order. Raises InputError at a bad mix."""
    name = layout.deck if typed == STANDARD else typed
    words = box.deck[name].factions if name in box.deck else re.findall(r"[^\s,+]+", typed)
    known = {word: each.id for each in box.factions for word in (each.plural, each.id)}
    for word in words:
        if word not in known:
            raise unknown("faction or deck", word, [*box.faction, *box.deck])
    chosen = [known[word] for word in words]
    if fault := next(_mix_faults(chosen, layout, box), None):
        raise InputError(f"That deck is not allowed: {fault}.")
    return [faction for faction in box.faction if faction in chosen]


def box_faults(box: Box) -> Iterator[str]:
    """What is wrong with a component file. Decks are judged only once their factions are sound."""
    yield from list(_entry_faults(box)) or _deck_faults(box)


def _mix_faults(chosen: Sequence[FactionId], layout: Layout, box: Box) -> Iterator[str]:
    for faction in _repeated(chosen):
        yield f"{faction} is named twice"
    pairs = {" with ".join(sorted((f.id, f.partner))) for f in box.factions if f.partner}
    paired = [box.faction[faction] for faction in chosen if box.faction[faction].partner]
    if len({frozenset((faction.id, faction.partner)) for faction in paired}) != 1:
        found = listed(faction.id for faction in paired) if paired else "none"
        yield f"a deck has exactly one pair, {listed(sorted(pairs), 'or')}, and this has {found}"
    for faction in (each.id for each in paired if each.partner not in chosen):
        yield f"{faction} is used only together with {box.faction[faction].partner}"
    if len(chosen) != layout.factions:
        yield (
            f"{layout.players} players use {layout.factions} factions, a pair and "
            f"{layout.factions - 2} others, and this has {len(chosen)}"
        )
    needed, size = 2 * layout.players * layout.hand, len(box.cards_of(chosen))
    if size != needed:
        yield f"{layout.players} players need {needed} cards, and these factions have {size}"


def _entry_faults(box: Box) -> Iterator[str]:
    for name in _repeated([entry.id for entry in box.factions] + [deck.id for deck in box.decks]):
        yield f"the id '{name}' is used twice"
    for faction in box.factions:
        entry = f"factions[{faction.id}]"
        for field, word in (("id", faction.id), ("plural", faction.plural)):
            if not re.fullmatch(r"[a-z]{1,14}", word):
                yield f"{entry}.{field} must be one word of up to 14 letters from a to z"
        if not faction.values or not all(0 <= value <= 9 for value in faction.values):
            yield f"{entry}.values must list a number from 0 to 9 for each card"
        if faction.partner is not None:
            partner = box.faction.get(faction.partner)
            if not partner or partner is faction or partner.partner != faction.id:
                yield f"{entry}.partner must be another faction, which names this one back"
        elif faction.power == "beats-partner":
            yield f"{entry}.power is beats-partner, so it needs a partner"
    for deck in box.decks:
        for name in deck.factions:
            if name not in box.faction:
                yield f"decks[{deck.id}].factions names '{name}', which is not a faction"
    if sorted(layout.players for layout in box.layouts) != list(PLAYERS):
        yield "layouts must have one entry each with players = 2, 3 and 4"
    for index, layout in enumerate(box.layouts):
        if not 1 <= layout.hand <= _LONGEST_HAND:
            yield f"layouts[{index}].hand must be from 1 to {_LONGEST_HAND}"
        if not 1 <= layout.prizes < layout.players:
            yield f"layouts[{index}].prizes must be at least 1, and fewer than the players"
        if layout.deck not in box.deck:
            yield f"layouts[{index}].deck names '{layout.deck}', which is not a deck"


def _deck_faults(box: Box) -> Iterator[str]:
    for deck in box.decks:
        for layout in box.layouts:
            if layout.deck == deck.id or layout.factions == len(deck.factions):
                for fault in _mix_faults(deck.factions, layout, box):
                    yield f"decks[{deck.id}].factions: {fault}"


def _repeated(names: Sequence[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
