"""Plays two games side by side that give one seat the same log, and differ where it cannot see.

The first game takes a random action, and the second one that the seat cannot tell from it. If
there is none, the first tries another. So the two avoid what would part them, and last to the late
stages of a game. If they must part, the second becomes a copy of the first, and they go on.
"""

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    WIDE,
    Expr,
    Memory,
    Operand,
    below,
    between,
    binary,
    both,
    either,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import choose_greedily
from rulelang.interpreter.compiler.loops.meter import (
    ACTION_STEPS,
    COSTLY_STATE,
    charge,
    metered,
    spent,
)
from rulelang.interpreter.compiler.loops.outlooks import LEGAL, REFUSED, SHOWN, outlook
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.actions import OUTCOME, written_mask
from rulelang.interpreter.compiler.lowering.secrets.hearing import alone, hearing
from rulelang.interpreter.compiler.lowering.state.event_log import MOST_EVENTS, event_log
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

LONGEST = 2_000
"""The actions of one game."""
_TRIES = 6
"""So many actions are tried in the first game, and for each of them as many in the second."""
_RARITIES = (1, 2, 4, 12, 32)
"""In each pair of games, one in so many hidden steps is changed."""
_ONLOOKERS = 8
"""One pair in so many is for an onlooker, if there is a `show`."""
_STATE = load(Memory.STATE, 0)
_COUNT = between(0, 2**60)


@frozen
class Twin:
    state: Region
    played: Region
    count: Expr
    legal: Region


@frozen
class Pair:
    start: Region
    seed: Expr
    greed: Expr
    """In so many of 100 decisions, the first game follows the hint if it can."""
    enough: Expr
    """The steps of the rules after which the search stops. The caller sets these four."""
    games: Expr
    seat: Expr
    rarity: Expr
    draws: Expr
    length: Expr
    """How many actions each has had. At `LONGEST`, the next step begins a new pair."""
    is_apart: Expr
    first: Twin
    second: Twin
    following: Region
    digests: Region
    suspicions: Region
    shortest: Region
    """Both are by what differed: the actions or refusals at each pause, and then each `show`."""
    heap: int


@memoised
def layout(unit: Unit) -> Pair:
    heap, game = Allocator(Memory.HEAP), game_loop.state_machine(unit)
    keys = SHOWN * _pauses(unit) + len(unit.ruleset.shows)

    def twin() -> Twin:
        return Twin(
            heap.region(game.size),
            heap.region(LONGEST, between(0, WIDE)),
            heap.slot(between(0, limits.ACTIONS)),
            heap.region(limits.ACTIONS, between(0, WIDE)),
        )

    return Pair(
        start=heap.region(game.size),
        seed=heap.slot(between(0, WIDE)),
        greed=heap.slot(),
        enough=heap.slot(),
        games=heap.slot(_COUNT),
        seat=heap.slot(between(0, unit.players)),
        rarity=heap.slot(between(0, max(_RARITIES))),
        draws=heap.slot(_COUNT),
        length=heap.slot(between(0, LONGEST)),
        is_apart=heap.slot(TRUTH),
        first=twin(),
        second=twin(),
        following=heap.region(game.size),
        digests=heap.region(outlook(unit).digests.size),
        suspicions=heap.region(keys, _COUNT),
        shortest=heap.region(keys),
        heap=heap.size,
    )


@memoised
def heard(unit: Unit) -> Function:
    """Takes an action and a seat, plays the action, and gives the digest of what that was told."""
    code, ears = unit.emitter(), hearing(unit)
    action, seat = code.parameter(), code.parameter(between(0, unit.players))
    code.set(event_log(unit).count, MOST_EVENTS)
    code.set(ears.digests[seat], 0)
    code.set(ears.listeners, alone(seat))
    metered(unit, code, game_loop.state_machine(unit).advance, action)
    code.set(ears.listeners, 0)
    charge(unit, code, ACTION_STEPS * (1 + game_loop.state_machine(unit).size // COSTLY_STATE))
    code.return_(ears.digests[seat])
    return code.function()


@memoised
def play_twins(unit: Unit) -> Function:
    """Takes the most steps to play. Gives 1 if it has stopped at a pair that is worth a look."""
    code, pair = unit.emitter(), layout(unit)
    steps = code.parameter()
    code.set(hearing(unit).listeners, 0)
    code.set(event_log(unit).count, MOST_EVENTS)
    with code.block() as done, code.count(0, steps):
        code.leave(done, spent(unit) >= pair.enough)
        charge(unit, code, ACTION_STEPS)
        code.if_else(
            either(pair.length.eq(LONGEST), pair.first.count.eq(0)),
            lambda: _begin(unit, code),
            lambda: _step(unit, code),
        )
        code.if_else(pair.is_apart, lambda: _compare(unit, code), lambda: _list_one(unit, code))
    return code.function()


def _pauses(unit: Unit) -> int:
    return max(game_loop.state_machine(unit).waits, default=0) + 1


def _random(unit: Unit, code: Builder) -> Expr:
    pair = layout(unit)
    code.increase(pair.draws)
    return code.hold(binary("mix", pair.seed, pair.draws))


def _copy(code: Builder, target: Region, source: Region) -> None:
    code.copy(target[0], source[0], source.size)


def _begin(unit: Unit, code: Builder) -> None:
    pair = layout(unit)
    code.set(pair.seat, pair.games % unit.players + 1)
    code.increase(pair.games)
    if any(not show.secret for show in unit.ruleset.shows):
        with code.when(below(_random(unit, code), _ONLOOKERS).eq(0)):
            code.set(pair.seat, 0)
    rarities = unit.module.tables.add(_RARITIES)
    code.set(pair.rarity, rarities[below(_random(unit, code), len(_RARITIES))])
    code.set(pair.length, 0)
    code.set(pair.is_apart, 0)
    _copy(code, pair.first.state, pair.start)
    _copy(code, pair.second.state, pair.start)


def _keep_list(unit: Unit, code: Builder, twin: Twin) -> None:
    listed = action_list(unit)
    code.set(twin.count, listed.count)
    code.copy(twin.legal[0], listed.actions[0], listed.count)
    charge(unit, code, listed.count)


def _list_one(unit: Unit, code: Builder) -> None:
    pair = layout(unit)
    code.copy(_STATE, pair.first.state[0], pair.start.size)
    metered(unit, code, game_loop.list_actions(unit))
    _keep_list(unit, code, pair.first)
    _keep_list(unit, code, pair.second)


def _compare(unit: Unit, code: Builder) -> None:
    """Of each kind of difference, it reports those met sooner than before, and ever fewer more."""
    pair, look = layout(unit), outlook(unit)
    for twin in (pair.first, pair.second):
        code.copy(_STATE, twin.state[0], twin.state.size)
        code.call(look.function, pair.seat)
        _keep_list(unit, code, twin)
        if twin is pair.first:
            _copy(code, pair.digests, look.digests)
    pause, is_reported = code.hold(unit.slots.waiting), code.variable(0, TRUTH)
    with code.when(pair.digests[LEGAL].ne(look.digests[LEGAL])):
        code.set(pair.digests[REFUSED], look.digests[REFUSED])
    with code.count(0, pair.digests.size) as n, code.when(pair.digests[n].ne(look.digests[n])):
        key = code.hold(n + select(n < SHOWN, pause, _pauses(unit) - 1) * SHOWN)
        earlier = code.hold(pair.suspicions[key])
        code.increase(pair.suspicions[key])
        with code.when(either(earlier.eq(0), pair.length < pair.shortest[key])):
            code.set(pair.shortest[key], pair.length)
            code.set(is_reported, 1)
        with code.when((earlier & (earlier - 1)).eq(0)):
            code.set(is_reported, 1)
    with code.when(is_reported):
        code.return_(1)


def _step(unit: Unit, code: Builder) -> None:
    pair = layout(unit)
    first, second, size = pair.first, pair.second, pair.start.size
    code.copy(_STATE, first.state[0], size)
    is_chance = code.hold(game_loop.is_chance(unit))
    action = code.variable(0, between(0, WIDE))
    with code.block() as found:
        with code.count(0, _TRIES) as tried:
            code.copy(_STATE, first.state[0], size)
            code.set(action, first.legal[below(_random(unit, code), first.count)])
            if unit.ruleset.hint:
                with code.when(both(tried.eq(0), is_chance.eq(0))):
                    _follow_hint(unit, code, action)
            digest = code.call(heard(unit), action, pair.seat)
            code.copy(pair.following[0], _STATE, size)
            code.leave(found, code.call(_answer(unit), action, digest, is_chance))
        code.copy(second.played[0], first.played[0], pair.length)
        code.set(second.played[pair.length], action)
        code.set(pair.is_apart, 0)
        _copy(code, second.state, pair.following)
    _copy(code, first.state, pair.following)
    code.set(first.played[pair.length], action)
    code.increase(pair.length)


def _follow_hint(unit: Unit, code: Builder, action: Expr) -> None:
    pair, listed = layout(unit), action_list(unit)
    with code.when(below(_random(unit, code), 100) < pair.greed):
        code.set(listed.count, pair.first.count)
        code.copy(listed.actions[0], pair.first.legal[0], listed.count)
        code.set(action, code.call(choose_greedily(unit), _random(unit, code)))


@memoised
def _answer(unit: Unit) -> Function:
    """Takes the first game's action, its digest, and whether it was by chance.

    Gives 1 once the second game has taken a step that the seat cannot tell from it.
    """
    code, pair = unit.emitter(), layout(unit)
    action, digest = code.parameter(between(0, WIDE)), code.parameter()
    is_chance, second = code.parameter(TRUTH), pair.second
    told, text = code.hold(hearing(unit).masks[pair.seat]), code.variable(OUTCOME, action.range)
    with code.when(is_chance.eq(0)):
        code.set(text, code.call(written_mask(unit), action))
    is_hidden = code.hold((told & text).ne(text))
    changes = code.hold(both(is_hidden, below(_random(unit, code), pair.rarity).eq(0)))

    def accept(other: Expr, state: Expr) -> None:
        code.copy(second.state[0], state, second.state.size)
        code.set(second.played[pair.length], other)
        code.return_(1)

    def attempt(other: Expr) -> None:
        code.copy(_STATE, second.state[0], second.state.size)
        with code.when(code.call(heard(unit), other, pair.seat).eq(digest)):
            code.set(pair.is_apart, either(pair.is_apart, other.ne(action)))
            accept(other, _STATE)

    def agrees(other: Expr, mask: Expr) -> Expr:
        return (other & mask).eq(action & mask)

    with code.when(both(pair.is_apart.eq(0), changes.eq(0))):
        accept(action, pair.following[0])
    charge(unit, code, second.count)
    same = code.variable(-1)
    with code.count(0, second.count) as index, code.when(agrees(second.legal[index], text)):
        code.set(same, index)
    with code.when(both(same >= 0, changes.eq(0))):
        attempt(second.legal[same])
    start = code.variable(below(_random(unit, code), second.count))
    with code.when(both(same < 0, is_chance)):
        _find_displaced(unit, code, start)
    left = code.variable(_TRIES)
    with code.block() as enough, code.count(0, second.count * is_hidden) as offset:
        index = code.hold((start + offset) % second.count)
        with code.when(both(index.ne(same), agrees(second.legal[index], told))):
            attempt(second.legal[index])
            code.increase(left, -1)
            code.leave(enough, left.eq(0))
    with code.when(both(same >= 0, changes)):
        attempt(second.legal[same])
    return code.function()


def _find_displaced(unit: Unit, code: Builder, index: Expr) -> None:
    """An outcome that only the second game has left. To take it now completes a swap."""
    pair = layout(unit)

    def outcome(twin: Twin, n: Operand) -> Expr:
        return twin.legal[n] & OUTCOME

    at = code.variable(0, _COUNT)
    with code.block() as found, code.count(0, pair.second.count) as other:
        wanted = code.hold(outcome(pair.second, other))
        with code.loop() as reached:
            code.leave(
                reached, either(at + 1 >= pair.first.count, outcome(pair.first, at) >= wanted)
            )
            code.increase(at)
        with code.when(outcome(pair.first, at).ne(wanted)):
            code.set(index, other)
            code.leave(found)
