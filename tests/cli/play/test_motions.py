"""What a passage gives a table to move, and that each way is one that the rules allow."""

import pytest
from playing import game_of, guided, written
from reference.ways import check_game

from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.table.log import Log
from rulelang.cli.table.scene import Gain
from rulelang.cli.table.signs import Signs
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match

FIELD = """\
players 2
tile floor
tile rock
piece pawn: 1 each
die pips: 1..6
board squares:
    legend:
        "." floor
        "o" rock
        "r" red pawn
        "b" blue pawn
    map:
        | . . . . b
        | . o . o .
        | . . . . .
        | r . o . .
rule rocks "Rocks are in the way.":
    block passing if tile is rock
"""
TURN = 'rule turn "Go.":\n    on turn:\n        roll pips\n        play go\n'


@pytest.fixture
def field(tmp_path):
    def field(*lines, rest=TURN):
        move = "".join(f"    {line}\n" for line in ("piece pawn", *lines))
        return Game.load(written(tmp_path, f"{FIELD}move go:\n{move}{rest}"))

    return field


def passages(match, seat=None):
    ruleset = match.game.ruleset
    return Log(match, Signs(ruleset, symbols(ruleset)), seat).passages(0)


def last(game, *actions, seat=None):
    match = Match(game, 0)
    for action in actions:
        match.play(action)
    return passages(match, seat)[-1]


def shown(game, *actions, seat=None):
    motions = last(game, *actions, seat=seat).motions
    return [f"{motion.kind} {' '.join(place or '-' for place in motion.way)}" for motion in motions]


@pytest.mark.parametrize(
    "name",
    ["cave/straight_diagonal", "moles", "goose", "ludo/blockade", "draughts/flying_kings", "ur"],
)
def test_the_rules_allow_the_ways_of_a_bundled_game(name):
    assert check_game(game_of(name), 3, 40)


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("winding", ["steps pips"]),
        (
            "winding",
            ["with more in 0..1", "steps 2..pips + more", "along directions", "path winding"],
        ),
        ("free", ["steps pips", "path free"]),
        ("bounce", ["steps 1..pips", "along directions", "overshoot bounce"]),
        ("stop", ["steps pips", "along directions", "overshoot stop"]),
    ],
)
def test_the_rules_allow_each_kind_of_way(field, kind, lines):
    assert check_game(field(*lines), 1, 30)[kind] > 10


def test_a_way_bends_and_crosses_itself_as_little_as_it_can(field):
    winding, free = field("steps pips"), field("steps pips", "path free")
    assert shown(winding, "pips=5", "a1-c4") == ["walk a1 a2 a3 a4 b4 c4"]
    assert shown(free, "pips=6", "a1-c3")[0].count("a1") == 1
    assert shown(free, "pips=2", "a1-a1")[0] in ("walk a1 b1 a1", "walk a1 a2 a1")


def test_the_way_is_the_one_whose_tiles_were_passed(field):
    rest = 'var trodden: truth per tile\nrule r "R.":\n    on passing: tile.trodden = true\n'
    game = field("steps 6", "along [north, east]", "overshoot bounce", rest=rest + TURN)
    assert shown(game, "pips=1", "a1-a1") == ["walk a1 a2 a3 a4 a3 a2 a1"]
    tiles = game.start().apply("pips=1").apply("a1-a1").position.tiles
    assert {name for name, tile in tiles.items() if tile.variables["trodden"]} == {"a2", "a3", "a4"}


def test_a_way_that_is_too_long_to_show_is_a_jump(field):
    game = field("steps 200 + 2 * (pips - 1)")
    assert len(last(game, "pips=1", "a1-c3").motions[0].way) == 201
    assert shown(game, "pips=2", "a1-c3") == ["jump a1 c3"]


def test_a_piece_that_waits_for_a_roll_walks_when_it_lands(field):
    game = field("steps 2", "do: roll pips", rest='rule turn "Go.":\n    on turn: play go\n')
    assert shown(game, "a1-a3") == []
    assert shown(game, "a1-a3", "pips=1") == ["walk a1 a2 a3"]


def test_pieces_that_are_moved_together_walk_when_all_have_chosen(field):
    game = field("steps 2", rest='rule turn "Go.":\n    on turn: play go together\n')
    assert shown(game, "a1-a3", seat="blue") == []
    assert shown(game, "a1-a3", "e4-c4", seat="blue") == ["walk a1 a2 a3", "walk e4 d4 c4"]


@pytest.mark.parametrize(
    ("secret", "told"),
    [
        ("", "walk a1 b1 b2"),
        ("    block passing if tile.mined\n", "jump a1 b2"),
    ],
)
def test_no_way_goes_round_a_secret(field, secret, told):
    mines = 'secret var mined: truth per tile\nrule r "R.":\n    on setup: @b1.mined = true\n'
    assert shown(field("steps pips", rest=mines + secret + TURN), "pips=2", "a1-b2") == [told]


def test_no_way_counts_out_a_secret_roll(tmp_path):
    text = (
        FIELD.replace("die pips", "secret die pips") + "move go:\n    piece pawn\n    steps pips\n"
    )
    game = Game.load(written(tmp_path, text + TURN))
    assert last(game, "pips=4", seat="blue").roll.faces == ()
    assert last(game, "pips=4", seat="red").roll.faces[0].pips == 4
    assert shown(game, "pips=4", "a1-c3", seat="blue") == ["jump a1 c3"]


def test_a_teleport_a_push_and_a_find_in_the_cave():
    cave, there = game_of("cave"), ["pips=2", "f7-f9", "pips=5", "g6-f10"]
    assert shown(cave, *there, "pips=2", "f9-f11") == ["walk f9 f10 f11", "carry f11 k7"]
    assert shown(cave, *there, "pips=1", "f9-f10") == ["walk f9 f10", "push f10 g6"]
    assert last(cave, "pips=3", "f7-d8").gains == (Gain("red", "clover_card", "♣", 1, "d8", 1),)


def test_pieces_enter_and_are_turned():
    game = game_of("reversi")
    assert shown(game, "d3") == ["enter - d3", "flip d4"]
    assert {motion.piece.owner for motion in last(game, "d3").motions} == {game.players[0]}


@pytest.mark.parametrize("name", ["cave/pin", "ludo", "goose/swap", "draughts", "crazy_eights"])
def test_the_motions_lead_from_each_position_to_the_next(name):
    def heights(position):
        stacks = {name: tile.pieces for name, tile in position.tiles.items()} | position.piles
        return {place: len(pieces) for place, pieces in stacks.items()}

    match = guided(game_of(name), 1, greed=0, turns=60)
    now = heights(match.history[0].state.position) | {"": 0}
    for moment, passage in zip(match.history, passages(match, match.game.players[0]), strict=True):
        for motion in passage.motions:
            now[motion.way[0]] -= 1
            now[motion.way[-1]] += 1
        assert now == heights(moment.state.position) | {"": now[""]}


def test_a_card_is_dealt_with_its_face_to_its_owner_alone():
    match = guided(game_of("crazy_eights"), 1, turns=1)
    dealt = [m for passage in passages(match, "red") for m in passage.motions if m.kind == "deal"]
    seen = {(motion.way[1], motion.piece.is_back) for motion in dealt if "." in motion.way[1]}
    assert seen == {("red.hand", False), ("blue.hand", True)}


def test_a_man_is_crowned_when_it_has_arrived(field):
    game = field("steps 1", "do: piece.kind = king", rest="piece king\n" + TURN)
    walk, flip = last(game, "pips=1", "a1-a2").motions
    assert (walk.piece.kind, flip.piece.kind, flip.kind, flip.way) == (
        "pawn",
        "king",
        "flip",
        ("a2",),
    )
