"""Which numbers of players and which options to try, when there is room for only so many."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from math import isqrt

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.driver import configure
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.options import allowed_values
from rulelang.interpreter.compiler.lowering.state.unit import Context
from rulelang.interpreter.studies.directions import OptionValue, Setup
from rulelang.interpreter.studies.hunting.quarries import is_own
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.ruleset import Option, Ruleset
from rulelang.model.traversal import operands, subexpressions

_MOST_VALUES = 30
_GOLDEN = 618
"""Thousandths. Its multiples spread evenly, and their squares favour the small values."""
Choice = Callable[[Context, Option], Sequence[int]]
"""Gives the values to try for an option, once those before it are settled."""


def setups(
    ruleset: Ruleset, counts: Sequence[int], fixed: Mapping[str, object], room: int
) -> tuple[list[Setup], bool]:
    """Those with no option varied come first, and always fit. Gives also whether that is all."""
    maker = _SetupMaker(ruleset, fixed)
    usual = [Setup(players) for players in counts]
    room = max(room, len(usual) + 2)
    every = list(islice(chain(*(maker.all_with(n, _allowed) for n in counts)), room + 1))
    found = dict.fromkeys(usual)
    others = every if len(every) <= room else maker.telling(counts, room - len(usual))
    for setup in others:
        if len(found) < room:
            found[setup] = None
    return sorted(found, key=lambda setup: len(setup.varied)), len(every) <= room


class _SetupMaker:
    def __init__(self, ruleset: Ruleset, fixed: Mapping[str, object]) -> None:
        self._ruleset, self._fixed = ruleset, fixed
        self._free = [option for name, option in ruleset.options.items() if name not in fixed]
        self._nodes = _expressions(ruleset) if self._free else []
        self._own_numbers = _own_numbers(self._nodes)

    def all_with(
        self,
        players: int,
        choice: Choice,
        varied: tuple[tuple[str, OptionValue], ...] = (),
        done: int = 0,
    ) -> Iterator[Setup]:
        """What an option may be, and what it is by default, can depend on those before it."""
        context = configure(self._ruleset, players, {**self._fixed, **dict(varied)})
        if done == len(self._free):
            yield from [Setup(players, varied)] if self._fits_the_call(context) else []
            return
        option = self._free[done]
        try:
            usual, values = context.option(option.name), choice(context, option)
        except RulesetError:
            yield Setup(players, varied)  # To make that game gives the error again.
            return
        for value in values:
            given = option.name, _as_given(context, option, value)
            more = varied if value == usual else (*varied, given)
            yield from self.all_with(players, choice, more, done + 1)

    def _fits_the_call(self, context: Context) -> bool:
        """An option that the caller has set may not go with every value of an earlier one."""
        options = self._ruleset.options
        with suppress(RulesetError):
            return all(
                context.option(n) in allowed_values(context, options[n]) for n in self._fixed
            )
        return True

    def telling(self, counts: Sequence[int], room: int) -> Iterator[Setup]:
        """All the options change at once, so that a few setups try many values of each.

        A row has, for some options, the rank of a value. The first two ranks are the ends.
        """
        names = [option.name for option in self._free]
        rows = [dict.fromkeys(names, rank) for rank in range(room)]
        crossed = [{name: (n + rank) % 2 for n, name in enumerate(names)} for rank in (0, 1)]
        alone = [{name: rank} for rank in (0, 1) for name in names]
        rows = [*rows[:4], *crossed, *rows[4:7], *alone, *rows[6:]]
        known = set[object]()

        def with_players(turn: int) -> Iterator[Setup]:
            for number, row in enumerate(rows):
                players = counts[(-1 - number - turn) % len(counts)]
                for setup in self.all_with(players, self._ranked(row)):
                    if setup.varied and (turn, setup.varied) not in known:
                        known.add((turn, setup.varied))
                        yield setup

        first = with_players(0)
        yield from islice(first, max(7, 2 * room // 3))
        rest = zip_longest(chain(*map(with_players, range(1, len(counts)))), first)
        yield from filter(None, chain.from_iterable(rest))

    def _ranked(self, row: Mapping[str, int]) -> Choice:
        def choice(context: Context, option: Option) -> Sequence[int]:
            usual, allowed = context.option(option.name), _allowed(context, option)
            others = [v for v in self._by_promise(option, allowed) if v != usual]
            rank = row.get(option.name, len(others))
            return others[rank : rank + 1] or ([usual] if usual in allowed else allowed[:1])

        return choice

    def _by_promise(self, option: Option, allowed: Sequence[int]) -> list[int]:
        """The ends, then mostly what the rules name, and among that values far from round."""
        last, is_number = len(allowed) - 1, option.default.type == types.NUMBER
        written = [*_compared_with(self._nodes, option), *self._own_numbers * is_number]
        named = iter(dict.fromkeys(value for value in written if value in allowed))
        places = isqrt(last) * 6 // 5 | 1, last * 5 // 13, 1, last - 1, last * 7 // 11, 2
        spread = (last * (n * _GOLDEN % 1_000) ** 2 // 1_000**2 for n in range(1, _MOST_VALUES))
        every = (*places, *spread, *range(min(last, _MOST_VALUES)))
        between = (allowed[place] for place in every if 0 < place < last)
        mixed = chain.from_iterable(zip_longest(named, named, between))
        values = (*allowed[-1:], *allowed[:1], *(value for value in mixed if value is not None))
        return list(dict.fromkeys(values))


def _as_given(context: Context, option: Option, value: int) -> OptionValue:
    of = option.default.type
    if of == types.TRUTH:
        return bool(value)
    return (
        None
        if value == none(of)
        else value
        if of == types.NUMBER
        else context.config.text(of, value)
    )


def _allowed(context: Context, option: Option) -> Sequence[int]:
    allowed = allowed_values(context, option)
    if option.among is None and option.default.type == types.PLAYER:
        return allowed[: context.players]
    return allowed


def _expressions(ruleset: Ruleset) -> list[e.Expression]:
    roots = [
        *(condition for each in ruleset.invariants.values() for condition in each.conditions),
        *(clause.condition for clause in ruleset.clauses),
        *(operand for statement in ruleset.statements() for operand in operands(statement)),
        *(line for move in ruleset.moves.values() for line in move.expressions),
        *(let.value for let in ruleset.lets.values()),
        *(limit for var in ruleset.vars.values() for limit in (*var.bounds, var.most)),
    ]
    return list(subexpressions(roots))


def _compared_with(nodes: Sequence[e.Expression], option: Option) -> Iterator[int]:
    for node in nodes:
        if isinstance(node, e.Equal | e.Ordering | e.Contains):
            within = list(subexpressions([node]))
            if any(isinstance(x, e.OptionRef) and x.name == option.name for x in within):
                for number in (x.number for x in within if isinstance(x, e.Constant)):
                    yield from _around(number) if isinstance(node, e.Ordering) else (number,)


def _own_numbers(nodes: Sequence[e.Expression]) -> list[int]:
    """Those that the author wrote, and their neighbours. A large one is seldom there by chance."""
    constants = (x for x in nodes if isinstance(x, e.Constant) and x.type == types.NUMBER)
    numbers = sorted({x.number for x in constants if is_own(x.span)}, reverse=True)
    return [value for number in numbers for value in _around(number)]


def _around(number: int) -> tuple[int, ...]:
    return number, number + 1, number - 1
