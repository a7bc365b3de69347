"""Northgard: Uncharted Lands, with its creatures and variants, for two to five players."""

from tabletrace.engine.games.northgard.game import Northgard

__all__ = ["Northgard"]
