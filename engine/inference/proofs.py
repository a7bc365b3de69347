"""Telling the table why no deal allows a line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from tabletrace.engine.core.procedure import POSSIBLE_DRAW, SHOWN
from tabletrace.engine.inference.ledger import Demand, Need, Posting
from tabletrace.engine.inference.lines import Unit
from tabletrace.engine.inference.trace import Trace
from tabletrace.engine.inference.worlds import Worlds
from tabletrace.engine.kit.errors import IllegalMove
from tabletrace.engine.kit.text import listed, plural

_VERBS = {POSSIBLE_DRAW.id: "has given", SHOWN.id: "has shown or put down"}


class Prover:
    """Words the contradictions of one trace. Its `evidence` cites lines or events, by `unit`."""

    def __init__(self, trace: Trace, unit: Unit) -> None:
        self._trace, self._unit = trace, unit

    def shortage(self, before: Worlds, demand: Demand, supposed: int | None = None) -> IllegalMove:
        """A line needs more of a piece than its place can have in any world `before` it.

        `supposed` is the number of a move that was never made, but only asked about.
        """
        need, rule = demand.need, demand.rule or POSSIBLE_DRAW
        if need is None:
            return IllegalMove("", [rule.refuse("No way that the unseen pieces fell allows this")])
        gave = _of(need.postings, "gave", need.piece)
        used, most = _sum(gave) + need.count, _sum(gave) + before.most(need.held)
        who, verb = self._owner(need), _VERBS.get(rule.id, "has put down")
        verb = verb if supposed is None else "would have put down"
        pieces = plural(used, f"{need.piece} {need.place.family.replace('-', ' ')}")
        had = f"can have had at most {most}" if most else "can have had none"
        error = IllegalMove("", [rule.refuse(f"{who} {verb} {pieces}, and {had}")])
        error.evidence = tuple(
            self._shortage_evidence(need, supposed or self._number(demand), most)
        )
        return error

    def held_after_all(self, firm: Worlds, demand: Demand) -> list[str]:
        """The later line that shows a piece which, by `demand`, a player had not got."""
        worlds = Worlds(firm.limits, [demand, *firm.demands])
        proof = worlds.demands[worlds.first_impossible()]
        what = f", which needs {proof.need.piece}" if proof.need else ""
        return [f"No deal fits both this and {self._unit} {self._number(proof)}{what}."]

    def one_of(self, firm: Worlds, demands: Sequence[Demand], last: Demand) -> IllegalMove:
        """No world keeps all these rules, though each can be kept. Before `last`, some did."""
        needed = list(demands)
        for demand in demands:
            fewer = [each for each in needed if each is not demand]
            if not firm.also(*fewer).exist():
                needed = fewer
        rule, where = needed[-1].rule, self._cite(map(self._number, needed))
        assert rule is not None
        message = f"However the unseen pieces fell, one of the moves at {where} broke this rule"
        error = IllegalMove("", [rule.refuse(message)])
        error.evidence = (f"Up to {self._unit} {self._number(last)}, all could have been legal.",)
        return error

    def _shortage_evidence(self, need: Need, number: int, most: int) -> Iterable[str]:
        piece, postings = need.piece, need.postings
        gave, got = _of(postings, "gave", piece), _of(postings, "got", piece)
        drew = [each for each in postings if each.kind == "drew"]
        here = Posting(number, "gave", piece, need.count)
        yield f"Used: {self._items([*gave, here])}."
        yield f"Known to have got: {self._items(got) or 'none'}."
        yield f"Got unseen, and so perhaps {piece}: {self._items(drew) or 'none'}."
        others = _unseen_among(postings, but=piece)
        if others.total() > _sum(drew):
            # A supply gives what it was never seen to get.
            others.clear()
        room = _sum(got) + _sum(drew)
        if others and most < room:
            kinds = listed(f"{count} {other}" for other, count in others.items())
            where = self._cite(p.number for p in postings if p.kind == "gave" and p.piece in others)
            yield f"But of those, {kinds} turned up at {where}."
        if most >= room - others.total():
            return
        own = {each.number for each in (*gave, *got, here)}
        seen = [n for n in self._trace.sightings.get(piece, ()) if n not in own]
        if seen:
            yield f"Elsewhere, {piece} turned up at {self._cite(seen)}."
        else:
            yield f"But where they came from had no {'more ' if most else ''}{piece} to give."

    def _owner(self, need: Need) -> str:
        setup, place = self._trace.match.setup, need.place
        if place.name in setup.seats:
            return setup.names.get(place.name, place.name)
        return f"The {place.name}"

    def _number(self, demand: Demand) -> int:
        return self._trace.lines[demand.index].number

    def _items(self, postings: Iterable[Posting]) -> str:
        counts = Counter[int]()
        for each in postings:
            counts[each.number] += each.count
        items = []
        # A game file has an event for each piece of a handful.
        for _, pairs in groupby(enumerate(counts), lambda pair: pair[1] - pair[0]):
            run = [number for _, number in pairs]
            if self._unit == "event" and len(run) > 2:
                items.append(f"{sum(counts[n] for n in run)} at events {run[0]} to {run[-1]}")
            else:
                items += [f"{counts[number]} at {self._unit} {number}" for number in run]
        return ", ".join(items)

    def _cite(self, numbers: Iterable[int]) -> str:
        cited = [str(number) for number in sorted(set(numbers))]
        return f"{self._unit}{'s' if len(cited) > 1 else ''} {listed(cited)}"


def _of(postings: Iterable[Posting], kind: str, piece: str) -> list[Posting]:
    return [each for each in postings if each.kind == kind and each.piece == piece]


def _sum(postings: Iterable[Posting]) -> int:
    return sum(each.count for each in postings)


def _unseen_among(postings: Iterable[Posting], but: str) -> Counter[str]:
    """The other pieces that a place gave without having been seen to get them."""
    known, unseen = Counter[str](), Counter[str]()
    for each in postings:
        if each.piece is not None and each.piece != but:
            known[each.piece] += each.count if each.kind == "got" else -each.count
            if known[each.piece] < 0:
                unseen[each.piece] -= known.pop(each.piece)
    return unseen
