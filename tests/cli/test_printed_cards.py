"""Cards, piles and secrets on paper."""

import re
from collections import Counter
from xml.etree.ElementTree import tostring

import pytest
from pages import assert_is_self_contained, book, having, labels, own, rule, sheets, words

from rulelang.cli.drawing.faces import seen_face
from rulelang.cli.drawing.svg.piles import draw_pile
from rulelang.cli.drawing.symbols import symbols
from rulelang.interpreter.runtime.game import Game
from rulelang.loading import load

LONG = "Until your next turn, <script>nobody</script> may touch you & yours. " * 3
COURT = f"""\
players 2
pile deck face down
pile hand per player
pile played face up
piece card:
    Name | Value | Copies | Text
    Guard </svg> | 1 | 3 | Name a card.
    Maid | 4 | 2 | {LONG}
piece joker "J": 1 shared
move lay:
    piece in me.hand
    to played
rule dealing "Deal two each.":
    on setup:
        put [c for c in pieces if c is joker] on deck
        for p in seats: deal 2 from deck to p.hand
rule laying "Lay a card.":
    on turn:
        play lay
        else: tie
example "A maid":
    given:
        put [c for c in pieces if c.value == 4] on red.hand
    play "lay maid/4"
"""
MARSHALS = """\
players 2
pile box per player face down
piece soldier each: one for each rank in 1..2
board squares:
    map:
        | . . . .
rule placing "Lay them face down.":
    on setup:
        for t in tiles: deal from (red if t.file < 3 else blue).box to t face down
rule ending "That is all.":
    on turn: tie
"""


def sides(sheet, side):
    """Where on its sheet each front or back lies, with its drawing."""
    placed = (each for each in sheet[0][-1] if having(each, side))
    spots = ((re.findall(r"[-\d.]+", each.get("transform")), each[0]) for each in placed)
    return [((float(x), float(y)), drawing) for (x, y, *_), drawing in spots]


def printed(root, side):
    return [drawing for s in sheets(root, "to fold") for _, drawing in sides(s, side)]


def heaps(element):
    """The name of each pile that is drawn, with the signs on each of its cards that are seen."""
    return [
        (words(heap[-1]), ["".join(labels(front)) for front in having(heap, "front")])
        for heap in having(element, "heap")
    ]


@pytest.mark.parametrize(
    ("root", "count"),
    [
        (lambda: book("crazy_eights"), 52),
        (lambda: book("dominoes"), 28),
        (lambda: book("memory"), 16),
        (lambda: book("ludo/cards"), 36),
        (lambda: own(COURT, "letter"), 6),
    ],
)
def test_each_card_meets_a_back_when_its_sheet_is_folded_and_the_backs_are_alike(root, count):
    root = root()
    assert len(printed(root, "front")) == count
    assert Counter(map(tostring, printed(root, "back"))).most_common()[0][1] == count
    for sheet in sheets(root, "to fold"):
        _, _, width, height = map(float, sheet[0].get("viewbox").split())
        fold = float(re.match(r"M([\d.]+)", having(sheet, "fold")[0].get("d"))[1])
        assert fold == pytest.approx(width / 2, abs=0.1)
        for ((x, y), _), (back, _) in zip(sides(sheet, "front"), sides(sheet, "back"), strict=True):
            assert back == pytest.approx((2 * fold - x, y), abs=0.21)
        for cut in having(sheet, "cut"):
            x, y, across, down = (float(cut.get(key)) for key in ("x", "y", "width", "height"))
            assert x >= 0 and x + across < fold and y + down < height - 9


def test_the_fronts_show_every_face():
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    cards = [next(card.iter("text")).text for card in printed(book("crazy_eights"), "front")]
    assert cards == [rank + suit for suit in "♣♦♥♠" for rank in ranks]
    pips = [
        tuple(sum((float(p.get("cy")) > 0) == low for p in having(d, "pip")) for low in (0, 1))
        for d in printed(book("dominoes"), "front")
    ]
    assert pips == [(low, high) for low in range(7) for high in range(low, 7)]
    tiles = labels(sheets(book("memory"), "to fold"))
    assert (tiles["★"], tiles["star"], tiles["note"]) == (2, 2, 2)


def test_cards_that_stay_off_the_board_are_no_tiles():
    def shape(name):
        cut = having(sheets(book(name), "to fold"), "cut")[0]
        return sorted(round(float(cut.get(key))) for key in ("width", "height"))

    assert (shape("ludo/cards"), shape("memory"), shape("dominoes")) == (
        [42, 59],
        [37, 37],
        [22, 44],
    )


def test_a_card_from_a_table_has_its_whole_text_which_stays_text():
    root = own(COURT)
    assert_is_self_contained(root)
    texts = [" ".join(t.text for t in card.iter("text")) for card in printed(root, "front")]
    guard, maid = "Guard </svg> 1 value Name a card.", f"Maid 4 value {LONG.strip()}"
    assert texts == [guard] * 3 + [maid] * 2 + ["J J J joker"]
    assert having(sheets(root, "to fold"), "cut")[0].get("height") == "63"
    rows = [[words(cell) for cell in row] for row in root.iter("tr")]
    assert rows[:2] == [
        ["Name", "Value", "Text", "How many"],
        ["Guard </svg>", "1", "Name a card.", "3"],
    ]
    assert words(rule(root, "Lay a card").find("figure/figcaption")).endswith("the Maid 4.")


def test_the_back_of_a_piece_on_the_board_shows_whose_it_is_and_no_more():
    root = own(MARSHALS)
    assert ["".join(labels(back)) for back in printed(root, "back")] == ["R", "R", "B", "B"]
    (overview,) = having(root, "overview")
    assert (len(having(overview, "back")), having(overview, "front")) == (4, [])


def test_cards_that_are_never_hidden_have_no_backs():
    root = own("players 2\npile heap\npiece card: one for each a in 1..2, b in 1..2 if a <= b\n")
    assert (len(having(sheets(root, "to cut out"), "front")), having(root, "back")) == (3, [])
    assert "Only 3 of the combinations" in words(root)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("crazy_eights", "Stock. A pile that lies face down, and nobody may look at."),
        ("crazy_eights", "Hand. Each player has their own, and only they may look at it."),
        ("crazy_eights", "Suit: clubs ♣, diamonds ♦, hearts ♥, spades ♠."),
        ("dominoes", "There is one for each pair of numbers from 0 to 6."),
        ("memory", "Nobody may look at what lies face down on the board"),
        ("battleship", "submarine and destroyer. Only their owner knows where they are"),
        ("battleship", "Place. The others learn that you make this move, but not how."),
        ("liars_dice", "5 ordinary diceFor each player, and a cup"),
        ("rock_paper_scissors", "Throw. Everybody decides at the same time"),
    ],
)
def test_the_rulebook_says_what_there_is_and_who_sees_it(name, sentence):
    assert sentence in words(book(name))


def test_a_game_without_secrets_has_no_word_of_them():
    assert not re.search("Who sees|Piles|hidden", words(book("ludo").find("body")))


def test_the_table_is_laid_out_as_the_first_player_sees_it():
    (table,) = having(book("crazy_eights"), "laid-out")
    seen = {name: len(cards) for name, cards in heaps(table) if cards}
    assert seen == {"Discards": 1, "Red’s hand": 5}
    assert labels(having(table, "heap")[0]) == {"31": 1}


def test_a_refused_card_is_crossed_out_beside_what_it_had_to_match():
    matching = rule(book("crazy_eights"), "must follow the suit")
    (_, discards), (_, hand) = heaps(matching)
    assert (discards[-1], "♠2" in hand, len(having(matching, "cross"))) == ("♥K", True, 1)
    assert re.search("Suit to follow: hearts ♥. Red may not lay the ♠2", words(matching))


def test_a_draw_and_its_deal_are_one_picture():
    refilling = rule(book("crazy_eights"), "under the top card")
    before, after = (dict(heaps(row)) for row in having(refilling, "spread"))
    assert set(after["Red’s hand"]) - set(before["Red’s hand"]) == {"♠K"}
    assert len(after["Discards"]) == 1


def test_a_card_that_is_turned_up_and_down_again_is_seen_in_between():
    before, after = rule(book("memory"), "Turning back").findall(".//svg")
    assert ["".join(labels(front)) for front in having(before, "front")] == ["★", "♥"]
    assert (len(having(after, "back")), having(after, "front")) == (16, [])


def test_secret_dice_and_choices_made_together_are_pictured():
    counting = rule(book("liars_dice"), "all show their dice")
    assert [[die.get("aria-label") for die in h.iter("svg")] for h in having(counting, "heap")] == [
        list("13346"),
        list("22355"),
    ]
    winning = rule(book("rock_paper_scissors"), "Rock blunts")
    assert [set(labels(svg)) & {"R", "B"} for svg in winning.iter("svg")] == [{"R"}, {"B"}]


def test_each_player_gets_a_board_for_their_secret_pieces():
    red, blue = having(book("battleship"), "sheet")
    assert blue[0].get("aria-label") == "Battleship: Blue’s secret board"
    advice = " ".join(text.text for text in red.iter("text"))
    assert "A for carrier (5)" in advice and "○ for miss, ✕ for hit" in advice
    assert (len(having(red, "tile")), having(red, "piece")) == (200, [])
    assert labels(rule(book("battleship"), "is sunk, and is shown"))["✕"] > 3


def test_open_pieces_keep_their_board_and_secret_scores_are_kept_apart():
    root = own(
        "extends tictactoe\nsecret piece spy: 1 each\n"
        "secret var plan: truth per player per 1..3\nsecret var purse: 0..9 per player\n"
    )
    counts = [len(sheets(root, title)) for title in ("the board", "secret board", "plan", "strip")]
    assert counts == [1, 2, 2, 1]
    assert [bool(labels(sheet)["Red"]) for sheet in sheets(root, "plan")] == [True, False]


def test_a_hand_is_drawn_from_what_is_seen_of_it_and_keeps_its_marked_cards():
    ruleset = load("crazy_eights")
    state, signs = Game(ruleset, backend="python").start(), symbols(ruleset)

    def drawn(position):
        faces = [seen_face(ruleset, signs, piece) for piece in position.piles["stock"]]
        return draw_pile(signs, faces, "hand", "card", {0: "notable"}).drawing

    hidden, shown = drawn(state.view("red")), drawn(state.position)
    assert (labels(hidden), len(having(hidden, "back"))) == ({"52": 1}, 13)
    assert (labels(having(shown, "front")[0]), len(having(shown, "ring"))) == ({"♣": 2, "A": 1}, 1)
