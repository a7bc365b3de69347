"""Phrases that refusals, narration and drawings share."""

from collections.abc import Iterable


def listed(words: Iterable[str], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = list(words) or ["nothing"]
    return f"{', '.join(others)} {joint} {last}" if others else last
