"""What the founding games' hints make a greedy player do about rivals."""

import pytest
from playing import after, game_of, guided, written

from rulelang.interpreter import Game
from rulelang.interpreter.bots.policies import GreedyBot


def variant(folder, parent, text, players=2):
    path = written(folder, f"extends {parent}\n{text}\n")
    return Game.load(path, players=players, backend="python")


def choices(folder, parent, scene, *rolls, players=2):
    """What red may play, however ties fall. `scene` is the end of the setup."""
    lines = "".join(f"\n        {line}" for line in scene)
    game = variant(folder, parent, f'rule scene "A position.":\n    on setup:{lines}', players)
    state = after(game.start(), *rolls)
    actions = (GreedyBot().choose(state, random) for random in range(30))
    return {f"{action.origin}-{action.tile}" for action in actions}


def placed(**tiles):
    return [
        f"put {seat}.pieces[{n}] on @{tile}"
        for seat, names in tiles.items()
        for n, tile in enumerate(names.split())
    ]


@pytest.mark.parametrize("parent", ["cave/base", "cave/outer_push", "cave/pairs", "cave/pin"])
def test_a_dwarf_goes_out_of_its_way_to_stop_a_rival_at_a_gem(tmp_path, parent):
    """Red is heading for b11, and blue for d10."""
    assert choices(tmp_path, parent, placed(red="d11", blue="e11"), "pips=1") == {"d11-e11"}


def test_a_gem_comes_before_a_push(tmp_path):
    assert choices(tmp_path, "cave/base", placed(red="c11", blue="d11"), "pips=1") == {"c11-b11"}


def test_a_push_that_costs_the_rival_one_step_is_not_worth_two(tmp_path):
    assert choices(tmp_path, "cave/base", placed(red="i6", blue="h6"), "pips=1") == {"i6-i5"}


@pytest.mark.parametrize(("leader", "push"), [("blue", "d11-e11"), ("yellow", "d11-d12")])
def test_of_two_rivals_the_leader_is_pushed(tmp_path, leader, push):
    scene = [*placed(red="d11", blue="e11", yellow="d12"), f"as {leader}: collect triangle"]
    assert choices(tmp_path, "cave/base", scene, "pips=1", players=4) == {push}


def test_a_pin_is_kept_while_the_other_dwarf_can_get_on(tmp_path):
    scene = placed(blue="d11", red="d11 i6")
    assert {way[:2] for way in choices(tmp_path, "cave/pin", scene, "pips=1")} == {"i6"}


def test_while_one_dwarf_is_pinned_the_other_heads_for_a_gem(tmp_path):
    scene = placed(red="c11 i5", blue="c11")
    assert choices(tmp_path, "cave/pin", scene, "pips=1") == {"i5-i4"}


def moles(layer, red, blue):
    depth = ["grass", "clay", "sand", "water"].index(layer)
    rest = "for m in reserve: discard m"
    return [f"depth = {depth}", f"lay {layer}", *placed(red=red, blue=blue), rest]


def test_a_mole_blocks_a_run_at_the_last_hole(tmp_path):
    """Blue would win with a four. Red's other mole could have gone nearer to the hole."""
    scene = moles("water", red="b4 e7", blue="a5")
    assert choices(tmp_path, "moles/base", scene, "spin=0", "disc=1") == {"b4-b5", "b4-c5"}


def test_a_win_comes_before_a_block(tmp_path):
    scene = moles("water", red="c4 e6", blue="b5")
    assert choices(tmp_path, "moles/base", scene, "spin=0", "disc=1") == {"e6-e5"}


def test_of_two_holes_a_mole_takes_the_one_that_a_rival_is_after(tmp_path):
    scene = moles("sand", red="c4 h5", blue="h9")
    assert choices(tmp_path, "moles/base", scene, "spin=0", "disc=2") == {"h5-h7"}


def test_no_mole_leaves_a_hole_for_a_field_unless_it_must():
    def leaves(state, action):
        tiles = state.position.tiles
        return action.origin and tiles[action.origin].kind == "hole" != tiles[action.tile].kind

    match, could = guided(game_of("moles/advanced", 3), 0), 0
    for moment, action in zip(match.history, match.actions, strict=False):
        ways = [leaves(moment.state, other) for other in moment.state.actions()]
        if any(ways) and not all(ways):
            could += 1
            assert not leaves(moment.state, action)
    assert match.state.is_over and could > 20


RACE = """replace rule winning "The first on a3 wins.":
    on landing if tile == @a3: win me
"""
TWO_GEMS = """remove wanted
remove has_all_gems
replace let goals = [t for t in tiles if t.owner == me and
    (held(me, t.jewel) == 0 if t is gem else gems_held(me) >= 2)]
replace rule collecting "Collect a gem once.":
    on landing if tile is gem and held(me, tile.jewel) == 0: collect tile.jewel
replace rule winning "Two gems will do.":
    on landing if tile is start and gems_held(me) >= 2: win me
"""
BOXED = """replace rule pushing "A rival goes into the box, and comes back at its next turn.":
    on landing:
        for victim in rivals(tile): put victim in reserve
rule returning before take_turn "It comes back on its start.":
    on turn:
        for d in me.pieces if d.tile == none: put d on home(me)
remove in_the_cave
"""


@pytest.mark.parametrize(
    ("parent", "text"),
    [
        ("cave/base", RACE + "replace let goals = [@a3]"),
        ("cave/pairs", RACE + "replace let to_go(d: piece) = distance(d.tile, @a3)"),
        ("cave/base", "replace let gems = [star]\nreplace let wanted(p: player, g: item) = "
         "g == star and held(p, g) == 0"),
        ("cave/base", TWO_GEMS),
        ("cave/base", BOXED),
        ("cave/pairs", BOXED),
        ("cave/pairs", "var top: truth per tile\nvar above: truth per piece"),
        ("moles/base", "var file: truth per tile\nvar rank: truth per tile"),
    ],
    ids=["goals", "to_go", "wanted", "removed", "in the box", "pairs in the box", "top", "file"],
)  # fmt: skip
def test_a_variant_of_what_the_hint_reads_is_still_played_to_its_end(tmp_path, parent, text):
    assert guided(variant(tmp_path, parent, text), 0, turns=120).state.winners
