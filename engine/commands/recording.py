"""Recording a real table, where draws go unseen and some moves go without saying."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import structs

from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.core.entries import UNKNOWN, Decided, Entry, Shown, Sighting, is_guessed
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.reading.handfuls import read_handful, read_outcome
from tabletrace.engine.core.reading.lexicon import lexicon_of
from tabletrace.engine.core.reading.moves import (
    names_a_move,
    read_action,
    seat_and_move,
    seat_named_first,
    spelt_out,
)
from tabletrace.engine.core.reading.possible import BLIND
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.views import ARBITER, Viewer
from tabletrace.engine.inference.entering import Unseen, approve_line, telling_assumptions
from tabletrace.engine.inference.follower import Follower
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine
from tabletrace.engine.inference.sightings import read_sighting
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.errors import Declined, IllegalMove, InputError
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.projections.handfuls import handful
from tabletrace.engine.projections.narration import tell

_DRAWS = re.compile(r"(?:draw (?:(\S+) to ([^:]+?) ?: ?)?)?(.*)")


def typed_lines(
    referee: Referee, typed: str, seat: Seat | None, waive: Sequence[str] = (), reason: str = ""
) -> list[PlayLine]:
    """What a recorder typed, as lines: a move, a handful of draws, or something that was seen."""
    match, number, text = referee.match, referee.event + 1, fold(typed)
    if sighting := sighting_in(referee, typed):
        return [ActLine(number, sighting)]
    named = seat_named_first(match.setup, text)
    if not (named or seat or names_a_move(match, text)):
        named = seat_and_move(match.game, match.setup, text)
    seat, words = named or (seat, text)
    is_hidden_move = UNKNOWN in words and bool(named or match.decisions) and words[:5] != "draw "
    if is_hidden_move and words != UNKNOWN:
        words = spelt_out(match.game, match.setup, words)
        return [MoveLine(number, seat or next(iter(match.decisions)), words, tuple(waive), reason)]
    if named or names_a_move(match, words) or words.isdigit():
        action = read_action(match, f"{seat}: {words}" if named else typed, seat, sight=BLIND)
        if isinstance(action, Choice):
            return [MoveLine(number, action.seat, str(action.move), tuple(waive), reason)]
        return [DrawLine(number, "", "", action)]
    source, to, outcomes = _DRAWS.fullmatch(words).groups("")  # type: ignore[union-attr]
    pieces = read_handful(lexicon_of(match.game, match.setup), outcomes)
    return [DrawLine(number, source, to, None if each == UNKNOWN else each) for each in pieces]


def sighting_in(referee: Referee, typed: str) -> Sighting | None:
    """A `shown` or `scores` line, unless a player has that name."""
    if referee.setup.find_seat(fold(typed).partition(":")[0]):
        return None
    return read_sighting(referee.game, referee.setup, typed)


def in_drawing_order(draft: Draft, lines: Sequence[PlayLine]) -> Iterator[PlayLine]:
    """A boat's skills wait for its workers. The caller records each line before the next."""
    waiting = list(lines)
    while waiting:
        later = _of_later_sources(draft.referee.match) if len(waiting) > 1 else set()
        due = [
            each for each in waiting if not isinstance(each, DrawLine) or each.outcome not in later
        ]
        drawn = (each for each in due if not _is_out_of_reach(draft.referee, each))
        waiting.remove(line := next(drawn, [*due, *waiting][0]))
        yield line


def _is_out_of_reach(referee: Referee, line: PlayLine) -> bool:
    """Whether a piece is surely not the next, as one that only a reshuffle brings is not."""
    match, knowledge = referee.match, referee.knowledge
    if not (match.draw and isinstance(line, DrawLine) and line.outcome):
        return False
    if knowledge and knowledge.doubts().keys() & knowledge.ends_of(match.draw)[:1]:
        return False
    return bool(match.draw_refusals(read_outcome(match, line.outcome)))


def _of_later_sources(match: Match) -> set[str]:
    """What only a later source can give, in a handful that is drawn in the open."""
    if match.draw is None or match.draw.seen_by(match.table) is not None:
        return set()
    parts, ahead, later = handful(match), match.copy(), set[str]()
    for before, part in pairwise(parts):
        for _ in range(before.count):
            ahead.resolve(ahead.outcomes()[0])
        if part.source != parts[0].source:
            later.update(ahead.outcomes())
    return later.difference(match.outcomes())


def record_line(
    draft: Draft, line: PlayLine, waivers: Sequence[str] = (), reason: str = ""
) -> None:
    """Add a line and whatever it takes for granted. Guesses that contradict it give way."""
    referee = draft.referee
    try:
        entries = _as_things_stand(referee.copy(), line, waivers, reason)
    except (Declined, InputError):
        is_hidden = isinstance(line, MoveLine) and line.hidden
        if not (is_hidden or referee.has_guessed):
            raise
        from tabletrace.engine.inference.revising import Way, make_way

        with telling_assumptions(referee, line):
            way = Way(waivers, reason)
            added = make_way(referee.game, referee.setup, draft.entries(), [line], way)
        entries = [entry for _, entry in added]
    for entry in entries:
        draft.add(entry)


def one_line(
    referee: Referee, typed: str, seat: Seat | None, waive: Sequence[str], reason: str
) -> PlayLine:
    """The one line that takes the place of another."""
    line, *more = typed_lines(referee, typed, seat, waive, reason)
    if more:
        raise InputError(f"'{typed[:80]}' is not one move or one draw.")
    return line


def holds_guesses(referee: Referee, seat: Seat) -> bool:
    """Whether pieces that a seat could see are only guessed."""
    doubts = referee.knowledge.doubts() if referee.knowledge else {}
    return any(seat in (place.known_to or ()) for place in doubts)


def knows_more_than(draft: Draft, seat: Seat) -> bool:
    """Whether the record has a secret, guesses aside, that a seat did not see."""
    setup, entries = draft.referee.setup, draft.entries()
    if setup.has_position or setup.seed is not None:
        return True
    referee = Referee(Match(draft.referee.game, setup), draft.referee.world)
    for entry in entries:
        approved = referee.approve(entry)
        told = (tell(referee, approved, viewer).text for viewer in (Viewer(seat), ARBITER))
        if not is_guessed(entry) and len(set(told)) > 1:
            return True
        referee.enact(approved)
    return False


def guess_unseen_draws(draft: Draft) -> None:
    """Guess each awaited draw that the recorder cannot see, as far as the game can do without."""
    referee, eyes = draft.referee, Viewer(draft.viewer.seat)
    while draw := referee.match.draw:
        if eyes.sees(draw.seen_by(referee.match.table)) or not referee.watch().may_guess(draw):
            return
        draft.add(approve_line(referee, _guessed(referee, DrawLine(0, "", "", None))).entry)


def _as_things_stand(
    referee: Referee, line: PlayLine, waivers: Sequence[str], reason: str
) -> list[Entry]:
    entries = []
    if isinstance(line, ActLine) and isinstance(line.act, Shown):
        referee.watch()
    for _, cue in Follower(referee.match, [line], guessed=referee.has_guessed, waivers=waivers):
        if isinstance(cue, DrawLine) and cue.outcome is None and referee.match.seed is None:
            cue = _guessed(referee, cue)
        approved = approve_line(referee, cue, waivers, reason)
        entries.append(approved.entry)
        referee.enact(approved)
    last = entries[-1] if entries else None
    if waivers and referee.has_guessed and isinstance(last, Decided) and not last.waive:
        raise Declined("In these guessed hands, the move breaks no rule.")
    return entries


def _guessed(referee: Referee, line: DrawLine) -> DrawLine:
    match = referee.match
    if match.draw is None:
        raise IllegalMove(f"draw {UNKNOWN}", match.draw_refusals(UNKNOWN))
    if not referee.watch().may_guess(match.draw):
        what = match.draw.describe(match.table) or match.draw.rule.text
        raise Unseen(f"The game cannot go on without this draw ({what}). Ask the players for it.")
    return structs.replace(line, outcome=match.seeded_outcome("a guess"), by="uncertain")
