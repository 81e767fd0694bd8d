"""Score sheets, and what an action would write on one."""

from collections.abc import Mapping, Sequence

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.choices import Asked
from rulelang.cli.table.scene import Sheet, SheetRow, Spot
from rulelang.cli.table.signs import Signs, label
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import Figure
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import HIDDEN
from rulelang.model import types
from rulelang.model.parts import Per
from rulelang.model.ruleset import Ruleset, Var

_MOST_ROWS = 40
_MOST_TRIED = 60

Entry = tuple[Spot, Phrase | None]
"""The row that an action is about, and what would stand there afterwards."""


def is_sheet(var: Var) -> bool:
    """Truths are shorter as a list of the keys for which they hold."""
    return bool(var.keys) and var.per is Per.PLAYER and var.type != types.TRUTH


def sheets(state: State, signs: Signs, figures: Sequence[Figure]) -> tuple[Sheet, ...]:
    found = _variables(signs.ruleset)
    totals = _totals(state, signs, figures) if len(found) == 1 else ()
    return tuple(
        Sheet(var.name, label(signs.ruleset.called(var.name)), _rows(state, signs, var), totals)
        for var in found
    )


def entries(asked: Asked, signs: Signs) -> Mapping[Action, Entry]:
    """Each action that names a row is tried on a copy, so the figure is the rules' own."""
    if asked.ruleset.secrets:
        return {}  # To try an action would be to see what comes of it.
    naming = [
        (action, var, text)
        for var in _variables(asked.ruleset)[::-1]
        for action in ([] if asked.die else asked.state.actions())
        for name, text in action.choices.items()
        if var.keys and asked.type_of(action, name) == var.keys.type
    ]
    tried = naming if len(naming) <= _MOST_TRIED else []
    found = ((action, _entry(asked.state, signs, action, var, key)) for action, var, key in tried)
    return {action: entry for action, entry in found if entry}


def _entry(state: State, signs: Signs, action: Action, var: Var, key: str) -> Entry | None:
    def cell(at: State) -> object:
        cells = at.position.variables[var.name][state.player]
        return next((value for known, value in cells.items() if str(known) == key), None)

    try:
        written = cell(state.apply(action))
    except RulesetError:
        return None  # Playing it reports the error.
    if var.keys and var.keys.type == types.NUMBER and written == cell(state):
        return None  # Any number might be taken for a row's.
    return (var.name, key), _cell(signs, var.type, written)


def _variables(ruleset: Ruleset) -> list[Var]:
    return [v for name, v in ruleset.vars.items() if is_sheet(v) and not ruleset.look(name).quiet]


def _rows(state: State, signs: Signs, var: Var) -> tuple[SheetRow, ...]:
    assert var.keys
    columns = [state.position.variables[var.name][player] for player in state.game.players]
    keys = list(next((column for column in columns if column is not HIDDEN), ()))
    columns = [dict.fromkeys(keys, HIDDEN) if column is HIDDEN else column for column in columns]
    if len(keys) > _MOST_ROWS:
        keys = [key for key in keys if any(c[key] and c[key] is not HIDDEN for c in columns)]
    rows = [
        SheetRow(
            str(key),
            label(signs.spoken(var.keys.type, key)),
            tuple(_cell(signs, var.type, column[key]) for column in columns),
        )
        for key in keys[:_MOST_ROWS]
    ]
    if more := len(keys) - len(rows):
        rows.append(SheetRow("", say("and-more", count=more), (None,) * len(columns)))
    return tuple(rows)


def _totals(state: State, signs: Signs, figures: Sequence[Figure]) -> tuple[SheetRow, ...]:
    rows: dict[str, dict[str | None, Phrase | None]] = {}
    for figure in figures:
        if figure.per is Per.PLAYER and figure.type == types.NUMBER:
            cell = _cell(signs, figure.type, figure.value)
            rows.setdefault(figure.label, {})[figure.subject] = cell
    return tuple(
        SheetRow("", label(name), tuple(map(cells.get, state.game.players)))
        for name, cells in rows.items()
    )


def _cell(signs: Signs, of: types.Type, value: object) -> Phrase | None:
    return None if value is None or value == () else label(signs.value(of, value))
