import copy
import gc
import pickle
import subprocess
import sys

import numpy as np
import pytest
from playing import written

from rulelang.interpreter import RulesetError
from rulelang.variants.sources import bundled

pyspiel = pytest.importorskip("pyspiel")
mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
minimax = pytest.importorskip("open_spiel.python.algorithms.minimax")
pytest.importorskip("rulelang.interpreter.adapters.openspiel")
GAMES = [(name, 0) for name in bundled() if name.endswith("/base")]
VARIANTS = [
    ("cave/pin", 4),
    ("ludo/partners", 4),
    ("cave/event_cards+cave/second_roll", 3),
    ("ludo/cards", 2),
]


def load(ruleset, **parameters):
    return pyspiel.load_game("rulelang", {"ruleset": ruleset, **parameters})


def after(game, *texts):
    state = game.new_initial_state()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


@pytest.mark.usefixtures("shared_games")
@pytest.mark.parametrize(("name", "players"), [*GAMES, *VARIANTS])
def test_openspiels_own_check(name, players):
    game = load(name, players=players, max_steps=60)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_openspiels_own_check_with_places(tmp_path):
    text = 'players 3\nrule r "Leave, or wait.":\n    on turn:\n        may leave: finish me\n'
    game = load(written(tmp_path, text))
    pyspiel.random_sim_test(game, num_sims=5, serialize=False, verbose=False)
    assert after(game, "leave=no", "leave=yes", "leave=yes").returns() == [-1, 1, 0]


def test_openspiels_tree_search_plays_the_cave_and_takes_a_win():
    game, draw = load("cave", max_steps=16), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 20, mcts.RandomRolloutEvaluator(1, draw), random_state=draw)
    state, walks = game.new_initial_state(), []
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(draw.choice(state.legal_actions()))
        else:
            action = bot.step(state)
            walks.append(state.action_to_string(action))
            state.apply_action(action)
    assert len(walks) == 8 and all(text.startswith("walk ") for text in walks)
    assert state.returns() == [0, 0] and not state.game_state.is_over

    game = load("tictactoe")
    bot = mcts.MCTSBot(game, 2, 50, mcts.RandomRolloutEvaluator(1, draw), random_state=draw)
    state = after(game, "place a1", "place a2", "place b1", "place b2")
    state.apply_action(bot.step(state))
    assert state.returns() == [1, -1]


def test_two_rivals_make_a_zero_sum_game_for_alpha_beta():
    game = load("tictactoe")
    assert minimax.alpha_beta_search(game, after(game, "place b2", "place b1"))[0] == 1
    for other in (load("orchard", players=2), load("pig", players=3)):
        assert other.get_type().utility == pyspiel.GameType.Utility.GENERAL_SUM


def test_a_rule_that_is_only_for_three_leaves_a_game_of_two_zero_sum(tmp_path):
    assert load("liars_dice", players=2).get_type().utility == pyspiel.GameType.Utility.ZERO_SUM
    path = tmp_path / "mine.rules"
    path.write_text(
        'extends tictactoe\noption harsh in 0..1 = 0\nrule out "Out.":\n'
        "    on place if harsh == 1: eliminate me\n"
    )
    kinds = [load(str(path), options=f"harsh:{n}").get_type().utility for n in (0, 1)]
    assert kinds == [pyspiel.GameType.Utility.ZERO_SUM, pyspiel.GameType.Utility.GENERAL_SUM]


def test_chance_nodes_have_the_odds_of_the_dice():
    state = load("ur").new_initial_state()
    odds = {state.action_to_string(n): chance * 16 for n, chance in state.chance_outcomes()}
    assert odds == {"pips=0": 1, "pips=1": 4, "pips=2": 6, "pips=3": 4, "pips=4": 1}


def test_a_game_string_and_a_pickle_keep_the_options():
    game = pyspiel.load_game("rulelang(ruleset=cave/pin+cave/small,options=dwarves:3)")
    state = pickle.loads(pickle.dumps(after(pyspiel.load_game(str(game)), "pips=2")))
    assert state.game_state.game.options == {"dwarves": 3}
    assert state.legal_actions() == after(game, "pips=2").legal_actions()


def test_bad_parameters_are_explained():
    with pytest.raises(ValueError, match="dwarves:2"):
        load("cave", options="dwarves")
    with pytest.raises(RulesetError, match="Did you mean `dwarves`"):
        load("cave", options="dwarfes:2")


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_copies_of_a_game_and_a_state_need_no_file(tmp_path, duplicate):
    path = tmp_path / "mine.rules"
    path.write_text("extends pig", encoding="utf-8")
    state = after(load(str(path), players=3, options="goal:9", max_steps=3), "roll")
    path.unlink()
    gc.collect()
    game, twin = duplicate(state.get_game()), duplicate(state)
    assert (str(game), game.num_players()) == (str(state.get_game()), 3)
    assert after(game, "roll").game_state == twin.game_state == state.game_state
    for text in ("pips=4", "roll"):
        twin.apply_action(twin.string_to_action(text))
    assert twin.is_terminal() and len(twin.history()) == 3 and len(state.history()) == 1


def test_a_pickle_loads_in_a_process_that_has_not_imported_the_adapter():
    state = after(load("pig"), "roll")
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer), end='')"
    found = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(state))
    assert found.decode() == str(state)


@pytest.mark.parametrize("signs", [",", "=", "(", ")", "%2C", "%2C,", ", ж+", "\n[State]\n"])
def test_a_files_name_is_read_back_from_a_game_string(tmp_path, signs):
    path = tmp_path / f"my{signs}game.rules"
    path.write_text("extends pig", encoding="utf-8")
    game = load(str(path))
    state = after(game, "roll")
    assert after(pyspiel.load_game(str(game)), "roll").game_state == state.game_state
    again, read = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert (str(again), read.game_state) == (str(game), state.game_state)
    assert str(pickle.loads(pickle.dumps(game))) == str(game)
