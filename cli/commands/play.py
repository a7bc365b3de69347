"""`new`, `step`, `undo` and `play`: making a game and taking it on."""

import re
from pathlib import Path
from typing import Any

import click

from tabletrace import engine
from tabletrace.cli import params
from tabletrace.cli.output import bots_aside, complain, print_json, say
from tabletrace.cli.params import FILE, command, takes_record
from tabletrace.cli.wording import cited, tell_table, tell_way_on, tell_written
from tabletrace.engine import InputError, Record
from tabletrace.engine.kit.text import plural

_bot_seed_option = click.option(
    "--seed", default="0", metavar="S", help="The bots' seed, which settles their ties."
)
_guess_unseen_option = click.option(
    "--guess-unseen", is_flag=True, help="With manual chance, never ask for a hidden draw."
)


@command("new", "tt new keyflower --players 4", "tt new claim --names Anna,Ben -o final.db")
@params.game_argument
@click.option("--players", type=int, metavar="N", help="How many. [default: the fewest]")
@params.new_file_option
@click.option("--names", metavar="A,B", help="The players' names, in seat order.")
@click.option("--seed", metavar="S", help="Fix the luck. A short seed can be guessed.")
@click.option(
    "--chance",
    type=click.Choice(["seeded", "manual"], case_sensitive=False),
    default="seeded",
    help="With manual, you type in a real table's draws.",
)
@params.options_option
@params.rulings_option
@params.components_option
@click.option("--position", type=FILE, metavar="FILE", help="Start from this table (TOML or JSON).")
@params.tags_option
@click.option("--reveal", is_flag=True, help="Show every secret.")
@params.force_option
def new(output: Path, names: str | None, reveal: bool, as_json: bool, **setup: Any) -> None:
    """Start a game in a new file, and show the table."""
    record = engine.new_game(output, names=() if names is None else _names_in(names), **setup)
    table, notice = (
        engine.show(record.revealed() if reveal else record),
        engine.terms(record).notice,
    )
    if as_json:
        print_json(table.as_json())
        if notice:
            complain(notice)
        return
    tell_table(table)
    say("")
    if notice:
        say(notice)
    say(f"Wrote {output}.", f"Receipt: {table.receipt}")
    tell_way_on(record, table)


@command(
    "step",
    'tt step game.db "bid 2 blue on inn" pass',
    "tt step game.db --bot random --turns 40",
    'tt step game.db "play seer-2" --waive play.follow --reason "it stood"',
)
@takes_record
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
@click.option("--bot", metavar="NAME", help="Let a bot play one turn.")
@click.option("--turns", type=int, metavar="N", help="Let the bot play N turns.")
@click.option("--to-end", is_flag=True, help="Let the bot finish the game.")
@_bot_seed_option
@_guess_unseen_option
@params.waive_option
@params.reason_option
@params.expect_option
def step(
    record: Record,
    moves: tuple[str, ...],
    bot: str | None,
    turns: int | None,
    to_end: bool,
    seed: str,
    guess_unseen: bool,
    waive: tuple[str, ...],
    reason: str | None,
    expect: str | None,
    as_json: bool,
) -> None:
    """Append moves, all or none, or let a bot play.

    Each MOVE is one argument: notation, `SEAT: MOVE`, a number from `tt moves`, or with manual
    chance the outcome of the awaited draw, a handful (`3 red 2 blue`), or `?` for one unseen.

    A bot is `random`, `greedy`, `search` (or `search:N`, for N rollouts a move), an installed one,
    or your own: `./file.py:name` or `module:name`.
    """
    if bot is None:
        if turns is not None or to_end:
            raise InputError(
                "--turns and --to-end go with a bot. Add --bot random or --bot greedy."
            )
        written = engine.step(
            record, *moves, waive=waive, reason=reason, expect=expect, guess_unseen=guess_unseen
        )
    elif guess_unseen:
        raise InputError("A bot cannot play from guessed hands. Give --guess-unseen or --bot.")
    elif moves or waive or reason is not None:
        raise InputError("A bot chooses its own moves, and breaks no rule. Give moves or --bot.")
    elif to_end and turns is not None:
        raise InputError("Give --turns or --to-end, not both.")
    else:
        count = None if to_end else 1 if turns is None else turns
        with bots_aside():
            written = engine.step_bot(record, bot, count, seed=seed, expect=expect)
    tell_written(written, as_json)


@command("undo", "tt undo game.db", 'tt undo game.db --to before turn 37 --reason "illegal bid"')
@takes_record
@params.point_option("--to", "to", None, "Go back to here. [default: one turn]")
@params.reason_option
@params.expect_option
def undo(
    record: Record, to: str | None, reason: str | None, expect: str | None, as_json: bool
) -> None:
    """Take back a turn or more; the file keeps the old line.

    Straight after a correction or adjudication, it takes back just that. Past a draw, a revealed
    secret or an act of the arbiter, it needs --reason.
    """
    written = engine.undo(record, to, reason=reason, expect=expect)
    if not as_json:
        first, *rest = written.taken_back
        say(f"Took back {plural(1 + len(rest), 'event')}, starting with", cited(first))
    tell_written(written, as_json)


@command("play", "tt play game.db --bot p2=greedy", "tt play final.db --guess-unseen")
@takes_record
@params.pairs_option("--bot", "bots", "SEAT=NAME", "Give a seat to a bot, named as for `tt step`.")
@_bot_seed_option
@_guess_unseen_option
def play(record: Record, bots: dict[str, str], seed: str, guess_unseen: bool) -> None:
    """Sit down and play, with any mix of people and bots.

    Every move is stored as it is made, so leave at any time; the same command resumes. To keep
    a real table's record, add --guess-unseen as an onlooker, or --reveal if you see every hand.
    """
    from tabletrace.cli.play.session import Session

    Session(record, bots, seed, guess_unseen).run()


def _names_in(typed: str) -> list[str]:
    """Commas part the names, but for one with a comma in it, which stands in quotes."""
    names = re.findall(r'(?:^|,)(?:\s*"([^"]*,[^"]*)"\s*(?=,|$)|([^,]*))', typed)
    return [quoted or plain for quoted, plain in names]
