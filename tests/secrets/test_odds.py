"""`solve` gives odds only where nobody chooses in the dark, and `perft` counts every deal."""

from math import perm
from pathlib import Path

import pytest
from click.testing import CliRunner
from playing import WITH_SECRETS, game_of, written
from pytest import approx

from rulelang.cli.main import cli
from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.studies.perft import perft
from rulelang.interpreter.studies.solving.odds import solve
from rulelang.interpreter.studies.solving.whole_games import whole_games

GUESSING = """\
players 1..2
piece card: one for each rank in 1..3
pile stock face down
pile vault face down
pile table face up
pile hand per player
die coin quietly: 1..3
tile spot
board squares:
    map:
        | . .

move guess:
    with n in 1..3
    do:
        if all(c.rank != n for c in stock): win me
        else: tie

rule take_turn "Guess which card has left the stock.":
    on setup: DEAL
    on turn: play guess
"""


def guessing(folder, deal, players=1):
    text = GUESSING.replace("DEAL", deal)
    text = text if "coin" in deal else text.replace("die coin quietly: 1..3\n", "")
    return Game.load(written(folder, text), players=players, backend="python")


def refusal(game):
    with pytest.raises(RulesetError) as caught:
        solve(game)
    (problem,) = caught.value.diagnostics
    assert problem.code == "has-secrets" and "`simulate`" in problem.hint
    return problem


@pytest.mark.parametrize("name", WITH_SECRETS)
def test_no_bundled_game_with_secrets_is_solved(name):
    game = game_of(name)
    assert refusal(game).span in [secret.span for secret in game.ruleset.secrets]


def test_the_command_says_why_and_where():
    result = CliRunner().invoke(cli, ["solve", "dominoes", "--backend", "python"])
    assert result.exit_code == 1
    assert "only its owner sees what is in `hand`" in result.output
    assert "pile hand per player" in result.output


@pytest.mark.parametrize("place", ["hand", "me.hand", "table", "@a1", "p.hand"])
def test_a_lone_player_who_sees_the_deal_is_solved(tmp_path, place):
    game = guessing(tmp_path, f"for p in seats: deal from stock to {place}")
    assert solve(game).wins == {"red": 1}


@pytest.mark.parametrize(
    "deal",
    [
        "deal from stock to vault",
        "deal from stock to blue.hand",
        "for p in [blue]: deal from stock to p.hand",
        "deal from stock to @a1 face down",
        "deal from stock to (vault if empty(table) else @a1)",
    ],
)
def test_a_lone_player_who_does_not_is_refused(tmp_path, deal):
    problem = refusal(guessing(tmp_path, deal))
    assert "dealt unseen" in problem.message and deal.endswith(problem.span.text)


def test_a_quiet_die_is_kept_even_from_a_lone_player(tmp_path):
    problem = refusal(guessing(tmp_path, "\n        roll coin\n        put card(coin) on vault"))
    assert "nobody is told what `coin` shows" in problem.message


def test_a_choice_that_ends_the_game_is_a_choice(tmp_path):
    assert refusal(guessing(tmp_path, "deal from stock to blue.hand", players=2))


def test_secrets_without_a_choice_are_solved(tmp_path):
    """Of the 12 deals of two cards from 1, 1, 2, 2, a third are a tie."""
    text = """\
players 2
piece card: 2 for each rank in 1..2
pile stock face down
pile hand per player

rule comparing "The higher card wins.":
    on setup: for p in seats: deal from stock to p.hand
    on turn:
        if first(me.hand).rank == first(rival.hand).rank: tie
        else: win (me if first(me.hand).rank == 2 else rival)
"""
    odds = solve(Game.load(written(tmp_path, text), backend="python"))
    assert (odds.wins["red"], odds.wins["blue"], odds.ties) == approx((1 / 3,) * 3)


def test_perft_counts_each_order_of_a_deal(tmp_path):
    text = (Path(__file__).parent / "high_card.rules").read_text("utf-8")
    text = text.replace("1..9", "1..5").replace("deal 3", "deal 2")
    game = Game.load(written(tmp_path, text), backend="python")
    deals = perm(5, 4)
    assert (perft(game, 1), perft(game, 2)) == (deals * 2, deals * 2 * 2)
    assert whole_games(game) == deals * 2 * 2


def test_perft_counts_a_decision_made_together_as_one_turn():
    game = game_of("rock_paper_scissors")
    assert perft(game, 1) == whole_games(game) == 3 * 3
