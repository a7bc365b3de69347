"""The table as SVG panels: the offer, the quay, and each village."""

from collections.abc import Iterator

from tabletrace.engine import kit
from tabletrace.engine.games.keyflower.box import Box, TileId
from tabletrace.engine.games.keyflower.display import captions, shapes
from tabletrace.engine.games.keyflower.display.shapes import APOTHEM, FAINT, INK, RADIUS, handful
from tabletrace.engine.games.keyflower.hexes import Ground, Spot, edges_of, locate
from tabletrace.engine.games.keyflower.moves import Place
from tabletrace.engine.games.keyflower.state import Lot, Site, View

svg = kit.svg

_WIDTH = 420
_LOT_WIDTH, _LOT_HEIGHT = 140, 162
_WON_HEIGHT = 140
_BOAT_HEIGHT = 50
_SCREEN_HEIGHT, _NOTE = 52, 25
# Where things lie on a tile, above and below its signboard.
_WORKERS, _RESOURCES = -42, 38


def draw_picture(view: View) -> list[kit.Panel]:
    offer = [_offer(view)] if view.state.offer else []
    return [*offer, _quay(view), *(_village(view, seat) for seat in view.seats)]


def draw_hand(view: View, seat: kit.Seat) -> kit.Panel:
    rows = _notes if view.state.phase == "choosing" else _reminder
    notes = list(rows(view, seat, _SCREEN_HEIGHT - 4))
    height = _SCREEN_HEIGHT - 6 + _NOTE * len(notes)
    return _panel("Screen", _WIDTH, height, [*_screen(view, seat), *notes], seat)


def draw_placement(view: View, move: kit.Move) -> str:
    if not isinstance(move, Place):
        return ""
    edges = edges_of(move.roads, move.water)
    return shapes.tile(view.box.tiles[move.tile], edges, 0, 0, upgraded=False)


def _offer(view: View) -> kit.Panel:
    tiles, lots = view.box.tiles, view.state.offer
    drawn: list[str] = []
    for place, tile in enumerate(sorted(lots, key=lambda tile: tiles[tile].group != "turn-order")):
        x, y = (place % 3 + 0.5) * _LOT_WIDTH, place // 3 * _LOT_HEIGHT + APOTHEM + 4
        does = captions.turn_order_prize(view, tile) if tiles[tile].group == "turn-order" else ""
        drawn += [
            shapes.tile(tiles[tile], tiles[tile].edges, x, y, upgraded=False, does=does, ref=tile),
            handful(lots[tile].workers.tally(), x, y + _WORKERS, centred=True),
            *_bids(lots[tile], x, y + APOTHEM),
        ]
    height = -(-len(lots) // 3) * _LOT_HEIGHT
    return _panel(f"On offer in {view.state.season}", _WIDTH, height, drawn)


def _bids(lot: Lot, x: float, y: float) -> Iterator[str]:
    """Below the tile, three to a row. The leader's is ringed, and the others are dashed."""
    for place, (seat, group) in enumerate(lot.bids.items()):
        row, column = divmod(place, 3)
        offset = column - (min(3, len(lot.bids) - 3 * row) - 1) / 2
        leads = seat == lot.leader
        ring: dict[str, svg.Value] = {"stroke_width": 1.8} if leads else {"stroke_dasharray": "2 2"}
        label = [
            svg.rect(-22, -11, 44, 21, rx=7, fill=shapes.PAPER, stroke=INK, **ring),
            svg.text(-20.5, 3, seat, 9, fill=svg.SEAT_COLOURS[seat], font_weight="bold"),
            shapes.piece(group.colour, 0.5),
            svg.centred(15, 0, str(group.count), 10, fill=INK, font_weight="bold"),
        ]
        tip = f"{seat} {'leads' if leads else 'is outbid'} with {group.count} {group.colour}"
        yield svg.group(label, x + offset * 45, y + 8 + row * 22, tip)


def _quay(view: View) -> kit.Panel:
    state = view.state
    drawn: list[str] = []
    for row, (tile, boat) in enumerate(state.boats.items()):
        y = row * _BOAT_HEIGHT + 24
        drawn += [
            _boat(view.box, tile, y),
            handful(boat.workers.tally() | boat.skills.tally(), 210, y - 8),
        ]
        if boat.taken_by:
            drawn.append(svg.text(214, y - 4, f"taken by {boat.taken_by}", 12, fill=INK))
    y = len(state.boats) * _BOAT_HEIGHT + 18
    supply = state.supply.tally()
    drawn += [
        svg.text(6, y + 4, "Supply", 12, fill=INK, font_weight="bold"),
        *(handful({kind: supply[kind]}, 70 + 44 * place, y) for place, kind in enumerate(supply)),
        svg.text(6, y + 30, "Bag", 12, fill=INK, font_weight="bold"),
        _held(view, state.bag, "worker", 70, y + 26, "bag"),
        svg.text(240, y + 30, "Pile", 12, fill=INK, font_weight="bold"),
        _held(view, state.skill_pile, "skill", 280, y + 26, "skill_pile"),
    ]
    return _panel("Boats and supply" if state.boats else "Supply", _WIDTH, y + 44, drawn)


@svg.remembered
def _boat(box: Box, tile: TileId, y: float) -> str:
    printed = box.tiles[tile]
    drawn = [
        svg.rect(2, -22, _WIDTH - 4, _BOAT_HEIGHT - 4, rx=9, fill="#dcedf7"),
        svg.element("path", d="M10 7h40l-7 10h-26z", fill="#8b5a2b", stroke=INK),
        svg.element("path", d="M31-18v22h15zM27-12v16h-12z", fill=shapes.PAPER, stroke=INK),
        svg.text(60, -3, printed.name, 13, fill=INK, font_weight="bold"),
        svg.text(60, 16, f"in winter: {captions.description(printed)}", 10, fill=FAINT),
    ]
    return svg.group(drawn, 0, y, f"{tile}: in winter, {captions.description(printed)}", ref=tile)


def _village(view: View, seat: kit.Seat) -> kit.Panel:
    player = view.state.players[seat]
    is_building = bool(player.won) and view.state.phase == "building"
    built, width, bottom = _built(view.box, player.village, seat, is_building)
    drawn = [*_screen(view, seat), *built, *_to_place(view, seat, bottom)]
    bottom += -(-len(player.won) // 3) * _WON_HEIGHT
    notes = list(_notes(view, seat, bottom))
    return _panel(view.label(seat), width, bottom + _NOTE * len(notes) + 4, drawn + notes, seat)


@svg.remembered
def _built(
    box: Box, village: dict[TileId, Site], seat: kit.Seat, is_building: bool
) -> tuple[list[str], float, float]:
    """A village's shapes, with the free spots while its seat builds; its width; and its foot."""
    ground = Ground.under({site.at: site.edges for site in village.values()})
    free = sorted(ground.free) if is_building else []
    places = [_place(spot) for spot in (*ground.taken, *free)] or [(0, 0)]
    xs, ys = [x for x, _ in places], [y for _, y in places]
    width = max(_WIDTH, max(xs) - min(xs) + 2 * RADIUS + 8)
    left, top = (_WIDTH - min(xs) - max(xs)) / 2, _SCREEN_HEIGHT + APOTHEM - min(ys)
    drawn = []
    for tile, site in village.items():
        x, y = _place(site.at, left, top)
        drawn.append(
            shapes.tile(box.tiles[tile], site.edges, x, y, upgraded=site.upgraded, ref=tile)
        )
    # The pieces come after every tile, since a long row of them overhangs its own.
    for site in village.values():
        x, y = _place(site.at, left, top)
        drawn += [
            shapes.signpost(site.at, x, y),
            handful(site.workers.tally(), x, y + _WORKERS, centred=True),
            handful(site.resources.tally(), x, y + _RESOURCES, centred=True),
        ]
    for spot in free:
        outline = shapes.hexagon(RADIUS - 8, fill="none", stroke=FAINT, stroke_dasharray="4 5")
        label = svg.centred(0, 0, spot, 18, fill=FAINT)
        drawn.append(svg.group([outline, label], *_place(spot, left, top), ref=spot, owner=seat))
    return drawn, width, top + max(ys) + APOTHEM + 4


def _to_place(view: View, seat: kit.Seat, top: float) -> Iterator[str]:
    """The tiles that are won and not yet built, three to a row."""
    for place, tile in enumerate(view.state.players[seat].won):
        printed = view.box.tiles[tile]
        row, column = divmod(place, 3)
        x, y = (column + 0.5) * _LOT_WIDTH, top + row * _WON_HEIGHT + APOTHEM + 18
        yield svg.centred(x, y - APOTHEM - 8, "to place", 10, fill=FAINT)
        yield shapes.tile(printed, printed.edges, x, y, upgraded=False, ref=tile)


def _screen(view: View, seat: kit.Seat) -> Iterator[str]:
    player = view.state.players[seat]
    yield svg.rect(2, 2, 330, 42, rx=9, fill="#f1e7d3")
    yield svg.text(10, 27, "Screen", 12, fill=INK, font_weight="bold")
    yield _held(view, player.workers, "worker", 70, 23, "players", seat, "workers")
    yield _held(view, player.skills, "skill", 220, 23, "players", seat, "skills")
    if view.state.start_player == seat:
        marker = [shapes.piece("purple"), svg.text(12, 4, "marker", 11, fill=shapes.PURPLE)]
        yield svg.group(marker, 356, 23, "the purple marker")


def _notes(view: View, seat: kit.Seat, top: float) -> Iterator[str]:
    """A row for each winter tile in hand."""
    player, tiles = view.state.players[seat], view.box.tiles
    if hand := captions.hidden_winter_tiles(view, seat):
        yield svg.text(6, top + 16, f"In hand: {hand}", 11, fill=INK)
    for row, tile in enumerate(player.winter_tiles):
        status = "Offered" if tile in player.offering else "In hand"
        words = f"{status}: {tiles[tile].name} ({captions.description(tiles[tile])})"
        yield svg.group(_note(words), 2, top + row * _NOTE, words, ref=tile)


def _reminder(view: View, seat: kit.Seat, top: float) -> Iterator[str]:
    """One row for all the winter tiles in hand."""
    if held := [view.box.tiles[tile] for tile in view.state.players[seat].winter_tiles]:
        words = f"For winter: {', '.join(tile.name for tile in held)}"
        tip = ". ".join(f"{tile.name}: {captions.description(tile)}" for tile in held)
        yield svg.group(_note(words), 2, top, tip)


def _note(words: str) -> list[str]:
    return [
        svg.rect(0, 0, _WIDTH - 4, _NOTE - 3, rx=6, fill="#dfe9ee"),
        svg.text(6, 15, words, 11, fill=INK, **svg.squeezed(words, 10.5, _WIDTH - 16)),
    ]


def _held(view: View, counts: kit.Counts, noun: str, x: float, y: float, *path: str) -> str:
    hidden = view.hidden_count(*path)
    if hidden is not None or not counts.total():
        return svg.text(x, y + 4, kit.text.plural(hidden or 0, noun), 12, fill=FAINT)
    return handful(counts.tally(), x, y)


def _place(spot: Spot, left: float = 0, top: float = 0) -> tuple[float, float]:
    east, north = locate(spot)
    return left + east * 1.5 * RADIUS, top - north * APOTHEM


def _panel(
    title: str, width: float, height: float, drawn: list[str], seat: kit.Seat = ""
) -> kit.Panel:
    """A wide village overhangs the screen and the tiles in hand on both sides."""
    kept, left = [shape for shape in drawn if shape], round((_WIDTH - width) / 2)
    return kit.Panel(title, round(width), round(height), kept, seat, left)
