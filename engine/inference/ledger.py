"""What every lot holds, as sums over the unseen draws, and what the record demands of them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from msgspec import Struct

from tabletrace.engine.core.guesses.bookkeeper import Bookkeeper, Pick, Showing
from tabletrace.engine.core.guesses.lots import Lot, Pieces
from tabletrace.engine.inference.programme import ONE, Row, Sum, at_least, at_most, plus
from tabletrace.engine.kit.places import Place
from tabletrace.engine.kit.rules import Rule

Content = dict[str, Sum]
"""How many there are of each piece. A piece that is left out cannot be there."""
Strength = Literal["firm", "waivable", "likely"]


class Posting(Struct, frozen=True):
    """Pieces that a place got, gave or `drew` unseen, kept for explaining a contradiction."""

    number: int
    kind: Literal["got", "gave", "drew"]
    piece: str | None
    count: int


class Need(Struct, frozen=True):
    """A line needs `count` of a piece in a place, which by then holds `held` of it."""

    place: Place
    piece: str
    count: int
    held: Sum
    postings: tuple[Posting, ...]


class Demand(Struct, frozen=True):
    """What the line at `index` says of every world.

    A demand that is `firm` cannot fail at a real table. One with a waivable rule fails where a
    player broke it. One that is `likely` says only what is to be preferred. One that is
    `learnt` rules out worlds in which the line was tried and refused. Of those on one `page`, which
    say that a lot has enough while it only gives, the last implies the others.
    """

    index: int
    rows: tuple[Row, ...]
    kind: Strength = "firm"
    rule: Rule | None = None
    need: Need | None = None
    learnt: bool = False
    page: int | None = None


class Handful(Struct):
    """The pieces that some lines leave unnamed: draws in a run, or the choice of a hidden move."""

    content: Content
    indexes: list[int]
    exact: bool = True


class Account(Struct):
    """`exact` is false where not even the number of pieces is known."""

    content: Content
    postings: list[Posting] = []
    exact: bool = True
    page: int | None = None


class _Transfer(Struct):
    """The last movement. `demand` is where its size is stated, if it has variables."""

    source: Lot
    target: Lot | None
    content: Content
    count: int
    demand: int | None = None
    handful: Handful | None = None

    def goes_on(self, source: Lot, target: Lot | None) -> bool:
        """Whether a movement between these lots continues this handful of draws."""
        return self.handful is not None and (self.source, self.target) == (source, target)


class Ledger(Bookkeeper):
    """`index` and `number` say which line is being entered."""

    def __init__(self) -> None:
        self.limits: list[int] = []
        self.demands: list[Demand] = []
        self.handfuls: list[Handful] = []
        self.sightings: dict[str, list[int]] = {}
        """The numbers of the lines at which each piece was seen."""
        self.index = self.number = 0
        self.rule: Rule | None = None
        self.any_number = False
        """Whether the next hidden move leaves open how many pieces it chose."""
        self._accounts: dict[Lot, Account] = {}
        self._picks: dict[Pick, Account] = {}
        self._showings: dict[Showing, Account] = {}
        self._last: _Transfer | None = None
        self._stated: set[frozenset[tuple[int, int]]] = set()

    def account(self, lot: Lot) -> Account:
        if lot not in self._accounts:
            self._accounts[lot] = Account(_constant(lot.pieces))
        return self._accounts[lot]

    def count_of(self, lots: Iterable[Lot], pieces: Collection[str]) -> Sum:
        total: Sum = {}
        for lot in lots:
            for piece, held in self.account(lot).content.items():
                if piece in pieces:
                    total = plus(total, held)
        return total

    def demand(self, row: Row, kind: Strength, rule: Rule | None = None) -> None:
        self._last = None
        self.demands.append(Demand(self.index, (row,), kind, rule))

    def forbid(self, total: Sum, rule: Rule) -> None:
        """Nothing may be counted in `total`."""
        self.demand(at_most(total, 0), "waivable" if rule.waivable else "firm", rule)

    def need(self, place: Place, account: Account, pieces: Mapping[str, int]) -> None:
        self._last = None
        for piece, count in pieces.items():
            demand = self.demand_for(place, account, piece, count, self.rule)
            if self._is_news(demand.rows[0]):
                self.demands.append(demand)
            self.sightings.setdefault(piece, []).append(self.number)

    def demand_for(
        self, place: Place, account: Account, piece: str, count: int, rule: Rule | None
    ) -> Demand:
        held = account.content.get(piece, {})
        need = Need(place, piece, count, held, tuple(account.postings))
        return Demand(self.index, (at_least(held, count),), "firm", rule, need)

    def of_showing(self, showing: Showing) -> Account:
        return self._showings.get(showing) or self.account(showing.lot)

    def of_pick(self, pick: Pick) -> Account:
        return self._picks[pick]

    def restate(self, lot: Lot, pieces: Collection[str] | None, before: Pieces) -> None:
        self._last = None
        account = self._accounts.setdefault(lot, Account(_constant(before)))
        account.content = _added(
            _added(account.content, _constant(lot.pieces)), _constant(before), -1
        )
        for piece in {*account.content, *lot.pieces} if pieces is None else pieces:
            account.content[piece] = {ONE: lot.pieces[piece]}
        account.content = {k: total for k, total in account.content.items() if any(total.values())}
        account.postings, account.page = _posted(self.number, "got", lot.sure), None

    def balance(self, supply: Lot, others: Iterable[Lot]) -> None:
        content = _constant(supply.pieces)
        for lot in others:
            content = _added(_added(content, _constant(lot.pieces)), self.account(lot).content, -1)
        self._accounts[supply] = Account(content)
        self.demands.append(Demand(self.index, tuple(map(Row, content.values()))))

    def named(self, source: Lot | None, target: Lot | None, pieces: Pieces) -> None:
        if source:
            self.need(source.place, self.account(source), pieces)
        content = _constant(pieces)
        self._move(source, target, content, pieces.total())
        if source:
            self.account(source).postings += _posted(self.number, "gave", pieces)
        if target:
            self.account(target).postings += _posted(self.number, "got", pieces)

    def unnamed(self, source: Lot, target: Lot | None, count: int, pick: Pick | None) -> None:
        account, last = self.account(source), self._last
        if pick:
            chosen = self._picks[pick]
            self._move(source, target, chosen.content, count)
            self._demand_enough(account)
            self._loosen(source, target, chosen.exact)
        elif last and last.demand is not None and last.goes_on(source, target):
            # The order within a handful is no one's business, so it gets no variables of its own.
            last.count += count
            self.demands[last.demand] = self._sized(
                last.content, last.count, last.count, last.demand
            )
        else:
            least = count if account.exact else 0
            content, place = self._choose(account, source, least, count)
            self._move(source, target, content, count)
            self._demand_enough(account)
            self._loosen(source, target, account.exact)
            assert self._last is not None
            self._last.demand = place if account.exact else None
        if target:
            self.account(target).postings.append(Posting(self.number, "drew", None, count))

    def swept(self, source: Lot, target: Lot | None) -> None:
        account, last, count = self.account(source), self._last, source.pieces.total()
        self._move(source, target, account.content, count)
        if target:
            into = self.account(target)
            drew = Posting(self.number, "drew", None, count)
            into.postings = [*into.postings, drew] if target.pieces else account.postings
            into.exact &= account.exact
        self._accounts[source] = Account({})
        if last and last.handful and last.goes_on(source, target):
            assert self._last is not None
            self._last.handful = last.handful
            last.handful.content = _added(last.handful.content, self._last.content)

    def drawn(self) -> None:
        last = self._last
        assert last is not None
        if last.handful is None:
            last.handful = Handful(last.content, [])
            self.handfuls.append(last.handful)
        last.handful.indexes.append(self.index)

    def picked(self, pick: Pick) -> None:
        account, count = self.account(pick.lot), pick.pieces.total()
        content, _ = self._choose(account, pick.lot, 1 if self.any_number else count, count)
        self._demand_enough(Account(_added(account.content, content, -1)))
        self._picks[pick] = Account(content, exact=not self.any_number)
        self.handfuls.append(Handful(content, [self.index], not self.any_number))
        self._last = None

    def shown(self, showing: Showing) -> None:
        account = self.account(showing.lot)
        self._showings[showing] = Account(account.content, list(account.postings), account.exact)

    def _choose(self, account: Account, lot: Lot, least: int, most: int) -> tuple[Content, int]:
        """Variables for some of a lot's pieces, and where their number is demanded."""
        content = {}
        for piece, held in sorted(account.content.items()):
            limit = lot.pieces.total() if held.keys() - {ONE} else held.get(ONE, 0)
            if limit > 0:
                content[piece] = {len(self.limits): 1}
                self.limits.append(limit)
        self.demands.append(self._sized(content, least, most))
        return content, len(self.demands) - 1

    def _sized(self, content: Content, least: int, most: int, place: int | None = None) -> Demand:
        total = {variable: 1 for each in content.values() for variable in each}
        index = self.index if place is None else self.demands[place].index
        if least == most:
            return Demand(index, (Row({**total, ONE: -most}, exact=True),))
        return Demand(index, (at_least(total, least), at_most(total, most)))

    def _demand_enough(self, account: Account) -> None:
        if account.page is None:
            account.page = len(self.demands)
        rows = tuple(Row(each) for each in account.content.values() if min(each.values()) < 0)
        self.demands.append(Demand(self.index, rows, page=account.page))

    def _is_news(self, row: Row) -> bool:
        key = frozenset(row.total.items())
        if key in self._stated or min(row.total.values(), default=0) >= 0:
            return False
        self._stated.add(key)
        return True

    def _loosen(self, source: Lot, target: Lot | None, exact: bool) -> None:
        for lot in (source, target):
            if lot:
                self.account(lot).exact &= exact

    def _move(self, source: Lot | None, target: Lot | None, content: Content, count: int) -> None:
        for lot, sign in ((source, -1), (target, 1)):
            if lot:
                account = self.account(lot)
                if not lot.blank_count and account.exact and lot is target:
                    account.postings = _opening(self.number, lot.pieces, account.postings)
                account.content = _added(account.content, content, sign)
                if lot is target:
                    account.page = None
        self._last = _Transfer(source, target, content, count) if source else None


def _opening(number: int, pieces: Pieces, postings: list[Posting]) -> list[Posting]:
    """A place that is known through and through starts a new page, unless its page is plain."""
    if postings and all(each.kind == "got" for each in postings):
        return postings
    return _posted(number, "got", pieces)


def _posted(number: int, kind: Literal["got", "gave"], pieces: Pieces) -> list[Posting]:
    return [Posting(number, kind, piece, count) for piece, count in pieces.items()]


def _constant(pieces: Mapping[str, int]) -> Content:
    return {piece: {ONE: count} for piece, count in pieces.items() if count}


def _added(one: Content, other: Content, times: int = 1) -> Content:
    content = dict(one)
    for piece, count in other.items():
        if total := plus(content.get(piece, {}), count, times):
            content[piece] = total
        else:
            content.pop(piece, None)
    return content
