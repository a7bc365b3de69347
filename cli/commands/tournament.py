"""`verify` and `simulate`: work on many games at once."""

import os
from pathlib import Path
from typing import Any

import click

from tabletrace import engine
from tabletrace.cli import NO, WRONG_CALL, params
from tabletrace.cli.output import bots_aside, print_json, progress_bar, say
from tabletrace.cli.params import FILE, command
from tabletrace.cli.shell import files_matching
from tabletrace.cli.wording import tell_flags
from tabletrace.engine import Standings, Verdict
from tabletrace.engine.kit.text import plural


@command("verify", "tt verify game.db --receipt 3fa9c2d17be04a55", "tt verify round-1/")
@click.argument("paths", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--receipt", metavar="HASH", help="Also find this receipt on the branch.")
@click.option(
    "--receipts", "kept", type=FILE, metavar="FILE", help="Also find each receipt in this text."
)
@click.option("--branch", default="main", metavar="NAME", help="The branch. [default: main]")
@params.workers_option
@params.scheduler_option
def verify(paths: tuple[Path, ...], kept: Path | None, as_json: bool, **settings: Any) -> int:
    """Check that commands could have written all that is in the file.

    It checks the chain, rules, draws, amendments and digests on every branch, and prints a FLAG for
    what it cannot vouch for. A folder stands for the .db files in it. It exits 1 if a file fails,
    and 2 if the only one cannot be read as a game. For one file --json prints an object, and
    otherwise a list.
    """
    paths = tuple(files_matching(paths))
    receipts = engine.read_receipts(kept) if kept else []
    files, verdicts = engine.game_files(paths), []
    with progress_bar("Verifying", len(files)) as advance:
        for verdict in engine.verify_all(files, receipts=receipts, **settings):
            verdicts.append(verdict)
            advance(1)
    single = len(paths) == 1 and not os.path.isdir(paths[0])
    if as_json:
        print_json(verdicts[0] if single else verdicts)
    else:
        for verdict in verdicts:
            _tell_verdict(verdict, single)
        if not single:
            _tell_total(verdicts)
    if not all(verdict.readable for verdict in verdicts):
        return WRONG_CALL if single else NO
    return 0 if all(verdict.ok for verdict in verdicts) else NO


def _tell_total(verdicts: list[Verdict]) -> None:
    passed = [each for each in verdicts if each.ok]
    flagged = sum(bool(each.flags) for each in passed)
    doubt = f", {flagged} of them with FLAGS" if flagged else ""
    say(f"{len(passed)} of {plural(len(verdicts), 'file')} passed{doubt}.", bold=True)


def _tell_verdict(verdict: Verdict, single: bool) -> None:
    if verdict.problem:
        say(
            f"{verdict.file}: {'FAILED' if verdict.readable else 'NOT CHECKED'}",
            f"  {verdict.problem}",
        )
        return
    size = f"{plural(verdict.events, 'event')} on {plural(verdict.branches, 'branch', 'branches')}"
    flagged = f", with {plural(len(verdict.flags), 'FLAG', 'FLAGS')}" if verdict.flags else ""
    say(f"{verdict.file}: {'OK' if verdict.ok else 'FAILED'}{flagged} ({verdict.game}, {size})")
    tell_flags(verdict.flags)
    for waiver in verdict.waivers:
        where = f"event {waiver.event}, turn {waiver.turn}"
        say(f'  Waived for {waiver.seat} at {where}: {", ".join(waiver.rules)} "{waiver.reason}"')
    told = {flag.text for flag in verdict.flags}
    say(*(f"  {remark}" for remark in verdict.remarks if remark not in told))
    if verdict.receipt:
        say(f"  {verdict.receipt.message}")
    elif single:
        say(f"Receipt: {verdict.head}")


@command("simulate", "tt simulate claim --games 200 --bots greedy,random")
@params.game_argument
@click.option("--games", type=int, default=100, metavar="N", help="How many. [default: 100]")
@click.option(
    "--bots",
    multiple=True,
    default=["random"],
    metavar="A,B",
    help="They move round a seat each game.",
)
@click.argument("more_bots", nargs=-1, metavar="")
@click.option("--players", type=int, metavar="N", help="[default: one a bot, or the fewest]")
@click.option("--seed", default="0", metavar="S", help="The same seed gives the same games.")
@params.options_option
@params.rulings_option
@params.components_option
@click.option("--check", is_flag=True, help="Test the invariants after every event.")
@click.option("--keep", type=FILE, metavar="FOLDER", help="Keep the game files here.")
@params.tags_option
@params.force_option
@params.workers_option
@params.scheduler_option
def simulate(
    game: str,
    games: int,
    bots: tuple[str, ...],
    more_bots: tuple[str, ...],
    as_json: bool,
    **settings: Any,
) -> int:
    """Let bots play many games, and report who wins."""
    listed = [part.strip() for each in (*bots, *more_bots) for part in each.split(",")]
    # Spaces part names too, but the path of a bot's file may hold one.
    names = [name for part in listed for name in ([part] if ":" in part else part.split())]
    with progress_bar("Playing", games) as advance, bots_aside():
        standings = engine.simulate(game, games, names, progress=advance, **settings)
    print_json(standings) if as_json else _tell_standings(standings)
    return NO if standings.failed else 0


def _tell_standings(standings: Standings) -> None:
    say(f"{standings.game}: {plural(standings.games, 'game')}", bold=True)
    say(f"A game has {standings.mean_turns} turns and {standings.mean_events} events on average.")
    if standings.shared:
        say(f"In {standings.shared} the win was shared; it counts for each winner.")
    tables = {"Seat": standings.by_seat, "Bot": standings.by_bot, "Clan": standings.by_clan}
    width = max([10, *map(len, standings.by_bot)]) + 2
    for heading, rates in tables.items():
        if rates:
            say(
                "", f"{heading:{width}}{'Played':>8}{'Wins':>8}{'Rate':>8}  95% interval", bold=True
            )
        for name, each in rates.items():
            interval = f"{each.low:.1%} to {each.high:.1%}"
            say(f"{name:{width}}{each.played:8}{each.wins:8}{each.rate:8.1%}  {interval}")
    if standings.failed:
        say("", f"{plural(standings.failed, 'game')} failed.", bold=True)
        say(*(f"  seed {each.seed}: {each.problem}" for each in standings.failures))
