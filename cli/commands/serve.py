"""`serve`: playing, recording and arbitrating in a browser."""

import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tabletrace import engine
from tabletrace.cli.diagnostics import logger, plain_logger
from tabletrace.cli.output import bots_aside, complain, print_text, say, say_whole
from tabletrace.cli.params import FILE, command
from tabletrace.engine.kit import label
from tabletrace.engine.kit.text import plural

if TYPE_CHECKING:
    from tabletrace.cli.web.hall import Hall

_GAMES_LISTED = 3


@command("serve", "tt serve", "tt serve club-night --host 192.168.1.20")
@click.argument("served", type=FILE, default=".", metavar="[FILE or FOLDER]")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="[default: 127.0.0.1]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8470,
    metavar="N",
    help="0 picks a free one. [default: 8470]",
)
@click.option("--url", metavar="URL", help="What the links start with, behind a proxy.")
@click.option(
    "--bot", "bots", multiple=True, metavar="NAME", help="Offer this bot too. Repeatable."
)
def serve(
    served: Path, host: str, port: int, url: str | None, bots: tuple[str, ...], as_json: bool
) -> None:
    """Host games, to be played and arbitrated in a browser.

    It prints the link to the desk, from which you start games and hand out a link for each seat.
    Whoever has a link may use it. Each request that acts or fails is logged to stderr, and with -v
    or --log-json every request.
    """
    from tabletrace.cli.web import server
    from tabletrace.cli.web.hall import Hall
    from tabletrace.cli.web.request_log import RequestLog

    if url is not None and not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", url):
        raise engine.InputError("--url reads like https://club.example/tables.")
    with bots_aside():
        offered = _by_label(engine.list_bots(*bots))
    with server.listen(host, port) as listener:
        hall = Hall(served, offered, (url or server.address_of(listener)).rstrip("/"))
        complain(*hall.unreadable.values())
        if as_json:
            games = list(map(hall.addresses, hall.tables.values()))
            print_text(
                json.dumps({"url": hall.url, "desk": hall.desk_address, "games": games}) + "\n"
            )
        else:
            _tell_links(hall)
        sys.stdout.flush()
        asked = logger()
        server.run(hall, listener, RequestLog(asked or plain_logger(), complete=bool(asked)))


def _by_label(bots: list[str]) -> dict[str, str]:
    """A request names a bot by a word, never by its file."""
    labelled: dict[str, str] = {}
    for bot in dict.fromkeys(bots):
        source, _, function = bot.rpartition(":")
        word = f"{Path(source).name.removesuffix('.py')}:{function}" if source else bot
        if labelled.setdefault(word, bot) != bot:
            raise engine.InputError(f"Two bots would be called {word}. Rename one file.")
    return labelled


def _tell_links(hall: "Hall") -> None:
    say(f"Serving {plural(len(hall.tables), 'game')} at {hall.url}. Ctrl-C stops it.", bold=True)
    for table in hall.tables.values() if len(hall.tables) <= _GAMES_LISTED else ():
        say("", f"{table.file}: {table.terms.title}")
        labels = {role: label(role, table.terms.names) for role in table.roles}
        width = max(map(len, labels.values()))
        say_whole(*(f"  {labels[role]:{width}}  {hall.address(table, role)}" for role in labels))
    say("", "Open the desk to start games and hand out links. Keep its link to yourself:")
    say_whole(f"  {hall.desk_address}")
