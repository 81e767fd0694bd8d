import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from rulelang.interpreter import Game

PEOPLE = "--seats human,human"
BY_HAND = f"{PEOPLE} --dice table"


def last_line(output):
    return output.splitlines()[-1]


def asked(output):
    return re.findall(r"^(\w+)> ", output, re.MULTILINE)


def saved(name="g.json"):
    return json.loads(Path(name).read_text(encoding="utf-8"))["actions"]


def process(command, **env):
    args = [sys.executable, "-m", "rulelang", *command.split()]
    return subprocess.run(args, input=b"", capture_output=True, check=True, env=os.environ | env)


def test_numbers_short_forms_and_full_texts_play_a_game_to_its_last_line(run):
    output = run(f"play tictactoe {PEOPLE}", "1", "", "A2", "place b1", " b2 ", "@c1")
    assert "red puts a mark on a1.\n" in output and "blue puts a mark on a2.\n" in output
    assert last_line(output) == "red wins"


@pytest.mark.parametrize(
    ("command", "lines", "result"),
    [
        (f"tictactoe {PEOPLE}", "a1 b2 c3 b1 b3 a3 c1 c2 a2", "the game is a tie"),
        (f"tictactoe {PEOPLE} --names Ана,[b]", "a3 a1 b3 b1 a2 c1", "[b] wins"),
        (f"orchard {BY_HAND}", "raven " * 5, "everybody loses"),
        ("orchard --seats greedy,greedy --seed 3", "", "red and blue win"),
        ("cave --seats random,random --seed 1 --max-turns 9", "", "at the limit of 9 turns"),
    ],
)
def test_the_last_line_is_the_result(run, command, lines, result):
    assert last_line(run(f"play {command}", *lines.split())).endswith(result)


def test_a_roll_with_no_legal_move_is_told_and_the_turn_passes(run):
    output = run(f"play ludo {BY_HAND}", "3", "6", "1")
    assert "red rolls 3. red has no legal move, and the turn passes. It takes a six" in output
    assert "blue puts a pawn on g11. blue gets another turn." in output


@pytest.mark.parametrize("with_die", ["true", "false"])
def test_play_stops_when_nobody_can_ever_act_again(run, with_die):
    output = run(f"play dead_end.rules {PEOPLE} --set with_die={with_die} --seed 1", "1", "1")
    assert last_line(output) == "nobody can ever act again, so the game is unfinished"
    assert output.count("no legal move") < 10


def test_whoever_is_out_never_acts_again_and_nobody_else_is_skipped(run):
    lines = ["wait", "resign", "expel", "wait", "wait", "expel"]
    output = run("play knockout.rules --seats human,human,human,human", *lines)
    assert asked(output) == ["red", "blue", "green", "red", "green", "red"]
    assert "blue is out." in output and "yellow is out." in output
    assert last_line(output) == "red wins"


def test_after_the_placing_the_next_player_moves(run):
    output = run("play moles --seats human,human,human --seed 1", *["1"] * 22)
    assert asked(output) == ["red", "blue", "green"] * 7 + ["red"]
    assert output.count("puts a mole") == 21 and "red moves a mole" in output


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("f7", "A dwarf cannot land where it began."),
        ("a9", "There is no way"),
        ("wlak", "Did you mean `walk`?"),
        ("999", "There is no action number 999."),
        ("pips=6", "It is not time for `pips`."),
        ("\x1b[2J", "is no move or tile"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(run, line, reason):
    output = run(f"play cave {BY_HAND} --save g.json", "4", line)
    assert reason in output and "\x1b" not in output
    assert saved() == ["pips=4"]


def test_nothing_is_played_after_the_end(run):
    run(f"play tictactoe {PEOPLE} --save g.json", "a1", "a2", "b1", "b2", "c1", "c2")
    assert last_line(run("play --resume g.json", "c2")) == "red wins"
    assert len(saved()) == 5


def test_a_teleport_carries_once_and_passing_over_tiles_does_nothing(run):
    output = run(f"play cave {BY_HAND}", "4", "f11", "4", "g6-c6", "2", "k7-i7", "2", "c6-a6")
    assert (
        "red moves a dwarf from f7 to f11. red's dwarf is carried to k7. A teleport carries"
        in output
    )
    assert "red moves a dwarf from k7 to i7.\n" in output
    assert "blue moves a dwarf from c6 to a6.\n" in output


def test_pushes_and_cards_are_told_and_held(run):
    output = run(f"play cave {BY_HAND}", "4", "h9", "4", "h9", "1", "1")
    assert "red collects a clover card. Landing on a clover gives you a clover card." in output
    assert "red's dwarf on h9 is pushed to f7." in output
    assert "blue collects a clover card.\n" in output
    assert re.search(r"R  red  ♣", output)


def test_undo_takes_back_the_whole_move_and_the_same_rolls_come_again(run):
    run("play cave --seats human,greedy --seed 1 --save a.json", "h9", "1")
    lines = ["undo", "f9", "1", "undo", "undo", "h9", "1"]
    output = run("play cave --seats human,greedy --seed 1 --save b.json", *lines)
    assert output.count("There is nothing to undo.") == 1 and output.count("Taken back.") == 2
    assert saved("a.json") == saved("b.json") and len(saved("a.json")) == 9


def test_auto_plays_forced_actions_and_undo_skips_them(run):
    assert last_line(run("play snakes --seats human --auto --seed 1")) == "red wins"
    run(f"play ur {BY_HAND} --auto --save g.json", "1", "2", "undo")
    assert saved() == ["pips=1", "advance e1-d1"]


def test_real_dice_are_asked_for_bots_too_and_only_true_faces_are_taken(run):
    output = run("play cave --seats greedy,human --dice table --save g.json", "7", "2", "roll")
    assert "Roll the die for red, and type 1, 2, 3, 4, 5 or 6." in output
    assert "`7` is not possible now." in output
    assert saved()[0] == "pips=2" and saved()[2].startswith("pips=")


def test_a_hint_is_a_legal_action_under_its_number(run):
    output = run(f"play tictactoe {PEOPLE} --seed 1", "a1", "a2", "b1", "b2", "hint")
    assert "Hint: place c1 (number 1)." in output


def test_help_rules_and_quit(run):
    output = run(f"play tictactoe {PEOPLE} --save g.json", "help", "rules", "quit", "a1")
    assert "take back" in output and "Three of your marks in a row win." in output
    assert last_line(output).endswith("rulelang play --resume g.json") and saved() == []


def test_a_move_may_have_the_name_of_a_command(run):
    assert last_line(run(f"play web.rules {PEOPLE}", "undo")) == "red wins"


def test_a_rule_that_fails_is_a_located_error_and_the_save_stays_good(run):
    output = run(f"play web.rules {PEOPLE} --save g.json", "bid 1", "bid amount=3", status=1)
    assert "web.rules:17" in output and saved() == ["bid amount=1"]


def test_a_thousand_actions_take_a_few_lines_and_each_keeps_its_number(run):
    actions = Game.load("lucky.rules").start().apply("pips=6").actions()
    listing = run(f"play lucky.rules {BY_HAND}", "6").partition("red to play")[2]
    shown = re.findall(r"(\d+):(\w+)", listing)
    assert len(actions) > 800 and len(listing.splitlines()) < 25
    assert {tile for _, tile in shown} == {action.tile for action in actions}
    assert all(actions[int(number) - 1].tile == tile for number, tile in shown)
    assert f"{len(actions)} {actions[-1]}" in run(f"play lucky.rules {BY_HAND}", "6", "all")


def test_wide_glyphs_line_up_and_markup_stays_text(run):
    output = run(f"play forest.rules {PEOPLE}", "a2", "b2", "d2", "c3", "d3")
    assert "Гора [bold]и[/] море" in output and "Гората е [bold]твърде[/bold] гъста [/]." in output
    top, middle = (re.search(rf"^{rank} .*", output, re.MULTILINE)[0] for rank in "32")
    assert cell_len(top.partition("🌲")[0]) + 4 == cell_len(middle.rpartition("🌲")[0])
    assert last_line(output) == "куче wins"


def test_a_board_of_100_by_100(run, huge):
    output = run(f"play {huge} {PEOPLE}", "cv100")
    assert "red puts a mark on cv100." in output and "1-9999 place: any empty tile, such" in output


def test_the_same_seed_gives_the_same_game_in_another_process(run):
    command = "play ur --seats random,search --level easy --seed 7"
    assert process(command, PYTHONIOENCODING="utf-8").stdout.decode().splitlines() == (
        run(command).splitlines()
    )
    assert run("play snakes --seats random --seed 1") != run("play snakes --seats random --seed 2")


def test_an_ascii_terminal_gets_letters_and_textual_is_not_imported():
    done = process("play cave --seed 1", PYTHONIOENCODING="ascii", PYTHONPROFILEIMPORTTIME="1")
    assert b"?" not in done.stdout and b"c clover  d diagonal  t teleport" in done.stdout
    assert b"rich.console" in done.stderr
    assert b"textual" not in done.stderr and b"llvmlite" not in done.stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "Name a game"),
        ("cave --seats human,gredy", "Did you mean `greedy`?"),
        ("cave --seats human,search:many", "There is no bot `search:many`"),
        ("cave --seats human", "2 to 4 players, not 1"),
        ("cave --seats human,human --players 3", "--seats names 2"),
        ("cave --names a,b,c", "3 names for 2 players. Say who sits where"),
        ("cave --names a\x07", "plain text"),
        ("cave --set dwarfs=2", "Did you mean `dwarves`?"),
        ("cave --save nowhere/g.json", "There is no folder"),
        ("cave --save .", "not a plain file"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(run, command, message):
    assert message in run(f"play {command}", status=2)
