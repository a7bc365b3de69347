"""The verdict on a whole file."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from tabletrace.engine.arbiter.verify.inspection import Inspection
from tabletrace.engine.arbiter.verify.receipts import account_for, locate
from tabletrace.engine.arbiter.verify.witness import Witness
from tabletrace.engine.core.entries import Decided
from tabletrace.engine.inputs.text import PathLike
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import plural
from tabletrace.engine.projections.flags import Flag, setup_flags
from tabletrace.engine.record.receipts import ReceiptCheck, check_receipt
from tabletrace.events.envelope import Event
from tabletrace.events.errors import BrokenLog, FileError

_DRAW_REMARKS = {
    "table": "typed in from the table",
    "reapplied": "carried over from an earlier line",
    "inferred": "inferred from the play",
    "uncertain": "inferred where other answers fit as well",
}


class Waiver(Struct, frozen=True):
    event: int
    turn: int
    seat: Seat
    rules: tuple[str, ...]
    reason: str


class Verdict(Struct):
    """What `verify` found. Where the log is at fault, `event` is the first bad one.

    `waivers` and `remarks` are about the branch that was asked for. `flags` are about the whole
    file, and leave it `ok`. Their texts are among the remarks too.
    """

    file: str
    ok: bool = False
    readable: bool = True
    problem: str | None = None
    event: int | None = None
    game: str | None = None
    events: int = 0
    branches: int = 0
    head: str | None = None
    waivers: list[Waiver] = []
    remarks: list[str] = []
    receipt: ReceiptCheck | None = None
    flags: list[Flag] = []


def verify(
    path: PathLike,
    *,
    receipt: str | None = None,
    branch: str = "main",
    receipts: Sequence[str] = (),
) -> Verdict:
    """Check every line of a file. A bad file gives a verdict, not an exception.

    It fails what no command could have written, and flags what it cannot vouch for. With
    `receipt`, the verdict is good only if that hash lies on `branch`. Each of the `receipts`, which
    were kept as the game went on, may also lie on a line that `branch` gave up.
    """
    wanted = None if receipt is None else check_receipt(receipt)
    return judge(path, wanted, branch, kept=list(map(check_receipt, receipts)))


def judge(
    path: PathLike,
    wanted: str | None,
    branch: str,
    witness: Witness | None = None,
    reveal: bool = False,
    kept: Sequence[str] = (),
) -> Verdict:
    """The verdict, from a replay that a `witness` may follow."""
    verdict = Verdict(str(path))
    try:
        inspection = Inspection(Path(path), reveal=reveal)
        if fault := _first_fault(inspection, witness):
            event, problem = fault
            return _failed(verdict, event.number, _branch_of(inspection, event), problem)
        _report(verdict, inspection, branch)
    except BrokenLog as error:
        return _failed(verdict, error.event, "", error.problem)
    except (FileError, InputError) as error:
        verdict.problem, verdict.readable = str(error), False
        return verdict
    verdict.receipt = None if wanted is None else locate(inspection, wanted, branch)
    verdict.ok = verdict.receipt is None or verdict.receipt.place == "on-branch"
    if kept:
        were_held, words = account_for(inspection, kept, branch)
        verdict.ok &= were_held
        verdict.remarks.append(words)
    return verdict


def _first_fault(inspection: Inspection, witness: Witness | None) -> tuple[Event, str] | None:
    last = []
    try:
        inspection.run(witness)
    except BrokenLog as error:
        last = [(inspection.in_hand, error.problem)]
    faults = [
        (each.node.event, each.text) for each in inspection.evidence.findings if not each.flag
    ]
    places = {known: place for place, known in enumerate(inspection.tree.events)}
    return min(faults + last, key=lambda fault: places[fault[0].hash], default=None)


def _branch_of(inspection: Inspection, event: Event) -> str:
    """Names the oldest branch that holds an event, if there are several branches."""
    tree = inspection.tree
    heads, below = tree.heads, {event.hash}
    for child, parent in tree.parents.items():
        if parent in below:
            below.add(child)
    names = [name for name, head in heads.items() if head in below]
    return f" of branch {names[0][:80]}" if names and len(heads) > 1 else ""


def _failed(verdict: Verdict, event: int, where: str, problem: str) -> Verdict:
    verdict.problem, verdict.event = f"Event {event}{where} is the first bad one: {problem}.", event
    return verdict


def _report(verdict: Verdict, inspection: Inspection, branch: str) -> None:
    evidence, head = inspection.evidence, inspection.head(branch)
    verdict.game, verdict.head = evidence.game.name, head.event.hash
    verdict.events, verdict.branches = len(evidence.nodes), len(evidence.heads)
    line = head.after(0)
    verdict.waivers = [
        Waiver(node.number, node.told.turn, entry.seat, entry.waive, entry.reason)
        for event in line
        for node, entry in [*event.exposes, (event, event.entry)]
        if isinstance(entry, Decided) and entry.waive
    ]
    verdict.flags = setup_flags(evidence.game, evidence.setup) + [
        Flag(group.first.flag, group.text, group.branch, group.events, group.abandoned)
        for group in inspection.grouped(evidence.findings, branch)
        if group.first.flag
    ]
    if not inspection.guarded:
        verdict.flags.append(Flag("guards", "The file's append-only guards were removed."))
    answered = Counter(node.told.by for node in line)
    for by, remark in _DRAW_REMARKS.items():
        if answered[by]:
            verdict.remarks.append(f"{plural(answered[by], 'draw')} {remark}.")
    if acts := sum(node.event.kind == "arbiter" for node in line):
        verdict.remarks.append(f"{plural(acts, 'act')} of the arbiter: see `tt audit`.")
    verdict.remarks += [flag.text for flag in verdict.flags]
