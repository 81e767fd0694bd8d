import pickle
import random
import subprocess
import sys

import pytest
from playing import game_of, written

from rulelang.interpreter import Game, IllegalAction, RulesetError
from rulelang.interpreter.adapters import observation
from rulelang.interpreter.adapters.episode import Episode
from rulelang.interpreter.adapters.numbering import Numbering
from rulelang.variants.sources import bundled


def after(game, *texts):
    state = game.start()
    for text in texts:
        state = state.apply(text)
    return state


@pytest.mark.parametrize("name", bundled())
def test_a_number_always_means_one_text_and_an_array_one_position(name):
    game, draw, seen = game_of(name), random.Random(1), {}
    now = Episode.begin(game, 50)
    while not now.is_finished:
        state, numbering = now.state, now.numbering
        texts = [numbering.text(number, roll=state.is_chance) for number in sorted(now.legal)]
        assert texts == [str(action) for action in state.actions()]
        array = observation.observe(state, 0)
        assert array.shape == (observation.length(game),)
        shown = (state.player, state.view(game.players[0])) if game.ruleset.secrets else state
        assert seen.setdefault(array.tobytes(), shown) == shown
        now = now.after(draw.choice(list(now.legal)))
    assert len(seen) > 1


def test_numbers_do_not_change():
    squares = Numbering(Game.load("tictactoe"))
    assert [squares.text(n) for n in (0, 4, 8)] == ["place a1", "place b2", "place c3"]
    pig = Numbering(Game.load("pig/two_dice"))
    assert [pig.text(n) for n in range(pig.actions)] == ["roll", "hold"]
    assert (pig.rolls[0], pig.rolls[6], len(pig.rolls)) == ("pips=1", "more_pips=1", 12)


ASKING = """players 3
piece man: 1 each
board line 1..2
die dice: 1..2, 2 at once
var seen: list of 1..2, at most 2
var marks: 0..1 per 1..2
move keep:
    with kept among dice
    do: seen = kept
do ask():
    may leave:
        finish me
    else: skip me
rule r "Ask all manner of things.":
    on turn:
        roll dice
        play keep
        do ask()
        choose n in 1..2
        marks[n] = 1
        choose p in pieces
        put p on @1
        do ask()
"""


def test_questions_subsets_and_handfuls_have_numbers(tmp_path):
    numbering = Numbering(Game.load(written(tmp_path, ASKING)))
    texts = [numbering.text(n) for n in range(numbering.actions)]
    kept = [f"keep kept={some}" for some in ("none", "1", "2", "1,1", "1,2", "2,2")]
    assert texts[:10] == [*kept, "leave=yes", "leave=no", "n=1", "n=2"]
    assert texts.count("leave=no") == 1 and {"p=red/man", "p=green/man/1"} <= set(texts)
    assert numbering.rolls == [f"dice={fall}" for fall in ("1", "2", "1,1", "1,2", "2,2")]


def test_an_observation_tells_apart_all_the_new_kinds_of_state(tmp_path):
    game, seen = Game.load(written(tmp_path, ASKING)), {}
    for seed in range(20):
        now, draw = Episode.begin(game, 40), random.Random(seed)
        while not now.is_finished:
            for number, action in now.legal.items():
                assert now.numbering.text(number, roll=now.state.is_chance) == str(action)
            now = now.after(draw.choice(list(now.legal)))
            assert (
                seen.setdefault(observation.observe(now.state, 0).tobytes(), now.state) == now.state
            )
    assert any(len(state.places) == 3 for state in seen.values())


def test_an_observation_shows_who_looks_who_acts_and_the_pieces():
    game = Game.load("tictactoe")
    array = observation.observe(after(game, "a1", "b2", "c3"), 0)
    assert list(array[:4]) == [1, 0, 0, 1]
    assert array[4:34].reshape(3, 10).tolist() == [
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        [3, 1, 0, 0, 0, 0, 0, 0, 0, 1],
        [4, 0, 0, 0, 0, 1, 0, 0, 0, 0],
    ]
    assert (array == observation.observe(after(game, "c3", "b2", "a1"), 0)).all()


CROWNING = """players 1 of red
piece card: one for each n in 1..2
piece man: 1 each
piece king
pile heap
board line 1..2
move crown:
    piece man from reserve
    to tiles
    do: piece.kind = king
rule r "Crown.":
    on turn: play crown
"""


def test_each_face_counts_as_a_kind_and_piles_follow_the_tiles(tmp_path):
    state = after(Game.load(written(tmp_path, CROWNING)), "crown 2")
    planes = observation.observe(state, 0)[2:42].reshape(2, 5, 4)
    assert list(zip(*planes.nonzero(), strict=True)) == [(0, 0, 3), (0, 1, 3), (1, 3, 2)]


def test_too_many_numbers_are_refused_by_the_name_of_the_move(tmp_path):
    path = tmp_path / "wide.rules"
    path.write_text(
        "players 1\npiece frog: 1 each\nboard line 1..2000\n"
        'move leap:\n    piece frog\n    to tiles\nrule r "Leap.":\n    on turn: play leap\n',
        encoding="utf-8",
    )
    with pytest.raises(RulesetError, match="`leap`, and the limit is 2,000,000") as refusal:
        Numbering(Game.load(path))
    assert refusal.value.diagnostics[0].line == 4


def test_a_wrong_number_is_explained():
    now = Episode.begin(Game.load("tictactoe"), 2).after(4)
    with pytest.raises(IllegalAction) as illegal:
        now.after(4)
    assert illegal.value.refusal.rule == "take_turn"
    for number in (-1, 9):
        with pytest.raises(ValueError, match=f"There is no action {number}"):
            now.after(number)
    with pytest.raises(IllegalAction, match="cannot be played now"):
        now.after(0).after(1)
    with pytest.raises(ValueError, match="max_steps"):
        Episode.begin(now.state.game, 0)
    assert pickle.loads(pickle.dumps(now)).legal == now.legal


@pytest.mark.parametrize(
    ("extra", "module"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")]
)
def test_a_missing_extra_is_named(extra, module):
    code = (
        f"import sys; sys.modules['{module}'] = None; import rulelang.interpreter.adapters.{extra}"
    )
    stderr = subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.decode()
    last = stderr.splitlines()[-1]
    assert last.startswith("ImportError") and f"rulelang[{extra}]" in last
