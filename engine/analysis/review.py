"""A whole game: how the chances moved, and where it turned."""

from functools import partial

from msgspec import Struct

from tabletrace.engine.analysis.batches import Progress, check_rollouts, for_each, in_batches
from tabletrace.engine.analysis.chances import TurnChances, chances_at
from tabletrace.engine.analysis.remarks import partnerships, viewer_name
from tabletrace.engine.analysis.story import Story, is_guess
from tabletrace.engine.analysis.turning_points import Suspect, TurningPoint, confirmed, screened
from tabletrace.engine.core.entries import Decided, changes_result
from tabletrace.engine.kit.positions import Assumption
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import listed
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import History, read_history

_SUSPECTS = 12
_TURNING_POINTS = 5


class Review(Struct, frozen=True):
    """The `chances` from turn 0 on, and a few `turning_points` in the order of play.

    Only the moves of the seats in `judged` were looked at. `remarks` say what the figures rest on.
    """

    chances: list[TurnChances]
    turning_points: list[TurningPoint]
    judged: list[Seat]
    rollouts: int
    remarks: list[str]
    assumptions: list[Assumption] = []


def review(
    record: Record,
    *,
    rollouts: int | None = None,
    seed: str | int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """Let bots play on from every turn, `rollouts` times, and look for a better move at each.

    While the game has secrets from the record's viewer, the chances go by what that viewer has
    seen, and only the viewer's own moves are judged.
    """
    check_rollouts(rollouts)
    history = read_history(record)
    story, count = Story.of(history, seed), rollouts or history.game.search.rollouts
    discreet = history.discreet()
    judged = [seat for seat in history.setup.seats if seat not in discreet]
    ends, moves = _outline(history, judged)
    run = partial(in_batches, workers=workers, progress=progress)
    chances = run(for_each(partial(chances_at, story, count)), ends, share=40)
    looks = run(for_each(partial(screened, story, max(1, count // 5))), moves, share=45)
    worst = sorted((each for each in looks if each.loss > 0), key=lambda each: -each.loss)
    suspects = sorted(worst[:_SUSPECTS], key=lambda each: each.event)
    found = run(for_each(partial(confirmed, story, max(4, 2 * count))), suspects, share=15)
    points = sorted(filter(None, found), key=lambda each: -each.loss)[:_TURNING_POINTS]
    points.sort(key=lambda each: each.event)
    start = history.start()
    assumptions = start.tell(
        start.guesswork.in_force | history.at().guesswork.in_force, history.viewer
    )
    remarks = _remarks(history, judged, chances)
    return Review(chances, points, judged, count, remarks, assumptions)


def _outline(history: History, judged: list[Seat]) -> tuple[list[int], list[Suspect]]:
    """The event that ends each turn, and the moves to judge."""
    cursor, ends, moves = history.start(), dict[int, int](), []
    for entry in cursor.until():
        ends[cursor.match.turn] = cursor.event
        if not isinstance(entry, Decided) or entry.seat not in judged or is_guess(entry):
            continue
        if move := cursor.approved().move:
            moves.append(Suspect(cursor.event + 1, entry.seat, move))
    ends[cursor.match.turn] = cursor.event
    return list(ends.values()), moves


def _remarks(history: History, judged: list[Seat], chances: list[TurnChances]) -> list[str]:
    remarks = ["These are estimates of how bots would play on, and people may not."]
    remarks += partnerships(history.start())
    decided = [event for event, entry in enumerate(history.entries, 1) if changes_result(entry)]
    if turns := {next(each.turn for each in chances if each.event >= event) for event in decided}:
        when = listed(f"turn {turn}" for turn in sorted(turns))
        remarks.append(f"The chances also move with what the arbiter decided at {when}.")
    if history.discreet():
        seen = f"The chances go by what {viewer_name(history)} has seen"
        if judged:
            remarks.append(f"{seen}, and only that seat's moves are judged.")
        else:
            remarks.append(f"{seen}. To judge moves, add --as SEAT or --reveal.")
    if any(map(is_guess, history.entries)):
        guessed = " A move is judged as if its seat held the pieces that we have guessed."
        remarks.append(f"The recorder did not see every draw.{guessed if judged else ''}")
    return remarks
