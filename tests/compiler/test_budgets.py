"""What is long is not deep, and what is past a limit is refused by that limit on both back ends."""

import pytest
from playing import BACKENDS, written

from rulelang import limits
from rulelang.interpreter import Game, RulesetError


@pytest.fixture(params=BACKENDS)
def play(request, tmp_path):
    """Runs some lines once, with `v` at 1, and gives `n`."""

    def played(*lines, declarations=""):
        body = "".join(f"        {line}\n" for line in lines)
        text = 'players 1\nrule r "R.":\n    on turn: play m\n    on m:\n' + body
        text += f"var v: 0..9 = 1\nvar n: 0..{limits.NUMBER}\nmove m\n{declarations}"
        state = Game.load(written(tmp_path, text), backend=request.param).start().apply("m")
        return state.position.variables["n"]

    return played


def failure(play, *lines, **named):
    with pytest.raises(RulesetError) as caught:
        play(*lines, **named)
    return caught.value.diagnostics[0]


LONG = {
    "sum": (["n = " + " + ".join(["v"] * 600)], 600),
    "mixed": (["n = 700" + " - v + 2 * v - v * v" * 100], 700),
    "product": (["n = 7" + " * v // v" * 150], 7),
    "join": (["n = sum(" + " + ".join(["[v]"] * 300) + ")"], 300),
    "else": (["n = " + "".join(f"{k} if v + 298 == {k} else " for k in range(300)) + "0"], 299),
    "elif": (
        ["if v == 0: n = 1", *(f"elif sum(0..v) + 298 == {k}: n = {k}" for k in range(300))],
        299,
    ),
    "or": (
        ["n = 1 if " + " or ".join(f"sum(0..v) == {300 - k}" for k in range(300)) + " else 0"],
        1,
    ),
}


@pytest.mark.parametrize(("lines", "n"), LONG.values(), ids=LONG)
def test_a_long_flat_line_loads(lines, n, play):
    assert play(*lines) == n


def test_lists_that_can_fail_are_not_tried_again_at_every_level(play):
    lets = "let a0 = [v]\n" + "".join(f"let a{n + 1} = a{n} + [9 // v]\n" for n in range(30))
    assert play("n = sum(a30)", declarations=lets) == 271


def loops(count):
    return [*("    " * n + f"for x{n} in v..v:" for n in range(count)), "    " * count + "n = 5"]


def test_loops_up_to_the_limit(play):
    assert play(*loops(limits.LOOPS)) == 5
    problem = failure(play, *loops(limits.LOOPS + 1))
    assert (problem.code, problem.line) == ("too-deep", 5 + limits.LOOPS)


def test_too_many_loops_name_the_lets_and_procedures_that_hold_them(play):
    clauses = " ".join(f"for x{n} in v..v" for n in range(10))
    declarations = f"let inner = sum(1 {clauses})\nlet outer = sum(inner {clauses})\n"
    assert play("n = outer", declarations=declarations) == 1
    declarations += "do again_and_again():\n    for k in v..v: n = outer\n"
    problem = failure(play, "do again_and_again()", declarations=declarations)
    assert "20 loops" in problem.message
    assert "`again_and_again`, `outer` and `inner`" in problem.message


def test_blocks_within_procedures_have_no_limit_of_their_own(play):
    def deep(name, last):
        ifs = "".join(" " * n + f" if v < {n + 2}:\n" for n in range(30))
        return f"do {name}():\n{ifs}{' ' * 31}{last}\n"

    declarations = "".join(deep(f"d{k}", f"do d{k + 1}()" if k < 3 else "n = 5") for k in range(4))
    assert play("do d0()", declarations=declarations) == 5


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["for i in 1..1500:", "    for j in 1..1500: n = j"], "too-large"),
        (["while n < 3000000: n += 1"], "too-large"),
        (["while n < 2:", "    n += 1", "    for i in 1..1500000: v = 1"], "too-large"),
        (["while v > 0: n = (n + 1) % 500"], "endless-loop"),
        (["while v > 0:", "    n = 0", "    while n < 3: n += 1"], "endless-loop"),
    ],
)
def test_only_a_loop_that_never_ends_is_called_endless(lines, code, play):
    problem = failure(play, *lines)
    assert problem.code == code and ("budget" in problem.message) == (code == "too-large")


def test_a_loop_that_is_entered_again_at_the_same_position_is_not_endless(play):
    assert play("for i in 1..50000:", "    n = 0", "    while n < 2: n += 1") == 2


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("tiles", "rules", "outcome"),
    [
        (10, ["carry to @2 if tile == @10"] * 3, "10"),
        (900, [], "900"),
        (1500, [], "too-large"),
        (1500, ["carry to @2 repeatedly if tile == @9"], "endless-loop"),
    ],
)
def test_only_a_carry_that_never_ends_is_called_endless(tiles, rules, outcome, backend, tmp_path):
    onward = f"carry 1 steps repeatedly if tile != @{tiles}"
    text = f"players 1\npiece man\nboard line 1..{tiles}:\n    at @1: red man\n"
    text += f"track road: @1..@{tiles}\nmove go:\n    piece man\n    steps 1\n    along road\n"
    text += 'rule r "R.":\n    on turn:\n        play go\n        win me\n'
    text += "".join(f"    {rule}\n" for rule in [*rules, onward])
    try:
        state = Game.load(written(tmp_path, text), backend=backend).start().apply("go")
        found = state.position.pieces[0].tile
    except RulesetError as caught:
        found = caught.diagnostics[0].code
    assert found == outcome


def test_an_endless_item_stops_at_the_limit_with_an_error(play):
    lines = ["collect 600000000 of gold", "collect 400000000 of gold", "n = held(me, gold)"]
    assert play(*lines, declarations="item gold") == limits.NUMBER
    problem = failure(play, *lines, "collect gold", declarations="item gold")
    assert (problem.code, problem.line) == ("overflow", 8) and "1,000,000,000" in problem.message
    assert play(*lines, "collect gold", declarations=f"item gold: {limits.NUMBER}") == limits.NUMBER


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_endless_item_is_not_shared_out(backend, tmp_path):
    text = 'players 2\nitem gold\nmove m\nrule r "R.":\n    on turn: play m\n'
    path = written(tmp_path, text + "    on m: collect 600000000 of gold\n")
    state = Game.load(path, backend=backend).start().apply("m").apply("m")
    assert [hand["gold"] for hand in state.position.items.values()] == [600_000_000] * 2


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "way",
    ["path winding", *(f"along road\n    overshoot {o}" for o in ("block", "stop", "bounce"))],
)
def test_an_empty_range_of_steps_has_no_action(way, backend, tmp_path):
    text = "players 1\npiece man\nvar v: 0..9 = 5\nboard line 1..3:\n    at @1: red man\n"
    text += f"track road: @1..@3\nmove wait\nmove go:\n    piece man\n    steps v..3\n    {way}\n"
    path = written(tmp_path, text + 'rule r "R.":\n    on turn: play go or wait\n')
    state = Game.load(path, backend=backend).start()
    assert list(map(str, state.actions())) == ["wait"]
    assert state.explain("go 1-3").sentence == "`go` cannot go to 3."


@pytest.mark.parametrize(
    ("declarations", "limit"),
    [
        ("var trail: list of truths, at most 10001", limits.STORED),
        ("var shut: truth per 0..10000", limits.STORED),
        ("die dice: 1..6, 10 at once", limits.FALLS),
        ("die dice: 1, 1000000000 at once", limits.FALLS),
        ("die dice: 1..200, 2 at once", limits.HANDFUL),
        ("move pick beside m:\n    with some among 1..40", limits.CHOICES),
        ('rule s "S.":\n    on m: choose k in 0..n', limits.CHOICES),
        (
            'var wide: truth per player per 1..9000\nrule s "S.":\n    require most n',
            limits.AHEAD_STATE,
        ),
    ],
)
def test_what_is_too_large_to_lay_out_is_refused_by_its_limit(declarations, limit, play):
    found = failure(play, "n = 1", declarations=declarations)
    assert found.code == "too-large" and f"{limit:,}" in found.message and found.line > 8
