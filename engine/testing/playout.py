"""Seeded play in memory, as the conformance checks use it."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from tabletrace.engine.bots.loading import load_bot
from tabletrace.engine.core.chance import seeded_index
from tabletrace.engine.core.loop import next_actions
from tabletrace.engine.core.match import Action, Choice, Match
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.kit.game import AnyGame


class Case(Struct, frozen=True):
    """One seeded game: a title, a variant, and the bots, which take the seats in rotation."""

    name: str
    players: int
    options: Mapping[str, str] = {}
    bots: tuple[str, ...] = ("greedy", "random")
    seed: str = "1"
    rulings: Mapping[str, str] = {}

    def __str__(self) -> str:
        choices = [f"{name}={value}" for name, value in {**self.options, **self.rulings}.items()]
        if len(self.rulings) > 1:
            choices[len(self.options) :] = ["other-rulings"]
        return "-".join([self.name, f"{self.players}p", *choices, *self.bots, self.seed])

    @property
    def game(self) -> AnyGame:
        return load_game(self.name)

    def setup(self) -> Setup:
        return make_setup(
            self.game, self.players, seed=self.seed, options=self.options, rulings=self.rulings
        )

    def start(self) -> Match:
        return Match(self.game, self.setup())

    def choose(self, match: Match, number: int) -> Action:
        """The next action. Pending seats answer in a shuffled order."""
        if match.draw:
            return match.seeded_outcome(self.seed)
        return self._choice(match, number)

    def playout(self, match: Match) -> Iterator[Action]:
        """Play to the end, yielding each action just before it is applied."""
        for action in next_actions(match, self.seed, self._choice):
            yield action
            match.perform(action)

    def _choice(self, match: Match, number: int) -> Choice:
        seats = list(match.decisions)
        seat = seats[seeded_index(self.seed, "seat", number, len(seats))]
        bot = load_bot(self.bots[match.table.seats.index(seat) % len(self.bots)])
        return Choice(seat, bot.move(match, seat, self.seed, number))


def is_legal(match: Match, action: Action) -> bool:
    if isinstance(action, str):
        return not match.draw_refusals(action)
    return not match.refusals(action.seat, action.move)
