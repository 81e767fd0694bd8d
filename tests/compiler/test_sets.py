"""Where bit sets and the draw could go wrong unseen, and what trying them may cost."""

import pytest
from playing import needs_native, written
from reference.batches import compare_batches
from reference.comparison import compare
from reference.drawing import drawn

from rulelang import limits
from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.compiler.ir.printer import printed
from rulelang.interpreter.compiler.ir.statements import walk, with_callees
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.lowering.moves.encoding import encoding
from rulelang.interpreter.compiler.optimising import drawing, fusing
from rulelang.interpreter.compiler.optimising.sets import moves, trials
from rulelang.interpreter.compiler.switches import Switches
from rulelang.loading import load

GO = "move go:\n    piece man\n    steps 1\n    along orthogonals\n"
TURN = 'rule r "R.":\n    on turn: play go\n'
LARGEST = (24, 16)


@pytest.fixture
def game(tmp_path):
    def make(rules, size=(4, 4), backend="python", **switches):
        rows = f"        |{' .' * size[0]}\n" * size[1]
        text = "players 2\npiece man\nvar n: 0..9\nvar spot: tile = @b2\nboard squares:\n"
        text += f"    map:\n{rows}    at @a1: red man\n    at @c3: blue man\n{rules}\n"
        return Game(load(written(tmp_path, text)), backend=backend, switches=Switches(**switches))

    return make


def hint_of(game):
    return game.stepper.ask(game.start().cells, game.ruleset.hint, "hint", 1)


def size_of(*functions):
    return sum(len(list(walk(function.body))) for function in with_callees(list(functions)))


SELDOM_GENERATED = """
track way: @a1..@a4
piece tack: 2 each
move far:
    piece man
    steps 1..30
    along east
move led:
    piece man
    steps 1
    along way
move drop:
    piece tack from reserve
    to neighbours(spot)
let within(t: tile, some: list of tiles) = t in some and empty(t)
let among(some: list of tiles) = count(t in some and empty(t) for t in tiles)
let beside_it(t: tile) = neighbours(t) + [t]
show "A" count(empty(t) and any(t > 2 for t in 1..t.file) for t in tiles)
show "B" count(any(u for u in [t.top] + [@a1.top]) for t in tiles)
show "C" count(within(t, neighbours(spot)) for t in tiles) + among(neighbours(spot))
show "D" count((@a1.top if t.file == 1 else t.top) is man for t in tiles)
show "E" count([t] for t in tiles if empty(t))
show "F" first(u for t in ray(spot, east) if empty(t) for u in beside_it(t))
show "G" count(t.file > 1 and c > 2 for t in tiles for c in [1 if t.file == 1 and empty(t) else 3])
rule r "R.":
    on turn: play go or far or led or drop
"""


def test_what_the_generator_seldom_writes_agrees_with_the_reference(game):
    tally = compare(game(GO + SELDOM_GENERATED).ruleset, 2, Switches(llvm=False), seed=1, length=4)
    assert tally["draws from sets"] and tally["figures"] > 20


def test_a_fused_game_deals_the_same_cards(game):
    rules = "piece card: one for each rank in 1..6\npile stock face down\n"
    rules += f"{GO}{TURN}    on go: deal from stock to origin"
    assert compare_batches(game(rules).ruleset, 2, Switches(llvm=False), seed=1).total() == 4


@pytest.mark.parametrize("same", ["t.top == PIECE", "PIECE == t.top"])
def test_a_top_piece_is_compared_with_one_that_is_known_in_advance(same, game):
    same = same.replace("PIECE", "pieces[t.file // 3]")
    assert hint_of(game(f"{GO}{TURN}hint count({same} for t in tiles)")) == 2


@pytest.mark.parametrize(("tiles", "most"), [("neighbours(origin)", 4), ("ray(origin, east)", 7)])
def test_a_count_makes_a_choice_no_wider(tiles, most, game):
    choice = f"    with c in 0..count(t for t in {tiles} if empty(t))\n"
    assert encoding(game(GO + choice + TURN, (8, 8)).unit, "go").fields["c"].holds.hi == most


@needs_native
def test_a_region_counts_against_the_budget(game):
    region = "count(reach(spot, [t for t in neighbours(here) if empty(t)]))"
    made = game(f"{GO}{TURN}hint sum({region} for x in 1..{limits.STEPS // 4})", backend="native")
    with pytest.raises(RulesetError, match="budget"):
        hint_of(made)


def test_asking_what_a_rival_can_do_leaves_the_draw_alone(game):
    rules = GO + 'move rest\nrule r "R.":\n    on turn: play go or rest\n'
    rules += "    block afterwards by go if tile == @a2\n    block rest if not can(go, rival)\n"
    state = game(rules, bit_sets=False).start()
    assert drawn(state, 60) == tuple(sorted(state.numbers().values()))


def test_a_move_that_takes_all_of_its_allowance_can_still_be_asked_for(game, monkeypatch):
    fitted = set()
    for allowance in range(4, 24):
        monkeypatch.setattr(moves, "_ALLOWANCE", allowance)
        unit = game(f"{GO}{TURN}    on go if can(go): n = 1").unit
        advance = state_machine(unit).advance
        fitted.add(fusing.quickened(unit, advance) is not advance)
    assert fitted == {False, True}


def test_lists_within_lists_are_not_written_out_over_and_over(game):
    asked = "n > 3"
    for d in range(5):
        asked = f"any(any(empty(u{d}) and {asked} for u{d} in neighbours(t{d})) for t{d} in tiles)"
    made = game(f"{GO}{TURN}hint 1 if {asked} else 2", LARGEST)
    assert size_of(queries.hint(made.unit)) < 5_000


def test_the_questions_of_a_game_share_their_fuel(game, monkeypatch):
    asked = "count(count(holder(u) == me for u in neighbours(t)) == 1 for t in tiles)"
    rules = f"{GO}{TURN}hint {' + '.join([asked] * 20)}"
    monkeypatch.setattr(trials, "FUEL", 3_000)
    sets, plain = (game(rules, LARGEST, bit_sets=value) for value in (True, False))
    assert 0 < size_of(queries.hint(sets.unit)) - size_of(queries.hint(plain.unit)) < 3_000
    assert hint_of(sets) == hint_of(plain) == 40


def test_draws_share_theirs_whichever_comes_first(game, monkeypatch):
    names = [f"m{n}" for n in range(6)]
    rules = "".join(GO.replace("1", f"1..{n + 1}").replace("go:", f"m{n}:") for n in range(6))
    rules += 'rule r "R.":\n' + "".join(f"    on turn: play {name}\n" for name in names)
    monkeypatch.setattr(drawing, "FUEL", 400)

    def by_sets(order):
        unit = game(rules + "    block passing if not empty(tile)", (8, 8)).unit
        return {name for name in order if "nth(" in printed(drawing.draw(unit, (name,)))}

    assert set() < by_sets(names) == by_sets(reversed(names)) < set(names)


def test_sets_take_nothing_from_the_limit_on_size(game):
    unit = game(GO.replace("1", "1..7") + TURN, LARGEST).unit
    advance = state_machine(unit).advance
    with unit.module.apart(40):
        assert size_of(fusing.decision(unit), fusing.quickened(unit, advance)) > 500
