"""What the two libraries are handed in a game with secrets."""

import copy
import pickle
import random
from contextlib import suppress

import pytest
from playing import game_of, written
from reference.trials import generated_cards, loaded

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.adapters import observation
from rulelang.interpreter.adapters.episode import Episode
from rulelang.interpreter.runtime import transcripts
from rulelang.interpreter.runtime.match import Match

PEEKING = """players 2
piece card: one for each n in 1..3
pile stock face down
pile hand per player
board line 1..2
move peek:
    do:
        turn @1.top face up
        turn @1.top face down
rule r "R.":
    on setup:
        deal from stock to red.hand
        deal from stock to @1 face down
    on turn: play peek
"""


@pytest.fixture(scope="module")
def pyspiel():
    pytest.importorskip("rulelang.interpreter.adapters.openspiel")
    return pytest.importorskip("pyspiel")


@pytest.fixture(scope="module")
def peeking(pyspiel, tmp_path_factory):
    path = written(tmp_path_factory.mktemp("rules"), PEEKING)
    return pyspiel.load_game("rulelang", {"ruleset": path})


def after(game, *texts):
    state = game.new_initial_state()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


def given(state, player):
    """What it sees, and what it knows."""
    seen = state.observation_tensor(player), state.observation_string(player)
    actions = {n: state.action_to_string(player, n) for n in state.legal_actions(player)}
    return (*seen, actions), state.information_state_string(player)


def test_a_game_declares_its_secrets_and_its_deals(pyspiel, peeking):
    kind = pyspiel.GameType
    assert peeking.get_type().information == kind.Information.IMPERFECT_INFORMATION
    assert peeking.get_type().chance_mode == kind.ChanceMode.EXPLICIT_STOCHASTIC
    open_game = pyspiel.load_game("rulelang", {"ruleset": "pig"})
    assert open_game.get_type().information == kind.Information.PERFECT_INFORMATION
    state = after(peeking, "stock=2")
    odds = [(n, state.action_to_string(n), share) for n, share in state.chance_outcomes()]
    assert odds == [(0, "stock=1", 0.5), (2, "stock=3", 0.5)]


def test_a_hand_reaches_its_owner_alone(peeking):
    one, other = (after(peeking, f"stock={n}", "stock=3", "peek") for n in (1, 2))
    assert given(one, 1) == given(other, 1)
    assert one.observation_tensor(0) != other.observation_tensor(0)
    assert one.observation_string(0) != other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)


def test_an_information_state_remembers_what_is_no_longer_seen(peeking):
    one, other = (after(peeking, "stock=1", f"stock={n}") for n in (2, 3))
    assert given(one, 0) == given(other, 0)
    before = one.information_state_string(0)
    for state in (one, other):
        state.apply_action(state.string_to_action("peek"))
    (seen, known), (also_seen, also_known) = given(one, 0), given(other, 0)
    assert seen == also_seen and known != also_known and known.startswith(before + "\npeek")


def test_an_information_state_is_the_seats_log(peeking):
    texts = ("stock=1", "stock=3", "peek", "peek")
    state = after(peeking, *texts)
    match = Match(state.game_state.game, 0)
    for text in texts:
        match.play(text)
    for player, seat in enumerate(match.game.players):
        assert (
            state.information_state_string(player)
            == f"{seat}\n{transcripts.text(match.seen_by(seat))}"
        )


def test_every_kind_of_copy_knows_the_same(pyspiel, peeking):
    state = after(peeking, "stock=1", "stock=3", "peek")
    text = pyspiel.serialize_game_and_state(peeking, state)
    copies = state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))
    for twin in (*copies, pyspiel.deserialize_game_and_state(text)[1]):
        assert [given(twin, n) for n in (0, 1)] == [given(state, n) for n in (0, 1)]


@pytest.mark.parametrize("recalls", [False, True])
def test_an_onlooker_sees_no_hand_and_nobody_sees_all(pyspiel, peeking, recalls):
    def observer(private, **others):
        wanted = pyspiel.IIGObservationType(perfect_recall=recalls, private_info=private, **others)
        return peeking.make_py_observer(wanted)

    def observed(state):
        onlooker.set_from(state, 0)
        return onlooker.string_from(state, 0), recalls or onlooker.tensor.tolist()

    onlooker = observer(pyspiel.PrivateInfoType.NONE)
    one, other = (after(peeking, f"stock={n}", "stock=3") for n in (1, 2))
    assert observed(one) == observed(other) != observed(after(peeking, "stock=1"))
    with pytest.raises(ValueError, match="what one seat is told"):
        observer(pyspiel.PrivateInfoType.ALL_PLAYERS)
    with pytest.raises(ValueError, match="what one seat is told"):
        observer(pyspiel.PrivateInfoType.SINGLE_PLAYER, public_info=False)


def test_an_agent_is_handed_nothing_of_what_was_chosen_at_the_same_moment():
    env = pytest.importorskip("rulelang.interpreter.adapters.pettingzoo").env
    table, handed, rewards = env(game_of("rock_paper_scissors")), set(), []
    for sign in range(3):
        table.reset(seed=1)
        table.step(sign)
        seen, *rest = table.last()
        handed.add((table.agent_selection, *(a.tobytes() for a in seen.values()), repr(rest)))
        table.step(0)
        rewards.append(table.rewards["red"])
    assert len(handed) == 1 and rewards == [0, 1, -1]


def observe_a_game(game, draw, views):
    now = Episode.begin(game, 12)
    while not now.is_finished:
        state = now.state
        texts = [now.numbering.text(n, roll=state.is_chance) for n in sorted(now.legal)]
        assert texts == list(map(str, state.actions()))
        array, view = observation.observe(state, 0), state.view(game.players[0])
        assert array.shape == (observation.length(game),)
        assert views.setdefault((game, array.tobytes()), view) == view
        now = now.after(draw.choice(list(now.legal)))


def test_in_generated_games_an_array_means_one_view_and_a_number_one_text():
    views, seeds = {}, range(5)
    for seed in seeds:
        if ruleset := loaded(generated_cards(seed)):
            with suppress(RulesetError):  # Some of their rules fail on purpose.
                observe_a_game(Game(ruleset, backend="python"), random.Random(seed), views)
    assert len(views) > 4 * len(seeds)
