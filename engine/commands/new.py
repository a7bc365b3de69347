"""Starting a game file."""

from collections.abc import Mapping, Sequence

from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.files import save_draft
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.setups import Chance
from tabletrace.engine.core.typed.balancing import faults_of
from tabletrace.engine.core.typed.new_setup import Data, make_setup
from tabletrace.engine.inputs.text import PathLike
from tabletrace.engine.record.handle import Record


def new_game(
    path: PathLike,
    game: str,
    players: int | None = None,
    *,
    names: Sequence[str] = (),
    seed: str | int | None = None,
    chance: Chance = "seeded",
    options: Mapping[str, str] | None = None,
    rulings: Mapping[str, str] | None = None,
    components: Data | None = None,
    position: Data | None = None,
    tags: Mapping[str, str | int] | None = None,
    force: bool = False,
) -> Record:
    """Write a new game file, set up and with its first draws made unless chance is manual.

    `components` and `position` are plain data, or the path of a TOML or JSON file.
    """
    found = load_game(game)
    setup = make_setup(
        found,
        players,
        names=names,
        seed=seed,
        chance=chance,
        options=options,
        rulings=rulings,
        components=components,
        position=position,
        tags=tags,
    )
    with faults_of("The set-up"):
        draft = Draft.begin(found, setup)
        draft.play_on()
        # A table that cannot be shown must fail here, before there is a file.
        draft.written("main")
    return save_draft(draft, path, force=force)
