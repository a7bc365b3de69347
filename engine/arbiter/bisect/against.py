"""Where do two records of one game part? They are compared by moves and outcomes alone."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby, product, zip_longest

import msgspec

from tabletrace.engine.arbiter.bisect.findings import Finding, found_at
from tabletrace.engine.core.entries import Adjudication, Correction, Decided, Drew, changes_result
from tabletrace.engine.core.states import digest, to_data
from tabletrace.engine.core.views import ARBITER
from tabletrace.engine.kit.text import plural
from tabletrace.engine.projections.effects import Change, changes_between
from tabletrace.engine.projections.log import entry_at
from tabletrace.engine.projections.narration import LogEntry, tell
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import History, read_history


class _Play(msgspec.Struct):
    """An event that bears on the game. `key` is the same for any honest recorder's copy of it."""

    entry: LogEntry
    key: Hashable
    digest: str = ""


def bisect_against(record: Record, other: Record) -> Finding:
    """The first event at which two records differ.

    Within a turn, recorders may note simultaneous moves, and the cards of one deal, in different
    orders. Names, seeds, times, notes, reasons, warnings, dismissals, uncertain inferences and play
    that was taken back are not compared.
    """
    ours, theirs = read_history(record), read_history(other)
    if changes := _setup_changes(ours, theirs):
        message = "The records part at the set-up."
        return found_at(entry_at(ours, 0), message, other=entry_at(theirs, 0), changes=changes)
    guessed = sum(
        isinstance(entry, Drew | Decided) and entry.by == "uncertain"
        for entry in ours.entries + theirs.entries
    )
    both = _turns(ours, bool(guessed)), _turns(theirs, bool(guessed))
    turns = list(zip_longest(*both, fillvalue=list[_Play]()))
    for index, (mine, yours) in enumerate(turns):
        mine_odd, yours_odd = _unmatched(mine, yours), _unmatched(yours, mine)
        _excuse_guesses(mine_odd, yours_odd)
        if not (mine_odd or yours_odd or guessed) and mine[-1].digest != yours[-1].digest:
            pairs = zip(mine, yours, strict=True)
            mine_odd, yours_odd = next(([a], [b]) for a, b in pairs if a.key != b.key)
        if mine_odd or yours_odd:
            mine_odd = mine_odd or [play for later, _ in turns[index + 1 :] for play in later]
            yours_odd = yours_odd or [play for _, later in turns[index + 1 :] for play in later]
            return _parting(mine_odd, yours_odd, ours, theirs)
    count = sum(len(mine) for mine, _ in turns)
    aside = f", {plural(guessed, 'uncertain inference')} aside" if guessed else ""
    return Finding(False, f"The records agree in all {count} moves and draws{aside}.")


def _parting(mine: list[_Play], yours: list[_Play], ours: History, theirs: History) -> Finding:
    if mine and yours:
        entry = mine[0].entry
        message = f"The records part at event {entry.event}, in turn {entry.turn}."
        return found_at(entry, message, other=yours[0].entry)
    entry = (mine or yours)[0].entry
    longer, history = ("this one", ours) if mine else ("the other", theirs)
    more = plural(len(history.events) - entry.event, "more event")
    message = f"The records agree until one ends; {longer} goes on for {more}."
    if mine:
        return found_at(entry, message)
    return Finding(True, message, len(ours.events), entry.turn, entry.round, other=entry)


def _setup_changes(ours: History, theirs: History) -> list[Change]:
    def terms(history: History) -> dict[str, object]:
        table = history.start().match.table
        agreed = {"seats": table.seats, "options": table.options, "rulings": table.rulings}
        return {"game": history.game.name, **agreed, "components": table.box, "state": table.state}

    if ours.game is not theirs.game:
        return [Change("game", ours.game.name, theirs.game.name)]
    return changes_between(to_data(terms(ours)), to_data(terms(theirs)))


def _turns(history: History, guessed: bool) -> list[list[_Play]]:
    by_turn = groupby(_plays(history, guessed), lambda play: play.entry.turn)
    return [list(plays) for _, plays in by_turn]


def _plays(history: History, guessed: bool) -> Iterator[_Play]:
    """`guessed` hands are asked other questions, so the moves that decline one are left out."""
    cursor, made = history.start(), Counter[Hashable]()
    while (entry := cursor.upcoming) is not None:
        told, move = tell(cursor, cursor.approved(), ARBITER), cursor.approved().move
        cursor.advance()
        if told.by == "unasked" or (guessed and move is not None and move.unspoken):
            continue
        key: Hashable = told.text
        if isinstance(entry, Decided):
            made[entry.seat] += 1
            key = entry.seat, made[entry.seat], entry.move
        elif isinstance(entry, Adjudication):
            key = tuple(entry.points.items()), entry.forfeit, entry.end
        is_penalty = changes_result(entry)
        if is_penalty or isinstance(entry, Decided | Drew | Correction):
            upcoming = cursor.upcoming
            rests = cursor.match.between_turns or not isinstance(upcoming, Decided | Drew)
            yield _Play(told, key, digest(cursor.match.table.state) if rests else "")


def _excuse_guesses(mine: list[_Play], yours: list[_Play]) -> None:
    """Drop each pair of like events of which one was inferred, where other answers fit as well."""
    for one, other in product(list(mine), list(yours)):
        if (
            _kind(one.entry) == _kind(other.entry)
            and "uncertain" in (one.entry.by, other.entry.by)
            and one in mine
            and other in yours
        ):
            mine.remove(one)
            yours.remove(other)


def _kind(told: LogEntry) -> tuple[str, ...]:
    return told.actor, told.verb, told.source, told.to


def _unmatched(plays: list[_Play], others: list[_Play]) -> list[_Play]:
    spare, odd = Counter(play.key for play in others), []
    for play in plays:
        spare[play.key] -= 1
        if spare[play.key] < 0:
            odd.append(play)
    return odd
