"""Best play, by strategy iteration on one layer of positions after another.

Play that never ends is worth 0. Value iteration would get that wrong, since a player who can wait
takes a gamble just before the horizon hides its cost. So each strategy is valued exactly, and
changed only for a strict gain. One gain cannot be seen from a single step: a side that is losing
may do better to circle for ever. That is found by a search for traps.
"""

import numpy as np

from rulelang.interpreter.studies.solving.equations import solve_linear
from rulelang.interpreter.studies.solving.graph import (
    Array,
    Graph,
    Layer,
    Progress,
    counting,
    marked,
    matrix,
    towards,
)

TOLERANCE = 1e-11
"""Actions whose values are closer than this are equally good."""
_BOLD_ROUNDS = 30
"""Both sides changing at once is quick, but may cycle. After so many rounds they take turns."""


def best_steps(graph: Graph, signs: Array, ends: Array, progress: Progress) -> Array:
    """Marks the rolls, and every action that is best.

    `ends` has the values of the ends. `signs` is 1 for a seat that wants much, and otherwise -1.
    """
    values, best = ends.astype(float), np.zeros(len(graph.targets), bool)
    for layer in counting(graph.layers(), progress):
        subgame = _Subgame(graph, layer, signs, values[graph.targets[layer.steps]])
        values[layer.positions] = subgame.play(may_circle=True)
        best[layer.steps] = subgame.equal
    return best


def quickest_steps(graph: Graph, progress: Progress) -> Array:
    """Marks the rolls, and one action for each decision. Every position must lead to an end."""
    values, chosen = np.zeros(graph.size), np.zeros(len(graph.targets), bool)
    signs = np.ones(graph.actors.max() + 1)
    for layer in counting(graph.layers(), progress):
        gains = values[graph.targets[layer.steps]] - graph.turns[layer.steps]
        subgame = _Subgame(graph, layer, signs, gains)
        values[layer.positions] = subgame.play(may_circle=False)
        chosen[layer.steps] = subgame.taken()
    return chosen


class _Subgame:
    """One layer. A step is worth its gain, plus the value of its target if that is inside."""

    def __init__(self, graph: Graph, layer: Layer, signs: Array, gains: Array) -> None:
        self.layer, self.gains = layer, gains
        self.chances = graph.chances[layer.steps]
        actors = graph.actors[layer.positions]
        self.signs = np.where(actors > 0, signs[actors], 0)
        self.rolls = (self.signs == 0)[layer.sources]
        self.inside = layer.targets >= 0
        self.values = np.zeros(layer.size)
        self.choice = layer.first
        self.equal = self.rolls

    def taken(self) -> Array:
        taken: Array = self.rolls | marked(len(self.rolls), self.choice)
        return taken

    def play(self, may_circle: bool) -> Array:
        if not self.inside.any():
            self.choice = self._judge()
            worth: Array = np.add.reduceat(
                self.gains * self.chances * self.taken(), self.layer.first
            )
            return worth
        self.choice = self._ways_out()
        tried: set[int] = set()
        rounds = 0
        while True:
            self.values, rounds = self._value(), rounds + 1
            best = self._judge()
            changed = self._change(best, may_circle, bold=rounds < _BOLD_ROUNDS)
            # Only rounding can bring a strategy back once the sides take turns.
            if changed is None or hash(changed.tobytes()) in tried:
                return self.values
            if rounds >= _BOLD_ROUNDS:
                tried.add(hash(changed.tobytes()))
            self.choice = changed

    def _ways_out(self) -> Array:
        """A strategy that leaves the layer wherever it can. Strict gains in time keep it so."""
        layer, inside = self.layer, self.inside
        exits = marked(layer.size, layer.sources[~inside])
        following = towards(exits, layer.sources[inside], layer.targets[inside])
        wanted = np.where(exits, -1, following)[layer.sources]
        return np.maximum(layer.first_of(layer.targets == wanted), layer.first)

    def _judge(self) -> Array:
        """Notes which steps are as good as any, and gives the best of each position."""
        layer = self.layer
        worth = (self.gains + np.append(self.values, 0)[layer.targets]) * self.signs[layer.sources]
        most = np.maximum.reduceat(worth, layer.first)[layer.sources]
        self.equal = worth >= most - TOLERANCE * np.maximum(np.abs(most), 1)
        return layer.first_of(worth == most)

    def _change(self, best: Array, may_circle: bool, bold: bool) -> Array | None:
        """The second side finds its best reply before the first changes anything."""
        wrong = ~self.equal[self.choice]
        if bold and wrong.any():
            return np.where(wrong, best, self.choice)
        for sign, replies in ((-1, self.taken()), (1, self.equal)):
            if (mine := wrong & (self.signs == sign)).any():
                return np.where(mine, best, self.choice)
            if may_circle and (circling := self._trap(sign, replies)) is not None:
                return circling
        return None

    def _trap(self, sign: int, replies: Array) -> Array | None:
        """A strategy by which this side, where it is losing, keeps play there for ever."""
        layer, mine = self.layer, self.signs == sign
        trapped = self.values * sign < -TOLERANCE
        while (trapped & mine).any():
            stays = np.append(trapped, False)[layer.targets]
            can_stay = np.logical_or.reduceat(stays & self.equal, layer.first)
            must_stay = ~np.logical_or.reduceat(replies & ~stays, layer.first)
            kept = trapped & np.where(mine, can_stay, must_stay)
            if (kept == trapped).all():
                return np.where(kept & mine, layer.first_of(stays & self.equal), self.choice)
            trapped = kept
        return None

    def _value(self) -> Array:
        """What the strategy is worth. Only the rolls from which play can leave are unknowns."""
        layer, size = self.layer, self.layer.size
        onward, gained = self._skip_decisions()
        steps = np.flatnonzero(self.rolls)
        sources, targets, chances = layer.sources[steps], layer.targets[steps], self.chances[steps]
        known = np.bincount(sources, (self.gains[steps] + gained[targets]) * chances, size)
        targets = onward[targets]
        within = targets >= 0
        exits = marked(size, sources[~within])
        live = towards(exits, sources[within], targets[within]) >= 0
        within &= live[sources] & live[targets]
        numbers = np.cumsum(live) - 1
        moves = matrix(
            live.sum(), numbers[sources[within]], numbers[targets[within]], chances[within]
        )
        values = np.zeros(size + 1)
        values[:size][live] = solve_linear(moves, known[live], layer.widest, self.values[live])
        worth: Array = (values[onward] + gained)[:size]
        return worth

    def _skip_decisions(self) -> tuple[Array, Array]:
        """By position, the roll that the strategy comes to, or -1, and the gain on the way.

        Both have a last entry for the outside, so that -1 leads to itself.
        """
        layer, deciding = self.layer, np.append(self.signs != 0, False)
        onward = np.append(
            np.where(deciding[:-1], layer.targets[self.choice], np.arange(layer.size)), -1
        )
        gained = np.append(self.gains[self.choice], 0) * deciding
        for _ in range(layer.size.bit_length() + 1):
            if not deciding[onward].any():
                break
            onward, gained = onward[onward], gained + gained[onward]
        return np.where(deciding[onward], -1, onward), gained
