"""A match that anyone can drive: every move is checked, and a seed makes its own draws."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Any, Self

from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.notation import require_legal
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.setups import lend_box
from tabletrace.engine.core.views import ARBITER, Viewer
from tabletrace.engine.kit.errors import IllegalMove, InputError
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.table import Seat, View


class CheckedMatch:
    """A game in memory. Whoever holds it holds every secret, so give a bot only a `view`.

    A seat is named as `p1`, or by its player's name.
    """

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._match = referee.match
        self._listed: Sequence[Move] = ()
        """The moves last listed for `_lister` at this point, which need no second check."""
        self._lister: Seat | None = None
        self._begun = len(self._match.trail)
        self._settle()

    def __repr__(self) -> str:
        standing = "over" if self.over else f"awaiting {', '.join(self.to_act) or 'a draw'}"
        return f"<Match of {self._match.game.name}, turn {self.turn}, {standing}>"

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self._match.setup.seats

    @property
    def turn(self) -> int:
        """The turn in progress or just ended; 0 before the first."""
        return self._match.turn

    @property
    def over(self) -> bool:
        return self._match.over

    @property
    def to_act(self) -> list[Seat]:
        """The seats with a decision pending. There are none while a typed draw is awaited."""
        return [*self._match.decisions]

    def legal_moves(self, seat: str) -> list[Move]:
        """A seat's legal moves, in a fixed order; none unless it is to act."""
        match = self._match
        if seat not in match.decisions and (seat := self._seat(seat)) not in match.decisions:
            return []
        self._listed = listed = match.decisions[seat].moves(match.table)
        self._lister = seat
        return [*listed]

    def random_move(self, seat: str, rng: Random) -> Move:
        """One of a seat's legal moves, each as likely as any other."""
        match = self._match
        if seat not in match.decisions and (seat := self._seat(seat)) not in match.decisions:
            raise IllegalMove("a random move", [match.not_pending(seat)])
        move: Move = match.decisions[seat].random_move(match.table, rng)
        self._listed, self._lister = (move,), seat
        return move

    def play(self, seat: str, move: Move | str) -> None:
        """Make a move, given as itself or in notation. Raises IllegalMove, and changes nothing."""
        match = self._match
        for listed in self._listed if seat == self._lister else ():
            if listed is move:
                break
        else:
            seat, listed = self._checked(self._seat(seat), move)
        self._lister = None
        match.play(seat, listed)
        if match.draw:
            self._settle()

    def outcomes(self) -> list[str]:
        """Under manual chance, what the awaited draw could give, each once."""
        return self._match.outcomes()

    def resolve(self, outcome: str) -> None:
        """Under manual chance, answer the awaited draw. Raises IllegalMove if it cannot be so."""
        require_legal(self._match, outcome := str(outcome))
        self._lister = None
        self._match.resolve(outcome)

    def scores(self) -> dict[Seat, int]:
        """Each seat's points, secret ones too, were the game to end now."""
        return {seat: points or 0 for seat, points in self._referee.scores(ARBITER).items()}

    def winners(self) -> list[Seat]:
        """The seats that won; none until the game is over."""
        return self._referee.winners()

    def view(self, seat: str | None = None) -> View[Any, Any]:
        """A private copy of the table as a seat sees it, or without one as an onlooker does."""
        view = self._match.view(Viewer(None if seat is None else self._seat(seat)))
        return lend_box(self._match.game, self._match.setup, view)

    def clone(self) -> Self:
        """An independent match at the same point, with the same luck to come."""
        twin = copy(self)
        twin._referee = self._referee.copy()
        twin._match = twin._referee.match
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def _seat(self, word: str) -> Seat:
        return word if word in self.seats else self._match.setup.seat(str(word))

    def _checked(self, seat: Seat, move: Move | str) -> tuple[Seat, Move]:
        """A move made by hand goes through its notation, so that it is one that a file can hold."""
        if not isinstance(move, Move | str):
            raise InputError(f"A move is one of `legal_moves`, or its notation, not {move!r:.80}.")
        if seat not in self._match.decisions:
            raise IllegalMove(str(move), [self._match.not_pending(seat)])
        action = read_action(self._match, str(move), seat)
        require_legal(self._match, action)
        assert isinstance(action, Choice)
        if action.seat != seat:
            raise InputError(f"'{move}' is {action.seat}'s move, and was given for {seat}.")
        return seat, action.move

    def _settle(self) -> None:
        if (seed := self._match.setup.seed) is not None:
            self._match.draw_by(seed)
