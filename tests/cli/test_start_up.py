"""What a command loads. Time itself is measured in the benchmark."""

import subprocess
import sys

CALL = """
import sys
from tabletrace.cli.main import tt
tt(sys.argv[1:], standalone_mode=False)
print(*sys.modules)
"""
SLOW = (
    "importlib.metadata",
    "numpy",
    "rich",
    "structlog",
    "tomllib",
    "tabletrace.engine.analysis",
    "tabletrace.engine.core.typed.positions",
    "tabletrace.engine.inference",
)


def test_replay_and_step_load_nothing_slow_that_they_do_not_use(claim):
    for call in (["replay", claim], ["step", claim, "1"]):
        loaded = subprocess.check_output([sys.executable, "-c", CALL, *call], text=True).split()
        assert "tabletrace.engine.games.claim" in loaded and not set(SLOW) & set(loaded)
