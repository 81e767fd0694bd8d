"""Random expressions mean what they would in Python, on both back ends.

The lowering folds, unrolls and tabulates by the ranges of values, and none of that may show.
Each expression is made in both spellings at once.
"""

import random

import pytest
from playing import BACKENDS, written

from rulelang.interpreter import Game

LIMIT = 10**9


class Failed(Exception):
    pass


def used(number):
    if number is None or abs(number) > LIMIT:
        raise Failed
    return number


HELPERS = {
    "used": used,
    "first": lambda xs: xs[0] if xs else None,
    "index": lambda xs, x: xs.index(x) if x in xs else None,
    "span": lambda a, b: list(range(a, b + 1)),
    "until": lambda xs, test: xs[: next((n for n, x in enumerate(xs) if not test(x)), len(xs))],
}


class Writer:
    """`a`, `b` and `c` are choices, and `v` is a variable, which cannot be put in a table."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = ["a", "b", "c", "v"]

    def fill(self, ours, python, *parts):
        return ours.format(*(p[0] for p in parts)), python.format(*(p[1] for p in parts))

    def number(self, depth):
        if depth <= 0:
            return (self.random.choice([*self.names, *self.names, "0", "1", "(-3)", "40000"]),) * 2
        d, op = (
            depth - self.random.choice([1, 1, 2]),
            self.random.choice(["+", "-", "*", "//", "%"]),
        )
        pick = self.random.choice(["min", "max"])
        forms = [
            (f"({{}} {op} {{}})", f"used({{}} {op} {{}})", self.number, self.number),
            ("({} if {} else {})", "({} if {} else {})", self.number, self.truth, self.number),
            (f"{pick}({{}}, {{}})", f"{pick}({{}}, {{}})", self.number, self.number),
            ("abs({})", "abs({})", self.number),
            ("sum({})", "used(sum({}))", self.numbers),
            ("count({})", "len({})", self.numbers),
            (
                "or_else({}, {})",
                "(lambda x, y: y if x is None else x)({}, {})",
                self.maybe,
                self.number,
            ),
            ("({})[{}]", "({})[{}]", self.numbers, self.small),
        ]
        return self.made(forms, d)

    def small(self, _):
        return (self.random.choice(["a", "b", "v", "0", "(1 + 1)"]),) * 2

    def maybe(self, depth):
        forms = [
            ("first({})", "first({})", self.numbers),
            ("index({}, {})", "index({}, {})", self.numbers, self.number),
            ("min({})", "min({}, default=None)", self.numbers),
            ("max({})", "max({}, default=None)", self.numbers),
            ("({} if {} else none)", "({} if {} else None)", self.number, self.truth),
        ]
        return self.made(forms, depth - 1)

    def truth(self, depth):
        op, join = (
            self.random.choice(["<", "<=", "==", "!=", ">"]),
            self.random.choice(["and", "or"]),
        )
        forms = [(f"({{}} {op} {{}})",) * 2 + (self.number, self.number)]
        if depth > 0:
            forms += [
                (f"({{}} {join} not {{}})",) * 2 + (self.truth, self.truth),
                ("({} in {})", "({} in {})", self.number, self.numbers),
                ("({} == {})", "({} == {})", self.maybe, self.maybe),
                ("any({})", "(len({}) > 0)", self.numbers),
            ]
        return self.made(forms, depth - 1)

    def numbers(self, depth):
        forms = [("({}..{})", "span({}, {})", self.small, self.small)]
        forms += [("[{}, {}, {}]", "[{}, {}, {}]", self.number, self.number, self.number)]
        if depth <= 0 or self.random.random() < 0.3:
            return self.made(forms, depth - 1)
        if self.random.random() < 0.4:
            forms = [("({} + {})",) * 2 + (self.numbers, self.numbers)]
            forms += [("({} if {} else {})",) * 2 + (self.numbers, self.truth, self.numbers)]
            return self.made(forms, depth - 1)
        source, x = self.numbers(depth - 1), f"x{len(self.names)}"
        self.names.append(x)
        parts = self.number(depth - 1), source, self.truth(depth - 2), self.truth(0)
        self.names.pop()
        ours = f"[{{0}} for {x} in {{1}} if {{2}} while {{3}}]"
        return self.fill(
            ours, f"[{{0}} for {x} in until({{1}}, lambda {x}: {{3}}) if {{2}}]", *parts
        )

    def made(self, forms, depth):
        ours, python, *parts = self.random.choice(forms)
        return self.fill(ours, python, *(part(depth) for part in parts))


def check(seed, backend, folder):
    writer = Writer(seed)
    pairs = [writer.number(4) for _ in range(12)]
    rules = "".join(
        f"    on go if which == {n}: result = {ours}\n" for n, (ours, _) in enumerate(pairs)
    )
    text = (
        f"players 1\nvar result: -{LIMIT}..{LIMIT}\nvar v: -2..3\n"
        "let or_else(x: number, y: number) = x if x != none else y\n"
        "move go:\n    with which in 0..11\n    with a in -2..2\n    with b in 0..1\n"
        "    with c in 3..4\n    do: v = a + b\n"
        f'rule r "R.":\n    on turn: play go\n{rules}'
    )
    start, compared = Game.load(written(folder, text), backend=backend).start(), 0
    for action in start.actions():
        names = {name: int(value) for name, value in action.choices.items()}
        ours, python = pairs[names["which"]]
        try:
            expected = eval(python, HELPERS | names | {"v": names["a"] + names["b"]})
        except (Failed, ZeroDivisionError, IndexError):
            continue  # Lists are lazy, so ours may never come to the fault. failing/ has faults.
        assert start.apply(action).position.variables["result"] == expected, (ours, names)
        compared += 1
    return compared


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("seed", range(10))
def test_expressions(seed, backend, tmp_path):
    assert check(seed, backend, tmp_path) > 60
