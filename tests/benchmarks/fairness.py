"""The bots of the games with secrets: how often they find no sample, and how well they play.

One bot sits among rivals, in each seat in turn with the same seeds. All think by count, so the
figures do not depend on the processor.
"""

import argparse

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, Tally, self_play
from rulelang.interpreter.studies.statistics import rate
from rulelang.loading import load

GAMES = {
    "rock_paper_scissors": 1_000,
    "liars_dice": 200,
    "memory": 200,
    "battleship": 100,
    "crazy_eights": 200,
    "dominoes": 500,
    "ludo/cards": 100,
}
"""For `strength`."""
SEATINGS = {
    ("search", "random"): (1_000, 5),
    ("search", "search"): (1_000, 5),
    ("greedy", "greedy"): (10_000, 25),
}
"""For `fallbacks`: a bot and its rivals, with the fewest decisions and games."""
MAX_TURNS = 2_000


def played(game, names, bots, seat, numbers):
    """The first of the two bots has the seat, and the second all others."""
    seated = [n != seat for n in range(len(game.players))]
    batch = Batch(game, tuple(names[n] for n in seated), 0, numbers, MAX_TURNS, count_rules=False)
    return self_play(batch, [bots[n] for n in seated])


def fallbacks(game, names, decisions, fewest_games):
    """Plays whole games until the bots have had so many decisions with a choice."""
    bots, games = [make_bot(name, game) for name in names], 0
    while (sampled := sum(bot.sampled for bot in bots)) < decisions or games < fewest_games:
        played(game, names, bots, games % len(game.players), range(games, games + 1))
        games += 1
    return f"{sum(bot.fallbacks for bot in bots):,} of {sampled:,}, in {games:,} games"


def strength(game, names, games):
    """A tie scores a half."""
    bots, total, won = [make_bot(name, game) for name in names], Tally(), 0
    for seat, player in enumerate(game.players):
        tally = played(game, names, bots, seat, range(games // 2))
        won += tally.wins[player]
        total.add(tally)
    score = rate(won + total.ties / 2, total.games)
    return (
        f"{won}, {total.ties}, {total.finished - won - total.ties} | {score.rate:.1%} | "
        f"{score.low:.1%} to {score.high:.1%} | {total.turn_sum / total.finished:.1f} turns, "
        f"{total.unfinished} unfinished, {bots[0].fallbacks} of {bots[0].sampled:,} fell back"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["fallbacks", "strength"])
    parser.add_argument("rulesets", nargs="*", default=list(GAMES))
    parser.add_argument("--times", type=int, default=1, help="play so many times as much")
    args = parser.parse_args()
    for name in args.rulesets:
        if args.what == "strength":
            game, games = Game.load(name, players=2), GAMES.get(name, 100) * args.times
            for rival in ("random", "greedy"):
                print(name, rival, strength(game, ("search", rival), games), sep=" | ", flush=True)
            continue
        counts = load(name).player_counts
        for players in sorted({2, max(counts)} & set(counts)):
            game = Game.load(name, players=players)
            found = (
                fallbacks(game, names, decisions * args.times, games * args.times)
                for names, (decisions, games) in SEATINGS.items()
            )
            print(name, players, *found, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
