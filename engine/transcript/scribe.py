"""Entering a transcript's lines into a draft, with whatever they leave unseen worked out."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import inf

from msgspec import Struct, structs

from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.waivers import require_waivers_used, waived_in
from tabletrace.engine.core.entries import Amendment, Note, Undo
from tabletrace.engine.core.loop import next_actions
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.core.typed.balancing import faults_of
from tabletrace.engine.inference.entering import Unseen, approve_line, telling_assumptions
from tabletrace.engine.inference.follower import Follower, tacit_move
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine, line_text
from tabletrace.engine.inference.own_inference import inferred_by_game
from tabletrace.engine.inference.pauses import Pause, Pauses, find_pauses
from tabletrace.engine.inference.solution import Solution, solve
from tabletrace.engine.kit.errors import Declined, IllegalMove, InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.text import listed, plural
from tabletrace.engine.record.points import round_name
from tabletrace.engine.transcript.body import HERE
from tabletrace.engine.transcript.words import on_line


class UnknownDraws(Declined):
    """Draws, or parts of moves, typed as `?` cannot be worked out. `draws` has them by line."""

    def __init__(self, draws: Mapping[int, str]) -> None:
        super().__init__(draws)
        self.draws = draws

    def __str__(self) -> str:
        lines = ["The play does not tell what each ? stands for. Ask the players for:"]
        for text, run in groupby(self.draws, self.draws.__getitem__):
            first, *rest = run
            where = f"each ? in lines {first} to {rest[-1]}" if rest else f"line {first}"
            lines.append(f"  {where}: {text}")
        return "\n".join(lines)


class Attempt(Struct):
    """The game as far as a transcript is sound, its first fault, and how many lines played.

    `lines` and `waivers` are what it was given, and `events` has each line's first, by number.
    """

    draft: Draft
    fault: Declined | InputError | None
    reach: float
    remarks: list[str] = []
    is_terse: bool = False
    """Whether the record leaves out lines such as `done`."""
    events: dict[int, int] = {}
    lines: Sequence[PlayLine] = ()
    waivers: Sequence[str] = ()


class Manner(Struct, frozen=True):
    """How a transcript is taken. `waivers` let any breach of those rules stand, for `reason`.

    One that was `exported` has every move, so a choice that it ends at is really open. Unless it
    is `strict`, its corrections are taken just as typed.
    """

    waivers: Sequence[str] = ()
    reason: str = ""
    exported: bool = False
    strict: bool = True


def enter(game: AnyGame, setup: Setup, lines: Sequence[PlayLine], manner: Manner) -> Attempt:
    """A record that hides nothing is played once, and never meets the solver."""
    with faults_of("The transcript"):
        attempt, solution = _enter(game, setup, lines, manner)
        if not attempt.is_terse:
            return attempt
        pauses = find_pauses(game, setup, solution.lines, manner.waivers)
        if not (pauses.sure or pauses.open):
            return attempt
        spoken = _with_pauses(lines, solution, pauses)
        attempt, _ = _enter(game, setup, spoken, manner)
        if pauses.open and not attempt.fault:
            attempt.fault, attempt.reach = _unclear(attempt, pauses.open), pauses.open.tacit.number
        return attempt


def _enter(
    game: AnyGame, setup: Setup, lines: Sequence[PlayLine], manner: Manner
) -> tuple[Attempt, Solution]:
    plain = Solution(list(lines), list(range(len(lines))))
    attempt = _Scribe(game, setup, manner).enter(plain)
    if not isinstance(attempt.fault, UnknownDraws):
        return attempt, plain
    try:
        solution = solve(game, setup, inferred_by_game(game, setup, lines), manner.waivers)
    except Declined as error:
        return structs.replace(attempt, fault=error), plain
    return _Scribe(game, setup, manner).enter(solution, guessed=True), solution


def _with_pauses(lines: Sequence[PlayLine], solution: Solution, pauses: Pauses) -> list[PlayLine]:
    """The record with its pauses written in, up to the one that is open."""
    end = solution.origins[pauses.open.index] if pauses.open else None
    spoken: list[PlayLine] = []
    for index, line in enumerate(lines[:end]):
        spoken += [each.tacit for each in pauses.sure if solution.origins[each.index] == index]
        spoken.append(line)
    return spoken


def _unclear(attempt: Attempt, pause: Pause) -> InputError:
    tacit = pause.tacit
    who = attempt.draft.referee.setup.label(tacit.seat)
    return InputError(
        f"Line {tacit.number} fits at once, and also after {who} has said '{tacit.text}', and"
        f" which it was can matter. Write each '{tacit.text}' of that turn, such as"
        f" '{tacit.seat}: {tacit.text}'."
    )


class _Scribe:
    def __init__(self, game: AnyGame, setup: Setup, manner: Manner) -> None:
        self._draft = Draft.begin(game, setup)
        self._referee, self._match = self._draft.referee, self._draft.referee.match
        self._manner, self._is_terse = manner, False
        self._remarks: list[str] = []

    def enter(self, solution: Solution, guessed: bool = False) -> Attempt:
        lines, fault, reach = solution.lines, None, inf
        self._referee.prepare_for(line.act for line in lines if isinstance(line, ActLine))
        follower = Follower(self._match, lines, guessed=guessed, waivers=self._manner.waivers)
        events: dict[int, int] = {}
        for index, line in follower:
            if index is not None:
                # A loose line has been spelt out, and is to be read in that way from now on.
                lines[index] = line
            try:
                if solution.refusal and index is not None and index == solution.stop:
                    with telling_assumptions(self._referee, line):
                        raise solution.refusal
                with on_line(line.number):
                    self._enter(line, guessed)
                if index is not None:
                    events.setdefault(line.number, self._referee.event)
            except (Declined, InputError) as error:
                rest = [line, *follower.rest()]
                fault = self._placed(
                    error, rest, solution.evidence.get(-1 if index is None else index)
                )
                reach = line.number
                break
        self._draft.play_on()
        if not fault:
            self._supply_ending()
        unasked = [lines[index].number for index in follower.passed_over]
        remarks = [*self._remarks, *_unasked_remarks(unasked)]
        return Attempt(self._draft, fault, reach, remarks, self._is_terse, events)

    def _enter(self, line: PlayLine, guessed: bool) -> None:
        if isinstance(line, ActLine):
            line = self._numbered(line, guessed)
        manner = self._manner
        approved = approve_line(self._referee, line, manner.waivers, manner.reason, manner.strict)
        if isinstance(line, MoveLine):
            self._check_waivers(line, waived_in(approved))
            if line.by == "supplied" and not self._match.decisions[line.seat].added:
                # Guessed hands are asked questions that the real ones were not.
                self._is_terse |= not (guessed and approved.move and approved.move.unspoken)
        self._draft.enact(approved)

    def _check_waivers(self, line: MoveLine, used: Sequence[str]) -> None:
        """In a stored game, later play may have shown that a waived move was legal after all."""
        if not (self._manner.exported and self._referee.has_guessed):
            require_waivers_used(line.waive, used)
        self._remarks += [
            f"Line {line.number}: the waiver of {rule} is left out, since the move is legal with"
            " the hands that fit the rest of the record."
            for rule in line.waive
            if rule not in used
        ]

    def _supply_ending(self) -> None:
        """A choice that a record ends at stays open, unless its recorder would not note it."""
        is_finished = self._is_terse and _ends_tacitly(self._match.copy())
        while (tacit := tacit_move(self._match)) is not None:
            is_added = self._match.decisions[tacit.seat].added and not self._manner.exported
            if not (is_finished or is_added):
                return
            self._enter(MoveLine(0, tacit.seat, str(tacit.move), by="supplied"), guessed=False)
            self._draft.play_on()

    def _numbered(self, line: ActLine, guessed: bool) -> ActLine:
        """An act with the event that it is about. Guessed hands can change how many there are."""
        act, event = line.act, self._referee.event
        if (isinstance(act, Note) and act.event == HERE) or (isinstance(act, Undo) and guessed):
            return ActLine(line.number, structs.replace(act, event=event))
        if isinstance(act, Undo) and act.event != event:
            raise InputError(
                f"The game is at event {event}, not {act.event}. A transcript holds one line of"
                " play, so leave out the moves that were taken back."
            )
        if isinstance(act, Amendment) and not 0 < act.event <= event:
            raise InputError(f"There is no event {act.event} to have been amended.")
        return line

    def _placed(
        self, error: Declined | InputError, rest: Sequence[PlayLine], evidence: Sequence[str] | None
    ) -> Declined | InputError:
        """The fault of the first of these lines, as the recorder is told it."""
        line = rest[0]
        if isinstance(error, Unseen):
            return _unknown_draws(rest)
        if not isinstance(error, IllegalMove):
            return (
                Declined(f"Line {line.number}: {error}") if isinstance(error, Declined) else error
            )
        if evidence or not error.move:
            error.move = error.move or line_text(line)
            error.evidence = (*error.evidence, *(evidence or ()))
        turn = self._match.next_turn
        when = f"turn {turn}" if turn else "the set-up"
        error.line = line.number
        error.where = (
            f"Line {line.number} ({round_name(self._match.game, self._match.round)}, {when})"
        )
        return error


def _ends_tacitly(match: Match) -> bool:
    for action in next_actions(match, match.setup.seed, lambda each, _: tacit_move(each)):
        match.perform(action)
    return match.over


def _unasked_remarks(numbers: Sequence[int]) -> list[str]:
    if not numbers:
        return []
    lines = f"{'Lines' if numbers[1:] else 'Line'} {listed(map(str, numbers))}"
    return [f"{lines}: the game does not ask this there, so it is left out."]


def _unknown_draws(lines: Sequence[PlayLine]) -> UnknownDraws:
    missing = {}
    for number, group in groupby(lines, lambda line: line.number):
        events = list(group)
        line = events[0]
        count = sum(isinstance(each, DrawLine) and each.outcome is None for each in events)
        if isinstance(line, DrawLine) and count:
            where = f" from {line.source} to {line.to}" if line.source else ""
            missing[number] = plural(count, "draw") + where
        elif isinstance(line, MoveLine) and line.hidden:
            missing[number] = f"the whole of {line.seat}'s move '{line.text}'"
    return UnknownDraws(missing)
