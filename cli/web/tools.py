"""The arbiter's tools: each is a form, and the command whose function answers it in words.

Only the fields listed here reach that function, by name. None of them is a file or a program.
"""

import io
import re
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, Literal

import click
from msgspec import Struct

from tabletrace.cli.main import tt
from tabletrace.cli.params import pairs
from tabletrace.engine import InputError
from tabletrace.engine.kit import unknown

Kind = Literal[
    "text", "before", "event", "move", "words", "lines", "pairs", "points", "seats", "flag"
]
"""How a field is read. The page fills in `before`, `event` and `move` from the event at issue."""

_BARE_NUMBER = re.compile(r"((?:before|after)\s+)?(\d+)", re.IGNORECASE)
_POINTS = re.compile(r"([^,;=:]{1,80}?)(?: ?[=:] ?| (?=[-+\u2212]))(\D?\d{1,9})(?:[ ,;]+|$)")


def _pairs(typed: str) -> dict[str, str]:
    return pairs(filter(str.strip, typed.split(",")), "NAME=VALUE")


def _points(typed: str) -> dict[str, str]:
    """`p1=-5, p2=1`, or as it is jotted down: `Anna -5 Ben +1`."""
    return _pairs(_POINTS.sub(r"\1=\2,", " ".join(typed.split())))


_READERS: Mapping[Kind, Callable[[str], object]] = {
    "words": lambda typed: tuple(typed.replace(",", " ").split()),
    "seats": lambda typed: tuple(typed.split()),
    "lines": lambda typed: tuple(filter(str.strip, typed.splitlines())),
    "pairs": _pairs,
    "points": _points,
    "flag": bool,
}


class Field(Struct, frozen=True):
    name: str
    label: str
    kind: Kind = "text"
    example: str = ""
    required: bool = False


class Tool(Struct, frozen=True):
    """An `exact` tool is refused if the game has moved on since its form was opened."""

    name: str
    purpose: str
    fields: tuple[Field, ...] = ()
    writes: bool = False
    exact: bool = False


_RULE_ID = "as why names it"
_AT = Field("at", "At", "before", "before turn 37")
_ABOUT = Field("at", "About", "event", "event 120")
_REASON = Field("reason", "Reason, which the players can read", required=True)
_RULINGS = Field("rulings", "Rulings", "pairs", "name=choice")

TOOLS = (
    Tool(
        "why",
        "Would this move have been legal, and by which rule?",
        (Field("move", "Move", "move", required=True), _AT),
    ),
    Tool(
        "blame",
        "Which events changed this value?",
        (Field("path", "Value", example="scores.p1", required=True),),
    ),
    Tool(
        "bisect",
        "Where did this first hold, or where would another ruling first have mattered?",
        (
            Field("when", "Condition", example="scores.p1 >= 10"),
            Field("every", "List every change", "flag"),
            _RULINGS,
        ),
    ),
    Tool(
        "paths",
        "What can blame and bisect be asked about?",
        (Field("words", "Words to look for", "words", "p1"),),
    ),
    Tool(
        "diff",
        "What changed between two points?",
        (Field("words", "Points", "words", "turn 30 turn 37", required=True),),
    ),
    Tool(
        "fork",
        "Try another line, on a branch of its own. The game itself goes on undisturbed.",
        (
            Field("name", "New branch", example="what-if", required=True),
            _AT,
            Field("instead", "Move to play instead"),
            Field("reapply", "Then play the rest as recorded", "flag"),
        ),
    ),
    Tool(
        "step",
        "Play on in a fork, by moves of your own or by a bot. Choose the fork as the branch.",
        (
            Field("moves", "Moves, one a line", "lines"),
            Field("to_end", "Or let the greedy bot play to the end", "flag"),
        ),
    ),
    Tool("score", "The score sheet, item by item.", (_AT,)),
    Tool(
        "odds",
        "Did it matter? Each seat's chance with the move that was played, and with another.",
        (
            Field("at", "At", "before", "before turn 37", required=True),
            Field("instead", "Move to compare", required=True),
        ),
    ),
    Tool("audit", "Every act of the arbiter so far."),
    Tool(
        "undo",
        "Go back to a point; by default, by one turn. The file keeps the old line.",
        (Field("to", "To", "before", "before event 120"), _REASON),
        writes=True,
        exact=True,
    ),
    Tool(
        "amend",
        "Mend a typo in the record, and reapply the rest.",
        (
            Field("at", "Event", "event", "event 31", required=True),
            Field("text", "What it should read", required=True),
            Field("waive", "Rules to waive", "words", _RULE_ID),
            _REASON,
        ),
        writes=True,
    ),
    Tool(
        "correct",
        "Put the table right, also in the middle of a turn.",
        (
            Field("values", "Values, one a line", "lines", "path=value, as paths lists them"),
            _RULINGS,
            _REASON,
        ),
        writes=True,
        exact=True,
    ),
    Tool(
        "adjudicate",
        "Decide: points, a warning, a forfeit, an early end, or nothing to answer for.",
        (
            Field("points", "Points", "points", "p2=-5"),
            Field("warn", "Warn", "seats"),
            Field("forfeit", "Forfeit", "seats"),
            Field("end", "End the game", "flag"),
            Field("dismiss", "Dismiss the complaint", "flag"),
            _ABOUT,
            Field("rule", "Rule", example=_RULE_ID),
            _REASON,
        ),
        writes=True,
    ),
    Tool(
        "note",
        "Annotate a point. Everybody can read a note.",
        (Field("text", "Note", required=True), _ABOUT),
        writes=True,
    ),
)


def arguments(
    name: str, typed: Mapping[str, str], branch: str, expect: str | None
) -> dict[str, Any]:
    """What a form holds, as its command's function takes it."""
    tools = {tool.name: tool for tool in TOOLS}
    if name not in tools:
        raise unknown("tool", name, tools)
    fields = {field.name: field for field in tools[name].fields}
    if strange := sorted(typed.keys() - fields.keys()):
        raise unknown(f"field of {name} called", strange[0], fields)
    given = {key: value.strip() for key, value in typed.items() if value.strip()}
    for field in fields.values():
        if field.required and field.name not in given:
            raise InputError(f"Fill in '{field.label}'.")
    if name == "bisect" and ("when" in given) == ("rulings" in given):
        raise InputError("Give a condition or a ruling, but not both.")
    if name == "step" and branch == "main":
        raise InputError("The game itself is played through its links. Choose a fork's branch.")
    if name == "step" and ("moves" in given) == ("to_end" in given):
        raise InputError("Give moves or let the bot play, but not both.")
    read = {key: _read(fields[key], value) for key, value in given.items()}
    if name == "why":
        read["move"] = (read["move"],)
    if "to_end" in read:
        read["bot"] = "greedy"
    return read | {"expect": expect} if tools[name].exact else read


def _read(field: Field, typed: str) -> object:
    """To a command a bare number is a turn, but the numbers in the desk's log are events."""
    if field.kind in ("before", "event") and (bare := _BARE_NUMBER.fullmatch(typed)):
        side, number = (bare[1] or "").lower(), bare[2]
        if field.kind == "event":
            return f"{side}event {number}"
        raise InputError(
            f"In '{field.label}', say which: '{side}event {number}' or '{side}turn {number}'."
        )
    return _READERS.get(field.kind, str)(typed)


def use(name: str, file: Path, branch: str, given: Mapping[str, Any]) -> str:
    """What the command prints. It takes over the process's output, so call it in a worker."""
    command, printed = tt.get_command(click.Context(tt), name), io.StringIO()
    assert command is not None and command.callback is not None
    context = command.make_context(name, [], resilient_parsing=True)
    with context, redirect_stdout(printed), redirect_stderr(io.StringIO()):
        command.callback(
            **context.params | {"file": file, "branch": branch, "reveal": True, **given}
        )
    return printed.getvalue()
