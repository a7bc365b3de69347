"""Moves in exact notation, as they are stored. `reading/` has what people type."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from tabletrace.engine.core.match import Action, Match
from tabletrace.engine.kit.errors import IllegalMove, closest
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.moves import Move


@lru_cache(maxsize=20_000)
def parse_move(game: AnyGame, text: str) -> Move | None:
    """The move that `text` names in exact notation."""
    verb = verb_of(text)
    for kind in game.move_types:
        # Looking at the verb first spares compiling the notation of every other kind.
        if kind.notation.startswith((verb, "{")) and (move := kind.parse(text)) is not None:
            return move
    return None


def verb_of(notation: str) -> str:
    """The word that says which kind of move this is."""
    return notation.partition(" ")[0]


def words_of(notation: str) -> list[str]:
    return notation.replace("+", " ").split()


def require_legal(match: Match, action: Action, waived: Collection[str] = ()) -> tuple[str, ...]:
    """Raise IllegalMove unless `action` may stand. Returns the waivers that it needs."""
    if isinstance(action, str):
        if refusals := match.draw_refusals(action):
            raise IllegalMove(f"draw {action}", refusals, nearest(action, match.outcomes()))
        return ()
    if not (refusals := match.refusals(action.seat, action.move)):
        return ()
    if standing := [each for each in refusals if not (each.waivable and each.rule in waived)]:
        legal = match.moves(action.seat) if action.seat in match.decisions else ()
        text = str(action.move)
        raise IllegalMove(text, standing, nearest(text, [str(move) for move in legal]))
    return tuple(sorted({each.rule for each in refusals}))


def nearest(text: str, legal: Sequence[str]) -> list[str]:
    """The legal moves most like `text`: those sharing most words, then by spelling."""
    words = set(text.split())
    shortlist = sorted(legal, key=lambda move: -len(words.intersection(move.split())))[:300]
    return closest(text, shortlist, 3, cutoff=0)
