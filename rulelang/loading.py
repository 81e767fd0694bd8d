"""The way in: from a ruleset's name to a checked `Ruleset`, or to every error in it."""

from rulelang.checking.checker import check
from rulelang.diagnostics import Diagnostic, RulesetError, Span
from rulelang.model.ruleset import Ruleset
from rulelang.variants.sources import Disk, Family, Shelf
from rulelang.variants.stacking import stack


def load(name: str, shelf: Shelf | None = None) -> Ruleset:
    problems: list[Diagnostic] = []
    try:
        family = Family(name, shelf or Disk(), problems)
        ruleset = _checked(family, problems)
    except RulesetError as failure:
        problems += failure.diagnostics
        raise RulesetError(*_in_order(problems)) from None
    if problems:
        raise RulesetError(*_in_order(problems))
    return ruleset


def _checked(family: Family, problems: list[Diagnostic]) -> Ruleset:
    try:
        return check(family, stack(family, problems), problems)
    except RecursionError:
        message = "The definitions of this ruleset are nested too deeply within each other."
        start = Span(family.files[-1].source, 0, 0)
        hint = "Write some of them out, or make the longest expressions shorter."
        raise RulesetError(Diagnostic("too-deep", message, start, hint)) from None


def _in_order(problems: list[Diagnostic]) -> list[Diagnostic]:
    """Each once, file by file and from the top down."""
    files = list(dict.fromkeys(problem.file for problem in problems))
    return sorted(
        dict.fromkeys(problems), key=lambda p: (files.index(p.file), p.span.start if p.span else 0)
    )
