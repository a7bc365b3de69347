"""Which pieces a record makes sure of, followed through a game by looking between its steps.

Nothing here searches, so a replay can tell a guess from a fact without a solver. It errs on one
side only: it may doubt a piece that could be worked out, and is never sure of one that could not.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from tabletrace.engine.core.guesses.bookkeeper import Bookkeeper, Pick, Showing
from tabletrace.engine.core.guesses.lots import (
    Lot,
    Pieces,
    Shift,
    Stock,
    blanks_alike,
    changed_by,
    destinations,
)
from tabletrace.engine.core.match import Action, Choice, Match
from tabletrace.engine.core.notation import words_of
from tabletrace.engine.core.procedure import CORRECTION
from tabletrace.engine.kit.evidence import Holds, Lacks
from tabletrace.engine.kit.places import Deal, Place
from tabletrace.engine.kit.rules import Rule
from tabletrace.engine.kit.steps import Auto, Draw, Step
from tabletrace.engine.kit.table import Path

_CORRECTION: Step[Any] = Step()


class Knowledge:
    """The lots of every declared place. It starts sure of everything."""

    def __init__(self, match: Match, bookkeeper: Bookkeeper | None = None) -> None:
        self.match = match
        self.stocks: dict[Path, Stock] = {}
        self.showings: dict[Path, Showing] = {}
        self.picks: list[Pick] = []
        self._bookkeeper = bookkeeper or Bookkeeper()
        self._circles = 0
        self._leaky: set[int] = set()
        """Circles with blanks in some place that the game does not declare."""
        self._families: set[str] = set()
        """Those that have had blanks. The others need no watching."""
        self._words: Collection[str] = ()
        self._running: Step[Any] | None = None
        self._corrected: Mapping[Path, Any] = {}

    def copy(self, match: Match, bookkeeper: Bookkeeper | None = None) -> "Knowledge":
        twin = Knowledge(match, bookkeeper)
        twin.stocks = {path: stock.copy() for path, stock in self.stocks.items()}
        lots = dict(zip(self.lots(), twin.lots(), strict=True))
        twin.showings = {
            path: Showing(each.place, lots[each.lot], each.sure.copy(), each.beside)
            for path, each in self.showings.items()
        }
        twin.picks = [Pick(p.seat, lots[p.lot], p.pieces) for p in self.picks if p.lot in lots]
        twin._circles, twin._words = self._circles, self._words
        twin._leaky, twin._families = set(self._leaky), set(self._families)
        return twin

    @property
    def has_guessed(self) -> bool:
        return self._circles > 0

    def lots(self) -> Iterator[Lot]:
        return (lot for stock in self.stocks.values() for lot in stock)

    def stock(self, place: Place) -> Stock:
        """A place's lots. From now on, its whole family is watched."""
        if place.path not in self.stocks:
            table = self.match.table
            declared = () if place.family in self._families else self.match.game.places(table)
            self._families.add(place.family)
            for each in (*declared, place):
                if each.family == place.family and each.path not in self.stocks:
                    self.stocks[each.path] = Stock(each, each.layout(table.state))
        return self.stocks[place.path]

    def doubts(self) -> dict[Place, int]:
        """Each place that holds blanks, and how many."""
        counts = {
            stock.place: sum(lot.blank_count for lot in stock) for stock in self.stocks.values()
        }
        return {place: count for place, count in counts.items() if count}

    def ends_of(self, draw: Draw[Any]) -> tuple[Place, ...]:
        """The declared places that a draw goes from and to, the source first; or none."""
        table = self.match.table
        if isinstance(draw, Deal):
            return draw.origin(table), draw.destination(table)
        source = draw.source(table)
        return tuple(each for each in self.match.game.places(table) if each.name == source)[:1]

    def evidence(self, choice: Choice) -> list[Holds | Lacks]:
        """What a move needs. By default, its seat holds whichever secret pieces it names."""
        match, decision = self.match, self.match.decisions[choice.seat]
        facts = list(decision.evidence(match.table, choice.move))
        if facts or match.game.declares_evidence:
            return facts
        own = [each for each in match.game.places(match.table) if each.known_to == (choice.seat,)]
        for piece, count in Counter(words_of(str(choice.move))).items():
            places = [each for each in own if self.may_hold(each, piece)]
            facts += [Holds(place, {piece: count}, decision.rule) for place in places[:1]]
        return facts

    def may_hold(self, place: Place, piece: str) -> bool:
        own = list(self.stock(place))
        circles = {lot.circle for lot in own if lot.blank_count}
        return any(lot.pieces[piece] for lot in own) or any(
            lot.pieces[piece] > lot.sure[piece] for lot in self.lots() if lot.circle in circles
        )

    def kinds_of(self, family: str) -> set[str]:
        return {piece for lot in self.lots() if lot.place.family == family for piece in lot.pieces}

    def may_guess(self, draw: Draw[Any]) -> bool:
        """Whether the game can go on without knowing what a draw gave."""
        ends = self.ends_of(draw)
        is_secret = draw.seen_by(self.match.table) is not None
        return bool(ends) and (is_secret or ends[-1].may_be_missed)

    def supply_of(self, place: Place) -> Lot | None:
        supply = self.match.game.supply_of(self.match.table, place)
        return self.stock(supply).middle if supply and supply.path != place.path else None

    def perform(self, action: Action, seen: bool = True) -> None:
        """Apply a move or an outcome to the match. `seen` is whether the record gives all of it."""
        match = self.match
        if isinstance(action, Choice):
            self._read_move(action, seen)
        elif match.draw:
            for place in self.ends_of(match.draw):
                if not seen or place.family in self._families:
                    self.stock(place)
        self._follow(lambda: match.perform(action), action if seen else None)

    def correct(self, change: Callable[[], None], values: Mapping[Path, Any]) -> None:
        """Let `change` make the arbiter's correction of these values, and run the match on."""
        self._words, self._corrected = (), values
        self._follow(change, None)

    def learn(self, lot: Lot, pieces: Mapping[str, int]) -> None:
        """The record shows that `lot` has these pieces, as it has in this world."""
        lot.sure |= Counter(pieces) & lot.pieces
        self._eliminate()

    def forget(self, lot: Lot) -> None:
        """Be sure of nothing in a lot, nor of how many of its circle's pieces lie where."""
        lot.sure = Counter()
        self._join(lot, None)

    def _read_move(self, choice: Choice, seen: bool) -> None:
        decision = self.match.decisions[choice.seat]
        self._words = words_of(str(choice.move) if seen else decision.disguise(choice.move))
        self.picks = [pick for pick in self.picks if pick.seat != choice.seat]
        for fact in self.evidence(choice):
            if isinstance(fact, Holds) and (not seen or fact.place.path in self.stocks):
                lot = self.stock(fact.place).middle
                hidden = {k: n for k, n in fact.pieces.items() if not (seen or k in self._words)}
                for piece, count in fact.pieces.items():
                    if piece not in hidden and lot.sure[piece] < count <= lot.pieces[piece]:
                        lot.sure[piece] = count
                if hidden:
                    self.picks.append(Pick(choice.seat, lot, Counter(hidden)))
                    self._bookkeeper.picked(self.picks[-1])

    def _follow(self, change: Callable[[], None], action: Action | None) -> None:
        match, outer = self.match, self.match.observer

        def observe(step: Step[Any], rule: Rule) -> None:
            self._settle(action)
            self._running = _CORRECTION if rule is CORRECTION else step
            if isinstance(step, Auto):
                self._before(step)
            if outer:
                outer(step, rule)

        match.observer = observe
        try:
            change()
        finally:
            match.observer = outer
        self._settle(action)

    def _before(self, step: Auto[Any]) -> None:
        table = self.match.table
        for asks in step.asks(table):
            self._bookkeeper.asks(asks)
        for place in step.shows(table):
            lot = self.stock(place).middle
            self.showings[place.path] = showing = Showing(place, lot, lot.sure.copy())
            self._bookkeeper.shown(showing)

    def _settle(self, action: Action | None) -> None:
        """Account for what the step that has just run did."""
        step, self._running = self._running, None
        if step is None:
            return
        losses, gains = list[Shift](), list[Shift]()
        for stock in self.stocks.values():
            lost, gained = stock.compare(self.match.table.state)
            losses += lost
            gains += gained
        if step is _CORRECTION:
            self._restate(losses, gains)
            return
        if not (losses or gains):
            return
        for lot, _ in gains:
            self.showings.pop(lot.place.path, None)
        if isinstance(step, Draw) and len(losses) > 1:
            losses = self._shuffled_first(losses, gains)
        for lot, pieces in losses:
            for part, how in self._parts(lot, pieces, step, action):
                for target, portion in destinations(lot, part, gains):
                    self._move(lot, target, portion, how)
        if isinstance(step, Draw) and action is None and losses:
            self._bookkeeper.drawn()
        for lot, pieces in gains:
            if pieces:
                self._move(None, lot, pieces, True)
        self._eliminate()

    def _restate(self, losses: list[Shift], gains: list[Shift]) -> None:
        """What a correction sets is sure. The supply, which takes up the difference, is not."""
        before = {lot: lot.pieces for lot, _ in (*losses, *gains)}
        for lot, pieces in losses:
            lot.pieces, lot.sure = lot.pieces - pieces, lot.sure - pieces
        for lot, pieces in gains:
            lot.pieces, lot.sure = lot.pieces + pieces, lot.sure + pieces
        supplies, named = dict[Lot, None](), dict[Lot, Collection[str] | None]()
        for path, value in self._corrected.items():
            for stock in list(self.stocks.values()):
                if (given := stock.place.given(path, value)) is not None:
                    lot, whole = stock.middle, len(path) <= len(stock.place.path)
                    named[lot] = None if whole else [*(named.get(lot) or ()), *given]
                    if lot.circle and (supply := self.supply_of(stock.place)):
                        supplies[supply] = None
                        self._join(lot, supply)
                    lot.sure |= lot.pieces if whole else Counter(given)
        for lot, _ in losses:
            if lot.circle and lot is self.stock(lot.place).middle and self._is_supply(lot.place):
                supplies[lot] = None
        for lot in {**before, **named}:
            self._bookkeeper.restate(lot, named.get(lot, ()), before.get(lot, lot.pieces))
        for supply in supplies:
            if supply not in named:
                supply.sure = Counter()
                family = (lot for lot in self.lots() if lot.place.family == supply.place.family)
                self._bookkeeper.balance(supply, [lot for lot in family if lot is not supply])
        self._eliminate()

    def _is_supply(self, place: Place) -> bool:
        return self.match.game.supply_of(self.match.table, place) == place

    def _shuffled_first(self, losses: list[Shift], gains: list[Shift]) -> list[Shift]:
        """A draw that shuffles its pile's ordered cards takes from all of them."""
        middle = self.stocks[losses[0][0].place.path].middle
        drawn = sum((pieces for _, pieces in losses), Counter[str]())
        for lot, pieces in losses:
            if lot is not middle:
                self._move(lot, middle, pieces, False)
        for lot, pieces in gains:
            if lot is middle:
                drawn -= pieces
                pieces.clear()
        return [(middle, drawn)]

    def _parts(
        self, lot: Lot, pieces: Pieces, step: Step[Any], action: Action | None
    ) -> Iterator[tuple[Pieces, bool | Pick]]:
        """A loss in parts: each chosen by a hidden move, or named by the record (True), or not."""
        if isinstance(step, Draw):
            yield pieces, action is not None
            return
        for pick in [each for each in self.picks if each.lot is lot and each.pieces <= pieces]:
            if not set(pick.pieces) & set(self._words):
                self.picks.remove(pick)
                pieces = pieces - pick.pieces
                yield pick.pieces, pick
        if not lot.blank_count:
            yield pieces, True
        elif isinstance(step, Auto) and pieces.total() == lot.pieces.total():
            yield pieces, False
        else:
            named = Counter({piece: pieces[piece] for piece in self._words if pieces[piece]})
            yield named, True
            yield pieces - named, False

    def _move(
        self, source: Lot | None, target: Lot | None, pieces: Pieces, how: bool | Pick
    ) -> None:
        is_all = source is not None and pieces.total() == source.pieces.total()
        if source:
            self._carry_showings(source, target if is_all else None)
        if source is None or how is True:
            self._bookkeeper.named(source, target, pieces)
            sure = pieces
        elif how is False and is_all:
            self._bookkeeper.swept(source, target)
            sure = source.sure
        else:
            count, left = pieces.total(), source.pieces.total() - pieces.total()
            self._bookkeeper.unnamed(source, target, count, how or None)
            # However the pieces were chosen, so many of a kind must have gone, and so many stayed.
            sure = Counter({piece: n - left for piece, n in source.sure.items() if n > left})
            source.sure = sure + Counter(
                {k: n - count for k, n in source.sure.items() if n > count}
            )
        if source:
            if sure != pieces:
                self._join(source, target)
            source.pieces = changed_by(source.pieces, pieces, -1)
            source.sure = changed_by(source.sure, sure, -1)
        if target:
            target.pieces = changed_by(target.pieces, pieces, 1)
            target.sure = changed_by(target.sure, sure, 1)

    def _carry_showings(self, source: Lot, target: Lot | None) -> None:
        for path, showing in list(self.showings.items()):
            if showing.lot is source:
                if target is None:
                    del self.showings[path]
                else:
                    showing.lot, showing.beside = target, showing.beside + target.sure

    def _join(self, source: Lot, target: Lot | None) -> None:
        """Blanks pass between two lots, which so belong to one circle."""
        if not source.circle:
            self._circles += 1
            source.circle = self._circles
        if target is None:
            self._leaky.add(source.circle)
            return
        old, target.circle = target.circle, source.circle
        if old and old != source.circle:
            for lot in self.lots():
                if lot.circle == old:
                    lot.circle = source.circle
            if old in self._leaky:
                self._leaky.add(source.circle)

    def _eliminate(self) -> None:
        """Blanks that have nowhere else to be, or nothing else to be, are sure."""
        doubtful: dict[int, list[Lot]] = {}
        for lot in self.lots():
            if lot.blank_count:
                doubtful.setdefault(lot.circle, []).append(lot)
        for circle, lots in doubtful.items():
            if circle not in self._leaky and (len(lots) == 1 or blanks_alike(lots)):
                for lot in lots:
                    lot.sure = lot.pieces.copy()
