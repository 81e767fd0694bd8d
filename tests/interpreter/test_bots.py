"""The bots, with budgets that are counts."""

import itertools

import pytest
from playing import BACKENDS, after, game_of, needs_native, written

from rulelang.interpreter import Game
from rulelang.interpreter.bots import search
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, replay
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.loops.searching import tree
from rulelang.interpreter.runtime.bot_names import check_bot
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.batches import play_batch


def wins(game, bot, rival, games):
    """With seats rotated."""
    tallies = [
        play_batch(Batch(game, seats, 1, range(games // 2), 2_000))
        for seats in ((bot, rival), (rival, bot))
    ]
    return tallies[0].wins["red"] + tallies[1].wins["blue"]


def test_greedy_looks_through_its_own_roll():
    """At 20, a roll at Pig is worth just what it risks."""
    game = game_of("pig")
    bot, state = make_bot("greedy", game), after(game.start(), *["roll", "6"] * 2, "roll", "4")
    assert str(bot.choose(after(state, "roll", "3"), 0)) == "roll"
    assert str(bot.choose(after(state, "roll", "5"), 0)) == "hold"


@pytest.mark.parametrize("backend", BACKENDS)
def test_greedy_weighs_the_heaviest_handful_against_the_highest_hint(tmp_path, backend):
    """The dice fall in ten million ways, and all but a few of them win."""
    text = """players 1
die dice: 1..6, 9 at once
var safe: truth
move stay:
    do: safe = true
move gamble:
    do:
        roll dice
        if sum(dice) > 10: win me
rule r "Choose.":
    on turn: play stay or gamble
hint 1000000000 if safe else -1000000000
"""
    game = Game.load(written(tmp_path, text), backend=backend)
    assert str(make_bot("greedy", game).choose(game.start(), 0)) == "gamble"


@pytest.mark.parametrize("hint", ["points", "points + 0 * count(dice)"])
def test_greedy_keeps_the_dice_with_the_best_average(tmp_path, hint):
    """A die is worth 3.5, so each above that stays. Many keeps lead to the same handful."""
    text = f"""players 1
die dice: 1..6, 3 at once
var points: 0..18
move keep:
    with kept among dice
    do: roll dice keeping kept
move score:
    do: points = sum(dice)
rule r "Roll, and roll some again.":
    block keep if count(kept) == 3
    on turn:
        roll dice
        play keep
        play keep or score
hint {hint}
"""
    game = Game.load(written(tmp_path, text))
    for roll, kept in {"1,4,6": "4,6", "2,3,3": "none", "3,3,5": "5", "1,4,4": "4,4"}.items():
        assert make_bot("greedy", game).choose(game.start().apply(roll), 0).choices["kept"] == kept


@needs_native
@pytest.mark.parametrize(
    ("name", "guided"), [("backgammon", True), ("go", False), ("hex", False), ("kalah", False)]
)
def test_search_asks_the_hint_where_random_games_cost_too_much(name, guided):
    """Where pieces are only placed, greedy play costs more still."""
    assert search.playout_profile(game_of(name, 2, "auto")).guided == guided


@pytest.mark.parametrize("backend", BACKENDS)
def test_search_without_a_hint_sees_a_trap(backend):
    game = game_of("tictactoe", 2, backend)
    state = after(game.start(), "a1", "b2", "c3")
    assert make_bot("search:1500", game).choose(state, 1).tile in ("a2", "b1", "b3", "c2")


@needs_native
@pytest.mark.optimised
@pytest.mark.parametrize("name", ["cave/small", "tictactoe", "breakthrough"])
def test_search_decides_alike_on_both_back_ends(name):
    matches = [Match(game_of(name, 2).on(backend), 3) for backend in ("python", "native")]
    for match in matches:
        replay(match, [make_bot("search:12", match.game)] * 2, 8)
    assert matches[0].actions == matches[1].actions


@needs_native
@pytest.mark.parametrize("name", ["cave/pin", "moles/base", "connect_four/base"])
def test_search_beats_greedy(name):
    assert wins(game_of(name, 2, "auto"), "search:150", "greedy", 30) >= 18


def searched(state, rounds):
    bot = search.SearchBot(state.game, rounds=rounds)
    return [str(bot.choose(state, mix(1, number))) for number in range(20)]


@needs_native
def test_search_learns_from_later_plays():
    """Red has to reach the bottom from d4. Each cell's own twenty rounds are too few to show it."""
    state = after(game_of("hex", 2, "auto").start(), "d4", "a1", "d6", "b1")
    below = [f"place {tile}" for tile in ("c1", "c2", "d2", "d3")]
    assert sum(action in below for action in searched(state, 1_000)) >= 15


@needs_native
def test_search_follows_the_hint_down_the_tree():
    """Blue has left a pawn to be taken, of which so few random games would say nothing."""
    moves = "a2-a3", "d7-d6", "a3-a4", "d6-d5", "h2-h3", "d5-d4", "h3-h4", "d4-d3"
    state = after(game_of("breakthrough", 2, "auto").start(), *moves)
    assert set(searched(state, 100)) <= {"advance c2-d3", "advance e2-d3"}


@needs_native
def test_search_goes_on_when_its_memory_is_full(monkeypatch):
    monkeypatch.setattr(search, "_ROOM_BY_ROUNDS", 3_000)
    game = game_of("connect_four", 2, "auto")
    bot = search.SearchBot(game, rounds=20_000)
    assert bot.choose(game.start(), 1).tile == "d1"
    assert bot._node(0).visits == 20_000
    assert bot._run.heap[address(tree.layout(game.unit).used)] <= 3_000 // (8 * tree.WIDTH)


@needs_native
@pytest.mark.parametrize("name", ["connect_four", "reversi"])
def test_only_equal_positions_share_their_children(name):
    game = game_of(name, 2, "auto")
    bot = search.SearchBot(game, rounds=4_000)
    bot.choose(game.start(), 1)
    states, pending, shared = {0: game.start()}, [0], []
    for number in pending:
        node = bot._node(number)
        if node.twin:
            shared.append((number, node.twin))
        for child in range(node.first_child, node.first_child + node.children * (not node.twin)):
            if bot._node(child).children:
                states[child] = states[number].apply(
                    states[number].numbered(bot._node(child).action)
                )
                pending.append(child)
    assert len(shared) > 10
    for number, twin in shared:
        assert states[number] == states[twin]
        assert set(states[number].numbers().values()) == set(states[twin].numbers().values())


def test_bots_that_share_a_tree_owe_nothing_to_each_other():
    game = game_of("connect_four", 2, "auto")
    first, second = (search.SearchBot(game, rounds=60) for _ in range(2))
    alone = [first.choose(game.start(), seed) for seed in range(0, 12, 2)], first.work
    second.choose(after(game.start(), "a1", "b1"), 3)
    assert first._run is second._run and first.work == alone[1] > 0
    assert [first.choose(game.start(), seed) for seed in range(0, 12, 2)] == alone[0]
    assert first.work == 2 * alone[1]
    later = search.SearchBot(game, rounds=60)
    later.choose(game.start(), 1)
    assert later._run is not first._run


@needs_native
@pytest.mark.parametrize(("name", "players"), [("cave/pin", 4), ("moles/advanced", 3)])
def test_search_plays_to_a_finish(name, players):
    batch = Batch(game_of(name, players, "auto"), ("search:30",) * players, 0, range(8), 2_000)
    assert play_batch(batch).unfinished == 0


@needs_native
def test_search_solves_a_puzzle_alone():
    batch = Batch(game_of("sokoban/twins", 1, "auto"), ("search:2000",), 0, range(3), 60)
    assert play_batch(batch).wins["red"] == 3


def test_a_decision_owes_nothing_to_the_rolls_to_come():
    game = game_of("cave/small", 2, "auto")
    state = game.start().apply("pips=5")
    chosen = {
        make_bot("search:20", game).choose(Match(game, seed).play("pips=5").state, 9)
        for seed in range(3)
    }
    assert chosen == {make_bot("search:20", game).choose(state, 9)}


def test_a_search_by_time_stops_at_its_deadline(monkeypatch):
    """The clock here goes on by a second whenever it is read."""
    clock, game = itertools.count(), game_of("connect_four")
    monkeypatch.setattr(search, "perf_counter", lambda: next(clock))
    monkeypatch.setattr(search, "portions", lambda *_: itertools.repeat(5))
    timed = search.SearchBot(game, seconds=3.5).choose(game.start(), 1)
    assert next(clock) == 5
    assert timed == search.SearchBot(game, rounds=20).choose(game.start(), 1)


def test_the_easy_level_loses_to_plain_greedy_play():
    game, won = game_of("cave/small"), 0
    for seed in range(30):
        match = Match(game, seed)
        replay(match, [make_bot("search", game, "easy"), make_bot("greedy", game)], 2_000)
        won += match.state.winners == ("red",)
    assert won <= 8


def easy_choices(state):
    bot = make_bot("search", state.game, "easy")
    return {bot.choose(state, mix(1, number)) for number in range(24)}


def test_the_easy_level_takes_a_win_but_overlooks_a_gain():
    state = after(game_of("tictactoe").start(), "a1", "a2", "b1", "b2")
    assert set(map(str, easy_choices(state))) == {"place c1"}
    state = after(game_of("cave").start(), "pips=5")
    hinted = {make_bot("greedy", state.game).choose(state, mix(1, n)) for n in range(24)}
    assert easy_choices(state) - hinted


def test_the_easy_level_does_not_hold_with_nothing():
    assert set(map(str, easy_choices(game_of("pig").start()))) == {"roll"}


@needs_native
def test_the_easy_level_pulls_no_mole_out_of_a_hole_for_nothing():
    def change(state, action):
        tiles = state.position.tiles
        return (tiles[action.tile].kind == "hole") - (tiles[action.origin].kind == "hole")

    game, tempted = game_of("moles", backend="native"), 0
    match = Match(game, 4)
    replay(match, [make_bot("search", game, "easy")] * 2, 2_000)
    for before, moment in itertools.pairwise(match.history):
        state = before.state
        if moment.action.move == "run":
            changes = {change(state, action) for action in state.actions()}
            tempted += min(changes) < 0 <= max(changes)
            assert change(state, moment.action) >= min(max(changes), 0)
            assert moment.state.is_over == any(state.apply(a).is_over for a in state.actions())
    assert tempted > 20 and match.state.is_over


@pytest.mark.parametrize(("child", "same"), [("young_child", 50), ("older_child", 75)])
def test_a_child_is_a_careless_greedy_bot(child, same):
    game = game_of("cave/small")
    named, numbered = (
        play_batch(Batch(game, (seat, "greedy"), 1, range(20), 2_000))
        for seat in (child, f"greedy:{same}")
    )
    assert named == numbered


@pytest.mark.parametrize(
    "name", ["gredy", "random:3", "greedy:101", "search:x", "search:", "", "young_child:5"]
)
def test_wrong_names(name):
    assert "There is no bot" in check_bot(name)
