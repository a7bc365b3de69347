"""What the text drawing and the picture both say about the table."""

from collections.abc import Iterator

from tabletrace.engine.games.northgard.box import CardId, CreatureId
from tabletrace.engine.games.northgard.chapters import land, scoring
from tabletrace.engine.games.northgard.chapters.map import atlas
from tabletrace.engine.games.northgard.chapters.winter import mouths, upkeep
from tabletrace.engine.games.northgard.state import (
    Side,
    TerritoryId,
    View,
    card_of,
    last_year,
    partner,
)
from tabletrace.engine.games.northgard.wording import (
    MEANINGS,
    POWERS,
    clan_power,
    grouped,
    reminder,
)
from tabletrace.engine.kit import Seat
from tabletrace.engine.kit.text import plural, tally


def news(view: View) -> Iterator[str]:
    """Sentences on the middle of the table, and on any action in progress."""
    state = view.state
    goal = f"most fame after year {last_year(view)}"
    if needed := scoring.strongholds_to_win(view):
        goal = f"{needed} strongholds, or {goal}"
    yield f"To win: {goal}."
    if needed:
        yield "A stronghold is a closed territory with a large building."
    yield f"Stack: {plural(_stack_size(view), 'tile')}. Unrest cards left: {state.supply.unrest}."
    if state.phase == "setup":
        led = {player.clan for player in state.players.values()}
        free = [clan for clan in view.box.clans if clan.id not in led] if None in led else []
        yield from (f"{clan.id.capitalize()} clan: {clan_power(clan)}." for clan in free)
    yield from under_way(view)


def under_way(view: View) -> Iterator[str]:
    state = view.state
    if state.march and state.march.moves_left:
        yield f"{state.march.seat} has {plural(state.march.moves_left, 'move')} left."
    if combat := state.combat:
        attacker, defender = _side(combat.attacker), _side(combat.defender)
        yield f"Combat in {combat.territory}: {attacker} attacks {defender}."


def card(view: View, name: CardId) -> str:
    """A card's effect, with its flash and its fame."""
    face = card_of(view, name)
    flash = "flash, " if face.flash else ""
    fame = f" ({face.fame} fame)" if face.fame else ""
    return f"{flash}{reminder(face)}{fame}"


def explained_card(view: View, name: CardId) -> str:
    """For one who asks: the effect, and what a basic action is."""
    meaning = MEANINGS.get(card_of(view, name).action)
    return f"{card(view, name)}. {meaning}" if meaning else card(view, name)


def creature(view: View, name: CreatureId) -> str:
    species = view.box.creature[name]
    return f"strength {species.strength}, {species.fame} fame; {POWERS[species.power]}"


def territory(view: View, name: TerritoryId) -> str:
    printed, here = atlas(view).lands[name], view.state.territories[name]
    facts = [
        f"{'closed' if printed.closed else 'open'}, on {plural(len(printed.tiles), 'tile')}",
        grouped(printed.features),
        *(f"{plural(count, 'unit')} of {seat}" for seat, count in sorted(here.units.items())),
        grouped(here.buildings),
    ]
    return f"{name}: {'; '.join(filter(None, facts))}"


def title(view: View, seat: Seat) -> str:
    player = view.state.players[seat]
    facts = [view.label(seat)]
    if player.clan:
        facts.append(f"{player.clan.capitalize()} clan")
    if other := partner(view, seat):
        facts.append(f"partner of {other}")
    if seat == view.state.first_player and view.state.phase != "setup":
        facts.append("first player")
    if player.passed:
        facts.append("passed")
    return ", ".join(facts)


def fame(view: View, seat: Seat) -> str:
    hidden = view.hidden_count("players", seat, "fame") is not None
    return "?" if hidden else str(view.state.players[seat].fame)


def power(view: View, seat: Seat) -> str:
    clan = view.state.players[seat].clan
    return clan_power(view.box.clan[clan]) if clan else "none"


def forces(view: View, seat: Seat) -> str:
    reserve = str(view.state.players[seat].reserve)
    if land.has_kaija(view, seat, None):
        reserve += " and Kaija"
    winter = tally(upkeep(view, mouths(view, seat)), "nothing")
    return (
        f"{plural(land.army(view, seat), 'unit')}, {reserve} in reserve; winter costs {winter}; "
        f"{plural(scoring.strongholds(view, seat), 'stronghold')}"
    )


def spelt_out(view: View, seat: Seat) -> dict[str, list[CardId]]:
    """The piles that are shown with each card's effect, because the viewer may choose from them."""
    player = view.state.players[seat]
    upgrades = {"Upgrades": player.upgrades} if seat == view.seat else {}
    return {"Hand": player.hand, "Drawn": player.drawn, **upgrades}


def piles(view: View, seat: Seat) -> Iterator[tuple[str, str]]:
    """A label and the contents of each pile that is not spelt out card by card."""
    player = view.state.players[seat]
    for pile in ("hand", "drawn"):
        if count := view.hidden_count("players", seat, pile):
            yield pile.capitalize(), plural(count, "card")
    if count := view.hidden_count("players", seat, "tiles"):
        yield "Tiles", str(count)
    on_top = f", on top {', '.join(player.deck.top)}" if player.deck.top else ""
    yield "Deck", plural(_pile_size(view, seat, "deck"), "card") + on_top
    named: dict[str, list[str]] = {
        "Active": player.active,
        "Discard": player.discard,
        "Upgrades": [] if seat == view.seat else player.upgrades,
        "Removed": player.removed,
        "This year": [*player.boons, "allows every card"] if player.allows_all else [*player.boons],
    }
    yield from ((label, grouped(cards)) for label, cards in named.items() if cards)


def _side(side: Side) -> str:
    return f"{side.who} ({plural(side.axes, 'axe')}, {plural(side.skulls, 'skull')})"


def _pile_size(view: View, seat: Seat, pile: str) -> int:
    hidden = view.hidden_count("players", seat, pile)
    return len(getattr(view.state.players[seat], pile)) if hidden is None else hidden


def _stack_size(view: View) -> int:
    return view.hidden_count("stack") or len(view.state.stack)
