"""Playing a record quickly, only to see how far it gets. Nothing is narrated, sealed or proved."""

from collections.abc import Hashable, Iterator, Sequence
from copy import copy

from tabletrace.engine.core.entries import Adjudication, Correction, Counted, Shown
from tabletrace.engine.core.guesses.bookkeeper import Bookkeeper, Pick
from tabletrace.engine.core.guesses.knowledge import Knowledge
from tabletrace.engine.core.guesses.lots import Lot, Pieces, Stock
from tabletrace.engine.core.guesses.showings import learn_shown, sorted_out
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.notation import parse_move
from tabletrace.engine.core.reading.handfuls import read_outcome
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.core.states import packed
from tabletrace.engine.inference.entering import approve_line
from tabletrace.engine.inference.follower import Follower
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine
from tabletrace.engine.inference.stand_ins import (
    make_room,
    provide,
    provide_for,
    provide_to_be_asked,
    stand_in_move,
)
from tabletrace.engine.kit.errors import Declined, InputError
from tabletrace.engine.kit.evidence import Asks, Lacks
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.rules import Refusal
from tabletrace.engine.kit.table import Path


class Rehearsal(Bookkeeper):
    """A game that follows a record, and is cheap to copy.

    If the record is `guessed`, stand-ins take the place of unseen pieces. They allow all that some
    deal allows, and a little more, so once there are any, only the solver can say that it plays.
    """

    def __init__(
        self, game: AnyGame, setup: Setup, waivers: Sequence[str], *, guessed: bool
    ) -> None:
        self._referee = Referee(Match(game, setup))
        self.match = self._referee.match
        self.knowledge: Knowledge | None = None
        self.waivers, self.guessed = waivers, guessed
        self.left = 0
        """How many of the lines last followed are still to be played."""
        self.entered = 0
        self.supplied = 0
        """How many moves and unseen draws the record has left out."""
        self.miscounts = 0
        """How many of the scores that the table counted are not those of this game."""
        self.refusals: Sequence[Refusal] = ()
        """What the move that could not be played breaks."""
        self.wants_a_guess = False
        self._absent: dict[Path, frozenset[str]] = {}
        """What the moves have shown each place to lack, since it last gained a piece."""

    @property
    def has_stand_ins(self) -> bool:
        return self.knowledge is not None and self.knowledge.has_guessed

    def copy(self) -> "Rehearsal":
        twin = copy(self)
        twin._referee, twin._absent = self._referee.copy(), dict(self._absent)
        twin.match = twin._referee.match
        twin.knowledge = self.knowledge and self.knowledge.copy(twin.match, twin)
        return twin

    def situation(self) -> Hashable:
        """Between turns, what decides how the rest of a record will play."""
        lots = self.knowledge.lots() if self.knowledge else ()
        sure = tuple(frozenset((+lot.sure).items()) for lot in lots if lot.circle)
        known = hash((sure, frozenset(self._absent.items())))
        return hash(packed(self.match.table.state)), known, self.supplied, self.miscounts

    def follow(self, lines: Sequence[PlayLine]) -> Iterator[int]:
        """Play until a line is refused. Yields `left` wherever no line is taken out of order."""
        follower = Follower(
            self.match,
            lines,
            guessed=self.guessed,
            waivers=self.waivers,
            prepare=self._prepare,
            literal=True,
        )
        self.left, taken = len(lines), 0
        for index, line in follower:
            self.left = len(lines) - taken - len(follower.passed_over)
            if not self.enter(line, follower):
                # The draws that were taken from beyond a refused line count for nothing.
                self.left = self.left if index is None else len(lines) - index
                return
            if index is None:
                self.supplied += isinstance(line, MoveLine) or self.match.setup.seed is None
                continue
            taken += 1
            self.left -= 1
            if self.left == len(lines) - index - 1:
                yield self.left
        self.left = 0

    def play(self, lines: Sequence[PlayLine]) -> "Rehearsal":
        for _ in self.follow(lines):
            pass
        return self

    def enter(self, line: PlayLine, follower: Follower | None = None) -> bool:
        """Play one line, if it can be played."""
        self.entered += 1
        try:
            if isinstance(line, MoveLine):
                return self._hidden_move(line, follower) if line.hidden else self._move(line)
            return self._draw(line) if isinstance(line, DrawLine) else self._act(line)
        except (Declined, InputError):
            return False

    def source_in_doubt(self) -> Stock | None:
        """What the awaited draw comes from, if that may have stand-ins in it."""
        knowledge, draw = self.knowledge, self.match.draw
        ends = knowledge.ends_of(draw) if knowledge and draw else ()
        return knowledge.stocks.get(ends[0].path) if knowledge and ends else None

    def asks(self, asks: Asks) -> None:
        provide_to_be_asked(self.watch(), asks)

    def named(self, source: Lot | None, target: Lot | None, pieces: Pieces) -> None:
        self.swept(source, target)

    def unnamed(self, source: Lot, target: Lot | None, count: int, pick: Pick | None) -> None:
        self.swept(source, target)

    def swept(self, source: Lot | None, target: Lot | None) -> None:
        if target:
            self._absent.pop(target.place.path, None)

    def watch(self) -> Knowledge:
        """Follow the secret pieces from here on."""
        self.knowledge = self.knowledge or Knowledge(self.match, self)
        return self.knowledge

    def _prepare(self, choice: Choice) -> bool:
        return self.knowledge is None or provide_for(self.knowledge, choice)

    def _move(self, line: MoveLine) -> bool:
        match, seat = self.match, line.seat
        if line.unclear or seat not in match.decisions:
            return False
        # Most lines are in exact notation, and need no reading.
        exact = parse_move(match.game, line.text)
        choice = None if exact is None else Choice(seat, match.game.respell(match.table, exact))
        if choice is None or not self._stands(line, choice):
            meant = read_action(match, line.text, seat)
            if meant == choice or not isinstance(meant, Choice) or not self._stands(line, meant):
                return False
            choice = meant
        if self.has_stand_ins and not self._agrees_with_earlier_moves(line, choice):
            return False
        (self.knowledge or match).perform(choice)
        return True

    def _stands(self, line: MoveLine, choice: Choice) -> bool:
        match, knowledge = self.match, self.knowledge
        if not isinstance(choice.move, match.decisions[choice.seat].accepts):
            return False
        refusals = match.refusals(choice.seat, choice.move)
        if refusals and knowledge and knowledge.has_guessed:
            if not provide_for(knowledge, choice):
                return False
            refusals = self._in_every_world(choice)
        is_idle = line.waive and not {each.rule for each in refusals}.issuperset(line.waive)
        if is_idle and not self.has_stand_ins:
            return False
        allowed = (*line.waive, *self.waivers)
        self.refusals = [each for each in refusals if not (each.waivable and each.rule in allowed)]
        return not self.refusals

    def _agrees_with_earlier_moves(self, line: MoveLine, choice: Choice) -> bool:
        """A player who did not follow suit, say, has no such card until they gain one."""
        for fact in self.watch().evidence(choice):
            absent = self._absent.get(fact.place.path, frozenset())
            if not isinstance(fact, Lacks):
                if not absent.isdisjoint(fact.pieces):
                    return False
            elif fact.rule.id not in (*line.waive, *self.waivers):
                self._absent[fact.place.path] = absent.union(fact.pieces)
        return True

    def _in_every_world(self, choice: Choice) -> list[Refusal]:
        """A move's refusals, less those for having a piece that is only a stand-in."""
        knowledge = self.watch()
        in_doubt = {
            fact.rule.id
            for fact in knowledge.evidence(choice)
            if isinstance(fact, Lacks)
            and not any((+lot.sure).keys() & fact.pieces for lot in knowledge.stock(fact.place))
        }
        refusals = self.match.refusals(choice.seat, choice.move)
        return [each for each in refusals if each.rule not in in_doubt]

    def _hidden_move(self, line: MoveLine, follower: Follower | None) -> bool:
        self.wants_a_guess = True
        if not self.guessed:
            return False
        knowledge, upcoming = self.watch(), follower and follower.upcoming
        hints = upcoming.text if isinstance(upcoming, MoveLine) else ""
        if not (found := stand_in_move(knowledge, line, hints)):
            return False
        choice, any_number = found
        provide_for(knowledge, choice)
        for fact in knowledge.evidence(choice) if any_number else ():
            if not isinstance(fact, Lacks):
                knowledge.forget(knowledge.stock(fact.place).middle)
        knowledge.perform(choice, seen=False)
        return True

    def _draw(self, line: DrawLine) -> bool:
        match, draw, seed = self.match, self.match.draw, self.match.setup.seed
        if draw is None or not line.is_due(match):
            return False
        outcome = named = line.outcome and read_outcome(match, line.outcome)
        if seed is not None and line.by != "reapplied":
            if named not in (None, outcome := match.seeded_outcome(seed)):
                return False
        elif outcome is None:
            self.wants_a_guess = True
            if not (self.guessed and self.watch().may_guess(draw)):
                return False
            self.watch().perform(match.outcomes()[0], seen=False)
            return True
        elif self.knowledge and (stock := self.source_in_doubt()):
            provide(self.knowledge, stock.next_lot(), {outcome: 1})
            match.look_again()
        if match.draw_refusals(outcome):
            return False
        (self.knowledge or match).perform(outcome)
        return True

    def _act(self, line: ActLine) -> bool:
        act, referee = line.act, self._referee
        if isinstance(act, Shown):
            return self._shown(act)
        if isinstance(act, Counted):
            self._count(act)
        elif isinstance(act, Correction | Adjudication):
            if self.knowledge and isinstance(act, Correction):
                make_room(self.knowledge, act)
                self._absent.clear()
            referee.knowledge = self.knowledge
            referee.enact(approve_line(referee, line))
            referee.knowledge = None
        return True

    def _shown(self, shown: Shown) -> bool:
        knowledge = self.watch()
        for showing, pieces in sorted_out(knowledge, shown):
            if not provide(knowledge, showing.lot, showing.implies(pieces)):
                return False
        learn_shown(knowledge, shown)
        return True

    def _count(self, counted: Counted) -> None:
        """A score that rests on a stand-in is not compared."""
        match, ours = self.match, self._referee.scores()
        doubts = self.knowledge.doubts() if self.knowledge else {}
        self.miscounts = sum(
            ours[seat] not in (None, theirs)
            and not any(place in doubts for place in match.game.scored_places(match.table, seat))
            for seat, theirs in counted.scores.items()
        )
