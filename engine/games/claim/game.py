"""Claim as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence

from tabletrace.engine.games.claim.box import PLAYERS, Box
from tabletrace.engine.games.claim.moves import MOVES
from tabletrace.engine.games.claim.rules import RULES
from tabletrace.engine.games.claim.rulings import OPTIONS, RULINGS
from tabletrace.engine.games.claim.state import Progress, State, Table, sides
from tabletrace.engine.kit import PackagedGame, Search, Team

_KNIGHTS = {"factions": "goblin,knight,dragon,seer,undead,dwarf,doppelganger"}
_GIANTS = {"factions": "gnome,giant,dragon,troll,seer,dwarf,doppelganger"}
_VARIANTS: Sequence[tuple[int, Mapping[str, str]]] = (
    *((players, {}) for players in PLAYERS),
    (2, {"factions": "claim1"}),
    (2, {"factions": "gnome,giant,troll,seer,doppelganger", "first-leader": "p2"}),
    (3, _GIANTS),
    (3, _KNIGHTS),
    (4, _KNIGHTS),
)


class Claim(PackagedGame[State, Box]):
    name, title, players = "claim", "Claim 2", PLAYERS
    state_type, box_type, move_types = State, Box, MOVES
    rules, options, rulings = RULES, OPTIONS, RULINGS
    progress_type = Progress
    declares_evidence = True
    search = Search(
        rollouts=150, moves=13, trust=0.2, win=2, endgame=14, past=("last_trick",), pure=True
    )
    round_word = "trick"

    def variants(self) -> Iterable[tuple[int, Mapping[str, str]]]:
        return list(_VARIANTS)

    def round(self, state: State) -> int:
        return state.trick

    def phase(self, state: State) -> str:
        return state.phase

    def teams(self, table: Table) -> Sequence[Team]:
        return sides(table).teams
