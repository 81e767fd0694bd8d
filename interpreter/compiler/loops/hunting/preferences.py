"""Draws an action with a leaning, as in swarm testing.

Even chances never keep a card for long, nor roll six sixes. So each burst of play leans its own
way: to one move, or to one value or one end of one field of an action, and likewise for rolls.
"""

from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    below,
    between,
    binary,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import RANDOM
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.encoding import (
    MOVE_SHIFT,
    WEIGHT_BITS,
    encodings,
)
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_ENTRANTS = (1, 1, 1, 3, 3, 8, 8, 24)
"""Of so many actions, drawn evenly, the one that is liked best is taken."""
_HIGH, _LOW, _ONE_VALUE, _ANY_VALUE = range(4)


@memoised
def draw_action(unit: Unit, actions: Region) -> Function:
    """Takes how many actions there are, a random number for the leaning, and one for the draw."""
    code = unit.emitter()
    count = code.parameter(between(1, actions.size))
    leaning, random = code.parameter(RANDOM), code.parameter(RANDOM)
    rolling = code.hold(game_loop.is_chance(unit))
    own = code.hold(binary("mix", leaning, select(leaning & 1, unit.slots.actor, 0) * 2 + rolling))
    fields = _fields(unit)
    field = code.hold(select(rolling, 0, 1 + below(own, len(fields) - 1)))
    shift, bits = (unit.module.tables.add(column)[field] for column in zip(*fields, strict=True))
    mask, way = code.hold((binary("<<", 1, bits)) - 1), code.hold(own & 3)
    salt = code.hold(select(way.eq(_ANY_VALUE), random, own))
    best, chosen = code.variable(-WIDE), code.variable(0)
    with code.count(0, unit.module.tables.add(_ENTRANTS)[(own >> 2) & 7]) as entrant:
        action = code.hold(actions[below(binary("mix", random, entrant), count)])
        value = code.hold((action >> shift) & mask)
        ranked: Expr = select(way.eq(_HIGH), value, 0 - value)
        liking = code.hold(select(way <= _LOW, ranked, binary("mix", salt, value)))
        with code.when(liking > best):
            code.set(best, liking)
            code.set(chosen, action)
    code.return_(chosen)
    return code.function()


def _fields(unit: Unit) -> list[tuple[int, int]]:
    """The shift and the width of each, that of a roll first. The move itself is a third of them."""
    every = (field for encoding in encodings(unit) for field in encoding.fields.values())
    found = list(dict.fromkeys((f.shift, f.mask.bit_length()) for f in every if f.mask))
    moves = [(MOVE_SHIFT, 63 - MOVE_SHIFT)] * (1 + len(found) // 2)
    return [(WEIGHT_BITS, 62 - WEIGHT_BITS), *moves[: None if encodings(unit)[1:] else 1], *found]
