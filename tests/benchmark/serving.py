"""The server on loopback, and `tt view`."""

import asyncio
import json
import os
import random
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from commands import TT, step_on_a_copy
from measuring import PLAYERS, finished_game, in_turns, row

from tabletrace import engine

TABLES = int(os.environ.get("TABLES", 100))
SECONDS_APART = 5
SAMPLES = int(os.environ.get("SAMPLES", 12))
FOUR_SEATS = ("keyflower", "northgard", "after-the-empire", "claim")


class Seat:
    """A page, less its drawing. It speaks HTTP itself, to leave the cores to the server."""

    def __init__(self, link):
        self.link, self.arrived, self.news = urlsplit(link), {}, asyncio.Event()

    async def follow(self):
        reader, self._line = await self._ask("GET", "events")
        try:
            while True:
                line = await reader.readuntil(b"\n")
                if line.startswith(b"id: "):
                    self.event = int(line[4:])
                elif line.startswith(b"data: "):
                    self.data = line[6:]
                    self.arrived[self.event] = time.perf_counter()
                    self.news.set()
        finally:
            self._line.close()

    async def hears_of(self, event):
        """When the first state beyond `event` arrived."""
        while not (later := [each for each in self.arrived if each > event]):
            self.news.clear()
            await self.news.wait()
        return self.arrived[min(later)]

    async def post(self, body):
        reader, line = await self._ask("POST", "move", json.dumps(body).encode())
        answer = await reader.read()
        line.close()
        assert answer.startswith(b"HTTP/1.1 200"), answer[:400]

    async def _ask(self, method, route, body=b""):
        link = self.link
        reader, line = await asyncio.open_connection(link.hostname, link.port, limit=2**22)
        head = f"{method} {link.path}/{route} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n"
        line.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        return reader, line


async def play(seats, rng, moves, apart):
    """Milliseconds from sending each move until the last of the other seats has its new state."""
    took, start = [], time.perf_counter() + rng.uniform(0, apart)
    for number in range(moves):
        await asyncio.sleep(start + (number + rng.uniform(-0.2, 0.2)) * apart - time.perf_counter())
        table = json.loads(seats["p1"].data)
        if table["over"]:
            break
        mover = seats[table["to_act"][0]]
        state = json.loads(mover.data)
        began = time.perf_counter()
        await mover.post({"move": rng.choice(state["moves"]), "decision": state["decision"]})
        heard = {seat: await seat.hears_of(state["event"]) for seat in seats.values()}
        took.append(1000 * (max(at for seat, at in heard.items() if seat is not mover) - began))
    return took


async def alone_and_together(games, pid):
    tables = [{seat: Seat(link) for seat, link in game["seats"].items()} for game in games]
    everybody = [seat for table in tables for seat in table.values()]
    following = [asyncio.create_task(seat.follow()) for seat in everybody]
    for seat in everybody:
        await seat.hears_of(-1)
    rng = random.Random(1)
    alone = [await play(table, rng, 2 * SAMPLES, 0.2) for table in tables[: len(FOUR_SEATS)]]
    before = processor_time_of(pid)
    together = await asyncio.gather(*(play(each, rng, SAMPLES, SECONDS_APART) for each in tables))
    spent = processor_time_of(pid) - before
    for task in following:
        task.cancel()
    return alone, [each for table in together for each in table], spent


def moves_on_loopback(folder):
    """Tables of four, a quarter of them of each title, each starting halfway through a game."""
    (hall := folder / "hall").mkdir()
    steps = []
    for place, game in enumerate(FOUR_SEATS):
        record = engine.new_game(folder / f"{game}.db", game, 4, seed=1)
        turns = engine.step_bot(record, "greedy", None).table.turn
        half = engine.fork(record, turns // 2, output=folder / f"{game}-half.db").record
        first = engine.moves(half.revealed()).moves[0]
        move = f"{first.seat}: {first.move}"
        steps.append(median(step_on_a_copy(half.path, move) for _ in range(5)))
        for number in range(place, TABLES, len(FOUR_SEATS)):
            shutil.copy(half.path, hall / f"{number:03}.db")
    call = [TT, "serve", hall, "--port", "0", "--json"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            games = json.loads(server.stdout.readline())["games"]
            alone, together, spent = asyncio.run(alone_and_together(games, server.pid))
        finally:
            server.terminate()
    for game, took, step in zip(FOUR_SEATS, alone, steps, strict=True):
        yield row(f"{game} move", median(took), step, "ms", at_most=0.25)
    one, many = (quantiles(each, n=20)[-1] for each in ([t for ts in alone for t in ts], together))
    yield row(f"95th percentile, {TABLES} tables", many, one, "ms", at_most=3)
    yield f"{len(together):,} moves took the server {spent / len(together):.1f} CPU ms each"


def processor_time_of(pid):
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def views(folder):
    """Against release 1, whose Python TT_RELEASE_1 names. Both read a file of its making."""
    if not (python := os.environ.get("TT_RELEASE_1")):
        for game in PLAYERS:
            yield f"{game:34}{processor_time(TT, finished_game(folder, game).path):9,.0f} ms"
        return
    old = Path(python).with_name("tt")
    for game, players in PLAYERS.items():
        file = folder / f"{game}.db"
        for words in (
            ("new", game, "--players", str(players), "--seed", "1", "-o", file),
            ("step", file, "--bot", "greedy", "--to-end"),
        ):
            subprocess.run([old, *words], check=True, stdout=subprocess.DEVNULL)
        took = in_turns({tt: partial(processor_time, tt, file) for tt in (TT, old)}, 5)
        yield row(f"{game} view", *took.values(), "CPU ms", at_most=0.5)


def processor_time(tt, file):
    viewing = subprocess.Popen([tt, "view", file, "--force"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(viewing.pid, 0)
    assert status == 0
    return 1000 * (usage.ru_utime + usage.ru_stime)
