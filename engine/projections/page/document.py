"""Putting the frames, the style and the script into one file."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from itertools import takewhile
from pathlib import Path
from string import Template
from typing import Any

import msgspec

from tabletrace.engine.core.views import Viewer
from tabletrace.engine.kit import Panel, svg
from tabletrace.engine.projections.page.frames import Frames, Still
from tabletrace.engine.record.handle import Record, memory_of
from tabletrace.engine.record.history import branch_line
from tabletrace.engine.record.payloads import setup_of
from tabletrace.events.envelope import Event
from tabletrace.events.store import open_store
from tabletrace.events.tree import Tree

_WIDE_PANEL = 500


def frames_of(record: Record, other_branches: bool) -> Frames:
    with open_store(record.path) as store:
        line = branch_line(store, record.branch)
        # The others are read in one go, since they may share thousands of events.
        tree = store.tree() if other_branches and record.seat is None else None
    game, setup = setup_of(line[0])
    viewer = Viewer(record.seat and setup.seat(record.seat), record.reveal)
    frames = Frames(_standing(record.branch, line, tree), game, setup, viewer)
    frames.run(memory_of(record))
    return frames


def document(story: dict[str, Any], still: Still) -> str:
    """The page holds its first branch's end as plain markup too, for where no script runs."""
    # Only these two sequences can end a script element early, or keep it from ending.
    data = msgspec.json.encode(story).decode().replace("</", "<\\/").replace("<!", "\\u003c!")
    script = _assets("board.js", "charts.js", "page.js")
    return Template(_assets("page.html")).substitute(
        title=escape(story["title"]),
        sight=escape(story["sight"]),
        alerts="".join(
            f'<p class="card alert">FLAG: {escape(each)}</p>' for each in story["flags"]
        ),
        standing="".join(f"<p>{escape(line)}</p>" for line in still.lines),
        table="".join(map(_figure, still.panels)),
        style=_assets("board.css", "page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=data,
    )


def _figure(panel: Panel) -> str:
    frame = f"{panel.left:g} {panel.top:g} {panel.width:g} {panel.height:g}"
    drawn = svg.element("svg", "".join(panel.shapes), viewBox=frame, role="img")
    kind = ' class="wide"' if panel.width > _WIDE_PANEL else ""
    return f"<figure{kind}><figcaption>{escape(panel.title)}</figcaption>{drawn}</figure>"


def _standing(branch: str, line: Sequence[Event], whole: Tree | None) -> Tree:
    """One branch and then those of `whole`, less the lines that were given up."""
    tree = Tree()
    tree.add(branch, "", line)
    if whole is None:
        return tree
    for name, head in whole.heads.items():
        own = [*takewhile(lambda event: event.hash not in tree.events, whole.ancestry(head))][::-1]
        tree.add(name, whole.parents[own[0].hash] if own else head, own)
    return tree


def _assets(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
