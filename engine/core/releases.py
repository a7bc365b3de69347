"""What the releases of a game have stored, by which a set-up is known for an ordinary one."""

from functools import cache, lru_cache
from hashlib import sha256

import msgspec
from msgspec import Struct

from tabletrace.engine.core.components import beside, shipped_box
from tabletrace.engine.kit.game import AnyGame


class Release(Struct, frozen=True, forbid_unknown_fields=True):
    """`components` is the SHA-256 of the shipped components, as a set-up holds them."""

    version: str
    components: str = ""
    options: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()


@cache
def releases(game: AnyGame) -> list[Release]:
    """Those in the `releases.json` beside the game's module, if it has one; oldest first."""
    path = beside(game, "releases.json")
    if not path.is_file():
        return []
    return msgspec.json.decode(path.read_bytes(), type=list[Release])


@lru_cache(maxsize=8)
def was_shipped(game: AnyGame, components: bytes) -> bool:
    """Whether a set-up's components are those of the installed game, or of an earlier release."""
    if game.box_type is None:
        return True
    # The fingerprints come first, since loading the installed box takes far longer.
    if any(each.components == sha256(components).hexdigest() for each in releases(game)):
        return True
    return components == msgspec.json.encode(shipped_box(game))
