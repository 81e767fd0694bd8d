"""The `search` bot against `greedy`, or against OpenSpiel's MCTS, with seats rotated.

Each pair of games has the same dice. Both sides think for the same time, or the same rounds.
"""

import argparse
from collections import Counter

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.search import SearchBot
from rulelang.interpreter.bots.selfplay import replay
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.statistics import rate

MAX_TURNS = 2_000


def column(action):
    return lambda text: int(text[1:]) == "abcdefg".index(action.tile[0])


def mirrored(action):
    """OpenSpiel's first player starts at the top."""
    way = "".join(f"{tile[0]}{9 - int(tile[1])}" for tile in (action.origin, action.tile))
    return lambda text: text.rstrip("*") == way


SPELLINGS = {"connect_four": column, "breakthrough": mirrored}


class OpenSpielBot:
    """Its usual settings: UCT with a constant of 2, one random rollout a leaf, and the solver."""

    def __init__(self, name, match, seconds, rounds):
        import pyspiel

        self.game, self.match, self.spelling = pyspiel.load_game(name), match, SPELLINGS[name]
        rollouts, uct = (
            pyspiel.RandomRolloutEvaluator(1, match.seed),
            pyspiel.ChildSelectionPolicy.UCT,
        )
        rounds, seconds = (rounds, -1) if rounds else (10**9, seconds)
        self.bot = pyspiel.MCTSBot(
            self.game, rollouts, 2, rounds, 2_000, True, match.seed, False, uct, seconds
        )

    def number(self, theirs, action):
        fits = self.spelling(action)
        (number,) = [n for n in theirs.legal_actions() if fits(theirs.action_to_string(n))]
        return number

    def choose(self, state, random, turns):
        theirs = self.game.new_initial_state()
        for action in self.match.actions:
            theirs.apply_action(self.number(theirs, action))
        chosen = self.bot.step(theirs)
        return next(a for a in state.actions() if self.number(theirs, a) == chosen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset")
    parser.add_argument("rival", help="a bot, or openspiel")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.2)
    parser.add_argument("--rounds", type=int, help="rounds a decision, instead of --seconds")
    args = parser.parse_args()
    game = Game.load(args.ruleset, players=2)
    budget = {"rounds": args.rounds} if args.rounds else {"seconds": args.seconds}
    search, results = SearchBot(game, **budget), Counter()
    for number in range(args.games):
        match, seat = Match(game, number // 2), number % 2
        if args.rival == "openspiel":
            rival = OpenSpielBot(args.ruleset, match, args.seconds, args.rounds)
        else:
            rival = make_bot(args.rival, game)
        replay(match, [rival, search] if seat else [search, rival], MAX_TURNS)
        won = "won" if game.players[seat] in match.state.winners else "lost"
        results["tied" if match.state.is_tie else won if match.state.is_over else "unfinished"] += 1
        score = rate(results["won"] + results["tied"] / 2, number + 1)
        interval = f"{score.rate:.1%} ({score.low:.1%} to {score.high:.1%})"
        print(f"{args.ruleset}, {number + 1} games: {interval}, {dict(results)}", flush=True)


if __name__ == "__main__":
    main()
