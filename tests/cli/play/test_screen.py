from pathlib import Path

import pytest
from screens import Player, in_a_loop, sitting

from rulelang.cli.drawing.faces import BoardFace
from rulelang.cli.drawing.plan import board_plan
from rulelang.cli.table import opening
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.picking import Picker
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.board.painting import TextPainter
from rulelang.cli.terminal.screen.app import ReplayApp
from rulelang.cli.terminal.screen.board import BoardView
from rulelang.interpreter import Game
from rulelang.interpreter.bots.policies import GreedyBot
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.files import Claim
from rulelang.loading import load
from rulelang.variants.sources import bundled

PEOPLE = ("human", "human")


@pytest.mark.parametrize("means", [Player.by_mouse, Player.by_keys])
@pytest.mark.parametrize("ruleset", ["cave", pytest.param("moles", marks=pytest.mark.thorough)])
@in_a_loop
async def test_a_whole_game(ruleset, means, monkeypatch):
    # The pilot naps after each key and click, and the player then waits for the screen anyway.
    monkeypatch.setattr("textual._wait.SLEEP_GRANULARITY", 0.002)
    async with sitting(ruleset, seats=("human", "greedy")) as player:
        match = player.table.match
        while not player.table.is_finished:
            action, count = GreedyBot().choose(match.state, match.random()), len(match.actions)
            await means(player, action)
            assert match.actions[count] == action
        assert f"{match.state.winners[0]} wins!" in player.sees("#prompt")
        before = player.played
        await player.click("e5")
        assert "The game is over." in player.sees() and player.played == before


@pytest.mark.sweep
@pytest.mark.parametrize("ruleset", bundled())
@in_a_loop
async def test_every_bundled_ruleset_opens_and_fits_80_by_24(ruleset):
    most = load(ruleset).player_counts[-1]
    async with sitting(ruleset, seats=("human",) * most) as player:
        if player.table.keeps_people_apart:
            assert "Pass the screen to " in player.sees("#handover")
            await player.press("enter")
        assert f"{player.table.state.player}, " in player.sees("#prompt")
        assert "q Quit" in await player.keys()
        for panel in player.app.screen.query("#players, #cards"):
            assert not panel.max_scroll_y
        if board := player.app.screen.board:
            assert board.scale.width <= board.size.width and board.scale.height <= board.size.height


@pytest.mark.parametrize("ruleset", ["draughts", "ludo", "moles", "orchard", "snakes", "web.rules"])
def test_the_arrows_reach_every_tile(ruleset):
    game = Game.load(ruleset)
    view = BoardView(TextPainter(board_plan(game), shaded=True), BoardFace("", {}))
    reached = list(game.ruleset.grid.names[:1])
    for tile in reached:
        near = {view.beside(tile, *way) for way in ((0, 1), (0, -1), (1, 0), (-1, 0))}
        reached += near - set(reached)
    assert sorted(reached) == sorted(game.ruleset.grid.names)


@in_a_loop
async def test_a_larger_window_gets_a_larger_board_and_the_rules():
    async with sitting("cave", seats=PEOPLE) as player:
        small = player.app.screen.board.scale
        await player.pilot.resize_terminal(160, 50)
        await player.pilot.pause()
        assert player.app.screen.board.scale.height > 2 * small.height
        assert "Every dwarf begins on its start tile." in player.sees("#rules")
        await player.click("h9")
        assert player.played[1] == "walk f7-h9 boost=0"


@in_a_loop
async def test_a_closed_tile_and_a_pinned_piece_give_their_rules():
    async with sitting("cave/pin", seats=PEOPLE, dice="table") as player:
        await player.press("2")
        await player.click("g6")
        assert "Nor can it land on another colour's start tile" in player.sees("#prompt")
        await player.click("h7")
        await player.press("2")
        await player.click("h7")
        assert player.app.screen.board.marks.last == ("g6", "h7")
        await player.press("3")
        await player.click("h7")
        assert "A dwarf that is landed on is pinned." in player.sees("#prompt")
        assert len(player.played) == 5


@in_a_loop
async def test_cards_are_never_spent_unasked_and_the_fewest_are_the_default():
    async with sitting("lucky.rules", seats=PEOPLE, dice="table") as player:
        await player.press("1")
        assert player.app.screen.board.marks.open["f10"] == 2
        await player.click("f10")
        assert player.played == ["pips=1"] and "[ 2 clover cards ] 4 clover" in player.sees(
            "Choices"
        )
        await player.press("escape", "enter", "enter")
        assert player.played[1] == "walk f7-f8 boost=0"
        await player.press("u")
        await player.click("f10")
        await player.press("left", "enter")
        assert player.played[1] == "walk f7-f10 boost=16"


@in_a_loop
async def test_hint_undo_typing_rules_and_help():
    async with sitting("tictactoe", seats=PEOPLE, save=Claim(Path("g.json"))) as player:
        await player.press("down", "down", "enter", "slash", "a", "1", "enter")
        assert "Take turns to mark an empty square." in player.sees("#prompt")
        for tile in ("a2", "b1", "b2"):
            await player.click(tile)
        await player.press("h")
        assert "Hint: place c1." in player.sees()
        await player.press("enter")
        assert "red wins!" in player.sees()
        await player.press("u", "r")
        assert len(saves.read(Path("g.json")).actions) == 4
        assert "A full board is a tie." in player.sees()
        await player.press("escape", "question_mark")
        assert "How to play" in player.sees()


@in_a_loop
async def test_the_screen_answers_while_a_bot_thinks_and_undo_stops_it():
    async with sitting("tictactoe") as player:
        await player.sets_a_bot_thinking("enter")
        await player.pilot.press("right", "enter")
        assert "blue is thinking" in player.sees() and player.app.screen.board.marks.cursor == "b1"
        await player.press("u")
        assert player.played == [] and "Taken back." in player.sees()


@in_a_loop
async def test_a_ruleset_s_text_stays_text():
    async with sitting("forest.rules", size=(120, 40), seats=PEOPLE) as player:
        await player.click("a2")
        for text in ("Гора [bold]и[/] море", "[bold]твърде[/bold] гъста [/].", "[red]звездата"):
            assert text in player.sees()


@in_a_loop
async def test_a_huge_board_scrolls_to_the_cursor(huge):
    async with sitting(huge, seats=PEOPLE) as player:
        await player.press("shift+tab")
        await player.click("cu2")
        assert player.played == ["place cu2"]


@in_a_loop
async def test_a_long_row_of_choices_turns_its_pages_and_a_failing_rule_ends_the_app():
    async with sitting("web.rules", seats=PEOPLE) as player:
        await player.press("shift+tab")
        assert "‹" in player.sees("Choices") and "[ bid amount 500 ]" in player.sees("Choices")
        await player.pilot.press("enter")
    assert player.app.return_value.diagnostics[0].code == "out-of-range"


@in_a_loop
async def test_the_menu_starts_a_variant_with_its_seats_and_then_offers_to_resume_it():
    for own in Path().glob("*.rules"):
        own.unlink()
    async with sitting(seats=PEOPLE, max_turns=77) as player:
        await player.press("tab", "down", "down", "space", "tab", "tab", "A", "n", "n")
        assert "2 to 4 players, from age 5, 15 to 30 minutes" in player.sees("#about")
        await player.pilot.click("Button")
        await player.wait()
        assert player.table.match.game.ruleset.name == "cave/in_order"
        assert "Ann, pick" in player.sees()
        await player.press("enter", "n")
        assert "Resume cave/in_order" in player.sees()
        await player.press("p")
        assert len(player.played) == 3 and "blue, pick" in player.sees()
        assert (player.table.max_turns, player.table.match.game.engine.backend) == (77, "python")


@in_a_loop
async def test_the_menu_tells_what_is_wrong_with_a_file():
    Path("a.rules").write_bytes(b"extends cave/base\nremove pushng\n")
    async with sitting() as player:
        await player.press("p")
        assert "a.rules:2" in player.sees("#problem") and player.table is None


@in_a_loop
async def test_yacht_for_four_is_played_on_the_dice_and_the_sheet():
    async with sitting("yacht", seats=PEOPLE * 2, dice="table") as player:
        await player.press("5", "2", "6", "escape", "5")
        assert "enter each: 5 2 5 _ _" in player.sees("#prompt")
        await player.press("2", "1", "5", "5")
        desk = player.app.screen.desk
        await player.pilot.click(desk, desk.places[0].offset)
        assert player.sees("Desk").count("kept") == 3 and "[ keep 1 5 5 ]" in player.sees("Choices")
        await player.press("1", "enter", "3", "3", "5")
        assert player.played == ["dice=1,2,2,5,5", "keep kept=5,5", "dice=3,3,5"]
        assert player.sees("Desk").count("kept") == 2
        assert "full house (21) - - -" in player.sees("Desk")
        assert "yacht (0) - - - total 0 0 0 0" in player.sees("Desk")
        await player.press("down", "down", "down")
        assert "threes [6]" in player.sees("Desk")
        await player.press("enter")
        assert "threes 6 - - -" in player.sees("Desk") and "total 6 0 0 0" in player.sees("Desk")


@in_a_loop
async def test_n_answers_a_question_and_does_not_leave_the_game():
    async with sitting("fair.rules", seats=("human",) * 3) as player:
        await player.press("slash", *"leave", "enter")
        assert "Skye, go home?" in player.sees("#prompt") and "New game" not in player.sees()
        await player.press("n")
        assert player.played == ["leave", "go_home=no"] and "rose, tick" in player.sees("#prompt")
        await player.press("u", "y")
        assert "Skye (1st)" in player.sees("#players")


@in_a_loop
async def test_replay_steps_both_ways():
    table = opening.new_table(Wishes(ruleset="tictactoe", seats=PEOPLE))
    for tile in ("a1", "a2", "b1", "b2", "c1"):
        table.play(tile)
    async with ReplayApp(SeatView(table, None)).run_test() as pilot:
        viewer = Player(pilot)
        await viewer.press("left", "right", "right")
        assert "Action 2 of 5 blue puts a mark on a2." in viewer.sees("#prompt")
        assert viewer.sees("BoardView").count("R") == 1
        await viewer.press("end", "right")
        assert "red wins!" in viewer.sees() and viewer.sees("BoardView").count("R") == 3


@pytest.mark.parametrize(
    ("ruleset", "actions"),
    [
        ("ludo", ["6", "enter", "6"]),
        ("connect_four/pop_out", ["a1", "b1"]),
        ("lucky.rules", ["1"]),
        ("web.rules", []),
    ],
)
def test_every_legal_action_can_be_picked(ruleset, actions):
    state = Game.load(ruleset).start()
    for action in actions:
        state = state.apply(action)
    picker = Picker(state)
    for action in state.actions():
        picker.aim(action)
        assert action in picker.offered() or picker.pick(action.tile) == action
