import errno
import os
import re
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner
from pages import (
    assert_is_self_contained,
    book,
    having,
    labels,
    made,
    own,
    parsed,
    rule,
    sheets,
    words,
)

from rulelang.cli.drawing.colours import solid
from rulelang.cli.main import cli
from rulelang.cli.rulebook.page import page
from rulelang.describing.rulebook import rulebook
from rulelang.diagnostics import RulesetError
from rulelang.loading import load
from rulelang.variants.sources import bundled

PRINTABLE = {"a4": (190, 273), "letter": (195.9, 255.4)}

FOREIGN = """\
game "Гонка </title><script>alert('x')</script> 🐉"
about "Първият </style> & последният."
players 2..3 of Иван, Ирина, мара
tile път
tile дракон "🐉"
tile лош "<"
piece кон "&": 2 each
item монета "'"
die зар: 1..8
var цел: tile per tile
board links:
    link @a, @b, @c, @край, @a
    at @b: дракон
    at @c: лош, цел = @a
let зона = [@a, @b] "Зона <b onclick='x'>. (Ruling)"
move ход:
    piece кон
    steps 1
rule начало "Всички започват на a.":
    on setup:
        for p in pieces: put p on @a
rule редът "Хвърли </svg><img src=x> и мести.":
    on turn:
        roll зар
        play ход
rule плячка "Драконът дава монета.":
    on landing if tile is дракон: collect монета
example "<iframe src=x> Драконът":
    play "зар=7", "ход a-b"
"""

FAIR = """\
game "The fair"
about "Fill the sheet.", from age 7, 15..20 minutes
kit "Sharpen a <pencil>."
players 2 of red called "fox", blue
enum box: low called "small change", high
item ticket called "raffle ticket" coloured pink: 4
piece cart: 1 each
die dice: 1..3, 3 at once
die secret quietly "A secret die.": 1..7
deck luck called "lucky dip":
    card trade "Trade <b>places</b> with your rival. (Ruling)", 2 copies:
        swap mine with first(rival.pieces)
    card spare "Never printed.", 0 copies
var points: 0..9 per player per box
var shut: truth per 1..3
var throws quietly "A secret count.": 0..9 per player
var trail: list of tiles, at most 9
show "Total" sum(me.points)
board squares:
    map:
        | . . .
    at @a1: red cart
    at @c1: blue cart
let mine = first(me.pieces)
move keep:
    with kept among dice
    do: roll dice keeping kept
rule throwing called "the throw" "Throw, and throw some again.":
    on turn:
        roll dice
        play keep
        me.points[low] = sum(dice)
rule greed "Keep as much as you can.":
    require most me.throws
rule no_crowd "Never crowd the middle.":
    block afterwards if count(@b1.pieces) > 1
rule dipping "You may then try your luck.":
    on keep:
        may dip "Try your luck?": draw luck
rule trading "After a card, send your cart anywhere.":
    on draw luck:
        choose spot in tiles
        put mine on spot
        collect ticket
        give ticket to rival
example "Luck":
    given:
        only red cart on @b1, blue cart on @c1
    play "dice=1,2,3", "keep kept=2,3", "dice=3", "yes", "trade", "a1"
"""


def board_parts(root):
    """Each printed part of a board: its window, and the millimetres to a unit of the drawing."""
    for sheet in having(root, "sheet"):
        for part in sheet[0].findall(".//svg"):
            x, y, width, height = map(float, part.get("viewbox").split())
            yield (x, y, width, height), float(part.get("width")) / width


def run(*args):
    return CliRunner().invoke(cli, ["rules", *args], catch_exceptions=False)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_ruleset_has_a_whole_page(name):
    root, ruleset = made(name)
    sentences = [s for e in rulebook(ruleset).entries if not e.is_quiet for s in e.sentences]
    text = words(root.find("body/main"))
    assert [s.text for s in sentences if s.text not in text] == []
    assert "(Ruling)" not in text

    listed = [words(item) for rulings in having(root, "rulings") for item in rulings]
    for sentence in sentences:
        assert any(item.endswith(sentence.text) for item in listed) == sentence.is_ruling

    rules = having(root, "rule")
    assert sum(r.find(".//svg") is not None for r in rules) > len(rules) / 2
    assert bool(having(root, "changes")) == (len(ruleset.bundle.texts) > 1)
    assert all(scale * 100 >= 18.99 for _, scale in board_parts(root))
    kinds = ruleset.piece_kinds
    is_all_secret = bool(kinds) and all(kind.secret for kind in kinds)
    assert any(board_parts(root)) == bool(ruleset.grid.names and not is_all_secret)
    assert_is_self_contained(root)


@pytest.mark.parametrize(
    ("name", "sentence", "caption", "marks"),
    [
        (
            "cave",
            "Landing on a rival pushes",
            "Blue’s dwarf on f9 is pushed to g6.",
            {"move", "effect"},
        ),
        ("cave", "gem of another colour", "may not walk from d9 to d10.", {"refused", "cross"}),
        ("cave", "Clover cards are played", "Each clover card adds a step.", {"move"}),
        ("cave/pin", "A teleport carries", "dwarf is carried to k7.", {"move", "effect"}),
        ("moles", "Moles outside the holes", "c2 and d2 leave the game.", {"gone"}),
        ("goose", "any other occupied field", "Red rolls 3 and 4. Red has no legal", {"ring"}),
        ("pig", "You win as soon as", "Red wins. (With goal set to 10.)", {"die"}),
    ],
)
def test_a_rule_stands_beside_the_picture_of_its_example(name, sentence, caption, marks):
    found = rule(book(name), sentence)
    assert caption in words(found.find("figure/figcaption"))
    assert {mark for mark in marks if having(found, mark)} == marks


def test_the_caves_page_says_and_shows_how_a_dwarf_steps():
    root = book("cave")
    assert "A step goes up, down or sideways." in words(root)
    assert "the top one is your last gem" in words(root)
    for sentence, steps, length in (("Roll the die", 3, 100), ("From a diagonal", 2, 141)):
        figure = rule(root, sentence)
        beads = [complex(float(c.get("cx")), float(c.get("cy"))) for c in having(figure, "step")]
        (shaft,) = having(having(figure, "move")[0], "shaft")
        first, *bends, last = [
            complex(float(x), float(y)) for x, y in re.findall(r"([\d.]+) ([\d.]+)", shaft.get("d"))
        ]
        assert bends == beads and len(beads) == steps - 1
        ends = (complex(round(end.real, -2), round(end.imag, -2)) for end in (first, last))
        way = [next(ends), *beads, next(ends)]
        assert {round(abs(a - b)) for a, b in pairwise(way)} == {length}


def test_a_caption_tells_what_its_rule_is_about_and_no_more():
    assert "The board is now grass, turned to 1." in words(book("moles"))
    assert "Red’s turn ends." in words(rule(book("ludo/third_six"), "third six"))
    assert "Red rolls raven. The raven goes to step4." in words(book("orchard"))


@pytest.fixture(scope="module")
def fair():
    return own(FAIR)


def test_the_rulebook_has_the_games_own_words_and_nothing_that_is_quiet(fair):
    text = words(fair.find("body/main"))
    assert "For 2 players. From age 7. About 15 to 20 minutes. The order of play is Fox" in text
    assert "Raffle ticket4" in text and "Dice3 dice" in text
    assert words(having(fair, "deck")[0]) == (
        "Lucky dipTrade. Trade <b>places</b> with your rival. 2 copies"
    )
    assert words(having(fair, "rulings")[0]).endswith("places</b> with your rival.")
    assert "(Ruling)" not in words(having(fair, "kit")[0])
    assert "Making the kitSharpen a <pencil>." in text
    assert not re.search("secret|throws|Never printed|Red", words(fair.find("body")))


def test_rules_that_look_ahead_or_follow_a_roll_have_their_chapters(fair):
    chapters = {
        words(section[0]): [words(heading) for heading in section.findall("div/div/h3")]
        for section in fair.iter("section")
    }
    assert chapters["Your turn"] == ["The throw", "Greed", "Trading"]
    assert chapters["Rules of play"] == ["No crowd", "Dipping"]


def test_questions_handfuls_and_cards_are_pictured(fair):
    def shown(sentence):
        return [svg.get("aria-label") for svg in rule(fair, sentence).findall(".//figcaption//svg")]

    assert shown("try your luck") == ["2", "3", "3", "trade"]
    assert "Fox rolls 2, 3 and 3. Fox draws a card: “Trade <b>" in words(
        rule(fair, "try your luck")
    )
    assert shown("After a card") == ["2", "3", "3", "trade", "raffle ticket", "raffle ticket"]
    trading = rule(fair, "After a card")
    assert (len(having(trading, "effect")), len(having(trading, "ring"))) == (3, 1)


def test_the_kit_has_cards_with_text_a_cube_for_each_die_and_score_sheets(fair):
    cut = sheets(fair, "to cut out")
    assert (labels(cut)["lucky dip"], len(having(cut, "fold"))) == (2, 3 * 6)
    assert "Trade <b>places</b> with your rival." in " ".join(t.text for t in cut.iter("text"))
    points, shut = sheets(fair, "points"), sheets(fair, "shut")
    assert {"Small change", "High", "Total", "Fox", "Blue"} < labels(points).keys()
    assert not having(points, "tick")
    assert len(having(shut, "tick")) == 4 * 3 * labels(shut)["1"] > 0
    assert len(having(fair, "sheet")) == 3 + len(cut)


def test_an_option_is_told_with_what_it_can_be():
    root = own("extends pig\noption top_prize in [2, 5] = 5\n")
    assert "Goal: 100 (it can be 1 to 1000). The points" in words(root)
    assert "Top prize: 5 (it can be 2, 5)." in words(root)


def test_a_rule_without_an_example_is_drawn_from_play_or_not_at_all():
    root = own(
        'extends tictactoe\nrule no_corner "Keep off a1.":\n    block landing if tile == @a1\n'
        'rule never "Nobody gets here.":\n    on landing if count(pieces) > 50: tie\n'
    )
    assert "may not place on a1" in words(rule(root, "Keep off a1."))
    assert rule(root, "Nobody gets here.").find("figure") is None


def test_a_variant_marks_what_differs_from_its_parent():
    root = book("cave/pairs")
    (changes,) = having(root, "changes")
    assert words(changes[0]) == "What differs from The Dwarves' Cave"
    assert words(having(rule(root, "never leaves again"), "changed")[0]) == "New"
    winning = rule(root, "bring all your dwarves home")
    assert words(having(winning, "changed")[0]) == "Changed"
    assert "Before: Land on your start tile" in words(winning)
    assert not having(rule(root, "Landing on a clover"), "changed")

    pin = book("cave/pin")
    assert "Landing on a rival pushes" in words(having(pin, "changes")[0].find(".//s"))
    assert not having(rule(pin, "never leaves again"), "changed")


def test_a_stack_differs_from_its_first_part():
    (changes,) = having(book("cave/pin+cave/small"), "changes")
    assert words(changes[0]).endswith("pinning")
    assert "The board is different." in words(changes)
    assert "pinned" not in words(changes)


def test_repainted_tiles_are_ringed():
    root = own("extends tictactoe\namend board:\n    at @a2, @c3: owner = red\n")
    assert len(having(having(root, "overview")[0], "ring")) == 2


def test_a_parent_is_found_beside_its_child():
    Path("games").mkdir()
    Path("games/a+b.rules").write_text('game "Mine"\nextends pig\n', encoding="utf-8")
    Path("games/c.rules").write_text('extends "a+b.rules"\nset goal = 40\n', encoding="utf-8")
    (changes,) = having(book(str(Path("games/c.rules"))), "changes")
    assert words(changes[0]) == "What differs from Mine"
    assert "is now 40, and was 100" in words(changes)


def test_parents_that_only_their_child_reconciles():
    for name, goal in (("a", 20), ("b", 30)):
        text = f'game "{name}"\nextends pig\nset goal = {goal}\n'
        Path(f"{name}.rules").write_text(text, encoding="utf-8")
    (changes,) = having(own('extends "a.rules", "b.rules"\nset goal = 40\n'), "changes")
    assert "is now 40, and was 20" in words(changes)


def test_the_kit_has_enough_for_any_number_of_players():
    moles = sheets(book("moles"), "to cut out")
    discs = 6
    assert [labels(moles)[letter] - discs for letter in "RBGY"] == [10, 10, 10, 10]
    assert "Mole10 each" in words(book("moles"))
    assert labels(moles)["disc"] == 4 * discs
    assert all(len(sheets(book("moles"), layer)) == 1 for layer in ("grass", "clay", "water"))

    cave = labels(sheets(book("cave/pairs"), "to cut out"))
    assert (cave["clover card"], cave["heart"], cave["Y"]) == (16, 4, 2 + 4)


def test_the_moles_kit_has_the_shovel_and_says_how_to_set_it_all_up():
    root = book("moles")
    (shovel,) = [text for text in sheets(root, "to cut out").iter("text") if text.text == "♠"]
    assert shovel.get("fill") == solid("gold")
    stacking, _, shuffling, hiding = root.find(".//ol")
    assert "Stack the layers with the water at the bottom" in words(stacking)
    assert "shuffles their discs" in words(shuffling)
    assert "golden shovel" in words(hiding) and labels(hiding) == {"♠": 1}


def test_a_prop_needs_a_glyph():
    with pytest.raises(RulesetError, match="too long for a glyph"):
        own('extends pig\nkit "Cut it out." with "a prize"\n')


def test_pieces_that_change_have_two_sides():
    reversi = labels(sheets(book("reversi"), "to cut out"))
    assert (reversi["R"], reversi["B"]) == (64, 64)
    assert labels(sheets(book("draughts"), "to cut out"))["♛"] == 24


def test_a_kind_that_a_piece_may_choose_to_become_has_spares():
    chess = labels(sheets(book("chess"), "to cut out"))
    assert [chess[glyph] // 2 for glyph in "♚♛♜♟"] == [1, 1 + 2, 2 + 2, 8]
    assert "Queen1 each, and 2 spare" in words(book("chess"))


def test_a_list_that_each_player_begins_with_is_a_sheet_to_tick_off():
    assert set("123456789") < labels(having(book("shut_the_box"), "kit")[0]).keys()


def test_only_unusual_dice_are_printed_and_with_their_odds():
    assert not having(sheets(book("ludo"), "to cut out"), "die")
    ur = labels(sheets(book("ur"), "to cut out"))
    assert [ur[face] for face in "01234"] == [1, 4, 6, 4, 1]
    orchard = sheets(book("orchard"), "to cut out")
    assert (len(having(orchard, "fold")), labels(orchard)["raven"]) == (6, 1)


def test_the_board_shows_owners_areas_and_where_tiles_lead():
    cave = sheets(book("cave/small"), "the board")
    assert (labels(cave)["R"], labels(cave)["→ h5"], len(having(cave, "area"))) == (5, 1, 1)
    (snakes,) = having(book("snakes"), "overview")
    assert (len(having(snakes, "way-up")), len(having(snakes, "way-down"))) == (9, 10)


@pytest.mark.parametrize("paper", PRINTABLE)
def test_a_large_board_is_split_over_sheets_that_fit_and_meet(paper):
    rows = "".join(f"        | {'. ' * 30}\n" for _ in range(25))
    text = f"players 2\nboard squares:\n    map:\n{rows}"
    Path("big.rules").write_text(text, encoding="utf-8")
    root = parsed(page(load("big.rules"), paper).html)
    for sheet in having(root, "sheet"):
        _, _, width, height = map(float, sheet[0].get("viewbox").split())
        assert sheet[0].get("width") == f"{width:.1f}mm"
        assert width <= PRINTABLE[paper][0] and height <= PRINTABLE[paper][1]
    parts = list(board_parts(root))
    for (_, _, width, height), scale in parts:
        assert scale * 100 >= 19
        assert min(width, height) * scale <= PRINTABLE[paper][0]
        assert max(width, height) * scale <= PRINTABLE[paper][1]
    for corner in (complex(100 * x, 100 * y) - (49 + 49j) for x in range(30) for y in range(25)):
        whole = [
            x <= corner.real <= x + width - 98 and y <= corner.imag <= y + height - 98
            for (x, y, width, height), _ in parts
        ]
        assert sum(whole) == 1


def test_whatever_a_ruleset_says_stays_text():
    root = own(FOREIGN)
    assert_is_self_contained(root)
    title = "Гонка </title><script>alert('x')</script> 🐉"
    assert words(root.find("head/title")) == words(root.find(".//h1")) == title
    assert "<iframe src=x> Драконът" in words(root.find("body"))
    assert "Хвърли </svg><img src=x> и мести." in words(root.find("body"))
    assert root.find("head/style").text == book("pig").find("head/style").text
    kit = labels(having(root, "kit")[0])
    assert (kit["&"], kit["<"], kit["🐉"], kit["край"]) == (6, 1, 1, 1)
    assert [kit[letter] for letter in "ИРМ"] == [2, 2, 2]


def test_the_command_replaces_the_page_with_the_same_bytes_each_time():
    Path("ur.html").write_text("old", encoding="utf-8")
    result = run("ur", "--html", "ur.html", "--paper", "Letter")
    assert result.stdout == "Wrote ur.html: the rulebook and a print kit of 2 sheets, for Letter.\n"
    assert Path("ur.html").read_bytes() == page(load("ur"), "letter").html.encode("utf-8")
    assert b"size: 215.9mm 279.4mm" in Path("ur.html").read_bytes()
    assert list(Path().iterdir()) == [Path("ur.html")]


def test_a_failing_example_is_named_and_not_drawn():
    text = 'extends pig\nexample "Holding is wrong":\n    play "hold"\n    expect red.score == 1\n'
    Path("own.rules").write_text(text, encoding="utf-8")
    result = run("own.rules", "--html", "own.html")
    assert result.exit_code == 0
    assert "“Holding is wrong” fails" in result.stderr
    assert "Holding is wrong" not in Path("own.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--html", "mine.rules"], "never overwritten"),
        (["--html", "MINE.Rules"], "never overwritten"),
        (["--html", "."], "not a plain file"),
        (["--html", "nowhere/a.html"], "no folder `nowhere`"),
        (["--html", "a.html", "--json"], "cannot be combined"),
        (["--html", "a.html", "--paper", "a3"], "a3"),
        (["--paper", "letter"], "needs `--html FILE`"),
    ],
)
def test_wrong_calls_write_nothing(args, cause):
    Path("mine.rules").write_text("extends pig\n", encoding="utf-8")
    result = run("mine.rules", *args)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert {p.name: p.read_text("utf-8") for p in Path().iterdir()} == {
        "mine.rules": "extends pig\n"
    }


def test_a_link_to_a_ruleset_is_not_overwritten():
    Path("mine.rules").write_text("extends pig\n", encoding="utf-8")
    try:
        Path("page.html").symlink_to("mine.rules")
    except OSError:
        pytest.skip("This system does not let us make links.")
    assert run("pig", "--html", "page.html").exit_code == 2
    assert Path("page.html").read_text(encoding="utf-8") == "extends pig\n"


def test_a_failure_keeps_the_old_page(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("old.html").write_text("old", encoding="utf-8")
    assert run("no_such_game", "--html", "old.html").exit_code == 1
    monkeypatch.setattr(os, "fsync", full)
    result = run("pig", "--html", "old.html")
    assert (result.exit_code, result.stderr) == (1, "Error: old.html: No space left on device.\n")
    assert {p.name: p.read_text("utf-8") for p in Path().iterdir()} == {"old.html": "old"}
