"""What is called does what it would do written out, and its errors name the same places."""

import random
import sys
from pathlib import Path

import pytest
from attrs import evolve
from benchmarks import large
from playing import BACKENDS, needs_native, ruleset_of, written
from reference.comparison import compare

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.adapters import observation
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.compiler.ir.statements import walk, with_callees
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.state.unit import memoised
from rulelang.interpreter.compiler.switches import Switches
from rulelang.interpreter.studies.batches import play_batch
from rulelang.loading import load

CALLED = Switches(always_calling=True, llvm=False)
CORPUS = sorted(Path(__file__).parent.parent.glob("interpreter/corpus/*.rules"))

FAILING = """players 1
board line 1..3
die pips: 1..2
var v: 0..9
var n: 0..1000000000
let share(k: number) = 6 // k
let twice(k: number) = share(k) + share(k + 1)
let slow = sum(k % 2 for k in 0..n)
let beyond = empty(@1.top.tile if v > 0 else none)
do divide(k: number): v = twice(k) % 9
do spin():
    for k in 0..n: v = k % 2
do gamble():
    roll pips
    do divide(pips - 2)
move a
move b
move c
move d
move e
move f
move g
move h
move i
rule turns "T.":
    on turn: play a or b or c or d or e or f or g or h or i
rule first "F.":
    on a: v = twice(1) + twice(v)
    on b: do divide(v - 1)
rule second "S.":
    on c: v = twice(v)
    on d: do divide(v)
    on e:
        while n < 9:
            n = 3000000
            do spin()
    on f:
        n = 3000000
        v = slow
rule third "T.":
    on g: do gamble()
    on h: v = 1 if beyond else 0
    on i:
        n = 3000000
        do spin()
"""


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_error_names_the_same_place_rule_and_use(backend, tmp_path, monkeypatch):
    monkeypatch.setattr("rulelang.limits.STEPS", 5_000)
    ruleset = load(written(tmp_path, FAILING))

    def errors(switches):
        start = Game(ruleset, backend=backend, switches=switches).start()
        for move in "abcdefghi":
            with pytest.raises(RulesetError) as caught:
                start.apply(move).apply("pips=2")
            yield caught.value.diagnostics[0]

    called = list(errors(CALLED))
    assert called == list(errors(Switches(llvm=False)))
    assert len(set(called)) == len(called)
    assert called[1].message.startswith("In `first`") and called[1].labels[0].span.line == 10


LOOKING_AHEAD = """players 1
die a: 1..2
die b: 1..2
var v: 0..9
move m:
    with n in 1..2
    do: v = n
do act(): play m
do decide(): do act()
rule turns "T.":
    on turn:
        roll a
        roll b
        do decide()
        win me
rule aim "A.":
    require most v if a == 1
"""


def test_a_die_that_only_require_reads_within_a_call_tells_states_apart(tmp_path):
    switches = evolve(CALLED, shared_rules=False)
    start = Game(load(written(tmp_path, LOOKING_AHEAD)), switches=switches).start()
    one, two = start.apply("a=1"), start.apply("a=2")
    assert one.apply("b=1").actions() != two.apply("b=1").actions()
    assert one != two


def test_an_observation_tells_where_a_do_that_waits_was_called(tmp_path):
    text = 'players 1\nmove m\ndo act(): play m\nrule r "R.":\n    on turn:\n'
    text += "        do act()\n        do act()\n        win me\n"
    first = Game(load(written(tmp_path, text)), switches=CALLED).start()
    one, two = (observation.observe(state, 0).tolist() for state in (first, first.apply("m")))
    assert one != two
    assert max(map(abs, one + two)) < 10


def test_lowering_leaves_the_recursion_limit_to_the_program():
    unit, before = Game(ruleset_of("pig")).unit, sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(1_000)
        assert memoised(lambda _: sys.getrecursionlimit())(unit) > 1_000
        assert sys.getrecursionlimit() == 1_000
        memoised(lambda _: sys.setrecursionlimit(5_000))(unit)  # As another thread might.
        assert sys.getrecursionlimit() == 5_000
    finally:
        sys.setrecursionlimit(before)


def test_the_deepest_blocks_that_the_first_release_took_still_load(tmp_path):
    def procedure(n):
        heads = "".join(f"{'    ' * k}for x{k} in 1..1:\n" for k in range(1, 11))
        return f"do d{n + 1}():\n{heads}{'    ' * 11}do d{n}()\n"

    text = "players 1\nvar v: 0..9\nmove m\ndo d0(): v = 1\n" + "".join(map(procedure, range(30)))
    text += 'rule r "R.":\n    on turn:\n        play m\n        do d30()\n'
    assert Game.load(written(tmp_path, text)).start().apply("m").position.variables["v"] == 1


def test_too_many_loops_are_found_through_calls(tmp_path):
    clauses = " ".join(f"for x{n} in v..v" for n in range(11))
    text = f"players 1\nvar v: 0..9\nlet inner = sum(1 {clauses})\nmove m\n"
    text += f'rule r "R.":\n    on turn:\n        play m\n        v = inner + sum(inner {clauses})'
    found = []
    for switches in (CALLED, Switches()):
        with pytest.raises(RulesetError, match="20 loops") as caught:
            Game(load(written(tmp_path, text)), switches=switches).start()
        found.append(caught.value.diagnostics)
    assert found[0] == found[1]


def test_calls_that_keep_doubling_are_refused(tmp_path):
    with pytest.raises(RulesetError, match="larger than the limit"):
        Game.load(written(tmp_path, large.doubling_do(38))).start()


def lists(first, step, levels, use):
    lets = "".join(f"let a{n + 1} = {step.replace('a', f'a{n}')}\n" for n in range(levels))
    text = f"players 1\nvar v: 0..99 = 1\nmove m\nlet a0 = {first}\n{lets}"
    return f'{text}rule r "R.":\n    on turn: play m\n    on m: v = {use}\n'


@pytest.mark.parametrize(
    ("text", "v"),
    [
        (lists("[v, 2]", "a if v > 5 else a", 15, "sum(a15)"), 3),
        (lists("[v, 2]", "[x + y for x in a for y in a]", 1, "sum(a1)"), 12),
        (lists("[v]", "[x for x in a] + [1 // (v - 1)]", 2, "first(a2) + 4"), 5),
        pytest.param(
            lists("[k for k in 0..3 if v > 0]", "[x for x in a if x in a]", 11, "count(a11)"),
            4,
            marks=pytest.mark.thorough,
        ),
    ],
    ids=["doubling", "within itself", "lazy", "deep"],
)
def test_lists(text, v, tmp_path):
    game = Game(load(written(tmp_path, text)), backend="python", switches=CALLED)
    assert game.start().apply("m").position.variables["v"] == v


def statements(text, folder):
    advance = state_machine(Game.load(written(folder, text), backend="python").unit).advance
    return sum(1 for function in with_callees([advance]) for _ in walk(function.body))


@pytest.mark.parametrize("shape", large.SHAPES, ids=lambda shape: shape.__name__)
@pytest.mark.thorough
def test_code_grows_in_proportion(shape, tmp_path):
    assert statements(shape(200), tmp_path) < 4.5 * statements(shape(50), tmp_path)


@pytest.mark.thorough
def test_moves_that_wait_share_their_room_in_a_state(tmp_path):
    games = (Game.load(written(tmp_path, large.moves_that_roll(size))) for size in (60, 90))
    assert len({state_machine(game.unit).size for game in games}) == 1


def test_rules_are_not_written_out_for_every_move(tmp_path):
    few, many = (statements(large.rules_on_every_move(size), tmp_path) for size in (20, 60))
    assert many < 3 * few


@pytest.mark.parametrize(
    "name",
    [
        "pig/two_dice",
        *(pytest.param(str(path), marks=pytest.mark.thorough, id=path.stem) for path in CORPUS),
        *(pytest.param(name, marks=pytest.mark.thorough) for name in ("cave", "crazy_eights")),
    ],
)
def test_the_reference_agrees(name):
    ruleset = ruleset_of(name)
    assert compare(ruleset, ruleset.player_counts[0], CALLED, seed=1, length=8).total() > 0


PASSAGES = """players 2
board line 1..5
piece k: 2 each
die pips: 1..3
var v: 0..99
move m
do gamble(n: number, some: list of piece):
    v = (v + n) % 50
    say "Now {v}."
    let before = [v, n]
    roll pips
    if pips == 3: end turn
    for p in some:
        put p on tiles[(v + pips) % 5]
        may more:
            v = (v + sum(before)) % 50
            put p on @1
    if v == 49: win me
rule first "F.":
    on turn:
        play m
        do gamble(1, me.pieces)
rule second "S.":
    on turn end: do gamble(v % 3, [p for p in pieces if p.tile == @1])
"""


def test_a_do_that_waits_is_not_written_out_for_every_rule(tmp_path):
    few, many = (statements(large.one_do_that_rolls(size), tmp_path) for size in (20, 40))
    assert many < 2.5 * few


@pytest.mark.parametrize("name", ["pig/two_dice", "cave/event_cards", ""])
def test_the_same_events_and_as_many_states(name, tmp_path):
    ruleset = ruleset_of(name) if name else load(written(tmp_path, PASSAGES))

    def played(switches):
        state, dice = Game(ruleset, backend="python", switches=switches).start(), []
        chooser = random.Random(1)
        while len(dice) < 150 and not state.is_over:
            action = chooser.choice(state.actions())
            state, events = state.step(action)
            dice.append((state, str(action), repr(events)))
        return [told for _, *told in dice], len({state for state, *_ in dice})

    assert played(CALLED) == played(Switches())


@needs_native
@pytest.mark.thorough
@pytest.mark.parametrize("seat", ["greedy", "search:5"])
@pytest.mark.parametrize("name", ["cave/event_cards", "moles", "ludo", "pig/two_dice", "kalah"])
def test_studies_count_the_same(name, seat):
    def tally(switches):
        game = Game(ruleset_of(name), switches=switches)
        return play_batch(Batch(game, (seat,) * len(game.players), 1, range(3), 300))

    assert tally(CALLED) == tally(Switches(llvm=False))
