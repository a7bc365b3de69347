"""Hints in words, for the command and for the prompt."""

from collections.abc import Iterator, Mapping, Sequence

from tabletrace.engine import Hint
from tabletrace.engine.kit import label
from tabletrace.engine.kit.text import caveat

_RESULTS = {1: "wins", 0.5: "draws", 0: "loses"}


def hint_lines(hints: Sequence[Hint], names: Mapping[str, str]) -> Iterator[str]:
    for seat in dict.fromkeys(each.seat for each in hints):
        own, who = [each for each in hints if each.seat == seat], label(seat, names)
        if own[0].exact:
            yield f"For {who}, if both sides play on perfectly:"
            yield from (f"  {_RESULTS[each.value]:6}{each.move}" for each in own)
        elif len(own) == 1:
            yield f"For {who} there is only one move: {own[0].move}"
        else:
            yield f"For {who}, likely moves, and the lead in points that bots get from each:"
            for each in own:
                is_close = each is not own[0] and own[0].value - each.value <= each.error
                remark = "  (may be as good)" if is_close else ""
                yield f"  {each.value:+z6.1f}  {each.move}{remark}"
        yield from caveat("This", own[0].assumptions)
