"""Receipts: hashes kept outside the file, against which a chain proves something."""

import re
from typing import Literal

from msgspec import Struct

from tabletrace.engine.inputs.text import PathLike, read_text
from tabletrace.engine.kit.errors import InputError

SHORTEST = 16
"""A forger could search for a chain that matches a much shorter prefix."""


class Alteration(Struct, frozen=True):
    """An `event` of the receipt's line that read `before`, and is `now` one that reads `after`.

    One side is None where the event is new, or gone.
    """

    event: int | None
    now: int | None
    before: str | None
    after: str | None


class ReceiptCheck(Struct, frozen=True):
    """Where a receipt lies. Only `on-branch` vouches for the branch, and then up to `event`.

    For one that is `abandoned`, `changes` is all that the branch has otherwise up to there.
    """

    place: Literal["on-branch", "abandoned", "other-branch", "absent"]
    message: str
    event: int | None = None
    turn: int | None = None
    events_after: int | None = None
    turns_after: int | None = None
    changes: tuple[Alteration, ...] = ()


def check_receipt(typed: str) -> str:
    receipt = typed.strip().lower()
    if not re.fullmatch(rf"[0-9a-f]{{{SHORTEST},64}}", receipt):
        raise InputError(
            f"'{typed[:80]}' is not a receipt. Give its 64 hexadecimal digits,"
            f" or at least the first {SHORTEST}."
        )
    return receipt


def read_receipts(path: PathLike) -> list[str]:
    """Each receipt in a text file, whatever stands around it."""
    found = re.findall(rf"\b[0-9a-f]{{{SHORTEST},64}}\b", read_text(path).lower())
    if not found:
        raise InputError(f"{path} holds no receipt.")
    return list(dict.fromkeys(found))
