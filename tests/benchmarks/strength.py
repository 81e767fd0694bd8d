"""The `search` bot against a bot or OpenSpiel's MCTS, with seats rotated. Prints Markdown rows.

Each pair of games has the same dice. Both sides think for the same time, or for given rounds.
The last columns are the CPU time that each side really used for a choice, as median and mean.
The mean is lower, since both stop when they have proved the result.
"""

import argparse
from collections import Counter
from random import Random
from statistics import mean, median
from time import process_time

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.search import SearchBot
from rulelang.interpreter.bots.selfplay import replay
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.statistics import rate

MAX_TURNS = 2_000


def from_the_top(tile, ranks):
    return f"{tile[0]}{ranks + 1 - int(tile[1])}"


def pit(action):
    """OpenSpiel counts the first player's store too."""
    number = int(action.choices["pit"])
    return str(number + (number > 6))


COUNTERPARTS = {
    "connect_four": ("connect_four", lambda action: str("abcdefg".index(action.tile[0]))),
    "breakthrough": ("breakthrough", lambda a: from_the_top(a.origin, 8) + from_the_top(a.tile, 8)),
    "hex": ("hex(board_size=7)", lambda action: from_the_top(action.tile, 7)),
    "kalah": ("mancala", pit),
}
"""OpenSpiel's name for each game, and its text for an action, without marks for seat or capture."""


class Mirror:
    """OpenSpiel's state of a game, which follows ours."""

    def __init__(self, ruleset):
        import pyspiel

        name, self.spell = COUNTERPARTS[ruleset]
        self.state = pyspiel.load_game(name).new_initial_state()

    def numbers(self):
        state = self.state
        return {state.action_to_string(n).strip("xo*"): n for n in state.legal_actions()}

    def follow(self, actions):
        for action in actions[len(self.state.history()) :]:
            self.state.apply_action(self.numbers()[self.spell(action)])

    def check(self, match):
        """Both engines must agree on who is to move, on the legal actions and on the result."""
        self.follow(match.actions)
        ours, theirs, players = match.state, self.state, match.game.players
        assert sorted(map(self.spell, ours.actions())) == sorted(self.numbers()), match.actions
        assert ours.is_over == theirs.is_terminal(), match.actions
        if ours.is_over:
            winners = tuple(p for p, won in zip(players, theirs.returns(), strict=True) if won > 0)
            assert ours.winners == winners, match.actions
        else:
            assert ours.player == players[theirs.current_player()], match.actions


def check_random_games(ruleset, game, games):
    for seed in range(games):
        match, mirror, random = Match(game, seed), Mirror(ruleset), Random(seed)
        while not match.state.is_over:
            match.play(random.choice(match.state.actions()))
            mirror.check(match)


class OpenSpielBot:
    """Its usual settings: UCT with a constant of 2, one random rollout a leaf, and the solver."""

    def __init__(self, ruleset, match, seconds, rounds):
        import pyspiel

        self.match, self.mirror = match, Mirror(ruleset)
        game, uct = self.mirror.state.get_game(), pyspiel.ChildSelectionPolicy.UCT
        rollouts = pyspiel.RandomRolloutEvaluator(1, match.seed)
        rounds, seconds = (rounds, -1) if rounds else (10**9, seconds)
        self.bot = pyspiel.MCTSBot(
            game, rollouts, 2, rounds, 2_000, True, match.seed, False, uct, seconds
        )

    def choose(self, state, random, turns):
        self.mirror.follow(self.match.actions)
        chosen, numbers = self.bot.step(self.mirror.state), self.mirror.numbers()
        return next(a for a in state.actions() if numbers[self.mirror.spell(a)] == chosen)


class Timed:
    def __init__(self, bot, times):
        self.bot, self.times = bot, times

    def choose(self, state, random, turns):
        if len(state.actions()) == 1:
            return state.actions()[0]
        began = process_time()
        action = self.bot.choose(state, random, turns)
        self.times.append(process_time() - began)
        return action


def contest(ruleset, args):
    game = Game.load(ruleset, players=args.players)
    budget = {"rounds": args.rounds} if args.rounds else {"seconds": args.seconds}
    search, results, ours, theirs = SearchBot(game, **budget), Counter(), [], []
    if args.rival == "openspiel":
        check_random_games(ruleset, game, args.games)
    else:
        rival = make_bot(args.rival, game)
    replay(Match(game, 0), [search] * args.players, 8)  # Compiling is not thinking.
    for number in range(args.games):
        match, seat = Match(game, number // args.players), number % args.players
        if args.rival == "openspiel":
            rival = OpenSpielBot(ruleset, match, args.seconds, args.rival_rounds or args.rounds)
        bots = [Timed(rival, theirs)] * args.players
        bots[seat] = Timed(search, ours)
        replay(match, bots, MAX_TURNS)
        if args.rival == "openspiel":
            rival.mirror.check(match)
        won = "won" if game.players[seat] in match.state.winners else "lost"
        results["tied" if match.state.is_tie else won if match.state.is_over else "unfinished"] += 1
    score = rate(results["won"] + results["tied"] / args.players, args.games)
    counts = ", ".join(str(results[key]) for key in ("won", "tied", "lost", "unfinished"))
    times = (f"{median(side) * 1000:.1f}, {mean(side) * 1000:.1f}" for side in (ours, theirs))
    interval = f"{score.low:.1%} to {score.high:.1%}"
    return f"`{ruleset}`", f"`{args.rival}`", counts, f"{score.rate:.1%}", interval, *times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="+")
    parser.add_argument("rival", help="a bot, or openspiel")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int, default=2, help="the rival has all other seats")
    parser.add_argument("--seconds", type=float, default=0.2)
    parser.add_argument("--rounds", type=int, help="rounds a decision, instead of --seconds")
    parser.add_argument("--rival-rounds", type=int, help="OpenSpiel's, if they are to differ")
    args = parser.parse_args()
    print("| Ruleset | Rival | Won, tied, lost, unfinished | Score | 95% interval ", end="")
    print("| `search`, ms | Rival, ms |\n|---|---|---|---:|---|---:|---:|")
    for ruleset in args.rulesets:
        print("|", " | ".join(contest(ruleset, args)), "|", flush=True)


if __name__ == "__main__":
    main()
