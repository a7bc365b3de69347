"""What a reader must be told to make sense of the chances."""

from collections.abc import Iterator

from tabletrace.engine.core.referee import Referee
from tabletrace.engine.kit.text import listed
from tabletrace.engine.record.history import History


def partnerships(referee: Referee) -> Iterator[str]:
    teams = [team for team in referee.game.teams(referee.match.table) if len(team) > 1]
    if teams:
        sides = "; ".join(listed(map(referee.setup.label, team)) for team in teams)
        yield f"Partners have one chance between them: {sides}."


def viewer_name(history: History) -> str:
    seat = history.viewer.seat
    return history.setup.label(seat) if seat else "the table"
