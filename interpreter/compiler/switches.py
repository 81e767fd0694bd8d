"""A switch for each optimisation, so that tests can hold each to the same meaning."""

from attrs import frozen


@frozen(kw_only=True)
class Switches:
    folding: bool = True
    """Ranges drop the operations and checks whose results they decide."""
    narrowing: bool = True
    """A condition narrows the ranges of what it guards."""
    fixed_fields: bool = True
    """What no statement writes is left out of the state."""
    tables: bool = True
    """What play cannot change is worked out at load."""
    jump_tables: bool = True
    """So is where several steps lead, and where a thing stands in a list that has a table."""
    hoisting: bool = True
    """A comprehension's fixed conditions are applied to its list in advance."""
    shortcuts: bool = True
    """Common questions, such as `any(t.pieces)`, are answered without a loop."""
    best_first: bool = True
    """`min` and `max` go through a list sorted at load, and stop at the first that fits."""
    hint_by_seat: bool = True
    """A small `hint` is written out for each seat, so that what depends on `me` is folded."""
    joined_loops: bool = True
    """Loops of a `hint` through the same pieces or numbers become one."""
    unbranching: bool = True
    """`any`, `all` and a choice go through a short list without a branch for each element."""
    unrolling: bool = True
    """A loop over a few elements or steps is written out."""
    free_loops: bool = True
    """A loop that must be short does not count its steps."""
    own_pieces: bool = True
    """While no piece changes hands, a player's pieces are a run of numbers."""
    skip_lifting: bool = True
    """A piece is not lifted for rules that look at no stack."""
    first_of_reserve: bool = True
    """If no rule looks at the piece, the first of the reserve stands for all."""
    whole_piles: bool = True
    """A move of any piece in one pile goes through that pile alone."""
    fixed_deals: bool = True
    """While no piece changes its text, a deal counts the runs of alike pieces."""
    distinct_actions: bool = True
    """Actions that cannot have the same text are not compared."""
    search_reuse: bool = True
    """One search for a winding journey serves every choice that it does not depend on."""
    reach_memo: bool = True
    """Where a winding journey can end is remembered, if no position changes that."""
    sparse_undo: bool = True
    """After an action is tried, the tiles on which no piece was or is are not put back."""
    late_ties: bool = True
    """The greedy choice first gathers the best actions, and draws only among those."""
    short_looks: bool = True
    """It does not begin the next turn, if that can neither end the game nor change the hint, and so
    meets an error there only by playing into it. Nor does it look for a roll that cannot come."""
    shared_moves: bool = True
    """A move is written once, however many rules offer it. If it can wait, only a large one is."""
    shared_lets: bool = True
    """A large `let` that is used often is called."""
    shared_procedures: bool = True
    """So is such a `do`."""
    shared_rules: bool = True
    """The clauses of many rules are written once for all the moves that they apply to."""
    best_possible: bool = True
    """`require` looks no further from an action once a way is as good as the number can be."""
    silent_blocks: bool = True
    """A block that can only `say` things is left out where nobody listens."""
    bit_sets: bool = True
    """On a grid, a question about many tiles is answered for all at once, a bit for each."""
    drawing: bool = True
    """A random player draws one action, from sets of them, and only that is tried out."""
    fusing: bool = True
    """Random play goes on through rolls and decisions, without stopping at each."""
    symmetry: bool = True
    """States that differ only in which of two alike pieces is which are equal."""
    dead_dice: bool = True
    """States that differ only in a roll that no rule will read again are equal."""
    llvm: bool = True
    """LLVM optimises native code."""

    check_ranges: bool = False
    """No optimisation: every range that the compiler trusts is asserted as the code runs. Without
    `folding`, that includes those of the operations that it would have dropped."""
    always_calling: bool = False
    """Nor is this: the `shared` passes take even what is small, so that small tests reach them."""
    instrumented: bool = False
    """No optimisation either, but for `validate`: the code meters its work and marks what it
    reaches, equal states are equal to the invariants and the hint too, and LLVM takes less time."""


DEFAULT = Switches()
INSTRUMENTED = Switches(instrumented=True)
