"""Reads what a person types in the words that the table showed them, such as `keep 5 5` or `y`."""

from collections.abc import Iterator, Mapping

from rulelang.cli.table.choices import Asked, elements
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.patterns import fold

_ANSWERS = {"yes": ("y",), "no": ("n",), "true": ("yes", "y"), "false": ("no", "n")}


def meant(asked: Asked, line: str, names: Mapping[str, str]) -> str:
    """The text of the action, or else the line, for the rules to refuse. `names` are the seats'."""
    if not asked.state.explain(line):
        return line
    typed = _words(line)
    found = [a for a in asked.state.actions() if _fits(asked, a, typed, names)]
    if len(found) == 1:
        return str(found[0])
    # So that the refusal of `keep 225` is about those three dice.
    lists = [one for a in asked.state.actions() for n in a.lists for one in elements(a.choices[n])]
    is_run = lists and all(len(one) == 1 for one in lists) and "".join(typed[1:]).isdecimal()
    return " ".join([typed[0], *"".join(typed[1:])]) if is_run else line


def _fits(asked: Asked, action: Action, typed: list[str], names: Mapping[str, str]) -> bool:
    if action.origin or (action.tile and not asked.question):
        return False
    moves = [_words(action.move), _words(asked.ruleset.called(action.move)), []]
    rests = [typed[len(move) :] for move in moves if typed[: len(move)] == move]
    for spelling in _spellings(asked, action, names) if typed else ():
        is_run = bool(action.lists) and all(len(word) == 1 for word in spelling)
        if any(sorted("".join(rest) if is_run else rest) == sorted(spelling) for rest in rests):
            return True
    return False


def _spellings(asked: Asked, action: Action, names: Mapping[str, str]) -> Iterator[list[str]]:
    ruleset = asked.ruleset
    values = [part for text in action.choices.values() for part in elements(text) or ["none"]]
    called = [ruleset.called(value) for value in values]
    yield _words(" ".join(values))
    yield _words(" ".join(called))
    yield _words(" ".join(ruleset.look(v).glyph or names.get(v, v) for v in values))
    if len(values) == 1:
        yield from ([answer] for answer in _ANSWERS.get(values[0], ()))


def _words(text: str) -> list[str]:
    return fold(text).replace(",", " ").split()
