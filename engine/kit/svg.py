"""Shapes for a game's picture. Every helper escapes what it is given.

Keyword arguments become attributes, with `_` written as `-`. The page is light in colour.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from msgspec import Struct, msgpack

Value = str | float
_F = TypeVar("_F", bound=Callable[..., Any])

SEAT_COLOURS = {
    "p1": "#b3261e", "p2": "#1c55a8", "p3": "#7a5c00",
    "p4": "#6b3294", "p5": "#00695f", "p6": "#4a4f57",
}  # fmt: skip
"""Each seat's colour, on the board as in the page's names and charts. White can be read on it."""
SMALLEST = 9
_KEPT = 8192
_LETTER = 0.52
"""The usual width of a letter, as a share of the type size."""


class Panel(Struct, frozen=True):
    """One board, village or hand, in its own coordinates from (`left`, `top`).

    Panels flow down a phone's screen, where about 420 units fill the width. The page stores each
    distinct shape once and lights up those that an event changed, so make a shape of each thing
    that changes by itself (a tile, a stack of workers) and keep it still when it does not.
    No type is smaller than `SMALLEST`. A panel that is one player's own names that `seat`.
    """

    title: str
    width: float
    height: float
    shapes: Sequence[str]
    seat: str = ""
    left: float = 0
    top: float = 0


def remembered(draw: _F) -> _F:
    """Draw each thing once, since a picture is asked for after every event and for every viewer.

    The first argument is a component, such as the box. The others are plain data or parts of the
    state, and `draw` reads nothing else.
    """
    kept: dict[tuple[int, bytes], tuple[object, Any]] = {}

    @wraps(draw)
    def recall(component: object, *facts: object, **more: object) -> Any:
        key = id(component), msgpack.encode((facts, more))
        if not (found := kept.get(key)):
            if len(kept) >= _KEPT:
                kept.clear()
            # The component is kept too, so that its id goes to no other.
            found = kept[key] = component, draw(component, *facts, **more)
        return found[1]

    return cast(_F, recall)


def _kept(draw: _F) -> _F:
    """For the helpers here, whose arguments are all words and numbers."""
    return cast(_F, lru_cache(maxsize=_KEPT)(draw))


@_kept
def _escaped(words: str) -> str:
    # Every command loads this module, and few draw.
    from html import escape

    return escape(words)


@_kept
def element(tag: str, content: str = "", /, **attributes: Value) -> str:
    """Any element. `content` is markup, as these helpers return it."""
    pairs = "".join(f' {key.replace("_", "-")}="{_value(v)}"' for key, v in attributes.items())
    return f"<{tag}{pairs}>{content}</{tag}>" if content else f"<{tag}{pairs}/>"


def group(
    shapes: Iterable[str],
    x: float = 0,
    y: float = 0,
    tip: str = "",
    *,
    ref: str = "",
    owner: str = "",
) -> str:
    """Shapes moved to (x, y) as one. The `tip` explains them, in a tooltip or at a tap.

    `ref` is the word by which a move names this thing: it is lit along its first shape, and a tap
    on it narrows the move. Several are parted by spaces, and `sow:north` is for one verb alone.
    With an `owner`, only that seat's moves mean this one: every castle has a north side.
    """
    title = f"<title>{_escaped(tip)}</title>" if tip else ""
    names = f' data-ref="{_escaped(ref)}"' if ref else ""
    names += f' data-owner="{_escaped(owner)}"' if owner else ""
    return f'<g transform="translate({_value(x)} {_value(y)})"{names}>{title}{"".join(shapes)}</g>'


@_kept
def text(x: float, y: float, words: str, size: float = 12, **style: Value) -> str:
    """Text that starts at x, unless `text_anchor` says otherwise, on a baseline at y."""
    return element("text", _escaped(words), x=x, y=y, font_size=size, **style)


@_kept
def centred(x: float, y: float, words: str, size: float = 12, **style: Value) -> str:
    """Text with its middle at (x, y)."""
    return text(x, y + size * 0.35, words, size, text_anchor="middle", **style)


def squeezed(words: str, size: float, width: float) -> dict[str, Any]:
    """The style that makes text no wider than `width`, by narrower letters of the same height."""
    if len(words) * size * _LETTER <= width:
        return {}
    return {"textLength": width, "lengthAdjust": "spacingAndGlyphs"}


@_kept
def rect(x: float, y: float, width: float, height: float, **style: Value) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **style)


@_kept
def circle(x: float, y: float, radius: float, **style: Value) -> str:
    return element("circle", cx=x, cy=y, r=radius, **style)


def line(x1: float, y1: float, x2: float, y2: float, **style: Value) -> str:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, **style)


def polygon(corners: Iterable[tuple[float, float]], **style: Value) -> str:
    points = " ".join(f"{_value(x)},{_value(y)}" for x, y in corners)
    return element("polygon", points=points, **style)


@_kept
def _value(value: Value) -> str:
    return _escaped(value) if isinstance(value, str) else f"{round(value, 1) + 0:g}"
