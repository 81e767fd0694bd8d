from pathlib import Path

import pytest
from in_english import plain
from screens import dealt, in_a_loop, sitting, sitting_at

from rulelang.cli.table import family, lobby, opening
from rulelang.cli.table.family import Evening
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.view import SeatView
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.files import Claim

PEOPLE = ("human", "human")


def won(*names):
    wishes = Wishes(ruleset="race.rules", seats=PEOPLE, names=names, options={"goal": "3"})
    table = opening.new_table(wishes)
    table.play("add many=3")
    return table


def test_names_are_remembered_and_a_damaged_file_is_harmless(home):
    family.remember(["Ann", "", "Борис"])
    family.remember(["Vera", "Ann"])
    assert family.remembered() == ("Vera", "Ann", "Борис")
    file = home / "data" / "rulelang" / "names.txt"
    file.write_bytes(b"\x1b[2J\n" + b"x" * 99 + b"\r\n Dan \r\n")
    assert family.remembered() == ("Dan",)
    file.unlink()
    file.mkdir()
    family.remember(["Ann"])
    assert family.remembered() == ()


def test_the_score_follows_the_same_people_to_other_seats_and_no_undone_win_counts():
    evening, second = Evening().after(won("Ann", "Boris")), won("Boris", "Ann")
    assert plain(evening.score(second)) == "Wins after 2 games: red 1, blue 1."
    second.undo()
    assert plain(evening.score(second)) == "Wins after 1 game: red 0, blue 1."
    assert evening.score(won("Ann", "Vera")) is None


def test_a_rematch_leaves_the_saved_game_alone():
    wishes = Wishes(ruleset="race.rules", seed=1, options={"goal": "3"}, save=Claim(Path("g.json")))
    table = opening.new_table(wishes)
    table.play("add many=3")
    again = opening.rematch(table, wishes)
    again.play("add many=1")
    assert again.match.seed != 1 and again.match.game.options["goal"] == 3
    assert saves.read(Path("g.json")).actions == ("add many=3",)


@in_a_loop
async def test_names_from_the_menu_last_through_a_rematch_a_new_game_and_a_new_run():
    for own in set(Path().glob("*.rules")) - {Path("race.rules")}:
        own.unlink()
    async with sitting(seats=PEOPLE, options={"goal": "3"}) as player:
        await player.press("tab", "tab", "Я", "н", "tab", "tab", "B")
        await player.pilot.click("Button")
        await player.press("3", "m")
        assert player.played == [] and "Wins after 1 game: Ян 1, B 0." in player.sees("#log")
        await player.press("1", "3")
        assert "Wins after 2 games: Ян 1, B 1." in player.sees("#prompt")
        await player.press("n", "p")
        assert "Ян, choose" in player.sees() and "Wins after 2 games" in player.sees("#log")
    async with sitting() as player:
        assert "red Person ▼ Ян │ │ blue Computer ▼ name" in player.sees("#seats")
        player.app.screen.query("Select")[1].value = "human"
        await player.wait()
        assert "blue Person ▼ B" in player.sees("#seats")


@in_a_loop
async def test_after_a_finished_game_the_menu_opens_at_that_game():
    async with sitting("tictactoe/misere", seats=PEOPLE) as player:
        for tile in ("a1", "a2", "b1", "b2", "c1"):
            player.table.play(tile)
        await player.press("n")
        assert player.sees("#about").startswith("Tic-tac-toe")


@in_a_loop
async def test_house_rules_that_conflict_cannot_be_ticked_together():
    async with sitting(language="bg") as player:
        games = [getattr(game, "ruleset", "") for game in lobby.games("bg")]
        player.app.screen.query_one("#games").highlighted = games.index("sokoban/base")
        await player.press("tab", "space", "down", "space")
        assert "“ не върви заедно с „" in player.sees("#problem")
        assert player.sees("#problem").endswith("всяко си има своя дъска.")
        assert "Кой играе" in player.sees() and "Човек" in player.sees("#seats")
        await player.press("п")
        assert player.table.match.game.ruleset.name == "sokoban/cellar"


def test_the_menu_offers_no_folder_and_no_name_that_would_load_another_file():
    before = lobby.games()
    Path("folder.rules").mkdir()
    Path("race.rules+lucky.rules").touch()
    assert lobby.games() == before and lobby.NewGame("race.rules", "race.rules") in before


def test_the_menu_names_a_game_once_with_several_house_rules():
    title = lobby.preview("cave/head_start+cave/troll").title
    assert title == "The Dwarves' Cave: a head start + the troll"


def test_a_conflict_names_only_the_house_rule_that_is_in_the_way():
    ludo = next(game for game in lobby.games() if game.ruleset == "ludo/base")
    titles = {name: title for title, name in ludo.variants}
    why = plain(lobby.conflict(ludo, ["ludo/blockade", "ludo/cards"], "ludo/three_tries"))
    assert titles["ludo/cards"] in why and titles["ludo/blockade"] not in why
    assert lobby.conflict(ludo, ["ludo/blockade"], "ludo/cards") is None


@pytest.mark.parametrize("moves", [("flip", "rest"), ("rest", "flip")])
def test_the_move_that_is_named_first_is_offered_first(moves):
    rule = f'rule choosing "Choose.":\n    on turn: play {" or ".join(moves)}\n'
    Path("two.rules").write_text(f"players 2\nmove rest\nmove flip\n{rule}", "utf-8")
    question = SeatView(dealt("two.rules"), "red").scene().question
    assert tuple(button.action.text for button in question.buttons) == moves
    assert [action.text for action in question.actions] == ["rest", "flip"]


@in_a_loop
async def test_enter_takes_the_moles_extra_move_and_flips_the_disc_with_it():
    table = dealt("deep.rules", "place c5", "place f7", "run c5-c3")
    async with sitting_at(table, rolls=False) as player:
        await player.press("enter")
        assert player.played[-2:] == ["flip", "disc=2"]


@in_a_loop
async def test_a_person_rolls_by_space_enter_or_a_click_and_sees_the_die():
    async with sitting("cave", seats=PEOPLE, rolls=False) as player:
        assert "red, your turn to roll." in player.sees() and player.sees("#throw") == "?"
        await player.press("h", "tab", "slash")
        assert player.played == []
        await player.press("space")
        assert player.played == ["pips=4"] and player.sees("#throw").count("●") == 4
        await player.press("enter")
        assert "blue, your turn to roll." in player.sees() and len(player.played) == 2
        await player.press("enter", "enter")
        await player.pilot.click("#throw")
        await player.wait()
        assert len(player.played) == 5


@pytest.mark.parametrize(
    ("ruleset", "actions", "roller"),
    [
        ("pig", ["roll"], None),
        ("yacht", [], "red"),
        ("yacht", ["dice=1,1,2,3,4", "keep kept=1,1"], None),
        ("yacht", ["dice=1,1,2,3,4", "score ones"], "blue"),
        ("goose", ["first_die=1"], None),
        ("ludo/three_tries", ["pips=1"], "red"),
    ],
)
def test_a_throw_takes_one_key(ruleset, actions, roller):
    table = opening.new_table(Wishes(ruleset=ruleset, seats=PEOPLE, backend="python"))
    for action in actions:
        table.play(action)
    assert table.state.is_chance and table.roller == roller
