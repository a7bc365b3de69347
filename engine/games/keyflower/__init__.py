"""Keyflower: four seasons of bidding with workers for the tiles of a village."""

from tabletrace.engine.games.keyflower.game import Keyflower

__all__ = ["Keyflower"]
