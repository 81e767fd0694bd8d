"""Checks the number of players and the options that a caller asks for."""

from collections.abc import Mapping, Sequence

from rulelang.diagnostics import error, listing, suggest
from rulelang.interpreter.compiler.lowering import statics
from rulelang.interpreter.compiler.lowering.program import Program
from rulelang.model import types
from rulelang.model.ruleset import Option, Ruleset

_TRUTHS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}


def check_players(ruleset: Ruleset, players: int | None) -> int:
    allowed = ruleset.player_counts
    if players is None:
        return allowed[0]
    if isinstance(players, bool) or not isinstance(players, int) or players not in allowed:
        counts = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
        noun = "player" if allowed[-1] == 1 else "players"
        raise error("wrong-players", f"`{ruleset.name}` is for {counts} {noun}, not {players!r}.")
    return players


def choose_options(program: Program, chosen: Mapping[str, object]) -> None:
    """A value may be given as text, as on a command line."""
    options = program.ruleset.options
    for name, given in chosen.items():
        if name not in options:
            hint = suggest(str(name), options) if options else "It has no options."
            raise error(
                "unknown-option", f"`{program.ruleset.name}` has no option `{name}`.", None, hint
            )
        value = _parsed(program, options[name], str(given).strip())
        if value is not None:
            program.options[name] = value
    unread = chosen.keys() - program.options.keys()
    for name, option in options.items():
        value, allowed = statics.option(program, name), allowed_values(program, option)
        if name in unread or value not in allowed:
            shown = chosen.get(name, program.text(option.default.type, value))
            span = None if name in chosen else option.default.span
            hint = f"It can be {describe(program, option)}."
            raise error("bad-option", f"The option `{name}` cannot be `{shown}`.", span, hint)


def allowed_values(program: Program, option: Option) -> Sequence[int]:
    if option.among is None:
        of = option.default.type
        return range(0 if of == types.TRUTH else 1, program.domain(of).hi + 1)
    allowed: Sequence[int] = statics.constant(program, option.among)
    return allowed


def describe(program: Program, option: Option) -> str:
    allowed, of = allowed_values(program, option), option.default.type
    if of == types.NUMBER and isinstance(allowed, range):
        return f"from {allowed.start} to {allowed.stop - 1}"
    return listing([f"`{program.text(of, value)}`" for value in allowed[:20]], "or")


def _parsed(program: Program, option: Option, text: str) -> int | None:
    of = option.default.type
    if of == types.TRUTH:
        return _TRUTHS.get(text.lower())
    if of == types.NUMBER:
        digits = text.removeprefix("-")
        return int(text) if digits.isascii() and digits.isdigit() and len(digits) <= 10 else None
    names, name = program.ruleset.names(of), text.removeprefix("@")
    return names.index(name) + 1 if name in names else None
