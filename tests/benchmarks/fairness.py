"""The bots of the games with secrets: how often they find no sample, and how well they play.

One `search` sits among rivals, in each seat in turn with the same seeds. All think by count, so the
figures do not depend on the processor.
"""

import argparse
from itertools import count

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, Tally, self_play
from rulelang.interpreter.studies.statistics import rate
from rulelang.loading import load

GAMES = {
    "rock_paper_scissors": 1_000,
    "liars_dice": 400,
    "memory": 400,
    "battleship": 100,
    "crazy_eights": 400,
    "dominoes": 1_000,
    "ludo/cards": 100,
}
DECISIONS = {"random": 2_000, "greedy": 20_000, "search": 2_000}
MAX_TURNS = 2_000


def played(game, names, bots, seat, numbers):
    """The first of the two bots has the seat, and the second all others."""
    seated = [n != seat for n in range(len(game.players))]
    batch = Batch(game, tuple(names[n] for n in seated), 0, numbers, MAX_TURNS, count_rules=False)
    return self_play(batch, [bots[n] for n in seated])


def fallbacks(game, names, decisions):
    """Plays whole games until the bots have had so many decisions with a choice."""
    bots = [make_bot(name, game) for name in names]
    for games in count(1):
        played(game, names, bots, games % len(game.players), range(games - 1, games))
        if (sampled := sum(bot.sampled for bot in bots)) >= decisions:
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
    parser.add_argument("--bot", default="search")
    parser.add_argument("--rivals", nargs="+")
    parser.add_argument("--games", type=int, help="for strength")
    parser.add_argument("--decisions", type=int, help="for fallbacks")
    args = parser.parse_args()
    for name in args.rulesets:
        most = max(load(name).player_counts) if args.what == "fallbacks" else 2
        for players in sorted({2, most}):
            game = Game.load(name, players=players)
            usual = DECISIONS if args.what == "fallbacks" else ["random", "greedy"]
            for rival in args.rivals or usual:
                if args.what == "strength":
                    found = strength(game, (args.bot, rival), args.games or GAMES.get(name, 100))
                else:
                    decisions = args.decisions or DECISIONS.get(rival, 2_000)
                    found = fallbacks(game, (args.bot, rival), decisions)
                print(f"{name} | {players} | {rival} | {found}", flush=True)


if __name__ == "__main__":
    main()
