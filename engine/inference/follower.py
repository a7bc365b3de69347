"""Following a record through a game: which line comes next, and what goes without saying."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, takewhile

from msgspec import structs

from tabletrace.engine.core.entries import (
    Adjudication,
    Amendment,
    Correction,
    Note,
    Shown,
    Tagging,
    Undo,
)
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.notation import parse_move, verb_of
from tabletrace.engine.core.reading.handfuls import read_outcome
from tabletrace.engine.core.reading.moves import (
    is_exact,
    loosely_meant_move,
    meant_move,
    read_move,
)
from tabletrace.engine.core.reading.possible import Sight, Unclear, after_tacit_moves, tacit_choice
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.moves import Move

_LOOK_AHEAD = 60
"""How far out of its order a draw may be."""

Cue = tuple[int | None, PlayLine]
"""A line to enter, and its index in the record; None if the record leaves it out."""


class Follower:
    """Gives a record's lines in the order that the game takes them, with those that it leaves out.

    It supplies the seed's draws, deals that nobody saw, and tacit moves. Where hands are guessed,
    it passes over an `unspoken` move that this world does not ask for. `prepare` may give a
    stand-in the pieces that a move needs, just before the move is tried. `may_give` says whether
    the awaited draw could give a piece, where its pile holds stand-ins. A `literal` follower leaves
    exact notation as it is, for a caller who reads it again if it is refused.
    """

    def __init__(
        self,
        match: Match,
        lines: Sequence[PlayLine],
        *,
        guessed: bool = False,
        waivers: Sequence[str] = (),
        prepare: Callable[[Choice], object] | None = None,
        may_give: Callable[[str], bool] | None = None,
        literal: bool = False,
    ) -> None:
        self.passed_over: list[int] = []
        self._match, self._guessed, self._waivers, self._prepare = match, guessed, waivers, prepare
        self._may_give, self._literal = may_give or self._gives, literal
        self._waiting = dict(enumerate(lines))
        self._lines, self._first = list(lines), 0
        self._draws_listed = any(isinstance(line, DrawLine) for line in lines)

    @cached_property
    def _sight(self) -> Sight:
        return Sight(blind=self._guessed or any(map(_brings_a_guess, self._lines)))

    @property
    def upcoming(self) -> PlayLine | None:
        return next((line for _, line in self._ahead()), None)

    def rest(self) -> list[PlayLine]:
        return list(self._waiting.values())

    def __iter__(self) -> Iterator[Cue]:
        """The caller enters each line before it asks for the next."""
        while self._waiting:
            while self._first not in self._waiting:
                self._first += 1
            line = self._lines[self._first]
            if cue := self._for_draw(line) if self._match.draw else self._for_decision(line):
                self._waiting.pop(-1 if cue[0] is None else cue[0], None)
                yield cue
            else:
                self.passed_over.append(self._first)
                del self._waiting[self._first]

    def could_wait_for(self, line: PlayLine) -> MoveLine | None:
        """The tacit move after which the game would ask for a move like this one again."""
        match = self._match
        if not isinstance(line, MoveLine) or line.seat not in match.decisions:
            return None
        tacit, move = tacit_move(match, line), self._move(line)
        if tacit is None or move is None or move == tacit.move:
            return None
        if self._when_asked(line, move, passing=1) is None:
            return None
        return MoveLine(line.number, tacit.seat, str(tacit.move), by="supplied")

    def _ahead(self, start: int = 0) -> Iterator[tuple[int, PlayLine]]:
        rest = range(max(start, self._first), len(self._lines))
        indexes = (each for each in rest if each in self._waiting)
        return ((index, self._lines[index]) for index in islice(indexes, _LOOK_AHEAD))

    def _for_draw(self, line: PlayLine) -> Cue | None:
        match, draw = self._match, self._match.draw
        assert draw is not None
        due = draw.source(match.table), draw.target(match.table)
        if match.is_guessing and not (isinstance(line, DrawLine) and line.source == due[0]):
            return None, DrawLine(line.number, *due, None)
        if match.seed is not None:
            if isinstance(line, DrawLine):
                return self._line_due() or (self._first, line)
            if self._draws_listed and _is_aside(line):
                return self._first, line
            return None, DrawLine(line.number, *due, None, "seed")
        if _is_aside(line):
            return self._first, line
        if cue := self._line_due():
            return cue
        if draw.seen_by(match.table) is not None:
            return None, DrawLine(line.number, *due, None)
        return None if self._is_uncalled_for(line) else (self._first, line)

    def _line_due(self) -> Cue | None:
        """The record's line for the awaited draw, which need not be its next."""
        match = self._match
        for index, line in self._ahead():
            if isinstance(line, DrawLine):
                if line.is_due(match) and (line.source or index == self._first):
                    return self._of_handful(index, line)
            elif not (isinstance(line, MoveLine) and line.seat in match.other_lanes()):
                break
        return None

    def _of_handful(self, start: int, first: DrawLine) -> Cue:
        """A handful is in no order, though a deck that runs out gives its last cards first."""
        alike = takewhile(lambda each: _same_handful(first, each[1]), self._ahead(start))
        handful, match = list(alike), self._match
        # Where there is plenty to draw from, a piece that cannot come now never can.
        if len(handful) < 2 or (match.seed is None and len(match.outcomes()) >= len(handful)):
            return start, first
        for index, line in handful:
            assert isinstance(line, DrawLine)
            with suppress(Unclear):
                if not line.outcome or self._may_give(read_outcome(self._match, line.outcome)):
                    return index, line
        return start, first

    def _gives(self, outcome: str) -> bool:
        match = self._match
        if match.seed is not None:
            return outcome == match.seeded_outcome(match.seed)
        return not match.draw_refusals(outcome)

    def _for_decision(self, line: PlayLine) -> Cue | None:
        match = self._match
        if isinstance(line, MoveLine):
            line = self._lines[self._first] = self._spelt_out(line)
            if line.unclear:
                return self._first, line
        if self._is_uncalled_for(line):
            return None
        if _is_aside(line) or self._stands_here(line) or self._needs_no_tacit_move(line):
            return self._first, line
        if tacit := tacit_move(match, line):
            return None, MoveLine(line.number, tacit.seat, str(tacit.move), by="supplied")
        return self._first, line

    def _spelt_out(self, line: MoveLine) -> MoveLine:
        """A loosely typed line in exact notation. A guessed hand has no say in what it means."""
        match = self._match
        if line.hidden or line.unclear:
            return line
        if self._literal and is_exact(match.game, match.setup, line.text):
            return line
        try:
            move = loosely_meant_move(match, line.seat, line.text, self._sight, soon=True)
        except Unclear as error:
            return structs.replace(line, unclear=str(error))
        if move is None or move == parse_move(match.game, line.text):
            return line
        is_as_typed = move == meant_move(match, line.seat, line.text)
        return line if is_as_typed else structs.replace(line, text=str(move))

    def _stands_here(self, line: PlayLine) -> bool:
        """A correction or showing follows the tacit moves, unless the next move is made instead."""
        if not (isinstance(line, ActLine) and isinstance(line.act, Correction | Shown)):
            return False
        if isinstance(line.act, Correction) and (self._match.between_turns or line.stored):
            return self._match.between_turns
        moves = (each for _, each in self._ahead() if isinstance(each, MoveLine))
        upcoming = next(moves, None)
        decision = self._match.decisions.get(upcoming.seat) if upcoming else None
        return bool(upcoming and decision and isinstance(self._move(upcoming), decision.accepts))

    def _needs_no_tacit_move(self, line: PlayLine) -> bool:
        """A move is read as the answer to its seat's pending decision, unless only a later fits."""
        match = self._match
        if not isinstance(line, MoveLine) or line.seat not in match.decisions:
            return False
        decision, move = match.decisions[line.seat], self._move(line)
        if move is None:
            verb = verb_of(fold(line.text))
            return any(verb_of(kind.notation) == verb for kind in decision.accepts)
        if not isinstance(move, decision.accepts):
            return False
        if decision.tacit(match.table) is None:
            return True
        if self._prepare:
            self._prepare(Choice(line.seat, move))
        if self._stands(match, line, move):
            return True
        later = self._when_asked(line, move, passing=1)
        return later is None or not self._stands(later, line, move)

    def _is_uncalled_for(self, line: PlayLine) -> bool:
        if not (self._guessed and isinstance(line, MoveLine)):
            return False
        move = self._move(line)
        if move is None or not move.unspoken:
            return False
        if (asked := self._when_asked(line, move)) is None:
            return True
        # Where the others have passed, a turn that closed unasked is followed by the seat's next.
        match = self._match
        is_next = match.between_turns and match.opener == line.seat
        was_said = match.trail[-1:] == [(line.seat, move)]
        return is_next and not was_said and not self._stands(asked, line, move)

    def _when_asked(self, line: MoveLine, move: Move, passing: int = 0) -> Match | None:
        """The match where, after tacit moves alone, the seat is asked for such a move."""
        stages = chain([self._match], after_tacit_moves(self._match, line.seat))
        for match in islice(stages, passing, None):
            decision = match.decisions.get(line.seat)
            if decision and isinstance(move, decision.accepts):
                return match
        return None

    def _stands(self, match: Match, line: MoveLine, move: Move) -> bool:
        waivers = (*line.waive, *self._waivers)
        refusals = match.refusals(line.seat, match.game.respell(match.table, move))
        return all(each.waivable and each.rule in waivers for each in refusals)

    def _move(self, line: MoveLine) -> Move | None:
        return None if line.hidden else read_move(self._match.game, self._match.setup, line.text)


def _brings_a_guess(line: PlayLine) -> bool:
    if isinstance(line, ActLine):
        return isinstance(line.act, Correction) and bool(line.act.assumed)
    return line.by == "uncertain"


def _same_handful(first: DrawLine, line: PlayLine) -> bool:
    """A draw that was reapplied went against the seed, so it keeps its place."""
    if not isinstance(line, DrawLine) or "reapplied" in (first.by, line.by):
        return False
    if not first.source:
        return line.number == first.number
    return (line.source, line.to) == (first.source, first.to)


def _is_aside(line: PlayLine) -> bool:
    """Whether the line can be entered whatever the game is waiting for."""
    if isinstance(line, ActLine) and isinstance(line.act, Correction):
        return line.act.in_turn
    return isinstance(line, ActLine) and isinstance(
        line.act, Note | Undo | Amendment | Adjudication | Tagging
    )


def tacit_move(match: Match, line: PlayLine | None = None) -> Choice | None:
    """The tacit move that stands between the match and `line`."""
    return tacit_choice(match, line.seat if isinstance(line, MoveLine) else None)
