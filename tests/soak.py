"""Play 10,000 games of each title through its invariants, spread over its conformance cases.

python tests/soak.py [GAME ...]
"""

import sys

from tabletrace import engine
from tabletrace.engine.testing import conformance_cases

GAMES = 10_000

if __name__ == "__main__":
    failed = 0
    for name in sys.argv[1:] or engine.list_games():
        cases = conformance_cases(name)
        for place, case in enumerate(cases):
            standings = engine.simulate(
                name,
                len(range(place, GAMES, len(cases))),
                case.bots,
                players=case.players,
                seed=f"soak-{place}",
                options=case.options,
                rulings=case.rulings,
                check=True,
            )
            print(f"{case}: {standings.games} played, {standings.failed} failed", flush=True)
            for failure in standings.failures:
                print(f"  seed {failure.seed}: {failure.problem}")
            failed += standings.failed
    sys.exit(failed > 0)
