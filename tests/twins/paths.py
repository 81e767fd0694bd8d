"""Every way by which something reaches a seat, and the property that none tells twins apart.

A path takes one `Side` of a pair, and gives all that the seat gets that way.
"""

import asyncio
import io
from collections.abc import Mapping
from contextlib import contextmanager, suppress
from copy import copy
from functools import cache, cached_property
from importlib.util import find_spec
from random import Random
from unittest.mock import patch

import attrs
import numpy as np
from rich.console import Console
from screens import on_screen, plain_text

from rulelang.cli.table.family import Evening
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.lines.playing import LineGame
from rulelang.cli.terminal.screen.app import TableApp
from rulelang.cli.terminal.screen.playing import PlayScreen
from rulelang.cli.terminal.screen.replaying import ReplayScreen
from rulelang.diagnostics import RulesetError
from rulelang.interpreter import Game
from rulelang.interpreter.adapters.episode import Episode
from rulelang.interpreter.bots import factory
from rulelang.interpreter.bots.policies import decide
from rulelang.interpreter.runtime import components, transcripts
from rulelang.interpreter.runtime.saves import HUMAN, Seat, Setting

ROUNDS = 2
_BOT_SEED = 7
_BUTTONS = 5


class Side:
    def __init__(self, pair, match, probes):
        self.game, self.seat, self.match, self.state = pair.game, pair.seat, match, match.state
        self.probes = probes
        """Texts to try, which are the same on both sides."""
        state = match.state
        self.is_asked = state.player == pair.seat and not state.is_chance and bool(state.actions())

    def table(self, match=None, *, all_people=False):
        seats = (
            Seat(player, HUMAN if all_people or player == self.seat else "random")
            for player in self.game.players
        )
        return Table(match or self.match, Setting(tuple(seats), repeatable=True))

    def view(self, match=None):
        return SeatView(self.table(match), self.seat)

    @cached_property
    def for_bots(self):
        """The match with the seed that a bot's number comes from, which both sides share."""
        match = copy(self.match)
        match.seed = _BOT_SEED
        return match

    @contextmanager
    def trying(self):
        """Takes back whatever is played within."""
        length = len(self.match.history) - 1
        try:
            yield
        finally:
            self.match.rewind(length)

    def episode(self):
        now = Episode.begin(self.game, 10**6)
        for action in self.match.actions:
            now = now.after(next(number for number, a in now.legal.items() if a == action))
        return now


def view(side):
    seen = side.state.seen_by(side.seat)
    return side.state.view(side.seat), components.figures(seen), components.awaited(seen)


def log(side):
    return side.match.log(side.seat), transcripts.text(side.match.seen_by(side.seat))


def legal_actions(side):
    return side.state.seen_by(side.seat).actions(), side.is_asked and side.state.actions()


def refusals(side):
    return [side.state.seen_by(side.seat).explain(text) for text in side.probes]


def scene(side):
    seen = side.view()
    return seen.scene(), seen.scene(seen.last_moment // 2)


def narration(side):
    return side.view().passages(0)


def replies(side):
    """What the table answers to texts, buttons and tiles. An action that comes of one is undone."""
    seen, length = side.view(), len(side.match.history)
    first, random = seen.scene(), Random(length)
    buttons, tiles = range(len(first.question.buttons if first.question else ())), first.board.tiles
    some = random.sample([*tiles], min(len(tiles), 2))
    tries = [(SeatView.enter, text) for text in side.probes]
    tries += [(SeatView.press, n) for n in random.sample(buttons, min(len(buttons), _BUTTONS))]
    tries += [(SeatView.pick_tile, tile) for tile in some]
    tries += [(SeatView.drag, origin, some[-1]) for origin in ("", *some[:-1]) if some]
    # Of every pile, since a page can ask about a card that is not its own.
    piles = side.state.position.piles.items()
    found = [seen.why_held(pile, random.randrange(len(cards))) for pile, cards in piles if cards]
    for pick, *argument in tries:
        # What follows an action may differ between the games, and may even fail in one.
        with suppress(RulesetError), side.trying():
            reply = pick(seen, *argument)
            if len(side.match.history) == length:
                found.append((argument, reply, seen.scene().question))
                continue
        seen = side.view()
    return found


def hint(side):
    seen = side.view(side.for_bots)
    with patch.dict(
        factory._BUDGETS, normal=attrs.evolve(factory._BUDGETS["normal"], rounds=ROUNDS)
    ):
        return seen.hint(), seen.scene().question


def lines(side):
    """A seat that is asked types at the real prompt, among bots and then among people."""
    texts = [plain_text(side.view())]
    refused = [text for text in side.probes if side.state.explain(text)][:2]
    for all_people in (False, True) if side.is_asked else ():
        out = Console(file=io.StringIO(), width=100, markup=False, force_terminal=True)
        typed = "\n".join(["all", "piles", "board", *(t for t in refused if not t.isdigit())])
        with patch("sys.stdin", io.StringIO(typed)), side.trying():
            LineGame(out, side.table(all_people=all_people), lambda: None).run("")
        texts.append(out.file.getvalue())
    return texts


def screen(side):
    """That of `play` if the seat is asked. Otherwise it would play on, so that of `replay`."""

    async def draw():
        app = TableApp(shaded=False)
        async with app.run_test(size=(100, 30)) as pilot:
            await app.push_screen(
                PlayScreen(side.table(), Evening(), "en", shaded=False, pace=0)
                if side.is_asked
                else ReplayScreen(side.view(), "", shaded=False)
            )
            if not side.is_asked:
                await pilot.press("end")
            await pilot.pause()
            return on_screen(app)

    return asyncio.run(draw())


@cache
def _as_openspiel(game):
    from rulelang.interpreter.adapters import openspiel

    return openspiel._Game({"max_steps": 10**6}, game)


def _in_openspiel(side):
    state = _as_openspiel(side.game).new_initial_state()
    for text in side.match.texts():
        player = state.current_player()
        state.apply_action(
            next(n for n in state.legal_actions() if state.action_to_string(player, n) == text)
        )
    return state, side.game.players.index(side.seat)


def openspiel(side):
    state, player = _in_openspiel(side)
    actions = state.legal_actions() if side.is_asked else ()
    return {
        "observation": (
            np.array(state.observation_tensor(player)),
            state.observation_string(player),
        ),
        "information state": state.information_state_string(player),
        "actions": [(number, state.action_to_string(player, number)) for number in actions],
        "progress": (state.current_player(), state.returns()),
    }


def pettingzoo(side):
    from rulelang.interpreter.adapters.pettingzoo import env

    zoo = env(side.game)
    zoo.reset(seed=0)
    zoo.unwrapped._go_on(side.episode())  # It rolls the dice itself, and cannot be told them.
    return zoo.observe(side.seat), zoo.rewards, zoo.terminations, zoo.infos, zoo.agent_selection


def greedy(side):
    return decide(factory.make_bot("greedy", side.game), side.for_bots)


def easy(side):
    return decide(factory.make_bot("search", side.game, "easy", repeatable=True), side.for_bots)


def search(side):
    return decide(factory.make_bot(f"search:{ROUNDS}", side.game), side.for_bots)


OF_THE_RULES = (view, log, legal_actions, refusals)
OF_THE_TABLE = (scene, narration, replies, lines, screen, hint)
_EXTRAS = {openspiel: "pyspiel", pettingzoo: "pettingzoo"}
OF_ADAPTERS = tuple(path for path, module in _EXTRAS.items() if find_spec(module))
OF_BOTS = (greedy, easy, search)
PATHS = (*OF_THE_RULES, *OF_THE_TABLE, *OF_ADAPTERS, *OF_BOTS)
QUICK = [path for path in PATHS if path not in (screen, hint, *OF_BOTS)]


def _applies(path, side):
    if path in (*OF_BOTS, hint):
        return side.is_asked and len(side.state.actions()) > 1
    if path in OF_THE_TABLE:
        return not side.state.is_over  # Then the table shows everything.
    if path in OF_ADAPTERS:
        return bool(side.seat) and not (path is pettingzoo and side.state.is_chance)
    return True


class Leak(AssertionError):
    pass


def check(pair, paths):
    """Raises `Leak` at the first path that tells the games apart. Gives those that it could try."""
    matches = pair.matches()
    probes = _probes(pair, matches)
    sides = [Side(pair, match, probes) for match in matches]
    tried = [path for path in paths if _applies(path, sides[0])]
    for path in tried:
        if difference := _difference(*(_outcome(path, side) for side in sides)):
            raise Leak(f"The path `{path.__name__}` leaks. {difference}\nIn {pair}")
    return tried


def _outcome(path, side):
    try:
        return path(side)
    except RulesetError as failure:
        return failure.diagnostics


def _probes(pair, matches):
    """Above all they name what differs, as would a player who fishes for it."""
    random, moves = Random(len(pair)), list(pair.game.ruleset.moves)
    steps = list(zip(*(match.actions for match in matches), strict=True))
    hidden = [action for one, other in steps if one != other for action in (one, other)]
    named = [f"{move} {a.face or a.tile}" for a in hidden if a.face or a.tile for move in moves]
    seen = [str(action) for action, _ in steps]
    legal = [str(action) for action in matches[0].state.actions()]
    pools = [named, named, named, list(map(str, hidden)), seen, legal, moves]
    return [random.choice(pool) for pool in pools if pool]


def _difference(one, other, where=""):
    """Empty if there is none. Unlike `==`, it minds every field, and the order of a mapping."""
    if one is other or isinstance(one, Game):
        return ""
    parts = None
    if type(one) is type(other) and attrs.has(type(one)):
        names = [field.name for field in attrs.fields(type(one))]
        parts = ((name, getattr(one, name), getattr(other, name)) for name in names)
    elif isinstance(one, Mapping) and isinstance(other, Mapping):
        if list(one) != list(other):
            return _difference(list(one), list(other), f"{where}.keys")
        parts = ((key, one[key], other[key]) for key in one)
    elif isinstance(one, list | tuple) and type(one) is type(other) and len(one) == len(other):
        parts = zip(range(len(one)), one, other, strict=True)
    if parts:
        found = (_difference(a, b, f"{where}.{name}") for name, a, b in parts)
        return next(filter(None, found), "")
    is_same = np.array_equal(one, other) if isinstance(one, np.ndarray) else one == other
    return "" if is_same else f"At {where or 'the top'}:\n{one}\nagainst\n{other}"
