"""`solve` against games worked out on paper, and against trying every pair of strategies."""

import random
from contextlib import contextmanager
from itertools import product
from textwrap import dedent

import numpy as np
import pytest
from pytest import approx

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.studies.solving import equations, exploration, strategy
from rulelang.interpreter.studies.solving.odds import solve

NATIVE = pytest.param("native", marks=pytest.mark.skipif(not has_native(), reason="No llvmlite."))


@pytest.fixture
def written(tmp_path):
    def load(text, backend="python"):
        path = tmp_path / "mine.rules"
        path.write_text(dedent(text), encoding="utf-8")
        return Game.load(path, backend=backend)

    return load


def maze(rooms, players=2):
    """A room takes a turn: a seat picks one of two doors, or a coin picks the first 1 time in 3.

    A door is a room's number, or a statement that ends the game.
    """
    lines = [
        f"players {players}",
        "die coin: 0, 1, 1",
        f"var room: 0..{len(rooms)}",
        "move left\nmove right",
        "var door: 0..1 per turn",
        'rule turning "Right is the second door.":\n    on right: door = 1',
        'rule walking "Go through a door.":',
    ]
    for number, (who, *doors) in enumerate(rooms):
        first, second = (f"room = {door}" if isinstance(door, int) else door for door in doors)
        pick = ["roll coin", "door = coin"] if who == "coin" else [f"as {who}: play left or right"]
        body = [*pick, f"if door == 0: {first}", f"if door == 1: {second}", "end turn"]
        lines += [f"    on turn if room == {number}:", *(f"        {line}" for line in body)]
    return "\n".join(lines) + "\n"


def figures(odds):
    return (*odds.wins.values(), odds.ties, odds.all_lose, odds.never_ends, odds.turns)


# The rooms, and then each seat's wins, ties, all lose, never ends, and turns.
ON_PAPER = {
    "a loop of rolls": (
        [("coin", "win red", 1), ("coin", "win blue", 0)],
        (3 / 5, 2 / 5, 0, 0, 0, 3),
    ),
    "the loser circles for ever": ([("red", "win blue", 0)], (0, 0, 0, 0, 1, None)),
    "the second seat circles too": (
        [("blue", "win red", 1), ("coin", 0, 1)],
        (0, 0, 0, 0, 1, None),
    ),
    "the winner does not circle": (
        [("red", 0, 1), ("coin", "win blue", "win red")],
        (2 / 3, 1 / 3, 0, 0, 0, 2),
    ),
    "a late cost is seen": (
        [("red", 0, 1), ("coin", "win red", 2), ("blue", 3, 3), ("blue", "win blue", "win blue")],
        (0, 0, 0, 0, 1, None),
    ),
    "a tie beats circling": ([("red", 0, "tie")], (0, 0, 1, 0, 0, 1)),
    "the loser ends it quickly": (
        [("blue", 1, "win red"), ("red", 0, "win red")],
        (1, 0, 0, 0, 0, 1),
    ),
    "the surest end beats a quick dead end": (
        [("red", 1, 2), ("coin", 3, "tie"), ("coin", 4, 2), ("coin", 3, 3), ("red", "tie", 4)],
        (0, 0, 1, 0, 0, 5),
    ),
    "partners help each other": (
        [("blue", "win []", 1), ("coin", "win []", "win players")],
        (2 / 3, 2 / 3, 0, 1 / 3, 0, 2),
    ),
    "a shared win is worth less than one's own": (
        [("red", "win players", 1), ("coin", "win blue", "win red")],
        (2 / 3, 1 / 3, 0, 0, 0, 2),
    ),
    "two teams": (
        [
            ("green", 1, "win [blue, yellow]"),
            ("yellow", "win [red, green]", 2),
            ("coin", "win [blue, yellow]", "win [red, green]"),
        ],
        (2 / 3, 1 / 3, 2 / 3, 1 / 3, 0, 0, 0, 3),
    ),
    "three whose choices change nothing": (
        [("green", 1, 1), ("coin", "win red", 2), ("coin", "win blue", "win green")],
        (1 / 3, 2 / 9, 4 / 9, 0, 0, 0, 8 / 3),
    ),
}


@pytest.mark.parametrize("backend", ["python", NATIVE])
@pytest.mark.parametrize("name", ON_PAPER)
def test_games_worked_out_on_paper(written, name, backend):
    rooms, expected = ON_PAPER[name]
    game = written(maze(rooms, players=len(expected) - 4), backend)
    assert figures(solve(game)) == approx(expected, abs=1e-11)


ENDS = ["win red", "win blue", "tie"]


def by_trying_everything(rooms):
    """Red's lead, the chance of an end, and the turns if an end is sure."""
    size = len(rooms)
    owned = [[n for n, room in enumerate(rooms) if room[0] == who] for who in ("red", "blue")]
    plans = [list(product((0, 1), repeat=len(mine))) for mine in owned]

    def place(door):
        return door if isinstance(door, int) else size + ENDS.index(door)

    def play(reds, blues):
        picked = dict(zip(owned[0] + owned[1], reds + blues, strict=True))
        moves = np.diag([0.0] * size + [1.0] * len(ENDS))
        for n, (_, *doors) in enumerate(rooms):
            chances = np.eye(2)[picked[n]] if n in picked else (1 / 3, 2 / 3)
            np.add.at(moves[n], [place(door) for door in doors], chances)
        visits, later = np.eye(len(moves)), moves
        for _ in range(18):
            visits, later = visits + later @ visits, later @ later
        lead = later[:, size] - later[:, size + 1]
        return lead, moves, later[0, size:].sum(), visits[0, :size].sum()

    games = [[play(reds, blues) for blues in plans[1]] for reds in plans[0]]
    values = np.array([[game[0] for game in row] for row in games]).min(axis=1).max(axis=0)
    sound = [game for row in games for game in row if np.allclose(game[1] @ values, values)]
    ends = max(game[2] for game in sound)
    return values[0], ends, min((game[3] for game in sound if game[2] > 1 - 1e-9), default=None)


@pytest.mark.parametrize("seed", range(120))
def test_random_games_against_every_pair_of_strategies(written, monkeypatch, seed):
    draw = random.Random(seed)
    doors = [*range(1, 9), *range(1, 9), *ENDS, *ENDS[:2]]
    # Either seat can win from the first room, so that they are rivals.
    rooms = [("coin", 9, 1)]
    rooms += [(draw.choice(["red", "blue", "coin"]), *draw.choices(doors, k=2)) for _ in range(6)]
    rooms += [("coin", end, draw.choice(doors)) for end in ENDS[:2]]
    rooms += [("coin", *ENDS[:2])]
    lead, ends, turns = by_trying_everything(rooms)
    game = written(maze(rooms))
    for bold_rounds, factorised in ((30, 2_000), (0, 0)):
        monkeypatch.setattr(strategy, "_BOLD_ROUNDS", bold_rounds)
        monkeypatch.setattr(equations, "_FACTORISED", factorised)
        odds = solve(game)
        found = (odds.wins["red"] - odds.wins["blue"], 1 - odds.never_ends, odds.turns)
        assert found == approx((lead, ends, turns), abs=1e-8)


def test_a_long_drunken_walk_is_exact(written):
    game = written("""
        players 1
        die stagger: -1, 1
        var at: -2000..2000
        rule walking "Stagger to either end.":
            on turn:
                roll stagger
                at += stagger
                if at == 1000: win me
                if at == -2000: win []
    """)
    assert figures(solve(game)) == approx((2 / 3, 0, 1 / 3, 0, 2_000_000), rel=1e-9)


@pytest.mark.parametrize("backend", ["python", NATIVE])
def test_large_and_negative_numbers_and_decks_keep_positions_apart(written, backend):
    game = written(
        """
        players 1
        deck card: -300000000, 1, 1, 300000000
        var total: -1000000000..1000000000
        var drawn: 0..2
        rule drawing "Two cards that add up to more than 0 win.":
            on turn:
                draw card
                total += card
                drawn += 1
                if drawn == 2: win [p for p in players if total > 0]
        """,
        backend,
    )
    assert figures(solve(game)) == approx((1 / 2, 0, 1 / 2, 0, 2))


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("on setup: win me", (1, 0, 0, 0, 0)),
        ("on turn: tie", (0, 1, 0, 0, 1)),
        ("on turn: end turn", (0, 0, 0, 1, None)),
    ],
)
def test_games_with_no_action_or_roll(written, rule, expected):
    game = written(f'players 1\nrule only "The only rule.":\n    {rule}\n')
    assert figures(solve(game)) == expected


def test_pig_to_two_points_is_won_by_the_first_roll_that_is_not_a_one():
    assert figures(solve(Game.load("pig", options={"goal": 2}, backend="python"))) == approx(
        (6 / 7, 1 / 7, 0, 0, 0, 6 / 5)
    )


def test_three_rivals_with_choices_are_refused():
    with pytest.raises(RulesetError, match="3 sides") as refusal:
        solve(Game.load("pig", players=3, options={"goal": 3}, backend="python"))
    assert refusal.value.diagnostics[0].code == "too-many-sides"


@pytest.mark.parametrize("backend", ["python", NATIVE])
def test_the_limit_on_positions_is_exact(backend):
    game = Game.load("tictactoe", backend=backend)
    # Tic-tac-toe has 5,478 positions, of which 958 are ends.
    assert solve(game, 4_520).positions == 4_520
    with pytest.raises(RulesetError, match="more than 4,519 positions"):
        solve(game, 4_519)


def test_the_limits_on_steps_and_bytes_are_named(written):
    wide = 'players 1\ndie big: 1..100\nrule r "Roll.":\n    on turn: roll big\n'
    with pytest.raises(RulesetError, match="more than 70 actions and rolls"):
        solve(written(wide), 10)
    heavy = """
        players 1
        die coin: 0, 1
        var age: 0..1000 per tile
        board line 1..500
        rule ageing "Every tile ages.":
            on turn:
                roll coin
                for t in tiles: t.age += 1
    """
    with pytest.raises(RulesetError, match="more than 1,280 bytes"):
        solve(written(heavy), 10)


def test_a_rule_that_fails_far_into_the_game_is_reported(written):
    game = written("""
        players 1
        die coin: 0, 1
        var heads: 0..9
        rule counting "Count the heads.":
            on turn:
                roll coin
                heads += coin
    """)
    with pytest.raises(RulesetError, match="counting") as failure:
        solve(game)
    assert failure.value.diagnostics[0].line == 8


def test_portions_change_nothing_and_each_stage_reports_to_its_end(monkeypatch):
    game, stages = Game.load("pig", options={"goal": 8}, backend="python"), []

    @contextmanager
    def watch(description, total):
        stages.append((total, done := []))
        yield done.append

    whole = solve(game)
    monkeypatch.setattr(exploration, "portions", lambda: iter(lambda: 1, None))
    assert solve(game, watch=watch) == whole
    assert len(stages[0][1]) == whole.positions and len(stages) > 2
    assert all(done == sorted(done) and done[-1] == (n or whole.positions) for n, done in stages)
