"""The table as SVG: the trick, the votes, and each player's cards."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil

from tabletrace.engine.games.claim import wording
from tabletrace.engine.games.claim.box import CardId, Faction
from tabletrace.engine.games.claim.chapters.scoring import polls
from tabletrace.engine.games.claim.display import faces
from tabletrace.engine.games.claim.display.faces import FAINT, INK
from tabletrace.engine.games.claim.secrets import visible
from tabletrace.engine.games.claim.state import View, is_recruiting, layout, sides
from tabletrace.engine.kit import Panel, Seat, svg

_WIDTH, _MARGIN = 420, 10
_PITCH, _ACROSS = 45, 9
_ROW = faces.HEIGHT + 4
_CAPTION = 20
_POLL = 36
_NAME_LETTERS = 9
_NAMED = {"Hand": "play:{}", "Gnomes": "stomp:{0} spare:{0}"}
"""How moves name a pile's cards. Another copy of a card may lie in another pile."""
_CLOTH, _GOLD = "#f1ebdc", "#f3d77c"


def draw_picture(view: View) -> list[Panel]:
    return [_middle(view), _votes(view), *(_player(view, seat) for seat in view.seats)]


def draw_hand(view: View, seat: Seat) -> Panel | None:
    if not (cards := view.state.players[seat].hand):
        return None
    height = _ROW * ceil(len(cards) / _ACROSS) + 4
    return Panel("Hand", _WIDTH, height, list(_cards(view, cards, 0, 4, "play:{}", seat)), seat)


def _middle(view: View) -> Panel:
    state, top = view.state, 112
    shapes = [_caption("This trick", _MARGIN, 0)]
    last = state.last_trick
    winner = last.winner if last and is_recruiting(view) else None
    shapes += _trick(view, state.leader, state.played, _MARGIN, winner)
    if last and not winner:
        shapes.append(_caption("Last trick", 230, 0))
        shapes += _trick(view, last.leader, last.cards, 230, last.winner)
    if state.phase == "recruiting":
        shapes += _stock(view, top)
        top += _depth(1)
    elif trolls := state.waiting_trolls:
        shapes.append(_caption("Waiting Trolls", _MARGIN, top))
        shapes += _cards(view, trolls, 0, top + _CAPTION)
        top += _depth(len(trolls))
    return _panel(f"Phase {state.phase_number}: {wording.progress(view)}", top, shapes)


def _trick(
    view: View, leader: Seat, cards: Sequence[CardId], left: int, winner: Seat | None = None
) -> Iterator[str]:
    """The cards in the order of play, each above its player."""
    for place, seat in enumerate(view.clockwise(leader)):
        x, middle = left + place * _PITCH, left + place * _PITCH + faces.WIDTH / 2
        if place < len(cards):
            yield _face(view, cards[place], x, _CAPTION)
        else:
            yield faces.space(x, _CAPTION)
        name = _short(view, seat)
        label = svg.centred(
            middle,
            90,
            name,
            11,
            fill=svg.SEAT_COLOURS[seat],
            **svg.squeezed(name, 11, faces.WIDTH - 2),
        )
        if seat == winner:
            badge = svg.rect(x, 82, faces.WIDTH, 16, rx=8, fill=_GOLD)
            label = svg.group([badge, label, svg.centred(middle, 104, "won", 10, fill=INK)])
        yield label


def _short(view: View, seat: Seat) -> str:
    """The name, or else its first word, if that fits beneath a card and is nobody else's."""
    name = view.names.get(seat, seat)
    if len(name) <= _NAME_LETTERS:
        return name
    first = name.partition(" ")[0]
    is_own = [each.partition(" ")[0] for each in view.names.values()].count(first) == 1
    return first if is_own and len(first) <= _NAME_LETTERS else seat


def _stock(view: View, top: int) -> Iterator[str]:
    state, y = view.state, top + _CAPTION
    yield _caption("Prizes" if layout(view).prizes > 1 else "Prize", _MARGIN, top)
    for place in range(len(state.prizes), layout(view).prizes):
        yield faces.space(_MARGIN + place * _PITCH, y)
    yield from _cards(view, state.prizes, 0, y, "take:{}")
    yield _caption("Deck", 230, top)
    deck = view.hidden_count("deck") or len(state.deck)
    yield faces.back(deck, 230, y) if deck else faces.space(230, y)
    if state.top_card or view.hidden_count("top_card"):
        yield _caption("Seer's look", 290, top)
        card = state.top_card
        yield _face(view, card, 290, y, "take-top") if card else faces.back(1, 290, y)


def _votes(view: View) -> Panel:
    counted, teams = polls(view), sides(view).teams
    width = 200 / len(teams)
    columns = [212 + width * (place + 0.5) for place in range(len(teams))]
    shapes = []
    for x, team in zip(columns, teams, strict=True):
        votes = sum(poll.vote == team for poll in counted)
        heading = f"{' + '.join(_short(view, seat) for seat in team)}: {votes} ★"
        fit = svg.squeezed(heading, 12, width - 4)
        shapes.append(svg.centred(x, 14, heading, 12, fill=INK, font_weight="bold", **fit))
    for row, poll in enumerate(counted):
        top = 26 + row * _POLL
        shapes.append(_faction(poll.faction, len(view.seats), top))
        for x, (team, values) in zip(columns, poll.values.items(), strict=True):
            shapes.append(_tally(tuple(values), team == poll.vote, x, top, width))
    return _panel("Votes, as they stand", 22 + _POLL * len(counted), shapes)


@svg.remembered
def _faction(faction: Faction, players: int, top: int) -> str:
    ink = faces.colour(faction.id)
    heading = [
        svg.line(_MARGIN, 0, _WIDTH - _MARGIN, 0, stroke="#d9d0bb"),
        faces.emblem(faction.id, _MARGIN, 8),
        svg.text(38, 16, faction.plural.capitalize(), 13, fill=ink, font_weight="bold"),
        svg.text(38, 29, wording.reminder(faction, players), 9.5, fill=FAINT),
    ]
    return svg.group(heading, 0, top)


@lru_cache(maxsize=1024)
def _tally(values: tuple[int, ...], has_vote: bool, x: float, top: int, width: float) -> str:
    count = f"{len(values)} ★" if has_vote else str(len(values) or "-")
    listed, fill = " ".join(map(str, values)), _GOLD if has_vote else "none"
    cell = [
        svg.rect(2 - width / 2, 3, width - 4, _POLL - 6, rx=6, fill=fill),
        svg.centred(0, 13, count, 13, fill=INK, font_weight="bold"),
        svg.centred(0, 26, listed, 9.5, fill=INK, **svg.squeezed(listed, 8.5, width - 6)),
    ]
    return svg.group(cell, x, top)


def _player(view: View, seat: Seat) -> Panel:
    player = view.state.players[seat]
    piles = {
        "Hand": visible(view, seat, "hand"),
        "Followers": visible(view, seat, "followers"),
        "Gnomes": (player.gnomes, 0),
        "Score pile": (player.score_pile, 0),
    }
    shapes, top = [], 0
    for name, (cards, unseen) in piles.items():
        if cards or unseen:
            shapes.append(_caption(f"{name} ({len(cards) + unseen})", _MARGIN, top))
            owner = seat if name == "Hand" else ""
            shapes += _cards(view, cards, unseen, top + _CAPTION, _NAMED.get(name, ""), owner)
            top += _depth(len(cards) + 1 if unseen else len(cards))
    if not shapes:
        shapes, top = [_caption("No cards", _MARGIN, 0)], _CAPTION
    return _panel(wording.player(view, seat), top, shapes, seat)


def _cards(
    view: View,
    cards: Sequence[CardId],
    unseen: int,
    top: int,
    ref: str = "",
    owner: Seat = "",
) -> Iterator[str]:
    """Rows of cards, with the unseen ones as one stack in front."""
    if unseen:
        yield faces.back(unseen, _MARGIN, top)
    for place, card in enumerate(cards, 1 if unseen else 0):
        row, column = divmod(place, _ACROSS)
        x, y = _MARGIN + column * _PITCH, top + row * _ROW
        yield _face(view, card, x, y, ref.format(card), owner)


def _face(view: View, name: CardId, x: float, y: float, ref: str = "", owner: Seat = "") -> str:
    card = view.box.card[name]
    faction = view.box.faction[card.faction]
    return faces.face(
        card, x, y, f"{name}: {wording.reminder(faction, len(view.seats))}", ref, owner
    )


def _depth(cards: int) -> int:
    """The height of a caption and this many cards."""
    return _CAPTION + _ROW * ceil(cards / _ACROSS)


def _panel(title: str, bottom: int, shapes: Sequence[str], seat: Seat = "") -> Panel:
    cloth = svg.rect(0, 0, _WIDTH, bottom + 6, rx=8, fill=_CLOTH)
    return Panel(title, _WIDTH, bottom + 6, [cloth, *shapes], seat)


def _caption(words: str, x: float, top: float) -> str:
    return svg.text(x, top + 15, words, 11, fill=FAINT)
