"""A situation at the table, for rule tests."""

from collections.abc import Mapping
from typing import Any

from tabletrace.engine.core.loop import next_actions
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.notation import require_legal
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.typed.new_setup import Data, make_setup
from tabletrace.engine.core.views import Viewer, view_data
from tabletrace.engine.kit.game import AnyGame, ScoreLine
from tabletrace.engine.kit.rules import Rule
from tabletrace.engine.kit.steps import Step
from tabletrace.engine.kit.table import Seat


class Scene:
    """A game in memory, driven by notation, with its invariants checked after every action.

    Without a `seed`, the test supplies each draw: `scene.play("draw gnome-3")`.
    """

    def __init__(
        self,
        game: str | AnyGame,
        players: int | None = None,
        *,
        position: Data | None = None,
        options: Mapping[str, str] | None = None,
        rulings: Mapping[str, str] | None = None,
        components: Data | None = None,
        seed: str | int | None = None,
    ) -> None:
        game = load_game(game) if isinstance(game, str) else game
        setup = make_setup(
            game,
            players,
            seed=seed,
            chance="manual" if seed is None else "seeded",
            options=options,
            rulings=rulings,
            components=components,
            position=position,
        )
        self.rules_at_work: list[str] = []
        """The id of the rule behind each step so far."""
        self.match = Match(game, setup, self._observe)
        self._settle()

    @property
    def state(self) -> Any:
        return self.match.table.state

    @property
    def to_act(self) -> list[Seat]:
        return list(self.match.decisions)

    @property
    def over(self) -> bool:
        return self.match.over

    def play(self, *actions: str, waive: tuple[str, ...] = ()) -> "Scene":
        """Make moves and draws. Raises IllegalMove at one that is refused."""
        for text in actions:
            action = read_action(self.match, text)
            require_legal(self.match, action, waive)
            self.match.perform(action)
            self._settle()
        return self

    def moves(self, seat: Seat | None = None) -> list[str]:
        """The legal moves of `seat`, or of the first seat that is pending."""
        return [str(move) for move in self.match.moves(seat or self.to_act[0])]

    def refusals(self, text: str) -> list[str]:
        """The ids of the rules that a move or draw would break."""
        action = read_action(self.match, text)
        if isinstance(action, str):
            return [each.rule for each in self.match.draw_refusals(action)]
        return [each.rule for each in self.match.refusals(action.seat, action.move)]

    def seen_by(self, seat: Seat | None) -> dict[str, Any]:
        """The state as JSON shows it to a seat, or to an onlooker."""
        return view_data(self.match.view(Viewer(seat)))

    def sheet(self, seat: Seat) -> list[ScoreLine]:
        return list(self.match.game.score(self.match.table)[seat])

    def scores(self) -> dict[Seat, int]:
        sheets = self.match.game.score(self.match.table)
        return {seat: sum(line.points for line in lines) for seat, lines in sheets.items()}

    def winners(self) -> list[Seat]:
        return list(self.match.game.winners(self.match.table, self.scores()))

    def _observe(self, step: Step[Any], rule: Rule) -> None:
        self.rules_at_work.append(rule.id)

    def _settle(self) -> None:
        match = self.match
        for outcome in next_actions(match, match.setup.seed):
            match.perform(outcome)
        if problems := list(match.game.invariants(match.table)):
            raise AssertionError(f"broken invariants: {problems}")
