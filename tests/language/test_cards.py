"""What the checker and the analyses make of faces, piles and secrets."""

from pathlib import Path

import pytest
from language.helpers import CARDS, EVERY_CARD_WORD, faults, stacked

from rulelang.analysis.effects import SideEffects
from rulelang.analysis.symmetry import kinds_told_apart
from rulelang.describing.differences import differences
from rulelang.describing.rulebook import rulebook
from rulelang.describing.source import excerpts
from rulelang.editing.colours import colours
from rulelang.editing.completion import completions
from rulelang.editing.index import Index
from rulelang.interpreter import Game
from rulelang.loading import load
from rulelang.model.parts import Part
from rulelang.model.ruleset import Facing
from rulelang.variants.sources import Disk

TABLE = "piece hero:\n    name | cost | copies\n    Ann | 1 | 2\n    Bob | 2 | 1\n"


def cards(text=""):
    return stacked(top=f'extends "cards.rules"\n{text}', cards=CARDS)


def after(effects, declared=""):
    """The position once these have run, with no cards dealt."""
    body = "".join(f"        {line}\n" for line in effects)
    rules = 'replace rule playing "P.":\n    on turn: play wait\n    on wait: win me\nmove wait\n'
    setup = f'replace rule dealing "D.":\n    on setup:\n{body}'
    return Game(cards(f"{declared}\n{rules}{setup}"), backend="python").start().position


def faces(pieces):
    return ["/".join(map(str, piece.face.values())) for piece in pieces]


@pytest.mark.parametrize(
    ("words", "facing", "per_player"),
    [
        ("", Facing.UP, False),
        ('"Sentence." face down called "x"', Facing.DOWN, False),
        ("per player", Facing.HAND, True),
        ("face up per player", Facing.UP, True),
        ("per player face down", Facing.DOWN, True),
    ],
)
def test_a_pile(words, facing, per_player):
    pile = cards(f"pile heap {words}").piles["heap"]
    assert (pile.facing, pile.per_player) == (facing, per_player)


@pytest.mark.parametrize(
    ("mover", "to", "piles"),
    [
        ("hand", "discards", ("hand", "discards")),
        ("[c for c in me.hand if c.rank > 2]", "rival.hand", ("hand", "hand")),
        ("hand + discards", "[stock, discards]", (None, None)),
        ("[c.above for c in discards]", "piece.owner.hand", (None, None)),
        ("@1.pieces", "@2", (None, None)),
    ],
)
def test_a_move_knows_the_one_pile_that_it_takes_from_or_goes_to(mover, to, piles):
    move = cards(f"move m:\n    piece in {mover}\n    to {to}").moves["m"]
    assert tuple(pile and pile.name for pile in (move.from_pile, move.to_pile)) == piles


def test_a_list_is_put_piece_by_piece_and_a_piece_is_found_by_its_faces():
    lines = ["put [card(hearts, 8), card(clubs, 1)] on discards", "put discards on @1"]
    assert faces(after(lines).tiles["1"].pieces) == ["clubs/1", "hearts/8"]


def test_a_piece_of_a_players_own_set_is_mine_unless_another_is_named():
    lines = ["put bid(2) on discards", "put bid(blue, 3) on discards"]
    found = after(lines, "piece bid each: one for each size in 1..3").piles["discards"]
    assert [(p.owner, p.face["size"]) for p in found] == [("red", 2), ("blue", 3)]


def test_a_piece_that_is_put_face_down_is_worked_out_once():
    [piece] = (
        after(["put first(c for c in stock if not c.face_down) on @2 face down"]).tiles["2"].pieces
    )
    assert piece.face_down


@pytest.mark.parametrize(("words", "turns"), [("face down", True), ("face up", False), ("", False)])
def test_only_a_deal_face_down_turns_pieces(words, turns):
    ruleset = cards(f"do d(): deal from stock to @1 {words}")
    assert (Part.FACING in SideEffects(ruleset).changing) == turns


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("pile heap", set()),
        ("pile heap face down", {1}),
        ("pile heap per player", {1}),
        ("do d(): play run together", {1}),
    ],
)
def test_pieces_keep_their_numbers_where_a_pile_or_a_decision_holds_them(text, told):
    ruleset = stacked(top=f"remove lining_up\n{text}")
    assert kinds_told_apart(ruleset, SideEffects(ruleset), ()) == told


@pytest.mark.parametrize(
    ("secret", "opened"),
    [
        ("secret var x: truth", "var x: truth"),
        ("secret die x: 1..2", "die x: 1..2"),
        ("pile x per player", "pile x per player face up"),
    ],
)
def test_a_variant_can_lay_open_what_its_parent_reveals(secret, opened):
    texts = {
        "middle": f"{secret}\ndo d(): reveal x",
        "top": f'extends "middle.rules"\nreplace {opened}',
    }
    assert stacked("middle.rules", **texts).procedures["d"].body
    assert not stacked(**texts).procedures["d"].body and not stacked(**texts).secrets


def test_a_removed_pile_is_blamed_on_the_removal():
    [fault] = faults(top='extends "cards.rules"\nremove stock', cards=CARDS)
    assert (fault.code, fault.span.text) == ("removed-name", "stock")


def test_a_secret_deck_and_move_keep_their_blocks_and_their_secrecy():
    lines = 'secret deck d "D.":\n    card nap: skip me\nsecret move m:\namend move m: do: tie'
    ruleset = stacked(top=lines)
    assert ruleset.dice["d"].secret and ruleset.dice["d"].cards
    assert ruleset.moves["m"].secret and ruleset.moves["m"].effect


def test_faces_cannot_be_made_of_themselves():
    [fault] = faults(top="piece a: one for each n in [p.n for p in pieces]")
    assert fault.code == "recursion"


def test_lists_that_double_at_each_step_are_searched_for_piles_once():
    lets = "".join(f"let a{n + 1} = a{n} + a{n}\n" for n in range(30))
    text = f'extends "cards.rules"\nlet a0 = stock.pieces\n{lets}move m: piece in a30'
    assert "bad-pile" in [fault.code for fault in faults(top=text, cards=CARDS)]


@pytest.mark.parametrize(
    ("change", "summaries"),
    [
        (
            "replace pile hand per player face up",
            [
                "The pile `hand` is now a face-up pile for each player, and was a hand for each "
                "player."
            ],
        ),
        ("replace pile discards", []),
        ("replace secret " + TABLE, ["The kind of piece `hero` is now secret."]),
        ("replace piece hero:\n\tname,cost,copies\n\tAnn,1,2\n\tBob,2,1", []),
        (
            "replace piece hero:\n    name, cost\n    Ann, 1\n    Cy, 2",
            [
                "The kind of piece `hero` loses `Bob/2`, gains `Cy/2` and has 1 of `Ann/1` in "
                "place of 2."
            ],
        ),
    ],
)  # fmt: skip
def test_a_difference_says_what_has_changed(change, summaries):
    texts = {"cards": CARDS + TABLE, "top": f'extends "cards.rules"\n{change}'}
    found = differences(stacked("cards.rules", **texts), stacked(**texts))
    assert [difference.summary for difference in found.declarations] == summaries


def test_the_rules_say_what_is_printed_and_what_is_hidden():
    natures = {entry.name: str(entry.nature) for entry in rulebook(load(EVERY_CARD_WORD)).entries}
    assert natures["domino"] == "2 for each low in 0..1, high in low..1, a set for each player"
    assert natures["guest"] == "3 pieces with name, cost and suit"
    assert (natures["stock"], natures["bid"], natures["shed"]) == ("a face-down pile", "secret", "")


def test_the_source_of_what_is_left_of_a_shared_line_keeps_its_words():
    shared = 'secret piece a "A", b each: one for each n in 1..2\nremove b\n' + TABLE
    texts = [excerpt.text for excerpt in excerpts(rulebook(cards(shared)).entries)]
    assert texts[-2:] == ['secret piece a "A" each: one for each n in 1..2', TABLE.strip()]


def index_of(text):
    return Index("top.rules", Disk({Path("top.rules").resolve(): text}))


def test_faces_and_hands_are_offered_after_a_dot():
    text = CARDS + TABLE + "let f(p: piece) = p."
    offered = {meaning.name for meaning in completions(index_of(text), len(text))[1]}
    assert {"suit", "rank", "cost", "hand", "pile", "face_down"} <= offered
    assert "stock" not in offered


def test_a_table_is_coloured_as_text_whatever_it_holds():
    text = 'players 2\npiece a:\n    if | "for\n    # note\n    me | 2\n'
    found = [(span.text, colour) for span, colour in colours(index_of(text)) if span.line > 2]
    assert found == [('if | "for', "string"), ("# note", "comment"), ("me | 2", "string")]


def test_a_pile_is_compared_with_a_list_as_its_pieces():
    tests = "discards == [card(clubs, 1)], [] == me.hand, discards != [], stock == []"
    lines = ["put card(clubs, 1) on discards", f"found = [{tests}]"]
    found = after(lines, "var found: list of truths, at most 4").variables["found"]
    assert found == (True, True, True, False)


@pytest.mark.parametrize("test", ["none == [1]", "me.hand is []", "none in [[1]]"])
def test_a_single_value_is_not_compared_with_a_list(test):
    [fault] = faults(top=f'extends "cards.rules"\nlet x = {test}', cards=CARDS)
    assert fault.code == "wrong-type"
