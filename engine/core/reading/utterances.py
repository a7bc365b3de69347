"""Cutting a line that says several things: two players' moves, or a move and a comment."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from tabletrace.engine.core.reading.handfuls import is_handful
from tabletrace.engine.core.reading.lexicon import lexicon_of
from tabletrace.engine.core.reading.moves import could_be_move
from tabletrace.engine.core.reading.speakers import seats_begun
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.quoting import QUOTED
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.game import AnyGame

_JOINT = re.compile(
    r"(?i)\s*(?:[,;/|]|\.(?!\S))\s*(?:(?:and )?then |and )?| (?:and then|then|and) "
)
_LAST_JOINT = re.compile(r"(?i)(?:[,;/|\s]|\b(?:and|then)\b){1,20}$")
_MOST_JOINTS = 8
"""How many commas and the like may stand within one move."""
_DRAW = re.compile(r"(?i)\bdraw \S+ to [^:]+$")
_WORD_START = re.compile(r"(?<=[\s,;/|.])(?=[^\s,;/|.])")


def one_by_one(game: AnyGame, setup: Setup, typed: str) -> list[str]:
    """What a line that was typed during play says, as one move or one handful each."""
    has_seam = "#" in typed or typed.count(":") > 1 or _JOINT.search(typed[: limits.MOVE_CHARS])
    if not has_seam or len(typed) > limits.MOVE_CHARS or could_be_move(game, setup, typed):
        return [typed]
    text = before_comment(game, setup, typed) or typed
    found = []
    for part in by_speaker(setup, text):
        head, colon, words = part.rpartition(":")
        is_move = (
            _is_player(setup, head) if colon else not is_handful(lexicon_of(game, setup), words)
        )
        moves = by_move(game, setup, words) if is_move else []
        found += [head + colon + move for move in moves] or [part]
    return found


def before_comment(game: AnyGame, setup: Setup, text: str) -> str:
    """`text` up to a `#` that has no space before it, unless that is part of a name or a word."""
    if "#" not in text:
        return text
    words = (*setup.names.values(), *lexicon_of(game, setup).names)
    kept = "".join(f"|{re.escape(word)}" for word in words if "#" in word)
    # A last `#` is kept too, since a game may end a move with one.
    for found in re.finditer(rf"(?i){QUOTED}{kept}|#(?=.)", text[: limits.ACT_CHARS]):
        if found[0] == "#":
            return text[: found.start()].strip()
    return text


def by_speaker(setup: Setup, text: str) -> Iterator[str]:
    """`Anna: pass, Ben: pass` as two lines. A draw or the arbiter may come next as well."""
    start, head = 0, text[: 4 * limits.NAME_CHARS].partition(":")[0]
    is_play = (
        len(text) <= limits.ACT_CHARS
        and text.count(":") > 1
        and (fold(head).startswith("draw") or _is_player(setup, head))
    )
    if not is_play or fold(head) == "arbiter":
        yield text
        return
    colons = [each.start() for each in re.finditer(rf'{QUOTED}|".*|(:)', text) if each[1]]
    for before, colon in pairwise(colons):
        if (cut := _speaker_in(setup, text[before + 1 : colon])) is not None:
            part = text[start : before + 1 + cut]
            yield part[:-20] + _LAST_JOINT.sub("", part[-20:])
            start = before + 1 + cut
            if fold(text[start:colon]) == "arbiter":
                break
    yield text[start:]


def by_move(game: AnyGame, setup: Setup, text: str) -> list[str]:
    """The moves in `take top, then play seer-7`, each as long as it can be, or else none."""
    moves, rest = [], text
    while not could_be_move(game, setup, rest):
        joints = reversed(list(islice(_JOINT.finditer(rest), _MOST_JOINTS)))
        joint = next((j for j in joints if could_be_move(game, setup, rest[: j.start()])), None)
        if joint is None:
            return []
        moves.append(rest[: joint.start()])
        rest = rest[joint.end() :]
    return [*moves, rest]


def _speaker_in(setup: Setup, text: str) -> int | None:
    """Where the speaker or the draw begins that ends `text`. Something must come before it."""
    if len(text) > limits.EXPRESSION_CHARS:
        return None
    if draw := _DRAW.search(text):
        starts = [draw.start()]
    else:
        found = _WORD_START.finditer(text, max(0, len(text) - limits.NAME_CHARS))
        starts = [each.start() for each in found if _is_speaker(setup, text[each.start() :])]
    return next((start for start in starts[:1] if text[:start].strip()), None)


def _is_speaker(setup: Setup, word: str) -> bool:
    return fold(word) == "arbiter" or _is_player(setup, word)


def _is_player(setup: Setup, word: str) -> bool:
    return bool(setup.find_seat(word) or any(seats_begun(word, setup.names)))
