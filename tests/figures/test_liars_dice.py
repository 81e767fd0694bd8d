"""Liar's Dice with one die each, walked whole through the adapter and solved exactly.

The value is that of the sequence-form linear program (Koller, Megiddo and von Stengel). It is only
right if each seat's information state tells all that the seat knows, and nothing more.
"""

from collections import Counter

import pytest

pyspiel = pytest.importorskip("pyspiel")
optimize = pytest.importorskip("scipy.optimize")
sparse = pytest.importorskip("scipy.sparse")
pytest.importorskip("rulelang.interpreter.adapters.openspiel")


class Tree:
    """A player's sequence is their latest information state and action, or 0 before the first."""

    def __init__(self, game):
        self.endings = 0
        self.sequences = [1, 1]
        self.states = [{}, {}]
        """For each information state, the sequence that leads to it and those that leave it."""
        self.payoffs = Counter()
        self._walk(game.new_initial_state(), (0, 0), 1.0)

    def _walk(self, node, reached, odds):
        if node.is_terminal():
            self.endings += 1
            first, second = node.returns()
            assert first == -second != 0, "The program is for games that add up to zero."
            self.payoffs[reached] += odds * first
        elif node.is_chance_node():
            for outcome, share in node.chance_outcomes():
                self._walk(node.child(outcome), reached, odds * share)
        else:
            me, actions = node.current_player(), node.legal_actions()
            known = node.information_state_string(me)
            if known not in self.states[me]:
                first = self.sequences[me]
                self.sequences[me] += len(actions)
                self.states[me][known] = reached[me], range(first, self.sequences[me])
            before, onward = self.states[me][known]
            assert before == reached[me], "A player has forgotten something."
            for action, sequence in zip(actions, onward, strict=True):
                following = (reached[0], sequence) if me else (sequence, reached[1])
                self._walk(node.child(action), following, odds)

    def _flow(self, player):
        """What leaves each information state adds up to what leads to it."""
        matrix = sparse.dok_array((len(self.states[player]) + 1, self.sequences[player]))
        matrix[0, 0] = 1
        for row, (before, onward) in enumerate(self.states[player].values(), 1):
            matrix[row, before] = -1
            for sequence in onward:
                matrix[row, sequence] = 1
        return matrix

    def value(self):
        """The unknowns are the first's plan, and what each of the second's states is worth."""
        mine, theirs = self._flow(0), self._flow(1)
        (rows, plan), worths = mine.shape, theirs.shape[0]
        seconds_first = tuple(zip(*self.payoffs, strict=True))[::-1]
        payoffs = sparse.coo_array(
            (list(self.payoffs.values()), seconds_first), shape=self.sequences[::-1]
        )
        solved = optimize.linprog(
            [0] * plan + [-1] + [0] * (worths - 1),
            A_ub=sparse.hstack([-payoffs, theirs.T]),
            b_ub=[0] * self.sequences[1],
            A_eq=sparse.hstack([mine, sparse.coo_array((rows, worths))]),
            b_eq=[1] + [0] * (rows - 1),
            bounds=[(0, None)] * plan + [(None, None)] * worths,
        )
        assert solved.success
        return -solved.fun


FIGURES = {4: (4_080, 512, 0.0625), 6: (147_420, 12_288, -0.027131783)}
"""By sides: the endings, each player's information states, and the value to the first."""


def ours(sides):
    given = {"ruleset": "liars_dice", "options": f"dice:1;sides:{sides}", "backend": "python"}
    return pyspiel.load_game("rulelang", given)


def openspiels(sides):
    return pyspiel.load_game("liars_dice", {"dice_sides": sides})


def figures(game):
    tree = Tree(game)
    return tree.endings, *map(len, tree.states), tree.value()


def test_with_three_sides_all_figures_are_those_of_openspiel():
    assert figures(ours(3)) == pytest.approx(figures(openspiels(3)), abs=5e-10)


@pytest.mark.slow
@pytest.mark.parametrize("load", [ours, openspiels])
@pytest.mark.parametrize("sides", FIGURES)
def test_endings_information_states_and_value(sides, load):
    endings, states, value = FIGURES[sides]
    assert figures(load(sides)) == pytest.approx((endings, states, states, value), abs=5e-10)
