"""Tools for testing a game: rule scenes, and the conformance suite."""

from tabletrace.engine.testing.conformance import check_conformance, conformance_cases
from tabletrace.engine.testing.playout import Case
from tabletrace.engine.testing.scene import Scene

__all__ = ["Case", "Scene", "check_conformance", "conformance_cases"]
