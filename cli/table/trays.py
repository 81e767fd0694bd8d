"""Handfuls of dice as they lie, and which of them were kept."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.choices import elements
from rulelang.cli.table.scene import ShownDie, Tray
from rulelang.cli.table.signs import Signs, label
from rulelang.interpreter.runtime.components import awaited, die_faces
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.moment import Moment
from rulelang.interpreter.runtime.position import HIDDEN, value_text
from rulelang.model.expressions import DieResult, FieldRef
from rulelang.model.parts import Per
from rulelang.model.ruleset import Ruleset
from rulelang.model.statements import AssignStmt

_PIPS = frozenset("123456")


def kept(history: Sequence[Moment], moment: int) -> dict[str, list[str]]:
    """Of each handful that lies on the table, the faces that its last roll did not make."""
    state, found = history[moment].state, {}
    for name, die in state.game.ruleset.dice.items():
        if die.at_once and (lying := state.position.dice[name]) and lying is not HIDDEN:
            if (wait := awaited(state)) and wait.die == name:
                found[name] = list(map(value_text, lying))
                continue
            rolls = (
                history[n].action for n in range(moment, 0, -1) if history[n - 1].state.is_chance
            )
            roll = next((a for a in rolls if a and a.move == name), None)
            if roll and roll.is_hidden:
                found[name] = []  # It has been revealed since.
                continue
            rolled = Counter(elements(roll.choices[name]) if roll else ())
            found[name] = list((Counter(map(value_text, lying)) - rolled).elements())
    return found


def trays(history: Sequence[Moment], moment: int, signs: Signs) -> Iterator[Tray]:
    state, ruleset = history[moment].state, signs.ruleset
    under_cups = cups(ruleset)
    for name, faces in kept(history, moment).items():
        if not ruleset.look(name).quiet and (
            name not in under_cups.values() or _is_new(state, name)
        ):
            dice = _dice(state, signs, name, state.position.dice[name], faces)
            yield Tray(name, label(ruleset.called(name)), dice)
    for name, die in under_cups.items():
        for player, lying in state.position.variables[name].items():
            if (lying is HIDDEN or lying) and player in state.position.players:
                called = say("own-pile", owner=player, pile=ruleset.called(name))
                dice = () if lying is HIDDEN else _dice(state, signs, die, lying, ())
                yield Tray(f"{player}.{name}", called, dice, player)


@lru_cache(maxsize=4)
def cups(ruleset: Ruleset) -> Mapping[str, str]:
    """The secret variables in which each player keeps a handful as it fell, with their dice."""
    found = {}
    for statement in ruleset.statements():
        match statement:
            case AssignStmt(target=FieldRef(field=field), value=DieResult(name=die)) if (
                field.is_variable
            ):
                var, is_quiet = ruleset.vars[field.name], ruleset.look(field.name).quiet
                is_own = var.secret and var.per is Per.PLAYER and not (var.keys or is_quiet)
                if is_own and ruleset.dice[die].at_once:
                    found[var.name] = die
    return found


def has_pips(game: Game, die: str) -> bool:
    return _PIPS.issuperset(die_faces(game, die))


def _is_new(state: State, die: str) -> bool:
    """Whether no player's variable shows this handful already."""
    variables, lying = state.position.variables, state.position.dice[die]
    return all(lying not in variables[name].values() for name in cups(state.game.ruleset))


def _dice(
    state: State, signs: Signs, die: str, lying: Sequence[Any], stayed: Sequence[str]
) -> tuple[ShownDie, ...]:
    left, dice = Counter(stayed), []
    is_dotted = has_pips(state.game, die)
    for face in lying:
        shown = label(signs.value(signs.ruleset.dice[die].type, face))
        dice.append(ShownDie(shown, face if is_dotted else 0, left[value_text(face)] > 0))
        left[value_text(face)] -= 1
    return tuple(dice)
