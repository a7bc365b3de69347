"""Whether a payload is as a command writes it.

These checks hold for every release, so they share no code with those on new input, which may grow
stricter. Nor do they ask a table of Unicode, since Pythons differ in theirs.
"""

from tabletrace.engine.core.entries import (
    Adjudication,
    Correction,
    Decided,
    Drew,
    Entry,
    Note,
    Sighting,
    Tagging,
    Undo,
    remark_of,
)
from tabletrace.engine.core.registry import catalogue
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.tags import could_be_stored
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.record.payloads import payload_of

MISSPELT = "it is not written out as Tabletrace writes it"


def problem_with(game: AnyGame, setup: Setup, entry: Entry, payload: str) -> str | None:
    """What no command would write in an entry that the referee has approved."""
    # Another reader could take a repeated key the other way, and so see another game.
    if payload_of(entry) != payload:
        return MISSPELT
    if isinstance(entry, Drew | Sighting):
        return None
    if isinstance(entry, Decided) and not entry.waive:
        return "it gives a reason, but waives nothing" if entry.reason else None
    if isinstance(entry, Tagging):
        return None if entry.tags and could_be_stored(entry.tags, removing=True) else MISSPELT
    remark = remark_of(entry)
    if not remark and not isinstance(entry, Undo):
        return "it says nothing" if isinstance(entry, Note) else "it gives no reason"
    if remark != remark.strip() or len(remark) > limits.REMARK_CHARS:
        return MISSPELT
    if isinstance(entry, Correction):
        return _problem_with_correction(game, setup, entry)
    return _problem_with_adjudication(game, entry) if isinstance(entry, Adjudication) else None


def _problem_with_correction(game: AnyGame, setup: Setup, entry: Correction) -> str | None:
    from tabletrace.engine.arbiter.verify.corrections import is_well_written

    if not (entry.values or entry.rulings or entry.unseen):
        return "it corrects nothing"
    return None if is_well_written(game, setup, entry) else MISSPELT


def _problem_with_adjudication(game: AnyGame, entry: Adjudication) -> str | None:
    if not (entry.changes_result or entry.warn or entry.dismiss):
        return "it decides nothing"
    if entry.dismiss and entry.changes_result:
        return "it dismisses a complaint, and yet changes the result"
    if entry.rule and entry.rule not in catalogue(game):
        return f"it cites {entry.rule[:80]}, which is no rule of this game"
    if any(abs(points) > limits.NUMBER for points in entry.points.values()):
        return f"its points are over the limit of {limits.NUMBER:,}"
    named = entry.points, entry.forfeit, entry.warn
    return None if all(list(seats) == sorted(set(seats)) for seats in named) else MISSPELT
