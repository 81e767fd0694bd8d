"""What the sampler keeps on the heap: the log, a candidate, and a change to it that is on trial."""

from enum import IntEnum

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import TRUTH, Expr, Memory, Operand, binary
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.loops.playouts import LONGEST_LOG
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.state.labels import labels
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

MOST_MARKS = 2**19
NEVER = LONGEST_LOG + 1
_CHECKPOINT_ROOM = 2**22


class LogRow(IntEnum):
    """One step of the log."""

    TURN = 0
    """Twice the actor, and one more for a chance step."""
    NUMBER = 1
    MASK = 2
    DIGEST = 3
    SHOWN = 4
    """The outcome that would have dealt the piece which this step names, or 0."""
    MARKS = 5
    """Where its marks begin. Those of the next step begin where they end."""


class Guess(IntEnum):
    """One step of a candidate."""

    ACTION = 0
    MASK = 1
    """The bits of the action that make its text, or 0 while none has been chosen."""
    FIT = 2
    """The logarithm of how likely some action was that matches what was told."""
    ODDS = 3
    """The logarithm of how likely this one was among them."""
    COST = 4
    """How badly the steps before this one fit."""
    IS_OPEN = 5
    """Whether the log leaves a choice here."""
    PILE = 6
    LEFT = 7
    HOLDER = 8
    """Of a deal: the pile, how many pieces were in it, and who alone saw the piece, or 0."""


class How(IntEnum):
    """The ways to change a step."""

    KEEP = 0
    REDRAW = 1
    SHIFT = 2
    """To an action nearby in the list, which is often a like one."""
    WISH = 3


class Deal(IntEnum):
    """In the accounts, a deal that the seat did not see, or a piece that is still to be dealt."""

    STEP = 0
    HOLDER = 1
    PIECE = 2
    SHUFFLE = 3
    """Deals share this number if their pile was not filled up in between."""


class Use(IntEnum):
    """In the accounts, a step that names a piece."""

    SLACK = 0
    """How many like it the holder has left."""
    WEIGHT = 1
    BEFORE = 2
    """The previous use in the same account."""


@frozen
class Accounts:
    deal_count: Expr
    dealt_count: Expr
    """How many deals there are, and how many of them have happened."""
    deals: Region
    uses: Region
    given: Region
    """By pile, how many pieces."""
    held: Region
    last_use: Region
    last_needed: Region
    """These three are by holder and piece. The last is the latest step that left them with none."""

    def deal(self, number: Operand, field: Deal) -> Expr:
        return self.deals[number * len(Deal) + field]

    def use(self, step: Operand, field: Use) -> Expr:
        return self.uses[step * len(Use) + field]


@frozen
class GuessEdit:
    step: Expr
    how: Expr
    action: Expr
    mask: Expr
    """What is wished for."""


@frozen
class Candidate:
    totals: Region
    guesses: Region
    checkpoints: Region
    """The state before every `stride`-th step, so that a change is replayed only from nearby."""

    @property
    def reached(self) -> Expr:
        """How many steps could be played at all."""
        return self.totals[0]

    @property
    def cost(self) -> Expr:
        """0 if it fits."""
        return self.totals[1]

    @property
    def trouble(self) -> Expr:
        """The first step that does not fit, or `NEVER`."""
        return self.totals[2]

    @property
    def latest_cost(self) -> Expr:
        """The part of the cost that is due to the last step."""
        return self.totals[3]

    def at(self, step: Operand, field: Guess) -> Expr:
        return self.guesses[step * len(Guess) + field]


@frozen
class SamplerHeap:
    """The caller sets the first four, and the first checkpoint. All `progress` begins as 0."""

    seat: Expr
    length: Expr
    log: Region
    marks: Region
    progress: Region
    end: Expr
    """How many steps of the log the candidate is held to so far."""
    seed: Expr
    draws: Expr
    debt: Expr
    most_debt: Expr
    """The effort that repairs have taken and new steps not yet made up for, and its limit."""
    tries: Expr
    spells: Expr
    """The tries of this spell of repair, and the spells before it since a step was added."""
    stirs: Expr
    """The changes still to be tried before the next step is added."""
    indexed: Expr
    """Up to which step `open_steps` and `open_before` are right."""
    is_balancing: Expr
    """Whether this spell works on the accounts."""
    open_steps: Region
    open_before: Region
    kept: Candidate
    trial: Candidate
    best: Candidate
    """To go back to after a spell of repair that has made things worse."""
    edits: tuple[GuessEdit, GuessEdit]
    is_strict: Expr
    """Whether a trial fails where a later step's action has become illegal, or chooses anew."""
    gain: Expr
    """The logarithm of how much likelier the trial is than the candidate."""
    is_changed: Expr
    accounts: Accounts
    state_size: int
    stride: int
    heap: int

    def told(self, step: Operand, field: LogRow) -> Expr:
        return self.log[step * len(LogRow) + field]

    def checkpoint(self, of: Candidate, step: Expr) -> Expr:
        """The last one at or before a step."""
        return of.checkpoints[step // self.stride * self.state_size]

    def random(self, code: Builder) -> Expr:
        code.increase(self.draws)
        return code.hold(binary("mix", self.seed, self.draws))


@memoised
def layout(unit: Unit) -> SamplerHeap:
    heap, size = Allocator(Memory.HEAP), game_loop.state_machine(unit).size
    stride, rows = max(4, size * LONGEST_LOG // _CHECKPOINT_ROOM + 1), LONGEST_LOG + 1

    def candidate() -> Candidate:
        checkpoints = heap.region((LONGEST_LOG // stride + 1) * size)
        return Candidate(heap.region(4), heap.region(rows * len(Guess)), checkpoints)

    def edit() -> GuessEdit:
        return GuessEdit(heap.slot(), heap.slot(), heap.slot(), heap.slot())

    progress = heap.region(10)
    accounts = (labels(unit).hi + 1) * (unit.players + 2)
    return SamplerHeap(
        seat=heap.slot(unit.slots.actor.range),
        length=heap.slot(),
        log=heap.region(rows * len(LogRow)),
        marks=heap.region(MOST_MARKS),
        progress=progress,
        end=progress[0],
        seed=progress[1],
        draws=progress[2],
        debt=progress[3],
        most_debt=progress[4],
        tries=progress[5],
        spells=progress[6],
        stirs=progress[7],
        indexed=progress[8],
        is_balancing=progress[9],
        open_steps=heap.region(rows),
        open_before=heap.region(rows),
        kept=candidate(),
        trial=candidate(),
        best=candidate(),
        edits=(edit(), edit()),
        is_strict=heap.slot(TRUTH),
        gain=heap.slot(),
        is_changed=heap.slot(TRUTH),
        accounts=Accounts(
            deal_count=heap.slot(),
            dealt_count=heap.slot(),
            deals=heap.region((rows + unit.slots.roster.size) * len(Deal)),
            uses=heap.region(rows * len(Use)),
            given=heap.region(unit.slots.dealing.hi + 1),
            held=heap.region(accounts),
            last_use=heap.region(accounts),
            last_needed=heap.region(accounts),
        ),
        state_size=size,
        stride=stride,
        heap=heap.size,
    )
