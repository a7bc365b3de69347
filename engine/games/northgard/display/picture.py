"""The table as SVG: the map and its key, the middle of the table, and each player's things."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from textwrap import wrap

from tabletrace.engine.games.northgard.box import RESOURCES, SLOTS, Box, CardId, TileId
from tabletrace.engine.games.northgard.display import icons, summary
from tabletrace.engine.games.northgard.display.icons import FAINT, FEATURES, INK, LANDS, PAPER
from tabletrace.engine.games.northgard.display.map import TILE, draw_map, laid_tile, loose_tile
from tabletrace.engine.games.northgard.moves import Lay
from tabletrace.engine.games.northgard.state import View, card_of, last_year
from tabletrace.engine.kit import Move, Panel, Seat, svg

_WIDTH, _MARGIN, _LINE = 420, 10, 15
_CARD, _INDENT = 196, 72
_LETTER = 0.56
"""A generous width for a letter, as a share of the type size."""


def draw_picture(view: View) -> list[Panel]:
    players = [_player(view, seat) for seat in view.seats]
    return [draw_map(view), _middle(view), *players, _key(view.box)]


def draw_hand(view: View, seat: Seat) -> Panel:
    player, sheet = view.state.players[seat], _Sheet(view, 36)
    sheet.shapes += _stores(view, seat)
    if tiles := view.state.drawn_tiles or player.tiles:
        sheet.tiles(tiles)
    else:
        sheet.names(player.drawn or player.hand, seat)
    return sheet.panel("Hand", seat)


def draw_placement(view: View, move: Move) -> str:
    return laid_tile(view.box.tile[move.tile].faces[move.facing]) if isinstance(move, Lay) else ""


class _Sheet:
    """A panel that is filled from the top down."""

    def __init__(self, view: View, top: int = 6) -> None:
        self.view, self.top, self.shapes = view, top, list[str]()

    def write(self, words: str, label: str = "", colour: str = INK) -> None:
        shape, height = _paragraph(words, label, colour, self.top)
        self._add([shape], height)

    def cards(self, caption: str, cards: Sequence[CardId], owner: Seat = "") -> None:
        if cards:
            self.write(caption, colour=FAINT)
        for start in range(0, len(cards), 2):
            pair = cards[start : start + 2]
            texts = [_wrapped(summary.card(self.view, card), _CARD - 10, 10) for card in pair]
            height = 22 + 13 * max(map(len, texts))
            shapes = [
                self._card(card, lines, _MARGIN + place * (_CARD + 8), _CARD, height, owner)
                for place, (card, lines) in enumerate(zip(pair, texts, strict=True))
            ]
            self._add(shapes, height + 5)

    def names(self, cards: Sequence[CardId], owner: Seat) -> None:
        """Cards by their names alone, three to a row."""
        for start in range(0, len(cards), 3):
            row = enumerate(cards[start : start + 3])
            self._add([self._card(each, [], 3 + n * 140, 134, 32, owner) for n, each in row], 37)

    def tiles(self, tiles: Sequence[TileId]) -> None:
        for start in range(0, len(tiles), 3):
            shapes = [
                loose_tile(self.view, tile, _MARGIN + place * (TILE + 8), self.top + 4)
                for place, tile in enumerate(tiles[start : start + 3])
            ]
            self._add(shapes, TILE + 26)

    def panel(self, title: str, seat: Seat = "") -> Panel:
        return Panel(title, _WIDTH, self.top + 4, self.shapes, seat)

    def _card(
        self, card: CardId, lines: list[str], left: int, width: int, height: int, owner: Seat
    ) -> str:
        flash = card_of(self.view, card).flash
        tip = f"{card}: {summary.explained_card(self.view, card)}"
        return _card(card, tuple(lines), tip, flash, (left, self.top, width, height), owner)

    def _add(self, shapes: list[str], height: int) -> None:
        self.shapes += shapes
        self.top += height


def _middle(view: View) -> Panel:
    state, sheet = view.state, _Sheet(view, 36)
    for year in range(1, last_year(view) + 1):
        now = year == state.year
        disc = svg.circle(0, 0, 13 if now else 10, fill=INK if now else PAPER, stroke=FAINT)
        number = svg.centred(0, 0, str(year), 12, fill=PAPER if now else FAINT)
        sheet.shapes.append(svg.group([disc, number], year * 30 - 6, 18))
    sheet.cards("Row", state.row)
    sheet.cards("Achievements for the last year", state.achievements)
    for each in state.creatures.row:
        sheet.shapes.append(svg.group([icons.creature(each.id)], 36, sheet.top + 8))
        place = f" in {each.territory}" if each.territory else ""
        sheet.write(f"{each.id}{place}: {summary.creature(view, each.id)}", " ")
        sheet.top += 6
    for sentence in summary.news(view):
        sheet.write(sentence)
    sheet.tiles(state.drawn_tiles)
    return sheet.panel(f"Year {state.year}: {state.phase.replace('-', ' ')}")


def _player(view: View, seat: Seat) -> Panel:
    player, sheet = view.state.players[seat], _Sheet(view, 38)
    sheet.shapes += _stores(view, seat)
    sheet.write(summary.power(view, seat), "Power")
    sheet.write(summary.forces(view, seat), "Forces")
    for label, contents in summary.piles(view, seat):
        sheet.write(contents, label)
    for label, cards in summary.spelt_out(view, seat).items():
        sheet.cards(label, cards, seat)
    sheet.tiles(player.tiles)
    return sheet.panel(summary.title(view, seat), seat)


def _stores(view: View, seat: Seat) -> Iterator[str]:
    yield svg.rect(0, 0, _WIDTH, 32, rx=6, fill=LANDS[seat])
    badge = svg.circle(0, 0, 12, fill=svg.SEAT_COLOURS[seat])
    yield svg.group([badge, svg.centred(0, 0, seat, 11, fill="#fff")], 20, 16)
    for place, resource in enumerate(RESOURCES):
        count = f"{view.state.players[seat].resources[resource]} {resource}"
        label = svg.text(13, 5, count, 13, fill=INK)
        yield svg.group([FEATURES[resource], label], 60 + place * 90, 16)
    fame = f"{summary.fame(view, seat)} fame"
    yield svg.text(408, 21, fame, 13, fill=INK, font_weight="bold", text_anchor="end")


@svg.remembered
def _key(box: Box) -> Panel:
    entries = [(icons.building(each), each.id) for each in box.buildings]
    entries += [(FEATURES[slot], f"{slot} slot") for slot in SLOTS]
    entries += [
        (FEATURES["lair"], "lair"),
        (icons.border("M-12 0H12", rough=False), "border"),
        (icons.border("M-12 0H12", rough=True), "rough border"),
        (icons.name_plate("n3", closed=True), "closed territory"),
        (icons.army("p1", 3, kaija=False), "3 units of p1"),
        (icons.army("p1", 3, kaija=True), "Kaija is one"),
        (icons.SCORCHED_EARTH, "Scorched Earth"),
        (icons.COMBAT, "combat"),
    ]
    shapes = [
        svg.group(
            [icon, svg.text(23, 4, words, 10, fill=INK)], 22 + place % 3 * 138, 16 + place // 3 * 27
        )
        for place, (icon, words) in enumerate(entries)
    ]
    return Panel("Key", _WIDTH, 6 + (len(entries) + 2) // 3 * 27, [svg.group(shapes)])


@lru_cache(maxsize=4096)
def _card(
    card: CardId, lines: tuple[str, ...], tip: str, flash: bool, frame: tuple[int, ...], owner: Seat
) -> str:
    (left, top, width, height), fill = frame, "#fff3c4" if flash else PAPER
    fitted = svg.squeezed(card, 12, width - 12)
    shapes = [
        svg.rect(0, 0, width, height, rx=4, fill=fill, stroke="#b9ae96"),
        svg.text(6, 14 if lines else 20, card, 11.5, fill=INK, font_weight="bold", **fitted),
        *(svg.text(6, 28 + 13 * row, line, 10, fill=INK) for row, line in enumerate(lines)),
    ]
    return svg.group(shapes, left, top, tip, ref=card if owner else f"take:{card}", owner=owner)


@lru_cache(maxsize=4096)
def _paragraph(words: str, label: str, colour: str, top: int) -> tuple[str, int]:
    left = _INDENT if label else _MARGIN
    lines = _wrapped(words, _WIDTH - _MARGIN - left)
    shapes = [svg.text(_MARGIN, 11, label, 11, fill=FAINT)] if label else []
    shapes += [
        svg.text(left, 11 + row * _LINE, line, 11, fill=colour) for row, line in enumerate(lines)
    ]
    return svg.group(shapes, 0, top), len(lines) * _LINE + 2


@lru_cache(maxsize=4096)
def _wrapped(words: str, width: float, size: int = 11) -> list[str]:
    return wrap(words, int(width / size / _LETTER), break_on_hyphens=False)
