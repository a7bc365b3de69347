"""Every act of the arbiter on a branch, with its reason, fit to hand to the players."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from tabletrace.engine.arbiter.verify.evidence import Evidence, Finding, Node, reach
from tabletrace.engine.arbiter.verify.inspection import Inspection
from tabletrace.engine.arbiter.wording import Wording
from tabletrace.engine.core.entries import (
    Adjudication,
    Amendment,
    Correction,
    Decided,
    Note,
    Tagging,
    Undo,
    is_guessed,
)
from tabletrace.engine.core.guesses.revisions import as_revised
from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.notation import parse_move
from tabletrace.engine.core.referee import replayed
from tabletrace.engine.kit.text import listed
from tabletrace.engine.projections.flags import setup_flags
from tabletrace.engine.record.handle import Record

_ACTS: dict[type, str] = {
    Decided: "waiver",
    Undo: "undo",
    Amendment: "amendment",
    Correction: "correction",
    Adjudication: "adjudication",
    Note: "note",
    Tagging: "tag",
}


class AuditLine(Struct, frozen=True):
    """One act. Only a `waiver` records a broken rule; an `amendment` mends the record.

    An act that was later taken back is `abandoned`, and is numbered as on its own line. A `fault`
    is an event that no command could have written, and a `flag` is what `verify` calls one.
    An adjudication may cite one of the `rules`, and like a note it may be `about` an event.
    """

    event: int
    turn: int
    time: str
    act: str
    text: str
    reason: str
    rules: tuple[str, ...] = ()
    abandoned: bool = False
    about: int | None = None


def audit(record: Record) -> list[AuditLine]:
    """The waivers, undos, amendments, corrections, adjudications, notes and tags, in order.

    Before them stand the branch's faults and flags, other than those of a listed act or a clock.
    """
    inspection = Inspection(record.path, record.seat, record.reveal)
    inspection.run()
    return [line for _, line in audited(inspection, record.branch)]


def audited(inspection: Inspection, branch: str) -> Iterator[tuple[Node, AuditLine]]:
    """The audit of a file that has been inspected, each line with its event."""
    evidence, head = inspection.evidence, inspection.head(branch)
    acts, reached = dict(_acts(head)), set(reach(head, set()))
    of_acts, others = defaultdict[Node, list[Finding]](list), list[Finding]()
    for finding in evidence.findings:
        if finding.node in reached and finding.flag != "time":
            is_listed = finding.node in acts and _is_act(finding.node)
            (of_acts[finding.node] if is_listed else others).append(finding)
    for flag in setup_flags(evidence.game, evidence.setup):
        yield head.at(0), _line(head.at(0), "flag", flag.text)
    for group in inspection.grouped(others, branch):
        act = "flag" if group.first.flag else "fault"
        yield group.first.node, _line(group.first.node, act, group.text, group.abandoned)
    words = Wording(evidence)
    for node, abandoned in acts.items():
        for earlier, foul in node.exposes:
            yield earlier, _exposed(words, node, earlier, foul, abandoned)
        if _is_act(node):
            line = _act_line(words, node, abandoned, of_acts[node])
            stands = line.act == "waiver" and not abandoned
            if stands and (rules := _unproved(evidence, head, node)):
                doubt = f"The record as it stands does not prove the breach of {listed(rules)}"
                line = structs.replace(line, text=f"{line.text}. {doubt}")
            yield node, line


def _acts(head: Node) -> Iterator[tuple[Node, bool]]:
    """The acts, each undo just after those that it took back, and whether they were taken back."""
    opened = set[Node]()
    waiting = [(node, False) for node in reversed(head.after(0))]
    while waiting:
        node, abandoned = waiting.pop()
        entry = node.entry
        if isinstance(entry, Undo) and node.given_up and node not in opened:
            opened.add(node)
            waiting.append((node, abandoned))
            for lost in reversed(node.given_up.after(entry.event)):
                # An amendment that was carried over the undo is told on the line that goes on.
                if not (isinstance(lost.entry, Amendment) and lost.entry.event <= entry.event):
                    waiting.append((lost, True))
        elif _is_act(node) or node.exposes:
            yield node, abandoned


def _is_act(node: Node) -> bool:
    return node.event.kind == "arbiter" or bool(node.told.waived)


def _unproved(evidence: Evidence, head: Node, node: Node) -> list[str]:
    """The rules waived for a move that it breaks only if the unseen pieces fell a certain way.

    The arbiter may have known more than the record, or the proof was since amended or undone.
    """
    foul, entries = node.entry, head.entries()
    assert isinstance(foul, Decided)
    if not any(map(is_guessed, entries)) or (move := parse_move(evidence.game, foul.move)) is None:
        return []
    from tabletrace.engine.inference.questions import judge

    referee = replayed(evidence.game, evidence.setup, entries, node.number - 1)
    judgement = judge(referee, as_revised(entries)[0], Choice(foul.seat, move))
    proved = [each.rule for each in judgement.refusals] if judgement else foul.waive
    return [rule for rule in foul.waive if rule not in proved]


def _exposed(words: Wording, later: Node, node: Node, foul: Decided, abandoned: bool) -> AuditLine:
    """A foul that nobody could see until a `later` event."""
    text = f"{words.foul(node, foul)}. It came out at event {later.number}"
    line = _line(node, "waiver", text, abandoned)
    return structs.replace(line, reason=foul.reason, rules=foul.waive)


def _act_line(
    words: Wording, node: Node, abandoned: bool, findings: Sequence[Finding]
) -> AuditLine:
    if faults := [each.text for each in findings if not each.flag]:
        text = f"'{node.told.text}' is not as any command writes it: {'; '.join(faults)}"
        return _line(node, "fault", text, abandoned)
    text = words.act(node, in_doubt=bool(findings))
    text += "".join(f". FLAG: {each.text}" for each in findings)
    entry = node.entry
    line = _line(node, _ACTS[type(entry)], text, abandoned)
    if isinstance(entry, Adjudication):
        return structs.replace(line, about=entry.event, rules=(entry.rule,) if entry.rule else ())
    if isinstance(entry, Note):
        return structs.replace(line, about=entry.event)
    return structs.replace(line, rules=node.told.waived)


def _line(node: Node, act: str, text: str, abandoned: bool = False) -> AuditLine:
    told = node.told
    return AuditLine(told.event, told.turn, node.event.time, act, text, told.reason, (), abandoned)
