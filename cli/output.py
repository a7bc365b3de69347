"""Printing. Whatever people typed reaches the terminal as text, never as a control sequence."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, redirect_stdout
from textwrap import wrap
from typing import Any, TextIO

import click
import msgspec

from tabletrace.cli.shell import quoted, takes_escapes
from tabletrace.engine import Diagnosis, IllegalMove, Record, Refusal
from tabletrace.engine.kit.text import WIDTH, caveat, plural

_LONGEST_COMPLAINT = 4_000
_UNSEEN = r"\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
"""The controls that JSON allows in a string, and the marks that reorder text."""
_CONTROLS = re.compile(rf"[\x00-\x1f{_UNSEEN}]")
_CONTROLS_IN_JSON = re.compile(rf"[{_UNSEEN}]")


def say(*lines: str, bold: bool = False) -> None:
    """Print results, wrapped to the width with a hanging indent."""
    _write(sys.stdout, wrapped(*lines), **({"bold": True} if bold else {}))


def wrapped(*lines: str) -> list[str]:
    """The rows that `say` would print."""
    return [part for line in lines for part in _wrapped(harmless(line))]


def say_whole(*lines: str) -> None:
    """Print lines that are to be copied, and so are never wrapped."""
    _write(sys.stdout, list(map(harmless, lines)))


def complain(*lines: str) -> None:
    """Print errors and warnings. Only a terminal needs them wrapped."""
    sys.stdout.flush()
    safe = [harmless(_cut(line)) for line in lines]
    if sys.stderr.isatty():
        safe = [part for line in safe for part in _wrapped(line)]
    _write(sys.stderr, safe[:1], fg="red")
    _write(sys.stderr, safe[1:])


def suggest(purpose: str, name: str, record: Record, *words: str) -> None:
    """Print a command that can be pasted, and so is never wrapped."""
    say_whole(f"{purpose}: {command_line(name, record, *words)}")


def command_line(name: str, record: Record, *words: str) -> str:
    branch = [] if record.branch == "main" else ["--branch", record.branch]
    viewer = ["--as", record.seat] if record.seat else ["--reveal"] if record.reveal else []
    file = os.path.join(".", record.path) if str(record.path).startswith("-") else str(record.path)
    return " ".join(["tt", name, *map(quoted, [file, *branch, *viewer]), *words])


def harmless(text: str) -> str:
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def as_json_text(value: object) -> str:
    try:
        text = msgspec.json.format(msgspec.json.encode(value)).decode()
    except UnicodeEncodeError:
        # The name of a file need not be valid Unicode.
        text = json.dumps(msgspec.to_builtins(value), indent=2)
    return _CONTROLS_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def print_json(value: object) -> None:
    print_text(as_json_text(value))


def print_text(text: str) -> None:
    """Print a file's content, in UTF-8 whatever the terminal's encoding."""
    click.echo(text.encode(), nl=False)


def refusal_json(error: IllegalMove) -> dict[str, Any]:
    line = {} if error.line is None else {"line": error.line}
    return {
        "legal": False,
        "refusals": error.refusals,
        "move": error.move,
        "nearest": error.nearest,
        "assumptions": error.assumptions,
        "evidence": error.evidence,
        **line,
        **diagnosis_json(error.diagnosis),
    }


def diagnosis_json(diagnosis: Diagnosis | None) -> dict[str, Any]:
    return msgspec.structs.asdict(diagnosis) if diagnosis else {}


def refusal_lines(error: IllegalMove, to_waive: str | None = "") -> list[str]:
    """`to_waive` is None for a command that can waive nothing."""
    lines = [f"{error.where}: {error.move}"] if error.where else []
    lines += [line for each in error.refusals for line in broken_rule(each)]
    lines += [f"  {each}" for each in error.evidence]
    if error.nearest:
        lines.append(f"  Legal here: {', '.join(error.nearest)}")
    may_stand = error.diagnosis is None and all(each.waivable for each in error.refusals)
    if may_stand and to_waive is not None:
        lines.append(_if_it_stood((each.rule for each in error.refusals), to_waive))
    lines += caveat("This refusal", error.assumptions)
    return [*lines, *diagnosis_lines(error.diagnosis)]


def diagnosis_lines(diagnosis: Diagnosis | None) -> list[str]:
    if diagnosis is None:
        return []
    lines = [diagnosis.summary]
    lines += [f"  {n}. {each.sentence}" for n, each in enumerate(diagnosis.explanations, 1)]
    if diagnosis.others:
        lines.append(f"  It found {plural(diagnosis.others, 'other edit')} that would fit.")
    if diagnosis.explanations:
        number = "N" if diagnosis.explanations[1:] else "1"
        lines.append(f"  If the record is wrong, mend it, or add: --fix {number}")
    if diagnosis.waivers:
        lines.append(_if_it_stood(diagnosis.waivers))
    return lines


def _if_it_stood(rules: Iterable[str], to_waive: str = "") -> str:
    waivers = " ".join(dict.fromkeys(f"--waive {rule}" for rule in rules))
    return f"  If it stood at the table, {to_waive or f'add: {waivers} --reason TEXT'}"


def broken_rule(refusal: Refusal) -> list[str]:
    return [
        f"Refused: {refusal.message}.",
        f"  {refusal.rule}: {refusal.text}. ({refusal.citation})",
    ]


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on stderr, if that is a terminal. It yields the function that moves it on."""
    if not sys.stderr.isatty() or total < 2:
        yield lambda count: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # No refresh thread, since worker processes are forked while the bar is up.
    with Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda count: bar.update(task, advance=count, refresh=True)


@contextmanager
def share_bar(title: str) -> Iterator[Callable[[float], None]]:
    """A bar that appears when it is first told what share is done, and never goes back."""
    with ExitStack() as stack:
        advance, shown = None, 0

        def tell(share: float) -> None:
            nonlocal advance, shown
            advance = advance or stack.enter_context(progress_bar(title, 100))
            if (gain := int(100 * share) - shown) > 0:
                shown += gain
                advance(gain)

        yield tell


def _cut(line: str) -> str:
    """An error may quote a word of megabytes. Its end says what is wrong."""
    half = _LONGEST_COMPLAINT // 2
    return line if len(line) <= _LONGEST_COMPLAINT else f"{line[:half]} ... {line[-half:]}"


def _wrapped(line: str) -> list[str]:
    if len(line) <= WIDTH:
        return [line]
    label = re.match(r" *\d+  +| +", line)
    indent = " " * (min(len(label[0]), 12) + 2) if label else ""
    # A command in backticks stays on one line. The NUL is safe, since `harmless` leaves none.
    bound = re.sub(r"`[^`]{,60}`", lambda found: found[0].replace(" ", "\0"), line)
    parts = wrap(
        bound, WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )
    return [part.replace("\0", " ") for part in parts]


def _write(stream: TextIO, lines: list[str], **style: Any) -> None:
    if style and _has_colour(stream):
        lines = [click.style(line, **style) for line in lines]
    stream.write("".join(f"{line}\n" for line in lines))


def _has_colour(stream: TextIO) -> bool:
    return not os.environ.get("NO_COLOR") and takes_escapes(stream)


def bots_aside() -> AbstractContextManager[object]:
    """Whatever a bot prints goes to stderr, and so stays out of the results."""
    return redirect_stdout(sys.stderr)
