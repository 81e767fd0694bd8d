import codecs
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import WITH_SECRETS, game_of

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.files import replace_whole
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Save, Seat, Setting
from rulelang.interpreter.studies.validation import validate
from rulelang.loading import load

SAMPLES = Path(__file__).parents[1] / "samples" / "format1"
SMALL = json.loads((SAMPLES / "pig_with_real_dice.json").read_bytes())
OUTCOMES = {
    "cave_in_mid_turn.json": (61, "red", ()),
    "eights_won.json": (105, "red", ("red",)),
    "inn_between_two_bids.json": (6, "blue", ()),
    "moles_won.json": (129, "red", ("red",)),
    "own_files.json": (3, "куче", ()),
    "pig_with_real_dice.json": (6, "blue", ()),
}
"""The actions, whose turn it is, and the winners. These files must open for ever."""


def opened(path):
    return saves.restore(path, saves.read(path))


def refusal(path, data):
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    with pytest.raises(RulesetError) as failure:
        opened(path)
    return failure.value.diagnostics[0]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.name)
def test_a_save_of_format_1_opens_and_is_written_again_as_it_was(path, tmp_path):
    match = opened(path)
    assert (len(match.actions), match.state.player, match.state.winners) == OUTCOMES[path.name]
    replace_whole(tmp_path / "again.json", saves.as_text(Save.of(match, saves.read(path).setting)))
    again = (tmp_path / "again.json").read_text(encoding="utf-8")
    assert again == json.dumps(json.loads(path.read_bytes()), indent=1, ensure_ascii=False) + "\n"


@pytest.mark.parametrize("name", ["moles_won", "eights_won", "inn_between_two_bids"])
def test_the_seed_of_a_format_1_save_still_gives_its_rolls_and_deals(name):
    saved = opened(SAMPLES / f"{name}.json")
    match = Match(saved.game, saved.seed)
    for action in saved.actions:
        match.play(match.roll() if match.state.is_chance else action)
    assert match.actions == saved.actions


@pytest.mark.parametrize("name", WITH_SECRETS)
def test_a_game_with_secrets_comes_back_with_what_each_seat_knows_and_goes_on(name, tmp_path):
    def go_on(match, steps):
        while len(match.actions) < steps and not match.state.is_over:
            legal = match.state.actions()
            match.play(
                match.roll() if match.state.is_chance else legal[match.random() % len(legal)]
            )

    match, path = Match(game_of(name), 5), tmp_path / "g.json"
    go_on(match, 1 if name.startswith("rock") else 20)
    seats = tuple(Seat(player, "human") for player in match.game.players)
    replace_whole(path, saves.as_text(Save.of(match, Setting(seats))))
    again = opened(path)
    assert again.state == match.state and not again.state.is_over
    for each in (match, again):
        go_on(each, 30)
    assert again.actions == match.actions
    assert all(again.log(seat.player) == match.log(seat.player) for seat in seats)


def test_a_choice_that_was_saved_in_secret_is_still_secret_and_still_counts():
    match = opened(SAMPLES / "inn_between_two_bids.json")
    assert str(match.seen_by("blue")[-1].action) == "?"
    assert str(match.actions[-1]) == "wager amount=2"
    match.play("wager amount=1")
    assert match.state.position.variables["bid"] == {"red": 2, "blue": 1}


def test_all_of_a_game_comes_back(tmp_path):
    match = Match(
        Game.load("cave/outer_push+cave/pairs", players=3, options={"dwarves": 3}), 2**63 - 1
    )
    for _ in range(9):
        match.play(match.roll() if match.state.is_chance else match.state.actions()[-1])
    seats = (Seat("red", "human", "Ана 🐾"), Seat("blue", "search:50"), Seat("green", "random"))
    save = Save.of(match, Setting(seats, "hard", "table", repeatable=True))
    replace_whole(tmp_path / "g.json", saves.as_text(save))
    assert saves.read(tmp_path / "g.json") == save
    assert opened(tmp_path / "g.json").state == match.state
    assert [path.name for path in tmp_path.iterdir()] == ["g.json"]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text) | {"note": 1}, sort_keys=True).encode(),
    ],
)
def test_a_save_opens_after_an_editor_has_saved_it(tmp_path, encode):
    sample = SAMPLES / "own_files.json"
    (tmp_path / "g.json").write_bytes(encode(sample.read_text(encoding="utf-8")))
    assert saves.read(tmp_path / "g.json") == saves.read(sample)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b'{\n "format": "rul', "line 2, column 12"),
        (b'{"a":\n"\xe0"}', "line 2 is not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"seed": 1, "seed": 2}', "`seed` is given twice"),
        ([], "its `format` is not"),
        (SMALL | {"version": "1"}, "`version` must be a whole number"),
        (SMALL | {"version": 0}, "there is no format 0"),
        (SMALL | {"seed": -1}, "`seed` is out of range"),
        (SMALL | {"level": "great"}, "`level` must be `easy`, `normal` or `hard`"),
        (SMALL | {"options": {"goal": 0}}, "its rules do not load"),
        (SMALL | {"files": []}, "its rules do not load"),
        (SMALL | {"seats": SMALL["seats"][::-1]}, "its seats must be red and blue"),
        (SMALL | {"seats": [{"player": "red"}]}, "`taken_by` is missing in entry 1 of `seats`"),
        (SMALL | {"actions": ["roll", "pips=7"]}, "action 2, `pips=7`, is not legal"),
        (SMALL | {"actions": ["roll", "4"]}, "not written out as `pips=4`"),
        (SMALL | {"actions": ["\x1b[2J"]}, "action 1 holds a control character"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(tmp_path, data, cause):
    problem = refusal(tmp_path / "g.json", data)
    assert problem.code == "damaged-save"
    assert cause in problem.message and "g.json" in problem.message


def test_a_newer_save_is_known_whatever_else_it_holds(tmp_path):
    assert refusal(tmp_path / "g.json", {"format": saves.FORMAT, "version": 2}).code == "newer-save"


@settings(max_examples=60)
@given(st.sampled_from(sorted(SMALL)), st.sampled_from([None, 1.5, "x", [None], [{}], {"x": []}]))
def test_no_field_can_hold_the_wrong_thing(tmp_path_factory, key, value):
    path = tmp_path_factory.getbasetemp() / "wrong.json"
    assert refusal(path, SMALL | {key: value}).code == "damaged-save"


def test_a_stack_with_a_deleted_file_opens_from_its_bundle(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, file in (("pig+x.rules", "pig+x.rules"), ("pig+y.rules", "y.rules")):
        Path(file).write_text("extends pig\nset goal = 9\n", encoding="utf-8")
        bundle = load(name).bundle
        Path(file).unlink()
        assert Game(load(name, bundle)).options == {"goal": 9}


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.rules")), ids=lambda path: path.name)
def test_rulesets_of_format_1_still_mean_what_they_did(path):
    """These files must never be edited."""
    verdict = validate(str(path), static=True)
    assert verdict.examples and not verdict.diagnostics
