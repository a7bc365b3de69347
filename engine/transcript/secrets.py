"""The secrets of a position or correction, as the counts that a viewer could have noted."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from tabletrace.engine.core.entries import Correction
from tabletrace.engine.core.guesses.assumptions import Veil, assumptions_at
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.setups import Setup, open_table
from tabletrace.engine.core.states import copy_table, to_data
from tabletrace.engine.core.typed.balancing import assign
from tabletrace.engine.core.typed.corrections import corrected_table
from tabletrace.engine.core.typed.counts import Count
from tabletrace.engine.core.typed.mid_turn import IN_TURN
from tabletrace.engine.core.typed.unseen import (
    all_pieces,
    deal_stand_ins,
    supplies_by_place,
    unseen_deals,
)
from tabletrace.engine.core.views import Viewer, hidden_pools, pooled, view_data, view_of
from tabletrace.engine.inputs.paths import lies_in, parse_path, path_text, value_at
from tabletrace.engine.kit.errors import Declined
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.places import Place
from tabletrace.engine.kit.table import Path, Table


def position_for(game: AnyGame, setup: Setup, viewer: Viewer) -> dict[str, Any]:
    """The set-up's position, as `viewer` may be given it."""
    stored, dealt = open_table(game, setup), open_table(game, setup)
    deal_stand_ins(dealt, unseen_deals(game, stored, setup.unseen))
    view = view_of(game, dealt, {}, viewer)
    state, supplies = view_data(view), supplies_by_place(game, stored)
    for place, supply in supplies.items():
        if not (count := setup.unseen.get(path_text(place.path))):
            continue
        if place.path not in view.hidden:
            assign(state, place.path, Count(count, _seen(place, stored)).typed())
        if supply.known_to is None:
            # What a face-up supply has left is as much a guess as the pieces that it gave.
            assign(state, supply.path, None)
        elif not any(lies_in(path, supply.path) for path in view.hidden):
            assign(state, supply.path, value_at(stored.state, supply.path))
    pools = hidden_pools(game, dealt, view.hidden)
    for supply in dict.fromkeys(supplies.values()):
        if supply.path in pools and not _follows(game, dealt, supply):
            assign(state, supply.path, pools[supply.path])
    told = Veil(game, stored, viewer).assumptions(assumptions_at(game, dealt, setup.assumed))
    assumed = sorted({each.path for each in told})
    position = {"state": state, "assumed": assumed} if assumed else state
    return position | {IN_TURN: setup.in_turn} if setup.in_turn else position


def counts_in_position(game: AnyGame, setup: Setup, viewer: Viewer) -> int:
    """How many more deals that position begins with than the set-up's own."""
    table = open_table(game, setup)
    hidden = view_of(game, table, {}, viewer).hidden if setup.has_position else {}
    return sum(hidden.get(place.path, 0) for place in supplies_by_place(game, table))


def correction_for(match: Match, correction: Correction, viewer: Viewer) -> Correction:
    """A correction that is about to be made, with a count for each secret that it touches."""
    game, after = match.game, corrected_table(match, correction)
    deal_stand_ins(after, unseen_deals(game, after, correction.unseen))
    hidden = view_of(game, after, {}, viewer).hidden
    values, unseen = dict[str, Any](), dict[str, int]()
    for text in {**correction.values, **correction.unseen}:
        for path in _parts(parse_path(text), after, hidden):
            if path in hidden:
                unseen[path_text(path)] = hidden[path]
            elif path != parse_path(text):
                values[path_text(path)] = to_data(value_at(after.state, path))
            elif text in correction.values:
                values[text] = correction.values[text]
        if text in correction.unseen and parse_path(text) not in hidden:
            unseen[text] = correction.unseen[text]
    assumed = tuple(text for text in correction.assumed if text in values)
    told = structs.replace(correction, values=values, unseen=unseen, assumed=assumed)
    for supply in dict.fromkeys(supplies_by_place(game, after).values()):
        sharing = _sharing(game, after, supply)
        touched = [each for each in sharing if each.path in hidden and _is_counted(each, told)]
        if touched:
            # A seat's own deck is counted with its hand, since the table cannot tell them apart.
            for place in sharing[1:]:
                if place in touched or (supply.known_to and hidden.get(place.path)):
                    values[path_text(place.path)] = type(_seen(place, after))()
                    unseen[path_text(place.path)] = hidden[place.path]
            _name_newcomers(match, told, after, supply)
    return told


def _is_counted(place: Place, correction: Correction) -> bool:
    return path_text(place.path) in correction.unseen


def _parts(path: Path, table: Table[Any, Any], hidden: dict[Path, int]) -> Iterator[Path]:
    """A path, split until each part is a whole secret or has none."""
    if secret := next((each for each in hidden if lies_in(path, each)), None):
        yield secret
    elif any(lies_in(each, path) for each in hidden):
        for key in to_data(value_at(table.state, path)):
            yield from _parts((*path, key), table, hidden)
    else:
        yield path


def _name_newcomers(match: Match, told: Correction, after: Table[Any, Any], supply: Place) -> None:
    """The table sees pieces pass between the open and the hidden, and counts do not tell which."""
    game = match.game
    pool = _pool(game, after, supply)
    try:
        counted = _pool(game, corrected_table(match, told), supply)
    except Declined:
        counted = None
    if counted == pool:
        return
    if supply.known_to:
        told.unseen.pop(path_text(supply.path), None)
        told.values[path_text(supply.path)] = pooled(after, supply, _sharing(game, after, supply))
        return
    newcomers = pool - (counted or pool)
    for place in _sharing(game, after, supply)[1:]:
        text, seen = path_text(place.path), _seen(place, after)
        if newcomers and text in told.unseen and isinstance(seen, dict):
            told.values[text] = {k: n for k, n in seen.items() if k in newcomers}
            told.unseen[text] -= sum(told.values[text].values())


def _follows(game: AnyGame, table: Table[Any, Any], supply: Place) -> bool:
    """Whether what lies in the open says which pieces a supply and its places have between them."""
    emptied = copy_table(table)
    for place in _sharing(game, table, supply):
        for piece in all_pieces(place, table).elements():
            place.take(emptied.state, piece)
    game.restock(emptied)
    return _pool(game, emptied, supply) == _pool(game, table, supply)


def _sharing(game: AnyGame, table: Table[Any, Any], supply: Place) -> list[Place]:
    """A supply, and then the places that are dealt from it."""
    return [supply, *(p for p, each in supplies_by_place(game, table).items() if each == supply)]


def _pool(game: AnyGame, table: Table[Any, Any], supply: Place) -> Counter[str]:
    return sum((all_pieces(each, table) for each in _sharing(game, table, supply)), Counter())


def _seen(place: Place, table: Table[Any, Any]) -> Any:
    value = to_data(value_at(table.state, place.path))
    return {kind: n for kind, n in value.items() if n} if isinstance(value, dict) else value
