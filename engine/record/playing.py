"""Playing on: typed moves and draws, and bots."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence

from tabletrace.engine.bots import bot_move, check_bot
from tabletrace.engine.kit.errors import Declined, IllegalMove, InputError, unknown
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.rules import Refusal
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.notation import Choice, read_action, read_move, read_target, require_legal
from tabletrace.engine.quoting import check_remark
from tabletrace.engine.reading import fold
from tabletrace.engine.record.drafts import Draft, Written, writing
from tabletrace.engine.record.entries import Decided, Drew
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.snapshots import status
from tabletrace.engine.registry import catalogue

NAMED_DRAW = re.compile(r"draw (\S+) to ([^:]+?) ?: ?(.*)")


def step(
    record: Record,
    *moves: str,
    waive: Sequence[str] = (),
    reason: str | None = None,
    expect: str | None = None,
) -> Written:
    """Append moves, all or none: notation, `SEAT: MOVE`, a number from the list, or a draw.

    A move stands only if it breaks no rule, or only waivable ones named in `waive`. With
    `expect`, the head must still have that receipt.
    """
    if not moves:
        raise InputError("Give a move, or a bot to play. `tt moves` lists the legal moves.")
    remark = waiver_reason(waive, reason)
    with writing(record, expect) as (store, history):
        waivers = check_waivers(history.game, waive)
        draft = Draft.resume(store, history.at())
        viewer, pending = history.viewer, draft.referee.match.decisions
        # Whoever types is taken for a seat that is pending now, and not for the next one.
        addressed = (
            history.setup.seats if viewer.reveal else [viewer.seat] if viewer.seat else pending
        )
        discreet = set(history.setup.seats).difference(addressed)
        for index, typed in enumerate(moves):
            draft.settle()
            try:
                draft.add(read_entry(draft, typed, viewer.seat, waivers, remark, discreet))
            except (IllegalMove, InputError) as error:
                raise _in_context(draft, error, moves, index) from None
        require_waivers_used(waivers, (rule for told in draft.told for rule in told.waived))
        return draft.store(store, record.branch)


def step_bot(
    record: Record,
    bot: str,
    turns: int | None = 1,
    *,
    seed: str | int = 0,
    expect: str | None = None,
) -> Written:
    """Let a bot play every seat for some turns, or with `turns=None` to the end.

    A turn in progress counts as the first. With manual chance the bot stops at a draw.
    """
    bot = check_bot(bot)
    if turns is not None and turns < 1:
        raise InputError("A bot plays at least one turn.")
    with writing(record, expect) as (store, history):
        draft = Draft.resume(store, history.at())
        match = draft.referee.match
        done = match.turn - (match.turn > 0 and not match.between_turns)
        bots = dict.fromkeys(history.setup.seats, bot)
        run_bots(draft, bots, str(seed), None if turns is None else done + turns)
        if not draft.told:
            raise Declined(f"The bot has nothing to play. {status(draft.referee)[0]}")
        return draft.store(store, record.branch)


def step_bots(record: Record, bots: Mapping[str, str], *, seed: str | int = 0) -> Written:
    """Let bots play their own seats until a person or a typed draw is awaited, if they can."""
    with writing(record) as (store, history):
        seated = {history.setup.seat(seat): check_bot(bot) for seat, bot in bots.items()}
        draft = Draft.resume(store, history.at())
        run_bots(draft, seated, str(seed), None)
        return draft.store(store, record.branch) if draft.told else draft.written(record.branch)


def run_bots(draft: Draft, bots: Mapping[Seat, str], seed: str, last_turn: int | None) -> None:
    """Play until no seat in `bots` is pending, or `last_turn` is complete."""
    match = draft.referee.match
    while True:
        draft.settle()
        seat = next((seat for seat in match.decisions if seat in bots), None)
        if seat is None or (match.between_turns and match.turn == last_turn):
            return
        move = bot_move(match, seat, bots[seat], seed, draft.referee.event)
        draft.add(Decided(seat, str(move)))


def read_entry(
    draft: Draft,
    typed: str,
    seat: Seat | None = None,
    waivers: Sequence[str] = (),
    reason: str = "",
    discreet: Container[Seat] = (),
) -> Decided | Drew:
    """The entry for something typed. Raises IllegalMove unless it may stand.

    An error tells no secret of a seat in `discreet`.
    """
    match = draft.referee.match
    action = read_action(match, typed, seat, discreet)
    try:
        needed = require_legal(match, action, waivers)
    except IllegalMove as error:
        if action.seat in discreet if isinstance(action, Choice) else draft.viewer.seat:
            raise without_secrets(match.game, error) from None
        raise
    if isinstance(action, Choice):
        return Decided(action.seat, str(action.move), tuple(needed), reason if needed else "")
    if named := NAMED_DRAW.fullmatch(fold(typed)):
        return Drew(named[1], read_target(match.setup, named[2]), action, "table")
    return draft.drawn(action, "table")


def waiver_reason(waive: Sequence[str], reason: str | None) -> str:
    if reason is not None and not waive:
        raise InputError("A reason goes with a waiver. Name the rule to waive, or leave it out.")
    return check_remark(reason) if waive else ""


def check_waivers(game: AnyGame, typed: Sequence[str]) -> list[str]:
    rules = catalogue(game)
    for rule in map(fold, typed):
        if rule not in rules:
            raise unknown("rule", rule, rules)
    return sorted(set(map(fold, typed)))


def require_waivers_used(waivers: Iterable[str], used: Iterable[str]) -> None:
    if idle := sorted(set(waivers) - set(used)):
        raise InputError(f"No move here breaks {idle[0]}, so there is nothing to waive.")


def without_secrets(game: AnyGame, error: IllegalMove) -> IllegalMove:
    """A refusal for other eyes than those of the seat that it is about."""
    rules = catalogue(game)
    refusals: list[Refusal] = [
        each
        if each.rule.startswith("table.")
        else rules[each.rule].refuse("That is not allowed (--reveal says why)")
        for each in error.refusals
    ]
    return IllegalMove(error.move, refusals)


def _in_context(
    draft: Draft, error: IllegalMove | InputError, moves: Sequence[str], index: int
) -> Exception:
    """Say which of several moves failed, or that loose words were meant as one move."""
    game, setup = draft.referee.game, draft.referee.setup
    for start in range(max(0, index - 12), index + 1):
        for end in range(min(len(moves), start + 12), max(index, start + 1), -1):
            words = " ".join(moves[start:end])
            if read_move(game, setup, words.rpartition(":")[2]) or moves[start].lower() == "draw":
                return InputError(f'Each move is one argument, so put it in quotes: "{words}"')
    where = f"Move {index + 1} of {len(moves)} (none was played)" if len(moves) > 1 else ""
    if isinstance(error, IllegalMove):
        error.where = where
        return error
    return InputError(f"{where}: {error}") if where else error
