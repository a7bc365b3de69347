"""Figures that do not depend on the machine: the bots' strength and the page's size."""

from measuring import PLAYERS

from tabletrace import engine

LONGEST = {
    "after-the-empire": (4, {"difficulty": "hard"}),
    "claim": (4, {}),
    "keyflower": (6, {}),
    "northgard": (5, {"years": "10", "creatures": "more"}),
}


def greedy_against_random(folder):
    for game in PLAYERS:
        won = engine.simulate(game, 200, ["greedy", "random"]).by_bot["greedy"]
        floor = 0.65 if game == "claim" else 0.85
        verdict = f"at least {floor:.0%}: {'met' if won.rate >= floor else 'MISSED'}"
        yield f"{game:18}{won.wins} of {won.played} ({won.low:.0%} to {won.high:.0%})  {verdict}"


def longest_pages(folder):
    for game, (players, options) in LONGEST.items():
        kept = folder / game
        for bot in ("greedy", "random"):
            settings = {"players": players, "options": options, "keep": kept / bot}
            kept.mkdir(exist_ok=True)
            engine.simulate(game, 10, [bot], **settings)
        pages = []
        for bot in ("greedy", "random"):
            records = [engine.open_game(path).revealed() for path in (kept / bot).iterdir()]
            longest = max(records, key=lambda record: engine.show(record).event)
            pages.append((len(engine.render_page(longest).encode()), engine.show(longest).event))
        size, events = max(pages)
        verdict = f"under 3,000: {'met' if size < 3_000_000 else 'MISSED'}"
        yield f"{game:18}{size // 1000:6,} kB for {events:,} events  {verdict}"
