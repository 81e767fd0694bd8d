"""The native back end equals the Python one, action for action."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import BACKENDS, TABLES, game_of, guided, needs_native, written

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.backends.python import PythonCode
from rulelang.interpreter.ir.randomness import mix
from rulelang.interpreter.studies.batches import Batch, play_batch

FULLEST = dict(TABLES)


@needs_native
@pytest.mark.parametrize("name", [name for name in FULLEST if "+" not in name])
@settings(max_examples=3)
@given(seed=st.integers(0, 63), greed=st.sampled_from([100, 70, 0]))
def test_the_same_games(name, seed, greed):
    python, native = (game_of(name, FULLEST[name], backend) for backend in ("python", "native"))
    match = guided(python, seed, greed, turns=120)
    state = native.start()
    for moment in match.history[1:]:
        state = state.apply(moment.action)
        assert state.cells == moment.state.cells
        assert state.numbers() == moment.state.numbers()
    seats = (f"greedy:{greed + 1 if not greed else greed}",) * FULLEST[name]
    tallies = [play_batch(Batch(game, seats, seed, range(2), 120)) for game in (python, native)]
    assert tallies[0] == tallies[1]


@needs_native
def test_the_same_events():
    python, native = (guided(game_of("moles/advanced", 3, b), 1) for b in ("python", "native"))
    assert [moment.report for moment in python.history] == [m.report for m in native.history]


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_batch_plays_the_games_that_a_match_does(backend):
    game = game_of("ludo", 2, backend)
    batch = Batch(game, ("greedy:80", "greedy:80"), 5, range(3, 4), 2_000)
    tally, match = play_batch(batch), guided(game, batch.match(3).seed, 80)
    assert (tuple(tally.wins), tally.turn_sum) == (match.state.winners, match.now.turns)
    assert tally.fired["capturing"] == sum("capturing" in m.report.fired for m in match.history) > 0


def test_random_numbers_are_splitmix64():
    """The first outputs for the seed 0, less their lowest bit."""
    known = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [mix(0, n) for n in range(3)] == [number >> 1 for number in known]


def test_generated_source_holds_no_text_of_the_ruleset(monkeypatch):
    sources = []
    original = PythonCode.__init__

    def spy(self, *args):
        original(self, *args)
        sources.append(self.source)

    monkeypatch.setattr(PythonCode, "__init__", spy)
    Game.load("cave/pin").start().apply("pips=3").explain("walk f7-f7")
    assert len(sources) > 2
    assert not any(word in source for source in sources for word in ("dwarf", "pips", '"'))


class Failed(Exception):
    pass


class Number(int):
    """Python's arithmetic, with the language's limit."""


for _name in ("add", "sub", "mul", "floordiv", "mod"):

    def _checked(a, b, name=_name):
        result = getattr(int, f"__{name}__")(a, b)
        if abs(result) > 10**9:
            raise Failed
        return Number(result)

    setattr(Number, f"__{_name}__", _checked)


def compound(inner):
    tests = st.builds(
        "{} {} {}".format, inner, st.sampled_from(["<", "<=", "==", "!=", ">"]), inner
    )
    tests |= st.builds("({} {} not {})".format, tests, st.sampled_from(["and", "or"]), tests)
    return st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "//", "%"]), inner),
        st.builds("({} if {} else {})".format, inner, tests, inner),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner),
        st.builds("sum([{}, {}])".format, inner, inner),
        st.builds("abs({})".format, inner),
    )


ATOMS = ["a", "b", "c", "N(0)", "N(1)", "N(7)", "N(-3)", "N(40000)"]
EXPRESSIONS = st.recursive(st.sampled_from(ATOMS), compound, max_leaves=8)


@pytest.mark.parametrize("backend", BACKENDS)
@settings(max_examples=25)
@given(expressions=st.lists(EXPRESSIONS, min_size=4, max_size=4))
def test_arithmetic_is_pythons(tmp_path_factory, backend, expressions):
    """The ranges of the choices let much be folded, which must never change a result."""
    rules = "".join(
        f"    on go if which == {n}: result = {text.replace('N(', '(')}\n"
        for n, text in enumerate(expressions)
    )
    text = (
        "players 1\nvar result: -1000000000..1000000000\nmove go:\n    with which in 0..3\n"
        "    with a in -2..2\n    with b in 0..1\n    with c in 3..4\n"
        f'rule r "R.":\n    on turn: play go\n{rules}'
    )
    start = Game.load(written(tmp_path_factory.mktemp("sums"), text), backend=backend).start()
    for action in start.actions():
        names = {name: Number(value) for name, value in action.choices.items()}
        helpers = {"N": Number, "abs": lambda n: Number(abs(n)), "sum": lambda ns: ns[0] + ns[1]}
        try:
            expected = eval(expressions[names["which"]], helpers, names)
        except (Failed, ZeroDivisionError):
            with pytest.raises(RulesetError):
                start.apply(action)
        else:
            assert start.apply(action).position.variables["result"] == expected
