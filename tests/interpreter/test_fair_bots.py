"""The bots of games with secrets, which decide from a log by sampling games that fit it."""

import itertools
from collections import Counter

import pytest
from attrs import evolve
from playing import game_of, needs_native, written
from posteriors import distance, match_of, samples

from rulelang.interpreter import Game
from rulelang.interpreter.bots import fair
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.policies import EpsilonGreedyBot, GreedyBot, decide
from rulelang.interpreter.bots.sampler import THOROUGH, Sampler
from rulelang.interpreter.bots.selfplay import Batch, replay, self_play
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.loops.sampling import following
from rulelang.interpreter.compiler.loops.sampling.search import think
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.batches import play_batch

CLIMBING = """
game "Climbing"
players 2
piece card:
    value | copies
    1     | 3
    2     | 1
    3     | 2
    4     | 1
    5     | 2
pile stock face down
pile discards face up
pile hand per player
move lay:
    piece in me.hand
    to discards
rule dealing "Everyone gets three cards.":
    on setup: for p in seats: deal 3 from stock to p.hand
rule take_turn "Lay a card that is no lower than the last. If you have none, the pile is cleared.":
    block lay if not empty(discards) and piece.value < discards.top.value
    on turn:
        play lay
        else:
            put discards on stock
            deal from stock to me.hand
rule winning "The first with no cards wins.":
    on lay if empty(me.hand): win me
hint sum(c.value - 9 for c in me.hand)
"""
GUESSING = """
game "Guessing"
players 2
secret var coin: 0..3 per player
var ratio quietly: 0..6
secret move hide:
    with side in 0..3
    do: me.coin = side
move guess:
    with side in 0..3
    do:
        if side == rival.coin: win me
        else: win rival
rule take_turn "Red hides a number, and blue guesses it.":
    on turn if me == red: play hide
    on turn if me == blue: play guess
"""
HOARDING = """
game "Hoarding"
players 4
piece card: 6 for each value in 1..6
pile stock face down
pile discards face up
pile hand per player
var laid: 0..400
move lay:
    piece in me.hand
    to discards
    do: laid += 1
rule take_turn "Lay a card, and draw one.":
    on setup: for p in seats: deal 5 from stock to p.hand
    on turn:
        play lay
        deal from stock to me.hand
        if empty(stock): put discards on stock
        if laid == 400: tie
let keeps(c: piece) = c.value == (index(seats, me) + laid // 100) % 6 + 1
hint -count(keeps(c) for c in discards)
"""
DIVIDING = """
rule dividing "This fails on a 0.":
    on hide: ratio = 6 // side
"""


@pytest.fixture(scope="module")
def climbing(tmp_path_factory):
    return Game.load(written(tmp_path_factory.mktemp("rules"), CLIMBING))


def guessing(folder, more=""):
    return Game.load(written(folder, GUESSING + more), backend="python")


def dealt(*values):
    return [f"stock={value}" for value in values]


def hand(state, seat):
    return tuple(piece.face["value"] for piece in state.position.piles[f"{seat}.hand"])


def logs_of(game, seed):
    """Those of every decision of a random game."""
    match, bot, found = Match(game, seed), make_bot("random", game), []
    while match.state.actions():
        if not match.state.is_chance:
            found.append(match.log(match.state.player))
        match.play(match.roll() if match.state.is_chance else decide(bot, match))
    return found


@needs_native
@pytest.mark.parametrize(
    "actions",
    [
        dealt(1, 2, 5, 1, 3, 5),
        [*dealt(1, 2, 5, 1, 3, 5), "lay 2", "lay 3"],
        [*dealt(1, 4, 5, 1, 2, 3), "lay 4", "stock=4"],
    ],
    ids=["as dealt", "a card was chosen", "a pass and a hidden draw"],
)
def test_samples_have_the_exact_odds_of_what_the_seat_knows(climbing, actions):
    log = match_of(climbing, *actions).log("red")
    assert distance(log, lambda state: hand(state, "blue"), 250, each=8) < 0.04


@needs_native
def test_what_a_bot_was_asked_before_changes_nothing(climbing):
    logs = [log for seed in range(4) for log in logs_of(climbing, seed)]
    afresh = [make_bot("search:40", climbing).decide(log, 5 << 40) for log in logs]
    bot = make_bot("search:40", climbing)
    assert [bot.decide(log, 5 << 40) for log in logs] == afresh
    assert [bot.decide(log, 5 << 40) for log in logs[::-1]] == afresh[::-1]
    assert bot.sampled > 20 and not bot.fallbacks


@needs_native
def test_a_log_gives_the_same_samples_however_it_was_followed(climbing):
    """Step by step with samples in between, broken off, at one go, and on either back end."""
    logs = max(
        ([log for log in logs_of(climbing, n) if log.seat == "red"] for n in range(6)), key=len
    )
    patient, hurried = Sampler(climbing, "red"), Sampler(climbing, "red")
    for log in logs:
        samples(patient, log, 1, 3)
        hurried.follow(log, 0, lambda: True)
        with hurried.sampling(log, 2, THOROUGH):
            hurried.run.call(think(climbing.unit), 200)
    samplers = (patient, hurried, Sampler(climbing, "red"), Sampler(climbing.on("python"), "red"))
    found = [[state.cells for state in samples(one, logs[-1], 3, 6)] for one in samplers]
    assert len(logs) > 3 and len(set(found[0])) > 1
    assert found[1:] == [found[0]] * 3


@needs_native
@pytest.mark.parametrize(
    "seats", [("random", "random"), ("greedy:70", "random"), ("search:9",) * 2]
)
def test_a_batch_plays_the_games_that_the_bots_would_play_in_matches(climbing, seats):
    batch, wins, lengths = Batch(climbing, seats, 3, range(12), 50), Counter(), Counter()
    for match in map(batch.match, batch.numbers):
        replay(match, [make_bot(seat, climbing) for seat in seats], batch.max_turns)
        wins.update(match.state.winners)
        lengths[match.now.turns] += 1
    tally = play_batch(batch)
    assert (tally.wins, tally.lengths) == (wins, lengths)


@needs_native
def test_a_batch_gives_a_bot_the_log_that_a_match_would(climbing):
    class Spy:
        def __init__(self):
            self.given = []

        def decide(self, log, random):
            self.given.append((log, [step.marks for step in log.steps], list(log.actions), random))
            return list(log.actions)[-1]

    batch, spies = Batch(climbing, ("search", "random"), 3, range(6), 50), (Spy(), Spy())
    self_play(batch, [spies[0], make_bot("random", climbing)])
    for match in map(batch.match, batch.numbers):
        replay(match, [spies[1], make_bot("random", climbing)], batch.max_turns)
    assert spies[0].given == spies[1].given and len(spies[0].given) > 15


@needs_native
def test_cards_that_were_hoarded_over_many_shuffles_are_found(tmp_path, monkeypatch):
    """Each player keeps one value for a hundred turns, and then lets it go."""
    monkeypatch.setattr(following, "_SAVINGS", following._SAVINGS // 4)
    game = Game.load(written(tmp_path, HOARDING), backend="native")
    match = Match(game, 0)
    replay(match, [EpsilonGreedyBot(100)] * 4, 400)
    for seat in game.players:
        sampler = Sampler(game, seat)
        sampler.follow(match.log(seat), 1, lambda: False)
        assert sampler.fits


@pytest.mark.parametrize(
    ("name", "level"), [("random", None), ("greedy", None), ("search:20", None), ("search", "easy")]
)
def test_no_bot_does_better_than_guess(tmp_path, name, level):
    game = guessing(tmp_path)
    bot = make_bot(name, game, level)
    matches = [match_of(game, f"hide side={n}") for n in range(4)]
    assert not hasattr(bot, "choose")
    assert len({decide(bot, match) for match in matches}) == 1
    assert len({decide(GreedyBot(), match) for match in matches}) == 4


def test_the_easy_level_takes_a_sure_win_and_throws_nothing_away(tmp_path):
    sure = GUESSING.replace("if side == rival.coin", "if side == 3")
    game = Game.load(
        written(tmp_path, sure + "hint -5 if me.coin == 1 else me.coin\n"), backend="python"
    )
    log, bot = match_of(game, "hide side=2").log("blue"), make_bot("search", game, "easy")
    assert {str(bot.decide(log, mix(1, n))) for n in range(12)} == {"guess side=3"}
    log, bot = match_of(game).log("red"), make_bot("search", game, "easy")
    choices = {str(bot.decide(log, mix(1, n))) for n in range(24)}
    assert choices == {"hide side=0", "hide side=2", "hide side=3"}


def test_a_bots_number_is_too_short_to_give_the_seed_away(tmp_path):
    class Spy:
        def decide(self, log, random):
            return random

    match = Match(guessing(tmp_path), 12345)
    assert decide(Spy(), match) % 2**32 == 0 != match.random() % 2**32


def test_a_game_in_which_a_rule_fails_is_no_sample(tmp_path):
    game = guessing(tmp_path, DIVIDING)
    drawn = samples(Sampler(game, "blue"), match_of(game, "hide side=2").log("blue"), 1, 24)
    assert {state.position.variables["coin"]["red"] for state in drawn} == {1, 2, 3}


@pytest.mark.parametrize("spoilt", [{"digest": 1}, {"actor": 2}], ids=["misfit", "unplayable"])
def test_a_log_that_nothing_fits_still_gets_a_legal_action(tmp_path, monkeypatch, spoilt):
    monkeypatch.setattr(following, "_SAVINGS", 400_000)
    game = guessing(tmp_path)
    bot, log = make_bot("greedy", game), match_of(game, "hide side=2").log("blue")
    assert bot.decide(evolve(log, steps=(evolve(log.steps[0], **spoilt),)), 0) in log.actions
    assert bot.decide(log, 0) in log.actions
    assert (bot.sampled, bot.fallbacks) == (2, 1)


def test_a_search_by_time_stops_at_its_deadline(tmp_path, monkeypatch):
    """The clock here goes on by a second whenever it is read."""
    clock, game = itertools.count(), guessing(tmp_path)
    log = match_of(game, "hide side=2").log("blue")
    work = THOROUGH.settling + 31 * THOROUGH.apart + 32 + 12  # Changes, samples and rounds.
    monkeypatch.setattr(fair, "portions", lambda *_: itertools.repeat(work // 4))
    monkeypatch.setattr(fair, "perf_counter", lambda: next(clock))
    monkeypatch.setattr("rulelang.interpreter.bots.sampler.portions", lambda *_: [99])
    timed = fair.SamplingBot(game, seconds=3.5).decide(log, 0)
    assert next(clock) == 5
    assert timed == fair.SamplingBot(game, rounds=12).decide(log, 0)


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_at_the_table_even_a_hopeless_log_is_given_up_in_time(tmp_path, monkeypatch, name):
    clock, game = itertools.count(), guessing(tmp_path)
    monkeypatch.setattr(fair, "perf_counter", lambda: next(clock))
    bot = make_bot(name, game, "easy", repeatable=False)
    log = match_of(game, "hide side=2").log("blue")
    assert bot.decide(evolve(log, steps=(evolve(log.steps[0], digest=1),)), 2) in log.actions
    assert (next(clock), bot.fallbacks) == (3, 1)


def test_a_search_without_end_can_be_stopped(tmp_path):
    game, asked = guessing(tmp_path), itertools.count()
    log = match_of(game, "hide side=2").log("blue")
    assert fair.SamplingBot(game, stopped=lambda: next(asked) > 3).decide(log, 0) in log.actions


@needs_native
@pytest.mark.thorough
def test_giving_back_spare_memory_changes_no_decision(monkeypatch):
    def played():
        game = game_of("ludo/cards", backend="native")
        match = Match(game, 1)
        replay(match, [make_bot("greedy", game) for _ in game.players], 40)
        return match.actions

    usual = played()
    monkeypatch.setattr("rulelang.interpreter.bots.sampler._LONG_GAME", 0)
    assert played() == usual
