"""A match under the arbiter's eye: it approves each entry, enacts it, and keeps the result."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from tabletrace.engine.core.entries import (
    Adjudication,
    Answerer,
    Correction,
    Counted,
    Decided,
    Drew,
    Entry,
    Note,
    Shown,
    Tagging,
)
from tabletrace.engine.core.guesses.assumptions import Veil
from tabletrace.engine.core.guesses.guesswork import Grounds, Guesswork
from tabletrace.engine.core.guesses.revisions import World, as_revised
from tabletrace.engine.core.match import Action, Choice, Corrected, Match
from tabletrace.engine.core.notation import parse_move, require_legal
from tabletrace.engine.core.procedure import ADJUDICATION, CORRECTION, POSSIBLE_DRAW
from tabletrace.engine.core.reading.possible import Sight
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.core.states import copy_table, digest
from tabletrace.engine.core.views import ONLOOKER, Viewer
from tabletrace.engine.inputs.tags import retagged
from tabletrace.engine.kit.errors import Declined, IllegalMove
from tabletrace.engine.kit.game import AnyGame, ScoreLine
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.positions import Assumption
from tabletrace.engine.kit.table import Seat, Table

if TYPE_CHECKING:
    from tabletrace.engine.core.guesses.knowledge import Knowledge

Sheets = dict[Seat, list[ScoreLine] | None]


class Approved(Struct, frozen=True, gc=False):
    """An entry that may come next, with what the check found, so that nothing is done twice.

    `move` is a decision's move, parsed; there is none if the question is no longer asked.
    `table` is the one that a correction leads to.
    """

    entry: Entry
    move: Move | None = None
    table: Table[Any, Any] | None = None


class Referee:
    """The game after `event`, whose hash is `receipt`."""

    def __init__(self, match: Match, world: World | None = None) -> None:
        self.world = world
        """Where guesses gave way, the revision that the entries are read by."""
        self.game = match.game
        self.setup = match.setup
        self.match = match
        self.event = 0
        self.receipt = ""
        self.tags = match.setup.tags
        self.adjudications: tuple[Adjudication, ...] = ()
        self.halted = False
        """Whether the arbiter ended the game before its time."""
        # The adjudications are summed as they come, since a page asks after every event.
        self.awarded: dict[Seat, int] = {}
        self._forfeits = frozenset[Seat]()
        self.knowledge: Knowledge | None = None
        """Which pieces are sure, from the first that is a guess."""
        self.counted: Counted | None = None

    @property
    def has_guessed(self) -> bool:
        """Whether any event so far is a guess, even one whose place has since been emptied."""
        return self.knowledge is not None and self.knowledge.has_guessed

    @cached_property
    def guesswork(self) -> Guesswork:
        """The assumptions in force, and the values that rest on them."""
        return Guesswork.at_start(self.match)

    @property
    def sight(self) -> Sight:
        """What is no guess, and so may decide how a loosely typed move is read."""
        is_unseen = self.has_guessed
        return Sight(is_unseen, self.guesswork.marks)

    def tell(self, grounds: Grounds, viewer: Viewer = ONLOOKER) -> list[Assumption]:
        """Some assumptions, as `viewer` may be told of them."""
        return Veil(self.game, self.match.table, viewer).assumptions(grounds) if grounds else []

    def copy(self) -> "Referee":
        twin = Referee(self.match.copy(), self.world)
        twin.take_over(self)
        return twin

    def take_over(self, other: "Referee") -> None:
        """Keep the books from where the referee of an equal match has got to."""
        self.event, self.receipt = other.event, other.receipt
        self.tags = other.tags
        self.adjudications, self.halted = other.adjudications, other.halted
        self.awarded, self._forfeits = other.awarded, other._forfeits
        self.guesswork = other.guesswork
        self.knowledge = other.knowledge and other.knowledge.copy(self.match)
        self.counted = other.counted

    def watch(self) -> "Knowledge":
        """Follow the secret pieces from here on."""
        from tabletrace.engine.core.guesses.knowledge import Knowledge

        self.knowledge = self.knowledge or Knowledge(self.match)
        return self.knowledge

    def prepare_for(self, entries: Iterable[Entry]) -> None:
        """Pieces that are shown are checked against what was turned up, so that must be watched."""
        if any(isinstance(entry, Shown) for entry in entries):
            self.watch()

    def approve(self, entry: Entry) -> Approved:
        """Check an entry as it is stored. Raises Declined if it cannot come next."""
        if isinstance(entry, Decided):
            move = parse_move(self.game, entry.move)
            if move is None:
                raise Declined(f"'{entry.move[:80]}' is not a move in {self.game.title}.")
            if self.world and self.event + 1 in self.world.revision.unasked and move.unspoken:
                return Approved(entry)
            if self.match.refusals(entry.seat, move):
                self._require_legal(Choice(entry.seat, move), entry.waive)
            return Approved(entry, move)
        if isinstance(entry, Drew):
            self._check_draw(entry)
        elif isinstance(entry, Correction):
            return Approved(entry, table=self._corrected(entry))
        elif isinstance(entry, Adjudication):
            for seat in (*entry.points, *entry.forfeit, *entry.warn):
                if seat not in self.setup.seats:
                    raise Declined(f"This game has no seat {seat}.")
            if not 0 <= (entry.event or 0) <= self.event:
                raise Declined(f"A decision is about event {entry.event}, which has not happened.")
        elif isinstance(entry, Shown):
            from tabletrace.engine.core.guesses.showings import check_shown

            check_shown(self.watch(), entry)
        elif isinstance(entry, Note) and not 0 <= entry.event <= self.event:
            raise Declined(f"A note is about event {entry.event}, which has not happened.")
        return Approved(entry)

    def approve_move(
        self, choice: Choice, waivers: Collection[str] = (), reason: str = ""
    ) -> Approved:
        """Check a move that is already parsed. Its entry names the waivers that it needs."""
        needed = self._require_legal(choice, waivers)
        entry = Decided(choice.seat, str(choice.move), needed, reason if needed else "")
        return Approved(entry, choice.move)

    def approve_correction(self, typed: Correction, *, strict: bool = True) -> Approved:
        """Check a correction that has just been typed. Its entry has what follows from it too."""
        from tabletrace.engine.core.typed.corrections import completed

        return self.approve(typed if self.halted else completed(self.match, typed, strict=strict))

    def drawn(self, outcome: str, by: Answerer) -> Drew:
        """The entry that answers the awaited draw."""
        draw, table = self.match.draw, self.match.table
        if draw is None:
            return Drew("", "", outcome, by)
        if by == "seed" and self.match.is_guessing:
            by = "uncertain"
        return Drew(draw.source(table), draw.target(table), outcome, by)

    def enact(self, approved: Approved) -> None:
        """Carry out an entry that was approved at this point."""
        entry = approved.entry
        if isinstance(entry, Decided) and approved.move is not None:
            self._perform(Choice(entry.seat, approved.move), entry.by == "uncertain")
        elif isinstance(entry, Drew):
            self._perform(entry.outcome, entry.by == "uncertain")
        elif isinstance(entry, Adjudication):
            self._adjudicate(entry)
        elif isinstance(entry, Tagging):
            self.tags = retagged(self.tags, entry.tags)
        elif isinstance(entry, Correction) and approved.table:
            self._correct(entry, approved.table)
        elif isinstance(entry, Shown):
            from tabletrace.engine.core.guesses.showings import learn_shown

            learn_shown(self.watch(), entry)
        elif isinstance(entry, Counted):
            self.counted = entry
        self.event += 1
        if self.world:
            for seat in self.world.revision.tacit.get(self.event, ()):
                self._pass_tacitly(seat)

    def apply(self, entry: Entry) -> None:
        """Approve an entry and enact it. Raises Declined, with nothing changed, if it fails."""
        self.enact(self.approve(entry))

    def turn_of(self, entry: Entry) -> int:
        """The turn that `entry` would belong to, were it next."""
        return self.match.turn + (isinstance(entry, Decided) and self.match.between_turns)

    def digest(self) -> str:
        """The digest that the last event carries: none in the middle of a turn."""
        return digest(self.match.table.state) if self.match.between_turns else ""

    def forfeited(self) -> list[Seat]:
        """The seats that have forfeited, with their partners."""
        named = self._forfeits
        teams = self.game.teams(self.match.table) if named else ()
        return sorted(seat for team in teams if named.intersection(team) for seat in team)

    def sheets(self, viewer: Viewer = ONLOOKER) -> Sheets:
        """Each seat's score sheet with its penalties; None where `viewer` may not know it."""
        own = self._own_sheets(viewer)
        return {
            seat: None if (lines := own[seat]) is None else [*lines, *self._penalties(seat)]
            for seat in self.setup.seats
        }

    def scores(self, viewer: Viewer = ONLOOKER) -> dict[Seat, int | None]:
        """The totals of the sheets."""
        own = totals(self._own_sheets(viewer))
        return {
            seat: None if (points := own[seat]) is None else points + self.awarded.get(seat, 0)
            for seat in self.setup.seats
        }

    def winners(self, scores: Mapping[Seat, int | None] | None = None) -> list[Seat]:
        """`scores` spares counting them again."""
        if not self.match.over:
            return []
        out = self.forfeited()
        scores = scores or self.scores()
        left = {seat: total or 0 for seat, total in scores.items() if seat not in out}
        if self.is_won_by_forfeit():
            return list(left)
        return [seat for seat in self.game.winners(self.match.table, left) if seat in left]

    def is_won_by_forfeit(self) -> bool:
        """Whether the forfeits leave at most one side, so that no score matters."""
        return bool(self._forfeits) and self._sides_left() <= 1

    def _own_sheets(self, viewer: Viewer) -> Mapping[Seat, Sequence[ScoreLine] | None]:
        if self.match.over or viewer.reveal:
            return self.game.score(self.match.table)
        return self.game.public_score(self.match.view(viewer))

    def _require_legal(self, action: Action, waivers: Collection[str] = ()) -> tuple[str, ...]:
        try:
            return require_legal(self.match, action, waivers)
        except IllegalMove as error:
            error.assumptions = self.tell(self.guesswork.behind_verdict(self.match, action))
            raise

    def _perform(self, action: Action, is_guess: bool) -> None:
        if self.guesswork:
            self.guesswork = self.guesswork.after(self.match, action)
        if self.knowledge or is_guess:
            self.watch().perform(action, seen=not is_guess)
        else:
            self.match.perform(action)

    def _pass_tacitly(self, seat: Seat) -> None:
        decision = self.match.decisions.get(seat)
        if decision is None or (move := decision.tacit(self.match.table)) is None:
            raise Declined(f"{seat} has no decision here that goes without saying.")
        self._perform(Choice(seat, move), False)

    def _check_draw(self, entry: Drew) -> None:
        match, draw = self.match, self.match.draw
        if draw:
            source, target = draw.source(match.table), draw.target(match.table)
            if entry.source != source or entry.to != target:
                refusal = POSSIBLE_DRAW.refuse(f"The draw that is due is {source} to {target}")
                raise IllegalMove(f"draw {entry.source} to {entry.to}", [refusal])
        self._require_legal(entry.outcome)

    def _corrected(self, entry: Correction) -> Table[Any, Any]:
        from tabletrace.engine.core.typed.corrections import corrected_table

        if self.halted:
            raise Declined("The arbiter has ended this game. Undo that, or adjudicate points.")
        return corrected_table(self.match, entry)

    def _correct(self, entry: Correction, table: Table[Any, Any]) -> None:
        from tabletrace.engine.core.typed.corrections import corrected_paths

        def resume() -> None:
            self.match.announce(CORRECTION)
            self.match.trail.append(Corrected(entry, copy_table(table)))
            self.match.correct(table, entry)

        if self.guesswork or entry.assumed:
            self.guesswork = self.guesswork.corrected(self.match, entry, table)
        if self.knowledge:
            self.knowledge.correct(resume, corrected_paths(entry))
        else:
            resume()

    def _adjudicate(self, entry: Adjudication) -> None:
        self.match.announce(ADJUDICATION)
        self.adjudications += (entry,)
        self.awarded = self.awarded | {
            seat: self.awarded.get(seat, 0) + points for seat, points in entry.points.items()
        }
        self._forfeits = self._forfeits.union(entry.forfeit)
        if not self.match.over and (entry.end or (entry.forfeit and self._sides_left() <= 1)):
            self.halted = True
            self.match.stop()

    def _sides_left(self) -> int:
        out = self.forfeited()
        return sum(team[0] not in out for team in self.game.teams(self.match.table))

    def _penalties(self, seat: Seat) -> list[ScoreLine]:
        lines = []
        for each in self.adjudications:
            if seat in each.points:
                label = f"Adjudication: {each.reason}"
                lines.append(ScoreLine(label, each.points[seat], ADJUDICATION.id))
            if seat in each.forfeit:
                lines.append(ScoreLine(f"Forfeit: {each.reason}", 0, ADJUDICATION.id))
        return lines


def totals(sheets: Mapping[Seat, Sequence[ScoreLine] | None]) -> dict[Seat, int | None]:
    return {
        seat: None if lines is None else sum(line.points for line in lines)
        for seat, lines in sheets.items()
    }


def replayed(game: AnyGame, setup: Setup, entries: Sequence[Entry], count: int) -> Referee:
    """The game after the first `count` of some entries, with their guesses as last revised."""
    current, world = as_revised(entries)
    referee = Referee(Match(game, setup), world)
    referee.prepare_for(current)
    for entry in current[:count]:
        referee.apply(entry)
    return referee
