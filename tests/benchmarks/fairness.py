"""The bots of the games with secrets: how often they find no sample, and how well they play.

`fallbacks` gives every seat a `greedy:50`, and counts the decisions that needed samples.
`strength` seats one `search` among rivals, in each seat in turn with the same seed.
Both think by count, so the figures do not depend on the processor.
"""

import argparse
from time import process_time

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import replay
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.statistics import mean, rate
from rulelang.loading import load

RULESETS = [
    "rock_paper_scissors",
    "liars_dice",
    "memory",
    "battleship",
    "crazy_eights",
    "dominoes",
    "ludo/cards",
]
MAX_TURNS = 2_000


def shown(found):
    return f"{found.rate:.1%} ({found.low:.1%} to {found.high:.1%})"


def fallbacks(game, decisions):
    """Plays whole games until there have been so many decisions."""
    bot, games = make_bot("greedy:50", game), 0
    while bot.sampled < decisions:
        replay(Match(game, games), [bot] * len(game.players), MAX_TURNS)
        games += 1
    share = shown(rate(bot.fallbacks, bot.sampled))
    return f"{bot.fallbacks} of {bot.sampled} decisions in {games} games, {share}"


def strength(game, bot, rival, games):
    """A tie scores a share of the win."""
    seats, own, other = len(game.players), make_bot(bot, game), make_bot(rival, game)
    won = tied = 0
    turns = []
    for number in range(games):
        match, seat = Match(game, number // seats), number % seats
        replay(match, [own if n == seat else other for n in range(seats)], MAX_TURNS)
        won += game.players[seat] in match.state.winners
        tied += match.state.is_tie
        turns.append(match.now.turns)
    length = mean(sum(turns), sum(n * n for n in turns), games)
    return (
        f"won {won}, tied {tied}, lost {games - won - tied}, "
        f"{shown(rate(won + tied / seats, games))}, {length.mean:.1f} ± {length.margin:.1f} turns, "
        f"{own.fallbacks} of {own.sampled} decisions fell back"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["fallbacks", "strength"])
    parser.add_argument("rulesets", nargs="*", default=RULESETS)
    parser.add_argument("--players", type=int, nargs="+")
    parser.add_argument("--decisions", type=int, default=1_000)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--bot", default="search")
    parser.add_argument("--rivals", nargs="+", default=["random", "greedy"])
    args = parser.parse_args()
    for name in args.rulesets:
        counts = load(name).player_counts if args.what == "fallbacks" else [2]
        for players in args.players or counts:
            game = Game.load(name, players=players, backend="native")
            for rival in args.rivals if args.what == "strength" else [None]:
                began = process_time()
                if rival:
                    said = f"against {rival}: {strength(game, args.bot, rival, args.games)}"
                else:
                    said = fallbacks(game, args.decisions)
                print(f"{name} for {players}, {said} ({process_time() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
