"""Each seat's chance of winning at the end of a turn."""

from msgspec import Struct

from tabletrace.engine.analysis.estimates import mean_chances
from tabletrace.engine.analysis.story import Story
from tabletrace.engine.bots.rollouts import Rollouts, fallibly
from tabletrace.engine.bots.worlds import fresh_luck
from tabletrace.engine.kit.table import Seat


class TurnChances(Struct, frozen=True):
    """The chances after `event`, which ends `turn`. Partners have the same."""

    turn: int
    event: int
    seats: dict[Seat, float]


def chances_at(story: Story, count: int, event: int) -> TurnChances:
    """Every turn gets the same runs of luck, so that the curve moves with the play alone."""
    referee = story.at(event)
    match, rollouts = referee.match, Rollouts(referee, fallibly)
    if match.over:
        return TurnChances(match.turn, event, mean_chances([rollouts.shares(match)]))
    worlds, samples = story.worlds(event), []
    for rng in map(story.rng, range(count)):
        luck = fresh_luck(rng)
        samples.append(rollouts.outlook(worlds.sample(rng), luck, match.round).chances)
    # One even game among the samples keeps a few alike from passing for certainty.
    return TurnChances(match.turn, event, mean_chances([*samples, rollouts.even()]))
