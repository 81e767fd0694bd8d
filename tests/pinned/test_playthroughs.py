"""Every recorded game goes as it did in the release that recorded it, roll for roll."""

from pathlib import Path

import pytest
from pinned.playthroughs import SAMPLES, opened, recordings, result, seen

from rulelang.variants.sources import bundled

GAMES = [game for path in sorted(Path(__file__).parent.glob("*.xz")) for game in recordings(path)]


@pytest.mark.usefixtures("shared_games")
@pytest.mark.parametrize("recorded", GAMES, ids=lambda game: "-".join(map(str, game["game"])))
def test_plays_as_released(recorded):
    match = opened(*recorded["game"])
    assert [seen(moment.state) for moment in match.history[:-1]] == recorded["saved"]
    for expected, action in recorded["steps"]:
        assert seen(match.state) == expected, f"after {len(match.actions)} actions"
        if match.state.is_chance:
            assert str(match.roll()) == action
        match.play(action)
    assert [seen(match.state), result(match.state)] == recorded["end"]


def test_every_ruleset_and_sample_is_recorded():
    samples = {path.relative_to(SAMPLES).as_posix() for path in SAMPLES.glob("format*/*")}
    assert {game["game"][0] for game in GAMES} == {*bundled(), *samples}
