"""The search bot's strength, and whether a review can be believed. No seed here was tuned on."""

import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean

from measuring import PLAYERS

from tabletrace import engine
from tabletrace.engine.analysis.chances import chances_at
from tabletrace.engine.analysis.story import Story
from tabletrace.engine.bots.loading import load_bot
from tabletrace.engine.record.history import read_history

GAMES = 100
CALIBRATION_GAMES = 30
BLUNDER_GAMES = 6
BANDS = (0.5, 0.6), (0.6, 0.75), (0.75, 0.9), (0.9, 1.01)
BLUNDER = {"after-the-empire": 4, "claim": 1, "keyflower": 4, "northgard": 6}
"""By how many points a planted move must look worse than the best, beyond the error."""


def search_against_greedy(folder):
    for game in PLAYERS:
        yield strength(game, 2, GAMES, 0.8 if game == "claim" else 0.75)


def search_at_larger_tables(folder):
    for game in PLAYERS:
        yield strength(game, 3, 30, 1 / 3)


def strength(game, players, games, floor):
    times, decide = [], load_bot("search").decide

    def search(turn):
        began = time.process_time()
        move = decide(turn)
        times.append(time.process_time() - began)
        return move

    bots = [search, *["greedy"] * (players - 1)]
    won = engine.simulate(game, games, bots, seed="fresh").by_bot["search"]
    figures = f"{won.wins} of {won.played} ({won.low:.0%} to {won.high:.0%})"
    verdict = f"at least {floor:.0%}: {'met' if won.rate >= floor else 'MISSED'}"
    return f"{game:18}{players} players  {figures}  {mean(times):.2f} s a move  {verdict}"


def calibration(folder):
    """At two turns of each game: the favourite's chance by the review, and its share of the win."""
    rng, everything = random.Random(1), []
    for game in PLAYERS:
        kept, pairs = folder / game, []
        engine.simulate(game, CALIBRATION_GAMES, ["greedy"], seed="unseen", keep=kept, workers=1)
        for path in sorted(kept.iterdir()):
            history = read_history(engine.Record(path))
            end, count = history.at(), history.game.search.rollouts
            for turn in sorted(rng.sample(range(end.match.turn), 2)):
                event = history.at(history.point(turn)).event
                chances = chances_at(Story.of(history, 0), count, event).seats
                seat, winners = max(chances, key=chances.get), end.winners()
                pairs.append((chances[seat], (seat in winners) / len(winners)))
        yield f"{game:18}{said_and_won(pairs)}"
        everything += pairs
    for low, high in BANDS:
        band = [pair for pair in everything if low <= pair[0] < high]
        yield f"{f'{low:.0%} to {min(high, 1):.0%}':18}{said_and_won(band)}"


def said_and_won(pairs):
    said, won = map(mean, zip(*pairs, strict=True))
    error = 1.96 * sum(chance * (1 - chance) for chance, _ in pairs) ** 0.5 / len(pairs)
    verdict = f"within {error:.0%}: {'met' if abs(said - won) <= error else 'MISSED'}"
    return f"{len(pairs):4} turns: said {said:.0%}, won {won:.0%}  {verdict}"


def planted_blunders(folder):
    for game in PLAYERS:
        places = []
        for number in range(BLUNDER_GAMES):
            record = engine.new_game(folder / f"{game}-{number}.db", game, 2, seed=f"bad {number}")
            if event := plant_blunder(record.revealed(), game, after=8 + 3 * number):
                points = engine.review(record.revealed(), workers=1).turning_points
                events = [each.event for each in sorted(points, key=lambda each: -each.loss)]
                places.append(events.index(event) + 1 if event in events else None)
        listed = f"{len(places) - places.count(None)} of {len(places)} are listed"
        yield f"{game:18}{listed}, and {places.count(1)} as the worst move: {places}"


def plant_blunder(record, game, after):
    """`greedy` plays, but for the first move after some turns that a hint thinks far worse.

    Four more turns follow. Returns the move's event, or None if the game offers no such move.
    """
    engine.step_bot(record, "greedy", after)
    while not engine.show(record).over:
        hints = engine.hint(record, rollouts=100, seed="plant", workers=1)
        best, worst = hints[0], [each for each in hints if each.seat == hints[0].seat][-1]
        if best.value - worst.value - worst.error >= BLUNDER[game]:
            event = engine.step(record, f"{worst.seat}: {worst.move}").events[0].event
            engine.step_bot(record, "greedy", 4)
            return event
        engine.step_bot(record, "greedy", 1)
    return None


def the_manual_s_agent(folder):
    page = (Path(__file__).parents[2] / "docs/learning.md").read_text()
    script = page.split("```python\n")[1].split("```")[0]
    yield subprocess.check_output([sys.executable, "-c", script], text=True).strip()
