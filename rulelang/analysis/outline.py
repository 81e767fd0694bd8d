"""What rules and moves are for, in outline, for those who show a game without running it."""

from rulelang.checking.terms import Term, every_step
from rulelang.model import types
from rulelang.model.ruleset import Move, Rule, Ruleset


def only_sets_up(rule: Rule) -> bool:
    return {clause.event for clause in rule.clauses} == {"setup"}


def runs_the_turn(rule: Rule) -> bool:
    """Whether it has the player roll, draw or move when a turn begins."""
    on_turn = any(clause.event == "turn" for clause in rule.clauses)
    return on_turn and not _verbs(rule).isdisjoint({"play", "roll", "draw", "do"})


def is_an_ending(rule: Rule) -> bool:
    """Whether it can end the game, and offers no move on the way."""
    verbs = _verbs(rule)
    return not verbs.isdisjoint({"win", "tie"}) and "play" not in verbs


def can_block(rule: Rule) -> bool:
    return any(clause.verb == "block" for clause in rule.clauses)


def only_blocks(rule: Rule) -> bool:
    return all(clause.verb == "block" for clause in rule.clauses)


def moves_offered(ruleset: Ruleset, rule: Rule) -> frozenset[str]:
    steps = every_step(step for clause in rule.clauses for step in clause.body)
    plays = (step for step in steps if step.op == "play")
    return frozenset(move.name for step in plays for move in ruleset.offered(step.names))


def follows_a_track(ruleset: Ruleset, move: Move) -> bool:
    return move.along is not None and _names_a_track(ruleset, move.along)


def kinds_assigned(ruleset: Ruleset) -> tuple[str, ...]:
    """The kinds that a piece can become."""
    kinds = ruleset.names(types.PIECE_KIND)
    assignments = (step.args for step in ruleset.steps() if step.op == "assign")
    given = [args[1] for args in assignments if args[0].op == "piece kind"]
    if any(term.op != "literal" for term in given):
        return kinds
    return tuple(dict.fromkeys(kinds[term.number - 1] for term in given if term.number))


def _verbs(rule: Rule) -> set[str]:
    return {step.op for clause in rule.clauses for step in every_step(clause.body)}


def _names_a_track(ruleset: Ruleset, along: Term) -> bool:
    return any(
        types.TRACK in (term.type, term.type.element)
        or (term.op == "let" and _names_a_track(ruleset, ruleset.lets[term.name].value))
        for term in along.walk()
    )
