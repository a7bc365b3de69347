"""The arbiter's acts in a player's words and names, for `audit` and the written decision."""

from collections.abc import Iterator
from typing import Any

from tabletrace.engine.arbiter.verify.evidence import Evidence, Node
from tabletrace.engine.commands.edits import withdrawn
from tabletrace.engine.core.entries import (
    Adjudication,
    Amendment,
    Correction,
    Decided,
    Drew,
    Note,
    Tagging,
    Undo,
)
from tabletrace.engine.core.registry import catalogue
from tabletrace.engine.inputs.paths import parse_path
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import SEAT_WORD, listed, plural
from tabletrace.engine.projections.effects import Change


class Wording:
    """Words for one file's events, which tell only what their viewer saw. No last full stop."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._setup = evidence, evidence.setup
        self._rules = catalogue(evidence.game)
        self._rulings = {ruling.name: ruling for ruling in evidence.game.rulings}

    def name(self, seat: Seat) -> str:
        return self._setup.names.get(seat, seat)

    def named(self, text: str) -> str:
        """A sentence of the game's or the engine's, with names for its seats."""
        for seat in self._setup.names:
            text = text.replace(self._setup.label(seat), seat)
        return SEAT_WORD.sub(lambda found: self.name(found[0]), text)

    def act(self, node: Node, in_doubt: bool = False) -> str:
        """What an act did. An amendment that is `in_doubt` is not called a typo."""
        match entry := node.entry:
            case Decided():
                return self.foul(node, entry)
            case Undo():
                return _undo(node, entry)
            case Amendment():
                return self._amendment(node, entry, in_doubt)
            case Correction():
                return ". ".join(self._correction(node, entry))
            case Adjudication():
                return ". ".join([self.decision(entry), *self._subject(node, entry)])
            case Note():
                return f"About {self.event(node.at(entry.event))}"
            case Tagging():
                return f"Noted {listed(_tag(key, value) for key, value in entry.tags.items())}"
        return node.told.text

    def foul(self, node: Node, move: Decided) -> str:
        broken = "; ".join(map(self._rule, move.waive))
        return (
            f"{self.name(move.seat)} broke a rule with '{node.told.text}', and it stood: {broken}"
        )

    def decision(self, entry: Adjudication) -> str:
        """What was decided, without what it was about."""
        said = ["The complaint is dismissed"] if entry.dismiss else []
        said += [f"{self.name(seat)} is warned" for seat in entry.warn]
        said += [
            f"{self.name(seat)} {'loses' if points < 0 else 'gets'} {plural(abs(points), 'point')}"
            for seat, points in entry.points.items()
        ]
        said += [f"{self.name(seat)} forfeits the game" for seat in entry.forfeit]
        if entry.end:
            said.append("The game ends, and is scored as it stands")
        return ". ".join(said)

    def event(self, node: Node) -> str:
        """`Ben's move 'pass' (event 43, turn 8)`."""
        told = node.told
        if node.parent is None:
            return "the set-up"
        if isinstance(node.entry, Decided):
            what = f"{self.name(node.entry.seat)}'s move '{told.text}'"
        elif isinstance(node.entry, Drew):
            drawn = f" of {told.outcome}" if told.outcome and told.by != "uncertain" else ""
            what = f"the draw{drawn} from {told.source} to {self.named(told.to)}"
        else:
            what = f"the line '{told.text}'" if told.kind == "table" else "an act of the arbiter"
        return f"{what} (event {node.number}, {f'turn {told.turn}' if told.turn else 'set-up'})"

    def reading(self, name: str, value: str) -> str:
        """A ruling's question, and its answer."""
        return f"{self._rulings[name].question} {capital(self.answer(name, value))}"

    def answer(self, name: str, value: str) -> str:
        return self._rulings[name].choices[value]

    def _rule(self, rule: str) -> str:
        return f"{rule} ({self._rules[rule].text})"

    def _subject(self, node: Node, entry: Adjudication) -> Iterator[str]:
        about = [] if entry.event is None else [self.event(node.at(entry.event))]
        if entry.rule:
            about.append(f"the rule {self._rule(entry.rule)}")
        if about:
            yield f"This is about {', and '.join(about)}"

    def _amendment(self, node: Node, entry: Amendment, in_doubt: bool) -> str:
        if node not in self._evidence.mendings:
            return f"Event {entry.event} was amended, before the game was imported"
        old, new = self._evidence.mendings[node]
        if entry.edit is None and (rules := withdrawn(old.entry, new.entry)):
            return f"The waiver of {listed(rules)} is withdrawn from {self.event(new)}"
        was, now = old.told.text, new.told.text
        change = {
            None: f"'{was}' is now '{now}'",
            "insert": f"'{now}' was missing",
            "delete": f"'{was}' is taken out",
            "swap": f"'{now}' now comes before '{was}'",
        }[entry.edit]
        if in_doubt:
            return f"Event {entry.event} was changed: {change}"
        if old.told.waived or new.told.waived:
            return f"The record had a typo at event {entry.event}: {change}"
        return f"The record had a typo at event {entry.event}, not a foul: {change}"

    def _correction(self, node: Node, entry: Correction) -> Iterator[str]:
        for change in node.corrects:
            thing = self._thing(change)
            if change.after is ...:
                yield f"Corrected {thing} (the details are secret)"
                continue
            if change.path in entry.unseen:
                yield f"Counted {entry.unseen[change.path]} unseen in {thing}"
                continue
            before, after = self._value(change.before), self._value(change.after)
            remarks = "as it was" if before == after else f"it was {before}"
            if change.path in entry.assumed:
                remarks += "; the new value is a guess"
            yield f"Set {thing} to {after} ({remarks})"
        for name, value in entry.rulings.items():
            yield f"From here on {name}={value} holds: {self.reading(name, value)}"

    def _thing(self, change: Change) -> str:
        """`Anna's gold`, `Anna's red workers`, `'colour' of inn in the offer`."""
        keys = [_key(key) for key in parse_path(change.path)]
        owner = "the"
        if keys[0] == "players" and keys[1:]:
            owner, keys = f"{self.name(keys[1])}'s", keys[2:] or ["pieces"]
        *route, last = map(self.name, keys)
        if not route:
            # Not every field is a noun: `to_move`.
            return f"'{last}'" if owner == "the" and " " in last else f"{owner} {last}"
        if len(route) == 1 and route[0].endswith("s") and type(change.after) is int:
            return f"{owner} {last} {route[0]}"
        of = f" of {' '.join(route[1:])}" if route[1:] else ""
        return f"'{last}'{of} in {owner} {route[0]}"

    def _value(self, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return listed(map(self._value, value))
        if isinstance(value, dict):
            return listed(self._item(key, item) for key, item in value.items() if item)
        return "nothing" if value is None else self.name(str(value))

    def _item(self, key: str, value: Any) -> str:
        name, words = self.name(_key(key)), self._value(value)
        if type(value) is int:
            return f"{words} {name}"
        return f"{name} ({words})" if isinstance(value, list | dict) else f"{name} {words}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _undo(node: Node, entry: Undo) -> str:
    if not (old := node.given_up):
        return f"Play went back to event {node.number - 1}, before the game was imported"
    lost = plural(old.number - entry.event, "event")
    return f"Play went back to event {node.number - 1}, giving up {lost} to turn {old.told.turn}"


def _tag(key: str, value: str) -> str:
    return f"the {key} as '{value}'" if value else f"no {key}"


def _key(key: str | int) -> str:
    return f"number {key + 1}" if isinstance(key, int) and key >= 0 else str(key).replace("_", " ")
