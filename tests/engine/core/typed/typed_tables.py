"""Played tables as positions and corrections, and tables with something changed at random.

`python tests/engine/core/typed_tables.py N` tries N games of each variant.
"""

import random
import sys
from collections import Counter
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from tabletrace import engine
from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.files import save_draft
from tabletrace.engine.core.entries import Correction
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.referee import Referee, totals
from tabletrace.engine.core.states import differences, to_data
from tabletrace.engine.core.typed.balancing import assign
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.core.views import ARBITER
from tabletrace.engine.inputs.paths import lies_in, parse_path, path_text, value_at
from tabletrace.engine.testing import conformance_cases
from tabletrace.engine.testing.playout import is_legal

# A position cannot work these out: it would be a guess, which the tests of assumptions cover.
REMEMBERED = (
    "last_trick",
    "shown",
    "foreseen",
    "on_carved",
    "slotless",
    "extra_damage",
    "top",
    "bottom",
)


def played_tables(case, count):
    """Copies of a match between turns, spread over a game, and at its end."""
    match = case.start()
    tables = [match.copy() for _ in case.playout(match) if match.between_turns]
    return [*random.Random(case.seed).sample(tables, min(count, len(tables))), match]


def setup_at(case, position):
    settings = {"options": case.options, "rulings": case.rulings, "seed": case.seed}
    return make_setup(case.game, case.players, position=position, **settings)


def legal_moves(match):
    return {seat: list(map(str, match.moves(seat))) for seat in match.decisions}


def every_path(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in items:
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from every_path(value, (*path, key))


def derived_paths(match):
    """The paths that the game says follow from the rest of the table, in one way only."""
    data = to_data(match.table.state)
    derived = [each for each in match.game.derived_values(match.table) if each.source]
    for each in derived:
        assert not each.fits or value_at(data, parse_path(each.path)) in each.fits, each
    patterns = [parse_path(each.path) for each in derived if len(each.fits) < 2]
    return [
        path
        for path in every_path(data)
        if any(lies_in(path, pattern) for pattern in patterns)
        and not isinstance(value_at(data, path), dict)
        and not any(isinstance(key, int) or key in REMEMBERED for key in path)
        and path != ("bag", "green")
    ]


def check_positions(case, match):
    """A played table gives the same moves as a position, whole or less what follows from it."""
    whole = to_data(match.table.state)
    sparse = deepcopy(whole)
    for *route, key in derived_paths(match):
        del value_at(sparse, route)[key]
    for position in (whole, sparse):
        setup = setup_at(case, position)
        twin = Match(case.game, setup)
        assert not setup.assumed, setup.assumed
        assert not (unlike := list(differences(whole, to_data(twin.table.state)))), unlike
        assert legal_moves(twin) == legal_moves(match)


def check_correction(case, start, goal):
    """One played table is corrected into another, with nothing said of what follows from it."""
    old, new = to_data(start.table.state), to_data(goal.table.state)
    derived = derived_paths(goal)
    totals = [path for path in derived if path[-1] in ("wood", "stone", "iron", "gold")]
    values = {
        path_text(path): value
        for path, _, value in differences(old, new)
        if not any(lies_in(path, each) for each in derived) or path in totals
    }
    if values:
        draft = Draft.begin(case.game, setup_at(case, old))
        draft.correct(Correction("to match", values))
        assert legal_moves(draft.referee.match) == legal_moves(goal)
        assert not (unlike := list(differences(new, to_data(draft.referee.match.table.state)))), (
            unlike
        )


def check_warnings(case, match, rng):
    """With fields left out, a verdict or a score is the played table's, or rests on an assumption.

    Returns how many were not the played table's.
    """
    data = to_data(match.table.state)
    for *route, key in derived_paths(match):
        del value_at(data, route)[key]
    # A question about a move takes the phase as given, and a game being set up assumes nothing.
    position = thinned(data, rng.choice((0.05, 0.2)), rng) | {"phase": data["phase"]}
    if "*" in (each.path for each in match.game.derived_values(match.table)):
        return 0
    try:
        referee = Referee(Match(case.game, setup_at(case, position)))
    except engine.InputError:
        return 0
    twin, guesswork = referee.match, referee.guesswork
    moves = [
        Choice(seat, move)
        for each in (match, twin)
        for seat in each.decisions
        for move in rng.sample(each.moves(seat), min(20, len(each.moves(seat))))
    ]
    # While a draw is awaited, every move is refused for that alone.
    wrong = [
        (choice, guesswork.behind_verdict(twin, choice))
        for choice in ([] if twin.draw else moves)
        if is_legal(match, choice) != is_legal(twin, choice)
    ]
    true, told = (totals(Referee(each).sheets(ARBITER)) for each in (match, twin))
    behind = guesswork.behind_scores(twin, ARBITER)
    wrong += [(seat, behind[seat]) for seat in true if true[seat] != told[seat]]
    unmarked = [what for what, grounds in wrong if not grounds]
    assert not unmarked, (
        unmarked[0],
        match.game.phase(match.table.state),
        left_out(data, position),
    )
    return len(wrong)


def left_out(data, position):
    return [path_text(path) for path, value, _ in differences(data, position) if value]


def mutation(match, words, rng):
    """A path, and a value for it that somebody might type by mistake."""
    data = to_data(match.table.state)
    derived = [
        parse_path(each.path)
        for each in match.game.derived_values(match.table)
        if each.source and not each.fits
    ]
    paths = [path for path in every_path(data) if not any(lies_in(path, d) for d in derived)]
    kinds = {}
    for path in paths:
        kinds.setdefault(
            (len(path), path[0], path[-1] if isinstance(path[-1], str) else path[-2]), []
        ).append(path)
    alike = rng.choice(list(kinds.values()))
    path = rng.choice(alike)
    value = value_at(data, path)
    word = rng.choice(["", *rng.choices(words, k=3), *rng.choices(words[-12:], k=2)])
    if rng.random() < 0.25:
        return path, value_at(data, rng.choice(alike))
    if isinstance(value, bool):
        return path, not value
    if isinstance(value, int):
        return path, value + rng.choice((-2, -1, 1, 2, 5, 40))
    if isinstance(value, list):
        return path, rng.choice([[], value[1:], value[::-1], [*value, *value[:1]], [*value, word]])
    if isinstance(value, dict):
        return path, rng.choice([None, {}, value | {word: next(iter(value.values()), {})}])
    return path, rng.choice([word, word, word, None])


def check_mutant(case, match, words, rng, folder):
    """A table with a few values changed is refused, or plays to the end and verifies."""
    data = to_data(match.table.state)
    changes = dict(mutation(match, words, rng) for _ in range(rng.choice((1, 1, 2, 3))))
    try:
        if rng.random() < 0.5:
            draft = Draft.begin(case.game, setup_at(case, data))
            draft.correct(Correction("a slip", {path_text(at): new for at, new in changes.items()}))
        else:
            for path, value in changes.items():
                assign(data, path, value)
            draft = Draft.begin(case.game, setup_at(case, thinned(data, rng.choice((0, 0.3)), rng)))
    except (engine.Declined, engine.InputError):
        return "refused"
    try:
        draft.written("main")
        draft.play_on(lambda match, _: any_move(match, rng))
        record = save_draft(draft, Path(folder, "mutant.db"), force=True)
        assert engine.show(record.revealed()).over
        assert (verdict := engine.verify(record.path)).ok, verdict.problem
    except Exception as error:
        raise AssertionError(f"{case}, turn {match.turn}: {changes}: {error!r}") from error
    return "played"


def thinned(data, share, rng):
    """A position that leaves out a share of the fields of the table and of each player."""

    def some(fields):
        return {key: fields[key] for key in fields if rng.random() >= share}

    players = data.get("players") or {}
    return some(data) | {"players": {seat: some(players[seat] or {}) for seat in players}}


def any_move(match, rng):
    seat = next(iter(match.decisions))
    return Choice(seat, rng.choice(match.moves(seat)))


def words_of(tables):
    """The words that these tables hold, the commonest last."""
    found = Counter(
        value
        for match in tables
        for data in [to_data(match.table.state)]
        for path in every_path(data)
        if isinstance(value := value_at(data, path), str)
    )
    return [*sorted(found), *tables[0].table.seats, *(word for word, _ in found.most_common(8))]


def main(games):
    """Every check on `games` games of each variant. It stops at the first failure."""
    for name in engine.list_games():
        fates, warned = Counter(), 0
        cases = [case for seed in range(games) for case in conformance_cases(name, str(seed))]
        for case in (structs.replace(each, bots=("random",)) for each in cases):
            tables, rng = played_tables(case, 10), random.Random(case.seed)
            words = words_of(tables)
            for number, match in enumerate(tables):
                check_positions(case, match)
                check_correction(case, tables[number - 1], match)
                warned += sum(check_warnings(case, match, rng) for _ in range(3))
                with TemporaryDirectory() as folder:
                    fates.update(check_mutant(case, match, words, rng, folder) for _ in range(3))
        print(f"{name}: {fates.total() // 3} played tables; changed ones: {dict(fates)}")
        print(f"  {warned} verdicts and scores changed by what was left out, each with a warning")


if __name__ == "__main__":
    main(int(sys.argv[1]))
