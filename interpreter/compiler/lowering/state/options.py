"""Checks the number of players and the options that a caller asks for."""

from collections.abc import Mapping, Sequence

from rulelang.diagnostics import error, listing, suggest
from rulelang.interpreter.compiler.lowering.state.configuration import Configuration, none
from rulelang.interpreter.compiler.lowering.state.unit import Context
from rulelang.model import types
from rulelang.model.ruleset import Option, Ruleset
from rulelang.model.types import Type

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


def parse(ruleset: Ruleset, chosen: Mapping[str, object]) -> dict[str, int]:
    """Those of the values that can be read. Each may be given as text, as on a command line."""
    options, found = ruleset.options, {}
    for name, given in chosen.items():
        if name not in options:
            hint = suggest(str(name), options) if options else "It has no options."
            raise error("unknown-option", f"`{ruleset.name}` has no option `{name}`.", None, hint)
        if (value := parsed(ruleset, options[name], str(given).strip())) is not None:
            found[name] = value
    return found


def check_values(context: Context, chosen: Mapping[str, object]) -> None:
    unread = chosen.keys() - context.config.chosen.keys()
    for name, option in context.ruleset.options.items():
        value, allowed = context.option(name), allowed_values(context, option)
        if name in unread or value not in allowed:
            shown = chosen.get(name, context.config.text(option.default.type, value))
            span = None if name in chosen else option.default.span
            hint = f"It can be {described(context.config, option.default.type, allowed)}."
            raise error("bad-option", f"The option `{name}` cannot be `{shown}`.", span, hint)


def allowed_values(context: Context, option: Option) -> Sequence[int]:
    if option.among is None:
        of = option.default.type
        return range(2) if of == types.TRUTH else range(1, len(context.config.names(of)) + 1)
    allowed: Sequence[int] = context.constant(option.among)
    return allowed


def described(config: Configuration, of: Type, allowed: Sequence[int]) -> str:
    if of == types.NUMBER and isinstance(allowed, range):
        return f"from {allowed.start} to {allowed.stop - 1}"
    return listing([f"`{config.text(of, value)}`" for value in allowed[:20]], "or")


def parsed(ruleset: Ruleset, option: Option, text: str) -> int | None:
    of = option.default.type
    if of == types.TRUTH:
        return _TRUTHS.get(text.lower())
    if text in ("none", "None") and text not in ruleset.names(of):
        return none(of)
    if of == types.NUMBER:
        digits = text.removeprefix("-")
        return int(text) if digits.isascii() and digits.isdigit() and len(digits) <= 10 else None
    names, name = ruleset.names(of), text.removeprefix("@")
    return names.index(name) + 1 if name in names else None
