"""A transcript's header: `key: value` lines that say what `tt new` would be told."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from tabletrace.engine.core.notation import parse_move
from tabletrace.engine.core.registry import game_called
from tabletrace.engine.core.setups import Setup, check_options, check_rulings
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.data import parse_data, read_data
from tabletrace.engine.inputs.loose import atoms_of
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.inputs.values import parse_number
from tabletrace.engine.kit.errors import InputError, closest, unknown
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.transcript.cells import by_columns, is_column_names
from tabletrace.engine.transcript.layout import forms
from tabletrace.engine.transcript.names import name_lists
from tabletrace.engine.transcript.tags import is_tag_line, read_tag
from tabletrace.engine.transcript.words import Line, on_line, split_pair, word_or_quoted

KEYS = ("game", "players", "names", "chance", "seed", "option", "ruling", "components", "position")
_PLAIN_VALUED = ("game", "players", "chance", "ruling")
_AFTERWORD = re.compile(r'^([^"#]*?)\.?(?:#.*)?$')
"""A full stop, or a comment with no space before it. In a seed or a name, either could be meant."""
_GAME_IN_CELLS = re.compile(r'(?i)\W{0,3}game *(?::?"? *[,;|]|:.*[,;|]$)')
_HEADER_LINES = 100
_EVENT = re.compile(r"(p\d+|arbiter) ?:|draw\b(.*:| \S+$)")


class Header(Struct, frozen=True):
    """`rulings` are those that it names, and `body` is the lines that follow it.

    If its names could be read in another way, `names_line` is their line.
    """

    game: AnyGame
    setup: Setup
    rulings: Mapping[str, str]
    body: list[Line]
    names_line: int | None = None
    remarks: tuple[str, ...] = ()


def read_headers(
    lines: Sequence[Line], folder: Path | None, *, strict: bool = True
) -> list[Header]:
    """The header, or each that it could be where only the play can tell how many players it has.

    Files that it names are looked for in `folder`. `strict` is about its position.
    """
    start = header_start(lines)
    header = [] if start is None else list(_settings(lines[start:]))
    game, start = _game(header, lines[(start or 0) + len(header) :]), start or 0
    if start > limits.TITLE_LINES:
        raise InputError(f"At most {limits.TITLE_LINES:,} lines stand above the header.")
    titled = {key: value for line in lines[:start] for key, value in _title(game, *line).items()}
    settings: dict[str, Any] = {name: {} for name in ("options", "rulings", "tags", "bots")}
    end, names_line = start, None
    for number, key, value in header:
        if _is_play(
            game, [name for each in settings.get("names", ()) for name in each], key, value
        ):
            break
        with on_line(number):
            _read_setting(game, settings, key, value, folder)
        names_line = names_line or (number if "names" in settings else None)
        end += 1
    settings.pop("game", None)
    settings |= {"tags": titled | settings["tags"], "strict": strict}
    settings.setdefault("chance", "seeded" if "seed" in settings else "manual")
    if settings["chance"] == "seeded" and "seed" not in settings:
        raise InputError("The header has `chance: seeded` but no `seed:`. Add it, or say manual.")
    readings, body = settings.pop("names", [[]]), by_columns(lines[end:])
    try:
        setups = _setups(game, readings, settings)
    except InputError as error:
        raise InputError(f"The header, lines {header[0][0]} to {header[-1][0]}: {error}") from error
    doubted = names_line if readings[1:] else None
    return [Header(game, setup, settings["rulings"], body, doubted) for setup in setups]


def header_start(lines: Sequence[Line]) -> int | None:
    """The index of the header's first line. A header in plain form goes before any other."""
    plain = next((index for index, (_, text) in enumerate(lines) if _key(text) in KEYS), None)
    if plain is not None and any(key == "game" for _, key, _ in _settings(lines[plain:])):
        return plain
    for index, (_, text) in enumerate(lines[: limits.TITLE_LINES]):
        if any(_key(form) in KEYS for form in forms(text)):
            return index
    return plain


def _settings(lines: Sequence[Line]) -> Iterator[tuple[int, str, str]]:
    """The number, key and value of each line, as far as the header goes."""
    in_cells = any(_GAME_IN_CELLS.match(text) for _, text in lines[:_HEADER_LINES])
    for number, text in lines:
        form = next(filter(_is_setting, forms(text, cells_first=in_cells)), None)
        if form is None or is_column_names(text):
            return
        key, value = _key(form), form.partition(":")[2].strip()
        yield number, key, _AFTERWORD.sub(r"\1", value) if key in _PLAIN_VALUED else value


def _setups(
    game: AnyGame, readings: Sequence[Sequence[str]], settings: Mapping[str, Any]
) -> list[Setup]:
    """A set-up for each reading of the names that the game and the rest of the header allow."""
    setups, errors = [], []
    for names in readings:
        try:
            setups.append(make_setup(game, names=names, **settings))
        except InputError as error:
            errors.append(error)
    if not setups:
        raise errors[-1]
    return setups


def misspelt_key(text: str) -> str | None:
    """The header key that a line seems to be meant for."""
    word = re.split(r"[ :=]", fold(text))[0]
    return next(iter(closest(word, KEYS, cutoff=0.75)), None)


def _key(text: str) -> str:
    key, colon, _ = text.partition(":")
    return fold(key) if colon else ""


def _is_setting(text: str) -> bool:
    return _key(text) in (*KEYS, "bot") or is_tag_line(text)


def _is_play(game: AnyGame, names: Sequence[str], key: str, value: str) -> bool:
    """A player may be called Seed, or Date."""
    if key not in map(fold, names):
        return False
    if key in KEYS:
        return _is_move(game, value)
    return key not in ("tag", "bot") or "=" not in value.partition("!")[0]


def _title(game: AnyGame, number: int, text: str) -> dict[str, str]:
    """A title is free text, and may give a tag. Nothing else that was meant to count is skipped."""
    if is_tag_line(text) and not _is_move(game, text[: limits.MOVE_CHARS].partition(":")[2]):
        with suppress(InputError):
            return read_tag(text)
    if _EVENT.match(fold(text)) or _is_move(game, text[: limits.MOVE_CHARS].rpartition(":")[2]):
        raise InputError(f"Line {number}: play comes before the header. Start with `game: NAME`.")
    if re.match(r"\w+ ?[:=]", fold(text)) and (key := misspelt_key(text)):
        value = re.split("[:=]", text, maxsplit=1)[1].strip()
        # `Played: Friday` is a title.
        if key != "players" or value in map(str, game.players):
            raise InputError(f"Line {number}: did you mean `{key}:`? A title may start with #.")
    return {}


def _is_move(game: AnyGame, text: str) -> bool:
    return parse_move(game, fold(text[: limits.MOVE_CHARS]).partition("!")[0].strip()) is not None


def _game(header: Sequence[tuple[int, str, str]], below: Sequence[Line]) -> AnyGame:
    for number, key, value in header:
        if key == "game":
            with on_line(number):
                return game_called(value)
    if header and any(_key(text) == "game" for _, text in below[:_HEADER_LINES]):
        raise InputError(
            f"Line {below[0][0]} is no line of a header, and ends it before the game is named."
            " Move it above the header, or start it with #."
        )
    raise InputError("The transcript does not name its game. Start it with `game: NAME`.")


def _read_setting(
    game: AnyGame, settings: dict[str, Any], key: str, value: str, folder: Path | None
) -> None:
    if key in ("option", "ruling"):
        name, choice = map(fold, split_pair(value))
        (check_options if key == "option" else check_rulings)(game, {name: choice})
        _set_once(settings[f"{key}s"], name, choice)
    elif key == "players" and re.search(r"[^\W\d]", value := _in_figures(value)):
        _set_once(settings, "names", name_lists(value))
    elif key == "bot":
        seat, bot = split_pair(value, "SEAT=BOT")
        _set_once(settings["bots"], fold(seat), word_or_quoted(bot))
    elif key not in KEYS:
        for name, text in read_tag(f"{key}: {value}").items():
            _set_once(settings["tags"], name, text)
    else:
        _set_once(settings, key, _setting(key, value, folder))


def _in_figures(count: str) -> str:
    """`three` as `3`. Anything but a count is left as it is."""
    match atoms_of(count) if re.fullmatch(r"[\w ]{1,40}", count) else ():
        case (number,) | (number, "players") if number.isdecimal():
            return number
    return count


def _set_once(settings: dict[str, Any], key: str, value: object) -> None:
    if key in settings:
        raise InputError(f"`{key}` is given twice. Keep one of the lines.")
    settings[key] = value


def _setting(key: str, value: str, folder: Path | None) -> Any:
    match key:
        case "players":
            return parse_number(value, "The number of players")
        case "chance" if fold(value) not in ("seeded", "manual"):
            raise unknown("kind of chance", value, ("seeded", "manual"))
        case "names":
            return name_lists(value)
        case "components" | "position":
            return (
                parse_data(value, key)
                if value.startswith("{")
                else _beside(folder, word_or_quoted(value))
            )
    return fold(word_or_quoted(value))


def _beside(folder: Path | None, name: str) -> dict[str, Any]:
    """A mailed transcript must not be able to read the arbiter's other files."""
    if (
        folder is None
        or "\0" in name
        or not (folder / name).resolve().is_relative_to(folder.resolve())
    ):
        raise InputError(f"{name[:80]} must be a file in the transcript's own folder, or JSON.")
    return read_data(folder / name)
