"""Turning a typed move or draw into an entry, with refusals that tell no secret."""

import re
from collections.abc import Container, Sequence

from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.core.entries import Drew
from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.reading.moves import read_action, read_target
from tabletrace.engine.core.referee import Approved
from tabletrace.engine.core.views import CHANCE
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.errors import IllegalMove
from tabletrace.engine.kit.table import Seat

_NAMED_DRAW = re.compile(r"draw (\S+) to ([^:]+?) ?: ?(.*)")


def approve_typed(
    draft: Draft,
    typed: str,
    seat: Seat | None = None,
    waivers: Sequence[str] = (),
    reason: str = "",
    discreet: Container[Seat] = (),
) -> Approved:
    """Read a typed move or draw, and check it. Raises IllegalMove unless it may stand.

    An error tells no secret of a seat in `discreet`, nor with CHANCE what a pile holds.
    """
    referee = draft.referee
    action = read_action(referee.match, typed, seat, discreet, referee.sight)
    try:
        if isinstance(action, Choice):
            return referee.approve_move(action, waivers, reason)
        if named := _NAMED_DRAW.fullmatch(fold(typed)):
            target = read_target(referee.match, named[2])
            return referee.approve(Drew(named[1], target, action, "table"))
        return referee.approve(referee.drawn(action, "table"))
    except IllegalMove as error:
        from tabletrace.engine.commands.refusals import retold, veiled_move

        if isinstance(action, Choice) and action.seat in discreet:
            raise veiled_move(referee.match, action, draft.viewer, error) from None
        if isinstance(action, str) and CHANCE in discreet:
            raise retold(error, error.refusals) from None
        raise
