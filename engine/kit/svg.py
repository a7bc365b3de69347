"""Shapes for a game's picture. Every helper escapes what it is given.

Keyword arguments become attributes, with `_` written as `-`. The page is light in colour.
"""

from collections.abc import Iterable, Sequence
from html import escape

from msgspec import Struct

Value = str | float


class Panel(Struct, frozen=True):
    """One board, village or hand, in its own coordinates from (0, 0).

    Panels flow down a phone's screen, where about 420 units fill the width. The page stores each
    distinct shape once and lights up those that an event changed, so make a shape of each thing
    that changes by itself (a tile, a stack of workers) and keep it still when it does not.
    """

    title: str
    width: float
    height: float
    shapes: Sequence[str]


def element(tag: str, content: str = "", /, **attributes: Value) -> str:
    """Any element. `content` is markup, as these helpers return it."""
    pairs = "".join(f' {key.replace("_", "-")}="{_value(v)}"' for key, v in attributes.items())
    return f"<{tag}{pairs}>{content}</{tag}>" if content else f"<{tag}{pairs}/>"


def group(shapes: Iterable[str], x: float = 0, y: float = 0, tip: str = "") -> str:
    """Shapes moved to (x, y) as one, with a tooltip."""
    title = element("title", escape(tip)) if tip else ""
    return element("g", title + "".join(shapes), transform=f"translate({_value(x)} {_value(y)})")


def text(x: float, y: float, words: str, size: float = 12, **style: Value) -> str:
    """Text that starts at x, unless `text_anchor` says otherwise, on a baseline at y."""
    return element("text", escape(words), x=x, y=y, font_size=size, **style)


def centred(x: float, y: float, words: str, size: float = 12, **style: Value) -> str:
    """Text with its middle at (x, y)."""
    return text(x, y + size * 0.35, words, size, text_anchor="middle", **style)


def rect(x: float, y: float, width: float, height: float, **style: Value) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **style)


def circle(x: float, y: float, radius: float, **style: Value) -> str:
    return element("circle", cx=x, cy=y, r=radius, **style)


def line(x1: float, y1: float, x2: float, y2: float, **style: Value) -> str:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, **style)


def polygon(corners: Iterable[tuple[float, float]], **style: Value) -> str:
    points = " ".join(f"{_value(x)},{_value(y)}" for x, y in corners)
    return element("polygon", points=points, **style)


def _value(value: Value) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 1) + 0:g}"
