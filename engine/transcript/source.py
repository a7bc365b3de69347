"""A transcript's file as text, and its text as numbered lines."""

import re
from collections.abc import Sequence
from contextlib import suppress

from tabletrace.engine.core.reading.moves import could_be_move
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.text import PathLike, Undecodable, decode_text, is_unicode, read_bytes
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.text import listed, plural
from tabletrace.engine.transcript.header import header_start
from tabletrace.engine.transcript.layout import is_blank
from tabletrace.engine.transcript.tags import is_tag_line
from tabletrace.engine.transcript.words import Line, without_comment

_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1254")
_NUMBERED = re.compile(r"#\d{1,6}[.):,;\s]+(.+)")
_SETTING = re.compile(r"(?i)(?:option|ruling) [\w-]+ ?=")
_UNDECODED = "[\udc80-\udcff]"


def read_source(path: PathLike, encoding: str | None = None) -> str:
    """The text of a transcript. Only what counts must decode: a title or a comment need not."""
    data = read_bytes(path)
    try:
        return decode_text(data, str(path), encoding)
    except Undecodable:
        if encoding:
            raise
    text = decode_text(data, str(path), errors="surrogateescape")
    lines = numbered_lines(text)
    start = header_start(lines) or 0
    for index, (number, line) in enumerate(lines):
        if not is_unicode(line) and (index >= start or is_tag_line(line)):
            raise InputError(
                f"{path}, line {number}: this is not UTF-8 or UTF-16 text. Save the file as UTF-8,"
                f" or name its encoding: {_code_pages(line)}."
            )
    return re.sub(_UNDECODED, "\ufffd", text)


def numbered_lines(text: str) -> list[Line]:
    """The lines that say something, without their comments."""
    lines = enumerate(map(without_comment, text.split("\n")), 1)
    return [(number, line) for number, line in lines if not is_blank(line)]


def passed_over(game: AnyGame, setup: Setup, text: str, lines: Sequence[Line]) -> list[str]:
    """Remarks on the titles and comments that look as if they were meant to count."""
    titles = [n for n, line in lines[: header_start(lines) or 0] if _counts(game, setup, line)]
    numbered = ((n, _NUMBERED.match(line)) for n, line in enumerate(text.split("\n"), 1))
    comments = [n for n, found in numbered if found and _counts(game, setup, found[1])]
    return [
        *_remark(titles, "stands above the header, and is only a title"),
        *_remark(comments, "starts with #, and is only a comment"),
    ]


def _remark(numbers: Sequence[int], what: str) -> list[str]:
    if not numbers:
        return []
    first, *rest = numbers
    more = f" The same holds for {plural(len(rest), 'other line')}." if rest else ""
    return [f"Line {first} {what}, though it looks like part of the game.{more}"]


def _counts(game: AnyGame, setup: Setup, line: str) -> bool:
    who, move = [*re.split("[:,;\t]", line[: limits.MOVE_CHARS], maxsplit=1), ""][:2]
    is_a_move = bool(setup.find_seat(who)) and could_be_move(game, setup, move)
    return is_a_move or bool(_SETTING.match(line))


def _code_pages(line: str) -> str:
    """What some code pages make of a line's first odd word. Its writer knows which is right."""
    word = next(each for each in re.split(r"[ ,;:\t]", line) if not is_unicode(each))[:40]
    readings: dict[str, str] = {}
    for name in _CODE_PAGES:
        with suppress(UnicodeError):
            readings.setdefault(word.encode(errors="surrogateescape").decode(name), name)
    offers = [f"--encoding {name} reads '{text}'" for text, name in readings.items()]
    return listed(offers, empty="--encoding NAME")
