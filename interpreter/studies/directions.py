"""Tells an author how to get to a fault: with which players and options, and by which actions."""

import textwrap

from attrs import frozen

from rulelang.diagnostics import counted, listing
from rulelang.interpreter.compiler.driver import configure
from rulelang.interpreter.runtime.position import value_text
from rulelang.interpreter.studies.counterexamples import Counterexample

OptionValue = int | str | None


@frozen
class Setup:
    players: int
    varied: tuple[tuple[str, OptionValue], ...] = ()
    """The options that are neither as the ruleset nor as the caller has them."""

    def without(self, option: str) -> "Setup":
        return Setup(self.players, tuple(pair for pair in self.varied if pair[0] != option))

    @property
    def flags(self) -> list[str]:
        return [f"`--set {name}={value_text(value)}`" for name, value in self.varied]


def at_the_start(setup: Setup) -> str:
    parts = [counted(setup.players, "player"), *setup.flags]
    return f"This happens before the first action, with {listing(parts)}."


def directions(way: Counterexample, setup: Setup) -> str:
    """As an example to paste."""
    game, config = way.last.game, way.last.game.unit.config
    if not way.actions:
        return at_the_start(setup)
    lines = ['example "Found by validate":']
    if len(game.ruleset.player_counts) > 1:
        lines.append(f"    players {setup.players}")
    usual = configure(game.ruleset, setup.players, {})
    for name in game.options:
        if name in dict(setup.varied) or config.chosen.get(name, own := usual.option(name)) != own:
            lines.append(f"    {config.set_line(name, config.chosen[name])}")
    # A no-break space keeps each action on one line.
    quoted = ", ".join(f'"{action}"'.replace(" ", "\u00a0") for action in way.actions)
    for row in textwrap.wrap(quoted, 80, break_long_words=False, break_on_hyphens=False):
        lines.append(f"    play {row.rstrip(',')}".replace("\u00a0", " "))
    start = f"It needs {listing(setup.flags)}, and takes" if setup.varied else "It takes"
    found = f"{start} {counted(len(way.actions), 'action')}. To keep them as a test, paste this:"
    return "\n".join([found, "", *lines])
