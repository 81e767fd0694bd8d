"""Handfuls of dice as they lie, and which of them were kept."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulelang.cli.table.choices import elements
from rulelang.cli.table.scene import ShownDie, Tray
from rulelang.cli.table.signs import Signs, label
from rulelang.interpreter.runtime.components import die_faces
from rulelang.interpreter.runtime.match import Moment

_PIPS = frozenset("123456")


def kept(history: Sequence[Moment], moment: int) -> dict[str, list[str]]:
    """Of each handful that lies on the table, the faces that its last roll did not make."""
    state, found = history[moment].state, {}
    for name, die in state.game.ruleset.dice.items():
        if die.at_once and (lying := state.position.dice[name]):
            if state.is_chance and state.actions()[0].move == name:
                found[name] = list(map(_text, lying))
                continue
            earlier = (history[n].action for n in range(moment, 0, -1))
            roll = next((a for a in earlier if a and a.probability and a.move == name), None)
            rolled = Counter(elements(roll.choices[name]) if roll else ())
            found[name] = list((Counter(map(_text, lying)) - rolled).elements())
    return found


def trays(history: Sequence[Moment], moment: int, signs: Signs) -> Iterator[Tray]:
    state, ruleset = history[moment].state, signs.ruleset
    for name, faces in kept(history, moment).items():
        if not ruleset.look(name).quiet:
            left, dice = Counter(faces), []
            has_pips = _PIPS.issuperset(die_faces(state.game, name))
            for face in state.position.dice[name]:
                shown = label(signs.value(ruleset.dice[name].type, face))
                dice.append(ShownDie(shown, face if has_pips else 0, left[_text(face)] > 0))
                left[_text(face)] -= 1
            yield Tray(name, label(ruleset.called(name)), tuple(dice))


def _text(face: object) -> str:
    return str(face).lower() if isinstance(face, bool) else str(face)
