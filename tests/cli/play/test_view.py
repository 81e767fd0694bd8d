import ast
import json
from pathlib import Path

import attrs
import pytest
from in_english import plain

import rulelang.cli.terminal
from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.phrases import Phrase
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.scene import Scene
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Seat, Setting
from rulelang.variants.sources import bundled


def table_of(name, *takers, dice="seed"):
    game = Game.load(name, players=len(takers) or None, backend="python")
    seats = tuple(map(Seat, game.players, takers or ["human"] * len(game.players)))
    return Table(Match(game, 1), Setting(seats, dice=dice))


def phrases_in(value):
    if isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from phrases_in(part)
    elif isinstance(value, Phrase):
        yield value
    elif attrs.has(type(value)):
        yield from phrases_in(attrs.astuple(value, recurse=False))


@pytest.mark.parametrize(
    "name", [*bundled(), "forest.rules", "web.rules", "fair.rules", "high_low.rules"]
)
def test_a_game_can_be_played_from_its_scenes_as_json(name):
    table = table_of(name, dice="table")
    seat = HotSeat(table)
    for _ in range(16):
        # What is dealt or rolled in secret is left to the program.
        while not (table.is_finished or table.waits_for_person):
            table.advance()
        while seat.curtain:
            seat.pass_on()
        scene, before = seat.view.scene(), table.revision
        sent = json.loads(json.dumps(attrs.asdict(scene)))
        if not (question := sent["question"]):
            break
        buttons = question["buttons"]
        playing = [n for n, button in enumerate(buttons) if button["action"]]
        if playing and (question["ticked"] or not question["open"]):
            assert seat.view.press(playing[0]) is None and table.revision > before
        elif question["open"]:
            assert seat.view.pick_tile(min(question["open"])) is None
            assert table.revision > before or seat.view.scene().question != scene.question
        else:
            free = (n for n, b in enumerate(buttons) if b["is_open"] and not b["is_ticked"])
            assert seat.view.press(next(free)) is None
    assert table.last_entered >= 2 or table.state.is_over
    assert set(sent) == set(attrs.fields_dict(Scene))
    for speaker in map(Speaker, LANGUAGES):
        assert all("{" not in speaker.plain(phrase) for phrase in set(phrases_in(scene)))


def test_only_the_seat_that_is_asked_gets_the_question_and_can_answer():
    table = table_of("tictactoe")
    red, blue, onlooker = (SeatView(table, seat) for seat in ("red", "blue", None))
    for other in (blue, onlooker):
        assert other.scene() == attrs.evolve(red.scene(), question=None)
        for reply in (other.enter("a1"), other.answer("1"), other.pick_tile("a1"), other.hint()):
            assert reply.is_refusal and plain(reply.sentence) == "It is not your turn."
    assert table.match.actions == [] and red.pick_tile("z9").is_refusal
    assert red.pick_tile("a1") is None and blue.scene().question and not red.scene().question
    assert plain(onlooker.undo().sentence) == "There is nothing to undo."
    assert onlooker.scene().board.tiles["a1"].stack[0].owner == "red"


def test_any_person_enters_a_bot_s_roll_but_not_its_move():
    table = table_of("cave", "greedy", "human", dice="table")
    blue = SeatView(table, "blue")
    assert not SeatView(table, "red").scene().question
    assert blue.enter("4") is None and blue.enter("h9").is_refusal
    assert SeatView(table_of("cave", "greedy", "greedy", dice="table"), None).enter("4") is None


def test_a_piece_that_was_picked_is_put_down_when_another_seat_undoes_the_move():
    table = table_of("draughts")
    red, blue = SeatView(table, "red"), SeatView(table, "blue")
    red.pick_tile("c3")
    assert red.scene().question.origin == "c3"
    red.pick_tile("d4")
    blue.undo()
    assert red.scene().question.origin is None and table.match.actions == []


def test_nothing_is_played_once_the_table_has_stopped():
    table = table_of("tictactoe", "human", "random")
    table.max_turns = 0
    view = SeatView(table, "red")
    view.enter("a1")
    assert plain(view.scene().outcome.line) == "the game is unfinished at the limit of 0 turns"
    assert view.enter("b2").is_refusal and len(table.match.actions) == 1


def test_no_front_end_reaches_through_the_table_to_the_game():
    files = list(Path(rulelang.cli.terminal.__file__).parent.rglob("*.py"))
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert "scene" in used and used.isdisjoint({"match", "state", "game", "play", "setting"})
