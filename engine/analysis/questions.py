"""A move that was played, another to compare it with, and the deals that allow both."""

from random import Random

from msgspec import Struct

from tabletrace.engine.analysis.story import Story
from tabletrace.engine.bots.worlds import Worlds
from tabletrace.engine.core.entries import Decided
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.errors import Declined, IllegalMove, InputError
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.rules import Refusal
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.record.history import History
from tabletrace.engine.record.replay import Replay

_DEALS_TRIED = 2_000


class Question(Struct, frozen=True):
    """Two moves of a seat after `event`. The first breaks the rules that were `waived`."""

    event: int
    seat: Seat
    played: Move
    instead: Move
    waived: tuple[str, ...]

    def deal(self, worlds: Worlds, rng: Random) -> Match:
        """A world in which the first move breaks the rules that were waived, and the other none.

        A refusal names only what is wrong in every world, and so tells no more than they do.
        """
        always: list[Refusal] | None = None
        for _ in range(1 if worlds.is_certain else _DEALS_TRIED):
            world = worlds.sample(rng)
            broken = world.refusals(self.seat, self.instead)
            fouls = {each.rule for each in world.refusals(self.seat, self.played)}
            if not broken and fouls == set(self.waived):
                return world
            always = [each for each in broken if always is None or each in always]
        if always:
            raise IllegalMove(str(self.instead), always)
        raise Declined(
            f"No deal of the unseen pieces was found that lets {self.seat} choose between"
            f" '{self.played}' and '{self.instead}'. An arbiter can ask `tt why`."
        )


def question_at(history: History, cursor: Replay, story: Story, typed: str) -> Question:
    """Take the cursor to the next decision, and read the move to compare it with."""
    entry = cursor.seek_decision()
    if not isinstance(entry, Decided) or (move := cursor.approved().move) is None:
        raise Declined("No move was played after that point. Name one as in: --at before turn 37.")
    match, seat, discreet = cursor.match, entry.seat, history.discreet()
    if discreet and not history.viewer.sees(match.decisions[seat].seen_by(match.table, move)):
        raise InputError(f"{seat}'s move there is a secret. Add --as {seat} or --reveal.")
    if seat in discreet and fold(typed).rpartition(":")[2].strip().isdigit():
        raise InputError(
            f"A move's number could show {seat}'s secrets."
            f" Write the move out, or add --as {seat} or --reveal."
        )
    # What the words are taken to mean must not turn on a secret.
    table = story.worlds(cursor.event).sample(story.rng()) if discreet else match
    other = read_action(table, typed, seat, discreet, cursor.sight)
    if not isinstance(other, Choice) or other.seat != seat:
        way = _way_to(history, cursor.event, other.seat) if isinstance(other, Choice) else ""
        raise InputError(
            f"The move that was played there is {seat}'s. Give another of theirs.{way}"
        )
    return Question(cursor.event, seat, move, other.move, _fouls(story, cursor.event, entry, move))


def _way_to(history: History, after: int, seat: Seat) -> str:
    """Seats that act at once share a turn, so only an event names a later one's move."""
    for event, entry in enumerate(history.entries[after:], after + 1):
        if isinstance(entry, Decided) and entry.seat == seat:
            return f" For {seat}'s next move, the point is: before event {event}."
    return ""


def _fouls(story: Story, event: int, entry: Decided, move: Move) -> tuple[str, ...]:
    """The waived rules that the move can have broken. Later play may show that it was legal."""
    worlds, rng, fouls = story.worlds(event), story.rng("fouls"), set[str]()
    for _ in range(1 if worlds.is_certain else _DEALS_TRIED):
        if fouls >= set(entry.waive):
            break
        fouls.update(each.rule for each in worlds.sample(rng).refusals(entry.seat, move))
    return tuple(rule for rule in entry.waive if rule in fouls)
