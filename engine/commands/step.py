"""Playing on with typed moves and draws."""

from collections.abc import Iterator, Sequence
from typing import Any

from tabletrace.engine.commands.draft import Draft, Written
from tabletrace.engine.commands.typed import approve_typed
from tabletrace.engine.commands.waivers import (
    check_waivers,
    require_waivers_used,
    waived_in,
    waiver_reason,
)
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.procedure import SECRET
from tabletrace.engine.core.reading.moves import read_move
from tabletrace.engine.core.reading.possible import Unclear
from tabletrace.engine.core.reading.utterances import one_by_one
from tabletrace.engine.core.views import CHANCE, Viewer
from tabletrace.engine.kit.errors import IllegalMove, InputError
from tabletrace.engine.kit.rules import Rule
from tabletrace.engine.kit.steps import Draw, Step
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.transaction import writing

_Refused = IllegalMove | InputError


def step(
    record: Record,
    *moves: str,
    waive: Sequence[str] = (),
    reason: str | None = None,
    expect: str | None = None,
    guess_unseen: bool = False,
) -> Written:
    """Append moves, all or none: notation, `SEAT: MOVE`, a number from the list, or a draw.

    A move stands only if it breaks no rule, or only waivable ones named in `waive`. With
    `expect`, the head must still have that receipt. With `guess_unseen`, a real table's draws
    that neither the table nor the record's seat sees are entered as `?`, and no move is needed.
    """
    if not (moves or guess_unseen):
        raise InputError("Give a move, or a bot to play. `tt moves` lists the legal moves.")
    remark = waiver_reason(waive, reason)
    with writing(record, expect) as (store, history):
        waivers = check_waivers(history.game, waive)
        draft = Draft.resume(history, history.at())
        viewer, match = history.viewer, draft.referee.match
        discreet, foresight = _discreet(match, viewer), _Foresight(match)
        if guess_unseen and history.setup.seed is not None:
            raise InputError("The seed makes this game's draws, so there are none to guess.")
        draw_on = _guess_unseen if guess_unseen else Draft.play_on
        said = [each for typed in moves for each in one_by_one(match.game, match.setup, typed)]
        for index, typed in enumerate(said):
            draw_on(draft)
            try:
                _enter(draft, typed, waivers, remark, discreet)
            except (IllegalMove, InputError) as error:
                told = _untold(typed, error) if foresight.gained and not viewer.reveal else error
                raise _in_context(draft, told, said, index) from None
        require_waivers_used(waivers, _waived(draft))
        draw_on(draft)
        return draft.store(store, record) if draft.told else draft.written(record.branch)


def _enter(
    draft: Draft, typed: str, waivers: Sequence[str], reason: str, discreet: set[Seat]
) -> None:
    try:
        approved = approve_typed(draft, typed, draft.viewer.seat, waivers, reason, discreet)
        if draft.referee.has_guessed and not waived_in(approved):
            # The move may be a foul in another deal, or show that an earlier one was.
            require_waivers_used(waivers, ())
    except Unclear:
        raise
    except (IllegalMove, InputError) as refusal:
        from tabletrace.engine.commands.second_reading import record_instead

        record_instead(draft, typed, refusal, waivers, reason)
    else:
        draft.enact(approved)


def _guess_unseen(draft: Draft) -> None:
    from tabletrace.engine.commands.recording import guess_unseen_draws

    guess_unseen_draws(draft)


def _waived(draft: Draft) -> Iterator[str]:
    """The rules that the new events waive, for themselves or for an earlier move."""
    for told in draft.told:
        yield from told.waived
    world = draft.referee.world
    if world and world.revised_at > draft.referee.event - len(draft.told):
        for rules in world.revision.fouls.values():
            yield from rules


def _discreet(match: Match, viewer: Viewer) -> set[Seat]:
    """Without a seat, whoever types is taken for the recorder, and for a seat that is to act."""
    if viewer.reveal:
        return set()
    if viewer.seat:
        return {*match.setup.seats, CHANCE} - {viewer.seat}
    return set(match.setup.seats).difference(match.decisions)


class _Foresight:
    """Notes whether moves that are not stored yet have made the seed draw, or shown a secret."""

    def __init__(self, match: Match) -> None:
        self.gained = False
        self._seeded = match.setup.seed is not None
        match.observer = self._observe

    def _observe(self, step: Step[Any], rule: Rule) -> None:
        self.gained |= step.reveals or (self._seeded and isinstance(step, Draw))


def _untold(typed: str, error: _Refused) -> _Refused:
    """Else a bad move after a good one would show what the good one turns up, at no cost."""
    problem = (
        f"'{typed[:80]}' cannot be played there. The reason could tell what the moves before it"
        " turn up, so play those first"
    )
    if isinstance(error, IllegalMove):
        return IllegalMove(typed, [SECRET.refuse(problem)])
    return InputError(f"{problem}.")


def _in_context(draft: Draft, error: _Refused, moves: Sequence[str], index: int) -> Exception:
    """Say which of several moves failed, or that loose words were meant as one move."""
    game, setup = draft.referee.game, draft.referee.setup
    for start in range(max(0, index - 12), index + 1):
        for end in range(min(len(moves), start + 12), max(index, start + 1), -1):
            words = " ".join(moves[start:end])
            if read_move(game, setup, words.split(":", 1)[-1]) or moves[start].lower() == "draw":
                return InputError(f'Each move is one argument, so put it in quotes: "{words}"')
    where = f"Move {index + 1} of {len(moves)} (none was played)" if len(moves) > 1 else ""
    if isinstance(error, IllegalMove):
        error.where = where
        return error
    return InputError(f"{where}: {error}") if where else error
