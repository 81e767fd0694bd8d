"""No step may cost more as the game grows. Work is counted, and never timed."""

import json
import sys
from collections import Counter
from pathlib import Path

import rulelang.cli
from rulelang.cli.table import opening
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.view import SeatView
from rulelang.interpreter import Game
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.files import Claim
from rulelang.interpreter.runtime.match import Match

BOTS = "play long.rules --seats random,random --backend python"


def steps_of(work):
    """The lines that are run in our own code, and in json's."""
    ours = (str(Path(rulelang.cli.__file__).parents[1]), str(Path(json.__file__).parent))
    count = 0

    def line(*_):
        nonlocal count
        count += 1
        return line

    earlier = sys.gettrace()
    sys.settrace(lambda frame, *_: line if frame.f_code.co_filename.startswith(ours) else None)
    try:
        work()
    finally:
        sys.settrace(earlier)
    return count


def test_ten_times_the_turns_write_ten_times_the_bytes(run, monkeypatch):
    written, write = Counter(), Claim.write

    def counting(claim, text):
        written[turns] += len(text)
        write(claim, text)

    monkeypatch.setattr(Claim, "write", counting)
    for turns in (200, 2000):
        run(f"{BOTS} --max-turns {turns} --save {turns}.json")
        assert len(saves.read(Path(f"{turns}.json")).actions) == turns
    assert written[2000] < 10 * written[200]


def test_a_person_s_move_and_a_look_back_cost_the_same_late_as_early():
    table = opening.new_table(Wishes(ruleset="long.rules", seats=("human", "random")))
    view, costs = SeatView(table, "red"), []

    def a_round():
        view.enter("wait")
        table.advance()
        view.passages(view.last_moment - 1)
        view.scene()
        view.scene(-2)

    for rounds in (50, 200):
        for _ in range(rounds):
            a_round()
        costs.append(steps_of(a_round))
    table.close()
    assert 0 < costs[0] == costs[1]


def test_a_long_run_of_rolls_is_not_counted_again_after_each():
    match, costs = Match(Game.load("dead_end.rules", options={"with_die": True}), 1), []
    for length in (50, 500):
        while len(match.history) < length:
            match.play(match.roll() if match.state.is_chance else match.state.actions()[0])
        costs.append(steps_of(match.is_stuck))
    assert 0 < costs[0] == costs[1]


def test_a_save_is_little_behind_a_run_of_bots_and_whole_once_play_stops():
    wishes = Wishes(ruleset="long.rules", seats=("random",) * 2, save=Claim(Path("g.json")))
    table, behind = opening.new_table(wishes), []
    for played in range(1, 300):
        table.advance()
        behind.append(played - len(saves.read(Path("g.json")).actions))
    assert not any(behind[:49]) and all(lag <= n / 50 for n, lag in enumerate(behind, 1))
    while len(saves.read(Path("g.json")).actions) == len(table.match.actions):
        table.advance()
    table.close()
    assert saves.read(Path("g.json")).actions == table.match.texts()
