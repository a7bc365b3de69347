"""All that one person's page shows of a game in progress."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from tabletrace.engine.core.referee import Sheets
from tabletrace.engine.core.views import ARBITER, ONLOOKER, Viewer, view_data
from tabletrace.engine.kit.svg import SEAT_COLOURS, Panel
from tabletrace.engine.kit.table import Seat, View
from tabletrace.engine.kit.text import assumption_lines
from tabletrace.engine.live.choices import Form, Offer, Offers, forms, possible_moves
from tabletrace.engine.live.story import Story
from tabletrace.engine.projections.assumed import assumed_table, unseen_pieces
from tabletrace.engine.projections.moves import legal_answers
from tabletrace.engine.projections.narration import LogEntry
from tabletrace.engine.projections.page.panels import picture
from tabletrace.engine.projections.table import Snapshot, pools_of
from tabletrace.engine.record.points import round_name


class Screen(Struct, kw_only=True):
    """The `table` and the `log` as one viewer sees them, and the `moves` that are theirs to make.

    `decision` is the token to play one with, and `last_move` the event that they could ask to take
    back, or if `may_take_back`, need not ask. The other fields stand in for the table's `drawing`,
    and are not stable.
    """

    table: Snapshot
    log: list[LogEntry]
    moves: list[str] = []
    decision: str | None = None
    last_move: int | None = None
    may_take_back: bool = False

    title: str
    round: str
    names: dict[Seat, str]
    colours: dict[Seat, str]
    tasks: dict[Seat, str]
    assumed: list[str]
    sheets: Sheets | None
    panels: Sequence[Panel]
    hand: Panel | None = None
    offers: list[Offer] = []
    placements: list[str] = []
    forms: list[Form] = []


def screen(story: Story, viewer: Viewer) -> Screen:
    """An onlooker's screen, a seat's, or for the viewer who sees everything, the recorder's."""
    referee = story.head
    game, setup, match = referee.game, referee.setup, referee.match
    view, assumed = match.view(viewer), assumed_table(referee, viewer, ONLOOKER)
    table = structs.replace(
        story.table,
        state=view_data(view),
        pools=pools_of(referee, view),
        assumed=assumed.paths,
        assumptions=assumed.assumptions,
    )
    # A guessed hand is drawn face down, since its cards would be taken for facts.
    sight = ONLOOKER if viewer == ARBITER and unseen_pieces(referee) else viewer
    view = view if sight == viewer else match.view(sight)
    shown = Screen(
        table=table,
        log=story.logs[sight],
        title=game.title,
        round=round_name(game, match.round),
        names={seat: setup.names.get(seat, seat) for seat in setup.seats},
        colours={seat: SEAT_COLOURS[seat] for seat in setup.seats if seat in SEAT_COLOURS},
        tasks={seat: match.task(seat) for seat in match.decisions},
        assumed=assumption_lines(table.assumptions),
        sheets=referee.sheets(viewer) if match.over else None,
        panels=picture(game, view),
    )
    if viewer != ONLOOKER and not match.over:
        _add_choices(shown, story, viewer, view)
    return shown


def _add_choices(shown: Screen, story: Story, viewer: Viewer, view: View[Any, Any]) -> None:
    referee, match = story.head, story.head.match
    offers = Offers(referee, view)
    if seat := viewer.seat:
        offers.add_moves(seat, match.moves(seat) if seat in match.decisions else ())
        shown.moves = [offer.text for offer in offers.offers]
    else:
        for each in match.decisions:
            offers.add_moves(each, possible_moves(referee, each))
            shown.forms += forms(referee, each)
        if match.draw:
            offers.add_draw()
        is_shared = len(match.decisions) > 1
        legal = legal_answers(referee, viewer, list(match.decisions))
        shown.moves = [f"{each.seat}: {each.move}" if is_shared else each.move for each in legal]
        seat = None if is_shared else next(iter(match.decisions), None)
    shown.hand = referee.game.draw_hand(view, seat) if seat else None
    shown.offers, shown.placements = offers.offers, list(offers.placements)
