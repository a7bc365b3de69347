"""Finding a bot by its name. Only a caller's own words load one, and never a game file's."""

import os
import re
import sys
from functools import cache, partial
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from tabletrace.engine.bots.bot import Bot, Decide, crash_text
from tabletrace.engine.bots.builtin import BUILT_IN, search
from tabletrace.engine.kit.errors import BotError, InputError, unknown

BotLike = str | Decide
"""`greedy`, an installed bot's name, `module:name`, `./file.py:name`, or the callable itself."""


def load_bot(bot: BotLike, folder: Path | None = None) -> Bot:
    """Files and modules are looked for from `folder`, which is the working folder by default."""
    if callable(bot):
        return Bot(getattr(bot, "__name__", type(bot).__name__), bot)
    if not isinstance(bot, str):
        raise InputError(f"A bot is a name or a callable, not {bot!r:.80}.")
    if bot.lower() in BUILT_IN:
        return Bot(bot.lower(), BUILT_IN[bot.lower()])
    if bot.lower().startswith("search:") and not _is_own_search(bot, folder or Path.cwd()):
        return Bot(bot.lower(), partial(search, rollouts=_budget(bot.partition(":")[2].strip())))
    if bot.endswith(".py"):
        raise InputError(f"Name the function in {bot} too, as in {bot}:choose.")
    source, _, function = (bot if ":" in bot else _installed(bot)).rpartition(":")
    found: object = _module(bot, source.strip(), folder or Path.cwd())
    for name in function.strip().split("."):
        if not hasattr(found, name):
            offered = [key for key, value in vars(found).items() if callable(value)]
            raise unknown(f"function in {source} called", name, offered)
        found = getattr(found, name)
    if not callable(found):
        raise InputError(f"{bot} cannot be called. A bot is a function from a turn to a move.")
    return Bot(bot, found)


def is_built_in(bot: Bot) -> bool:
    decide = bot.decide.func if isinstance(bot.decide, partial) else bot.decide
    return decide is search or decide in BUILT_IN.values()


def list_bots(*own: str) -> list[str]:
    """The names of the built-in and the installed bots, and of `own`, each of which must load."""
    return [*BUILT_IN, *sorted(_entry_points()), *(load_bot(bot).name for bot in own)]


def _is_own_search(bot: str, folder: Path) -> bool:
    """Whether `search:choose` names a function in somebody's module of that name."""
    names_function = all(part.isidentifier() for part in bot.partition(":")[2].strip().split("."))
    return names_function and bool(PathFinder.find_spec("search", [*sys.path, str(folder)]))


def _budget(typed: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", typed):
        raise InputError("Give `search` from 1 to 999999 rollouts a move, as in search:200.")
    return int(typed)


def _entry_points() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {entry.name.lower(): entry.value for entry in entry_points(group="tabletrace.bots")}


def _installed(name: str) -> str:
    targets = _entry_points()
    if name.lower() not in targets:
        error = unknown("bot", name, [*BUILT_IN, *sorted(targets)])
        raise InputError(f"{error} One of your own is named as in ./my_bot.py:choose.")
    return targets[name.lower()]


def _module(bot: str, source: str, folder: Path) -> ModuleType:
    file = (folder / source).absolute() if source.endswith(".py") else None
    if file and not os.path.isfile(file):
        raise InputError(f"There is no file {source} to load the bot {bot} from.")
    # A bot may import what lies beside it, but that never hides an installed module.
    if (beside := str(file.parent if file else folder)) not in sys.path:
        sys.path.append(beside)
    try:
        return _run_file(file, file.stat().st_mtime_ns) if file else import_module(source)
    except (Exception, SystemExit) as error:
        raise BotError(f"The bot {bot} fails to load, with {crash_text(error)}.") from error


@cache
def _run_file(file: Path, version: int) -> ModuleType:
    """Two bots from one file share it, until the file is edited."""
    module = ModuleType(f"tabletrace_bot_{len(sys.modules)}_{file.stem}")
    module.__file__ = str(file)
    # Dataclasses and pickle look a class's module up by its name.
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module
