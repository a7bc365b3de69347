"""The engine in this process, against eventsourcing, catanatron and rlcard."""

import os
import random
import subprocess
import sys
import time
from functools import partial
from itertools import count

from measuring import PLAYERS, finished_game, in_turns, row

from tabletrace import engine
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.typed.new_setup import make_setup
from tabletrace.engine.record.history import read_history

SECONDS = 0.5
GREEDY = """
import sys, time
from tabletrace.engine import simulate
game, players, games = sys.argv[1], *map(int, sys.argv[2:])
simulate(game, 1, ["greedy"], players=players, seed="warm", workers=1)
began = time.process_time()
played = simulate(game, games, ["greedy"], players=players, workers=1)
print(played.mean_events * games / (time.process_time() - began))
"""


def rate(work):
    """How many things a CPU second `work` does; it returns how many it did."""
    done, began = 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        done += work()
    return done / spent


def rebuilding(folder):
    contenders = {"peer": partial(rate, aggregate_rebuilder(folder))}
    for game in PLAYERS:
        record = finished_game(folder, game)
        contenders[game] = partial(rate, partial(rebuild, record))
    rates = in_turns(contenders)
    for game in PLAYERS:
        yield row(f"{game} : eventsourcing", rates[game], rates["peer"], "events/s", at_least=1.5)


def rebuild(record):
    # A record that was kept would have nothing left to replay.
    return read_history(engine.Record(record.path)).at().event + 1


def aggregate_rebuilder(folder):
    from eventsourcing.application import Application
    from eventsourcing.domain import Aggregate, event

    global Tally  # eventsourcing finds a class again by its module and name.

    class Tally(Aggregate):
        def __init__(self):
            self.total = 0

        @event("Added")
        def add(self, seat, amount):
            self.total += amount

    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.sqlite",
        "SQLITE_DBNAME": str(folder / "es.db"),
    }
    application, tally = Application(env=settings), Tally()
    for amount in range(499):
        tally.add("p1", amount)
    application.save(tally)
    return lambda: application.repository.get(tally.id).version


def random_play(folder):
    rng = random.Random(1)
    games = {game: partial(play_public, game, count(), rng) for game in PLAYERS}
    games |= {"catanatron": partial(play_catan, count(1)), "rlcard": partial(play_bridge, rng)}
    rates = in_turns({name: partial(rate, play) for name, play in games.items()})
    for game in PLAYERS:
        peer, floor = ("rlcard", 1) if game == "claim" else ("catanatron", 2)
        yield row(f"{game} : {peer}", rates[game], rates[peer], "decisions/s", at_least=floor)


def greedy_play(folder):
    """Against the Python of an environment with release 1, which TT_RELEASE_1 names."""
    if not (old := os.environ.get("TT_RELEASE_1")):
        yield "Set TT_RELEASE_1 to the Python that has release 1."
        return
    for game, players in PLAYERS.items():
        call = "-c", GREEDY, game, str(players), str(40 if game == "claim" else 3)
        pythons = {python: partial(printed, python, *call) for python in (sys.executable, old)}
        rates = in_turns(pythons).values()
        yield row(f"{game} : release 1", *rates, "events/s", at_least=2)


def printed(*call):
    return float(subprocess.check_output(call))


def cost_of_checking(folder):
    """The same games through both matches, one game at a time, so that noise hits both alike."""
    for game in PLAYERS:
        public = partial(play_public, game, count(), random.Random(1))
        players = [public, unchecked := unchecked_player(game)]
        decisions, spent = 0, dict.fromkeys(players, 0.0)
        while sum(spent.values()) < 20 * SECONDS:
            # Whoever plays a game second finds the caches warm.
            players.reverse()
            for play in players:
                began = time.process_time()
                made = play()
                spent[play] += time.process_time() - began
            decisions += made
        rates = decisions / spent[public], decisions / spent[unchecked]
        yield row(f"{game} : unchecked", *rates, "decisions/s", at_least=0.9)


def play_public(name, seeds, rng):
    match, decisions = engine.new_match(name, PLAYERS[name], seed=next(seeds)), 0
    while not match.over:
        seat = match.to_act[0]
        match.play(seat, match.random_move(seat, rng))
        decisions += 1
    return decisions


def unchecked_player(name):
    """The engine's own match, which checks nothing, keeps no history and is set up once."""
    game = load_game(name)
    setup, seeds, rng = make_setup(game, PLAYERS[name]), count(), random.Random(1)

    def play():
        match, seed, decisions = Match(game, setup), str(next(seeds)), 0
        while not match.over:
            if match.draw:
                match.resolve(match.seeded_outcome(seed))
            else:
                seat = next(iter(match.decisions))
                match.play(seat, match.random_move(seat, rng))
                decisions += 1
        return decisions

    return play


def play_catan(seeds):
    from catanatron import Color, Game, RandomPlayer

    game = Game([RandomPlayer(colour) for colour in Color], seed=next(seeds))
    game.play()
    return len(game.state.actions)


def play_bridge(rng):
    from rlcard.games.bridge.game import BridgeGame

    game, decisions = BridgeGame(), 0
    game.init_game()
    while not game.is_over():
        game.step(rng.choice(game.judger.get_legal_actions()))
        decisions += 1
    return decisions
