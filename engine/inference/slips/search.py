"""Trying edits, the likeliest first, until those that are left could not rank."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from heapq import heappop, heappush
from itertools import count
from math import sqrt

from msgspec import Struct, structs

from tabletrace.engine.core.entries import Shown
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine, line_text
from tabletrace.engine.inference.own_inference import inferred_by_game
from tabletrace.engine.inference.slips.choices import options_at
from tabletrace.engine.inference.slips.edits import Edit, insertions, rearrangements, replacements
from tabletrace.engine.inference.slips.rehearsal import Rehearsal
from tabletrace.engine.inference.solution import solve
from tabletrace.engine.kit.errors import Declined
from tabletrace.engine.kit.game import AnyGame

Progress = Callable[[float], None]
"""Is told now and then what share of the most that a search may do is done."""

BEST = 3
"""How many edits are shown."""

_FIELD = re.compile(r"\{.*?\}")
_REPLAYS, _REPLAYS_AGAINST_A_FOUL, _REPLAYS_ONCE_MENDED = 500, 120, 36
"""How often over a search may play the record: in all, if a foul fits, and once an edit does."""
_REPLAYS_AGAINST_A_MISCOUNT = 60
"""Where only the scores differ, since a miscount is far likelier than an edit that comes later."""
_SHORTEST, _LONGEST = 200, 1_000
"""The lengths of record between which that allowance grows."""
_COPY, _STAND_INS, _SOLVING = 3, 3, 10
"""In events played: a copy of the game, an event with stand-ins, and an event solved."""
_NEAR = 12
"""How many lines from the fault an edit is tried half as soon."""
_RELATED = 8
"""How much sooner an edit is tried if the refusal names one of its words."""
_LOOK_AROUND = 0.5
"""The weight at which the moves that were open at a line are listed."""
_FOUL, _NEGLIGIBLE = 1, 1 / 1_000
"""The weight of a foul that fits, and the share of the best weight that is not worth a try."""
_ON_THE_WAY = 8
"""How many lines past the fault an edit must get, unless it gets to the end."""


class Outcome(Struct, frozen=True):
    """How a record fares: the lines `left` unplayed, and the counted scores that it misses."""

    left: int
    miscounts: int = 0
    over: bool = False
    supplied: int = 0
    needs_solver: bool = False

    @property
    def faults(self) -> tuple[int, int]:
        return self.left, self.miscounts


class Fit(Struct):
    """An edit that gets past the fault. It does as well at the lines in `also`."""

    edit: Edit
    outcome: Outcome
    weight: float
    also: list[int] = []

    def fits_at(self, line: int) -> None:
        self.also = sorted({*self.also, line} - {self.edit.line})


class Search:
    """The search of one record, which is refused at index `fault` in these words.

    A record that only misses its counted scores has the fault at its length.
    """

    def __init__(
        self,
        game: AnyGame,
        setup: Setup,
        lines: Sequence[PlayLine],
        waivers: Sequence[str],
        fault: int,
        complaint: str,
    ) -> None:
        self._game, self._setup, self._lines, self._waivers = game, setup, lines, waivers
        fixed = _words_in(_FIELD.sub("", " ".join(kind.notation for kind in game.move_types)))
        self._fault, self._clues = fault, _words_in(complaint) - fixed
        self.spent = 0
        """The work done, in events played."""
        self.tried = 0
        self.gave_up = False
        self._fits: list[Fit] = []
        self._best = 0.0
        self._queue: list[tuple[float, int, Edit | int]] = []
        self._order = count()
        self._known: dict[Hashable, Outcome] = {}
        self._dead_ends = Counter[Hashable]()
        self._put_off = set[int]()
        self._marks: dict[int, Rehearsal] = {}
        plain = self._start(waivers, guessed=False).play(lines)
        self._guessed = plain.wants_a_guess
        self.as_written = self._mark()

    def with_waivers(self, rules: Iterable[str]) -> tuple[Outcome, list[str]]:
        """How the record fares if these rules are waived, and any others that it breaks."""
        waived = list(dict.fromkeys(rules))
        while True:
            waivers = [*self._waivers, *waived]
            game = self._start(waivers, self._guessed).play(self._lines)
            if game.has_stand_ins:
                game = self._solved(self._lines, waivers)
            more = [each.rule for each in game.refusals if each.waivable] if game.left else []
            if not more or len(more) < len(game.refusals):
                return _outcome(game), waived
            waived += dict.fromkeys(more)

    def run(self, progress: Progress, *, explained: bool = False) -> list[Fit]:
        """The edits that get furthest, best first. It tries fewer if a foul has `explained` it."""
        if self.gets_on(self.as_written) and not self.as_written.needs_solver:
            # A fault that a rehearsal does not meet would seem to be mended by any edit.
            return []
        length = min(max(len(self._lines), _SHORTEST), _LONGEST)
        last = min(len(self._lines) - 1, len(self._lines) - self.as_written.left)
        for at in range(max(0, self._fault - _LONGEST), last + 1):
            self._push_edits(rearrangements(self._lines, at, self._setup.seats))
            self._push(at, _LOOK_AROUND * self._nearness(at))
        least = _FOUL if explained else 0
        while self._queue and -self._queue[0][0] > max(self._best, least) * _NEGLIGIBLE:
            replays = self._replays(explained)
            if self.spent > replays * length:
                self.gave_up = not self._best
                break
            progress(self.spent / (replays * length))
            priority, _, task = heappop(self._queue)
            if isinstance(task, Edit):
                self._try(task, -priority)
            else:
                self._propose(task)
        return self._ranked()

    def gets_on(self, outcome: Outcome) -> bool:
        """Whether a record gets so far past the fault that it is no accident."""
        if self._fault == len(self._lines):
            return outcome.faults == (0, 0)
        return outcome.left <= max(0, len(self._lines) - self._fault - _ON_THE_WAY)

    def _replays(self, explained: bool) -> int:
        replays = (_REPLAYS_ONCE_MENDED if self._best else _REPLAYS) * (2 if self._guessed else 1)
        if self._fault == len(self._lines):
            return min(replays, _REPLAYS_AGAINST_A_MISCOUNT)
        return min(replays, _REPLAYS_AGAINST_A_FOUL) if explained else replays

    def _start(self, waivers: Sequence[str], guessed: bool) -> Rehearsal:
        game = Rehearsal(self._game, self._setup, waivers, guessed=guessed)
        if any(isinstance(line, ActLine) and isinstance(line.act, Shown) for line in self._lines):
            game.watch()
        return game

    def _mark(self) -> Outcome:
        """Play the record as it stands, and keep a copy of the game before each line."""
        game, passed = self._start(self._waivers, self._guessed), []
        self._marks[0] = game.copy()
        for left in game.follow(self._lines):
            if abs(len(self._lines) - left - self._fault) <= _LONGEST:
                self._marks[len(self._lines) - left] = game.copy()
                if game.match.between_turns:
                    passed.append((left, game.situation()))
        self._known = dict.fromkeys(passed, _outcome(game))
        return _outcome(game)

    def _nearness(self, at: int) -> float:
        return _NEAR / (_NEAR + abs(self._fault - at))

    def _push(self, task: Edit | int, priority: float) -> None:
        heappush(self._queue, (-priority, next(self._order), task))

    def _push_edits(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            is_related = abs(edit.at - self._fault) <= 1 or not self._clues.isdisjoint(edit.words())
            weight = edit.weight * (_RELATED if is_related else 1)
            self._push(edit, weight * self._nearness(edit.at))

    def _propose(self, at: int) -> None:
        """Queue the edits that take a look at what else could have happened at a line."""
        if game := self._marks.get(at):
            options = options_at(game, self._lines[at])
            self._push_edits(replacements(self._lines, at, options, game))
            self._push_edits(insertions(self._lines, at, options))
            self.spent += len(options) * (_STAND_INS if game.knowledge else 1) // 2

    def _try(self, edit: Edit, priority: float) -> None:
        kind = _kind_of_insertion(edit)
        if kind and self._dead_ends[kind] >= 2 and id(edit) not in self._put_off:
            # Two like it only put the next line out of turn, so this one very likely does too.
            self._put_off.add(id(edit))
            self._push(edit, priority / 100)
            return
        self.tried += 1
        outcome = self._rehearse(edit)
        if kind and outcome.left == len(self._lines) - edit.at and abs(self._fault - edit.at) > 1:
            self._dead_ends[kind] += 1
        if outcome.left and outcome.left >= self.as_written.left:
            return
        if self.gets_on(outcome) and outcome.needs_solver and not outcome.left:
            outcome = self._confirmed(edit, outcome)
        if self.gets_on(outcome):
            fit = Fit(edit, outcome, self._weigh(edit, outcome))
            self._fits.append(fit)
            if outcome.faults == (0, 0):
                self._best = max(self._best, fit.weight)

    def _rehearse(self, edit: Edit) -> Outcome:
        start = next(at for at in range(edit.at, -1, -1) if at in self._marks)
        game, passed = self._marks[start].copy(), []
        before, unchanged = game.entered, len(self._lines) - edit.at - len(edit.old)
        outcome = None
        for left in game.follow(edit.applied(self._lines)[start:]):
            if left <= unchanged and game.match.between_turns:
                if outcome := self._known.get(key := (left, game.situation())):
                    break
                passed.append(key)
        outcome = outcome or _outcome(game)
        self._known |= dict.fromkeys(passed, outcome)
        self.spent += (_COPY + game.entered - before) * (_STAND_INS if game.knowledge else 1)
        return outcome

    def _confirmed(self, edit: Edit, outcome: Outcome) -> Outcome:
        game = self._solved(edit.applied(self._lines), self._waivers)
        return Outcome(game.left, outcome.miscounts, outcome.over, outcome.supplied)

    def _solved(self, lines: Sequence[PlayLine], waivers: Sequence[str]) -> Rehearsal:
        """The game after as many lines as some deal allows."""
        self.spent += _SOLVING * len(lines)
        game = self._start(waivers, guessed=True)
        try:
            record = inferred_by_game(self._game, self._setup, lines)
            solution = solve(self._game, self._setup, record, waivers, marks=False)
        except Declined:
            game.left = len(lines)
            return game
        played = solution.lines[: solution.stop]
        unplayed = solution.origins[len(played) - game.play(played).left :]
        game.left, game.miscounts = sum(origin is not None for origin in unplayed), 0
        return game

    def _weigh(self, edit: Edit, outcome: Outcome) -> float:
        """A slip is likelier if it is near the fault, and if it hides a good move."""
        weight = edit.weight * sqrt(self._nearness(edit.at))
        weight *= edit.option.appeal(edit.instead_of) if edit.option else 1
        # A record that has left out next to nothing so far is unlikely to begin now.
        if self.as_written.supplied <= 2:
            weight *= 0.1 ** min(outcome.supplied, 4)
        return weight

    def _ranked(self) -> list[Fit]:
        fits = sorted(self._fits, key=lambda fit: (fit.outcome.faults, -fit.weight))
        for fit in fits[:BEST]:
            if fit.outcome.needs_solver:
                fit.outcome = self._confirmed(fit.edit, fit.outcome)
        sound = [fit for fit in fits if not fit.outcome.needs_solver and self.gets_on(fit.outcome)]
        sound.sort(key=lambda fit: (fit.outcome.faults, not fit.outcome.over, -fit.weight))
        merged: dict[Hashable, Fit] = {}
        for fit in sound:
            best = sound[0].outcome
            if (fit.outcome.left, fit.outcome.over) == (best.left, best.over):
                merged.setdefault(fit.edit.wording(), fit).fits_at(fit.edit.line)
        for fit in list(merged.values())[:BEST]:
            self._try_nearby(fit)
        for fit in list(merged.values())[:1]:
            self._try_like_draws(fit)
        return list(merged.values())

    def _try_nearby(self, fit: Fit) -> None:
        """Where the same edit fits a few lines off, say so, though the search stopped before it."""
        waiting = (task for _, _, task in self._queue if isinstance(task, Edit))
        for edit in (each for each in waiting if abs(each.at - fit.edit.at) <= _NEAR):
            if edit.wording() == fit.edit.wording() and self._rehearse(edit) == fit.outcome:
                fit.fits_at(edit.line)

    def _try_like_draws(self, fit: Fit) -> None:
        """A piece that went astray in one draw may as well have done so in any that reads alike."""
        edit = fit.edit
        if edit.kind != "replace" or edit.old[1:] or not isinstance(edit.old[0], DrawLine):
            return
        for at, line in enumerate(self._lines[: self._fault]):
            if isinstance(line, DrawLine) and line_text(line) == line_text(edit.old[0]):
                new = structs.replace(edit.new[0], number=line.number)
                there = structs.replace(edit, at=at, old=(line,), new=(new,))
                if at != edit.at and self._rehearse(there) == fit.outcome:
                    fit.fits_at(line.number)


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text.lower()))


def _outcome(game: Rehearsal) -> Outcome:
    return Outcome(game.left, game.miscounts, game.match.over, game.supplied, game.has_stand_ins)


def _kind_of_insertion(edit: Edit) -> Hashable:
    if edit.kind != "insert" or not isinstance(line := edit.new[0], MoveLine):
        return None
    return edit.at, line.seat, line.text.partition(" ")[0]
