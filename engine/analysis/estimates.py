"""Figures from samples, and how far they can be trusted."""

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import stdev

from msgspec import Struct

from tabletrace.engine.kit.table import Seat


class Interval(Struct, frozen=True):
    """An estimate, and the range that holds the true value 19 times in 20."""

    value: float
    low: float
    high: float


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def mean_chances(samples: Sequence[Mapping[Seat, float]]) -> dict[Seat, float]:
    return {seat: round(mean([each[seat] for each in samples]), 3) for seat in samples[0]}


def margin_of_error(values: Sequence[float]) -> float:
    """Of the mean of two or more values, by Student's t."""
    freedom = len(values) - 1
    t = 1.96 + 2.4 / freedom + 3 / freedom**2 + 5.3 / freedom**4
    return t * stdev(values) / sqrt(len(values))


def chance_difference(gains: Sequence[float]) -> Interval:
    """The mean of paired differences between -1 and 1.

    One pair each way is added to the spread, so that a few alike do not pass for certainty.
    """
    value, reach = mean(gains), margin_of_error([*gains, -1, 1])
    return Interval(
        *(round(n, 3) + 0.0 for n in (value, max(-1, value - reach), min(1, value + reach)))
    )
