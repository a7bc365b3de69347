"""All the checks on one file, and their findings sorted by the branch that they concern."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from tabletrace.engine.arbiter.verify.draws import check_draws
from tabletrace.engine.arbiter.verify.evidence import Evidence, Finding, Node, reach
from tabletrace.engine.arbiter.verify.play import PlayCheck
from tabletrace.engine.arbiter.verify.rows import check_rows, ends
from tabletrace.engine.arbiter.verify.setup import check_setup_event
from tabletrace.engine.arbiter.verify.times import check_times
from tabletrace.engine.arbiter.verify.undos import check_copied_undos, check_undos
from tabletrace.engine.arbiter.verify.witness import Witness
from tabletrace.engine.core.entries import Amendment
from tabletrace.engine.core.views import Viewer
from tabletrace.engine.kit.errors import unknown
from tabletrace.engine.kit.text import listed
from tabletrace.engine.record.payloads import setup_of
from tabletrace.events.envelope import Event
from tabletrace.events.store import open_store

_EVENTS_NAMED = 4


class Group(Struct, frozen=True):
    """The `first` of some like findings, and the events of a branch that they concern."""

    first: Finding
    events: tuple[int, ...]
    branch: str
    abandoned: bool

    @property
    def text(self) -> str:
        numbers = [str(number) for number in self.events[:_EVENTS_NAMED]]
        if more := self.events[_EVENTS_NAMED:]:
            numbers.append(f"{len(more)} more")
        line = f"a line that {self.branch} gave up" if self.abandoned else self.branch
        return f"Event{'s' if numbers[1:] else ''} {listed(numbers)} of {line}: {self.first.text}."


class Inspection:
    """A file whose chain holds. Its events are told as the table sees them, or as one viewer."""

    def __init__(self, path: Path, seat: str | None = None, reveal: bool = False) -> None:
        with open_store(path) as store:
            self.tree = store.tree()
            store.check_pages()
        self.guarded, self._salt = store.guarded, store.salt
        game, setup = setup_of(self.tree.root)
        self.evidence = Evidence(game, setup)
        self._play = PlayCheck(self.tree, self.evidence, Viewer(seat and setup.seat(seat), reveal))

    @property
    def in_hand(self) -> Event:
        """The event at which `run` has raised."""
        return self._play.current

    def run(self, witness: Witness | None = None) -> None:
        """Raises BrokenLog at an event past which the file cannot be followed."""
        evidence, rows = self.evidence, self.tree.moves
        if witness:
            witness.begin(self)
        self._play.run(witness)
        check_setup_event(evidence, evidence.nodes[self.tree.root.hash], self._salt)
        check_rows(evidence, rows)
        displaced = check_undos(evidence, set(ends(evidence, rows)))
        if any(isinstance(node.entry, Amendment) for node in evidence.written):
            from tabletrace.engine.arbiter.verify.amendments import check_amendments

            check_amendments(evidence)
        check_copied_undos(evidence, displaced)
        check_draws(evidence)
        check_times(evidence)

    def head(self, branch: str) -> Node:
        if branch not in self.evidence.heads:
            raise unknown("branch", branch, self.evidence.heads)
        return self.evidence.heads[branch]

    def places(self, first: str) -> dict[Node, tuple[str, bool]]:
        """A branch that leads to each event, by preference `first`, and if it gave the event up."""
        heads = {first: self.head(first)} | self.evidence.heads
        places, known = dict[Node, tuple[str, bool]](), set[Node]()
        for name, head in heads.items():
            line = set(takewhile(lambda node: node not in known, head.back()))
            places |= {node: (name, node not in line) for node in reach(head, known)}
        return places

    def grouped(self, findings: Sequence[Finding], branch: str) -> list[Group]:
        """The findings, with those that say the same of one branch's events taken together."""
        places = self.places(branch) if findings else {}
        alike = defaultdict[tuple[str, str, bool], list[Finding]](list)
        for finding in findings:
            alike[finding.text, *places[finding.node]].append(finding)
        return [
            Group(same[0], tuple(sorted({each.node.number for each in same})), name, abandoned)
            for (text, name, abandoned), same in alike.items()
            # What holds of a branch mostly holds of the lines that it gave up as well.
            if not (abandoned and (text, name, False) in alike)
        ]
