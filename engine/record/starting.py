"""Starting a game file, and opening one."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.positions import faults_of
from tabletrace.engine.reading import PathLike
from tabletrace.engine.record.drafts import Draft
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history
from tabletrace.engine.registry import load_game
from tabletrace.engine.setups import Chance, Data, make_setup
from tabletrace.events.store import create_store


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
    )
    with faults_of("The set-up"):
        draft = Draft.begin(found, setup)
        draft.settle()
        # A table that cannot be shown must fail here, before there is a file.
        draft.written("main")
    return save_draft(draft, path, force=force)


def open_game(path: PathLike, branch: str = "main") -> Record:
    """A handle on an existing game, whose chain has been checked."""
    record = Record(Path(path), branch)
    read_history(record)
    return record


def save_draft(draft: Draft, path: PathLike, *, force: bool = False) -> Record:
    create_store(Path(path), draft.salt, ["main"], [draft.events], force=force)
    return Record(Path(path))


def check_distinct(source: PathLike, output: PathLike) -> None:
    """Not even --force lets an output replace the file that it is made from."""
    if Path(output).exists() and Path(source).exists() and Path(output).samefile(source):
        raise InputError(f"{output} is the file being read. Choose another name for the output.")
