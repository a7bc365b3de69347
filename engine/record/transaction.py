"""The lock under which a command reads a branch and adds to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from tabletrace.engine.kit.errors import Declined
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.history import History, history_in
from tabletrace.engine.record.receipts import check_receipt
from tabletrace.events.store import Store, open_store


@contextmanager
def writing(record: Record, expect: str | None = None) -> Iterator[tuple[Store, History]]:
    """Lock the file and read the branch. With `expect`, its head must have that receipt."""
    with open_store(record.path, write=True) as store:
        history = history_in(store, record)
        if expect is not None and not history.events[-1].hash.startswith(check_receipt(expect)):
            raise Declined(
                f"The head of {record.branch} is not the one you expected: it is now event"
                f" {history.events[-1].number}. Look at the table again; nothing was written."
            )
        yield store, history
