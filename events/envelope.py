"""An event as it is stored, and the hash that links it to its parent."""

import time
from hashlib import sha256

from msgspec import Struct


class Event(Struct, frozen=True, gc=False):
    """`number` counts along the line from 0. `payload` is JSON; `digest` may be empty."""

    number: int
    kind: str
    actor: str
    time: str
    payload: str
    digest: str
    hash: str


def seal(
    salt: str, parent: Event | None, kind: str, actor: str, payload: str, digest: str, when: str
) -> Event:
    """A new child of `parent`, or the first event of a file."""
    number, link = (parent.number + 1, parent.hash) if parent else (0, "")
    fields = kind, actor, when, payload, digest
    return Event(number, *fields, _hash(salt, link, *fields))


def is_sealed(salt: str, link: str, event: Event) -> bool:
    """Whether `event` is just as it was written under the parent whose hash is `link`."""
    try:
        found = _hash(salt, link, event.kind, event.actor, event.time, event.payload, event.digest)
    except TypeError:
        return False
    return found == event.hash


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def _hash(*fields: str) -> str:
    # No field holds a line break, so the joined text splits in one way only.
    return sha256("\n".join(fields).encode()).hexdigest()
