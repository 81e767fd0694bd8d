"""How soon the browser's server answers a tap, and whether many tables make it grow.

It starts `rulelang play --web`, and speaks to it on loopback as the page does. A tap lasts from
sending it until the frame that answers it has come. Memory is read from /proc, so on Linux.
"""

import argparse
import asyncio
import json
import os
import random
import secrets
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from websockets.asyncio.client import connect

from rulelang.cli.table.opening import Wishes, new_table
from rulelang.cli.web.guards import COOKIE

GAMES = ("cave", "dominoes", "crazy_eights", "snakes", "goose")
"""All end within minutes. A game that goes on needs memory for its history, which is no leak."""


class Player:
    """One device. It taps at random, but in the cave, where that never ends, it asks for hints."""

    def __init__(self, socket, game, taps, pause):
        self.socket, self.game, self.taps, self.pause = socket, game, taps, pause
        self.parts, self.frame, self.sent, self.games = {}, None, 0, 0
        self.random = random.Random(1)

    async def listen(self):
        self.frame = json.loads(await self.socket.recv())
        assert self.frame["is"] == "frame" and "failure" not in self.frame["news"], self.frame
        self.parts |= self.frame["parts"]
        assert not self.parts["failure"], self.parts["failure"]
        await self.socket.send(json.dumps({"do": "shown", "n": self.frame["n"]}))

    async def act(self, do, **fields):
        await self.socket.send(json.dumps({"do": do, "at": self.frame["at"], **fields}))
        self.sent += 1
        while self.frame["acts"] < self.sent:
            await self.listen()

    async def play(self):
        while True:
            if not (tap := self.next_tap()):
                await self.listen()
                continue
            await asyncio.sleep(self.random.uniform(0.5, 1.5) * self.pause)
            start = perf_counter()
            await self.act(**tap)
            self.taps.append(perf_counter() - start)
            self.games += tap["do"] == "rematch"
            while tap["do"] == "hint" and not self.parts["advice"]:
                await self.listen()

    def next_tap(self):
        parts, can = self.parts, self.parts["can"]
        if can["rematch"] and parts["seats"][0]["held"] == "here":
            return {"do": "rematch"}
        if can["roll"] or not can["pick"]:
            return can["roll"] and {"do": "roll"}
        if advice := parts["advice"]:
            if advice["button"] is None:
                return {"do": "tile", "tile": advice["tile"]}
            return {"do": "press", "button": advice["button"]}
        if self.game == "cave":
            return {"do": "hint"}
        taps = [{"do": "tile", "tile": t} for t in (parts.get("picks") or {"open": ()})["open"]]
        buttons = enumerate(parts["question"]["buttons"])
        taps += [{"do": "press", "button": n} for n, button in buttons if button["isOpen"]]
        return taps[0] if self.game == "crazy_eights" else self.random.choice(taps)


async def seated(address, game, seats, taps, pause, level=None):
    """A device for each person of a new game, or one that watches its bots."""
    table = new_table(Wishes(ruleset=game, seats=seats, level=level))
    table.close()
    players = []
    for seat in table.people or [None]:
        socket = await connect(
            f"ws{address[4:]}table/{table.saver.name}",
            additional_headers={"Cookie": f"{COOKIE}={secrets.token_urlsafe(32)}"},
            max_size=None,
            open_timeout=None,
            proxy=None,
        )
        players.append(Player(socket, game, taps, pause))
        await players[-1].listen()
        if players[1:]:
            await players[0].act("leave", seat=seat)
            await players[-1].act("sit", seat=seat, name="")
    return players


@asynccontextmanager
async def playing(players):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play()) for player in players]
        yield
        for task in tasks:
            task.cancel()
    for player in players:
        player.socket.transport.abort()


def megabytes(pid):
    lines = Path(f"/proc/{pid}/status").read_text("ascii").splitlines()
    return int(next(line for line in lines if line.startswith("VmRSS")).split()[1]) // 1024


def workers_of(pid):
    found = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for path in found for child in path.read_text("ascii").split()]


def times(taps):
    figures = median(taps), quantiles(taps, n=100, method="inclusive")[-1], max(taps)
    return f"{len(taps):,} | " + " | ".join(f"{1000 * figure:.0f} ms" for figure in figures)


async def measure(server, address, asked):
    print("| Taps in the cave | Taps | Median | 99 in 100 | Slowest |\n|---|---:|---:|---:|---:|")
    for title, others in (("Alone", []), ("Beside two tables of hard bots", ["chess", "hex"])):
        taps, people = [], []
        for game in others:
            people += await seated(address, game, ("search",) * 2, [], 0, "hard")
        for player in await seated(address, "cave", ("human",) * 2, taps, 0.1):
            player.game = ""
            people.append(player)
        async with playing(people):
            await asyncio.sleep(asked.seconds / 10)
        print(f"| {title} | {times(taps)} |", flush=True)

    taps, people = [], []
    for number in range(asked.tables):
        game = GAMES[number % len(GAMES)]
        people += await seated(address, game, ("human",) * 4, taps, asked.pause)
    print("\n| Seconds | Games | Server | Workers | Taps | Median | 99 in 100 | Slowest |")
    print("|---:" * 8 + "|")
    async with playing(people):
        for sixth in range(1, 7):
            await asyncio.sleep(asked.seconds / 6)
            sizes = megabytes(server.pid), sum(map(megabytes, workers_of(server.pid)))
            row = f"{sixth * asked.seconds / 6:.0f} | {sum(player.games for player in people)}"
            print(f"| {row} | {sizes[0]} MB | {sizes[1]} MB | {times(taps)} |", flush=True)
            taps.clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--pause", type=float, default=0.4, help="Seconds before each tap.")
    asked = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        tempfile.TemporaryFile("w+", encoding="utf-8") as log,
    ):
        os.environ["XDG_DATA_HOME"] = data
        call = [sys.executable, "-m", "rulelang", "play", "--web", "--port", "0", "--no-browser"]
        with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=log, encoding="utf-8") as server:
            try:
                asyncio.run(measure(server, server.stdout.readline().strip(), asked))
            finally:
                server.terminate()
                server.wait()
        log.seek(0)
        print(f"\nThe server's errors: {log.read() or 'none'}")


if __name__ == "__main__":
    main()
