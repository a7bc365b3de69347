"""Claim 2, with the factions of Claim, for two to four players."""

from tabletrace.engine.games.claim.game import Claim

__all__ = ["Claim"]
