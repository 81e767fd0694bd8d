"""How calls and saved games name a bot. The bots themselves are a layer above."""

import re

from rulelang.diagnostics import suggest

CHILDREN = {"young_child": 50, "older_child": 75}
"""Plain names for `greedy:50` and `greedy:75`. The numbers are guesses, and not from real play."""
BOTS = ("random", "greedy", "search", *CHILDREN)
LEVELS = ("easy", "normal", "hard")


def check_bot(name: str) -> str | None:
    """What is wrong with the name of a bot, if anything."""
    kind, colon, number = name.partition(":")
    if kind not in BOTS:
        return f"There is no bot `{kind}`. {suggest(kind, BOTS)}"
    most = {"greedy": 100, "search": 10**9}.get(kind, -1)
    if colon and not (re.fullmatch("[0-9]{1,10}", number) and int(number) <= most):
        return (
            f"There is no bot `{name}`. `search:500` thinks for 500 rounds, "
            "and `greedy:75` follows the hint 75 times in 100."
        )
    return None


def greediness(name: str) -> int | None:
    """Of 100 decisions, how many this bot makes by the hint. None for `search`."""
    kind, _, number = name.partition(":")
    return {"random": 0, "greedy": int(number or 100), **CHILDREN}.get(kind)
