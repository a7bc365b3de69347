"""Every line of a file at once: replaying the whole tree, and listing its branches."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from tabletrace.engine.record.entries import Amendment, Entry, Undo, entry_of
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import FAULTS, setup_of, unplayable
from tabletrace.engine.record.referee import Referee
from tabletrace.events.envelope import Event
from tabletrace.events.store import open_store
from tabletrace.events.tree import Tree


class Branch(Struct, frozen=True):
    """A named line. It parts from the older branch `parent` after `fork_event`."""

    name: str
    event: int
    turn: int
    over: bool
    receipt: str
    parent: str | None
    fork_event: int | None
    fork_turn: int | None
    abandoned: int
    """How many lines it has given up, by undo or amendment."""


class TreeWalk:
    """Replays each event of a tree once, sharing the work that its lines have in common."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.current = next(iter(tree.events.values()))
        """The event in hand, which is the bad one if the walk fails."""
        self._children = defaultdict(list)
        for child, parent in tree.parents.items():
            self._children[parent].append(tree.events[child])

    def __iter__(self) -> Iterator[tuple[Event, Entry | None, Referee]]:
        """Each event, with its entry and the referee just after it. The set-up has no entry."""
        game, setup = setup_of(self.current)
        try:
            referee = Referee(game, setup)
            yield self.current, None, referee
            waiting = self._forks(self.current, referee)
            while waiting:
                self.current, referee = waiting.pop()
                entry = entry_of(self.current)
                self.before(entry, referee)
                referee.apply(entry)
                yield self.current, entry, referee
                waiting += self._forks(self.current, referee)
        except FAULTS as error:
            raise unplayable(self.current.number, error) from error

    def before(self, entry: Entry, referee: Referee) -> None:
        """Called just before `entry` is applied."""

    def _forks(self, event: Event, referee: Referee) -> list[tuple[Event, Referee]]:
        children = self._children[event.hash]
        return [(child, referee.copy() if n else referee) for n, child in enumerate(children)][::-1]


def branch_names(record: Record) -> list[str]:
    """The names alone, oldest first. Every link is checked, and nothing is replayed."""
    with open_store(record.path) as store:
        return list(store.tree().heads)


def branches(record: Record) -> list[Branch]:
    """The file's branches, oldest first."""
    with open_store(record.path) as store:
        tree = store.tree()
    standing: dict[str, tuple[int, bool, int]] = {"": (0, False, 0)}
    for event, entry, referee in TreeWalk(tree):
        given_up = standing[tree.parents[event.hash]][2] + isinstance(entry, Undo | Amendment)
        standing[event.hash] = referee.match.turn, referee.match.over, given_up
    owners: dict[str, str] = {}
    listed = []
    for name, head in tree.heads.items():
        shared = None
        for event in tree.ancestry(head):
            if owners.setdefault(event.hash, name) != name:
                shared = event
                break
        turn, over, given_up = standing[head]
        listed.append(
            Branch(
                name, tree.events[head].number, turn, over, head,
                parent=owners[shared.hash] if shared else None,
                fork_event=shared.number if shared else None,
                fork_turn=standing[shared.hash][0] if shared else None,
                abandoned=given_up,
            )
        )  # fmt: skip
    return listed
