"""`export`, `import` and `view`: a game as text, and as a web page."""

from collections import Counter
from pathlib import Path

import click

from tabletrace import engine
from tabletrace.cli import params
from tabletrace.cli.output import (
    complain,
    diagnosis_json,
    diagnosis_lines,
    print_json,
    print_text,
    say,
    share_bar,
)
from tabletrace.cli.params import FILE, command, report, takes_record
from tabletrace.cli.wording import cited
from tabletrace.engine import Record
from tabletrace.engine.kit.text import plural


@command("export", "tt export game.db --reveal -o game.txt", "tt export game.db --as p1")
@takes_record
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write it to a file.")
@params.force_option
def export(record: Record, output: Path | None, force: bool, as_json: bool) -> None:
    """Print the game as a transcript, one event a line.

    What the viewer did not see is written as `?`. Only with --reveal does it hold the seed and
    every secret, and so always import again.
    """
    text = engine.export_transcript(record)
    if output:
        engine.write_file(output, text, force=force, source=record)
    if as_json:
        print_json({"file": output and str(output), "transcript": text})
    else:
        say(f"Wrote {output}.") if output else print_text(text)
    if not record.reveal and record.seat is None:
        complain("This transcript leaves out the seed and all secrets. For them, add --reveal.")


@command(
    "import",
    "tt import game.txt -o game.db",
    "tt import game.txt -o game.db --fix 1",
    'tt import game.txt -o game.db --waive play.follow --reason "it stood"',
)
@click.argument("text", type=FILE)
@params.new_file_option
@params.waive_option
@params.reason_option
@click.option(
    "--fix", multiple=True, type=int, metavar="N", help="Take explanation N. Repeat for each slip."
)
@click.option("--no-search", is_flag=True, help="At a fault, do not look for a slip.")
@click.option("--keep-good", is_flag=True, help="At a fault, write the part before it.")
@click.option("--encoding", metavar="NAME", help="If it is not UTF-8 or UTF-16: cp1252, cp1250 ...")
@params.force_option
def import_(
    text: Path,
    output: Path,
    waive: tuple[str, ...],
    reason: str | None,
    fix: tuple[int, ...],
    no_search: bool,
    keep_good: bool,
    encoding: str | None,
    force: bool,
    as_json: bool,
) -> int:
    """Check a transcript line by line, and write it as a game file.

    It stops at the first line that is unclear or illegal, and then writes nothing. It looks
    for the slip in the record that would explain an illegal line, and weighs that against a foul.
    """
    with share_bar("Looking for a slip") as progress:
        made = engine.import_transcript(
            text,
            output,
            waive=waive,
            reason=reason,
            keep_good=keep_good,
            force=force,
            encoding=encoding,
            explain=not no_search,
            fix=fix,
            progress=progress,
        )
    answered = Counter(told.by for told in made.events)
    inferred, uncertain = answered["inferred"] + answered["uncertain"], answered["uncertain"]
    if as_json:
        stopped = str(made.stopped) if made.stopped else None
        print_json(
            {
                **made.table.as_json(),
                "inferred": inferred,
                "uncertain": uncertain,
                "stopped": stopped,
                "remarks": made.remarks,
                **diagnosis_json(made.diagnosis),
            }
        )
    else:
        _tell_import(made, inferred, uncertain)
    return report(made.stopped) if made.stopped else 0


def _tell_import(made: "engine.Imported", inferred: int, uncertain: int) -> None:
    part = ", the part before the fault" if made.stopped else ""
    say(f"Wrote {made.record.path}: {plural(len(made.events), 'event')}{part}.")
    say(*made.remarks, *diagnosis_lines(None if made.stopped else made.diagnosis))
    if inferred:
        doubt = f" For {uncertain} of them other answers fit as well." if uncertain else ""
        say(f"Inferred {plural(inferred, 'draw')} from the play.{doubt} `tt log` marks them.")
    if waived := [cited(told) for told in made.events if told.waived]:
        say("Breaches that stand:", *waived)
    say(*made.table.status, bold=True)
    say(f"Receipt: {made.table.receipt}")


@command("view", "tt view game.db", "tt view game.db --as p2 -o for-ben.html")
@takes_record
@click.option("-o", "--output", type=FILE, metavar="FILE", help="[default: FILE, ending in .html]")
@click.option("--one-branch", is_flag=True, help="Leave out the other branches.")
@click.option("--review", is_flag=True, help="Draw the chances of `tt review`. It takes longer.")
@params.force_option
def view(
    record: Record, output: Path | None, one_branch: bool, review: bool, force: bool, as_json: bool
) -> None:
    """Write the game as one web page that needs no network.

    A page made with --as holds one branch, no other seat's secret, and that seat's legal moves.
    """
    with share_bar("Reviewing") as advance:
        reviewed = engine.review(record, progress=advance) if review else None
    page = engine.render_page(record, other_branches=not one_branch, review=reviewed)
    output = output or record.path.with_suffix(".html")
    engine.write_file(output, page, force=force, source=record)
    table, size = engine.show(record), len(page.encode())
    if as_json:
        print_json({"file": str(output), "bytes": size, "receipt": table.receipt})
    else:
        say(f"Wrote {output} ({size // 1000:,} kB). Open it in a browser, or mail it.")
    plain = not (one_branch or record.seat or record.reveal or table.over)
    if plain and len(engine.branch_names(record)) > 1:
        complain("Play on another branch can give away a hand. For players, add --one-branch.")
