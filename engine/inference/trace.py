"""Playing a record once with stand-in pieces, to write its ledger."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import structs

from tabletrace.engine.core.entries import Adjudication, Correction, Shown
from tabletrace.engine.core.guesses.knowledge import Knowledge
from tabletrace.engine.core.guesses.showings import learn_shown, sorted_out
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.procedure import POSSIBLE_DRAW, SHOWN
from tabletrace.engine.core.reading.handfuls import read_outcome
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.core.typed.corrections import corrected_paths
from tabletrace.engine.inference.entering import approve_line
from tabletrace.engine.inference.follower import Follower, tacit_move
from tabletrace.engine.inference.ledger import Demand, Ledger
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine
from tabletrace.engine.inference.programme import Sum, at_least, at_most
from tabletrace.engine.inference.stand_ins import (
    make_room,
    provide,
    provide_for,
    provide_to_be_asked,
    stand_in_move,
)
from tabletrace.engine.kit.errors import Declined, InputError
from tabletrace.engine.kit.evidence import Asks, Holds, Lacks
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.rules import Refusal
from tabletrace.engine.kit.table import Seat


class Trace(Ledger):
    """The ledger of a record, as far as stand-ins can follow it.

    `lines` is the record in the game's order, with the deals that it leaves out, and `origins`
    says where each was in the record. The first `followed` of them are in the ledger.
    """

    def __init__(self, game: AnyGame, setup: Setup, waivers: Sequence[str] = ()) -> None:
        super().__init__()
        self.referee = Referee(Match(game, setup))
        self.match = self.referee.match
        self.knowledge = Knowledge(self.match, self)
        self.lines: list[PlayLine] = []
        self.origins: list[int | None] = []
        self.followed = 0
        self.holdings: dict[int, list[dict[str, Sum]]] = {}
        """By line, what the mover's secret places held, where a game's rules are not declared."""
        self._waivers = waivers
        self._asked: dict[Seat, Sum] = {}
        self._unasked: list[tuple[int, Sum]] = []

    def follow(self, record: Sequence[PlayLine]) -> bool:
        """Enter lines, and say whether all of them could be. More may follow if so."""
        prepare = partial(provide_for, self.knowledge)
        follower = Follower(
            self.match,
            record,
            guessed=True,
            waivers=self._waivers,
            prepare=prepare,
            may_give=self._may_give,
        )
        entered, spoken = set[int | None](), False
        for origin, line in follower:
            self._keep(record, follower.passed_over, entered)
            self.index, self.number = len(self.lines), line.number
            supplied = origin is None and isinstance(line, MoveLine)
            if not supplied:
                self.lines.append(line)
                self.origins.append(origin)
                entered.add(origin)
            if isinstance(line, MoveLine):
                spoken |= self._note_answer(line.seat, supplied)
            if not self._enter(line, follower.upcoming):
                self.followed = self.index
                self._keep(record, range(len(record)), entered)
                return False
        self._keep(record, follower.passed_over, entered)
        self.followed = len(self.lines)
        # Silence means that nobody was asked only in a record that elsewhere says such things.
        for index, total in self._unasked if spoken else ():
            self.index = index
            self.demand(at_most(total, 0), "likely")
        self.demands.sort(key=lambda demand: demand.index)
        return True

    def suppose(
        self, choice: Choice, asked: type
    ) -> tuple[list[Refusal], list[Demand], list[tuple[Lacks, Demand]]] | None:
        """What a move would break in any world, what it needs, and what it needs to be absent.

        The ledger is left as it was. None if the seat is not `asked` that kind of decision.
        """
        match = self.match.copy()
        knowledge = self.knowledge.copy(match)
        while type(match.decisions.get(choice.seat)) is not asked:
            if not (tacit := tacit_move(match)):
                return None
            knowledge.perform(tacit)
        facts, needs, lacking = knowledge.evidence(choice), list[Demand](), []
        for fact in facts:
            stock = self.knowledge.stock(fact.place)
            if isinstance(fact, Lacks):
                row = at_most(self.count_of(stock, fact.pieces), 0)
                lacking.append((fact, Demand(self.index, (row,))))
            else:
                account = self.account(stock.middle)
                needs += [
                    self.demand_for(fact.place, account, piece, count, fact.rule)
                    for piece, count in fact.pieces.items()
                ]
        provided = provide_for(knowledge, choice)
        secret = {fact.rule.id for fact in facts if isinstance(fact, Lacks) or not provided}
        refusals = match.refusals(choice.seat, choice.move)
        return [each for each in refusals if each.rule not in secret], needs, lacking

    def asks(self, asks: Asks) -> None:
        if lots := provide_to_be_asked(self.knowledge, asks):
            self._asked[asks.seat] = self.count_of(lots, asks.pieces)

    def _keep(
        self, record: Sequence[PlayLine], indexes: Iterable[int], entered: set[int | None]
    ) -> None:
        for index in indexes:
            if index not in entered:
                entered.add(index)
                self.lines.append(record[index])
                self.origins.append(index)

    def _note_answer(self, seat: Seat, supplied: bool) -> bool:
        """Whether the record answers a question that only some worlds ask."""
        asked, self._asked = self._asked.get(seat), {}
        if asked is not None and supplied:
            self._unasked.append((self.index, asked))
        elif asked is not None:
            self.demand(at_least(asked, 1), "likely")
        return asked is not None and not supplied

    def _enter(self, line: PlayLine, upcoming: PlayLine | None) -> bool:
        try:
            if isinstance(line, MoveLine):
                hints = upcoming.text if isinstance(upcoming, MoveLine) else ""
                return self._move_line(line, hints)
            if isinstance(line, DrawLine):
                return self._draw_line(line)
            return self._act_line(line)
        except (Declined, InputError):
            # Whoever enters the line for real says what is wrong with it.
            return False

    def _move_line(self, line: MoveLine, hints: str) -> bool:
        match, knowledge = self.match, self.knowledge
        found = stand_in_move(knowledge, line, hints) if line.hidden else None
        if line.unclear or (line.hidden and found is None):
            return False
        choice, self.any_number = found or (read_action(match, line.text, line.seat), False)
        decision = match.decisions.get(line.seat)
        if not (
            isinstance(choice, Choice) and decision and isinstance(choice.move, decision.accepts)
        ):
            return False
        facts = knowledge.evidence(choice)
        needs = [self._public_part(line, fact) for fact in facts if isinstance(fact, Holds)]
        provided = provide_for(knowledge, choice)
        if provided and not all(each.waivable for each in match.refusals(choice.seat, choice.move)):
            # The move is impossible whatever is held, so let no guess add to the refusal.
            for fact in needs:
                self._prefer(fact)
            return False
        for fact in needs:
            # What lies face up needs no proof, and the game says better what is wrong.
            if fact.place.known_to is not None or knowledge.stock(fact.place).middle.circle:
                self._require(fact)
        if not provided:
            return False
        for lacks in facts:
            if isinstance(lacks, Lacks):
                self._rule_out(line, lacks)
        if not match.game.declares_evidence:
            own = [each for each in knowledge.doubts() if line.seat in (each.known_to or ())]
            lots = [lot for place in own for lot in knowledge.stock(place)]
            self.holdings[self.index] = [self.account(lot).content for lot in lots]
        for fact in needs if self.any_number else ():
            knowledge.forget(knowledge.stock(fact.place).middle)
        knowledge.perform(choice, seen=not line.hidden)
        return True

    def _public_part(self, line: MoveLine, fact: Holds) -> Holds:
        if not line.hidden:
            return fact
        told = {piece: n for piece, n in fact.pieces.items() if piece in line.text.lower()}
        return structs.replace(fact, pieces=told)

    def _require(self, fact: Holds) -> None:
        lot, self.rule = self.knowledge.stock(fact.place).middle, fact.rule
        self.need(fact.place, self.account(lot), fact.pieces)
        for pick in self.knowledge.picks:
            for piece in pick.pieces.keys() & fact.pieces if pick.lot is lot else ():
                chosen = self.of_pick(pick).content.get(piece, {})
                self.demand(at_least(chosen, 1), "likely")

    def _prefer(self, fact: Holds) -> None:
        lot = self.knowledge.stock(fact.place).middle
        for piece, count in fact.pieces.items():
            self.demand(at_least(self.count_of([lot], [piece]), count), "likely")

    def _rule_out(self, line: MoveLine, lacks: Lacks) -> None:
        total = self.count_of(self.knowledge.stock(lacks.place), lacks.pieces)
        if lacks.rule.waivable and lacks.rule.id in line.waive:
            self.demand(at_least(total, 1), "likely")
        elif total:
            self.forbid(total, lacks.rule)

    def _may_give(self, outcome: str) -> bool:
        """Whether the awaited draw could give a piece in any world."""
        match, knowledge = self.match, self.knowledge
        assert match.draw is not None
        if match.seed is not None:
            return outcome == match.seeded_outcome(match.seed)
        for place in knowledge.ends_of(match.draw)[:1]:
            if place.path in knowledge.stocks and knowledge.stock(place).next_lot().blank_count:
                return knowledge.may_hold(place, outcome)
        return not match.draw_refusals(outcome)

    def _draw_line(self, line: DrawLine) -> bool:
        match, knowledge, draw = self.match, self.knowledge, self.match.draw
        if draw is None or not line.is_due(match):
            return False
        ends = knowledge.ends_of(draw)
        if line.outcome is None and match.seed is not None:
            knowledge.perform(match.seeded_outcome(match.seed))
        elif line.outcome is None:
            if not knowledge.may_guess(draw):
                return False
            knowledge.perform(match.outcomes()[0], seen=False)
        else:
            outcome = read_outcome(match, line.outcome)
            if ends and ends[0].path in knowledge.stocks:
                stock, self.rule = knowledge.stock(ends[0]), POSSIBLE_DRAW
                lot = stock.middle if match.is_guessing else stock.next_lot()
                if lot.circle:
                    self.need(ends[0], self.account(lot), {outcome: 1})
                    provide(knowledge, lot, {outcome: 1})
                    match.look_again()
            if match.draw_refusals(outcome):
                return False
            knowledge.perform(outcome)
        return True

    def _act_line(self, line: ActLine) -> bool:
        act = line.act
        if isinstance(act, Shown):
            return self._shown(act)
        if isinstance(act, Correction):
            make_room(self.knowledge, act)
            enact = partial(self.referee.enact, approve_line(self.referee, line))
            self.knowledge.correct(enact, corrected_paths(act))
        elif isinstance(act, Adjudication):
            self.referee.apply(act)
        return True

    def _shown(self, shown: Shown) -> bool:
        knowledge, self.rule = self.knowledge, SHOWN
        for showing, pieces in sorted_out(knowledge, shown):
            self.need(showing.place, self.of_showing(showing), pieces)
            if not provide(knowledge, showing.lot, showing.implies(pieces)):
                return False
        learn_shown(knowledge, shown)
        return True
