"""After the Empire: build a castle, grow rich, and outlast the invaders whom the gold attracts."""

from tabletrace.engine.games.after_the_empire.game import AfterTheEmpire

__all__ = ["AfterTheEmpire"]
