"""What a ruleset's options can be, for a menu to offer."""

from collections.abc import Mapping

from attrs import frozen

from rulelang.interpreter.compiler.driver import configure
from rulelang.interpreter.compiler.lowering.state.options import allowed_values
from rulelang.model import types
from rulelang.model.ruleset import Ruleset


@frozen
class OptionValues:
    value: str
    """As `--set` writes it."""
    allowed: range | tuple[str, ...]

    @property
    def fits(self) -> bool:
        return (int(self.value) if isinstance(self.allowed, range) else self.value) in self.allowed


def option_values(
    ruleset: Ruleset, players: int, chosen: Mapping[str, str]
) -> dict[str, OptionValues]:
    """A chosen value that cannot be read counts as none. Raises `RulesetError`."""
    context, found = configure(ruleset, players, chosen), {}
    for name, option in ruleset.options.items():
        of, allowed, value = (
            option.default.type,
            allowed_values(context, option),
            context.option(name),
        )
        if of == types.NUMBER and isinstance(allowed, range):
            found[name] = OptionValues(str(value), allowed)
        else:
            some = allowed[:players] if of == types.PLAYER and not option.among else allowed
            texts = tuple(context.config.text(of, one) for one in some)
            found[name] = OptionValues(context.config.text(of, value), texts)
    return found
