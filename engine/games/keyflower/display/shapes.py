"""Tiles and pieces as SVG, each drawn round its own middle."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from textwrap import wrap

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower.box import Group, Tile
from tabletrace.engine.games.keyflower.display import captions
from tabletrace.engine.games.keyflower.hexes import Edges
from tabletrace.engine.games.keyflower.pieces import FAMILY_OF

svg = kit.svg

RADIUS = 68
APOTHEM = RADIUS * math.sqrt(3) / 2
INK, FAINT, PAPER, PURPLE = "#33291c", "#6b604f", "#fffaf0", "#7b3fa6"
WATER = "#7db9de"

_ROAD, _VERGE = "#e9d3a1", "#8f7443"
_MEADOWS: dict[Group, str] = {
    "home": "#b5cf8e",
    "spring": "#c5e0a0",
    "summer": "#9fcb84",
    "autumn": "#e3b778",
    "winter": "#dfe9ee",
    "boat": "#bcd9bd",
    "summer-boat": "#9fcb84",
    "turn-order": "#d9cbe6",
}
# Each kind's fill and the colour of the initial on it, which tells it apart without the fill.
_PAINTS = {
    "blue": ("#2a62c4", "#fff"),
    "red": ("#cc3a30", "#fff"),
    "yellow": ("#f5cb2e", INK),
    "green": ("#23854a", "#fff"),
    "purple": (PURPLE, "#fff"),
    "wood": ("#8b5a2b", "#fff"),
    "stone": ("#b8b8b8", INK),
    "iron": ("#2b2b2f", "#fff"),
    "gold": ("#eab308", INK),
}
_WORKER = "M-3-4a4 4 0 1 1 6 0l6 3-1 3-3-1 3 8h-16l3-8-3 1-1-3z"
_OCTAGON = "M-3-7h6l4 4v6l-4 4h-6l-4-4v-6z"
_CHIP, _DIGIT = 31, 6


@lru_cache(maxsize=256)
def piece(kind: str, x: float = 0, y: float = 0) -> str:
    fill, ink = _PAINTS.get(kind, (PAPER, INK))
    family = FAMILY_OF.get(kind, "workers")
    if family == "skills":
        body = svg.rect(-7, -7, 14, 14, rx=2, fill=fill, stroke=INK)
    else:
        outline = _WORKER if family == "workers" else _OCTAGON
        body = svg.element("path", d=outline, fill=fill, stroke=INK, stroke_width=0.7)
    initial = svg.centred(0, 3 if family == "workers" else 0, kind[0].upper(), 9, fill=ink)
    return svg.group([body, initial], x, y)


def handful(counts: Mapping[str, int], x: float, y: float, *, centred: bool = False) -> str:
    """A row of pieces, each kind once with its number. Centred, it has a tray to lie on."""
    held = tuple(each for each in counts.items() if each[1])
    return _handful(held, x, y, centred) if held else ""


@lru_cache(maxsize=4096)
def _handful(held: tuple[tuple[str, int], ...], x: float, y: float, centred: bool) -> str:
    pitch = _CHIP + _DIGIT * (len(str(max(count for _, count in held))) - 1)
    width = pitch * len(held)
    shapes = [svg.rect(-3, -12, width + 3, 23, rx=8, fill=PAPER, stroke=FAINT)] if centred else []
    for place, (kind, count) in enumerate(held):
        left = place * pitch
        shapes += [piece(kind, left + 9), svg.text(left + 19, 4, str(count), 10, fill=INK)]
    return svg.group(shapes, x - width / 2 if centred else x, y, kit.text.tally(dict(held)))


def paragraph(x: float, y: float, words: str, size: float, letters: int, fill: str = INK) -> str:
    """Text wrapped at so many letters, with its middle at (x, y). A number keeps its noun."""
    lines = wrap(re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", words), letters)
    top = y - (len(lines) - 1) * size * 0.55
    rows = (svg.centred(x, top + row * size * 1.1, line, size) for row, line in enumerate(lines))
    return svg.element("g", "".join(rows), fill=fill)


@lru_cache(maxsize=64)
def hexagon(radius: float = RADIUS, **style: svg.Value) -> str:
    angles = (corner * math.pi / 3 for corner in range(6))
    return svg.polygon([(radius * math.cos(a), radius * math.sin(a)) for a in angles], **style)


@svg.remembered
def tile(
    printed: Tile,
    edges: Edges,
    x: float,
    y: float,
    *,
    upgraded: bool,
    does: str = "",
    ref: str = "",
) -> str:
    """A tile with its roads and river, its points, and a signboard that says what it `does`."""
    face, back, name = printed.face(upgraded), printed.face(True), printed.name
    rim = 2 if upgraded else 0.5
    shapes = [
        hexagon(RADIUS - 0.5, fill=_MEADOWS[printed.group], stroke=FAINT),
        _spokes(edges, "water", WATER, 34),
        _spokes(edges, "road", _VERGE, 14),
        _spokes(edges, "road", _ROAD, 10),
        svg.rect(-42, -29, 84, 58, rx=18, fill=PAPER, stroke=INK, stroke_width=rim),
        svg.centred(0, -19, name, 10.5, font_weight="bold", **svg.squeezed(name, 11.5, 70)),
    ]
    footer = "\u2605 upgraded" if upgraded else ""
    if printed.upgrade_cost and not upgraded:
        footer = f"\u25b2 {captions.pieces(printed.upgrade_cost, ' ')}"
        shapes.append(_points(-53, back.points, fill=PAPER, stroke_dasharray="2 2"))
    shapes.append(_points(53, face.points, fill="#ffd95e"))
    words = does or captions.action(face) or captions.summary(face)
    shapes.append(paragraph(0, 1 if footer else 6, words, 9, 18))
    if footer:
        shapes.append(svg.centred(0, 20, footer, 9, fill=FAINT, **svg.squeezed(footer, 9, 68)))
    tip = f"{printed.id}: {does or captions.description(printed, upgraded)}"
    return svg.group(shapes, x, y, tip, ref=ref)


@lru_cache(maxsize=4096)
def signpost(spot: str, x: float, y: float) -> str:
    """The name of the spot that a tile lies on, in its lower left corner."""
    width = 6 + 5.5 * len(spot)
    plate = svg.rect(-width / 2, -5.5, width, 11, rx=5, fill=PAPER, fill_opacity=0.8)
    return svg.group(
        [plate, svg.centred(0, 0, spot, 9, fill=FAINT)], x - 19, y + 53, f"spot {spot}"
    )


def _points(x: float, points: int, **style: svg.Value) -> str:
    """A medal: solid for the points that a tile has, and dashed for those of its upgrade."""
    medal = svg.circle(x, 0, 9, stroke=INK, stroke_width=0.7, **style)
    return medal + svg.centred(x, 0, str(points), 10, fill=INK) if points else ""


def _spokes(edges: Edges, kind: str, colour: str, width: float) -> str:
    angles = [side * math.pi / 3 for side, edge in enumerate(edges) if edge == kind]
    path = "".join(f"M0 0l{APOTHEM * math.sin(a):.0f} {-APOTHEM * math.cos(a):.0f}" for a in angles)
    return svg.element("path", d=path, stroke=colour, stroke_width=width) if path else ""
