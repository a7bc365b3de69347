"""Played tables taken up again in the middle of a turn, and with their secrets as counts.

`python tests/engine/core/resumed_tables.py N` tries N games of each variant.
"""

import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from tabletrace import engine
from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.files import save_draft
from tabletrace.engine.core.entries import Correction
from tabletrace.engine.core.loop import next_actions
from tabletrace.engine.core.match import Choice, Match
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.states import differences, to_data
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.core.typed.unseen import loose_pieces, supplies_by_place
from tabletrace.engine.inputs.paths import lies_in, parse_path, path_text, value_at
from tabletrace.engine.testing import conformance_cases

# A count loses which recruits were seen, and a deck's order. A guessed hand may end a turn sooner.
FORGOTTEN = (("players", "*", "shown"), ("players", "*", "deck"), ("current",))


def points_of(case):
    """A copy of the match before each event of a game, from its first turn on."""
    match = case.start()
    return [match.copy() for _ in case.playout(match) if match.turn]


def due(match):
    return type(match.draw or next(iter(match.decisions.values()))).__name__


def sample_in_turn(points, each, rng):
    """So many points for each kind of step that is due in the middle of a turn."""
    kinds = {}
    for match in points:
        if not match.between_turns:
            kinds.setdefault(due(match), []).append(match)
    return [m for alike in kinds.values() for m in rng.sample(alike, min(each, len(alike)))]


def setup_at(case, match):
    position = to_data(match.table.state) | {"in_turn": match.progress()}
    settings = {"options": case.options, "rulings": case.rulings, "seed": case.seed}
    return make_setup(case.game, case.players, position=position, **settings)


def any_move(match, rng):
    seat = rng.choice(list(match.decisions))
    return Choice(seat, rng.choice(match.moves(seat)))


def assert_same_turn(match, twin, rng):
    """Both offer the same, and come to the same table at the end of the turn."""
    match = match.copy()
    while True:
        old, new = to_data(match.table.state), to_data(twin.table.state)
        assert not (unlike := list(differences(old, new))), (due(match), unlike)
        assert (twin.decisions, twin.outcomes()) == (match.decisions, match.outcomes())
        assert twin.between_turns == match.between_turns
        if match.between_turns:
            return
        action = rng.choice(match.outcomes()) if match.draw else any_move(match, rng)
        match.perform(action)
        twin.perform(action)


def check_position(case, match, rng):
    """Returns whether a position can stand here."""
    if match.progress() is None:
        return False
    setup = setup_at(case, match)
    assert not setup.assumed, setup.assumed
    assert_same_turn(match, Match(case.game, setup), rng)
    return True


def check_correction(match, rng):
    """A correction that changes nothing leaves the turn as it was."""
    referee = Referee(match.copy())
    values = {"players": to_data(match.table.state.players)}
    referee.enact(referee.approve_correction(Correction("as it is", values)))
    assert_same_turn(match, referee.match, rng)


def swap_secrets(match, rng):
    """A correction that changes some seat's hidden pieces for others of the supply."""
    table = match.table
    places = list(supplies_by_place(match.game, table).items())
    for place, supply in rng.sample(places, len(places)):
        held, spare = (list(loose_pieces(each, table).elements()) for each in (place, supply))
        if held and spare:
            if "green" in held:
                # An export does not say that a green worker went back to the supply.
                continue
            pieces = [*rng.sample(held, len(held) - 1), rng.choice(spare)]
            is_list = isinstance(value_at(table.state, place.path), list)
            value = sorted(pieces) if is_list else dict(Counter(pieces))
            return Correction("a slip", {path_text(place.path): value})
    return None


def check_onlooker(case, match, rng, folder, moves=60):
    """An honest game from a position, with corrections, imports from what the table or p1 saw."""
    draft = Draft.begin(case.game, setup_at(case, match))
    live, corrected = draft.referee.match, 0
    for number, action in enumerate(next_actions(live, case.seed, lambda m, _: any_move(m, rng))):
        draft.perform(action)
        if live.decisions and number >= moves:
            break
        if live.decisions and rng.random() < 3 / moves and (swap := swap_secrets(live, rng)):
            try:
                draft.correct(swap)
                corrected += 1
            except engine.Declined:
                continue
    record = save_draft(draft, Path(folder, "played.db"), force=True)
    text, shown = Path(folder, "seen.txt"), engine.show(record)
    for viewer in (record, record.seen_by("p1")):
        text.write_text(engine.export_transcript(viewer), encoding="utf-8")
        imported = engine.import_transcript(text, Path(folder, "seen.db"), force=True)
        assert not any("just as typed" in remark for remark in imported.remarks)
        unsure = [*map(parse_path, imported.table.assumed), *FORGOTTEN]
        for path, _, _ in differences(shown.state, imported.table.state):
            assert any(lies_in(path, each) for each in unsure), path
        assert (verdict := engine.verify(imported.record.path)).ok, verdict.problem
    text.write_text(engine.export_transcript(imported.record.revealed()), encoding="utf-8")
    again = engine.import_transcript(text, Path(folder, "again.db"), force=True)
    assert again.table.state == imported.table.state
    return corrected


def main(games):
    """Every check on `games` games of each variant. It stops at the first failure."""
    for name in sys.argv[2:] or engine.list_games():
        resumed, passed_by, records, corrections = Counter(), Counter(), 0, 0
        cases = [case for seed in range(games) for case in conformance_cases(name, str(seed))]
        for case in (structs.replace(each, bots=("random",)) for each in cases):
            points, rng = points_of(case), random.Random(case.seed)
            for match in sample_in_turn(points, 2, rng):
                (resumed if check_position(case, match, rng) else passed_by)[due(match)] += 1
                check_correction(match, rng)
            starts = [each for each in points if each.between_turns or each.progress()]
            for match in rng.sample(starts, 2):
                with TemporaryDirectory() as folder:
                    corrections += check_onlooker(case, match, rng, folder)
                records += 1
        print(f"{name}: {records} records with {corrections} corrections imported")
        print(f"  positions at {dict(resumed)}\n  corrections alone at {dict(passed_by)}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
