"""What the commands share: their options, points typed without quotes, and exit codes."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

import click

from tabletrace.cli import NO, WRONG_CALL
from tabletrace.cli.diagnostics import diagnose, diagnose_fault, diagnostics_options
from tabletrace.cli.output import complain, print_json, refusal_json, refusal_lines
from tabletrace.cli.shell import file_named
from tabletrace.engine import Declined, IllegalMove, InputError, Record, TabletraceError, list_games

F = TypeVar("F", bound=Callable[..., Any])

_OPEN_POINT = re.compile(r"(.*@)?(before|(before )?(?!start$|end$)[a-z]+)", re.IGNORECASE)
_POINT_WORD = re.compile(r"[a-z]*[0-9]*", re.IGNORECASE)


class _File(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(file_named(value), param, ctx)


FILE = _File(path_type=Path, readable=False)


class Command(click.Command):
    """Joins `--to turn 37` into one value, and gives each kind of error its exit code."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        points = {n for p in self.params if getattr(p, "metavar", "") == "POINT" for n in p.opts}
        # A leading space keeps a word such as -1,0 from being read as an option.
        rest, joined = [f" {arg}" if re.match(r"-\d", arg) else arg for arg in args], []
        while rest:
            word = rest.pop(0)
            name, equals, value = word.partition("=")
            if name in points and (equals or rest):
                rest[:0] = [value] if equals else []
                joined += [name, take_point(rest)]
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)

    def invoke(self, ctx: click.Context) -> None:
        began = time.perf_counter()
        diagnose("start", command=self.name)
        try:
            code = super().invoke(ctx) or 0
        except TabletraceError as error:
            code = report(error, ctx.params.get("as_json", False), "waive" in ctx.params)
        except (click.ClickException, click.Abort, click.exceptions.Exit, OSError):
            raise
        except Exception as error:
            diagnose_fault(error)
            complain(
                f"Error: Tabletrace met a fault of its own ({type(error).__name__})."
                " Run the command again with -v, and report what it prints."
            )
            code = WRONG_CALL
        diagnose("done", exit=code, seconds=round(time.perf_counter() - began, 3))
        sys.stdout.flush()
        ctx.exit(code)


def report(error: TabletraceError, as_json: bool = False, can_waive: bool = True) -> int:
    """Print an error, and return its exit code."""
    if isinstance(error, IllegalMove):
        lines = refusal_lines(error, "" if can_waive else None)
        print_json(refusal_json(error)) if as_json else complain(*lines)
    else:
        complain(*f"{'' if isinstance(error, Declined) else 'Error: '}{error}".split("\n"))
    return NO if isinstance(error, Declined) else WRONG_CALL


def take_point(words: list[str]) -> str:
    """Remove the words of one point from the front of `words`, and return them as one."""
    point = words.pop(0)
    while words and _OPEN_POINT.fullmatch(point) and _POINT_WORD.fullmatch(words[0]):
        point += f" {words.pop(0)}"
    return point


def command(name: str, *examples: str) -> Callable[[Callable[..., int | None]], click.Command]:
    """A subcommand, whose function returns its exit code. It gets --json if it takes `as_json`."""

    def decorate(function: Callable[..., int | None]) -> click.Command:
        epilog = "\b\nExample:\n" + "\n".join(f"  {example}" for example in examples)
        made = click.command(name, cls=Command, epilog=epilog)(function)
        if "as_json" in signature(function).parameters:
            click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")(made)
        return diagnostics_options(made)

    return decorate


def takes_record(function: Callable[..., int | None]) -> Callable[..., int | None]:
    """Give a command FILE, --branch, --as and --reveal, gathered into its `record`."""

    @click.argument("file", type=FILE)
    @click.option("--branch", default="main", metavar="NAME", help="The branch. [default: main]")
    @click.option("--as", "viewer", metavar="SEAT", help="Add this seat's secrets.")
    @click.option("--reveal", is_flag=True, help="Show every secret.")
    @wraps(function)
    def gather(
        file: Path, branch: str, viewer: str | None, reveal: bool, **rest: Any
    ) -> int | None:
        if viewer is not None and reveal:
            raise InputError("--as shows one seat's secrets and --reveal all. Give one of them.")
        diagnose("viewer", seat=viewer, reveal=reveal)
        return function(Record(file, branch, viewer, reveal), **rest)

    return gather


def point_option(flag: str, name: str, default: str | None, help: str) -> Callable[[F], F]:
    shown = f" [default: {default}]" if default else ""
    return click.option(flag, name, default=default, metavar="POINT", help=help + shown)


def pairs_option(flag: str, name: str, metavar: str, help: str) -> Callable[[F], F]:
    """A repeatable KEY=VALUE option, given to the command as a dict."""

    def gather(ctx: click.Context, param: click.Parameter, typed: Sequence[str]) -> dict[str, str]:
        try:
            return pairs(typed, metavar)
        except InputError as error:
            raise click.BadParameter(str(error)) from error

    return click.option(flag, name, multiple=True, metavar=metavar, callback=gather, help=help)


def pairs(typed: Iterable[str], shape: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for each in typed:
        key, equals, value = map(str.strip, each.partition("="))
        if not key or not equals:
            raise InputError(f"'{each[:80]}' does not read as {shape}.")
        if key.lower() in map(str.lower, found):
            raise InputError(f"{key} is given twice. Keep one value.")
        found[key] = value
    return found


def _complete_game(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in list_games() if name.startswith(typed)]


game_argument = click.argument("game", shell_complete=_complete_game)
new_file_option = click.option(
    "-o", "--output", type=FILE, default="game.db", metavar="FILE", help="[default: game.db]"
)
force_option = click.option("--force", is_flag=True, help="Overwrite a file that is in the way.")
expect_option = click.option(
    "--expect", metavar="RECEIPT", help="Refuse if the head no longer has this receipt."
)
reason_option = click.option("--reason", metavar="TEXT", help="The reason, which the log keeps.")
waive_option = click.option(
    "--waive", multiple=True, metavar="RULE", help="Let a breach of this rule stand. Repeatable."
)
options_option = pairs_option("--option", "options", "K=V", "A variant; see `tt games`.")
rulings_option = pairs_option("--ruling", "rulings", "K=V", "A reading; see `tt games GAME`.")
workers_option = click.option("--workers", type=int, metavar="N", help="[default: one a core]")
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster.")
tags_option = pairs_option("--tag", "tags", "K=V", "An event, round, table, date or arbiter.")
components_option = click.option(
    "--components", type=FILE, metavar="FILE", help="Your own component file."
)
