"""Mending a typo in the record. The old line stays in the file."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import get_args

from msgspec import structs

from tabletrace.engine.commands.draft import Draft, Written
from tabletrace.engine.commands.edits import Edit, edit_of
from tabletrace.engine.commands.reapply import Reapplier
from tabletrace.engine.commands.recording import one_line, sighting_in
from tabletrace.engine.commands.refusals import veiling_amendment, without_figures
from tabletrace.engine.commands.rework import rework
from tabletrace.engine.commands.typed import approve_typed
from tabletrace.engine.commands.waivers import check_waivers, require_waivers_used, waived_in
from tabletrace.engine.core.entries import Amendment, Decided, is_guessed
from tabletrace.engine.inference.lines import MoveLine, PlayLine
from tabletrace.engine.inputs.quoting import check_remark
from tabletrace.engine.kit.diagnosis import EditKind
from tabletrace.engine.kit.errors import Declined, IllegalMove, InputError, unknown
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.points import PointLike
from tabletrace.engine.record.transaction import writing


def amend(
    record: Record,
    at: PointLike,
    text: str = "",
    *,
    reason: str,
    edit: EditKind = "replace",
    waive: Sequence[str] = (),
    expect: str | None = None,
) -> Written:
    """Mend a mistyped move or draw at `event N` and reapply the rest, all or none.

    The `edit` puts `text` in its place or inserts it before; or deletes it, or swaps it with the
    next. Where the move that was really made broke rules, `waive` names them.
    """
    remark = check_remark(reason)
    if edit not in get_args(EditKind):
        raise unknown("edit", edit, get_args(EditKind))
    with writing(record, expect) as (store, history), ExitStack() as stack:
        point = history.point(at)
        if point.unit != "event" or point.before:
            raise InputError("Name the one event to mend, as in `event 12`. `tt log` numbers them.")
        # Past the end, it is the replay that says how far the game has got.
        number = point.number if point.number < len(history.events) else history.at(point).event
        kind = None if edit == "replace" else edit
        amendment = Amendment(number, remark, history.events[-1].hash, kind)
        change = edit_of(history.setup, amendment, history.after(max(number - 1, 0)))
        if change.takes_text and not text.strip():
            raise InputError(f"Give the move or draw that event {number} should be.")
        if not change.takes_text and (text or waive):
            raise InputError(f"To {edit} an event takes neither a move nor a waiver.")
        stack.enter_context(veiling_amendment(history, number))
        draft = Draft.resume(history, history.at_event(number - 1))
        waivers = check_waivers(history.game, waive)
        if any(map(is_guessed, history.entries)):
            _mend_afresh(draft, change, text, waivers)
        else:
            _mend(draft, change, text, waivers, history.discreet())
        draft.add(amendment)
        return draft.store(store, record)


def _mend(draft: Draft, edit: Edit, text: str, waivers: Sequence[str], discreet: set[Seat]) -> None:
    if edit.takes_text:
        referee, allowed = draft.referee, [*edit.waivers, *waivers]
        if sighting := sighting_in(referee, text):
            approved = referee.approve(sighting)
        else:
            approved = approve_typed(draft, text, edit.seat, allowed, edit.waiver_reason, discreet)
        require_waivers_used(waivers, waived_in(approved))
        edit.check(approved.entry)
        draft.enact(approved)
    else:
        edit.check()
    rest = Reapplier(draft.referee, edit.rest)
    if stop := rest.add_to(draft, discreet):
        raise Declined(f"Nothing was amended, because at event {stop.event} {stop.problem}.")
    if (unused := rest.unused_draw()) is not None:
        raise Declined(f"Nothing was amended, because the draw at event {unused} is not made.")


def _mend_afresh(draft: Draft, edit: Edit, text: str, waivers: Sequence[str]) -> None:
    typed = [_line_for(draft, edit, text, waivers)] if text else []
    try:
        rework(draft, typed, edit.rest)
    except IllegalMove as error:
        told = without_figures(error) if draft.viewer.seat else error
        told.where = f"Nothing was amended. {error.where}".strip()
        raise told from None
    mended = draft.entries()[typed[0].number - 1] if typed else None
    require_waivers_used(waivers, mended.waive if isinstance(mended, Decided) else ())
    edit.check(mended)


def _line_for(draft: Draft, edit: Edit, text: str, waivers: Sequence[str]) -> PlayLine:
    """The same move again has only the waivers that come with it."""
    line = one_line(draft.referee, text, edit.seat, [*edit.waivers, *waivers], edit.waiver_reason)
    if isinstance(line, MoveLine) and (line.seat, line.text) == (edit.seat, edit.move):
        return structs.replace(line, waive=tuple(waivers))
    return line
