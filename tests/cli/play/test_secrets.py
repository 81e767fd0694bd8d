"""A table with secrets: what each seat is shown and told, and how the screen changes hands."""

import json
from random import Random

import attrs
import pytest
from in_english import plain
from playing import game_of, written
from reference.trials import generated_cards, loaded

from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.diagnostics import RulesetError
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Seat, Setting

CARDS = """\
players 2
enum suit: hearts "♥", spades "♠"
piece card: one for each suit in suit, rank in 1..4
pile stock face down
pile discards face up
pile hand per player
secret var bet: 0..9 per player
move act
rule dealing "Deal.":
    on setup:
        for p in seats: deal 2 from stock to p.hand
rule take_turn "Take turns.":
    on turn: play act
"""
DEAL = "stock=hearts/1", "stock=hearts/2", "stock=spades/3", "stock=spades/4"
CUPS = "cup=1,2,3,4,5", "cup=2,2,3,5,6"
FLEET = [f"place a{rank} way=east" for rank in range(1, 6)]


def table_of(game, *actions, takers=(), seed=1, auto=False):
    """It stops where a person is asked. With the seed 1, red holds ♣3 ♣4 ♣5 ♦4 ♥8 ♥10 ♠8."""
    game = game_of(game, len(takers) or 2) if isinstance(game, str) else game
    seats = tuple(map(Seat, game.players, takers or ["human"] * len(game.players)))
    table = Table(Match(game, seed), Setting(seats, repeatable=True), auto=auto)
    for action in actions:
        table.play(action)
    return settled(table)


def settled(table):
    while not (table.is_finished or table.waits_for_person):
        table.advance()
    return table


def log(table, seat):
    return [plain(turn) for turn in SeatView(table, seat).scene().log]


def faces(scene, pile):
    (cards,) = (one.cards for one in scene.piles if one.name == pile)
    return [None if card.face.is_back else card.face.glyph for card in cards]


def labels(view):
    return [plain(button.label) for button in view.scene().question.buttons]


@pytest.fixture
def cards(home):
    def cards(lines, declared=""):
        body = "".join(f"        {line}\n" for line in lines.splitlines())
        text = f'{CARDS}{declared}\nrule it "It.":\n    on act:\n{body}'
        return Game.load(written(home, text), backend="python")

    return cards


def test_a_deal_is_one_paragraph_and_names_only_the_seat_s_own_cards():
    table = table_of("crazy_eights")
    (red,), (blue,), (watcher,) = (log(table, seat) for seat in ("red", "blue", None))
    assert red.startswith("You are dealt ♣3, ♣4, ♣5, ♦4, ♥8, ♥10 and ♠8. blue is dealt 7 cards. ")
    assert blue.startswith("red is dealt 7 cards. You are dealt ♣6, ♦5, ")
    assert watcher.startswith("red and blue are dealt 7 cards each. The ♦A is turned up on the ")


def test_a_hand_is_backs_to_all_but_its_owner_until_the_game_is_over(cards):
    table = table_of(cards("win me"), *DEAL)
    red, watcher = SeatView(table, "red"), SeatView(table, None)
    assert faces(red.scene(), "red.hand") == ["♥1", "♥2"]
    assert faces(red.scene(), "blue.hand") == faces(watcher.scene(), "red.hand") == [None, None]
    assert not watcher.scene().question and "seed" not in json.dumps(attrs.asdict(red.scene()))
    red.enter("act")
    assert faces(watcher.scene(), "blue.hand") == ["♠3", "♠4"]
    assert plain(watcher.scene().outcome.seed) == "The seed was 1."
    assert faces(watcher.scene(4), "blue.hand") == [None, None]


def test_every_cup_is_shown_at_the_end_and_only_the_own_one_before(cards):
    declared = (
        "secret die cup: 1..6, 2 at once\nsecret var kept: list of 1..6, at most 2 per player"
    )
    game = cards("roll cup\nme.kept = cup\nif me == blue: win me", declared)
    table = table_of(game, *DEAL, "act", "cup=2,5")

    def pips(seat):
        return [die.pips for tray in SeatView(table, seat).scene().trays for die in tray.dice]

    assert (pips("red"), pips("blue"), pips(None)) == ([2, 5], [], [])
    table.play("act")
    table.play("cup=1,6")
    assert pips(None) == [2, 5, 1, 6]


@pytest.mark.parametrize(
    ("lines", "red", "watcher"),
    [
        ("deal from stock to me.hand", "red draws the ♠1.", "red draws a card."),
        ("reveal rival.hand to me", "blue shows ♠3 and ♠4 to red.", "blue shows 2 cards to red."),
        ("put hand on rival.hand", "blue gets ♥1 and ♥2 from red.", "blue gets 2 cards from red."),
        ("me.bet = 7", "red's bet is now 7.", ""),
        (
            "me.bet = 7\nreveal me.bet to rival",
            "red's bet is now 7. red shows their bet to blue: 7.",
            "red shows their bet to blue.",
        ),
        (
            "for c in hand:\n    put c on stock\n    collect star",
            "The ♥2 goes into the stock. red collects a star."
            " The ♥1 goes into the stock. red collects a star.",
            " ".join(["A card goes into the stock. red collects a star."] * 2),
        ),
    ],
)
def test_what_a_rule_does_in_secret_is_told_to_each_as_far_as_they_see_it(
    cards, lines, red, watcher
):
    table = table_of(
        cards(lines, "item star"), *DEAL, "act", *["stock=spades/1"] * ("deal" in lines)
    )
    for seat, heard in (("red", red), (None, watcher)):
        told = log(table, seat)[-1].removeprefix("red chooses act.").removesuffix("It.")
        assert told.strip() == heard


def test_a_card_that_is_dealt_from_a_player_s_pile_is_told_with_whose_it_was(cards):
    lines = "deal from rival.hand to me.hand\ndeal from me.hand to me.shown\nme.tricks += 1"
    game = cards(lines, "pile shown per player face up\nvar tricks: 0..9 per player")
    table = table_of(game, *DEAL, "act", "hand=spades/3", "hand=hearts/1")
    assert "red draws the ♠3 from blue." in log(table, "blue")[-1]
    assert "red draws a card from blue." in log(table, None)[-1]
    assert "red turns up the ♥1. Tricks for red: 1." in log(table, None)[-1]


def test_liar_s_dice_is_told_as_it_is_spoken():
    assert log(table_of("liars_dice", *CUPS, "bid many=3 face=2", "call"), "blue")[:2] == [
        "red rolls 5 dice in secret. blue rolls 2, 2, 3, 5 and 6."
        " red bids that 3 or more of the dice show 2.",
        "blue calls red a liar! red shows their dice: 1, 2, 3, 4 and 5."
        " blue shows their dice: 2, 2, 3, 5 and 6. Dice that show 2 or are wild: 4. The bid was 3."
        " Dice left for blue: 4. A true bid costs the caller a die, and a false one the bidder."
        " The round ends.",
    ]


def test_a_fleet_is_hidden_in_a_paragraph_of_its_own():
    table = table_of("battleship", *FLEET)
    red, blue = log(table, "red"), log(table, "blue")
    assert "red puts a destroyer on a5 and b5." in red[0] and "a5" not in blue[0]
    assert blue[0].startswith("red hides the carrier, 5 squares long. red hides the battleship, ")
    assert red[1:] == blue[1:] == ["blue hides the carrier, 5 squares long."]
    tiles = [SeatView(table, seat).scene().board.tiles.values() for seat in ("red", "blue", None)]
    assert [sum(bool(tile.stack) for tile in seen) for seen in tiles] == [17, 0, 0]


def test_a_choice_made_together_is_told_only_when_all_have_chosen():
    table = table_of("rock_paper_scissors", "throw rock")
    assert log(table, "blue") == ["red has chosen."]
    table.play("throw paper")
    assert "blue has chosen. red plays rock ●. blue plays paper ▤." in log(table, None)[0]


def test_a_card_that_is_laid_and_the_one_that_is_drawn_make_one_sentence():
    table = table_of("ludo/cards")
    SeatView(table, "red").enter("5")
    assert log(settled(table), "red")[1].startswith("red lays the 5 and draws the 3. ")
    assert log(table, "blue")[1].startswith("red lays the 5 and draws a card. ")


def test_two_cards_that_are_turned_back_can_be_seen_until_the_next_move():
    table = table_of("memory")
    red = SeatView(table, "red")

    def showing():
        tiles = red.scene().board.tiles
        return {name: t.stack[0].glyph for name, t in tiles.items() if not t.stack[0].is_back}

    assert plain(red.scene().question.instruction) == "red, pick a card."
    assert red.pick_tile("a1") is None and red.pick_tile("b1") is None
    assert showing() == {"a1": "✿", "b1": "★"}
    assert log(table, None)[1].startswith("red turns up a1: the flower ✿. red turns up b1: the ")
    table.play("flip a2")
    assert showing() == {"a2": "★"}


def test_names_stand_in_for_the_glyphs_that_a_terminal_lacks():
    view = SeatView(table_of("crazy_eights"), "red", "ascii")
    told = plain(view.scene().log[0])
    assert "clubs 5, diamonds 4" in told and "is now diamonds. " in told and told.isascii()
    assert labels(view)[0] == "clubs 3" and plain(view.passages(0)[-1].sentences) == told


@pytest.mark.parametrize(
    ("name", "line", "played"),
    [
        *(
            ("crazy_eights", line, "lay hearts/eight")
            for line in ("8h", "H8", "♥8", "8 of hearts", "eight of hearts", "lay 8h")
        ),
        ("dominoes", "2:0", "lead 0/2"),
        *(("liars_dice", line, "bid many=3 face=4") for line in ("3 4", "bid 3 4", "3x4")),
        ("liars_dice", "1 1", "bid many=1 face=1"),
        ("battleship", "a8 s", "place a8 way=south"),
        ("rock_paper_scissors", "p", "throw sign=paper"),
    ],
)
def test_a_move_is_typed_as_people_say_it(name, line, played):
    table = table_of(name)
    assert SeatView(table, "red").enter(line) is None
    assert table.match.texts()[-1] == played


def test_a_bid_that_is_too_low_is_not_turned_round_into_one_that_is_legal():
    table = table_of("liars_dice", *CUPS, "bid many=2 face=2")
    refusal = SeatView(table, "blue").enter("1 3")
    assert plain(refusal.sentence).startswith("A bid names more dice than the last one")


def test_a_card_is_picked_from_the_whole_hand_and_a_closed_one_says_why():
    table = table_of("crazy_eights")
    red = SeatView(table, "red")
    assert labels(red) == ["♣3", "♣4", "♣5", "♦4", "♥8", "♥10", "♠8", "draw"]
    assert [n for n, b in enumerate(red.scene().question.buttons) if b.is_open] == [3, 4, 6, 7]
    assert plain(red.press(0).sentence).startswith("A card must follow the suit")
    assert red.press(3) is None and table.match.texts()[-1] == "lay diamonds/four"


def test_a_bid_is_picked_in_two_steps_and_the_call_comes_first():
    table = table_of("liars_dice", *CUPS, "bid many=2 face=2")
    blue = SeatView(table, "blue")
    assert labels(blue)[:3] == ["call", "bid 2…", "bid 3…"]
    assert blue.press(1) is None and labels(blue) == ["face 3", "face 4", "face 5", "face 6"]
    assert blue.press(1) is None and table.match.texts()[-1] == "bid many=2 face=4"


def test_a_refusal_does_not_say_where_a_card_is(cards):
    declared = "move lay:\n    piece in me.hand\n    to discards"
    game = cards("play lay", declared)
    deals = DEAL, (*DEAL[:2], "stock=hearts/3", "stock=hearts/4")
    held, in_stock = (SeatView(table_of(game, *deal, "act"), "red").enter("3s") for deal in deals)
    assert held.is_refusal and held == in_stock


def test_a_hint_is_the_same_whatever_the_rival_has_chosen():
    tables = (table_of("rock_paper_scissors", f"throw {sign}") for sign in ("rock", "paper"))
    first, second = (SeatView(table, "blue").hint() for table in tables)
    assert first == second and first.action.move == "throw"


@pytest.mark.parametrize("takers", [("human", "human"), ("human", "random")])
def test_a_rule_that_fails_gives_no_secret_away(cards, takers):
    game = cards("me.bet = 1000 + sum(c.rank for c in rival.hand)")
    with pytest.raises(RulesetError) as among_bots:
        table_of(game, *DEAL, "act", takers=("random", "random"))
    (whole,) = among_bots.value.diagnostics
    assert "1007" in whole.message.replace(",", "") and "spades/3" in whole.details
    with pytest.raises(RulesetError) as failure:
        SeatView(table_of(game, *DEAL, takers=takers), "red").enter("act")
    (told,) = failure.value.diagnostics
    assert told.span == whole.span and "007" not in told.message + told.hint
    assert "spades" not in told.details and ("hearts" in told.details) == ("random" in takers)


def test_the_curtain_comes_down_between_people_and_each_is_told_what_they_missed():
    table = table_of("crazy_eights")
    seat = HotSeat(table)
    assert (seat.curtain.player, seat.curtain.is_down) == ("red", True)
    assert seat.view.scene().seat is None and seat.view.enter("♦4").is_refusal
    seat.pass_on()
    assert seat.curtain is None and seat.view.enter("♦4") is None
    assert (seat.curtain.player, seat.curtain.is_down) == ("blue", True)
    assert set(faces(seat.view.scene(), "red.hand")) == {None}
    seat.pass_on()
    scene = seat.view.scene()
    assert (scene.seat, scene.missed, len(scene.log)) == ("blue", 2, 2)
    seat.view.enter("♦5")
    seat.pass_on()
    scene = seat.view.scene()
    assert [plain(turn) for turn in scene.log[-scene.missed :]] == ["blue lays the ♦5."]


def test_whoever_draws_a_card_may_look_at_it_before_the_curtain_comes_down():
    table = table_of("crazy_eights")
    seat = HotSeat(table)
    seat.pass_on()
    seat.view.enter("draw")
    settled(table)
    assert not seat.curtain.is_down and None not in faces(seat.view.scene(), "red.hand")
    seat.pass_on()
    assert seat.curtain.is_down and faces(seat.view.scene(), "red.hand") == [None] * 8


def test_the_whole_fleet_may_be_looked_at_but_a_shot_needs_no_last_look():
    table = table_of("battleship", *FLEET[:-1])
    seat = HotSeat(table)
    seat.pass_on()
    seat.view.enter(FLEET[-1])
    assert not seat.curtain.is_down
    for place in FLEET:
        table.play(place.replace(" a", " l"))
    assert seat.view.enter("m1") is None and seat.curtain.is_down


def test_there_is_no_curtain_for_one_person_nor_where_all_see_the_same():
    assert HotSeat(table_of("memory")).curtain is None
    assert HotSeat(table_of("crazy_eights", takers=("human", "random"))).curtain is None


def test_a_forced_move_is_asked_for_if_another_person_could_learn_that_it_was_forced(cards):
    game = cards("win me")
    assert table_of(game, *DEAL, auto=True).waits_for_person
    assert table_of(game, *DEAL, auto=True, takers=("human", "random")).is_finished


def test_undo_needs_a_yes_from_all_the_others_and_deals_nothing_anew():
    table = table_of("crazy_eights", takers=["human"] * 3)
    red, blue, green = (SeatView(table, seat) for seat in table.people)
    red.enter("draw")
    drawn = settled(table).match.texts()
    assert plain(red.undo().sentence) == "Taking back needs a yes from blue and green."
    assert plain(green.request().question) == "green, may red take back the last move?"
    assert red.consent(True).is_refusal and SeatView(table, None).consent(True).is_refusal
    blue.consent(True)
    assert plain(green.consent(False).sentence) == "green says no, so nothing is taken back."
    assert table.match.texts() == drawn and not red.request()
    red.undo()
    green.consent(True)
    assert plain(blue.consent(True).sentence) == "Taken back."
    assert table.match.texts() == drawn[:-2] and len(faces(red.scene(), "red.hand")) == 5
    red.enter("draw")
    assert settled(table).match.texts() == drawn


def test_on_one_screen_nobody_agrees_to_taking_back_their_own_move():
    seat = HotSeat(table_of("memory"))
    seat.view.enter("a1")
    seat.view.enter("b1")
    seat.undo()
    assert (seat.request.player, seat.request.waits_for) == ("red", ("blue",))


def test_the_question_about_an_undo_is_asked_behind_the_curtain():
    table = table_of("crazy_eights")
    seat = HotSeat(table)
    seat.pass_on()
    seat.view.enter("♥8")
    seat.undo()
    assert seat.view.scene().seat is None and seat.request.waits_for == ("blue",)
    seat.consent(True)
    assert (seat.curtain.player, seat.curtain.is_down) == ("red", True)


def test_a_game_is_resumed_with_the_same_cards_and_its_seed_is_kept_back(run):
    game = "play crazy_eights --backend python --seats human,random"
    first = run(f"{game} --seed 1 --save game.json", "4d")
    again = run("play --backend python --resume game.json", "draw")
    whole = run(f"{game} --seed 1", "4d", "draw")
    assert "You are dealt ♣3" in first and "seed" not in first + again
    (drawn,) = (line for line in whole.splitlines() if line.startswith("red draws the"))
    assert drawn in again
    assert drawn in run("play --backend python --resume")
    refusal = run("play --backend python --resume game.json --seed 2", status=2)
    assert "has another seed" in refusal


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CARDS, "a piece is dealt unseen, and whoever entered the result would give it away"),
        ("extends pig\nsecret var bet: 0..1\ndie luck quietly: 1..2\n", "nobody may see `luck`"),
        ('extends "high_low.rules"\nsecret var bet: 0..1\n', "nobody is told what a deal could"),
    ],
)
def test_real_dice_are_refused_where_they_would_show_a_secret(run, home, text, reason):
    written(home, text)
    assert reason in run("play mine.rules --dice table --backend python", status=2)
    assert not (home / "data").exists()


def test_real_cards_are_entered_where_nothing_is_hidden(run):
    told = run("play high_low.rules --dice table --backend python", "2h", "go_on", "2h", "♠3")
    assert "Deal one from the stock" in told and "`hearts/2` is not possible now" in told
    assert told.count("The ♥2 is turned up") == told.count("The ♠3 is turned up") == 1


@pytest.mark.parametrize("seed", [3, 13, 79])
def test_a_generated_game_is_told_to_every_seat_and_each_action_can_be_picked(seed):
    """They have a question within `together`, a board of links, and a secret piece dealt."""
    table, random = table_of(Game(loaded(generated_cards(seed)), 2, backend="python")), Random(seed)
    views = {seat: SeatView(table, seat) for seat in (*table.people, None)}
    while not settled(table).is_finished and len(table.match.history) < 40:
        view, revision = views[table.state.player], table.revision
        while table.revision == revision:
            question = view.scene().question
            buttons = [n for n, button in enumerate(question.buttons) if button.is_open]
            pick = random.choice([*buttons, *question.open])
            assert (view.press(pick) if pick in buttons else view.pick_tile(pick)) is None
    for view in views.values():
        told = plain(one for passage in view.passages(0) for one in passage.sentences)
        assert told and " ." not in told
