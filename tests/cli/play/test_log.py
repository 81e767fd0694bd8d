"""What the log says of each thing that can happen, in small games and in the bundled ones."""

import re
from functools import cache
from random import Random

import pytest
from in_english import plain
from playing import game_of, guided, written

from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.log import Log, by_turns
from rulelang.cli.table.narrator import ending
from rulelang.cli.table.signs import Signs
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.variants.sources import bundled

FIELD = """\
players 3
piece pawn called "hiker": 1 each
piece troll
item star called "gold star"
enum suit: clubs "♣", red_hearts "♥" called "hearts"
board line 1..9:
    at @1: red pawn
    at @2: blue pawn
    at @3: green pawn
    at @9: troll
move act
rule take_turn "Take turns.":
    on turn: play act
let mine = first(me.pieces)
"""
TABLE = """\
players 2
enum box: ones, full_house
move act
rule take_turn "Take turns.":
    on turn: play act
"""


def played(game, *actions):
    match = Match(game, 0)
    for action in actions:
        match.play(action)
    return match


@cache
def whole_game(name):
    return guided(game_of(name), 1)


def passages(match):
    ruleset = match.game.ruleset
    return Log(match, Signs(ruleset, symbols(ruleset))).passages(0)


def turns(match):
    return [plain(turn) for turn in by_turns(passages(match))]


@pytest.fixture
def play(tmp_path):
    def play(text, *actions):
        return played(Game.load(written(tmp_path, text), backend="python"), *actions)

    return play


@pytest.fixture
def told(play):
    """What is told after `red chooses act.`, of a rule with these lines."""

    def told(lines, *actions, game=FIELD, declared=""):
        body = "".join(f"        {line}\n" for line in lines.splitlines())
        text = f'{game}{declared}\nrule it "The rule.":\n    on act:\n{body}'
        return " ".join(turns(play(text, "act", *actions))).removeprefix("red chooses act.").strip()

    return told


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("{me} finds {star} on {mine.tile}, {{twice}", "red finds gold star on 1, {twice}"),
        ("{mine} meets {@9.top}.", "red's hiker meets the troll."),
        ("{@9.top} wakes.", "The troll wakes."),
        ("Trumps: {suit}.", "Trumps: clubs ♣ and hearts ♥."),
        ("{others} have {[n for n in 1..3 if n > 5]}.", "blue and green have none."),
        ("It is {@5.top.owner}, {1 < 2}, {holder(@5)}.", "It is ?, yes, none."),
        ("keep_this [bold]text", "keep_this [bold]text"),
    ],
)
def test_a_say_line_is_told_in_the_games_words(told, line, heard):
    assert told(f'say "{line}"') == heard


def test_a_player_in_a_say_line_goes_by_their_name(play):
    match = play(TABLE + 'rule hello "R.":\n    on setup: say "{me} begins."\n')
    (sentence,) = passages(match)[0].sentences
    assert plain(sentence, {"red": "ann"}) == "ann begins."
    assert [part.player for part in Speaker().inlines(sentence) if part.role] == ["red"]


@pytest.mark.parametrize(
    ("lines", "heard"),
    [
        ("swap mine with @2.top", "red's hiker on 1 and blue's hiker on 2 swap places."),
        ("put @9.top on @8", "The troll goes to 8."),
        ("skip green", "green will miss a turn."),
        ("skip green\nskip green", "green will miss 2 turns."),
        ("finish me", "red finishes in first place."),
        (
            "collect 3 of star\ngive 2 of star to blue\ntake 5 of star from blue",
            "red collects 3 gold stars. red gives 2 gold stars to blue."
            " red takes 2 gold stars from blue.",
        ),
    ],
)
def test_an_effect_is_told_and_then_its_rule(told, lines, heard):
    assert told(lines) == f"{heard} The rule."


def test_a_turn_that_is_missed_at_once_is_told_once(told):
    assert told("skip blue") == "The rule. blue misses a turn."


def test_a_rule_is_quoted_once_and_not_if_it_speaks_for_itself(told):
    assert told("collect star", "act").count("The rule.") == 1
    assert told('collect star\nsay "Lucky!"') == "red collects a gold star. Lucky!"


@pytest.mark.parametrize(
    ("declared", "lines"),
    [
        ("var flag: truth per player quietly", "me.flag = true"),
        ("var n: 0..9 per tile quietly", "@1.n = 4"),
        ("var n: 0..9 per player", "me.n = 0"),
        ("", "mine.kind = pawn"),
        ("", "take star from blue"),
    ],
)
def test_nothing_is_told_of_a_rule_that_did_nothing_to_be_seen(told, declared, lines):
    assert told(lines, declared=declared) == ""


def test_quiet_dice_and_decks_are_not_told(told):
    declared = 'die secret: 1..6 quietly\ndeck pile quietly:\n    card boo "Boo."\ndie pips: 1..6'
    rolls = "secret=5", "pile=boo", "pips=2"
    heard = told("roll secret\ndraw pile\nroll pips", *rolls, declared=declared)
    assert heard == "red chooses act and rolls 2."


@pytest.mark.parametrize(("second", "heard"), [("die", "4 and 1"), ("hit", "4 (die) and 1 (hit)")])
def test_dice_are_named_unless_they_are_called_the_same(told, second, heard):
    declared = f'die a called "die": 1..6\ndie b called "{second}": 1..6'
    assert told('say "Go."\nroll a\nroll b', "a=4", "b=1", declared=declared) == (
        f"Go. red rolls {heard}."
    )


def test_a_die_that_a_rule_changes_is_told_unless_it_is_quiet(told):
    lines = 'say "Go."\nroll pips\npips += 1\npips += 1'
    heard = told(lines, "pips=3", declared='die pips called "die": 1..6')
    assert heard == "Go. red rolls 3. The die now counts as 5. The rule."
    assert told(lines, "pips=3", declared="die pips: 1..6 quietly") == "Go."


def test_a_handful_is_told_with_what_it_now_shows(told):
    lines = 'say "Go."\nroll dice\nsay "Again."\nroll dice keeping [4, 4]\nplay stop'
    declared = "die dice: 1..6, 4 at once\nmove stop"
    heard = told(lines, "dice=1,2,4,4", "dice=3,6", declared=declared)
    assert heard == (
        "Go. red rolls 1, 2, 4 and 4. Again. red rolls 3 and 6, and now has 3, 4, 4 and 6."
    )


def test_a_card_is_told_by_its_text_and_then_what_it_does(told):
    declared = 'deck event:\n    card good_find "Take a star.": collect star'
    heard = told("draw event", "event=good_find", declared=declared)
    assert heard == "red draws a card: “Take a star.” red collects a gold star."


@pytest.mark.parametrize(
    ("line", "action", "heard"),
    [
        ('may go_on "Go on?": say "On."', "yes", "“Go on?” red says yes. On."),
        ('may go_on: say "On."', "no", "red says no to “go on”."),
        ('choose column in 1..3\nsay "On."', "column=3", "red chooses column 3. On."),
        ('choose s in suit\nsay "On."', "red_hearts", "red chooses hearts ♥. On."),
        ('choose p in pieces\nsay "On."', "p=blue/pawn/2", "red chooses blue's hiker on 2. On."),
        ('choose p in pieces\nsay "On."', "p=troll/9", "red chooses the troll on 9. On."),
        ("play keep", "keep kept=2,2,5", "red chooses to keep 2, 2 and 5."),
        ("play dig", "dig pit=4", "red chooses to dig at 4."),
        ("play stomp", "stomp 9-8", "red moves the troll from 9 to 8."),
        ("play keep", "keep kept=none", "red chooses to keep none."),
    ],
)
def test_a_decision_is_told(told, line, action, heard):
    moves = (
        "move keep:\n    with kept among [2, 2, 5]\nmove dig:\n    with pit in tiles\n"
        "move stomp:\n    piece troll\n    steps 1"
    )
    assert told(line, action, declared=moves) == heard


@pytest.mark.parametrize(
    ("declared", "lines", "heard"),
    [
        (
            'var seen called "hoard": list of 1..6, at most 4',
            "add 3 to seen\nadd 1 to seen",
            "The hoard is now 3 and 1.",
        ),
        (
            "var score: 0..50 per player per box",
            "me.score[full_house] = 25",
            "red's score for full house is now 25.",
        ),
        ("var shut: truth per 1..9", "shut[3] = true\nshut[5] = true", "3 and 5 are now shut."),
        (
            "var filled: truth per player per box",
            "me.filled[full_house] = true",
            "red's full house is now filled.",
        ),
    ],
)
def test_lists_and_keyed_variables_are_told(told, declared, lines, heard):
    assert told(lines, game=TABLE, declared=declared) == f"{heard} The rule."


def test_many_values_on_tiles_make_one_sentence(told):
    lines = "@4.depth = 1\n@5.depth = 2\n@6.depth = 1"
    heard = told(lines, declared="var depth: 0..9 per tile")
    assert heard == "Now depth is 1 on 4 and 6, 2 on 5. The rule."


def test_the_ending_gives_the_places(play):
    match = play(FIELD + 'rule it "R.":\n    on act: finish me\n', "act", "act")
    assert plain(ending(match.state)) == "red wins, ahead of blue, then green."
    assert "blue finishes in second place." in turns(match)[-1]


def test_cards_played_for_steps_are_told_once():
    rolls = "pips=3", "walk f7-d8", "pips=1", "walk g6-h6", "pips=1"
    heard = turns(played(game_of("cave"), *rolls, "walk d8-d6 boost=1"))[-1]
    assert heard == "red rolls 1 and moves a dwarf from d8 to d6. red spends a clover card."


def test_a_pin_and_its_end_are_announced():
    moves = "pips=1", "walk f7-f8", "pips=3", "walk g6-f8", "pips=1", "walk f7-e7", "pips=1"
    heard = turns(played(game_of("cave/pin"), *moves, "walk f8-f9"))
    assert heard[1].endswith("from g6 to f8. red's dwarf is pinned on f8!")
    assert heard[3].endswith("from f8 to f9. red's dwarf on f8 is free again.")


def test_each_layer_and_the_golden_shovel_are_announced():
    match = whole_game("moles")
    heard = " ".join(turns(match))
    layers = re.findall(r"The (\w+) layer now lies on top\.", heard)
    assert layers == ["grass", "clay", "sand", "water"]
    assert heard.count("the layer is lifted!") == 3
    assert heard.endswith(f"The golden shovel goes to {match.state.winners[0]}!")


@pytest.mark.parametrize(("pips", "to", "bounces"), [(2, 9, False), (3, 8, True), (5, 6, True)])
def test_a_bounce_is_told(play, pips, to, bounces):
    game = (
        "players 1\npiece pawn\ndie pips: 1..6\nboard line 1..9:\n    at @7: red pawn\n"
        "track way: @1..@9\nmove go:\n    piece pawn\n    steps pips\n    along way\n"
        '    overshoot bounce\nrule r "R.":\n    on turn:\n        roll pips\n        play go\n'
    )
    (heard,) = turns(play(game, f"pips={pips}", f"go 7-{to}"))
    assert heard.endswith("red's pawn bounces back from 9." if bounces else "from 7 to 9.")


@pytest.mark.parametrize(
    ("track", "heard"),
    [
        ("@1..@9", "red's pawn goes as far as 9, and bounces back to 7."),
        ("@6..@9, loop", "red's pawn goes round, and comes back to 7."),
    ],
)
def test_no_piece_moves_from_a_tile_to_the_same(play, track, heard):
    game = (
        f"players 1\npiece pawn\nboard line 1..9:\n    at @7: red pawn\ntrack way: {track}\n"
        "move go:\n    piece pawn\n    steps 4\n    along way\n    overshoot bounce\n"
        'rule r "R.":\n    on turn: play go\n'
    )
    assert turns(play(game, "go 7-7")) == [heard]


def test_after_a_push_on_a_teleport_it_is_said_whose_dwarf_is_carried():
    red_on_g2 = "pips=6", "f7-k8", "pips=1", "g6-g5", "pips=1", "k8-k7"
    heard = turns(played(game_of("cave"), *red_on_g2, "pips=3", "g5-g2"))[-1]
    assert "red's dwarf on g2 is pushed to f7." in heard
    assert heard.endswith("blue's dwarf is carried to b6.")


def test_the_well_says_why_a_player_cannot_move():
    def turn(first, second, *move):
        return f"first_die={first}", f"second_die={second}", *move

    red = turn(3, 6, "advance 0-9"), turn(2, 3, "advance 26-31"), turn(1, 1)
    blue = turn(1, 1, "advance 0-2"), turn(1, 1, "advance 2-4")
    heard = turns(played(game_of("goose"), *red[0], *blue[0], *red[1], *blue[1], *red[2]))
    stuck = "red is stuck in the well, until another player arrives."
    assert heard[2].endswith(stuck)
    assert heard[4] == f"red rolls 1 and 1. {stuck}"


def book_keeping_in(match):
    """The identifiers, unknown values and quiet names that a game's log speaks."""
    ruleset = match.game.ruleset
    sentences = [one for passage in passages(match) for one in passage.sentences]
    assert sentences
    # An author's own sentences may use any word.
    narrated = plain(one for one in sentences if one.key not in ("said", "rule"))
    quiet = [ruleset.called(thing) for thing, look in ruleset.looks.items() if look.quiet]
    found = re.findall(r"\w*_\w*|(?<!\w)\?", plain(sentences))
    return found + [word for word in quiet if re.search(rf"\b{word}\b", narrated)]


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_game_speaks_no_identifier_and_nothing_quiet(name):
    match, chooser = Match(game_of(name), 1), Random(1)
    while len(match.actions) < 50 and (actions := match.state.actions()):
        match.play(chooser.choice(actions))
    assert book_keeping_in(match) == []


@pytest.mark.parametrize("name", ["cave/pin", "moles"])
def test_nor_do_the_founding_games_when_they_are_played_to_the_end(name):
    match = whole_game(name)
    assert match.state.is_over
    assert book_keeping_in(match) == []
