"""The moves that cost their seats most, judged by what those seats knew."""

from collections.abc import Sequence

from msgspec import Struct

from tabletrace.engine.analysis.estimates import margin_of_error, mean
from tabletrace.engine.analysis.story import Story
from tabletrace.engine.bots.rollouts import Outlook, fallibly
from tabletrace.engine.bots.search import Search, shortlist
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.table import Seat

_FIRST_RIVALS, _RIVALS = 4, 12
_LEAST_LOSS = 0.05


class TurningPoint(Struct, frozen=True):
    """A move that gave its seat a chance lower by `loss` than the `better` one would have."""

    event: int
    turn: int
    seat: Seat
    played: str
    better: str
    loss: float
    exact: bool = False


class Suspect(Struct, frozen=True):
    """The move of an event, perhaps with a `better` one and the `loss` that is suspected."""

    event: int
    seat: Seat
    played: Move
    better: Move | None = None
    loss: float = 0
    exact: bool = False


def screened(story: Story, worlds: int, move: Suspect) -> Suspect:
    """A first look, in a few worlds, for a move that does better."""
    search, seat, played = _search(story, move), move.seat, move.played
    rivals = _rivals(search, played, _FIRST_RIVALS)
    is_first = played == next(iter(search.appraisals))
    if not rivals or (is_first and isinstance(played, search.settings.obvious)):
        return move
    if exact := search.exact(dict.fromkeys([played, *search.appraisals]), until_won=True):
        best = max(exact, key=exact.__getitem__)
        return Suspect(move.event, seat, played, best, exact[best] - exact[played], True)
    rows = _outlooks(story, search, [played, *rivals], "screen", worlds)
    # Leads are steadier than chances.
    place = max(range(1, len(rivals) + 1), key=lambda at: sum(row[at].leads[seat] for row in rows))
    loss = mean([row[place].chances[seat] - row[0].chances[seat] for row in rows])
    return Suspect(move.event, seat, played, rivals[place - 1], loss)


def confirmed(story: Story, worlds: int, suspect: Suspect) -> TurningPoint | None:
    """A second look, among more moves. The loss is then measured in other worlds again, since the
    worst of many looks is mostly bad luck.
    """
    seat, played, better, loss = suspect.seat, suspect.played, suspect.better, suspect.loss
    search, error = _search(story, suspect), 0.0
    if not suspect.exact:
        better = _best(story, search, _rivals(search, played, _RIVALS), max(1, worlds // 12))
        rows = _outlooks(story, search, [played, better], "confirm", worlds)
        losses = [other.chances[seat] - own.chances[seat] for own, other in rows]
        loss, error = mean(losses), margin_of_error(losses)
    if loss < max(_LEAST_LOSS, error):
        return None
    turn, moves = story.at(suspect.event - 1).match.next_turn, (str(played), str(better))
    return TurningPoint(suspect.event, turn, seat, *moves, round(float(loss), 3), suspect.exact)


def _search(story: Story, move: Suspect) -> Search:
    return Search(story.at(move.event - 1), move.seat, fallibly)


def _rivals(search: Search, played: Move, count: int) -> list[Move]:
    return [each for each in shortlist(search.appraisals, count + 1) if each != played][:count]


def _best(story: Story, search: Search, moves: list[Move], worlds: int) -> Move:
    """Try the moves in a few worlds, drop the worse half, and so on."""
    leads = dict.fromkeys(moves, 0.0)
    while len(moves) > 1:
        for row in _outlooks(story, search, moves, f"best of {len(moves)}", worlds):
            for move, outlook in zip(moves, row, strict=True):
                leads[move] += outlook.leads[search.seat]
        moves = sorted(moves, key=lambda move: -leads[move])[: (len(moves) + 1) // 2]
    return moves[0]


def _outlooks(
    story: Story, search: Search, moves: Sequence[Move], purpose: str, worlds: int
) -> list[list[Outlook]]:
    return [search.outlooks(moves, story.rng(purpose, number)) for number in range(worlds)]
