"""The settings that `tune` may try: which options vary, and over which values."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from attrs import frozen

from rulelang.diagnostics import RulesetError, error, listing, shortened
from rulelang.interpreter.compiler.driver import configure
from rulelang.interpreter.compiler.ir.expressions import NO_NUMBER
from rulelang.interpreter.compiler.lowering.state import options
from rulelang.interpreter.compiler.lowering.state.configuration import Configuration
from rulelang.interpreter.compiler.lowering.state.unit import Context
from rulelang.model import types
from rulelang.model.ruleset import Option, Ruleset

MOST_SETTINGS = 250
_FIRST_VALUES = 13
"""Of a range that is too wide to try whole."""
_MOST_BESIDE_WIDE = 10
"""Combinations of the other options, for each of which that range is searched."""

Setting = tuple[int, ...]
"""For each option that varies, the index of its value."""


@frozen
class Axis:
    """An option that varies."""

    option: Option
    values: Sequence[int]
    allowed: Sequence[int]

    @property
    def name(self) -> str:
        return self.option.name

    @property
    def is_scale(self) -> bool:
        return self.option.default.type == types.NUMBER and self.values[0] != NO_NUMBER

    def goes_beyond(self, index: int) -> bool:
        """Whether the values that are tried end here, and those that are allowed do not."""
        ends = [self.values[end] for end in (0, -1) if self.values[end] != self.allowed[end]]
        return self.is_scale and self.values[index] in ends


@frozen
class Space:
    config: Configuration
    """With the options that are fixed."""
    axes: tuple[Axis, ...]
    wide: int | None
    """The number of an axis with too many values to try them all."""

    @property
    def size(self) -> int:
        return prod(len(axis.values) for axis in self.axes)

    def first_settings(self) -> list[Setting]:
        indexes: list[Sequence[int]] = [range(len(axis.values)) for axis in self.axes]
        if self.wide is not None:
            indexes[self.wide] = spread(len(indexes[self.wide]), _FIRST_VALUES)
        return list(product(*indexes))

    def text(self, axis: Axis, index: int) -> str:
        """As `--set` takes it."""
        return self.config.text(axis.option.default.type, axis.values[index])

    def options(self, setting: Setting) -> dict[str, str]:
        return {axis.name: self.text(axis, n) for axis, n in zip(self.axes, setting, strict=True)}

    def set_lines(self, setting: Setting) -> Iterator[str]:
        """As a variant writes it, with the options that are fixed."""
        varied = {axis.name: axis.values[n] for axis, n in zip(self.axes, setting, strict=True)}
        for name, value in (varied | dict(self.config.chosen)).items():
            yield self.config.set_line(name, value)


def spread(count: int, most: int) -> list[int]:
    """At most so many of the indexes below `count`, evenly spaced, with both ends."""
    return sorted({n * (count - 1) // (most - 1) for n in range(most)})


def space_of(
    ruleset: Ruleset, players: int | None, fixed: Mapping[str, str], varied: Mapping[str, str]
) -> Space:
    """Each of `varied` has `A..B`, `A,B,C`, or no text for all that it allows."""
    context = configure(ruleset, players, fixed)
    if not ruleset.options:
        hint = "A variant can declare one, as in `option bonus in 0..5 = 0`, and use it in a rule."
        raise _wrong(f"`{ruleset.name}` has no options, so there is nothing to tune.", hint)
    if not varied:
        known = [
            f"`{name}` ({_described(context, option, _allowed(context, option))})"
            for name, option in ruleset.options.items()
        ]
        raise _wrong("Say with --vary which options to try.", f"It has {listing(known)}.")
    options.parse(ruleset, varied)
    found: dict[str, Axis] = {}
    for name in (name for name in ruleset.options if name in varied):
        if name in fixed:
            raise _wrong(f"The option `{name}` cannot vary, since --set fixes it.", "Drop one.")
        # What an option allows may depend on those before it.
        before = Space(context.config, tuple(found.values()), None)
        ends = [before.options((end,) * len(found)) for end in (0, -1)]
        contexts = [context, *(configure(ruleset, players, {**fixed, **end}) for end in ends)]
        found[name] = _axis(contexts, ruleset.options[name], varied[name])
    axes = tuple(found[name] for name in varied)
    return Space(context.config, axes, _wide(axes))


def _wide(axes: Sequence[Axis]) -> int | None:
    sizes = [len(axis.values) for axis in axes]
    if prod(sizes) <= MOST_SETTINGS:
        return None
    widest = sizes.index(max(sizes))
    if axes[widest].is_scale and prod(sizes) // sizes[widest] <= _MOST_BESIDE_WIDE:
        return widest
    factors = listing([f"{len(axis.values):,} values of `{axis.name}`" for axis in axes])
    raise _wrong(
        f"Too many combinations: {factors} make {prod(sizes):,}, and the most is {MOST_SETTINGS}.",
        "Vary fewer options, or fewer values, as in --vary NAME=1..5 or --vary NAME=10,20,50.",
    )


def _axis(contexts: Sequence[Context], option: Option, text: str) -> Axis:
    context, name = contexts[0], option.name
    allowed = max((_allowed(each, option) for each in contexts), key=len)
    is_number = option.default.type == types.NUMBER
    if len(allowed) < 2:
        only = f"can only be {_described(context, option, allowed)}" if allowed else "has no values"
        raise _wrong(f"The option `{name}` cannot vary, since it {only}.")
    can_be = f"It can be {_described(context, option, allowed)}."

    def value(word: str, is_end: bool = False) -> int:
        found = options.parsed(context.ruleset, option, word.strip())
        if found is None or not (
            allowed[0] <= found <= allowed[-1] if is_number and is_end else found in allowed
        ):
            raise _wrong(f"The option `{name}` cannot be `{shortened(word)}`.", can_be)
        return found

    values = allowed
    if ".." in text:
        words = [word.strip() for word in text.split("..")]
        if len(words) != 2 or not all(words) or "," in text or "..." in text:
            raise _wrong(f"`{shortened(text)}` is not a range, which is written A..B.", can_be)
        first, last = (value(word, is_end=True) for word in words)
        if not is_number:
            first, last = allowed.index(first), allowed.index(last)
        if first > last:
            hint = f"Write --vary {name}={words[1]}..{words[0]}."
            raise _wrong(f"The range `{text}` runs backwards.", hint)
        if is_number:
            first, last = bisect_left(allowed, first), bisect_right(allowed, last) - 1
        values = allowed[first : last + 1]
    elif text:
        can_be += " Write a range as A..B, and a list as A,B,C."
        values = sorted({value(word) for word in text.split(",")}, key=allowed.index)
    elif option.among is None and option.default.type == types.PLAYER:
        values = allowed[: max(context.players, 2)]  # The other colours are not played.
    if len(values) < 2:
        holds = "only one" if values else "none"
        message = f"The option `{name}` cannot vary, since `{text}` holds {holds} of its values."
        raise _wrong(message, f"{can_be} To fix it, use --set.")
    return Axis(option, values, allowed)


def _allowed(context: Context, option: Option) -> Sequence[int]:
    """Each once, and numbers in order. No `set` line could name a player's own track."""
    of, allowed = option.default.type, options.allowed_values(context, option)
    if of == types.NUMBER:
        return allowed if isinstance(allowed, range) else sorted(set(allowed))
    owned = {track.name for track in context.ruleset.tracks if track.player}
    return [
        value
        for value in dict.fromkeys(allowed)
        if context.config.text(of, value).removeprefix("-") not in owned
    ]


def _described(context: Context, option: Option, allowed: Sequence[int]) -> str:
    values = allowed if len(allowed) > 1 else list(allowed)
    return options.described(context.config, option.default.type, values)


def _wrong(message: str, hint: str = "") -> RulesetError:
    return error("bad-option", message, None, hint)
