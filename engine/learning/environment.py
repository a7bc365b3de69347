"""A game in PettingZoo's agent-environment cycle."""

from collections import defaultdict
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from msgspec import structs
from pettingzoo import AECEnv

from tabletrace.engine.bots.worlds import fresh_luck
from tabletrace.engine.commands.match import Match
from tabletrace.engine.core import match as core
from tabletrace.engine.core.reading.vocabulary import game_words
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.learning.actions import Spelling, Vocabulary
from tabletrace.engine.learning.features import features_of, place_of

_LARGEST = 10_000


class Environment(AECEnv):  # type: ignore[misc]
    """The agents are the seats. Action n is the word `words[n]`, and `match` holds every secret."""

    match: Match

    def __init__(self, game: AnyGame, setup: Setup, size: int, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = list(setup.seats)
        self._game, self._setup, self._size = game, setup, size
        self._vocabulary = Vocabulary([*game_words(game, setup), *setup.seats])
        self._rng = Random()
        self._spelling: Spelling | None = None
        self.words = self._vocabulary.words
        self.action_spaces = {seat: spaces.Discrete(len(self.words)) for seat in setup.seats}
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.words),), np.int8),
            )
            for seat in setup.seats
        }
        self.reset()

    def action_space(self, agent: Seat) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: Seat) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this game, and those that follow without one."""
        if seed is not None:
            self._rng = Random(int(seed))
        setup = structs.replace(self._setup, seed=fresh_luck(self._rng))
        self._played = core.Match(self._game, setup)
        self.match = Match(Referee(self._played))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[Seat, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._ask()

    def step(self, action: int | None) -> None:
        seat = self.agent_selection
        if not self.agents:
            raise InputError("The game is over, and every agent has left. Call reset().")
        if self._spelling is None:
            self._was_dead_step(action)
            return
        if (number := _number(action)) not in self._spelling.allowed:
            raise InputError(f"Action {number} is not in {seat}'s action mask.")
        if (move := self._spelling.add(number)) is not None:
            self.match.play(seat, move)
            self._ask()

    def observe(self, agent: Seat) -> dict[str, Any]:
        vector, mask = np.zeros(self._size, np.float32), np.zeros(len(self.words), np.int8)
        features = self.features(agent)
        places = [place_of(name, self._size) for name in features]
        np.add.at(vector, places, np.array(list(features.values()), np.float32))
        vector[places] = vector[places].clip(-_LARGEST, _LARGEST)
        if spelling := self._spelling_of(agent):
            mask[list(spelling.allowed)] = 1
        return {"observation": vector, "action_mask": mask}

    def features(self, agent: Seat) -> dict[str, float]:
        """What an observation is made of: the seat's view, and its decision so far, by name."""
        found = defaultdict[str, float](float)
        for name, value in features_of(self.match.view(agent)):
            found[name] += value
        if spelling := self._spelling_of(agent):
            found[f"decision={self._played.decisions[self.agent_selection].rule.id}"] = 1
            for place, action in enumerate(spelling.so_far):
                found[f"move.{place}={self.words[action]}"] = 1
        return dict(found)

    def place_of(self, feature: str) -> int:
        """Where an observation has a feature. Two features may share a place, and then add up."""
        return place_of(feature, self._size)

    def render(self) -> str | None:
        """The table as an onlooker sees it."""
        return "\n".join(self._game.draw_text(self.match.view())) if self.render_mode else None

    def close(self) -> None:
        pass

    def _spelling_of(self, agent: Seat) -> Spelling | None:
        return self._spelling if self._setup.seat(agent) == self.agent_selection else None

    def _ask(self) -> None:
        match = self.match
        if not match.over:
            self.agent_selection = seat = match.to_act[0]
            self._spelling = Spelling(self._vocabulary, match.legal_moves(seat))
            return
        self._spelling, scores, winners = None, match.scores(), match.winners()
        is_draw = len(winners) in (0, len(self.agents))
        for seat in self.agents:
            self.rewards[seat] = 0.0 if is_draw else 1.0 if seat in winners else -1.0
            self.terminations[seat], self.infos[seat] = True, {"scores": dict(scores)}
        self._accumulate_rewards()


def _number(action: Any) -> int:
    try:
        return index(action)
    except TypeError:
        raise InputError(
            f"An action is a whole number, a place in `words`: not {action!r}."
        ) from None
