"""Slips that someone could make in the compiler. The comparison must catch every one."""

from attrs import frozen

_ANALYSIS, _COMPILER = "rulelang/analysis/", "interpreter/compiler/"
_LOWERING, _OPTIMISING = _COMPILER + "lowering/", _COMPILER + "optimising/"
_SETS = _OPTIMISING + "sets/"


@frozen
class Mistake:
    name: str
    file: str
    right: str
    wrong: str
    flags: tuple[str, ...] = ()
    """Those of long_run.py that it takes to show it."""


MISTAKES = (
    Mistake(
        "`discard` is not said to change which pieces are gone",
        "rulelang/model/statements.py",
        "writes=(Part.PLACES, Part.GONE),\n        events",
        "writes=(Part.PLACES,),\n        events",
    ),
    Mistake(
        "`pieces` is not said to depend on `discard`",
        "rulelang/model/builtins.py",
        '"Every piece that is not gone.", reads=(Part.GONE,),',
        '"Every piece that is not gone.",',
    ),
    Mistake(
        "a tile's fields do not depend on the layout",
        _ANALYSIS + "dependencies.py",
        "[*reads, Part.LAYOUT] if painted else reads",
        "reads",
    ),
    Mistake(
        "a `while` in a comprehension reads nothing",
        _ANALYSIS + "dependencies.py",
        "(clause.while_, *clause.filters)",
        "clause.filters",
    ),
    Mistake(
        "rules that wait for a procedure never wait themselves",
        _ANALYSIS + "effects.py",
        "self.procedure_may_wait(name) or self.rules_may_wait(After(name))",
        "self.procedure_may_wait(name)",
    ),
    Mistake(
        "first values are worked out as declared",
        _ANALYSIS + "initialisation.py",
        "return list(done.values())",
        "return list(ruleset.vars.values())",
    ),
    Mistake(
        "a `while` over pieces does not tell them apart",
        _ANALYSIS + "symmetry.py",
        "if clause.while_:",
        "if False:",
    ),
    Mistake(
        "a list in a list does not tell pieces apart",
        _ANALYSIS + "symmetry.py",
        "self.sees(node.element)",
        "self.order(node.element)",
    ),
    Mistake(
        "the order of the reserve never matters",
        _OPTIMISING + "symmetry.py",
        "takers and _pieces_differ(unit) and unit.effects.refills_reserve",
        "False",
    ),
    Mistake(
        "pieces in a list that outlasts a pause are not renumbered",
        _LOWERING + "effects/runner.py",
        "self.piece_buffers[buffer.at.number] = buffer.shape.leaves()",
        "pass",
    ),
    Mistake(
        "a die that only a move's rules read counts as spent",
        _COMPILER + "ir/pauses.py",
        "live | self._read_within(needs)",
        "live",
    ),
    Mistake(
        "a fixed condition is hoisted over a `while`",
        _OPTIMISING + "hoisting.py",
        "if clause.while_ or not is_fixed(clause.source) or is_fixed(node):",
        "if not is_fixed(clause.source) or is_fixed(node):",
    ),
    Mistake(
        "a table gives the last place of an element",
        _OPTIMISING + "shortcuts.py",
        "reversed(list(enumerate(stored.known)))",
        "enumerate(stored.known)",
    ),
    Mistake(
        "a remainder is taken never to be negative",
        _COMPILER + "ir/expressions.py",
        "between(min(b.lo + 1, 0), max(b.hi - 1, 0))",
        "between(0, max(b.hi - 1, 0))",
    ),
    Mistake(
        "a check is folded away with the comparison around it",
        _COMPILER + "ir/expressions.py",
        "if known.lo == known.hi and a.safe and b.safe:",
        "if known.lo == known.hi:",
    ),
    Mistake(
        "a later operand can fail before an earlier one",
        _LOWERING + "state/scope.py",
        "if needed or not value.safe:\n                done = [earlier if earlier.safe else",
        "if needed or not value.safe:\n                done = [earlier if needed else",
    ),
    Mistake(
        "`or` narrows as `and` does",
        _LOWERING + "expressions/scalars.py",
        'scope.assuming(operand, op == "and")',
        "scope.assuming(operand)",
    ),
    Mistake(
        "the piece is not lifted for a `carry`",
        _LOWERING + "moves/generation.py",
        "[*self._clauses(Trigger.PASSING, Trigger.LANDING), *carries]",
        "[*self._clauses(Trigger.PASSING, Trigger.LANDING)]",
    ),
    Mistake(
        "one winding search serves choices that it depends on",
        _LOWERING + "moves/generation.py",
        "if by_choice or not self.unit.switches.search_reuse:",
        "if not self.unit.switches.search_reuse:",
    ),
    Mistake(
        "a winding way remembers only the first tile before",
        _LOWERING + "moves/winding.py",
        "code.set(self._before[known], _ANY_WAY)",
        "pass",
    ),
    Mistake(
        "a `carry` backwards keeps its heading",
        _LOWERING + "moves/carrying.py",
        "code.set(heading, way)",
        "pass",
    ),
    Mistake(
        "a discarded piece lands all the same",
        _LOWERING + "effects/actions.py",
        "scope.slots.place[piece].ne(GONE)",
        "1",
    ),
    Mistake(
        "under `as`, a card comes from the deck of the player whose turn it is",
        _LOWERING + "effects/chance.py",
        "scope.slots.actor - 1",
        "scope.slots.turn - 1",
    ),
    Mistake(
        "native division rounds towards zero",
        _COMPILER + "backends/llvm_text.py",
        "if min(arg.lo for arg in expr.args) >= 0:",
        'if op == "//" and expr.args[1].lo > 0:\n'
        '            return self._op(f"sdiv i64 {a}, {b}")\n'
        "        if min(arg.lo for arg in expr.args) >= 0:",
    ),
    Mistake(
        "a trial does not put back the last number of the position",
        _LOWERING + "effects/trials.py",
        "code.copy(state, saved[0], saved.size)",
        "code.copy(state, saved[0], saved.size - 1)",
    ),
    Mistake(
        "`require` looks through the decisions of others",
        _LOWERING + "effects/requirements.py",
        ", self.unit.slots.actor.ne(self.me))",
        ")",
    ),
    Mistake(
        "`require` stops at a way that is one short of the best",
        _LOWERING + "effects/requirements.py",
        "value >= aim.highest",
        "value >= aim.highest - 1",
    ),
    Mistake(
        "`landings` lists what `block afterwards` refuses",
        _LOWERING + "moves/offers.py",
        "code.when(some.blames[index].eq(0)),\n",
        "code.when(1),\n",
    ),
    Mistake(
        "a handful that shows nothing is not rolled by `keeping`",
        _LOWERING + "effects/chance.py",
        "select(shown.length.eq(0), most, rolled.length)",
        "rolled.length",
    ),
    Mistake(
        "a player misses one turn for any number of skips",
        _LOWERING + "effects/seats.py",
        "code.increase(skips[turn], -1)",
        "code.set(skips[turn], 0)",
    ),
    Mistake(
        "a hand keeps the order in which its cards came",
        _LOWERING + "state/stacks.py",
        "code.leave(found, link < piece)",
        "code.leave(found)",
        flags=("cards",),
    ),
    Mistake(
        "a piece stays revealed in a pile",
        _LOWERING + "state/stacks.py",
        "either(is_off, slots.place[piece].eq(GONE), ",
        "either(slots.place[piece].eq(GONE), ",
        flags=("cards",),
    ),
    Mistake(
        "a piece stays face down in a pile",
        _LOWERING + "state/stacks.py",
        "code.set(slots.down[piece], 0)",
        "pass",
        flags=("cards",),
    ),
    Mistake(
        "a piece that is turned down stays revealed",
        _LOWERING + "state/stacks.py",
        "if face_down and slots.shown:",
        "if False:",
        flags=("cards",),
    ),
    Mistake(
        "everybody sees into a hand",
        _LOWERING + "state/sight.py",
        "_seat(context, place.owner))",
        "everybody(context))",
        flags=("cards",),
    ),
    Mistake(
        "copies of a card weigh as one in a deal",
        _LOWERING + "effects/dealing.py",
        "code.set(listed.actions[listed.count], (label << LABEL_SHIFT) + count)",
        "code.set(listed.actions[listed.count], (label << LABEL_SHIFT) + 1)",
        flags=("cards",),
    ),
    Mistake(
        "a second `reveal` hides a piece from those of the first",
        _LOWERING + "effects/revealing.py",
        "slots.shown[piece] | audience",
        "audience",
        flags=("cards",),
    ),
    Mistake(
        "a decision made together is told at once",
        _LOWERING + "secrets/actions.py",
        "select(seat.eq(actor), mask, 0) if together else mask",
        "mask",
        flags=("cards",),
    ),
    Mistake(
        "the move of a hidden card tells its face",
        _LOWERING + "secrets/actions.py",
        "code.return_(faceless(layout))",
        "pass",
        flags=("cards",),
    ),
    Mistake(
        "a digest has only the kind of an event",
        _LOWERING + "secrets/hearing.py",
        "learn(scope, seat, *held)",
        "learn(scope, seat, held[0])",
        flags=("cards",),
    ),
    Mistake(
        "a digest has the whole action",
        _LOWERING + "secrets/actions.py",
        "ears.masks[seat], action & ears.masks[seat])",
        "ears.masks[seat], action)",
        flags=("cards",),
    ),
    Mistake(
        "a hidden card in a pile shows its owner",
        _LOWERING + "secrets/glimpses.py",
        "is_seen | both(place > 0, place <= unit.tiles)",
        "is_seen | (place > 0)",
        flags=("cards",),
    ),
    Mistake(
        "a lane sees its own piece while that is lifted",
        _SETS + "lanes.py",
        "return 0 if self.is_lifted and tile == lane else tile",
        "return tile",
        flags=("grids",),
    ),
    Mistake(
        "sets pass over a `none` that is used",
        _SETS + "lanes.py",
        "(self.live & self.equals(cases, none(node.type))).may",
        "False",
        flags=("grids",),
    ),
    Mistake(
        "the moves of a stack are taken for those of its top",
        _SETS + "moves.py",
        "taken.eq(lanes.board.kept.standing)",
        "const(1)",
        flags=("grids",),
    ),
    Mistake(
        "a shift loses the bits that cross into another word",
        _SETS + "algebra.py",
        "if arriving & mask:",
        "if arriving & mask and index == n:",
        flags=("grids",),
    ),
    Mistake(
        "the sets do not follow a change of owner or kind",
        _LOWERING + "state/occupancy.py",
        "if field not in _FIELDS or not scope.slots.occupancy:",
        "if True:",
        flags=("grids",),
    ),
    Mistake(
        "a draw does not ask `block afterwards`",
        _OPTIMISING + "drawing.py",
        "with code.when(blame.eq(0)):",
        "with code.when(1):",
        flags=("grids",),
    ),
    Mistake(
        "fused play counts idle turns on through an action",
        _OPTIMISING + "fusing.py",
        "repetition.after_action(with_budget(scope))",
        "with_budget(scope)",
        flags=("whole",),
    ),
)
