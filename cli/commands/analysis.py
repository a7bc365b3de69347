"""`hint`, `odds` and `review`: what bots make of a game."""

from collections.abc import Callable, Iterator
from typing import Any

import click

from tabletrace import engine
from tabletrace.cli.hints import hint_lines
from tabletrace.cli.output import print_json, progress_bar, say, suggest
from tabletrace.cli.params import F, command, point_option, takes_record, workers_option
from tabletrace.cli.shell import quoted
from tabletrace.engine import Odds, Record, Review
from tabletrace.engine.kit import label
from tabletrace.engine.kit.text import caveat

_ROWS = 20
_BAR = 20


def _effort(rollouts: str, default: int | None = None) -> Callable[[F], F]:
    help = f"{rollouts} [default: {default or 'by game'}]"
    count = click.option("--rollouts", type=int, default=default, metavar="N", help=help)
    help = "The same seed gives the same figures."
    seed = click.option("--seed", default="0", metavar="S", help=help)

    def decorate(function: F) -> F:
        return count(seed(workers_option(function)))

    return decorate


@command("hint", "tt hint game.db", "tt hint game.db --at before turn 37 --as p2")
@takes_record
@point_option("--at", "at", "end", "Where the move is to be made.")
@_effort("How many to share between the moves.")
def hint(record: Record, as_json: bool, **settings: Any) -> None:
    """Rank the likely moves, by what the seat to move knows."""
    with progress_bar("Thinking", 100) as advance:
        hints = engine.hint(record, progress=advance, **settings)
    print_json(hints) if as_json else say(*hint_lines(hints, engine.terms(record).names))


@command("odds", 'tt odds game.db --at before turn 8 --instead "play seer-5"')
@takes_record
@click.option("--at", required=True, metavar="POINT", help="The move is the next one after this.")
@click.option("--instead", required=True, metavar="MOVE", help="The move to compare it with.")
@_effort("How many times to play each line.", 200)
def odds(record: Record, as_json: bool, **settings: Any) -> None:
    """Say whether a move mattered: each seat's chance with it, and with another."""
    with progress_bar("Playing on", 100) as advance:
        found = engine.odds(record, progress=advance, **settings)
    print_json(found) if as_json else say(*_odds_lines(found, engine.terms(record).names))


def _odds_lines(found: Odds, names: dict[str, str]) -> Iterator[str]:
    yield f"Event {found.event}, turn {found.turn}, {label(found.seat, names)}:"
    yield f"  Played:  {found.played_move}"
    yield f"  Instead: {found.instead_move}"
    width = max(6, *(len(label(seat, names)) for seat in found.played))
    yield ""
    headings = f"{'Chance':{width}}  Played  Instead  Difference"
    yield headings if found.exact else f"{headings}  95% interval"
    for seat in found.played:
        played, instead, gain, *interval = found.figures(seat)
        row = f"{label(seat, names):{width}}{played:>8}{instead:>9}{gain:>12}"
        yield "  ".join([row, *interval])
    yield ""
    yield found.basis
    if found.warning:
        yield f"Warning: {found.warning}"
    yield from caveat("This", found.assumptions)


@command("review", "tt review game.db", "tt review game.db --as p1")
@takes_record
@_effort("How many from each turn.")
def review(record: Record, as_json: bool, **settings: Any) -> None:
    """Give the chances turn by turn, and find where the game turned."""
    with progress_bar("Reviewing", 100) as advance:
        found = engine.review(record, progress=advance, **settings)
    if as_json:
        print_json(found)
        return
    names = engine.terms(record).names
    say(*_curve(found, names), "", *_turning_points(found, names), *found.remarks)
    say(*caveat("This", found.assumptions))
    if worst := max(found.turning_points, key=lambda each: each.loss, default=None):
        words = f"--at before event {worst.event} --instead {quoted(worst.better)}"
        suggest("Look closer", "odds", record, words)


def _curve(found: Review, names: dict[str, str]) -> Iterator[str]:
    """About twenty turns, and those on either side of a turning point."""
    seats, last = list(found.chances[0].seats), found.chances[-1].turn
    turning = {each.turn for each in found.turning_points}
    drawn = (found.judged or seats)[0]
    yield f"Turn{''.join(f'{seat:>6}' for seat in seats)}   The chance of {label(drawn, names)}"
    for each in found.chances:
        is_near = each.turn in turning or each.turn + 1 in turning
        if is_near or each.turn == last or each.turn % (last // _ROWS + 1) == 0:
            figures = "".join(f"{each.seats[seat]:6.0%}" for seat in seats)
            bar = f"|{'#' * round(_BAR * each.seats[drawn]):{_BAR}}|"
            yield f"{each.turn:4}{figures}  {bar}{' <' if each.turn in turning else ''}"


def _turning_points(found: Review, names: dict[str, str]) -> Iterator[str]:
    if found.judged and not found.turning_points:
        yield "No move was found that clearly lowered its seat's chance."
    for each in found.turning_points:
        loss = "with perfect play" if each.exact else "by estimate"
        yield f"Turn {each.turn}, event {each.event}, {label(each.seat, names)}: {each.played}"
        yield f"  Better: {each.better} ({each.loss:+.0%} chance, {loss})"
    if found.judged:
        yield ""
