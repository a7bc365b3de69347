"""A bot at the table: asking it for a move, and naming it when it fails."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct

from tabletrace.engine.bots.turn import Turn
from tabletrace.engine.core.loop import Chooser
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.notation import require_legal
from tabletrace.engine.core.reading.moves import meant_move
from tabletrace.engine.kit.errors import BotError, IllegalMove
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.table import Seat

Decide = Callable[[Turn], Move | str]
"""A bot as its author writes it. It returns one of the turn's moves, or that move's notation."""


class Bot(Struct, frozen=True):
    name: str
    decide: Decide

    def move(self, match: Match, seat: Seat, seed: str, event: int) -> Move:
        """The bot's move for a pending seat, which is legal. Raises BotError otherwise."""
        turn = Turn(match, seat, seed, event)
        listed = tuple(turn.moves)
        try:
            answer = self.decide(turn)
        except (Exception, SystemExit) as error:
            raise self._fault(match, seat, f"crashed with {crash_text(error)}") from error
        for move in listed:
            if move is answer:
                return move
        return self._checked(match, seat, answer)

    def _checked(self, match: Match, seat: Seat, answer: object) -> Move:
        is_notation = isinstance(answer, Move | str)
        move = meant_move(match, seat, str(answer)) if is_notation else None
        if move is None:
            shown = str(answer) if is_notation else answer
            raise self._fault(match, seat, f"returned {shown!r:.80}, which is not a move")
        try:
            require_legal(match, Choice(seat, move))
        except IllegalMove as error:
            # The refusal's own sentence could tell the seat's secrets to whoever runs the bot.
            broken = "; ".join(f"{each.rule} ({each.text})" for each in error.refusals)
            raise self._fault(match, seat, f"chose '{move}', which breaks {broken}") from error
        return move

    def _fault(self, match: Match, seat: Seat, what: str) -> BotError:
        who = f"The bot {self.name}, playing {match.setup.label(seat)} in turn {match.next_turn}"
        return BotError(f"{who}, {what}.")


def seated(bots: Mapping[Seat, Bot], seed: str) -> Chooser:
    """Lets each bot answer for its seat, and leaves the other seats pending."""

    def choose(match: Match, event: int) -> Choice | None:
        for seat in match.decisions:
            if seat in bots:
                return Choice(seat, bots[seat].move(match, seat, seed, event))
        return None

    return choose


def crash_text(error: BaseException) -> str:
    """`KeyError: 'p3' (my_bot.py, line 12)`: the last place in the code that we called."""
    from traceback import extract_tb

    frames = [
        frame
        for frame in extract_tb(error.__traceback__)[1:]
        if not frame.filename.startswith("<frozen")
    ]
    frames = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error!s:.200}".removesuffix(": ") + where
