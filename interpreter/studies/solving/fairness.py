"""Best play is worked out on whole positions, so no player may have to choose without one."""

from collections.abc import Iterator

from rulelang.diagnostics import RulesetError, error
from rulelang.interpreter.compiler.ir.randomness import below, mix
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.studies.solving.graph import Graph
from rulelang.model.builtins import ListBuiltin
from rulelang.model.expressions import ME, Constant, Expression, ListCall, Local, PileRef
from rulelang.model.ruleset import Facing, Ruleset, Secret
from rulelang.model.statements import DealStmt, ForStmt
from rulelang.model.traversal import substatements

_TRIED = 500
"""So many actions are played at random, in the hope of meeting a choice."""
_HINT = (
    "Estimate with `simulate`, whose bots know only what their seat does. For a small game, "
    "the manual shows how OpenSpiel's CFR finds best play."
)


def obstacle(game: Game) -> Secret | None:
    """Why a player may know less than the whole position, if one may."""
    secrets = game.ruleset.secrets
    if len(game.players) > 1 or not secrets:
        return next(iter(secrets), None)
    return next(_unseen_chances(game.ruleset), None)


def refuse_early(game: Game, secret: Secret) -> None:
    """To list the deals that come before the first choice could use up all the room."""
    state = game.start()
    for step in range(_TRIED):
        numbers = game.stepper.unsorted_actions(state.cells)
        if not numbers:
            state = game.start()
            continue
        if not state.is_chance:
            first, last = (game.stepper.advance(state.cells, numbers[n]) for n in (0, -1))
            ends = State(game, first), State(game, last)
            if ends[0] != ends[1] and not any(end.is_over for end in ends):
                raise _refusal(game, secret)
        number = numbers[below(mix(0, step), len(numbers))]
        state = State(game, game.stepper.advance(state.cells, number))


def refuse_choices(game: Game, secret: Secret, graph: Graph) -> None:
    if graph.choices.any():
        raise _refusal(game, secret)


def _refusal(game: Game, secret: Secret) -> RulesetError:
    message = (
        f"`{game.ruleset.name}` cannot be solved fairly, since {secret.words}. `solve` would let "
        "a player choose by what they cannot know."
    )
    return error("has-secrets", message, secret.span, _HINT)


def _unseen_chances(ruleset: Ruleset) -> Iterator[Secret]:
    """A lone player makes every decision and roll, so only these can be kept from them."""
    for name, die in ruleset.dice.items():
        if ruleset.look(name).quiet:
            yield Secret(f"nobody is told what `{name}` shows", die.span)
    has_secret_pieces = any(kind.secret for kind in ruleset.piece_kinds)
    for deal in ruleset.statements():
        if isinstance(deal, DealStmt) and (has_secret_pieces or not _is_seen(ruleset, deal)):
            yield Secret("a piece may be dealt unseen", deal.span)


def _is_seen(ruleset: Ruleset, deal: DealStmt) -> bool:
    """By a lone player. Colours that nobody plays have hands too, and a tile may be a pile."""
    target, piles = deal.tile, ruleset.piles
    if deal.face_down or isinstance(target, Constant):
        return not deal.face_down
    if isinstance(target, PileRef):
        names, is_own = {target.name}, _is_seated(ruleset, deal, target.owner)
    else:
        source = deal.pile.name if isinstance(deal.pile, PileRef) else ""
        names = {name for name, pile in piles.items() if name != source or pile.per_player}
        is_own = False
    seen = {Facing.UP, Facing.HAND} if is_own or not ruleset.colours[1:] else {Facing.UP}
    return all(piles[name].facing in seen for name in names)


def _is_seated(ruleset: Ruleset, deal: DealStmt, player: Expression | None) -> bool:
    """Whether it is `me`, or goes through the players in a `for` around the deal."""
    if not isinstance(player, Local):
        return player is None
    loops = (s for s in ruleset.statements() if isinstance(s, ForStmt) and s.name == player.name)
    return player.name == ME or any(
        isinstance(loop.items, ListCall)
        and loop.items.builtin in (ListBuiltin.SEATS, ListBuiltin.PLAYERS)
        and deal in substatements(loop.body)
        for loop in loops
    )
