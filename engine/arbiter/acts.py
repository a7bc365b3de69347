"""The arbiter's acts: notes, corrections, adjudications and amendments. Each is an event."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletrace.engine import limits
from tabletrace.engine.arbiter.lookups import state_path, word_or_seat
from tabletrace.engine.kit.errors import Declined, InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.paths import parse_path, path_text
from tabletrace.engine.quoting import check_remark
from tabletrace.engine.reading import check_nesting, fold
from tabletrace.engine.record.drafts import Draft, Written, append_entry, writing
from tabletrace.engine.record.entries import (
    Adjudication,
    Amendment,
    Correction,
    Decided,
    Drew,
    Note,
    kind_and_actor,
)
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.narration import entry_text
from tabletrace.engine.record.playing import check_waivers, read_entry, require_waivers_used
from tabletrace.engine.record.points import Point, PointLike
from tabletrace.engine.record.reapplying import Reapplier
from tabletrace.engine.setups import Setup, check_rulings
from tabletrace.engine.shapes import tidy
from tabletrace.engine.states import to_data


def note(record: Record, text: str, at: PointLike = "end", *, expect: str | None = None) -> Written:
    """Annotate a point. Everybody can read a note."""
    remark = check_remark(text, "note")
    with writing(record, expect) as (store, history):
        return append_entry(store, history, Note(history.at(history.point(at)).event, remark))


def correct(
    record: Record,
    values: Mapping[str, Any] | None = None,
    *,
    reason: str,
    rulings: Mapping[str, str] | None = None,
    expect: str | None = None,
) -> Written:
    """Set values by path, balanced against the supply, or change readings from here on."""
    with writing(record, expect) as (store, history):
        entry = make_correction(history.game, history.setup, values or {}, rulings or {}, reason)
        return append_entry(store, history, entry)


def adjudicate(
    record: Record,
    *,
    reason: str,
    points: Mapping[str, int] | None = None,
    forfeit: Sequence[str] = (),
    end: bool = False,
    expect: str | None = None,
) -> Written:
    """Give or take points, declare forfeits, or end the game; also after it is over.

    A seat that forfeits, and its partner, cannot win. The game ends if only one side is left.
    """
    with writing(record, expect) as (store, history):
        entry = make_adjudication(history.setup, list((points or {}).items()), forfeit, end, reason)
        return append_entry(store, history, entry)


def amend(
    record: Record,
    at: PointLike,
    text: str,
    *,
    reason: str,
    waive: Sequence[str] = (),
    expect: str | None = None,
) -> Written:
    """Mend a mistyped move or draw at `event N` and reapply the rest, all or none.

    Where the move that was really made broke rules, `waive` names them.
    """
    remark = check_remark(reason)
    with writing(record, expect) as (store, history):
        point = history.point(at)
        if point.unit != "event" or point.before:
            raise InputError("Name the one event to mend, as in `event 12`. `tt log` numbers them.")
        number = history.at(point).event
        old = history.entries[number - 1] if number else None
        if not isinstance(old, Decided | Drew):
            raise InputError(f"Event {number} is neither a move nor a draw, so it has no typo.")
        if isinstance(old, Drew) and history.setup.seed is not None:
            raise Declined(f"The seed made the draw at event {number}; nobody typed it.")
        draft = Draft.resume(store, history.at(Point("event", number - 1)))
        waivers, discreet = check_waivers(history.game, waive), history.discreet()
        seat, kept, why = (
            (old.seat, old.waive, old.reason) if isinstance(old, Decided) else (None, (), "")
        )
        new = read_entry(draft, text, seat, [*kept, *waivers], why or remark, discreet)
        require_waivers_used(waivers, new.waive if isinstance(new, Decided) else ())
        if (kind_and_actor(new), entry_text(new)) == (kind_and_actor(old), entry_text(old)):
            raise Declined(f"Event {number} already reads that way.")
        draft.add(new)
        rest = Reapplier(draft, history.after(number), discreet)
        if stop := rest.run():
            raise Declined(f"Nothing was amended, because at event {stop.event} {stop.problem}.")
        if history.setup.seed is None and (unused := rest.unused_draw()) is not None:
            raise Declined(f"Nothing was amended, because the draw at event {unused} is not made.")
        draft.add(Amendment(number, remark, history.events[-1].hash))
        return draft.store(store, record.branch)


def make_correction(
    game: AnyGame, setup: Setup, values: Mapping[str, Any], rulings: Mapping[str, str], reason: str
) -> Correction:
    if not values and not rulings:
        raise InputError("Say what to correct: PATH=VALUE, or a ruling.")
    checked: dict[str, Any] = {}
    for typed, value in values.items():
        if typed.endswith(("+", "-")):
            raise InputError(f"Give the new total for {typed[:-1]}, not the change.")
        target = state_path(game, setup, parse_path(typed))
        text = path_text(target.path)
        if not text or text in checked:
            raise InputError(f"Correct each part of the state once, by its own path: '{typed}'.")
        check_nesting(value, text)
        value = word_or_seat(game, setup, fold(value)) if isinstance(value, str) else value
        checked[text] = tidy(to_data(value), target.shape, text)
    return Correction(check_remark(reason), checked, check_rulings(game, rulings))


def make_adjudication(
    setup: Setup, points: Sequence[tuple[str, int]], forfeit: Sequence[str], end: bool, reason: str
) -> Adjudication:
    if not (points or forfeit or end):
        raise InputError("Say what is decided: points for a seat, a forfeit, or the end.")
    awarded = {setup.seat(seat): count for seat, count in points}
    if len(awarded) < len(points):
        raise InputError("A seat is given points twice. Add them up.")
    if any(type(count) is not int or abs(count) > limits.NUMBER for count in awarded.values()):
        raise InputError(f"Points are whole numbers of at most {limits.NUMBER:,}.")
    seats = tuple(sorted({setup.seat(seat) for seat in forfeit}))
    return Adjudication(check_remark(reason), dict(sorted(awarded.items())), seats, end)
