"""The one door that secrets pass through."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NoReturn

from msgspec import Struct, structs

from tabletrace.engine.core.states import copy_state, to_data
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.pile import Pile
from tabletrace.engine.kit.places import Place
from tabletrace.engine.kit.steps import Audience
from tabletrace.engine.kit.table import Path, Seat, Table, View


class Viewer(Struct, frozen=True):
    """Whose eyes an output is for: the whole table's, one seat's, or all-seeing."""

    seat: Seat | None = None
    reveal: bool = False

    def sees(self, audience: Audience) -> bool:
        return audience is None or self.reveal or self.seat in audience


ONLOOKER = Viewer()
ARBITER = Viewer(reveal=True)
CHANCE = "chance"
"""Stands among the seats whose secrets are kept, for those of the piles."""


def view_of(
    game: AnyGame,
    table: Table[Any, Any],
    names: Mapping[Seat, str],
    viewer: Viewer,
    withheld: Collection[Path] = (),
) -> View[Any, Any]:
    """The secrets at the `withheld` paths are emptied even if the viewer may see them."""
    # A bot is given a view, so it shares nothing that could be changed.
    agreed = dict(table.options), dict(table.rulings)
    view = View(copy_state(table.state), table.box, table.seats, *agreed)
    view.seat, view.names, view.hidden = viewer.seat, dict(names), {}
    for secret in game.secrets(table):
        if viewer.sees(secret.known_to) and secret.path not in withheld:
            continue
        value = _at(view.state, secret.path)
        view.hidden[secret.path] = _count(value) if secret.count is None else secret.count
        put_value(view.state, secret.path, _emptied(value))
    return view


def open_view(table: Table[Any, Any], seat: Seat) -> View[Any, Any]:
    """The table itself as a seat's view, for an appraisal that is `pure`. It hides nothing."""
    view = View(table.state, table.box, table.seats, table.options, table.rulings)
    view.seat, view.names, view.hidden, view.cache = seat, {}, {}, table.cache
    return view


def hidden_values(game: AnyGame, table: Table[Any, Any], viewer: Viewer) -> dict[Path, Any]:
    """What the viewer may not see, as plain data."""
    unseen = (each.path for each in game.secrets(table) if not viewer.sees(each.known_to))
    return {path: to_data(_at(table.state, path)) for path in unseen}


def hidden_pools(
    game: AnyGame, table: Table[Any, Any], hidden: Collection[Path]
) -> dict[Path, Any]:
    """Each seat's own supply that is `hidden`, listed with the hidden places that it deals to.

    The table has seen what went into a seat's deck, though not which of it is now in the hand.
    """
    shared = defaultdict[Place, list[Place]](list)
    for place in game.places(table):
        supply = game.supply_of(table, place) if place.known_to and place.path in hidden else None
        if supply and supply.known_to and supply.path in hidden:
            shared[supply].append(place)
    return {supply.path: pooled(table, supply, places) for supply, places in shared.items()}


def pooled(table: Table[Any, Any], supply: Place, places: Iterable[Place]) -> Any:
    """A supply as JSON would hold it, if the pieces of these places were shuffled into it."""
    pool = Counter[str]()
    for place in {supply, *places}:
        for part in place.layout(table.state):
            pool.update(part)
    value = _at(table.state, supply.path)
    if isinstance(value, Pile):
        return to_data(Pile(middle=sorted(pool.elements())))
    return sorted(pool.elements()) if isinstance(value, list) else dict(sorted(pool.items()))


class SecretRead(Exception):
    """The rules looked at a secret of a sealed table."""


def sealed_table(game: AnyGame, table: Table[Any, Any], viewer: Viewer) -> Table[Any, Any]:
    """A view whose secrets raise SecretRead at any use, where an empty hand would mislead."""
    view = view_of(game, table, {}, viewer)
    for path in view.hidden:
        put_value(view.state, path, _Seal())
    return view


class _Seal:
    def _refuse(self, *arguments: object) -> NoReturn:
        raise SecretRead

    __getattr__ = __getitem__ = __iter__ = __len__ = __eq__ = __hash__ = __repr__ = _refuse


def view_data(view: View[Any, Any]) -> dict[str, Any]:
    """A view's state as JSON holds it, with `{"hidden": n}` in place of each secret."""
    data: dict[str, Any] = to_data(view.state)
    for (*route, key), count in view.hidden.items():
        holder: Any = data
        for part in route:
            holder = holder[part]
        holder[key] = {"hidden": count}
    return data


def _at(value: Any, path: Path) -> Any:
    for key in path:
        value = getattr(value, str(key)) if isinstance(value, Struct) else value[key]
    return value


def put_value(state: Any, path: Path, value: object) -> None:
    holder = _at(state, path[:-1])
    if isinstance(holder, Struct):
        structs.force_setattr(holder, str(path[-1]), value)
    else:
        holder[path[-1]] = value


def _count(value: object) -> int:
    if isinstance(value, Struct | dict):
        items = structs.astuple(value) if isinstance(value, Struct) else value.values()
        return sum(item if isinstance(item, int) else _count(item) for item in items)
    if isinstance(value, list | tuple):
        return len(value)
    return int(value is not None)


def _emptied(value: Any) -> Any:
    if isinstance(value, Struct):
        fields = structs.asdict(value)
        return structs.replace(value, **{name: _emptied(item) for name, item in fields.items()})
    return None if value is None else type(value)()
