"""Says in sentences what `tune` found, and how far that can be trusted."""

from collections.abc import Iterator, Sequence

from rulelang.diagnostics import counted, listing, one_line
from rulelang.interpreter.studies import statistics
from rulelang.interpreter.studies.tuning.aims import GameLength, WinningHalf
from rulelang.interpreter.studies.tuning.race import Tuning
from rulelang.interpreter.studies.tuning.settings import Setting

_MOST_NAMED = 3


def aim_in_words(tuning: Tuning) -> str:
    aim, seats = tuning.aim, tuning.best.study.game.players
    if isinstance(aim, GameLength):
        return f"The aim is a game of {counted(aim.turns, 'turn')}, counting every player's."
    if isinstance(aim, WinningHalf):
        who = f"{seats[0]} wins" if len(seats) == 1 else "the players, who win together, win"
        return f"The aim is that {who} half the time."
    tallies = [trial.tally for trial in tuning.trials]
    if any(tally.ties or tally.losses or tally.unfinished for tally in tallies):
        return "The aim is equal chances for the seats, in the games that somebody wins."
    return "The aim is equal chances for the seats."


def verdict(tuning: Tuning) -> Iterator[str]:
    best, space = tuning.best, tuning.space
    yield f"The best setting is {_named(tuning, [best.setting])}. {_confirmed(tuning)}"
    yield _nearness(tuning)
    if best.is_often_unfinished:
        yield (
            f"But {best.tally.unfinished / best.tally.games:.0%} of its games stalled or reached "
            f"{counted(best.study.max_turns, 'turn')}, so the figures are only of the rest."
        )
    if tuning.level:
        level = _named(tuning, [trial.setting for trial in tuning.level])
        yield f"These games could not tell it from {level}."
    if stuck := [trial.setting for trial in tuning.trials[1:] if trial.is_often_unfinished]:
        named = _named(tuning, sorted(stuck))
        yield f"Games were often unfinished with {named}, which counts against a setting."
    if tuning.failures:
        failure = next(iter(tuning.failures.values())).diagnostics[0]
        yield (
            f"Left out, because the ruleset fails there: {_named(tuning, list(tuning.failures))}. "
            f"The first error is: {one_line(str(failure))}"
        )
    tried = len(tuning.trials) + len(tuning.failures)
    if space.wide is not None and tried < space.size:
        yield (
            f"Of the {space.size:,} settings, {tried} were tried: first from all over the range, "
            "and then closer together where that promised more. If the figures jump about as "
            f"`{space.axes[space.wide].name}` grows, a better one may lie between them."
        )


def _confirmed(tuning: Tuning) -> str:
    tally, seats = tuning.best.tally, tuning.best.study.game.players
    who = {seat: seat for seat in seats}
    if isinstance(tuning.aim, WinningHalf) and len(seats) > 1:
        who = {seats[0]: "the players"}
    ends = [f"{name} won {tally.wins[seat] / tally.games:.1%}" for seat, name in who.items()]
    others = {
        "{} were ties": tally.ties,
        "nobody won {}": tally.losses,
        "{} did not finish": tally.unfinished,
    }
    ends += [words.format(f"{n / tally.games:.1%}") for words, n in others.items() if n]
    length = statistics.mean(tally.turn_sum, tally.turn_squares, tally.finished)
    took = f" A game took {length.mean:,.1f} turns on average." if length else ""
    return f"In {counted(tally.games, 'fresh game')}, {listing(ends)}.{took}"


def _nearness(tuning: Tuning) -> str:
    aim, best = tuning.aim, tuning.best
    reading = aim.read(best.tally)
    miss = reading.miss

    def amount(share: float) -> str:
        if isinstance(aim, GameLength):
            return f"{share * aim.turns:,.1f} turns"
        return f"{100 * share:.1f} points"

    goal = "the aim" if isinstance(aim, GameLength) else "even"
    if not reading.figures:
        return "None of those games says anything about the aim. Play more, with --games."
    if miss.high <= aim.near:
        return f"That is within {amount(miss.high)} of {goal}, allowing for noise."
    if miss.value <= aim.near or miss.low <= aim.near / 2:
        more = " More --games would narrow that." if miss.high - miss.value > aim.near / 2 else ""
        return f"That is {amount(miss.value)} from {goal}, or up to {amount(miss.high)}.{more}"
    axes = zip(tuning.space.axes, best.setting, strict=True)
    ends = [f"`{axis.name}`" for axis, index in axes if axis.goes_beyond(index)]
    advice = f"Try a wider range of {listing(ends)}." if ends else "Try varying something else."
    noise = f"{amount(miss.value)}, and by at least {amount(miss.low)} allowing for noise"
    return f"Even the best misses the aim by {noise}. {advice}"


def _named(tuning: Tuning, settings: Sequence[Setting]) -> str:
    named = [
        " ".join(f"{name}={value}" for name, value in tuning.space.options(setting).items())
        for setting in settings[:_MOST_NAMED]
    ]
    more = len(settings) - len(named)
    return listing([*named, *[f"{more} more"] * bool(more)])
