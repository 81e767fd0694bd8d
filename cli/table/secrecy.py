"""What a game's secrets mean for the people at its table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime.match import Match, with_way
from rulelang.model.ruleset import Facing, Ruleset
from rulelang.model.statements import DealStmt, PlayStmt, RevealStmt


def has_private_secrets(ruleset: Ruleset) -> bool:
    """Whether one seat can know more than another. What lies face down is hidden from all."""
    if not ruleset.secrets:
        return False
    declared = (ruleset.vars, ruleset.dice, ruleset.moves)
    things = [*ruleset.piece_kinds, *ruleset.shows, *(t for d in declared for t in d.values())]
    return (
        any(thing.secret for thing in things)
        or any(pile.facing is Facing.HAND for pile in ruleset.piles.values())
        or any(isinstance(s, PlayStmt) and s.together for s in ruleset.statements())
        or any(isinstance(s, RevealStmt) and s.players for s in ruleset.statements())
    )


def why_no_real_dice(ruleset: Ruleset) -> str:
    """Empty if all that chance decides may be entered in front of everybody."""
    if hidden := next((secret for secret in ruleset.secrets if secret.is_chance), None):
        return f"{hidden.words}, and whoever entered the result would give it away"
    if quiet := [name for name in ruleset.dice if ruleset.secrets and ruleset.look(name).quiet]:
        return f"nobody may see `{quiet[0]}`, and whoever entered its result would"
    if ruleset.secrets and any(isinstance(one, DealStmt) for one in ruleset.statements()):
        return "in a game with secrets nobody is told what a deal could bring, so the program deals"
    return ""


@contextmanager
def discreetly(match: Match, people: Sequence[str]) -> Iterator[None]:
    """A rule that fails says where, and no more than all these people know."""
    try:
        yield
    except RulesetError as failure:
        if not (people and match.game.ruleset.secrets):
            raise
        message = "A rule failed here. The details could give away a secret, so they are left out."
        hint = "To find the cause, run `rulelang validate` on the ruleset, or let bots play it."
        bare = evolve(failure.diagnostics[0], message=message, hint=hint, labels=())
        told = match.seen_by(None if people[1:] else people[0])
        raise with_way(RulesetError(bare), [m.action for m in told if m.action]) from None
