"""Whether a move mattered, as a section of the written decision."""

from tabletrace.engine.analysis.odds import Odds
from tabletrace.engine.arbiter.report.blocks import Block, Grid, Items, Section, Text
from tabletrace.engine.arbiter.report.case import Case
from tabletrace.engine.arbiter.report.evidence import assumption_items


def odds_section(case: Case, odds: Odds) -> Section:
    name = case.words.name
    header = ["Chance of winning", "As played", "Instead", "Difference"]
    rows = [[name(seat), *odds.figures(seat)] for seat in odds.played]
    blocks: list[Block] = [
        Text(f"'{odds.played_move}' (event {odds.event}) is compared with '{odds.instead_move}'."),
        Grid(header if odds.exact else [*header, "95% interval"], rows),
        Text(case.words.named(odds.basis)),
    ]
    if odds.warning:
        blocks.append(Text(case.words.named(odds.warning), "strong"))
    if odds.assumptions:
        blocks.append(Text("This rests on what was assumed:", "strong"))
        blocks.append(Items(assumption_items(case, odds.assumptions)))
    return Section(f"Did {name(odds.seat)}'s move in turn {odds.turn} matter?", blocks)
