"""The marks along a way, and that each sign at the table means one thing."""

import pytest
from playing import game_of, ruleset_of, written
from screens import plain_text, screen_texts

from rulelang.cli.drawing.faces import layout_faces
from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.board.painting import Highlights, TextPainter
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Seat, Setting
from rulelang.loading import load
from rulelang.variants.sources import bundled

ROUND_A_CORNER = ("pips=5", "f7-h10")


def view_of(name, *actions):
    match = Match(game_of(name), 1)
    for action in actions:
        match.play(action)
    seats = tuple(Seat(player, "human") for player in match.game.players)
    return SeatView(Table(match, Setting(seats)), None)


def in_both_modes(view):
    return [plain_text(view), *screen_texts([view])]


def test_without_colour_arrows_mark_the_way_until_the_next_move():
    for text in in_both_modes(view_of("cave", *ROUND_A_CORNER, "pips=1")):
        board, _, legend = text.partition("RB dwarf")
        assert sorted(sign for sign in board if sign in "←↑→↓") == sorted("→↑↑↑")
        assert "→ its way" in legend
    for text in in_both_modes(view_of("cave", *ROUND_A_CORNER, "pips=1", "g6-h6")):
        assert not set(text.partition("RB dwarf")[0]) & set("←↑→↓")
    assert "its way" not in plain_text(view_of("tictactoe"))


@pytest.mark.parametrize(
    ("name", "actions"),
    [
        ("cave", ("pips=6", "f7-c10")),
        ("goose", ("first_die=6", "second_die=4", "0-10")),
        ("backgammon", ("dice=3,5", "13-8")),
    ],
)
@pytest.mark.parametrize("shaded", [False, True])
def test_at_every_scale_each_tile_that_was_passed_looks_different(name, actions, shaded):
    scene = view_of(name, *actions).scene()
    painter, marks = (
        TextPainter(scene.backdrop.board, shaded=shaded),
        Highlights.after(scene.passage),
    )

    def cells(scale, marks):
        for y in range(scale.height):
            line = painter.line(scale, scene.board.tiles, marks, y)
            signs = [(sign, segment.style) for segment in line for sign in segment.text]
            yield from ((scale.tile_at(x, y), x, y, sign) for x, sign in enumerate(signs))

    assert len(marks.way) > 3
    for scale in painter.scales[-3:]:
        changed = set(cells(scale, marks)) - set(cells(scale, Highlights(marks.last)))
        assert {tile for tile, *_ in changed} >= set(marks.way), scale


@pytest.mark.parametrize("name", bundled())
def test_no_tile_has_the_letter_of_a_player(name):
    signs = symbols(ruleset_of(name))
    letters = {owner.letter for owner in signs.owners.values()}
    assert not letters & {*signs.tiles.values(), *signs.items.values()}


def test_a_player_gets_another_letter_if_a_tile_has_theirs(tmp_path):
    path = written(tmp_path, 'extends goose/base\nreplace tile goose "G"\n')
    signs = symbols(load(path))
    assert [owner.letter for owner in signs.owners.values()] == ["R", "B", "E", "Y"]


def test_the_well_the_prison_and_the_goal_of_the_goose_each_have_a_sign():
    for text in in_both_modes(view_of("goose")):
        words = " ".join(text.split())
        for tile, sign, meaning in (
            ("31", "◎", "well"),
            ("52", "#", "prison"),
            ("63", "⚑", "goal"),
        ):
            assert f"{sign} {meaning}" in words
            assert text.count(sign) == 2 and tile in text


def test_those_signs_are_printed_on_the_board_of_the_kit():
    (board,) = layout_faces(game_of("goose"), symbols(ruleset_of("goose")))
    printed = {
        name: (face.glyph, *face.figures) for name, face in board.tiles.items() if face.figures
    }
    assert printed == {"31": ("", "◎"), "52": ("", "#"), "63": ("", "⚑")}


def test_the_pawns_of_ludo_that_wait_or_are_home_are_counted():
    sixes = [a for way in ("a7-e9", "e9-g9", "g9-k7") for a in ("pips=6", way)]
    sixes += [a for way in ("k7-g5", "g5-e1", "e1-c5", "c5-d6") for a in ("pips=6", way)]
    for text in in_both_modes(view_of("ludo", "pips=6", "enter", *sixes, "pips=2", "d6-f6")):
        assert "home 1" in text and "3 in reserve" in text
