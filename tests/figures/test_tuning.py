"""What docs/studies.md says of the cave, at full size."""

import json

import pytest
from click.testing import CliRunner

from rulelang.cli.main import cli

pytestmark = pytest.mark.slow


def as_json(call):
    call = f"{call} cave/head_start --seats young_child,greedy --json"
    return json.loads(CliRunner().invoke(cli, call.split(), catch_exceptions=False).stdout)


def test_a_fresh_simulation_of_the_head_start_is_within_3_points_of_even():
    found = as_json("tune --vary free_cards --vary free_gems")
    assert len(found["trials"]) == 35
    chosen = " ".join(f"--set {name}={value}" for name, value in found["best"]["options"].items())
    fresh = as_json(f"simulate --seed 99 --games 20000 {chosen}")
    assert abs(fresh["wins"]["red"]["rate"] - 0.5) < 0.03
