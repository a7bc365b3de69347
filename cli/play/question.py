"""One question at the prompt: its screen, and whatever is typed until something is written."""

from contextlib import suppress

from tabletrace import engine
from tabletrace.cli.hints import hint_lines
from tabletrace.cli.output import complain, progress_bar, refusal_lines, say, wrapped
from tabletrace.cli.play import screen
from tabletrace.cli.play.menus import Menu
from tabletrace.cli.play.news import headlines
from tabletrace.cli.play.sitting import Sitting
from tabletrace.cli.wording import event_lines, piece_lines, tell_flags, tell_score
from tabletrace.engine import Declined, IllegalMove, InputError, LogEntry, Pending, ReasonNeeded
from tabletrace.engine.kit.text import columns

_LOG_EVENTS = 40
_LEAST_NEWS, _LEAST_MENU, _MOST_MENU = 4, 2, 8
_KEYS = {"f2": "show", "f3": "news"}
_HELP = {
    "NUMBER": "choose from the menu; an entry with ... opens a narrower one",
    "WORDS": "a move, or its first words to narrow the menu; Tab completes",
    "SEAT: MOVE": "another seat's move; `SEAT:` alone turns to that seat",
    "(nothing)": "the whole menu",
    "show [WORD]": "the whole table (F2), or the parts of it that name WORD",
    "help NAME": "what a card, a tile or a rule says",
    "find WORDS": "a tile from what is on it, or the cards that do something",
    "news": "all that the last moves changed (F3)",
    "log": "the latest events",
    "score": "the score so far",
    "hint": "the likely moves, best first",
    "rule ID": "what a rule says",
    "note TEXT": "keep a remark on the last event",
    "undo": "take back the last turn that a person played, or typed draws",
    "waive": "let the move that was just refused stand, as an arbiter",
    "quit": "leave; every move is already stored",
}
_RECORDING_HELP = {
    "3 red 2 blue": "several draws at once; `?` if you saw none, `? x3` for three",
    "shown p1: PIECES": "what a player turned face up",
    "scores: p1 72, p2 81": "the table's own count",
}
_COMMANDS = tuple(each.split()[0] for each in _HELP if each[0].islower())


class Question:
    """Asks `seat` for a move, or without one for a draw. Events from `first_new` on are news."""

    def __init__(self, sitting: Sitting, seat: str | None, first_new: int) -> None:
        self.kept: int | None = None
        """After an undo, the last event that still stands."""
        self._sitting, self._seat, self._eyes = sitting, seat, sitting.eyes(seat)
        self._table = table = engine.show(self._eyes)
        self._news = self._events_from(first_new, effects=True)
        self._draws = [] if table.to_act else engine.awaited_draws(sitting.record)
        pending = self._pending()
        self._is_guessed = bool(pending.assumptions)
        self._outcomes = [each.outcome for each in pending.moves if each.outcome]
        self._moves = [each.move for each in (*pending.moves, *pending.others) if each.seat == seat]
        if pending.others:
            self._moves.sort()
        if self._draws:
            # What a guessed pile holds is no menu for what was really drawn.
            self._moves = [] if self._is_guessed else self._outcomes
        self._menu = Menu(self._moves)
        self._refused: tuple[str, IllegalMove] | None = None

    @property
    def is_open(self) -> bool:
        """Whether there is anything to ask. A real table still shows and counts after the end."""
        if self._table.over:
            return self._sitting.terms.chance == "manual"
        return bool(self._seat or self._draws)

    def tell(self) -> None:
        """Print what matters now. The menu and the news share the rows that the rest leaves."""
        table, names = self._table, self._sitting.terms.names
        above = screen.glance_lines(self._eyes, table, self._seat) if table.to_act else []
        status = screen.draw_lines(self._draws, names) or table.status
        hints = self._hints() if self.is_open else []
        flags = [each.text for each in table.flags]
        room = self._sitting.terminal.rows - 1
        room -= len(wrapped(table.heading, *flags, *above, *status, *hints))
        menu = screen.menu_lines(self._menu, max(_LEAST_MENU, min(_MOST_MENU, room - _LEAST_NEWS)))
        news = headlines(self._news, names, self._seat, max(_LEAST_NEWS, room - len(menu)))
        say("")
        if not self._draws:
            say(table.heading, bold=True)
            tell_flags(table.flags)
        say(*above, *news)
        say(*status, bold=True)
        if table.over:
            say("")
            tell_score(engine.score(self._sitting.record))
        say(*menu, *hints)

    def ask(self) -> None:
        """Ask until something is written, or another seat is called."""
        sitting, seat = self._sitting, self._seat
        prompt = f"{sitting.label(seat) if seat else 'end' if self._table.over else 'draw'}> "
        while True:
            typed = sitting.terminal.ask(prompt, [*self._moves, *_COMMANDS], _KEYS)
            try:
                if self._answer(" ".join(typed.split())):
                    return
            except (Declined, InputError) as error:
                complain(*_explained(error))
                if engine.show(sitting.record).receipt != self._table.receipt:
                    return

    def _pending(self) -> Pending:
        record = self._sitting.record
        if not self._seat:
            return engine.moves(record) if self._draws else Pending([], [])
        return engine.moves(record if record.reveal else record.seen_by(self._seat))

    def _hints(self) -> list[str]:
        if self._table.over:
            return ["", screen.END_HINT]
        if self._draws:
            pieces = engine.find_pieces(self._sitting.record)
            nameless = [each for each in pieces if each.aspects and each.name in self._outcomes]
            return [*screen.find_hint(nameless), screen.draw_hint(self._draws)]
        return [screen.GUESSED_MOVES, screen.MOVE_HINT] if self._is_guessed else [screen.MOVE_HINT]

    def _answer(self, typed: str) -> bool:
        """Act on a line, and say whether that ends the question."""
        words, (command, _, subject) = typed.lower(), typed.partition(" ")
        item = self._menu.answer(words)
        if not typed and self._table.over:
            raise EOFError
        if not typed:
            self._narrow("")
        elif item.count > 1:
            if self._is_guessed and not typed.isdigit():
                # Where the list is a guess, what only begins a listed move may be whole.
                with suppress(InputError):
                    return self._enter(item.words)
            self._narrow(item.words)
        elif item.words in self._moves:
            return self._enter(item.words)
        elif command.lower() in _COMMANDS and not subject.startswith(":"):
            return self._obey(command.lower(), subject)
        elif typed.isdigit() and self._moves:
            complain(f"The menu runs from 1 to {len(self._menu.items)}.")
        elif typed.isdigit():
            complain("There is no menu here. Type what was drawn.")
        elif typed.endswith(":"):
            return self._call(self._sitting.terms.seat(typed[:-1].strip()))
        elif typed == "?" and self._draws:
            return self._enter(f"? x{sum(each.count for each in self._draws)}")
        else:
            return self._enter(typed)
        return False

    def _narrow(self, stem: str) -> None:
        self._menu = Menu(self._moves, stem)
        say(*self._menu.lines())

    def _call(self, seat: str) -> bool:
        if seat not in self._table.to_act or seat not in self._sitting.people:
            raise Declined(f"{self._sitting.label(seat)} has no decision to make here now.")
        self._sitting.called = seat
        return True

    def _enter(self, typed: str, waive: tuple[str, ...] = (), reason: str | None = None) -> bool:
        sitting, table = self._sitting, self._table
        line = f"{self._seat}: {typed}" if self._seat and not self._has_head(typed) else typed
        record = self._eyes if self._seat else sitting.record
        try:
            written = engine.step(record, line, waive=waive, reason=reason, expect=table.receipt)
        except IllegalMove as error:
            self._refused = typed, error
            raise
        if all(each.kind != "decision" for each in written.events):
            sitting.line_starts |= {each.event: table.event + 1 for each in written.events}
        return True

    def _has_head(self, typed: str) -> bool:
        """Whether a line says whose it is, or what: `p3: pass`, `Ben passes`, `shown p1: saw`."""
        terms, words = self._sitting.terms, typed.lower().split()
        players = [*terms.seats, *(name.lower().split()[0] for name in terms.names.values())]
        is_named = len(words) > 1 and words[0] in players
        return (":" in typed or is_named) and typed not in self._moves

    def _obey(self, command: str, subject: str) -> bool:
        """Carry out a command, and say whether it wrote to the file."""
        sitting, table, names = self._sitting, self._table, self._sitting.terms.names
        match command:
            case "help" if subject:
                say(*screen.help_lines(sitting.record, table.game, subject))
            case "find":
                sitting.terminal.page(piece_lines(engine.find_pieces(sitting.record, subject)))
            case "help":
                is_real = sitting.terms.chance == "manual"
                say(*columns((_HELP | _RECORDING_HELP if is_real else _HELP).items()))
            case "show":
                sitting.terminal.page(screen.table_lines(table, subject))
            case "news":
                sitting.terminal.page([*event_lines(self._news, names)] or ["Nothing is new."])
            case "log":
                say(*event_lines(self._events_from(table.event + 1 - _LOG_EVENTS), names))
            case "score":
                tell_score(engine.score(self._eyes))
            case "hint":
                self._hint()
            case "rule":
                rules = engine.list_rules(table.game, subject.lower() or None)
                say(*columns((each.id, each.text) for each in rules))
            case "note":
                text = subject or sitting.terminal.ask("The note: ")
                engine.note(self._eyes, text, expect=table.receipt)
            case "undo":
                self._undo()
            case "waive":
                self._waive()
            case "quit":
                raise EOFError
        return command in ("note", "undo", "waive")

    def _hint(self) -> None:
        if not self._seat:
            raise Declined("No seat is to move, so there is nothing to hint at.")
        with progress_bar("Thinking", 100) as advance:
            hints = engine.hint(self._sitting.record.seen_by(self._seat), progress=advance)
        say(*hint_lines(hints, self._sitting.terms.names))

    def _undo(self) -> None:
        """Going back a single turn would only let a bot play it again."""
        sitting, record, receipt = self._sitting, self._sitting.record, self._table.receipt
        starts = sitting.line_starts
        made = [
            told
            for told in engine.log(record)
            if told.actor in sitting.people or told.by == "table" or told.event in starts
        ]
        if not made:
            raise Declined("Nobody here has moved yet, so there is nothing to take back.")
        last = made[-1]
        first = starts.get(last.event, last.event)
        if last.kind == "decision" and last.turn:
            first = next(each.event for each in made if each.turn == last.turn)
        point = f"before event {first}"
        try:
            engine.undo(record, point, expect=receipt)
        except ReasonNeeded:
            reason = sitting.terminal.ask("A secret has been seen since. The reason to go back: ")
            engine.undo(record, point, reason=reason, expect=receipt)
        self.kept = first - 1
        sitting.line_starts = {event: start for event, start in starts.items() if event < first}

    def _waive(self) -> None:
        if self._refused is None or not all(each.waivable for each in self._refused[1].refusals):
            raise Declined("No move that could be waived has just been refused.")
        typed, error = self._refused
        rules = tuple(each.rule for each in error.refusals)
        self._enter(typed, rules, self._sitting.terminal.ask("The reason: "))

    def _events_from(self, first: int, effects: bool = False) -> list[LogEntry]:
        if first > self._table.event:
            return []
        span = f"event {max(0, first)}", f"event {self._table.event}"
        return engine.log(self._eyes, *span, effects=effects)


def _explained(error: Declined | InputError) -> list[str]:
    if not isinstance(error, IllegalMove):
        return str(error).split("\n")
    return refusal_lines(error, to_waive="type `waive`")
