"""A game in memory, which runs its agenda from one decision or draw to the next."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from tabletrace.engine.core import chance, procedure
from tabletrace.engine.core.entries import Correction
from tabletrace.engine.core.setups import Setup, first_steps, open_table
from tabletrace.engine.core.states import copy_table
from tabletrace.engine.core.typed.mid_turn import progress_of
from tabletrace.engine.core.typed.unseen import UnseenDeal, unseen_deals
from tabletrace.engine.core.views import Viewer, view_of
from tabletrace.engine.inputs import limits
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.rules import Refusal, Rule
from tabletrace.engine.kit.steps import Auto, Decision, Draw, Step, Steps, Together
from tabletrace.engine.kit.table import Seat, Table, View
from tabletrace.engine.kit.text import listed

Agenda = list[Step[Any]]
"""Steps still to come, the next one last."""
Observer = Callable[[Step[Any], Rule], None]
"""Called just before each step takes effect, with the rule it acts under."""

_STEPS, _EVENTS = range(limits.STEPS_PER_EVENT), range(limits.GAME_EVENTS)


class Choice(Struct, frozen=True, gc=False):
    """A seat's move."""

    seat: Seat
    move: Move


Action = Choice | str
"""A seat's move, or the outcome of a draw."""


class Corrected(Struct, frozen=True):
    """A correction, and a copy of the table that it led to."""

    correction: Correction
    table: Table[Any, Any]


Trail = list[tuple[Seat, Move] | str | Corrected]
"""Every move, outcome and correction so far."""


class _Kinds(dict[type, type | None]):
    """Which kind of step each class is. This is asked often, and `isinstance` is slower."""

    def __missing__(self, step: type) -> type | None:
        kinds = (kind for kind in (Decision, Auto, Draw, Together) if issubclass(step, kind))
        return self.setdefault(step, next(kinds, None))


_KINDS = _Kinds()


class Match:
    """A game in progress. It always rests at a `draw`, at some `decisions`, or at its end."""

    def __init__(self, game: AnyGame, setup: Setup, observer: Observer | None = None) -> None:
        self.game = game
        self.setup = setup
        self.observer = observer
        self.turn = 1 if setup.in_turn else 0
        self.opener: Seat | None = None
        """The seat whose move opened the latest turn."""
        self.over = False
        self.draw: Draw[Any] | None = None
        self.decisions: dict[Seat, Decision[Any, Any]] = {}
        self.trail: Trail = []
        self._pool: chance.Pool = ()
        self._drawn: dict[str, int] = {}
        self._agenda: Agenda = []
        self._lanes: list[Agenda] = []
        self._opening = False
        self.table = open_table(game, setup)
        self.resume(self.table, first_steps(game, setup, self.table))

    @property
    def between_turns(self) -> bool:
        """Whether the next thing to happen opens a turn, or the game is over."""
        return self.over or (self._opening and self.draw is None)

    @property
    def next_turn(self) -> int:
        """The turn that the next move would belong to; after the end, the last one."""
        return self.turn + (self.between_turns and not self.over)

    @property
    def is_guessing(self) -> bool:
        """Whether the awaited draw is of a piece that a position or correction only counted."""
        return isinstance(self.draw, UnseenDeal)

    @property
    def seed(self) -> str | None:
        """The seed, if it decides the awaited draw."""
        return None if self.is_guessing else self.setup.seed

    @property
    def round(self) -> int:
        return self.game.round(self.table.state)

    def view(self, viewer: Viewer) -> View[Any, Any]:
        return view_of(self.game, self.table, self.setup.names, viewer)

    def copy(self) -> "Match":
        """An independent match at the same point, without the observer."""
        twin = object.__new__(Match)
        twin.__dict__ = self.__dict__.copy()
        twin.table = copy_table(self.table)
        twin.observer = None
        twin.decisions = dict(self.decisions)
        twin.trail = list(self.trail)
        twin._drawn = dict(self._drawn)
        twin._agenda = list(self._agenda)
        twin._lanes = [list(lane) for lane in self._lanes]
        twin._pool = self.draw.candidates(twin.table) if self.draw else ()
        return twin

    def moves(self, seat: Seat) -> Sequence[Move]:
        """The legal moves of a seat that has a decision pending."""
        return self.decisions[seat].moves(self.table)

    def random_move(self, seat: Seat, rng: Random) -> Move:
        move: Move = self.decisions[seat].random_move(self.table, rng)
        return move

    def refusals(self, seat: Seat, move: Move) -> list[Refusal]:
        """Every rule that `move` would break."""
        decision = self.decisions.get(seat)
        if decision is None:
            refusal = self.not_pending(seat)
        elif not isinstance(move, decision.accepts):
            task = self.task(seat)
            refusal = procedure.RIGHT_KIND.refuse(f"{seat} has another decision to make: {task}")
        else:
            return list(decision.check(self.table, move))
        return [refusal, *self.game.ruled_out(self.table, seat, move)]

    def not_pending(self, seat: Seat) -> Refusal:
        """Why a seat that has no decision pending cannot move."""
        if self.over:
            return procedure.GAME_OVER.refuse("The game is over")
        if self.draw:
            return procedure.DRAW_FIRST.refuse(f"{seat} cannot move yet: {self._waiting()}")
        return procedure.OWN_DECISION.refuse(f"It is not {seat}'s decision: {self._waiting()}")

    def task(self, seat: Seat) -> str:
        """A pending seat's decision, in a phrase."""
        decision = self.decisions[seat]
        return decision.describe(self.table) or decision.rule.text

    def play(self, seat: Seat, move: Move) -> None:
        """Apply a move that is listed, or whose refusals are all waived."""
        decision = self.decisions[seat]
        self.trail.append((seat, move))
        if self._opening:
            self._opening, self.opener = False, seat
            self.turn += 1
        if self.observer:
            self.observer(decision, decision.rule_for(move))
        agenda = self._holder(decision) if self._lanes else self._agenda
        agenda.pop()
        if steps := decision.apply(self.table, move):
            agenda += reversed(steps)
        self._advance()

    def outcomes(self) -> list[str]:
        """What the awaited draw could give."""
        return chance.outcomes(self._pool) if self.draw else []

    def chances(self) -> Counter[str]:
        """In how many ways the awaited draw could give each outcome."""
        return Counter(dict(sorted(Counter(self._pool).items()))) if self.draw else Counter()

    def draw_refusals(self, outcome: str) -> list[Refusal]:
        if self.over:
            return [procedure.GAME_OVER.refuse("The game is over")]
        if self.draw is None:
            return [procedure.POSSIBLE_DRAW.refuse(f"No draw is due: {self._waiting()}")]
        if not chance.holds(self._pool, outcome):
            source = self.draw.source(self.table)
            return [procedure.POSSIBLE_DRAW.refuse(f"{outcome} cannot come from {source} now")]
        return []

    def look_again(self) -> None:
        """Take note of pieces that were swapped while a draw is awaited."""
        assert self.draw is not None
        self._pool = self.draw.candidates(self.table)

    def ask_instead(self, decision: Decision[Any, Any]) -> None:
        """Put a decision in the place of the one that its seat has pending."""
        self._holder(self.decisions[decision.seat])[-1] = decision
        self.decisions[decision.seat] = decision

    def other_lanes(self) -> list[Seat]:
        """In a simultaneous stage, the seats that could move if no draw were awaited."""
        return [lane[-1].seat for lane in self._lanes if lane and isinstance(lane[-1], Decision)]

    def seeded_outcome(self, seed: str) -> str:
        """What `seed` gives for the awaited draw."""
        assert self.draw is not None
        source = self.draw.source(self.table)
        return chance.seeded_outcome(seed, source, self._drawn.get(source, 0), self._pool)

    def resolve(self, outcome: str) -> None:
        """Apply a possible outcome of the awaited draw."""
        assert self.draw is not None
        self._resolve(self.draw, self.draw.source(self.table), outcome)

    def draw_by(self, seed: str) -> None:
        """Let `seed` answer every draw up to the next decision."""
        for _ in _EVENTS:
            if (draw := self.draw) is None:
                return
            source = draw.source(self.table)
            outcome = chance.seeded_outcome(seed, source, self._drawn.get(source, 0), self._pool)
            self._resolve(draw, source, outcome)
        raise _endless()

    def perform(self, action: Action) -> None:
        if isinstance(action, str):
            self.resolve(action)
        else:
            self.play(action.seat, action.move)

    def announce(self, rule: Rule) -> None:
        """Tell the observer that the arbiter is about to act under `rule`."""
        if self.observer:
            self.observer(Step(), rule)

    def resume(self, table: Table[Any, Any], first: Steps = ()) -> None:
        """Carry on from another table, with these steps and then whatever its state calls for."""
        self.table = table
        self._agenda, self._lanes, self.over = list(reversed(first)), [], False
        self._advance()

    def correct(self, table: Table[Any, Any], correction: Correction) -> None:
        """Carry on from the table that a correction leads to."""
        deals = unseen_deals(self.game, table, correction.unseen)
        if self.between_turns:
            self.resume(table, deals)
            return
        self.table = table
        (self._lanes[0] if self._lanes else self._agenda).extend(reversed(deals))
        self._advance()

    def progress(self) -> dict[str, Any] | None:
        """How far the turn has got, as a position says it. None if none can say, or need."""
        if self.between_turns:
            return None
        lanes = tuple(tuple(reversed(lane)) for lane in self._lanes if lane)
        stage = [Together(lanes, opens_turn=False)] if lanes else []
        return progress_of(self.game, self.table, [*stage, *reversed(self._agenda)])

    def stop(self) -> None:
        """End the game where it stands."""
        self.over, self.draw, self.decisions = True, None, {}

    def _resolve(self, draw: Draw[Any], source: str, outcome: str) -> None:
        self.trail.append(outcome)
        self._drawn[source] = self._drawn.get(source, 0) + 1
        if self.observer:
            self.observer(draw, draw.rule)
        agenda = self._holder(draw) if self._lanes else self._agenda
        agenda.pop()
        if steps := draw.resolve(self.table, outcome):
            agenda += reversed(steps)
        self._advance()

    def _advance(self) -> None:
        """Run automatic steps until something needs an answer."""
        self.draw = None
        agenda = self._agenda
        for _ in _STEPS:
            if self._lanes and self._advance_lanes():
                return
            if not agenda:
                agenda += reversed(self.game.plan(self.table))
                if not agenda:
                    self.stop()
                    return
            step: Any = agenda[-1]
            if (kind := _KINDS[type(step)]) is not Decision:
                if (step := self._run(agenda)) is None:
                    continue
                kind = _KINDS[type(step)]
            if kind is Decision:
                self.decisions, self._opening = {step.seat: step}, step.opens_turn
                return
            if kind is Draw:
                self.draw, self.decisions, self._opening = step, {}, False
                return
            if kind is Together:
                agenda.pop()
                self._lanes = [list(reversed(lane)) for lane in step.lanes]
                self._opening = step.opens_turn
        raise _endless()

    def _advance_lanes(self) -> bool:
        """Run each lane of a simultaneous stage, and say whether the stage goes on."""
        decisions = {}
        for lane in self._lanes:
            step = self._run(lane)
            if (kind := _KINDS[type(step)]) is Draw:
                self.draw, self.decisions = step, {}
                return True
            if kind is Decision:
                decisions[step.seat] = step
        self.decisions = decisions
        if not decisions:
            self._lanes = []
        return bool(decisions)

    def _run(self, agenda: Agenda) -> Any:
        """Run an agenda up to its first step that is not automatic, and return that."""
        table = self.table
        for _ in _STEPS:
            if not agenda:
                return None
            step: Any = agenda[-1]
            if (kind := _KINDS[type(step)]) is Auto:
                if self.observer:
                    self.observer(step, step.rule)
                agenda.pop()
                if steps := step.run(table):
                    agenda += reversed(steps)
            elif kind is Draw:
                self._pool = step.candidates(table)
                if not chance.is_empty(self._pool):
                    return step
                agenda.pop()
            else:
                return step
        raise _endless()

    def _holder(self, step: Step[Any]) -> Agenda:
        for lane in self._lanes:
            if lane and lane[-1] is step:
                return lane
        return self._agenda

    def _waiting(self) -> str:
        if self.draw:
            source, target = self.draw.source(self.table), self.draw.target(self.table)
            return f"a draw from {source} to {target} is awaited"
        return f"{listed(self.decisions)} must move"


def _endless() -> InputError:
    return InputError("The game never comes to a decision from here. Check its position.")
