"""Two games that differ only in what some viewers cannot know."""

import json
import random
from dataclasses import dataclass, replace

from msgspec import structs

from tabletrace import engine
from tabletrace.engine.bots.loading import load_bot
from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.files import save_draft
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.states import to_data
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.core.views import Viewer, view_data

_CHANGES_TRIED = 8


@dataclass(frozen=True)
class Line:
    """A set-up, and the moves and draws that follow it."""

    game: object
    setup: object
    actions: tuple = ()

    def match(self, event=None):
        match = Match(self.game, self.setup)
        for action in self.actions[:event]:
            match.perform(action)
        return match

    def with_action(self, index, action):
        return replace(self, actions=(*self.actions[:index], action, *self.actions[index + 1 :]))

    def with_seed(self, seed):
        return replace(self, setup=structs.replace(self.setup, seed=seed))

    def write(self, folder):
        """As a game file, a transcript and a position. Under a seed, the draws are carried over."""
        folder.mkdir(parents=True)
        draft = Draft.begin(self.game, self.setup)
        for action in self.actions:
            if isinstance(action, Choice):
                draft.perform(action)
            else:
                draft.add(draft.referee.drawn(action, "reapplied" if self.setup.seed else "table"))
        record = save_draft(draft, folder / "game.db").revealed()
        (folder / "game.txt").write_text(engine.export_transcript(record), encoding="utf-8")
        (folder / "position.json").write_text(json.dumps(engine.show(record).state))


def played(name, players, events, until, seed, position=None):
    """A game with typed draws, played for some `events` and then `until` a test of it holds."""
    game = load_game(name)
    setup = make_setup(game, players, chance="manual", position=position)
    match, actions = Match(game, setup), []
    while len(actions) < events or not until(match):
        if match.draw:
            action = match.seeded_outcome(seed)
        else:
            seat, bot = next(iter(match.decisions)), ("greedy", "random")[len(actions) % 2]
            action = Choice(seat, load_bot(bot).move(match, seat, seed, len(actions)))
        match.perform(action)
        actions.append(action)
    return Line(game, setup, tuple(actions))


def twin_of(line, seats, seed):
    """The line with other draws and moves, wherever neither the table nor `seats` could tell."""
    rng, match, unseen = random.Random(seed), line.match(0), []
    for index, action in enumerate(line.actions):
        audience = audience_of(match, action)
        if audience is not None and not set(audience) & set(seats):
            unseen.append(index)
        match.perform(action)
    twin, seen = line, list(sightings(line.match(0), line.actions, seats))
    # The latest secrets are the likeliest to be secret still.
    tried = {*rng.sample(unseen, min(len(unseen), _CHANGES_TRIED)), *unseen[-_CHANGES_TRIED:]}
    for index in sorted(tried):
        start, action = twin.match(index), twin.actions[index]
        others = options(start, action)
        for other in rng.sample(others, min(len(others), 3)):
            trial = twin.with_action(index, other)
            if _same(sightings(start.copy(), trial.actions[index:], seats), seen[index:]):
                twin = trial
                break
    assert to_data(twin.match().table.state) != to_data(line.match().table.state)
    return twin


def sightings(match, actions, seats):
    """What the table and `seats` see of each action, up to the rules that one of them breaks."""
    viewers = [Viewer(seat) for seat in (None, *seats)]
    for action in actions:
        if broken := [each.rule for each in refusals(match, action)]:
            yield broken
            return
        audience = audience_of(match, action)
        if any(viewer.sees(audience) for viewer in viewers):
            told = action
        else:
            told = isinstance(action, Choice) and match.decisions[action.seat].disguise(action.move)
        match.perform(action)
        yield told, [view_data(match.view(viewer)) for viewer in viewers]


def options(match, action):
    """What else could have come in place of `action`."""
    if isinstance(action, Choice):
        others = [Choice(action.seat, move) for move in match.moves(action.seat)]
    else:
        others = match.outcomes()
    return [other for other in others if other != action]


def refusals(match, action):
    if isinstance(action, Choice):
        return match.refusals(action.seat, action.move)
    return match.draw_refusals(action)


def audience_of(match, action):
    if isinstance(action, Choice):
        return match.decisions[action.seat].seen_by(match.table, action.move)
    return match.draw.seen_by(match.table)


def _same(first, second):
    return all(one == other for one, other in zip(first, second, strict=True))
