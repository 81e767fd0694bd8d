"""`Game` and `State`, as a program uses them."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from playing import after, game_of, guided, written

from rulelang.interpreter import Game, IllegalAction, RulesetError
from rulelang.interpreter.runtime.match import Match


def test_actions_are_in_order_of_move_from_to_and_choices(tmp_path):
    rich = 'extends cave/base\nrule rich "Two cards.":\n    on setup: collect 2 of clover_card\n'
    actions = Game.load(written(tmp_path, rich)).start().apply("pips=1").actions()
    keys = [(int(a.tile[1:]), a.tile[0], int(a.choices["boost"])) for a in actions]
    assert keys == sorted(keys) and {boost for *_, boost in keys} == {0, 1, 2}


def test_equal_faces_are_one_action_with_their_odds_added():
    odds = {str(a): a.probability for a in game_of("ur").start().actions()}
    assert odds == {f"pips={n}": Fraction(k, 16) for n, k in enumerate([1, 4, 6, 4, 1])}


def test_equal_positions_are_equal_however_they_were_reached():
    start = game_of("tictactoe").start()
    first, second = after(start, "a1", "b2", "c3"), after(start, "c3", "b2", "a1")
    assert first == second and hash(first) == hash(second)
    assert first != after(start, "b2", "a1", "c3")
    pig = game_of("pig").start()
    assert after(pig, "roll", "2", "roll", "5") == after(pig, "roll", "4", "roll", "3")


def test_a_die_that_still_matters_tells_positions_apart():
    start = game_of("cave").start()
    assert start.apply("pips=1") != start.apply("pips=2")


def test_a_piece_that_a_variable_names_is_not_interchangeable(tmp_path):
    text = (
        'extends tictactoe\nvar last: piece\nrule noting "Note it.":\n    on place: last = piece\n'
    )
    start = Game.load(written(tmp_path, text)).start()
    assert after(start, "a1", "b2", "c3") != after(start, "c3", "b2", "a1")
    assert after(start, "a1", "b2", "c3", "a2") == after(start, "c3", "b2", "a1", "a2")


@pytest.mark.parametrize(
    "effect",
    [
        "if first(me.pieces).tile == @a1: win me",
        "for m in me.pieces if m.tile != none: put m on @c1",
        "let mine = me.pieces",
    ],
)
def test_pieces_that_a_rule_tells_apart_by_their_order_are_not_interchangeable(tmp_path, effect):
    text = (
        f'extends tictactoe\nrule eldest "Order matters.":\n    on place if tile == @c2: {effect}\n'
    )
    start = Game.load(written(tmp_path, text)).start()
    assert after(start, "a1", "b2", "c3") != after(start, "c3", "b2", "a1")


def test_pieces_that_come_back_to_the_reserve_changed_are_not_interchangeable(tmp_path):
    text = """extends tictactoe
var worn: truth per piece
rule back_again "Two corners are cleared, and one of their marks is worn.":
    on place if tile == @c2:
        @a1.top.worn = true
        for t in [@a1, @c3]: put t.top in reserve
"""
    start = Game.load(written(tmp_path, text)).start()
    states = after(start, "a1", "b2", "c3"), after(start, "c3", "b2", "a1")
    placed = [after(state, "c2", "a2").position.tiles["a2"].pieces[0] for state in states]
    assert [piece.variables["worn"] for piece in placed] == [True, False]
    assert states[0] != states[1]


def test_states_of_two_loads_are_equal_only_under_the_same_rules_and_options():
    assert Game.load("pig").start() == Game.load("pig").start()
    assert Game.load("pig").start() != Game.load("pig", options={"goal": 50}).start()


def test_a_state_cannot_be_changed():
    state = game_of("cave").start()
    with pytest.raises(AttributeError):
        state.player = "blue"
    with pytest.raises(TypeError):
        state.position.items["red"]["star"] = 1
    assert copy.deepcopy(state) == state


def test_a_pickle_opens_in_another_process_after_the_file_is_gone(tmp_path):
    path = written(tmp_path, "extends cave/base\nreplace die pips: 7..9\n")
    data = pickle.dumps(Game.load(path, players=3).start())
    (tmp_path / "mine.rules").unlink()
    code = "import pickle, sys; print(*pickle.load(sys.stdin.buffer).actions())"
    assert subprocess.check_output([sys.executable, "-c", code], input=data).split()[0] == b"pips=7"


def test_threads_can_share_a_game():
    game = Game.load("ludo")
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda seed: guided(game, seed, turns=80).actions, range(8)))
    assert together == [guided(game, seed, turns=80).actions for seed in range(8)]


def test_the_position_by_name():
    position = after(game_of("cave").start(), "pips=3", "d8").position
    assert position.tiles["d8"].kind == "clover" and position.tiles["d8"].pieces[0].owner == "red"
    assert position.tiles["b11"].variables == {"jewel": "triangle"}
    assert position.items["red"]["clover_card"] == 1
    assert position.variables == {"refuge": {"red": "f7", "blue": "g6"}}
    assert position.dice == {"pips": None}
    assert game_of("moles").start().position.decks["disc"]["blue"] == (1, 2, 2, 3, 3, 4)


@pytest.mark.parametrize(
    "text", ["g9", "G9", "f7-g9", "f7 g9", "walk g9", " walk  f7 - g9 boost = 0 ", "@g9"]
)
def test_short_forms(text):
    state = game_of("cave").start().apply("3")
    assert str(state.resolve(text)) == "walk f7-g9 boost=0"


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("g7", "private_tiles", "another colour"),
        ("f9", "walk", "no way to f9 in exactly 3 steps"),
        ("walk a3-a4", "walk", "no piece on a3"),
        ("walk f7-g9 boost=1", "walk", "`boost` can be 0 here"),
        ("walk f7-z9", "walk", "no tile `z9`"),
        ("wlak f7-g9", "walk", "Did you mean `walk`?"),
        ("walk f7-g9 bost=0", "walk", "Did you mean `boost`?"),
        ("pips=2", "walk", "not time for `pips`"),
        ("walk", "walk", "could mean"),
        ("", "walk", "is not an action"),
        ("\x1b[2J", "walk", "\ufffd[2J".lower()[1:]),
    ],
)
def test_refusals(text, rule, words):
    state = game_of("cave").start().apply("pips=3")
    refusal = state.explain(text)
    assert refusal.rule == rule and words in refusal.sentence and refusal.sentence.isprintable()
    with pytest.raises(IllegalAction) as illegal:
        state.apply(text)
    assert illegal.value.refusal == refusal == pickle.loads(pickle.dumps(illegal.value)).refusal


def test_a_roll_comes_first_and_nothing_comes_after_the_end():
    assert game_of("cave").start().explain("walk f7-f8").rule == "pips"
    assert guided(game_of("cave"), 0).state.explain("pips=1").sentence == "The game is over."


def test_overshooting_is_refused_in_the_rulesets_words():
    state = after(game_of("ur").start(), "4", "a1", "4", "d2", "4", "h2", "0", "4")
    assert "Bearing off needs the exact roll." in state.explain("advance h2-f1").sentence


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [
        ({"players": 5}, "wrong-players", "2 to 4 players"),
        ({"players": "2"}, "wrong-players", "not '2'"),
        ({"options": {"dwarfs": 2}}, "unknown-option", "Did you mean `dwarves`?"),
        ({"options": {"dwarves": 9}}, "bad-option", "from 1 to 4"),
        ({"options": {"dwarves": "many"}}, "bad-option", "cannot be `many`"),
    ],
)
def test_wrong_calls(call, code, words):
    with pytest.raises(RulesetError, match=words.rstrip("?")) as failure:
        Game.load("cave", **call)
    assert [problem.code for problem in failure.value.diagnostics] == [code]


def test_turns_that_come_round_with_nothing_to_do_stall(tmp_path):
    text = "extends tictactoe\nremove full_board\nreplace piece mark: 1 each\n"
    state = after(Game.load(written(tmp_path, text)).start(), "a1", "b2")
    assert state.is_stalled and not state.is_over and not state.actions() and not state.winners


def test_a_game_in_which_only_rolls_are_left_is_stuck(tmp_path):
    frozen = 'extends cave/base\nrule frozen "Nobody moves.":\n    block walk if true\n'
    unlucky = frozen.replace("true", "pips != 6")
    for text, stuck in ((frozen, True), (unlucky, False)):
        match = Match(Game.load(written(tmp_path, text)), 0)
        for _ in range(7):
            match.play("pips=1")
        assert match.is_stuck() == stuck


def test_an_error_in_play_names_the_rule_the_line_and_the_actions(tmp_path):
    text = 'extends cave/base\nrule toll "Pay.":\n    on landing: spend clover_card\n'
    match = Match(Game.load(written(tmp_path, text)), 0)
    match.play("pips=1")
    with pytest.raises(RulesetError) as failure:
        match.play("f8")
    (problem,) = failure.value.diagnostics
    assert "`toll`" in problem.message and problem.line == 3
    assert problem.details.endswith("pips=1, walk f7-f8 boost=0") and len(match.actions) == 1


def test_a_board_of_100_by_100(tmp_path):
    rows = "".join(f"        | {'. ' * 100}\n" for _ in range(100))
    text = f"extends tictactoe\nreplace board squares:\n    map:\n{rows}"
    state = after(Game.load(written(tmp_path, text)).start(), "a1", "cv100", "a2", "cv99")
    assert len(state.actions()) == 9_996 and state.apply("a3").winners == ("red",)


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (
            "let a0 = count(reserve)\n"
            + "".join(f"let a{n + 1} = a{n} + a{n}\n" for n in range(30)),
            "too-large",
            1,
        ),
        (
            "let a0 = 1\n"
            + "".join(f"let a{n + 1} = sum(a{n} for p in reserve)\n" for n in range(30)),
            "too-deep",
            12,
        ),
    ],
    ids=["doubling", "nesting"],
)
def test_rules_that_grow_too_much_when_written_out_are_refused(tmp_path, text, code, line):
    rule = 'rule big "Big.":\n    block place if a30 < 0\n'
    with pytest.raises(RulesetError) as failure:
        Game.load(written(tmp_path, f"extends tictactoe\n{text}{rule}")).start()
    assert failure.value.diagnostics[0].code == code and failure.value.diagnostics[0].line == line
