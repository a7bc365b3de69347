"""A game's own way of working out unseen draws, `Game.infer`, which goes before the engine's."""

from collections.abc import Sequence

from msgspec import structs

from tabletrace.engine.core.entries import Correction
from tabletrace.engine.core.reading.moves import could_be_move, is_exact, read_move
from tabletrace.engine.core.setups import Setup, open_table
from tabletrace.engine.inference.lines import ActLine, DrawLine, MoveLine, PlayLine
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.inference import Drawn, Played


def inferred_by_game(game: AnyGame, setup: Setup, lines: Sequence[PlayLine]) -> list[PlayLine]:
    """The lines, with what the game can work out in place of `?`."""
    history: dict[int, Played | Drawn] = {}
    for index, line in enumerate(lines):
        if isinstance(line, DrawLine):
            history[index] = Drawn(line.outcome)
        elif isinstance(line, MoveLine) and (line.hidden or not _is_plain(game, setup, line)):
            break
        elif isinstance(line, MoveLine) and (move := read_move(game, setup, line.text)) is not None:
            history[index] = Played(line.seat, move, line.waive)
        elif isinstance(line, ActLine) and isinstance(line.act, Correction):
            # Play after a correction says nothing sure about the draws before it.
            break
    filled = list(lines)
    if Drawn(None) in history.values():
        inference = game.infer(open_table(game, setup), list(history.values()))
        for place, index in enumerate(history):
            if place in inference.outcomes and history[index] == Drawn(None):
                by = "uncertain" if place in inference.uncertain else "inferred"
                filled[index] = structs.replace(
                    lines[index], outcome=inference.outcomes[place], by=by
                )
    return filled


def _is_plain(game: AnyGame, setup: Setup, line: MoveLine) -> bool:
    """Whether a line can be read without a look at the table."""
    return is_exact(game, setup, line.text) or not could_be_move(game, setup, line.text)
