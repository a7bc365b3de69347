"""A player's turn: bid, use a tile, or pass."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower import places, rules
from tabletrace.engine.games.keyflower.chapters import bidding, production
from tabletrace.engine.games.keyflower.chapters.workers import Reserve, from_screen
from tabletrace.engine.games.keyflower.moves import Bid, Use, UseMixed
from tabletrace.engine.games.keyflower.pieces import COLOURS, SKILLS
from tabletrace.engine.games.keyflower.state import Table

TurnMove = Bid | Use | UseMixed | kit.Pass

_PASS = kit.Pass()
_RULES = {Bid: rules.BID, Use: rules.USE, UseMixed: rules.ANY_COLOURS, kit.Pass: rules.PASS}


class OpenBidding(kit.Auto[Table], frozen=True):
    rule = rules.TURN

    def describe(self, table: Table) -> str:
        return f"{table.state.start_player} opens the {table.state.season} bidding"

    def run(self, table: Table) -> None:
        state = table.state
        state.phase, state.to_move, state.passes = "bidding", state.start_player, 0


class Turn(kit.Task[Table, TurnMove], frozen=True):
    rule = rules.TURN
    accepts = (Bid, Use, UseMixed, kit.Pass)
    opens_turn = True

    def describe(self, table: Table) -> str:
        last = table.state.passes == len(table.seats) - 1
        return f"bid, use a tile or pass{f' (a pass ends {table.state.season})' if last else ''}"

    def candidates(self, table: Table) -> list[TurnMove]:
        reserve = Reserve.of(table.state, self.seat)
        if not reserve.teams:
            return [_PASS]
        bids = bidding.legal_bids(table, self.seat, reserve, table.state.offer)
        uses = production.legal_uses(table, self.seat, reserve, production.jobs(table))
        return [*bids, *uses, _PASS]

    def moves(self, table: Table) -> list[TurnMove]:
        # Every candidate is legal, and checking each again would slow random play fourfold.
        return self.candidates(table)

    def random_move(self, table: Table, rng: Random) -> TurnMove:
        """Each lot and job has a ticket for every team, and passing has one. Some are blanks."""
        reserve = Reserve.of(table.state, self.seat)
        if not reserve.teams:
            return _PASS
        if not production.is_one_use_a_team(table, self.seat, reserve):
            return super().random_move(table, rng)
        lots, jobs, teams = list(table.state.offer), production.jobs(table), len(reserve.teams)
        moves: Sequence[TurnMove]
        while ticket := int(rng.random() * (1 + teams * (len(lots) + len(jobs)))):
            row, team = divmod(ticket - 1, teams)
            if row < len(lots):
                moves = bidding.legal_bids(table, self.seat, reserve, [lots[row]])
            else:
                moves = production.legal_uses(table, self.seat, reserve, [jobs[row - len(lots)]])
            if team < len(moves):
                return moves[team]
        return _PASS

    def faults(self, table: Table, move: TurnMove) -> Iterable[kit.Refusal]:
        if isinstance(move, kit.Pass):
            return ()
        if isinstance(move, Bid):
            return bidding.check_bid(table, self.seat, move)
        return production.check_use(table, self.seat, move)

    def evidence(self, table: Table, move: TurnMove) -> Iterator[kit.Holds]:
        if isinstance(move, kit.Pass):
            return
        workers = +Counter[str](from_screen(table.state, self.seat, move.team, move.groups))
        if isinstance(move, Bid):
            tile = table.box.tiles.get(move.tile)
            if table.state.season == "winter" and tile and tile.group == "winter":
                yield kit.Holds(places.WINTER_OFFER, {move.tile: 1}, rules.BID)
        elif move.price in SKILLS:
            yield kit.Holds(places.skills_of(self.seat), {move.price: 1}, rules.PAY)
        elif move.price in COLOURS and not move.purse:
            workers[move.price] += 1
        yield kit.Holds(places.workers_of(self.seat), workers, rules.OWN_WORKERS)

    def perform(self, table: Table, move: TurnMove) -> kit.Next:
        state = table.state
        state.to_move = table.left_of(self.seat)
        if isinstance(move, kit.Pass):
            state.passes += 1
            return None
        state.passes = 0
        if isinstance(move, Bid):
            return bidding.place_bid(table, self.seat, move)
        return production.use_tile(table, self.seat, move)

    def rule_for(self, move: TurnMove) -> kit.Rule:
        return _RULES[type(move)]

    def seen_by(self, table: Table, move: TurnMove) -> kit.Audience:
        hidden = isinstance(move, Use | UseMixed) and production.pays_face_down(table, move)
        return (self.seat,) if hidden else None

    def disguise(self, move: TurnMove) -> str:
        price = move.price if isinstance(move, Use | UseMixed) else None
        return str(move).replace(f" paying {price}", " paying ?")
