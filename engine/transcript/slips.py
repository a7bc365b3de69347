"""Weighing a slip in the record against a foul at the table, and saying which it is."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import structs

from tabletrace.engine.core.entries import UNKNOWN, Amendment
from tabletrace.engine.inference.lines import DrawLine, MoveLine, PlayLine, line_text
from tabletrace.engine.inference.slips.edits import Edit
from tabletrace.engine.inference.slips.search import BEST, Fit, Progress, Search
from tabletrace.engine.kit.diagnosis import Diagnosis, Explanation
from tabletrace.engine.kit.errors import IllegalMove
from tabletrace.engine.kit.text import listed
from tabletrace.engine.projections.score import count_remarks
from tabletrace.engine.transcript.scribe import Attempt


def diagnose(read: Attempt, progress: Progress) -> tuple[Diagnosis | None, list[Edit]]:
    """What ails a record, and the edit behind each explanation.

    There is a diagnosis only for a refused line, or for scores that the table counted otherwise.
    """
    fault, lines, referee = read.fault, read.lines, read.draft.referee
    if isinstance(fault, IllegalMove):
        at = next(index for index, line in enumerate(lines) if line.number == fault.line)
        complaint = " ".join([fault.move, *(each.message for each in fault.refusals)])
    elif fault is None and (remarks := count_remarks(referee)):
        at, complaint = len(lines), " ".join(remarks)
    else:
        return None, []
    search = Search(referee.game, referee.setup, lines, read.waivers, at, complaint)
    if fault:
        diagnosis, fits = _of_refusal(search, fault, progress)
    elif search.as_written.miscounts:
        diagnosis, fits = _of_miscount(search, progress)
    else:
        return None, []
    summary = diagnosis.summary
    if search.gave_up:
        summary += " The search gave up before it had tried every edit."
    diagnosis = structs.replace(
        diagnosis,
        summary=summary,
        explanations=tuple(_explanation(fit, lines) for fit in fits[:BEST]),
        others=len(fits[BEST:]),
        tried=search.tried,
        gave_up=search.gave_up,
    )
    return diagnosis, [fit.edit for fit in fits[:BEST]]


def amendment_for(edit: Edit, read: Attempt) -> Amendment | None:
    """The act that tells `audit` of an edit. It quotes nothing that the table did not see."""
    told = [each for each in read.draft.told if each.verb != "amend"]
    if not told:
        return None
    numbers = [each.number for each in edit.new] or [n for n in read.events if n >= edit.line]
    event = min((read.events[n] for n in numbers if n in read.events), default=told[-1].event)
    is_secret = any(UNKNOWN in each.text for each in told[event - 1 :][: len(edit.new) + 1])
    old, new = (f"'{_text(part)}'" for part in (edit.old, edit.new))
    what = {
        "replace": "was mended" if is_secret else f"read {old}, and was taken as {new}",
        "insert": "was missing, and was filled in" + ("" if is_secret else f" as {new}"),
        "delete": "was left out",
        "swap": "and the next changed places",
    }
    return Amendment(event, f"a slip in the transcript: line {edit.line} {what[edit.kind]}")


def _of_refusal(
    search: Search, fault: IllegalMove, progress: Progress
) -> tuple[Diagnosis, list[Fit]]:
    """A foul is a rival to the edits if the record then gets as far as with any of them."""
    foul, waivers = None, list[str]()
    if all(each.waivable for each in fault.refusals):
        foul, waivers = search.with_waivers(each.rule for each in fault.refusals)
        foul = foul if search.gets_on(foul) else None
    fits = search.run(progress, explained=foul is not None and foul.faults == (0, 0))
    if foul and fits and fits[0].outcome.faults < foul.faults:
        foul = None
    if foul and (not fits or foul.left < fits[0].outcome.left):
        summary = "This looks like a foul: play goes on from it, and no slip was found instead."
        return Diagnosis("foul", summary, waivers=tuple(waivers)), []
    if foul:
        summary = "A foul fits, and so does a slip in the record. Ask the table which it was."
        return Diagnosis("either", summary, waivers=tuple(waivers)), fits
    if fits and fault.evidence and not waivers:
        summary = "A slip in the record fits, and so does cheating with the unseen pieces."
        return Diagnosis("either", f"{summary} Ask the table which it was."), fits
    rival = " If it stood as a foul, the rest would not fit." if waivers else ""
    if fits:
        return Diagnosis("slip", f"This looks like a slip in the record.{rival}"), fits
    return Diagnosis("unknown", f"No one slip was found that lets play go on.{rival}"), []


def _of_miscount(search: Search, progress: Progress) -> tuple[Diagnosis, list[Fit]]:
    if fits := search.run(progress):
        summary = "The table may have miscounted, but a slip in the record gives just its scores."
        return Diagnosis("either", f"{summary} Ask the table which it was."), fits
    summary = "The table may have miscounted: no one slip was found that gives its scores."
    return Diagnosis("unknown", summary), []


def _explanation(fit: Fit, lines: Sequence[PlayLine]) -> Explanation:
    edit, mended = fit.edit, fit.edit.applied(lines)
    was = _text([line for line in lines if line.number == edit.line])
    text = _text([line for line in mended if line.number == edit.line])
    kind = edit.kind
    if kind == "insert":
        text = _text(edit.new)
        sentence = f"Line {edit.line} is missing: '{text}'"
    elif kind == "delete" and len(edit.old) == sum(line.number == edit.line for line in lines):
        text = _text(edit.old)
        why = "repeats the one before" if edit.is_doubled(lines) else "does not belong"
        sentence = f"Line {edit.line} {why}: '{text}'"
    elif kind == "swap" and (other := edit.new[0].number) != edit.line:
        text = _text([line for line in edit.new if line.number == other])
        sentence = f"Lines {edit.line} and {other} are swapped: '{text}' comes first"
    else:
        kind, sentence = "replace", f"Line {edit.line} should read '{text}', not '{was}'"
    if fit.also[4:]:
        sentence += f". It fits at {len(fit.also)} other lines too"
    elif fit.also:
        sentence += f". It fits at line {listed(map(str, fit.also), 'or')} too"
    stops_at = mended[-fit.outcome.left].number if fit.outcome.left else None
    if stops_at:
        sentence += f". Play then goes on to another fault, at line {stops_at}"
    elif fit.outcome.miscounts:
        sentence += ". The scores are then not those that the table counted"
    return Explanation(edit.line, kind, text, f"{sentence}.", tuple(fit.also), stops_at)


def _text(lines: Sequence[PlayLine]) -> str:
    """Events as one line of a transcript has them."""
    parts = []
    for is_draw, run in groupby(lines, lambda line: isinstance(line, DrawLine)):
        first, *rest = run
        if is_draw:
            outcomes = (line.outcome or UNKNOWN for line in rest if isinstance(line, DrawLine))
            parts.append(", ".join([line_text(first), *outcomes]))
        else:
            parts += [f"{m.seat}: {m.text}" for m in (first, *rest) if isinstance(m, MoveLine)]
    return "; ".join(parts)
