"""How well the fair bots play the bundled games with secrets. Each check has a quick version."""

from collections import Counter
from math import sqrt

import pytest
from playing import WITH_SECRETS, game_of, needs_native

from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, Tally, replay, self_play
from rulelang.interpreter.studies.batches import play_batch
from rulelang.interpreter.studies.comparison import turns

pytestmark = needs_native

PERFECT_RECALL = 12.392985
"""The turns of Memory alone, as `test_memory.py` works them out."""


def sizes(quick, full):
    return pytest.mark.parametrize("games", [quick, pytest.param(full, marks=pytest.mark.slow)])


def against_random(name, bot, games):
    """Its wins and losses, with seats rotated, and the tally of all games."""
    game, total, won = game_of(name, 2).on("auto"), Tally(), 0
    for half, seats in enumerate([(bot, "random"), ("random", bot)]):
        bots, numbers = [make_bot(seat, game) for seat in seats], range(half * games // 2, games)
        tally = self_play(Batch(game, seats, 1, numbers[: games // 2], 2_000), bots)
        assert bots[half].fallbacks <= bots[half].sampled // 100
        won += tally.wins[game.players[half]]
        total.add(tally)
    return won, total.wins.total() - won, total


@pytest.mark.optimised
@sizes(100, 4_000)
@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_no_bot_is_ahead_at_rock_paper_scissors(bot, games):
    won, lost, _ = against_random("rock_paper_scissors", bot, games)
    assert won + lost > games / 2
    assert abs(won - lost) < 3 * sqrt(won + lost)


@sizes(3, 200)
def test_search_alone_at_memory_is_near_perfect_recall_and_no_better(games):
    game = game_of("memory", 1, "auto")
    batch = Batch(game, ("search:2000",), 1, range(games), 100)
    tally = self_play(batch, [make_bot("search:2000", game)])
    mean, error = turns(tally).mean, 0.85 / sqrt(games)
    print(f"{mean:.2f} ± {turns(tally).margin:.2f} turns")
    assert tally.finished == games and PERFECT_RECALL - 3 * error < mean < 15


@sizes(2, 100)
def test_search_wins_at_battleship_in_few_shots_but_not_by_looking(games):
    """Both first turns hide the ships. A bot that saw them would need 17 shots."""
    won, _, tally = against_random("battleship", "search", games)
    shots = (turns(tally).mean - 1.5) / 2
    print(f"won {won} of {games}, in {shots:.1f} shots")
    assert won >= 0.95 * games and 30 < shots < 65


@sizes(16, 200)
def test_search_beats_random_at_crazy_eights(games):
    won, lost, _ = against_random("crazy_eights", "search", games)
    assert won - lost > 2 * sqrt(won + lost)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("liars_dice", 10),
        ("memory", 50),
        ("crazy_eights", 100),
        ("dominoes", 200),
        ("ludo/cards", 10),
    ],
)
def test_a_full_table_seldom_falls_back(name, games):
    game = game_of(name, 4, "auto")
    bot = make_bot("greedy", game)
    self_play(Batch(game, ("greedy",) * 4, 1, range(games), 2_000), [bot] * 4)
    assert bot.fallbacks < bot.sampled / 100


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_SECRETS)
def test_both_back_ends_and_a_batch_play_alike(name):
    seats, games = ("search:10", "greedy"), [game_of(name, 2, on) for on in ("python", "native")]
    batches = [Batch(game, seats, 1, range(1), 8) for game in games]
    matches = [batch.match(0) for batch in batches]
    for match in matches:
        replay(match, [make_bot(seat, match.game) for seat in seats], 8)
    assert matches[0].actions == matches[1].actions
    tallies, moves = list(map(play_batch, batches)), games[0].ruleset.moves
    made = Counter(action.move for action in matches[0].actions if action.move in moves)
    assert tallies[0] == tallies[1]
    assert {move: tallies[1].seen.happened[move] for move in made} == made
