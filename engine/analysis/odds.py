"""Did a move matter? Both lines are played on in the same worlds with the same luck."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Literal

from msgspec import Struct

from tabletrace.engine.analysis.batches import Progress, check_rollouts, in_batches
from tabletrace.engine.analysis.estimates import Interval, chance_difference, mean_chances
from tabletrace.engine.analysis.story import Story
from tabletrace.engine.bots.endgames import solved
from tabletrace.engine.bots.rollouts import Rollouts, greedily, randomly
from tabletrace.engine.bots.worlds import Worlds, fresh_luck
from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.typed import approve_typed
from tabletrace.engine.core.entries import Decided
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.kit.errors import Declined, InputError
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.positions import Assumption
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import plural
from tabletrace.engine.projections.assumed import assumed_table
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import History, read_history
from tabletrace.engine.record.points import PointLike
from tabletrace.engine.record.replay import Replay

Chances = Mapping[Seat, float]
Deals = Literal["known", "guessed", "unseen"]

_DEALS_TRIED = 2_000
_FAR_APART = 0.25
_DEALS = {
    "known": "from the true table",
    "guessed": "in deals that fit the record up to there",
    "unseen": "in deals that fit what you may see and allow both moves",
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


class _Question(Struct, frozen=True):
    """Two moves of a seat after `event`. The first may break the rules that were `waived`."""

    event: int
    seat: Seat
    moves: tuple[Move, Move]
    waived: tuple[str, ...]

    def world(self, worlds: Worlds, rng: Random) -> Match | None:
        """One in which both moves can be made."""
        for _ in range(1 if worlds.is_certain else _DEALS_TRIED):
            world = worlds.sample(rng)
            played, instead = (world.refusals(self.seat, move) for move in self.moves)
            if not instead and all(each.rule in self.waived for each in played):
                return world
        return None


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
    question = _question(history, cursor, instead)
    referee = story.at(cursor.event)
    worlds, seat = story.worlds(referee), question.seat
    if (world := question.world(worlds, story.rng())) is None:
        if seat not in history.discreet():
            approve_typed(Draft.resume(history, cursor), instead, seat)
        raise _impossible(question)
    deals: Deals = "known" if worlds.is_certain else "unseen" if story.viewer else "guessed"
    exact = solved(world, seat, question.moves, Rollouts(referee)) if worlds.is_certain else None
    if exact:
        first, second = _certain(world, seat, [exact[move] for move in question.moves]), None
        rollouts, basis = 0, "This is exact: the result if both sides play on perfectly."
    else:
        rows = in_batches(partial(_play_on, story, question), range(rollouts), workers, progress)
        first, second = (_compared([row[bot] for row in rows]) for bot in (0, 1))
        basis = (
            f"This is how bots would play on, and people may not: the greedy bot played each line"
            f" {plural(rollouts, 'time')} {_DEALS[deals]}, with the same fresh luck for both."
        )
    return Odds(
        first.played,
        first.instead,
        first.difference,
        rollouts,
        second is None,
        cursor.event + 1,
        cursor.match.next_turn,
        seat,
        str(question.moves[0]),
        str(question.moves[1]),
        deals,
        basis,
        _warning(seat, first, second) if second else "",
        second,
        assumed_table(cursor, history.viewer, history.viewer).assumptions,
    )


def _question(history: History, cursor: Replay, typed: str) -> _Question:
    played = cursor.seek_decision()
    if not isinstance(played, Decided) or (move := cursor.approved().move) is None:
        raise Declined("No move was played after that point. Name one as in: --at before turn 37.")
    match, seat = cursor.match, played.seat
    if history.discreet() and not history.viewer.sees(
        match.decisions[seat].seen_by(match.table, move)
    ):
        raise InputError(f"{seat}'s move there is a secret. Add --as {seat} or --reveal.")
    other = read_action(match, typed, seat, history.discreet())
    if not isinstance(other, Choice) or other.seat != seat:
        raise InputError(f"The move that was played there is {seat}'s. Give another of theirs.")
    return _Question(cursor.event, seat, (move, other.move), played.waive)


def _impossible(question: _Question) -> Declined:
    played, instead = question.moves
    return Declined(
        f"No deal was found that fits what you may see and lets {question.seat} choose between"
        f" '{played}' and '{instead}'. With --reveal the move is checked on the table as recorded."
    )


def _play_on(
    story: Story, question: _Question, numbers: Sequence[int]
) -> list[list[list[Chances]]]:
    """For each rollout and each bot, the results of the two lines."""
    referee = story.at(question.event)
    worlds, rows = story.worlds(referee), []
    bots = [Rollouts(referee, policy) for policy in (greedily, randomly)]
    for rng in map(story.rng, numbers):
        if (start := question.world(worlds, rng)) is None:
            raise _impossible(question)
        luck, lines = fresh_luck(rng), [start.copy() for _ in question.moves]
        for line, move in zip(lines, question.moves, strict=True):
            line.play(question.seat, move)
        rows.append([[bot.to_end(line.copy(), luck) for line in lines] for bot in bots])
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


def _warning(seat: Seat, first: Comparison, second: Comparison) -> str:
    one, other = first.difference[seat], second.difference[seat]
    gaps = first.played[seat] - second.played[seat], first.instead[seat] - second.instead[seat]
    if one.low <= other.high and other.low <= one.high and max(map(abs, gaps)) < _FAR_APART:
        return ""
    return (
        f"Two bots disagree, so much depends on who plays on. With random play, {seat} has"
        f" {second.played[seat]:.0%} as played and {second.instead[seat]:.0%} instead."
    )
