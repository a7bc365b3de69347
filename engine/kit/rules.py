"""Rules, refusals, and the switches a table agrees on before it plays."""

from collections.abc import Iterator, Mapping

from msgspec import Struct


class Refusal(Struct, frozen=True):
    """One rule that a move breaks: `message` has the actual figures, and `text` is the rule."""

    rule: str
    message: str
    source: str
    waivable: bool
    text: str


class Rule(Struct, frozen=True):
    """One rule in our own words, and the rulebook section it comes from.

    A waivable rule can be broken at a real table (you must follow suit); any other is physical
    (you lack that card).
    """

    id: str
    text: str
    source: str
    waivable: bool = False

    def refuse(self, message: str) -> Refusal:
        """`message` is a sentence without its full stop."""
        return Refusal(self.id, message, self.source, self.waivable, self.text)


class Catalogue:
    """A game's rules, in the order they are declared."""

    def __init__(self) -> None:
        self._rules: dict[str, Rule] = {}

    def physical(self, id: str, text: str, source: str) -> Rule:
        """Declare a procedure, or a rule that no table could break."""
        return self._add(Rule(id, text, source))

    def waivable(self, id: str, text: str, source: str) -> Rule:
        """Declare a rule whose breach an arbiter may let stand."""
        return self._add(Rule(id, text, source, waivable=True))

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules.values())

    def _add(self, rule: Rule) -> Rule:
        if self._rules.setdefault(rule.id, rule) is not rule:
            raise ValueError(f"rule {rule.id} is declared twice")
        return rule


class Ruling(Struct, frozen=True):
    """A question on which rulebooks or tables differ. `choices` maps each value to its meaning.

    A file that does not name the ruling predates it, and gets `legacy` if there is one.
    """

    name: str
    question: str
    choices: Mapping[str, str]
    default: str
    legacy: str | None = None


class Option(Struct, frozen=True):
    """A choice of variant or set-up. Without `choices`, `Game.configure` checks the value."""

    name: str
    help: str
    default: str
    choices: tuple[str, ...] = ()
