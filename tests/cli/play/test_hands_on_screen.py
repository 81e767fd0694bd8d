"""Cards, secrets and the curtain on the full screen."""

import re

from screens import among, dealt, hand, in_a_loop, on_screen, sitting_at

from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.screen import playing
from rulelang.cli.terminal.screen.app import ReplayApp
from rulelang.cli.terminal.screen.thinking import Thinker

AGAINST_A_BOT = ("human", "random")
FLEET = [f"place a{rank} way=east" for rank in (10, 8, 6, 4, 2)]


async def act(player, *keys):
    """As `press`, without the pilot's long wait after each key."""
    for key in keys:
        active = player.app.screen.active_bindings[key]
        await player.app.run_action(active.binding.action, active.node)
    await player.wait()


def current(player):
    screen = player.app.screen
    return screen.scene.question.buttons[screen.choices.current]


async def click_card(player, key):
    screen = player.app.screen
    number = [button.key for button in screen.scene.question.buttons].index(key)
    x, y = screen.cards.places[number].offset
    await player.pilot.click(screen.cards.picture, (x + 1, y + 1))
    await player.wait()


def drawn_on(player, tile):
    board = player.app.screen.board
    x, y = board.region.offset + board.place_of(tile)
    return on_screen(player.app).splitlines()[y].ljust(80)[x - 1 : x + 2].strip()


@in_a_loop
async def test_a_hand_of_25_fits_80_by_24_without_colour_and_the_keys_reach_every_card():
    table = dealt("crazy_eights", *["draw"] * 36, seed=5)
    async with sitting_at(table, shaded=False) as player:
        await act(player, "enter")
        cards, shown = hand(table, "red"), player.sees("#cards")
        assert len(cards) == 25 and among(cards, shown) == cards
        assert shown.count("•") == len(table.state.actions())  # That of `draw` is on the stock.
        assert "suit to follow" in shown and "blue's hand (25)" in shown
        reached = set()
        for _ in range(26):
            reached.add(current(player).key)
            player.app.screen.action_step(1, 0)
        assert len(reached) == 26
        await act(player, "down", "down", "down")
        assert current(player).action.text == "draw"


@in_a_loop
async def test_cards_are_played_by_mouse_keys_and_typing_and_a_closed_one_gives_its_rule():
    table = dealt("crazy_eights", seats=AGAINST_A_BOT)
    async with sitting_at(table) as player:
        await click_card(player, "clubs/three")
        assert "A card must follow the suit" in player.sees("#prompt")
        for play, expected in (
            (lambda: click_card(player, "diamonds/four"), "lay diamonds/four"),
            (lambda: act(player, "tab", "enter"), "lay hearts/eight"),
            (lambda: player.press("/", "8", "s", "enter"), "lay spades/eight"),
        ):
            count = len(player.played)
            await play()
            assert player.played[count] == expected
            await act(player, "u")


@in_a_loop
async def test_a_digit_plays_one_of_several_alike_cards():
    table = dealt("ludo/cards", seats=AGAINST_A_BOT)
    async with sitting_at(table) as player:
        count = len(player.played)
        assert hand(table, "red").count("1") > 1
        await player.press("1")
        assert player.played[count] == "lay 1"


@in_a_loop
async def test_no_hand_is_on_the_screen_but_that_of_whoever_has_lifted_the_curtain():
    table = dealt("crazy_eights")

    def hands_in_sight():
        return [seat for seat in ("red", "blue") if among(hand(table, seat), player.sees())]

    async with sitting_at(table) as player:
        assert "Pass the screen to red." in player.sees() and not hands_in_sight()
        assert "h" not in player.app.screen.active_bindings
        await act(player, "enter")
        assert hands_in_sight() == ["red"]
        await act(player, "down", "enter")
        assert "red, have a last look." in player.sees() and hands_in_sight() == ["red"]
        await act(player, "enter")
        assert "Pass the screen to blue." in player.sees() and not hands_in_sight()
        await act(player, "p")
        assert "8 unseen" in player.sees() and not hands_in_sight()
        await act(player, "escape")
        await act(player, "enter")
        assert hands_in_sight() == ["blue"]
        await act(player, "u")
        assert "red, may blue take back" in player.sees() and not hands_in_sight()
        await act(player, "n")
        assert len(hand(table, "red")) == 8 and not hands_in_sight()
        await act(player, "u")
        await act(player, "y")
        assert len(hand(table, "red")) == 7 and "Pass the screen to red." in player.sees()


@in_a_loop
async def test_the_curtain_closes_a_page_that_was_opened_while_a_bot_thought(monkeypatch):
    table = dealt("crazy_eights", seats=("human", "random", "human"))
    async with sitting_at(table) as player:
        await act(player, "enter")
        screen, held = player.app.screen, []
        monkeypatch.setattr(Thinker, "start", lambda _, think, then, pause: held.append(then))
        await click_card(player, "hearts/eight")
        await act(player, "enter")
        await act(player, "p")
        assert among(hand(table, "red"), player.sees("VerticalScroll"))
        while held:
            held.pop()(None)
        await player.wait()
        assert player.app.screen is screen and "Pass the screen to green." in player.sees()
        assert not among(hand(table, "red"), player.sees())


@in_a_loop
async def test_a_key_that_is_held_neither_lifts_the_curtain_nor_plays_behind_it(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(playing, "monotonic", lambda: clock[0])
    async with sitting_at(dealt("rock_paper_scissors")) as player:
        player.app.screen._pace = 1
        for seconds, words in (
            (1, "red, "),
            (0.1, "red, "),
            (1, "Pass the screen to blue."),
            *[(0.3, "Pass the screen to blue.")] * 3,
            (1, "blue, "),
        ):
            clock[0] += seconds
            await act(player, "enter")
            assert words in player.sees()


@in_a_loop
async def test_in_memory_both_cards_are_seen_before_play_goes_on_and_then_never_again(monkeypatch):
    table = dealt("memory", seats=AGAINST_A_BOT)
    faces = {
        tile: "".join(t.pieces[0].face.values()) for tile, t in table.state.position.tiles.items()
    }
    assert (faces["a4"], faces["c4"]) == ("sun", "clover")
    async with sitting_at(table, shaded=False) as player:
        held = []
        monkeypatch.setattr(Thinker, "start", lambda _, think, *rest: held.append(rest))
        player.app.screen._pace = 0.5
        assert player.app.screen.board.scale.down >= 3
        await player.click("a4")
        await player.click("c4")
        assert [drawn_on(player, tile) for tile in ("a4", "b4", "c4")] == ["☀", "▒▒▒", "♣"]
        assert held[0][1] == 2 and "Remember them" in player.sees("#prompt")
        while held:
            held.pop()[0](None)
        await player.click("d1")
        assert drawn_on(player, "a4") == drawn_on(player, "c4") == "▒▒▒"
        assert "a4" not in player.sees("#log") and "d1" in player.sees("#log")


@in_a_loop
async def test_a_pair_that_is_won_stays_in_sight_until_the_next_pick():
    async with sitting_at(dealt("memory", "a4"), shaded=False) as player:
        await player.click("b4")
        assert drawn_on(player, "a4") == drawn_on(player, "b4") == "☀"
        await player.click("c4")
        assert [drawn_on(player, tile) for tile in ("a4", "b4", "c4")] == ["·", "·", "♣"]


@in_a_loop
async def test_ships_are_laid_with_the_arrows_and_the_keys_stay_near_the_last_shot():
    table = dealt("battleship", *FLEET[:4], seats=AGAINST_A_BOT)
    async with sitting_at(table, shaded=False) as player:
        await player.click("h5")
        assert drawn_on(player, "h5") == "[→]"
        await act(player, "down", "down")
        assert drawn_on(player, "h5") == "[↓]"
        await act(player, "enter")
        assert [drawn_on(player, tile) for tile in ("a10", "h5", "h4")] == ["A", "<D>", "D"]
        assert "red (you)" in player.sees()
        assert not re.search(
            "[A-Z]",
            "".join(drawn_on(player, f"{f}{r}") for f in "lmnopqrstu" for r in range(1, 11)),
        )
        assert player.app.screen.board.marks.cursor == "l10"
        await player.click("q3")
        assert drawn_on(player, "q3") in ("○", "✕")
        assert player.app.screen.board.marks.cursor in ("p3", "r3")
        board = player.app.screen.board
        assert not (board.max_scroll_x or board.max_scroll_y)


@in_a_loop
async def test_a_call_lifts_every_cup_and_play_waits_until_the_dice_were_looked_at():
    table = dealt("liars_dice", "bid many=1 face=1")
    async with sitting_at(table) as player:
        await act(player, "enter")
        dice = table.state.position.variables["rolled"]
        assert player.sees("#desk").count("●") == sum(dice["blue"])
        assert "red's dice" in player.sees("#desk") and current(player).does == "begin"
        await player.press("/", *"call", "enter")
        assert player.played[-1] == "call" and "Have a look" in player.sees("#handover")
        assert player.sees("#desk").count("●") == sum(dice["red"]) + sum(dice["blue"])
        await player.pilot.pause()
        log = player.app.screen.query_one("#log")
        assert log.scroll_y == log.max_scroll_y > 0
        await act(player, "enter")
        assert player.played[-1].startswith("cup=")


@in_a_loop
async def test_the_call_is_in_sight_beside_the_last_few_bids_but_enter_does_not_make_it():
    async with sitting_at(dealt("liars_dice", "bid many=9 face=4")) as player:
        await act(player, "enter")
        assert "call" in player.sees().rpartition("liar.")[2]
        assert current(player).action.text == "bid many=9 face=5"


@in_a_loop
async def test_a_replay_takes_a_deal_in_one_step_and_shows_one_side():
    table = dealt("crazy_eights", "draw")
    app = ReplayApp(SeatView(table, "blue"), "As blue saw it.")
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("right")
        shown = on_screen(app)
        assert "Action 15 of 17  As blue saw it." in shown
        assert among(hand(table, "blue"), shown) == hand(table, "blue")
        assert not among(hand(table, "red"), shown)
