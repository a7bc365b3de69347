"""What a viewer with a perfect memory knows of the pieces, by the game's places and evidence."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tabletrace.engine.core.guesses.bookkeeper import Bookkeeper, Pick, Showing
from tabletrace.engine.core.guesses.knowledge import Knowledge
from tabletrace.engine.core.guesses.lots import Lot, Pieces
from tabletrace.engine.core.match import Action, Choice, Match
from tabletrace.engine.core.views import Viewer
from tabletrace.engine.kit.evidence import Holds, Lacks
from tabletrace.engine.kit.pile import Pile
from tabletrace.engine.kit.places import Place
from tabletrace.engine.kit.steps import Audience
from tabletrace.engine.kit.table import Path


class Ceilings(Bookkeeper):
    """The most of each piece that a lot with blanks could have."""

    def __init__(self, sees_showings: bool) -> None:
        self.most: dict[Lot, Pieces] = {}
        self._sees_showings = sees_showings

    def of(self, lot: Lot) -> Pieces:
        return self.most.get(lot, lot.pieces)

    def named(self, source: Lot | None, target: Lot | None, pieces: Pieces) -> None:
        if source in self.most:
            self.most[source].subtract(pieces)
        if target in self.most:
            self.most[target].update(pieces)

    def unnamed(self, source: Lot, target: Lot | None, count: int, pick: Pick | None) -> None:
        self.most[source] = most = self.of(source).copy()
        if target:
            self.most[target] = self.of(target).copy()
            self.most[target].update({piece: min(n, count) for piece, n in most.items()})

    def swept(self, source: Lot, target: Lot | None) -> None:
        if target and (source in self.most or target in self.most):
            self.most[target] = self.of(target) + self.of(source)
        self.most.pop(source, None)

    def shown(self, showing: Showing) -> None:
        if self._sees_showings:
            showing.lot.sure = showing.lot.pieces.copy()


class Recall(Knowledge):
    """Follows a match through the eyes of `viewer`.

    Without a viewer it knows what the record does, and its blanks are the recorder's guesses.
    """

    def __init__(self, match: Match, viewer: Viewer | None) -> None:
        self.viewer, self.ceilings = viewer, Ceilings(sees_showings=viewer is not None)
        super().__init__(match, self.ceilings)
        self._is_declared = True
        if match.setup.has_position:
            self._doubt(list(self._hidden_lots()))

    @property
    def is_complete(self) -> bool:
        """Whether all that the viewer missed is among the blanks."""
        return self._is_declared and not self._leaky

    def perform(self, action: Action, seen: bool = True) -> None:
        seen = seen and (self.viewer is None or self.viewer.sees(audience(self.match, action)))
        if isinstance(action, Choice):
            self._weigh(action, seen)
        elif not seen and self.match.draw:
            self._is_declared &= len(self.ends_of(self.match.draw)) == 2
        super().perform(action, seen)
        self._look()

    def correct(self, change: Callable[[], None], values: Mapping[Path, Any]) -> None:
        """A viewer is not told how a secret is corrected, and so doubts all that is akin."""
        before = {lot: lot.pieces for lot in self._hidden_lots()}
        super().correct(change, values)
        hidden = list(self._hidden_lots())
        touched = {self._group(lot) for lot in hidden if lot.pieces != before.get(lot)}
        self.ceilings.most.clear()
        self._doubt([lot for lot in hidden if self._group(lot) in touched])
        self._look()

    def _weigh(self, choice: Choice, seen: bool) -> None:
        facts = self.evidence(choice)
        if not seen:
            self._is_declared &= any(isinstance(fact, Holds) for fact in facts)
            return
        for fact in facts:
            if isinstance(fact, Lacks) and fact.place.path in self.stocks:
                lot = self.stock(fact.place).middle
                # A waived foul shows nothing, and everyone hears of the waiver.
                if lot in self.ceilings.most and not any(lot.pieces[each] for each in fact.pieces):
                    for piece in fact.pieces:
                        del self.ceilings.most[lot][piece]

    def _look(self) -> None:
        """Be sure of whatever lies in sight."""
        if self.viewer is not None:
            secrets = self._secrets()
            for lot in [each for each in self.lots() if each.blank_count]:
                if not self._is_under(lot, secrets):
                    self.learn(lot, lot.pieces)
        most = self.ceilings.most
        self.ceilings.most = {lot: most[lot] for lot in most if lot.blank_count}
        for lot in self.lots():
            if lot.blank_count and lot not in most:
                circle = (each.pieces for each in self.lots() if each.circle == lot.circle)
                self.ceilings.most[lot] = sum(circle, Counter())

    def _doubt(self, lots: list[Lot]) -> None:
        """Know no more of these lots than the view tells."""
        first: dict[Place, Lot] = {}
        for lot in lots:
            lot.sure = Counter()
            self._join(first.setdefault(self._group(lot), lot), lot)
        if self.viewer is not None:
            view = self.match.view(self.viewer)
            for place, pieces in self.match.game.remembered(view).items():
                self.learn(self.stock(place).middle, Counter(pieces))
        self._eliminate()
        self._look()

    def _group(self, lot: Lot) -> Place:
        return self.match.game.supply_of(self.match.table, lot.place) or lot.place

    def _hidden_lots(self) -> Iterator[Lot]:
        if secrets := self._secrets():
            for place in self.match.game.places(self.match.table):
                yield from (lot for lot in self.stock(place) if self._is_under(lot, secrets))

    def _secrets(self) -> set[Path]:
        viewer, match = self.viewer, self.match
        if viewer is None:
            return set()
        return {
            each.path for each in match.game.secrets(match.table) if not viewer.sees(each.known_to)
        }

    def _is_under(self, lot: Lot, secrets: set[Path]) -> bool:
        """A secret may be a whole place, something that holds it, or one part of a `Pile`."""
        stock, (top, middle, bottom) = self.stock(lot.place), Pile.__struct_fields__
        part = middle if lot is stock.middle else top if lot in stock.top else bottom
        path = (*lot.place.path, part)
        return any(path[:depth] in secrets for depth in range(len(path), 0, -1))


def audience(match: Match, action: Action) -> Audience:
    """The seats that would see what is about to happen."""
    if isinstance(action, Choice):
        return match.decisions[action.seat].seen_by(match.table, action.move)
    assert match.draw is not None
    return match.draw.seen_by(match.table)
