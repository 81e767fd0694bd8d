"""`validate`, `new`, `simulate` and `compare`, as a user calls them."""

import json
import shlex
import signal
import subprocess
import sys
import tracemalloc

import pytest
from click.testing import CliRunner
from playing import game_of, needs_native, written

from rulelang.cli.main import cli
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.studies import statistics
from rulelang.interpreter.studies.batches import play_batch
from rulelang.interpreter.studies.comparison import turns
from rulelang.interpreter.studies.simulation import simulate
from rulelang.interpreter.studies.workers import local_workers

RULELANG = [sys.executable, "-m", "rulelang"]


def run(*args, status=0):
    result = CliRunner().invoke(cli, [str(arg) for arg in args], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output if status else result.stdout


def as_json(*args):
    return json.loads(run(*args, "--json"))


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_validate_shows_the_way_and_the_board_and_leaves_no_files(here):
    written(here, "extends cave/base\nremove pushing\n")
    call = [*RULELANG, "validate", "mine.rules", "--players", "2"]
    result = subprocess.run(call, capture_output=True, encoding="utf-8")
    assert result.returncode == 1 and not result.stderr
    assert (
        'play "pips=1", "walk f7-e7 boost=0"' in result.stdout
        and "The last position" in result.stdout
    )
    assert [path.name for path in here.iterdir()] == ["mine.rules"]


def test_validate_as_json_for_several_files(here):
    written(here, "extends cave/base\nremove pushng\n")
    found = json.loads(
        run("validate", "--static", "--json", "pig", "mine.rules", "lost.rules", status=1)
    )
    assert not found["ok"] and [ruleset["ok"] for ruleset in found["rulesets"]] == [
        True,
        False,
        False,
    ]
    first = found["diagnostics"][0]
    assert [first[key] for key in ("code", "file", "line", "column")] == [
        "unknown-name",
        "mine.rules",
        2,
        8,
    ]


def test_watching_checks_again_when_a_parent_is_saved(here):
    written(here, 'extends "parent.rules"\n')
    written(here, "extends pig\nremove holdin\n", "parent.rules")
    call = [*RULELANG, "validate", "--static", "--watch", "mine.rules"]
    with subprocess.Popen(
        call, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as watcher:
        try:
            assert "1 error" in "".join(
                iter(lambda: watcher.stdout.readline().partition("Watch")[0], "")
            )
            written(here, "extends pig\n", "draft")
            (here / "draft").replace(here / "parent.rules")
            assert ": ok" in "".join(
                iter(lambda: watcher.stdout.readline().partition("Watch")[0], "")
            )
        finally:
            watcher.kill()


def test_what_new_writes_validates_and_plays(here):
    (here / "ours").mkdir()
    run("new", "race")
    run("new", "ours/quick.rules", "--extends", "race.rules")
    run("new", "both.rules", "--extends", "cave/pin+cave/small")
    for name in ("race.rules", "ours/quick.rules", "both.rules"):
        assert "warning" not in run("validate", name, "--players", 2)
        assert run("play", name, "--seats", "greedy,greedy", "--seed", 1).endswith(" wins\n")


def test_new_overwrites_nothing_and_writes_nothing_for_a_wrong_parent(here):
    written(here, "mine")
    assert "exists already" in run("new", "mine.rules", status=2)
    assert "Did you mean `cave`?" in run("new", "other.rules", "--extends", "caev", status=1)
    assert [path.read_text("utf-8") for path in here.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["", " ", ".", "..", ".rules", "a/", "a/.", "a\nb", "a\x1bb"])
def test_new_refuses_an_impossible_name(here, name):
    assert "Invalid value for 'FILE'" in run("new", name, status=2)
    assert list(here.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell's names")
def test_new_writes_only_what_can_be_read_again(here):
    for name in ("-a", "cave+a b", 'a"b'):
        assert ": ok" in run(*shlex.split(run("new", "--", name).splitlines()[1])[1:], "--static")
    assert "read as `/`" in run("new", "a\\b", status=2)
    assert "a quote" in run("new", "child", "--extends", 'a"b.rules', status=2)
    assert "No such file" in run("new", "no/folder", status=1)
    assert len(list(here.iterdir())) == 3


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("simulate cave --players 5", "2 to 4 players"),
        ("validate cave --set dwarfs=2", "Did you mean `dwarves`?"),
        ("simulate cave --seats human,greedy", "no bot `human`"),
        ("simulate cave --seats greedy,greedy --players 3", "--players is 3"),
        ("simulate cave --games 0", "--games"),
        ("compare pig sokoban", "No number of players suits both"),
        ("compare cave pig --set speed=1", "no option `speed`"),
    ],
)
def test_wrong_calls(call, words):
    assert words in run(*call.split(), status=2)


def test_a_seed_gives_the_same_figures_with_any_workers_and_back_end():
    call = ("simulate", "cave/small", "--games", 24, "--seed", 5, "--seats", "greedy,search:4")
    alone = as_json(*call, "--jobs", 1)
    assert (
        alone == as_json(*call, "--jobs", 3) == as_json(*call, "--jobs", 2, "--backend", "python")
    )
    assert alone != as_json(*call, "--seed", 6)
    assert sum(seat["games"] for seat in alone["wins"].values()) == alone["games"] == 24


def test_the_turn_limit_makes_a_game_unfinished_and_never_a_tie():
    found = as_json("simulate", "cave", "--games", 10, "--max-turns", 5)
    assert (found["unfinished"], found["ties"], found["turns"]["mean"]) == (10, 0, None)
    assert "unfinished  100.0%" in run("simulate", "cave", "--games", 10, "--max-turns", 5)


@needs_native
@pytest.mark.parametrize("name", ["snakes", "goose", "orchard"])
def test_simulate_agrees_with_solve(name):
    """In these games, following the hint is best play."""
    exact, found = as_json("solve", name), as_json("simulate", name, "--games", 20_000)
    for seat, chance in exact["wins"].items():
        assert found["wins"][seat]["low"] - 1e-9 <= chance <= found["wins"][seat]["high"] + 1e-9
    never = statistics.rate(found["unfinished"], found["games"])
    assert never.low <= exact["never_ends"] <= never.high


@needs_native
def test_the_interval_of_the_length_holds_the_exact_mean_about_19_times_in_20():
    exact, game = as_json("solve", "snakes")["turns"], game_of("snakes", 1, "native")
    lengths = (
        turns(play_batch(Batch(game, ("random",), seed, range(1_000), 2_000)))
        for seed in range(400)
    )
    assert 368 <= sum(abs(length.mean - exact) <= length.margin for length in lengths) <= 392


def test_a_rule_that_fails_in_a_worker_is_shown_with_its_actions(here):
    written(
        here,
        'extends cave/base\nrule toll "Pay.":\n    on landing if tile is gem: spend 2 of star\n',
    )
    output = run("simulate", "mine.rules", "--backend", "python", "--jobs", 2, status=1)
    assert "error[out-of-range]" in output and "led there: pips=" in output


@needs_native
def test_memory_does_not_grow_with_the_games():
    def peak(games):
        study = Batch(game_of("tictactoe", 2, "native"), ("random",) * 2, 0, range(games), 20)
        play_batch(Batch(study.game, study.seats, 0, range(1), 20))
        tracemalloc.start()
        with local_workers(1, native=True) as workers:
            assert simulate(study, workers).games == games
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    assert peak(500_000) < 2 * peak(500) + 100_000


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
@pytest.mark.parametrize(
    ("stop", "more", "working"),
    [
        (signal.SIGINT, "--backend python", "workers.tally_of"),
        (signal.SIGTERM, "--backend python", "workers.tally_of"),
        (signal.SIGINT, "--seats search:100000000 --jobs 1", "search.SearchBot._think"),
    ],
)
def test_a_signal_stops_a_study_and_its_workers(stop, more, working):
    script = (
        # A shell starts a background job deaf to Ctrl-C, and its children would be deaf too.
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from rulelang.cli.main import main; from rulelang.interpreter.bots import search\n"
        f"from rulelang.interpreter.studies import workers; work = {working}\n"
        f"{working} = lambda *args: print(flush=True) or work(*args); main()"
    )
    call = [sys.executable, "-c", script, "simulate", "pig", "--games", "1000000000", *more.split()]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as study:
        try:
            study.stdout.readline()
            study.send_signal(stop)
            # A worker that lived on would hold the pipes open.
            assert "Traceback" not in study.communicate(timeout=120)[1]
            assert study.returncode == (130 if stop == signal.SIGINT else -stop)
        finally:
            study.kill()


def test_compare_says_what_changed():
    found = as_json("compare", "cave", "cave/small", "--games", 200, "--seats", "greedy")
    assert found["a"]["turns"]["mean"] > found["b"]["turns"]["mean"]
    moved = [change["figure"] for change in found["changes"] if change["beyond_noise"]]
    assert moved == ["turns"]
    assert found["parting"]["actions"] == [] and "shorter" in found["verdict"][0]
    assert found["a"]["skill"]["low"] > found["a"]["skill"]["even"] == 0.5


def test_compare_finds_the_shortest_divergence():
    found = as_json("compare", "tictactoe", "tictactoe/misere", "--games", 20)["parting"]
    assert (len(found["actions"]), found["a"], found["b"]) == (5, "red wins", "blue wins")


def test_a_game_does_not_differ_from_itself():
    output = run("compare", "snakes", "snakes/base", "--games", 100)
    assert "No difference is beyond noise" in output and "No game was found" in output


def test_wilsons_interval():
    found = statistics.rate(81, 263)
    assert (round(found.low, 4), round(found.high, 4)) == (0.2553, 0.3662)
    assert statistics.rate(0, 20).low == 0 and statistics.rate(20, 20).high == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and locale")
def test_closed_streams_and_an_ascii_locale(here):
    rulelang = f"LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0 {shlex.join(RULELANG)}"
    written(here, "extends pig\n", "кир.rules")
    for call in ("list <&- >&-", "new нова.rules --extends кир.rules", "play pig --names Ян,Ия"):
        result = subprocess.run(f"{rulelang} {call}", shell=True, input=b"", capture_output=True)
        assert (result.returncode, result.stderr) == (0, b"")
    assert 'extends "кир.rules"' in (here / "нова.rules").read_text("utf-8")
