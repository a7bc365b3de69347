"""Seeded chance. It depends on SHA-256 alone, so no Python upgrade can change a game."""

import hashlib
import json
from collections.abc import Mapping, Sequence

Pool = Sequence[str] | Mapping[str, int]


def seeded_index(seed: str, source: str, draw: int, size: int) -> int:
    """Which of `size` candidates the numbered draw of a source takes."""
    key = f"[{json.dumps(seed)},{json.dumps(source)},{draw}]".encode()
    return int.from_bytes(hashlib.sha256(key).digest()[:8]) * size >> 64


def seeded_outcome(seed: str, source: str, draw: int, pool: Pool) -> str:
    if not isinstance(pool, dict | Mapping):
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
    return pool.get(outcome, 0) > 0 if isinstance(pool, dict | Mapping) else outcome in pool


def is_empty(pool: Pool) -> bool:
    if isinstance(pool, list):
        return not pool
    return not any(pool.values()) if isinstance(pool, dict | Mapping) else not pool
