"""The way in, which loads PettingZoo only when it is taken."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.typed.new_setup import Data, make_setup
from tabletrace.engine.kit.errors import InputError, unknown

if TYPE_CHECKING:
    from tabletrace.engine.learning.environment import Environment


def env(
    game: str,
    players: int | None = None,
    *,
    options: Mapping[str, str] | None = None,
    rulings: Mapping[str, str] | None = None,
    components: Data | None = None,
    size: int = 4096,
    render_mode: str | None = None,
) -> "Environment":
    """An installed game as a PettingZoo AEC environment, whose observations have `size` numbers."""
    try:
        from tabletrace.engine.learning.environment import Environment
    except ModuleNotFoundError as error:
        raise InputError("This needs PettingZoo: pip install 'tabletrace[rl]'.") from error
    if size < 1:
        raise InputError("An observation has at least one number.")
    if render_mode not in (None, "ansi"):
        raise unknown("render mode", str(render_mode), ["ansi"])
    found = load_game(game)
    setup = make_setup(found, players, options=options, rulings=rulings, components=components)
    return Environment(found, setup, size, render_mode)
