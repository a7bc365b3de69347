"""The table as SVG: the season and its attacks, the board, and each castle from above."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from textwrap import wrap

from tabletrace.engine import kit
from tabletrace.engine.games.after_the_empire import places
from tabletrace.engine.games.after_the_empire.box import MARKETS
from tabletrace.engine.games.after_the_empire.chapters.reset import SEASONS
from tabletrace.engine.games.after_the_empire.chapters.upkeep import BANNERS
from tabletrace.engine.games.after_the_empire.display import captions
from tabletrace.engine.games.after_the_empire.display.castle_picture import (
    GOLD,
    INK,
    MUTED,
    PAPER,
    RED,
    SIZE,
    castle,
)
from tabletrace.engine.games.after_the_empire.state import Attack, Player, View
from tabletrace.engine.games.after_the_empire.wording import listed
from tabletrace.engine.kit import svg

WIDTH = SIZE
_EDGE = "#cbbfa5"
_CARD_WIDTH, _CARD_HEIGHT = 80, 112
_RED_EDGES = {
    "north": (0, 0, _CARD_WIDTH, 5),
    "east": (_CARD_WIDTH - 5, 0, 5, _CARD_HEIGHT),
    "south": (0, _CARD_HEIGHT - 5, _CARD_WIDTH, 5),
    "west": (0, 0, 5, _CARD_HEIGHT),
}

Row = tuple[str, str, Sequence[str]]
"""A name, what it does, and the seat of each worker on it, or a blank for a vacancy."""


def draw_picture(view: View) -> list[kit.Panel]:
    players = [_player(view, seat) for seat in view.seats]
    return [_season(view), *players, _board(view), _market(view)]


def draw_hand(view: View, seat: kit.Seat) -> kit.Panel:
    player = view.state.players[seat]
    held = dict(captions.cards_of(view, seat))
    cards, height = _rows([(name, held[name], ()) for name in player.drawn], 42, seat)
    if player.objectives:
        words = f"Objectives: {', '.join(player.objectives)}"
        line = svg.text(4, 12, words, 11, fill=INK, **svg.squeezed(words, 11, WIDTH - 8))
        tip = ". ".join(f"{name}, {held[name]}" for name in player.objectives)
        cards.append(svg.group([svg.rect(0, 0, WIDTH, 17, fill=PAPER), line], 0, height, tip))
        height += 18
    return kit.Panel("Stores", WIDTH, height, [*_stores(player, 2), *cards], seat)


def _season(view: View) -> kit.Panel:
    state = view.state
    shapes = [_season_space(number, state.season) for number in range(1, SEASONS + 1)]
    names = ", ".join(view.names.get(seat, seat) for seat in state.order)
    order = f"Threat {state.threat}. Turn order: {names}"
    shapes.append(svg.text(4, 66, order, 13, fill=INK, **svg.squeezed(order, 13, WIDTH - 8)))
    cards = [_attack(view, attack) for attack in state.attacks]
    cards += [_card_back("invaders")] * state.face_down
    if state.siege or state.phase in ("actions", "deployment"):
        cards.append(_attack(view, state.siege) if state.siege else _card_back("siege"))
    shapes += [svg.group(card, 2 + 84 * place, 78) for place, card in enumerate(cards)]
    if cards:
        shapes.append(svg.text(4, 205, f"Levels go {captions.ATTACK_KEY}", 10, fill=MUTED))
    # Once play has begun the room for the cards is kept, so that the castles below stay put.
    height = 76 if state.phase in ("gates", "draft") and not cards else 210
    return kit.Panel("Season and attacks", max(WIDTH, 84 * len(cards)), height, shapes)


@lru_cache(maxsize=64)
def _season_space(number: int, season: int) -> str:
    now = number == season
    colour = PAPER if now else INK if number > season else MUTED
    shapes = [
        svg.rect(0, 0, 56, 42, rx=6, fill=INK if now else PAPER, stroke=_EDGE),
        svg.centred(28, 15, str(number), 16, fill=colour, font_weight="bold"),
        svg.centred(28, 32, f"banner {BANNERS[number - 1]}", 10, fill=colour),
    ]
    return svg.group(shapes, 2 + 60 * (number - 1), 2)


def _card_back(label: str) -> list[str]:
    return [
        svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, rx=4, fill="#5b4a43"),
        svg.centred(40, 48, "?", 30, fill=PAPER),
        svg.centred(40, 80, label, 11, fill=PAPER),
    ]


def _attack(view: View, attack: Attack) -> list[str]:
    shapes = [
        svg.rect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, rx=4, fill=PAPER, stroke=_EDGE),
        svg.centred(
            40, 15, attack.card, 10, font_weight="bold", **svg.squeezed(attack.card, 11, 70)
        ),
    ]
    if attack.side:
        shapes.append(svg.rect(*_RED_EDGES[attack.side], fill=RED))
        shapes.append(svg.centred(40, 29, attack.side.upper(), 10, fill=RED, font_weight="bold"))
    if attack is view.state.siege:
        label = f"reinf. {view.box.sieges[attack.card].reinforces}"
        shapes.append(svg.centred(40, 99, label, 9, fill=INK, font_style="italic"))
    lines = [(f"{gold}+", force) for gold, force in captions.levels(view, attack)]
    step = min(13, 52 / len(lines))
    for place, (gold, force) in enumerate(lines):
        y = 48 + step * place
        shapes.append(svg.text(24, y, gold, 9.5, text_anchor="end", fill=MUTED))
        shapes.append(svg.text(27, y, force, 9.5, fill=INK))
    return shapes


def _board(view: View) -> kit.Panel:
    rows: list[Row] = []
    for action in view.box.action:
        workers = (_visitors if action.personal else captions.occupants)(view, action.id)
        rows.append((action.id, "\n".join(captions.action(view, action.id)), workers))
    rows.append(("prices", "\n".join(": ".join(work) for work in captions.works(view)), ()))
    shapes, height = _rows(rows, 0)
    return kit.Panel("Actions", WIDTH, height, shapes)


def _visitors(view: View, space: str) -> list[str]:
    """Each seat has a personal space of its own, so each has a place in the row."""
    return [seat if space in view.state.players[seat].placed else "" for seat in view.seats]


def _market(view: View) -> kit.Panel:
    state, holdings = view.state, view.box.holdings
    rows: list[Row] = []
    if state.phase in ("gates", "draft"):
        for name in state.starting_refugees:
            terms = f"initiative {holdings[name].initiative}\n{captions.powers(view, name)}"
            rows.append((name, terms, ()))
    else:
        for market in MARKETS:
            rows.append((market.upper(), "oldest first", captions.occupants(view, market)))
            for name in places.row(market).candidates(state):
                terms = f"costs {listed(holdings[name].cost)}, worth {holdings[name].value}"
                rows.append((name, f"{terms}\n{captions.powers(view, name)}", ()))
    shapes, height = _rows(rows, 0)
    return kit.Panel("Cards on offer", WIDTH, height, shapes)


def _player(view: View, seat: kit.Seat) -> kit.Panel:
    player = view.state.players[seat]
    rows: list[Row] = [(name, terms, ()) for name, terms in captions.cards_of(view, seat)]
    cards, height = _rows(rows, SIZE + 78, seat)
    shapes = [*castle(view, seat), *_stores(player, SIZE + 6), *_hall(view, seat), *cards]
    return kit.Panel(view.label(seat), WIDTH, height, shapes, seat)


def _stores(player: Player, top: float) -> Iterator[str]:
    names = ("gold", "food", "wood", "stone", "iron", "wounded", "movement")
    for place, name in enumerate(names):
        yield _store(name, getattr(player, name), 2 + 60 * place, top)


@lru_cache(maxsize=4096)
def _store(name: str, count: int, x: float, y: float) -> str:
    shapes = [
        svg.rect(0, 0, 56, 38, rx=6, fill=GOLD if name == "gold" else PAPER, stroke=_EDGE),
        svg.centred(28, 14, str(count), 16, fill=INK, font_weight="bold"),
        svg.centred(28, 29, name, 9.5, fill=INK),
    ]
    return svg.group(shapes, x, y)


def _hall(view: View, seat: kit.Seat) -> Iterator[str]:
    player, y = view.state.players[seat], SIZE + 61
    for place, who in enumerate([seat] * player.workers + ["v"] * player.villagers):
        yield svg.group(_worker(who), 13 + 23 * place, y, "in the Great Hall")
    left = view.box.gold_track.after_sacking(player.gold)
    yield svg.centred(215, y, f"a sacking would leave {left} gold", 10, fill=MUTED)
    for place, value in enumerate(player.banners):
        flag = svg.polygon([(0, -11), (16, -11), (16, 12), (8, 6), (0, 12)], fill=RED)
        number = svg.centred(8, -2, str(value), 11, fill=PAPER, font_weight="bold")
        yield svg.group([flag, number], WIDTH - 19 - 18 * place, y, "banner")


def _worker(seat: str) -> list[str]:
    if not seat:
        return [svg.circle(0, 0, 9.5, fill="none", stroke=MUTED, stroke_dasharray="3 2")]
    disc = svg.circle(0, 0, 10, fill=svg.SEAT_COLOURS.get(seat, MUTED))
    return [disc, svg.centred(0, 0, seat, 10, fill="#fff", font_weight="bold")]


def _rows(rows: Iterable[Row], top: float, owner: kit.Seat = "") -> tuple[list[str], float]:
    """A list of named things, and the height at which it ends."""
    shapes = []
    for name, terms, workers in rows:
        row, height = _row(name, terms, min(len(workers), 4), top + 1, owner)
        shapes.append(row)
        for place, seat in enumerate(workers, -len(workers)):
            shapes.append(svg.group(_worker(seat), WIDTH + 6 + 22 * place, top + 13.5))
        top += height + 3
    return shapes, top + 1


@lru_cache(maxsize=4096)
def _row(name: str, terms: str, workers: int, top: float, owner: kit.Seat) -> tuple[str, float]:
    parts = terms.replace(" > ", " → ").split("\n")
    lines = [line for part in parts for line in wrap(part, 64 - 4 * workers)]
    height = max(28, 12 + 13 * len(lines))
    shapes = [
        svg.rect(0, 0, WIDTH - 4, height, rx=5, fill=PAPER, stroke=_EDGE),
        svg.text(7, 17, name, 11, fill=INK, font_weight="bold", **svg.squeezed(name, 12, 94)),
        *(svg.text(106, 17 + 13 * n, line, 10, fill=INK) for n, line in enumerate(lines)),
    ]
    tip = f"{name}: {'; '.join(parts)}"
    return svg.group(shapes, 2, top, tip, ref=name.lower(), owner=owner), height
