"""What each seat sees and is told, rule by rule."""

import pickle

import pytest
from playing import BACKENDS, written

from rulelang.interpreter import Game, IllegalAction
from rulelang.interpreter.runtime import components, transcripts
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.position import HIDDEN

CARDS = """players 3
piece card: one for each n in 1..6
pile stock face down
pile table face up
pile hand per player
var last: piece
board line 1..2
move lay:
    piece in me.hand
    to table
move slip:
    piece in me.hand
    to blue.hand
move boast:
    do: reveal me.hand to blue
move bury:
    do:
        choose which in me.hand "Which?"
        last = which
        put which on @1 face down
        say "{which} is buried."
move dig:
    do: turn @1.top face up
move burn:
    do: discard card(2)
rule r "R.":
    on setup: deal 2 from stock to red.hand
    on turn:
        play lay or slip or boast or bury or dig or burn
        again
"""
SPIES = """players 2
secret piece spy: 1 each
piece guard: 1 each
secret var plan: 0..3 per player
secret var treasure: 1..3 = 2
var tally quietly: 0..9
secret die d: 1..3
board line 1..4:
    at @1: red spy
    at @2: red guard
    at @4: blue spy, blue guard
move sneak:
    piece spy
    to tiles
secret move plot:
    with aim in 1..3
    do:
        me.plan = aim
        tally += aim
move confess:
    do:
        reveal me.plan to blue
        reveal me.pieces
move shake:
    do: roll d
move lift:
    do: reveal d
move trade:
    do: swap @1.top with @2.top
secret show "twice" 2 * me.plan
rule r "R.":
    on turn:
        while true: play sneak or plot or confess or shake or lift or trade
"""
BIDS = """players 3
var total: 0..99
move bid:
    with n in 1..3
    do:
        total = total * 3 + n
        if n == 3: eliminate green
rule r "R.":
    block bid if me == blue or n <= total
    on turn:
        play bid together
        else: say "{me} cannot."
        tie
"""


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    games = {}

    def played(text, *actions, backend="python"):
        if (text, backend) not in games:
            path = written(tmp_path_factory.mktemp("rules"), text)
            games[text, backend] = Game.load(path, backend=backend)
        match = Match(games[text, backend], 1)
        for action in ("stock=4", "stock=2") * (text is CARDS) + actions:
            match.play(action)
        return match

    return played


def told(match, seat):
    return [str(moment.action) for moment in match.seen_by(seat)[1:]]


def last_line(match, seat):
    return transcripts.line(match.seen_by(seat)[-1])


def faces(pieces):
    return [piece.face.get("n") for piece in pieces]


def test_a_hand_is_seen_by_its_owner_and_a_stock_by_nobody(play):
    match = play(CARDS)
    assert faces(match.state.view("red").piles["red.hand"]) == [2, 4]
    for seat in ("blue", None):
        assert faces(match.state.view(seat).piles["red.hand"]) == [None, None]
        assert told(match, seat) == ["stock=?", "stock=?"]
    assert all(piece.is_hidden for piece in match.state.view("red").piles["stock"])
    assert faces(match.state.position.piles["stock"]) == [1, 3, 5, 6]
    assert told(match, "red") == ["stock=4", "stock=2"]
    assert match.seen_by("red")[1].action.probability is None


def test_a_face_is_told_to_those_who_see_it_before_or_after(play):
    match = play(CARDS, "slip 2", "lay 4")
    assert told(match, "red")[2:] == told(match, "blue")[2:] == ["slip 2", "lay 4"]
    assert told(match, "green")[2:] == ["slip ?", "lay 4"]
    assert faces(match.state.view("red").piles["blue.hand"]) == [None]


def test_a_reveal_is_for_its_audience_and_lasts_until_the_piece_enters_a_pile(play):
    match = play(CARDS, "boast")
    assert faces(match.state.view("blue").piles["red.hand"]) == [2, 4]
    assert faces(match.state.view("green").piles["red.hand"]) == [None, None]
    assert "revealed_piece ?@red.hand at red.hand to [blue]" in last_line(match, "green")


def test_a_value_that_holds_an_unseen_piece_does_not_say_where_it_is(play):
    match = play(CARDS, "bury", "which=2/red.hand")
    assert told(match, "blue")[-1] == "which=?"
    for seat in ("red", "blue"):
        view = match.state.view(seat)
        assert view.tiles["1"].pieces[0].is_hidden
        assert view.variables["last"].is_hidden and view.variables["last"].tile is None
        assert "'? is buried.'" in last_line(match, seat)
    match.play("dig")
    assert match.state.view("green").variables["last"].face == {"n": 2}


def test_a_card_that_is_discarded_unseen_stays_unseen(play):
    match = play(CARDS, "burn")
    assert "discarded card/2 from red.hand" in last_line(match, "red")
    assert "discarded ? from red.hand" in last_line(match, "blue")


@pytest.mark.parametrize("backend", BACKENDS)
def test_logs_are_equal_exactly_for_the_seats_that_cannot_tell(play, backend):
    one, other = (play(CARDS, f"slip {n}", backend=backend) for n in (2, 4))
    for seat, same in {"red": False, "blue": False, "green": True, None: True}.items():
        assert (one.log(seat) == other.log(seat)) == same
        assert (
            transcripts.text(one.seen_by(seat)) == transcripts.text(other.seen_by(seat))
        ) == same
    assert one.log("blue").steps == play(CARDS, "slip 2").log("blue").steps


def test_rewinding_takes_back_what_was_told(play):
    match = play(CARDS, "slip 2")
    match.log("blue"), match.seen_by("blue")
    match.rewind(2)
    match.play("slip 4")
    assert told(match, "blue")[2:] == ["slip 4"]
    assert match.log("blue") == play(CARDS, "slip 4").log("blue")


def test_a_seat_is_offered_only_its_own_decisions_and_no_deal(play):
    match = play(CARDS)
    assert match.state.seen_by("red").actions() == match.state.actions()
    assert match.state.seen_by("blue").actions() == match.seen_by("red")[0].state.actions() == ()
    assert components.awaited(match.state.seen_by("blue")).moves == ()
    assert not match.log("blue").actions
    with pytest.raises(IllegalAction, match="nothing for you"):
        match.state.seen_by("blue").resolve("lay 2")
    with pytest.raises(TypeError):
        match.state.seen_by("red").apply("lay 2")
    with pytest.raises(TypeError):
        pickle.dumps(match.state.seen_by("red"))
    with pytest.raises(ValueError, match="one of red, blue, green"):
        match.state.view("pink")


def test_a_secret_piece_is_absent_until_revealed_and_again_once_it_moves(play):
    match = play(SPIES, "sneak 1-2")
    assert last_line(match, "blue") == "sneak ?; next red"
    assert [piece.kind for piece in match.state.view("blue").tiles["2"].pieces] == ["guard"]
    match.play("confess")
    assert len(match.state.view("blue").tiles["2"].pieces) == 2
    match.play("sneak 2-3")
    assert last_line(match, "blue") == "sneak ?; landed red/spy from 2 by sneak; next red"
    assert len(match.state.view("blue").pieces) == 3


def test_a_swap_with_an_unseen_piece_is_told_of_the_other_alone(play):
    line = last_line(play(SPIES, "trade"), "blue")
    assert line == "trade; put red/guard@1 from 2 at 1 by trade; next red"


def test_a_secret_variable_is_shown_until_it_changes(play):
    match = play(SPIES, "plot aim=3")
    assert last_line(match, "blue") == "plot ?; next red"
    assert match.state.view("red").variables == {
        "plan": {"red": 3, "blue": HIDDEN},
        "treasure": HIDDEN,
        "tally": HIDDEN,
    }
    assert [(f.subject, f.value) for f in components.figures(match.state.seen_by("red"))] == [
        ("red", 6)
    ]
    assert not components.figures(match.state.seen_by(None))
    match.play("confess")
    assert [match.state.view(s).variables["plan"]["red"] for s in ("blue", None)] == [3, HIDDEN]
    match.play("plot aim=3")
    assert match.state.view("blue").variables["plan"]["red"] is HIDDEN
    assert "changed red of plan = ?" in last_line(match, "blue")
    assert last_line(match, None) == "plot ?; next red"


def test_a_secret_die_is_seen_by_its_roller_until_it_is_revealed(play):
    assert play(SPIES).state.view("blue").dice["d"] is None
    match = play(SPIES, "shake", "d=2")
    assert [match.state.view(seat).dice["d"] for seat in ("red", "blue")] == [2, HIDDEN]
    match.play("lift")
    assert match.state.view("blue").dice["d"] == 2
    match.play("shake"), match.play("d=3")
    assert match.state.view("blue").dice["d"] is HIDDEN
    assert told(match, "blue") == ["shake", "d=?", "lift", "shake", "d=?"]


@pytest.mark.parametrize("backend", BACKENDS)
def test_together_all_decide_on_one_position_and_then_the_effects_run(play, backend):
    match = play(BIDS, "bid n=2", backend=backend)
    assert (match.state.player, match.state.position.variables["total"]) == ("green", 0)
    assert told(match, "green") == ["?"]
    match.play("bid n=1")
    assert match.state.position.variables["total"] == 7
    line = last_line(match, "blue")
    assert line.index("played red = bid n=2") < line.index("'blue cannot.'") < line.index("n=1")


def test_together_drops_the_action_of_one_who_is_out_by_then(play):
    match = play(BIDS, "bid n=3", "bid n=1")
    assert match.state.position.variables["total"] == 3
    assert "n=1" not in transcripts.text(match.seen_by("red"))


def test_a_reveal_where_nothing_is_secret_changes_no_view(play):
    text = CARDS.replace("pile hand per player", "pile hand per player face up")
    text = text.replace(" face down\n        say", "\n        say")
    text = text.replace("reveal me.hand", "reveal [card(1)]")
    match = play(text, "stock=4", "stock=2", "boast")
    assert not match.game.ruleset.secrets
    assert match.state.view("green") == match.state.position
