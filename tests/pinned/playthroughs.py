"""Seeded games as a release played them. A released ruleset keeps its actions, order and odds.

`python tests/pinned/playthroughs.py FILE` records, with the rulelang that is installed, the games
that no other file beside FILE holds. It is run once for each release that adds rulesets, and a
released recording is never made again.
"""

import json
import lzma
import sys
import zlib
from pathlib import Path
from types import MappingProxyType

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.policies import decide
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import read, restore
from rulelang.loading import load
from rulelang.variants.sources import bundled

SAMPLES = Path(__file__).parents[1] / "samples"
MOST_STEPS = 400
BOTS = ("greedy:90", "random")


def opened(name, players, seed):
    """The match that a recording begins with. A saved game goes on from where it was saved."""
    if name.endswith(".json"):
        return restore(SAMPLES / name, read(SAMPLES / name))
    return Match(Game.load(_found(name), players=players), seed)


def seen(state):
    """Who acts, each action's text and odds in order, and a checksum of the position."""
    offered = [f"{a} {a.probability}" if state.is_chance else str(a) for a in state.actions()]
    position = json.dumps(state.position, sort_keys=True, default=_plain)
    return [state.player, offered, zlib.crc32(position.encode())]


def result(state):
    return [state.is_over, state.is_tie, state.is_stalled, list(state.winners)]


def recordings(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def _found(name):
    return str(SAMPLES / name) if name.endswith(".rules") else name


def _plain(value):
    """What JSON has no form for: a read-only mapping, or a position, tile or piece.

    A field that came in a later release has a default, and counts only where it differs from that.
    """
    if isinstance(value, MappingProxyType):
        return value.copy()
    fields = value.__attrs_attrs__
    return {f.name: held for f in fields if (held := getattr(value, f.name)) != f.default}


def _record(name, players, seed):
    match = opened(name, players, seed)
    bot, before = make_bot(BOTS[seed], match.game), [seen(m.state) for m in match.history[:-1]]
    steps = []
    while match.state.actions() and len(steps) < MOST_STEPS:
        state = match.state
        action = match.roll() if state.is_chance else decide(bot, match)
        steps.append([seen(state), str(action)])
        match.play(action)
    end = [seen(match.state), result(match.state)]
    return {"game": [name, players, seed], "saved": before, "steps": steps, "end": end}


def _games():
    samples = sorted(path.relative_to(SAMPLES).as_posix() for path in SAMPLES.glob("format*/*"))
    for name in [*bundled(), *samples]:
        if name.endswith(".json"):
            yield name, None, 0
        else:
            counts = load(_found(name)).player_counts
            yield from [(name, counts[0], 0), (name, counts[-1], 1)]


if __name__ == "__main__":
    target = Path(sys.argv[1])
    others = (path for path in target.parent.glob("*.xz") if path != target)
    held = {game["game"][0] for path in others for game in recordings(path)}
    games = [_record(*game) for game in _games() if game[0] not in held]
    target.write_bytes(lzma.compress(json.dumps(games).encode()))
