"""Finding a receipt, and saying what has changed since it was handed out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tabletrace.engine.arbiter.verify.evidence import Node
from tabletrace.engine.arbiter.verify.inspection import Inspection
from tabletrace.engine.core.entries import Amendment, Decided, Drew, Note
from tabletrace.engine.kit.text import listed, plural
from tabletrace.engine.record.receipts import SHORTEST, Alteration, ReceiptCheck


def locate(inspection: Inspection, receipt: str, branch: str) -> ReceiptCheck:
    nodes, head = inspection.evidence.nodes, inspection.head(branch)
    node = next((each for known, each in nodes.items() if known.startswith(receipt)), None)
    if node is None:
        return ReceiptCheck(
            "absent",
            "The receipt is not in this file, which is another game, rewritten or cut short.",
        )
    number, turn = node.number, node.told.turn
    opening = f"The receipt is event {number}, turn {turn} of"
    name, abandoned = inspection.places(branch)[node]
    if name != branch:
        message = f"{opening} branch {name}, and is not on {branch}."
        return ReceiptCheck("other-branch", message, number, turn)
    if abandoned:
        changes = tuple(_changes(node, head))
        message = f"{opening} a line that {branch} abandoned. {_summary(changes)} See `tt audit`."
        return ReceiptCheck("abandoned", message, number, turn, changes=changes)
    events, turns = head.number - number, head.told.turn - turn
    after = f"{plural(events, 'event')} and {plural(turns, 'turn')} follow"
    message = f"{opening} {branch}; {after if events else 'it is the head'}."
    return ReceiptCheck("on-branch", message, number, turn, events, turns)


def account_for(inspection: Inspection, receipts: Sequence[str], branch: str) -> tuple[bool, str]:
    """Whether the branch has held each of these receipts in its time, and that in words."""
    places = [locate(inspection, each, branch).place for each in receipts]
    count = plural(len(receipts), "receipt")
    lost = [
        receipt
        for receipt, place in zip(receipts, places, strict=True)
        if place in ("absent", "other-branch")
    ]
    if lost:
        return False, (
            f"Of the {count}, {branch} never held {len(lost)}, such as {lost[0][:SHORTEST]}."
            " The file is another game, rewritten or cut short."
        )
    if undone := places.count("abandoned"):
        return True, (
            f"Of the {count}, {branch} holds {len(receipts) - undone}, and gave up {undone}"
            " by an undo or an amendment: see `tt audit`."
        )
    return True, f"Of the {count}, {branch} holds every one."


def _changes(receipt: Node, head: Node) -> Iterator[Alteration]:
    """How the line up to `receipt` differs from what has become of it on the way to `head`."""
    from difflib import SequenceMatcher

    shared = receipt.parting(head).number
    old, new = receipt.after(shared), head.after(shared)
    places = {node: place for place, node in enumerate(old)}
    # Each new event as the place of the old one that it stands for, or as -1.
    origins = [
        min((places[each] for each in node.forerunners() if each in places), default=-1)
        for node in new
    ]
    while origins and origins[-1] < 0:
        origins.pop()
    matcher = SequenceMatcher(None, range(len(old)), origins, autojunk=False)
    for verb, start, end, new_start, new_end in matcher.get_opcodes():
        before, after = old[start:end], new[new_start:new_end]
        if verb == "equal":
            for was, now in zip(before, after, strict=True):
                if _content(was) != _content(now):
                    yield Alteration(was.number, now.number, _text(was), _text(now))
        else:
            yield from (Alteration(was.number, None, _text(was), None) for was in before)
            yield from (Alteration(None, now.number, None, _text(now)) for now in after)


def _content(node: Node) -> object:
    """What an event says, less what follows from its being a copy on another line."""
    entry = node.entry
    if isinstance(entry, Drew):
        return entry.source, entry.to, entry.outcome
    return type(entry) if isinstance(entry, Note | Amendment) else entry


def _text(node: Node) -> str:
    told = node.told
    waiver = f" ! waive {' '.join(told.waived)}" if told.waived else ""
    return f"{told.actor}: {told.text}{waiver}" if isinstance(node.entry, Decided) else told.text


def _summary(changes: Sequence[Alteration]) -> str:
    if not changes:
        return "Up to there the record reads the same again."
    phrases = [_phrase(each) for each in changes if each.after]
    if gone := [each.event for each in changes if each.event and not each.after]:
        phrases.append(f"{_spans(gone)} {'are' if gone[1:] else 'is'} gone")
    return f"Up to there {'only ' if len(changes) == 1 else ''}{'; '.join(phrases)}."


def _phrase(change: Alteration) -> str:
    if change.before is None:
        return f"event {change.now}, '{change.after}', is new"
    if change.before == change.after:
        return f"event {change.event} differs, in a secret part of '{change.after}'"
    return f"event {change.event} differs: '{change.before}' is now '{change.after}'"


def _spans(numbers: Sequence[int]) -> str:
    """`event 4`, `events 4 to 9 and 12`."""
    spans = []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        spans.append(f"{first} to {rest[-1]}" if rest else str(first))
    return f"{'events' if numbers[1:] else 'event'} {listed(spans)}"
