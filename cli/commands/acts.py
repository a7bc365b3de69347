"""`amend`, `correct`, `adjudicate`, `note`, `audit` and `report`: the arbiter's acts."""

from pathlib import Path

import click

from tabletrace import engine
from tabletrace.cli.output import complain, print_json, print_text, progress_bar, say
from tabletrace.cli.params import (
    FILE,
    command,
    expect_option,
    force_option,
    pairs,
    pairs_option,
    point_option,
    takes_record,
    waive_option,
)
from tabletrace.cli.wording import tell_written
from tabletrace.engine import InputError, Record, Written

_reason = click.option("--reason", required=True, metavar="TEXT", help="Why; the log keeps it.")


@command(
    "amend",
    'tt amend game.db --at event 31 "play seer-2" --reason "misheard"',
    'tt amend game.db --at event 31 --delete --reason "typed twice"',
)
@takes_record
@click.argument("text", required=False)
@click.option("--at", required=True, metavar="POINT", help="The event to mend, as `event N`.")
@click.option("--insert", is_flag=True, help="Put TEXT in before that event.")
@click.option("--delete", is_flag=True, help="Take that event out.")
@click.option("--swap", is_flag=True, help="Let it change places with the next move or draw.")
@_reason
@waive_option
@expect_option
def amend(
    record: Record,
    text: str | None,
    at: str,
    insert: bool,
    delete: bool,
    swap: bool,
    reason: str,
    waive: tuple[str, ...],
    expect: str | None,
    as_json: bool,
) -> None:
    """Mend a typo in the record.

    It replaces one move or typed draw with TEXT, or inserts, deletes or swaps one, and reapplies
    the rest, all or none. The old line stays in the file.
    """
    if insert + delete + swap > 1:
        raise InputError("Give only one of --insert, --delete and --swap.")
    written = engine.amend(
        record,
        at,
        text or "",
        reason=reason,
        waive=waive,
        expect=expect,
        edit="insert" if insert else "delete" if delete else "swap" if swap else "replace",
    )
    if not as_json:
        *line, act = written.events
        mended = [] if delete else line[:1]
        written = Written([*mended, act], written.table)
        say(f"Mended, and reapplied the {len(line) - len(mended)} that followed.")
    tell_written(written, as_json)


@command("correct", 'tt correct game.db leader=p2 --reason "the wrong player led"')
@takes_record
@click.argument("values", nargs=-1, metavar="[PATH=VALUE]...")
@pairs_option("--ruling", "rulings", "K=V", "Change a reading from here on.")
@_reason
@expect_option
def correct(
    record: Record,
    values: tuple[str, ...],
    rulings: dict[str, str],
    reason: str,
    expect: str | None,
    as_json: bool,
) -> None:
    """Put the table right, also in the middle of a turn.

    The supply gives or takes the difference, and an impossible table is refused. VALUE is a
    number, a word, true, false, null, or JSON. A hidden hand may be given as a count.
    """
    typed = {path: engine.parse_value(value) for path, value in pairs(values, "PATH=VALUE").items()}
    tell_written(
        engine.correct(record, typed, reason=reason, rulings=rulings, expect=expect), as_json
    )


@command(
    "adjudicate",
    'tt adjudicate game.db --points p2=-5 --reason "revoke in trick 4"',
    'tt adjudicate game.db --warn p2 --rule play.follow --reason "a slip"',
)
@takes_record
@pairs_option("--points", "points", "SEAT=N", "Give points, or take them. Repeatable.")
@click.option("--forfeit", multiple=True, metavar="SEAT", help="This seat cannot win. Repeatable.")
@click.option("--end", is_flag=True, help="End the game, and score it as it stands.")
@click.option("--warn", multiple=True, metavar="SEAT", help="Warn this seat. Repeatable.")
@click.option("--dismiss", is_flag=True, help="Dismiss the complaint: the game stands as it is.")
@point_option("--at", "at", None, "The event that it is about. A turn means its move.")
@click.option("--rule", metavar="ID", help="The rule that it is about; see `tt rules GAME`.")
@_reason
@expect_option
def adjudicate(
    record: Record,
    points: dict[str, str],
    forfeit: tuple[str, ...],
    end: bool,
    warn: tuple[str, ...],
    dismiss: bool,
    at: str | None,
    rule: str | None,
    reason: str,
    expect: str | None,
    as_json: bool,
) -> None:
    """Record a penalty, forfeit, early end, warning or dismissal."""
    written = engine.adjudicate(
        record,
        reason=reason,
        points=points,
        forfeit=forfeit,
        end=end,
        warn=warn,
        dismiss=dismiss,
        at=at,
        rule=rule,
        expect=expect,
    )
    tell_written(written, as_json)


@command("note", 'tt note game.db "Anna objected here" --at turn 37')
@takes_record
@click.argument("text")
@point_option("--at", "at", "end", "What the note is about.")
@expect_option
def note(record: Record, text: str, at: str, expect: str | None, as_json: bool) -> None:
    """Annotate a point. Everybody can read a note."""
    tell_written(engine.note(record, text, at, expect=expect), as_json)


@command("audit", "tt audit game.db")
@takes_record
def audit(record: Record, as_json: bool) -> None:
    """List every act of the arbiter, fit to hand to the players.

    A FAULT is an event that no command could have written, and a FLAG is what the file cannot
    vouch for, as `tt verify` finds them.
    """
    acts = engine.audit(record)
    if as_json:
        print_json(acts)
        return
    for act in acts:
        abandoned = ", on a line since given up" if act.abandoned else ""
        title = act.act.upper() if act.act in ("fault", "flag") else act.act.capitalize()
        say(
            f"{title} at event {act.event}, turn {act.turn}{abandoned} ({act.time})",
            bold=True,
        )
        say(f"  {act.text}")
        if act.reason:
            say(f"  {'Note' if act.act == 'note' else 'Reason'}: {act.reason}")
    if all(act.act == "flag" for act in acts):
        say(f"The arbiter has not acted on {record.branch}.")


@command("report", "tt report game.db -o decision.html", "tt report game.db -o decision.md")
@takes_record
@click.option(
    "-o", "--output", type=FILE, metavar="FILE", help="NAME.html or NAME.md. [default: print it]"
)
@point_option("--odds", "odds_at", None, "Add the odds of the move that follows this point.")
@click.option("--instead", metavar="MOVE", help="The move that --odds compares it with.")
@click.option("--rollouts", type=int, default=200, metavar="N", help="For --odds. [default: 200]")
@force_option
def report(
    record: Record,
    output: Path | None,
    odds_at: str | None,
    instead: str | None,
    rollouts: int,
    force: bool,
    as_json: bool,
) -> None:
    """Write the decision, as a page to print or as Markdown.

    It tells what happened, the rule, the remedy, the scores and the evidence, and has the table's
    picture and the receipt. It keeps the secrets of a game that was not played to its end.
    """
    suffix = output.suffix.lower() if output else ".md"
    if suffix not in (".html", ".htm", ".md", ".markdown"):
        raise InputError(f"The name {output} must end in .html for a page, or .md for Markdown.")
    if (odds_at is None) != (instead is None):
        raise InputError("Give --odds POINT and --instead MOVE together.")
    odds = []
    if odds_at is not None and instead is not None:
        with progress_bar("Playing on", 100) as advance:
            odds.append(engine.odds(record, odds_at, instead, rollouts=rollouts, progress=advance))
    made = engine.report(record, odds=odds)
    text = made.html if suffix.startswith(".htm") else made.markdown
    if output:
        engine.write_file(output, text, force=force, source=record)
    if as_json:
        facts = {"receipt": made.receipt, "verified": made.verified, "markdown": made.markdown}
        print_json({"file": output and str(output), **facts})
    elif output:
        say(f"Wrote {output}.", f"Receipt: {made.receipt}")
    else:
        print_text(text)
    if not made.verified:
        complain("The file fails `tt verify`, and the report says so.")
