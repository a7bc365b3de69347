"""Did a move matter? Both lines are played on in the same worlds with the same luck."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct, structs

from tabletrace.engine.analysis.batches import Progress, check_rollouts, in_batches
from tabletrace.engine.analysis.estimates import Interval, chance_difference, mean_chances
from tabletrace.engine.analysis.questions import Question, question_at
from tabletrace.engine.analysis.remarks import partnerships, viewer_name
from tabletrace.engine.analysis.story import Story
from tabletrace.engine.bots.endgames import solved
from tabletrace.engine.bots.rollouts import Rollouts, greedily, randomly
from tabletrace.engine.bots.worlds import fresh_luck
from tabletrace.engine.core.entries import changes_result
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.views import ARBITER
from tabletrace.engine.kit.errors import IllegalMove
from tabletrace.engine.kit.positions import Assumption
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import plural
from tabletrace.engine.projections.assumed import assumed_table
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import read_history
from tabletrace.engine.record.points import PointLike
from tabletrace.engine.record.replay import Replay

Chances = Mapping[Seat, float]
Deals = Literal["known", "guessed", "unseen"]

_FAR_APART = 0.25
_DEALS = {
    "known": "from the true table",
    "guessed": "in deals that fit the record and allow both moves",
    "unseen": "in deals that fit what {viewer} had seen by then and allow both moves",
}


class Comparison(Struct, frozen=True):
    """Each seat's chance after the move that was played, and after the other.

    `difference` is `instead` less `played`. Sides that tie share the win.
    """

    played: dict[Seat, float]
    instead: dict[Seat, float]
    difference: dict[Seat, Interval]


class Odds(Comparison, frozen=True):
    """The comparison for the decision of `seat` at `event`, and in `basis` what it means.

    Unless it is `exact`, `greedy` plays on, and `second` has the same with `random`. `warning` is
    empty unless they disagree. `deals` says whether the secret pieces were `known`, `guessed` by
    a recorder, or `unseen` by the viewer.
    """

    rollouts: int
    exact: bool
    event: int
    turn: int
    seat: Seat
    played_move: str
    instead_move: str
    deals: Deals
    basis: str
    warning: str = ""
    second: Comparison | None = None
    assumptions: list[Assumption] = []

    def figures(self, seat: Seat) -> list[str]:
        """A seat's two chances as they are printed, their difference, and any interval."""
        played, instead = _percent(self.played[seat]), _percent(self.instead[seat])
        figures = [f"{played}%", f"{instead}%", f"{instead - played:+}%"]
        gain = self.difference[seat]
        return figures if self.exact else [*figures, f"{gain.low:+z.0%} to {gain.high:+z.0%}"]


def odds(
    record: Record,
    at: PointLike,
    instead: str,
    *,
    rollouts: int = 200,
    seed: str | int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Odds:
    """Compare the decision that follows a point with a legal move `instead`.

    Each line is played to the end `rollouts` times, or solved where that can be done.
    """
    check_rollouts(rollouts)
    history = read_history(record)
    cursor, story = history.at(history.point(at)), Story.of(history, seed)
    question = question_at(history, cursor, story, instead)
    seat, moves = question.seat, (question.played, question.instead)
    worlds, assumptions = story.worlds(question.event), _assumptions(cursor, story)
    try:
        if not cursor.has_guessed and seat not in history.discreet():
            cursor.approve_move(Choice(seat, question.instead))
        world = question.deal(worlds, story.rng())
    except IllegalMove as error:
        error.where = f"Event {cursor.event + 1}, in place of {seat}'s '{question.played}'"
        if cursor.has_guessed:
            error.assumptions = assumptions
        raise
    deals: Deals = "known" if worlds.is_certain else "unseen" if story.viewer else "guessed"
    if worlds.is_certain and (exact := solved(world, seat, moves, Rollouts(cursor))):
        first, second = _certain(world, seat, [exact[move] for move in moves]), None
        rollouts, basis = 0, "This is exact: the result if both sides play on perfectly."
    else:
        rows = in_batches(partial(_play_on, story, question), range(rollouts), workers, progress)
        first, second = (_compared([row[bot] for row in rows]) for bot in (0, 1))
        where = _DEALS[deals].format(viewer=viewer_name(history))
        basis = (
            f"This is how bots would play on, and people may not: the greedy bot played each line"
            f" {plural(rollouts, 'time')} {where}, with the same fresh luck for both."
        )
    remarks = [basis, *partnerships(cursor)]
    if any(map(changes_result, history.entries[cursor.event :])):
        remarks.append("What the arbiter decided later is not counted.")
    return Odds(
        **structs.asdict(first),
        rollouts=rollouts,
        exact=second is None,
        event=cursor.event + 1,
        turn=cursor.match.next_turn,
        seat=seat,
        played_move=str(question.played),
        instead_move=str(question.instead),
        deals=deals,
        basis=" ".join(remarks),
        warning=_warning(seat, history.setup.label(seat), first, second) if second else "",
        second=second,
        assumptions=assumptions,
    )


def _percent(chance: float) -> int:
    """Halves go to the even side, so that two chances still add up to 100."""
    return round(round(1000 * chance) / 10)


def _assumptions(cursor: Replay, story: Story) -> list[Assumption]:
    """Guessed pieces are dealt anew, and so not assumed, unless they lie in a viewer's sight."""
    if viewer := story.viewer:
        return assumed_table(cursor, viewer, viewer).assumptions
    return cursor.tell(cursor.guesswork.in_force, ARBITER)


def _play_on(story: Story, question: Question, numbers: Sequence[int]) -> list[list[list[Chances]]]:
    """For each rollout and each bot, the results of the two lines."""
    worlds, rows = story.worlds(question.event), []
    bots = [Rollouts(story.at(question.event), policy) for policy in (greedily, randomly)]
    for rng in map(story.rng, numbers):
        played, luck = question.deal(worlds, rng), fresh_luck(rng)
        instead = played.copy()
        played.play(question.seat, question.played)
        instead.play(question.seat, question.instead)
        rows.append([[bot.to_end(line.copy(), luck) for line in (played, instead)] for bot in bots])
    return rows


def _compared(pairs: Sequence[Sequence[Chances]]) -> Comparison:
    played, instead = (mean_chances(line) for line in zip(*pairs, strict=True))
    gains = {seat: [other[seat] - own[seat] for own, other in pairs] for seat in played}
    return Comparison(played, instead, {seat: chance_difference(gains[seat]) for seat in gains})


def _certain(world: Match, seat: Seat, values: Sequence[float]) -> Comparison:
    side = next(team for team in world.game.teams(world.table) if seat in team)
    played, instead = (
        {each: float(value if each in side else 1 - value) for each in world.table.seats}
        for value in values
    )
    gains = {each: instead[each] - played[each] for each in played}
    return Comparison(played, instead, {each: Interval(n, n, n) for each, n in gains.items()})


def _warning(seat: Seat, who: str, first: Comparison, second: Comparison) -> str:
    one, other = first.difference[seat], second.difference[seat]
    gaps = first.played[seat] - second.played[seat], first.instead[seat] - second.instead[seat]
    if one.low <= other.high and other.low <= one.high and max(map(abs, gaps)) < _FAR_APART:
        return ""
    return (
        f"Two bots disagree, so much depends on who plays on. With random play, {who} has"
        f" {second.played[seat]:.0%} as played and {second.instead[seat]:.0%} instead."
    )
