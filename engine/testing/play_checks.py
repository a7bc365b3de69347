"""Conformance checks on play: endings, invariants, moves, waivers, positions and copies."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from tabletrace.engine.core.loop import next_actions
from tabletrace.engine.core.match import Action, Choice, Match
from tabletrace.engine.core.reading.moves import read_move
from tabletrace.engine.core.registry import catalogue
from tabletrace.engine.core.states import differences, to_data
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.core.views import ARBITER, ONLOOKER, Viewer
from tabletrace.engine.kit.moves import Move
from tabletrace.engine.kit.rules import Rule
from tabletrace.engine.kit.steps import Step
from tabletrace.engine.kit.text import WIDTH
from tabletrace.engine.testing.playout import Case


def check_game_ends_whole(case: Case, history: Sequence[Action]) -> None:
    """Invariants hold after every event, every step has a catalogued rule, and someone wins."""
    match, rules = case.start(), catalogue(case.game)

    def observe(step: Step[Any], rule: Rule) -> None:
        assert rules.get(rule.id) == rule, f"{rule.id} is not in the catalogue"
        step.describe(match.table)

    match.observer = observe
    for action in history:
        match.perform(action)
        _assert_whole(match)
    phase = case.game.phase(match.table.state)
    assert getattr(match.table.state, "phase", phase) == phase, "`phase` means two things"
    sheets = case.game.score(match.table)
    assert match.over and match.turn and set(sheets) == set(match.table.seats)
    assert {line.rule for lines in sheets.values() for line in lines} <= {"", *rules}
    totals = {seat: sum(line.points for line in lines) for seat, lines in sheets.items()}
    assert set(case.game.winners(match.table, totals)) <= set(totals)


def check_moves(case: Case, history: Sequence[Action]) -> None:
    """Listed moves are accepted and parse back; others are refused with a catalogued rule."""
    match, rules, rng = case.start(), catalogue(case.game), random.Random(case.seed)
    played = _by_kind(history)
    for action in history:
        if isinstance(action, Choice):
            listed = match.moves(action.seat)
            known = set(listed)
            assert match.random_move(action.seat, random.Random(len(match.trail))) in known, (
                "a random move is not listed"
            )
            assert len(known) == len(listed), "a move is listed twice"
            for move in [action.move, *rng.sample(list(listed), min(3, len(listed)))]:
                refusals = match.refusals(action.seat, move)
                assert not refusals, f"'{move}' is listed but refused: {refusals}"
                assert read_move(case.game, match.setup, str(move)) == move, f"'{move}' misparses"
            for move in _near_misses(match, action, played, rng):
                refusals = match.refusals(action.seat, move)
                assert bool(refusals) != (move in known), f"'{move}' is accepted but not listed"
                assert all(each.rule in rules for each in refusals)
        match.perform(action)


def check_fouls(case: Case, history: Sequence[Action]) -> None:
    """A game in which waivable rules are broken now and then still ends, with every piece."""
    match, rng, played = case.start(), random.Random(case.seed), _by_kind(history)

    def choose_foully(match: Match, number: int) -> Choice:
        choice = case.choose(match, number)
        assert isinstance(choice, Choice)
        if rng.random() < 0.3:
            for move in _near_misses(match, choice, played, rng):
                refusals = match.refusals(choice.seat, move)
                if refusals and all(each.waivable for each in refusals):
                    return Choice(choice.seat, move)
        return choice

    for action in next_actions(match, case.seed, choose_foully):
        match.perform(action)
        if match.between_turns:
            _assert_whole(match)


def check_positions(case: Case, history: Sequence[Action]) -> None:
    """The state between turns says what comes next, and as a position plays on identically."""
    match, twin = case.start(), case.start()
    stride = max(1, len(history) // 12)
    due = 0
    for number, action in enumerate(history):
        if match.between_turns:
            assert _same(match, twin) and match.decisions == twin.decisions
            if number >= due:
                due = number + stride
                twin = _resumed(case, match)
            else:
                twin.resume(twin.copy().table)
            assert _same(match, twin) and match.decisions == twin.decisions and twin.between_turns
        match.perform(action)
        twin.perform(action)
    assert twin.over and _same(match, twin) and _resumed(case, match).over


def check_copies(case: Case, history: Sequence[Action]) -> None:
    """Playing on in a copy leaves the original alone, and gives what the original then does."""
    match, stride = case.start(), max(1, len(history) // 25)
    for start in range(0, len(history), stride):
        before, twin = to_data(match.table.state), match.copy()
        for action in history[start : start + stride]:
            twin.perform(action)
        assert to_data(match.table.state) == before, "a copy shares something mutable"
        for action in history[start : start + stride]:
            match.perform(action)
        assert _same(match, twin)


def check_drawings(case: Case, history: Sequence[Action]) -> None:
    """Any viewer can be shown the table at any point, in 80 columns."""
    match, game, stride = case.start(), case.game, max(1, len(history) // 20)
    viewers = [ONLOOKER, ARBITER, *map(Viewer, match.table.seats)]
    for number in range(len(history) + 1):
        if number % stride == 0 or match.over:
            view = match.view(viewers[number // stride % len(viewers)])
            assert all(len(line) <= WIDTH for line in game.draw_text(view)), "a line is too long"
            assert all(panel.width > 0 < panel.height for panel in game.draw_picture(view))
            assert set(game.public_score(view)) == set(view.seats)
        if not match.over:
            match.perform(history[number])


def _assert_whole(match: Match) -> None:
    problems = list(match.game.invariants(match.table))
    if match.between_turns:
        problems += match.game.unreachable(match.table)
    assert not problems, f"turn {match.turn}: {problems}"


def _same(one: Match, other: Match) -> bool:
    if one.table.state != other.table.state:
        changes = list(differences(to_data(one.table.state), to_data(other.table.state)))
        raise AssertionError(f"turn {one.turn}: the states differ at {changes[:5]}")
    return True


def _resumed(case: Case, match: Match) -> Match:
    setup = make_setup(
        case.game,
        case.players,
        options=case.options,
        rulings=case.rulings,
        position=to_data(match.table.state),
    )
    assert not setup.assumed, f"a played table leaves a doubt about {setup.assumed}"
    return Match(case.game, setup)


def _by_kind(history: Sequence[Action]) -> dict[type[Move], list[Move]]:
    played: dict[type[Move], list[Move]] = {}
    for action in history:
        if isinstance(action, Choice):
            played.setdefault(type(action.move), []).append(action.move)
    return played


def _near_misses(
    match: Match, choice: Choice, played: dict[type[Move], list[Move]], rng: random.Random
) -> Iterator[Move]:
    """Well-formed moves that may be illegal: others from this game, and this one, altered."""
    kinds = [kind for kind in match.decisions[choice.seat].accepts if kind in played]
    candidates = [rng.choice(played[rng.choice(kinds)]) for _ in range(2) if kinds]
    donor = rng.choice(played.get(type(choice.move), [choice.move]))
    for name, value in structs.asdict(choice.move).items():
        values = [getattr(donor, name)]
        if type(value) is int:
            values.append(value + rng.choice((-1, 1, 7)))
        elif type(value) is str and rng.random() < 0.2:
            values.append("nonesuch")
        candidates += [structs.replace(choice.move, **{name: each}) for each in values]
    for candidate in candidates:
        if (move := read_move(match.game, match.setup, str(candidate))) is not None:
            yield move
