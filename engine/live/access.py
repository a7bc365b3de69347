"""Permissions: a watcher, a player and a recorder, each able to do only what that person may."""

import re
from collections.abc import Sequence
from pathlib import Path

from tabletrace.engine.arbiter.page import render_page
from tabletrace.engine.bots.loading import BotLike, load_bot
from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.fork import fork
from tabletrace.engine.commands.step import step
from tabletrace.engine.commands.typed import approve_typed
from tabletrace.engine.commands.undo import undo
from tabletrace.engine.core.entries import (
    UNKNOWN,
    Act,
    Amendment,
    Correction,
    Decided,
    Drew,
    Entry,
    Sighting,
    Undo,
)
from tabletrace.engine.core.match import Choice
from tabletrace.engine.core.notation import parse_move
from tabletrace.engine.core.reading.moves import read_action, read_move, seat_named_first
from tabletrace.engine.core.referee import Approved, Referee
from tabletrace.engine.core.views import ARBITER, CHANCE, ONLOOKER, Viewer
from tabletrace.engine.inputs import limits
from tabletrace.engine.inputs.text import fold
from tabletrace.engine.kit.errors import Declined, IllegalMove, InputError
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.live.screen import Screen, screen
from tabletrace.engine.live.story import Feed, Story
from tabletrace.engine.record.history import History

_RECORDED = re.compile(r"(draw|shown|scores?)\b|\?")
_STALE = "The game has moved on since that choice was offered. Nothing was played."


class Forbidden(Declined):
    """That is not this person's to do, wherever the game stands."""


class Watcher:
    """Sees what the whole table sees, and changes nothing."""

    _viewer = ONLOOKER

    def __init__(self, feed: Feed) -> None:
        self._feed = feed

    def screen(self, *, fresh: bool = True) -> Screen:
        """The game now. Unless `fresh`, the file is not read again."""
        story = self._feed.read() if fresh else self._feed.story
        with story.lock:
            shown = screen(story, self._viewer)
        shown.decision = self._token(story)
        shown.last_move, shown.may_take_back = self._last_move(story)
        return shown

    def pieces(self) -> dict[str, str]:
        """What each card and tile of this box does, by name."""
        head = self._feed.story.history.start()
        return {
            each.name: each.text for each in head.game.describe_pieces(head.match.view(ONLOOKER))
        }

    def page(self) -> str:
        """The game so far as one web page."""
        record = self._feed.record
        seen = record.revealed() if self._viewer.reveal else record.seen_by(self._viewer.seat)
        return render_page(seen, other_branches=False)

    def file(self) -> bytes:
        """A finished game as a file of its own, in which every receipt can be checked."""
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            copy = fork(self._feed.record, output=Path(folder, "game.db"))
            if not copy.table.over:
                raise Forbidden("The file holds every secret, so it is given out after the end.")
            return copy.record.path.read_bytes()

    def play(self, move: str, decision: str | None = None) -> None:
        raise Forbidden("A watcher makes no move.")

    def check(self, move: str) -> None:
        raise Forbidden("A watcher makes no move.")

    def take_back(self, event: int) -> None:
        """Undo the screen's `last_move`, if it `may_take_back`."""
        story = self._feed.read()
        reason = self._reason(story)
        if self._last_move(story) != (event, True):
            raise Declined("That move cannot be taken back now, unless the table agrees.")
        undo(self._feed.record, f"before event {event}", reason=reason, expect=story.head.receipt)
        self._feed.read()

    def _token(self, story: Story) -> str | None:
        return None

    def _last_move(self, story: Story) -> tuple[int | None, bool]:
        return None, False

    def _reason(self, story: Story) -> str:
        """What the log says of a move that this person takes back."""
        raise Forbidden("A watcher has no move to take back.")


class Player(Watcher):
    """Sees one seat's secrets, and makes that seat's moves."""

    def __init__(self, feed: Feed, seat: Seat) -> None:
        super().__init__(feed)
        self._seat, self._viewer = seat, Viewer(seat)

    @property
    def seat(self) -> Seat:
        return self._seat

    def play(self, move: str, decision: str | None = None) -> None:
        """Make a move. With a screen's `decision`, it answers only that one, and only once."""
        record = self._feed.record
        with self._feed.writing() as (store, story):
            history = story.history
            self._require_own(story, move)
            if decision is not None and decision != self._token(story):
                if _was_answered(story, self._viewer, decision, move):
                    return
                raise Declined(_STALE)
            draft = Draft.resume(history, history.at())
            draft.enact(self._approve(draft, move))
            draft.append(store, record)
        self._feed.follow(History(record, history.salt, draft.format, draft.events))

    def check(self, move: str) -> None:
        """Raise what `play` would, and play nothing."""
        story = self._feed.read()
        self._require_own(story, move)
        self._approve(Draft.resume(story.history, story.history.at()), move)

    def choose(self, bot: BotLike, seed: str = "0") -> str:
        """The move that a bot would make for this seat. The file is not locked while it thinks."""
        head = self._feed.read().history.at()
        if self._seat not in head.match.decisions:
            raise Declined(f"{self._seat} has no decision pending.")
        return str(load_bot(bot).move(head.match, self._seat, seed, head.event))

    def _require_own(self, story: Story, typed: str) -> None:
        setup = story.head.setup
        if len(typed) > limits.MOVE_CHARS:
            raise InputError(f"A move is at most {limits.MOVE_CHARS} characters long.")
        text = fold(typed)
        is_named = setup.find_seat(text.partition(":")[0]) is not None
        if _RECORDED.match(text) and not (is_named or read_move(story.head.game, setup, text)):
            raise Forbidden("Only the recorder enters what was drawn or seen.")
        if (named := seat_named_first(setup, text)) and named[0] != self._seat:
            raise Forbidden(f"This is {self._seat}'s seat, and cannot move for {named[0]}.")

    def _approve(self, draft: Draft, typed: str) -> Approved:
        match = draft.referee.match
        others = {*match.setup.seats, CHANCE} - {self._seat}
        # Whether a word is taken for a draw depends on what the pile holds.
        if match.draw or match.over:
            raise IllegalMove(typed, [match.not_pending(self._seat)])
        # A page sends a listed move, which spares learning this table's words for looser ones.
        move = parse_move(match.game, typed)
        if move is not None and self._seat in match.decisions and move in match.moves(self._seat):
            return draft.referee.approve_move(Choice(self._seat, move))
        draft.viewer = self._viewer
        approved = approve_typed(draft, typed, self._seat, discreet=others)
        if not (isinstance(approved.entry, Decided) and approved.entry.seat == self._seat):
            raise Forbidden(f"That is not a move of {self._seat}'s.")
        return approved

    def _token(self, story: Story) -> str | None:
        since = story.pending_since(self._seat)
        return None if since is None else story.token(self._viewer, since)

    def _last_move(self, story: Story) -> tuple[int | None, bool]:
        if story.head.match.over:
            return None, False
        entries, is_free = story.history.entries, True
        for event in range(len(entries), 0, -1):
            entry = entries[event - 1]
            if _is_arbiter_s(entry):
                break
            is_free = is_free and not story.moments[event].reveals
            if isinstance(entry, Decided) and entry.seat == self._seat:
                return event, is_free
            # Another seat's move counts even once it is taken back, since it was seen.
            is_free = is_free and isinstance(entry, Undo) and entry.reason == self._reason(story)
        return None, False

    def _reason(self, story: Story) -> str:
        return f"{story.head.setup.label(self._seat)} took the move back"


class Recorder(Watcher):
    """Keeps a real table's record: every seat's moves, the draws, and fouls as they stood."""

    _viewer = ARBITER

    def play(
        self, move: str, decision: str | None = None, waive: Sequence[str] = (), reason: str = ""
    ) -> None:
        """Enter a line as `step` does. Guesses may have to give way, which can take seconds."""
        story = self._feed.read()
        if decision is not None and decision != self._token(story):
            if _was_answered(story, ONLOOKER, decision, move):
                return
            raise Declined(_STALE)
        record = self._feed.record.revealed()
        step(record, move, waive=waive, reason=reason or None, expect=story.head.receipt)

    def check(self, move: str) -> None:
        """Where pieces are guesses, only `play` can tell whether a move is legal."""
        history = self._feed.read().history
        if not (head := history.at()).has_guessed:
            approve_typed(Draft.resume(history, head), move)

    def _token(self, story: Story) -> str | None:
        return story.token(ONLOOKER, story.last_play())

    def _last_move(self, story: Story) -> tuple[int | None, bool]:
        entries = story.history.entries
        for event in range(len(entries), 0, -1):
            entry = entries[event - 1]
            if isinstance(entry, Decided | Drew | Sighting):
                return event, True
            if not isinstance(entry, Undo):
                break
        return None, False

    def _reason(self, story: Story) -> str:
        return "the recorder took the entry back"


def _is_arbiter_s(entry: Entry) -> bool:
    """Not even the whole table takes back what the arbiter has written."""
    if isinstance(entry, Decided):
        return bool(entry.waive)
    return isinstance(entry, Act) and not isinstance(entry, Undo)


def _was_answered(story: Story, viewer: Viewer, token: str, typed: str) -> bool:
    """Whether this very move has answered the decision that a token names."""
    if (since := story.event_of(viewer, token)) is None:
        return False
    for event, entry in story.history.after(since):
        if isinstance(entry, Undo | Amendment | Correction):
            return False
        is_move = isinstance(entry, Decided) and viewer.seat in (None, entry.seat)
        if is_move or (isinstance(entry, Drew) and viewer.seat is None):
            return _means(story.history.at_event(event.number - 1), typed, entry)
    return False


def _means(referee: Referee, typed: str, entry: Entry) -> bool:
    if isinstance(entry, Drew) and typed.startswith(UNKNOWN):
        return entry.by in ("uncertain", "inferred")
    seat = entry.seat if isinstance(entry, Decided) else None
    try:
        action = read_action(referee.match, typed, seat)
    except InputError:
        return False
    if isinstance(action, Choice):
        return isinstance(entry, Decided) and (action.seat, str(action.move)) == (seat, entry.move)
    return isinstance(entry, Drew) and action == entry.outcome
