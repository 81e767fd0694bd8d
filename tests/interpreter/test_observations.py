"""What a study counts beside the results, in games small enough to count by hand."""

import pytest
from attrs import evolve
from playing import BACKENDS, game_of, needs_native, written

from rulelang.interpreter import Game
from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies.batches import play_batch

GAMES = 3
WALK = """
players 1
board line 0..9
piece pawn: 1 each
die pips: 1
move walk:
    piece pawn
    with far in 1..3
    steps far
    along forwards
track forwards: @0..@9
rule begin "B.":
    on setup: put first(me.pieces) on @0
rule take_turn "T.":
    on turn:
        roll pips
        play walk
rule arriving "A.":
    on landing if tile == @9: win me
"""
AHEAD = "hint index(forwards, first(me.pieces).tile)\n"
"""With this, the pawn goes to 3, 6 and 9."""


@pytest.fixture
def seen(tmp_path):
    def seen(text, backend="python", max_turns=20):
        game = Game.load(written(tmp_path, text), backend=backend)
        seats, numbers = ("greedy",) * len(game.players), range(GAMES)
        batch = Batch(game, seats, 0, numbers, max_turns, closely=True, weighed=numbers)
        tally = play_batch(batch)
        plain = play_batch(evolve(batch, count_rules=False))
        assert evolve(tally, seen=plain.seen) == plain
        return tally.seen

    return seen


def each(counts):
    return {name: n / GAMES for name, n in counts.items()}


@pytest.mark.parametrize(
    ("clauses", "times"),
    [
        ("on turn end: shown += 1", 2),
        ("on turn end: shown = 1", 1),
        ("on turn end: hidden += 1", 0),
        ("on turn end: trail = [1, 2]", 1),
        ("on turn end: trail = [2, 1] if trail == [1, 2] else [1, 2]", 2),
        ("on turn end: roll unseen", 0),
        ("on roll pips: pips = 1", 0),
        ("on roll pips: pips = 2", 3),
        ("on turn end: put first(me.pieces) on first(me.pieces).tile", 0),
        ("on landing: collect coin", 2),
        ('on landing if tile == @6: say "Six!"', 1),
        ("on turn end:\n        may idle: hidden += 1", 0),
        ("on landing if tile == @3: skip me", 1),
        ("carry to @4 if tile == @3", 1),
        ("on setup:\n        for n in 1..4: roll pips", 1),
        ("on setup: shown = 1\n    on turn end: shown += 1", 3),
        ("on roll pips: shown += 1\n    on turn end: shown += 1", 3),
        ("on walk: shown += 1\n    on walk: collect coin", 2),
    ],
)
def test_only_what_shows_is_counted_and_only_once(seen, clauses, times):
    things = """
var shown: 0..99
var hidden: 0..99 quietly
var trail: list of 1..2, at most 2
die unseen: 1 quietly
item coin: 2
"""
    found = each(seen(f'{WALK}{AHEAD}{things}rule r "R.":\n    {clauses}\n').happened)
    assert found.pop("r", 0) == times
    assert found == {"begin": 1, "take_turn": 3, "walk": 3, "arriving": 1}


def test_a_rule_counts_each_time_that_it_is_set_off_in_a_turn(seen):
    rules = """
item coin
var shown: 0..99
rule twice "T.":
    on turn end:
        collect coin
        collect coin
rule r "R.":
    on collect: shown += 1
    on turn end: shown += 1
"""
    found = each(seen(WALK + AHEAD + rules).happened)
    assert (found["twice"], found["r"]) == (2, 4)


def test_a_deal_and_a_turn_count_once():
    tally = play_batch(Batch(game_of("crazy_eights", 2), ("random",) * 2, 0, range(2), 2_000))
    assert (tally.seen.happened["dealing"], tally.seen.happened["take_turn"]) == (2, tally.turn_sum)


@pytest.mark.parametrize(
    ("clause", "times"),
    [
        ("block walk if far == 1", 0),
        ("block landing if tile == @3", 1),
        ("block walk if far == 3", 4),
        ("block passing if tile == @1 and far == 3", 1),
        ("block afterwards if any(@6.pieces)", 1),
        ("require most index(forwards, first(me.pieces).tile)", 0),
        ("require least index(forwards, first(me.pieces).tile)", 8),
        ("block leaving if tile == @3", 19),
    ],
)
def test_a_refusal_counts_only_if_it_holds_the_player_back(seen, clause, times):
    found = seen(f'{WALK}{AHEAD}rule r "R.":\n    {clause}\n')
    assert (found.weighed, found.held_back["r"] / GAMES, found.happened["r"]) == (GAMES, times, 0)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_refusal_that_guards_against_an_error_stops_no_study(seen, backend):
    rules = """
var third: 0..2
rule guard "G.":
    block walk if far == 3 or origin == @4
rule guarded "D.":
    block landing if 1 // (index(forwards, origin) - 4) == 5
    on walk: third = far
"""
    assert not seen(WALK + AHEAD + rules, backend).held_back


def test_without_a_hint_a_refusal_counts_as_often_as_chance_would_meet_it(tmp_path):
    text = 'players 1\nmove go:\n    with n in 1..4\nrule r "R.":\n    block go if n == 1\n'
    game = Game.load(written(tmp_path, text + "    on turn: play go\n"), backend="python")
    tally = play_batch(Batch(game, ("greedy",), 0, range(1), 800))
    assert tally.seen.held_back["r"] == pytest.approx(200, abs=40)


def race(rounds, winners, seats=2, hint="standing[round][index(seats, me)]"):
    """Each round gives the seats' hints as they are once it is over."""
    return f"""
players {seats}
die pips: 1
var round: 0..9
let standing = {[[0] * seats, *rounds]}
hint {hint}
rule r "R.":
    on turn:
        roll pips
        if round == {len(rounds)}: {winners}
        if me == seats[-1]: round += 1
"""


@pytest.mark.parametrize(
    ("text", "led", "changes", "chances", "comebacks"),
    [
        (race([[1, 0], [2, 0], [3, 0]], "win red"), 1, 0, 1, 0),
        (race([[1, 0], [2, 0], [3, 0]], "win blue"), 1, 1, 1, 1),
        (race([[1, 0], [1, 2], [3, 2]], "win red"), 1, 2, 1, 1),
        (race([[1, 0], [1, 1], [2, 1]], "win red"), 1, 0, 0, 0),
        (race([[1, 0], [1, 1], [1, 2]], "tie"), 1, 1, 0, 0),
        (race([[-1, 1], [-5, 5], [5, -5]], "win red"), 1, 1, 1, 1),
        (race([[2, 1, 0], [2, 2, 0], [2, 3, 0]], "win blue", 3), 1, 1, 1, 0),
        (race([[2, 1, 0], [2, 2, 0], [3, 2, 0]], "win green", 3), 1, 1, 1, 1),
        (race([[1, 0, 1, 0], [1, 2, 1, 2], [1, 3, 1, 3]], "win [blue, yellow]", 4), 1, 1, 1, 0),
        (race([[1, 0, 0, 0], [1, 0, 0, 0]], "win [red, green]", 4), 1, 0, 1, 0),
        (race([[1, 1], [2, 2]], "win seats"), 0, 0, 0, 0),
        (race([[1, 0], [1, 0]], "win red", hint="1 // (round - round)"), 0, 0, 0, 0),
        (race([[1, 0], [0, 1]], "end turn"), 0, 0, 0, 0),
    ],
)
def test_changes_of_lead_and_comebacks(seen, text, led, changes, chances, comebacks):
    found = seen(text)
    figures = found.led, found.lead_changes, found.chances, found.comebacks
    assert figures == tuple(GAMES * n for n in (led, changes, chances, comebacks))
    assert found.lead_squares == GAMES * changes**2


def test_moving_first_is_no_lead(seen):
    text = """
players 2
die pips: 1
var score: 0..9 per player
hint me.score
rule r "R.":
    on turn:
        roll pips
        me.score += 1
        if me.score == 5: win me
"""
    assert seen(text).led == 0


@needs_native
def test_the_counts_are_the_same_in_any_batches_and_on_either_back_end():
    def played(backend, *parts):
        game, total = game_of("cave/pin+cave/small", 2, backend), Tally()
        for numbers in parts:
            seats, weighed = ("greedy", "greedy:50"), range(0, 4, 2)
            total.add(play_batch(Batch(game, seats, 1, numbers, 99, closely=True, weighed=weighed)))
        return total.seen

    whole = played("native", range(5))
    assert whole == played("python", range(1), range(1, 5))
    assert whole.weighed == 2 and whole.held_back and whole.lead_changes
