"""`--cluster`, with a scheduler and workers in processes of their own, on the loopback address."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from click.testing import CliRunner
from playing import game_of, written

from rulelang.cli.main import cli
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.studies import cluster
from rulelang.interpreter.studies.batches import play_batch
from rulelang.interpreter.studies.simulation import simulate
from rulelang.interpreter.studies.workers import WorkersFailed

pytest.importorskip("distributed")
ROOT = Path(__file__).parents[2]
SERVE = """
import asyncio, sys
from distributed import Scheduler, Worker

async def serve(*scheduler):
    local = dict(host="127.0.0.1", dashboard_address="127.0.0.1:0", dashboard=False)
    async with Worker(*scheduler, nthreads=1, **local) if scheduler else Scheduler(**local) as node:
        print(node.address, flush=True)
        await node.finished()

asyncio.run(serve(*sys.argv[1:]))
"""
ENDLESS = ["simulate", "pig", "--games", "1000000000000", "--backend", "python"]


@pytest.fixture
def start(tmp_path):
    """Starts a worker of this scheduler, or else a scheduler. Gives the process and its address."""

    def started(*scheduler, **env):
        node = subprocess.Popen(
            [sys.executable, "-c", SERVE, *scheduler],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
            cwd=tmp_path, env=os.environ | env,
        )  # fmt: skip
        running.enter_context(node)
        running.callback(node.kill)
        return node, node.stdout.readline().strip()

    with ExitStack() as running:
        yield started


def once(action):
    """A progress report that acts when some games have been played."""
    pending = [action]
    return lambda done: pending.pop()() if pending and done > 20 else None


@pytest.mark.thorough
def test_the_same_figures_and_errors_though_a_worker_is_killed(start, tmp_path):
    _, address = start()
    (victim, _), _ = start(address), start(address)
    study = Batch(game_of("cave/small"), ("greedy", "greedy"), 2, range(150), 2_000)
    with cluster.cluster_workers(address) as workers:
        assert simulate(study, workers, once(victim.kill)) == play_batch(study)
    assert victim.wait() != 0
    faulty = written(tmp_path, 'extends pig\nrule odd "Odd.": on roll: total -= 200')
    for name, status in (("pig", 0), (faulty, 1)):
        call = ["simulate", name, "--games", "1", "--backend", "python"]
        there, here = (
            CliRunner().invoke(cli, call + more) for more in (["--cluster", address], [])
        )
        assert (there.exit_code, there.output) == (status, here.output)
    assert "out-of-range" in there.output
    call = ["tune", faulty, "--vary", "goal=1,2,3", "--games", "100", "--json"]
    written(tmp_path, 'extends pig\nrule odd "Odd.": on roll if goal == 3: total -= 200')
    there, here = (CliRunner().invoke(cli, call + more) for more in (["--cluster", address], []))
    assert (there.exit_code, there.output) == (0, here.output) and "`odd`" in here.output


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("victim", "words"), [(0, "no longer answers"), (1, "has lost its last worker")]
)
def test_a_death_is_told_in_one_line(start, victim, words):
    scheduler, address = start()
    nodes = scheduler, start(address)[0]
    script = (
        "from rulelang.cli.main import main; from rulelang.interpreter.studies import cluster\n"
        "cluster._RESTART_SECONDS, tally_of = 0, cluster.tally_of\n"
        "cluster.tally_of = lambda done: print(flush=True) or tally_of(done)\n"
        "main()"
    )
    call = [sys.executable, "-c", script, *ENDLESS, "--cluster", address]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as study:
        try:
            study.stdout.readline()
            nodes[victim].kill()
            [said] = study.communicate()[1].splitlines()
        finally:
            study.kill()
    assert study.returncode == 1 and words in said and address in said


def other_dice(package):
    file = package / "interpreter" / "compiler" / "ir" / "randomness.py"
    file.write_text(file.read_text("utf-8") + "GAMMA += 2\n", "utf-8")


def other_paths(package):
    (package / "interpreter" / "studies" / "fingerprint.py").unlink()


@pytest.mark.thorough
@pytest.mark.parametrize("change", [other_dice, other_paths])
def test_a_worker_with_other_code_is_refused_whenever_it_joins(start, tmp_path, change):
    shutil.copytree(ROOT / "rulelang", tmp_path / "other" / "rulelang")
    change(tmp_path / "other" / "rulelang")
    _, address = start()
    start(address)
    study, joined = Batch(game_of("pig"), ("random",) * 2, 0, range(10**12), 2_000), []
    join = once(lambda: joined.extend(start(address, PYTHONPATH=str(tmp_path / "other"))))
    with (
        cluster.cluster_workers(address) as workers,
        pytest.raises(WorkersFailed, match="has joined the cluster has another version"),
    ):
        simulate(study, workers, join)
    result = CliRunner().invoke(cli, [*ENDLESS, "--cluster", address])
    assert result.exit_code == 1 and f"{joined[1]} has another version" in result.stderr
