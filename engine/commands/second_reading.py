"""What cannot be played as it stands may yet be a recorder's line, or need other guesses."""

from collections.abc import Sequence

from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.recording import (
    holds_guesses,
    in_drawing_order,
    knows_more_than,
    record_line,
    sighting_in,
    typed_lines,
)
from tabletrace.engine.commands.refusals import without_figures
from tabletrace.engine.core.entries import UNKNOWN
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.reading.possible import Unclear
from tabletrace.engine.inference.lines import ActLine, DrawLine, PlayLine
from tabletrace.engine.kit.errors import IllegalMove, InputError

_Refused = IllegalMove | InputError


def record_instead(
    draft: Draft, typed: str, refusal: _Refused, waivers: Sequence[str], reason: str
) -> None:
    """Add what a recorder could mean by `typed`, or else raise the refusal that tells most."""
    if not (lines := _as_recorded(draft, typed)):
        raise refusal
    try:
        for line in in_drawing_order(draft, lines):
            record_line(draft, line, waivers, reason)
    except (IllegalMove, InputError) as later:
        is_plain = len(lines) == 1 and not (isinstance(lines[0], ActLine) or UNKNOWN in typed)
        raise _better_refusal(draft, refusal, later, is_plain) from None


def _as_recorded(draft: Draft, typed: str) -> list[PlayLine]:
    """The lines that a recorder could mean by what was refused, if there are any."""
    referee = draft.referee
    if sighting := sighting_in(referee, typed):
        return [ActLine(referee.event + 1, sighting)]
    if referee.setup.seed is not None and not referee.has_guessed:
        return []
    try:
        lines = typed_lines(referee, typed, draft.viewer.seat)
    except Unclear:
        raise
    except InputError:
        return []
    # Where every draw has been typed so far, one is more likely forgotten than unseen.
    return lines if referee.has_guessed or not _skips_a_draw(referee.match, lines[0]) else []


def _skips_a_draw(match: Match, line: PlayLine) -> bool:
    return match.draw is not None and not (isinstance(line, DrawLine) and line.is_due(match))


def _better_refusal(draft: Draft, first: _Refused, later: _Refused, is_plain: bool) -> _Refused:
    """The `first` is veiled and has suggestions. The `later` holds in every deal, but is unveiled.

    A line `is_plain` if it is one move or one draw, with nothing unseen.
    """
    referee, seat = draft.referee, draft.viewer.seat
    if not seat:
        return first if is_plain and not referee.has_guessed else later
    if referee.has_guessed and not knows_more_than(draft, seat):
        return later
    if isinstance(first, IllegalMove) and holds_guesses(referee, seat):
        return without_figures(first)
    return first
