"""Puts what `compare` found into sentences."""

from collections.abc import Iterator

from rulelang.describing.bearing import Bearing
from rulelang.diagnostics import counted, listing, ordinal
from rulelang.interpreter.studies.comparison import (
    PLACE,
    RULE,
    FigureChange,
    Measurement,
    changes,
    is_hardly_used,
    is_own_shift,
    use,
)
from rulelang.interpreter.studies.skill import Skill

_TOPICS = {
    "turns": "the length",
    "wins": "who wins",
    "skill": "how far skill counts",
    "lead_changes": "changes of lead",
    "comebacks": "comebacks",
}
_SUBJECTS = {
    "ties": "games are tied",
    "losses": "all lose",
    "unfinished": "games stay unfinished",
    "comebacks": "a player who is behind half way wins",
}
_MOST_RULES = 3
_FEW_GAMES = 200


def verdict(a: Measurement, b: Measurement, differing: Bearing) -> list[str]:
    found, games = changes(a, b), a.tally.games
    real = [c for c in found if c.beyond_noise and c.figure != RULE]
    shifts = [c for c in found if c.beyond_noise and c.figure == RULE and is_own_shift(c, a, b)]
    name = b.study.game.ruleset.name
    sentences = [
        f"In {name}, {_in_words(change, a.skill, b.skill)}."
        for change in real + shifts[:_MOST_RULES]
    ]
    moved, rare = {change.figure for change in real}, hardly_used(a, b, differing)
    is_untried = bool(rare) and len(rare) == len(differing.rules) and not differing.on_board
    if differing.on_hint and moved & {"lead_changes", "comebacks"}:
        sentences.append("The hints differ, so the two do not judge who leads in the same way.")
    if is_untried and not real:
        sentences.append(
            f"The bots hardly used the rules that differ: {_uses(a, b, rare)}. "
            "So these games cannot show what the change does."
        )
        return [*sentences, _advice(a, b, rare)]
    tested = {change.figure for change in found}
    quiet = [topic for figure, topic in _TOPICS.items() if figure in tested - moved]
    if not sentences:
        sentences.append(f"No difference is beyond noise in {counted(games, 'game')}.")
        if used := [rule for rule in differing.rules if rule not in rare][:_MOST_RULES]:
            sentences.append(f"The bots did use {_uses(a, b, used)}.")
    elif quiet:
        sentences.append(f"Within noise: {listing(quiet)}.")
    if games < _FEW_GAMES and quiet:
        sentences.append("So few games show only a large difference. `--games` plays more.")
    if rare:
        them = "it" if len(rare) == 1 else "them"
        sentences.append(
            f"The bots hardly used {_uses(a, b, rare)}, so these games say little about {them}."
        )
        sentences.append(_advice(a, b, rare))
    return sentences


def hardly_used(a: Measurement, b: Measurement, differing: Bearing) -> list[str]:
    played = [(side.study, side.tally) for side in (a, b)]
    return [rule for rule in differing.rules if is_hardly_used(rule, played)]


def _uses(a: Measurement, b: Measurement, rules: list[str]) -> str:
    def told(rule: str) -> str:
        each = max(use(rule, side.tally) for side in (a, b))
        return f"`{rule}` ({f'{each:,.2f} times a game' if each >= 0.005 else 'next to never'})"

    return listing([told(rule) for rule in rules])


def _advice(a: Measurement, b: Measurement, rules: list[str]) -> str:
    def ways() -> Iterator[str]:
        if not any(seat.startswith("search") for seat in a.study.seats):
            yield "bots that look ahead (`--seats search`)"
        shared = set(a.study.game.ruleset.player_counts) & set(b.study.game.ruleset.player_counts)
        if max(shared) > len(a.study.seats):
            yield f"more players (`--players {max(shared)}`)"
        yield f"a `hint` that makes the bots care about {'it' if len(rules) == 1 else 'them'}"

    return f"Try {listing(list(ways()), 'or')}."


def _in_words(change: FigureChange, a: Skill, b: Skill) -> str:
    more = "more" if change.b > change.a else "less"
    shares = f"{change.b:.1%} against {change.a:.1%}"
    if change.figure == "turns":
        by = f"{abs(change.b / change.a - 1):.0%} " if change.a else ""
        lengths = f"{change.b:,.1f} turns against {change.a:,.1f}"
        return f"games are {by}{'longer' if change.b > change.a else 'shorter'}: {lengths}"
    if change.figure == "skill":
        more = "more" if b.edge.mean > a.edge.mean else "less"
        even = f", and an equal bot {b.even:.1%} against {a.even:.1%}" * (a.even != b.even)
        return f"skill counts for {more}: the stronger bot wins {shares}{even}"
    if change.figure in (RULE, "lead_changes"):
        subject = f"`{change.subject}` happens" if change.subject else "the lead changes"
        return f"{subject} {more} often: {change.b:,.2f} times a game against {change.a:,.2f}"
    subject = _SUBJECTS.get(change.figure, f"{change.subject} wins")
    if change.figure.startswith(PLACE):
        subject = f"{change.subject} comes {ordinal(int(change.figure.removeprefix(PLACE)))}"
    return f"{subject} {more} often: {shares}"
