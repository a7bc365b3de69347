"""Seeded chance. It depends on SHA-256 alone, so no Python upgrade can change a game."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256

Pool = Sequence[str] | Mapping[str, int]
_TALLIES = (dict, Mapping)
"""Naming dict first spares the slow check against an abstract class."""


def seeded_index(seed: str, source: str, draw: int, size: int) -> int:
    """Which of `size` candidates the numbered draw of a source takes."""
    key = b"%b%d]" % (_opening(seed, source), draw)
    return int.from_bytes(sha256(key).digest()[:8]) * size >> 64


@lru_cache(maxsize=256)
def _opening(seed: str, source: str) -> bytes:
    """A draw's key is the compact JSON of `[seed, source, draw]`. This is all but its end."""
    return f"[{json.dumps(seed)},{json.dumps(source)},".encode()


def seeded_outcome(seed: str, source: str, draw: int, pool: Pool) -> str:
    if isinstance(pool, list) or not isinstance(pool, _TALLIES):
        return sorted(pool)[seeded_index(seed, source, draw, len(pool))]
    index = seeded_index(seed, source, draw, sum(pool.values()))
    for outcome in sorted(pool):
        index -= pool[outcome]
        if index < 0:
            return outcome
    raise ValueError(f"{source} is empty")


def outcomes(pool: Pool) -> list[str]:
    """What could come out, each once, in order."""
    return sorted(outcome for outcome in set(pool) if holds(pool, outcome))


def holds(pool: Pool, outcome: str) -> bool:
    if isinstance(pool, list):
        return outcome in pool
    return pool.get(outcome, 0) > 0 if isinstance(pool, _TALLIES) else outcome in pool


def is_empty(pool: Pool) -> bool:
    if isinstance(pool, list):
        return not pool
    return not any(pool.values()) if isinstance(pool, _TALLIES) else not pool
