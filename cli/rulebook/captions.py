"""Says in words what the picture of a moment shows."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from rulelang.cli.drawing.names import capital, spoken
from rulelang.cli.rulebook.moments import Moment
from rulelang.diagnostics import counted, listing
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.position import Piece
from rulelang.model.events import EventKind

_MOST_SENTENCES = 5


def caption(moment: Moment, rule: str, usual: Mapping[str, object]) -> str:
    """`rule` is the rule or move that the picture stands beside, and `usual` the game's options."""
    if moment.action is None:
        return f"The start of a game for {counted(len(moment.after.game.players), 'player')}."
    options = moment.before.game.options.items()
    unusual = [spoken(f"{name} set to {value}") for name, value in options if value != usual[name]]
    sentences = list(dict.fromkeys(_sentences(moment, moment.action, rule)))[:_MOST_SENTENCES]
    setting = [f"(With {listing(unusual)}.)"] if unusual else []
    return " ".join([*sentences, *_ending(moment), *setting])


def _sentences(moment: Moment, action: Action, rule: str) -> Iterator[str]:
    player, dice = capital(moment.before.player), moment.before.game.ruleset.dice
    for is_deck, rolls in groupby(moment.rolls, lambda roll: dice[roll.move].is_deck):
        faces = [spoken(roll.choices[roll.move]) for roll in rolls]
        yield f"{player} {'draws' if is_deck else 'rolls'} {listing(faces)}."
    if moment.refused_by:
        yield f"{player} may not {_deed(action)}."
    elif action.move not in dice and not moment.events(EventKind.LANDED):
        yield f"{player} chooses to {_deed(action)}."
    placed = [event.piece for event in moment.events(EventKind.LANDED) if not event.origin]
    gone = [event for event in moment.events(EventKind.DISCARDED) if event.origin]
    turned = [e for e in moment.events(EventKind.CHANGED) if e.piece and e.name == "owner"]
    # A shared piece becomes the player's as it is placed, which needs no telling.
    events = [e for e in moment.report.events if e not in turned or e.piece not in placed]
    turned = [event for event in turned if event in events]
    if landings := moment.events(EventKind.LANDED):
        events.insert(0, landings[0])
    for event in events:
        if event in gone and len(gone) > 1:
            yield f"Then {len(gone)} pieces leave the game."
        elif event in turned and len(turned) > 1:
            yield f"Then {len(turned)} pieces change hands."
        elif event.kind == EventKind.CHANGED:
            yield from _change(event, is_told=event.rule == rule)
        else:
            yield from _happening(moment, event)


def _deed(action: Action) -> str:
    words = [spoken(action.move) or "do that"]
    if action.origin and action.tile:
        words.append(f"from {spoken(action.origin)} to {spoken(action.tile)}")
    elif tile := action.tile or action.origin:
        words.append(f"on {spoken(tile)}")
    if action.choices:
        words.append("with " + listing([spoken(f"{n} {v}") for n, v in action.choices.items()]))
    return " ".join(words)


def _named(piece: Piece) -> str:
    return (
        f"{capital(piece.owner)}’s {spoken(piece.kind)}"
        if piece.owner
        else f"The {spoken(piece.kind)}"
    )


def _as_it_was(moment: Moment, event: Event, piece: Piece) -> Piece:
    """An event tells of a piece as it ends the step, by when it may be of another kind."""
    stood = moment.before.position.tiles[event.origin].pieces if event.origin else ()
    alike = [other for other in stood if other.owner == piece.owner]
    return alike[-1] if alike and all(other.kind != piece.kind for other in alike) else piece


def _happening(moment: Moment, event: Event) -> Iterator[str]:
    player, tile = capital(event.player or moment.before.player), spoken(event.tile or "")
    piece = _named(_as_it_was(moment, event, event.piece)) if event.piece else ""
    match event.kind:
        case EventKind.LANDED | EventKind.PUT if event.origin and tile:
            yield f"{piece} goes from {spoken(event.origin)} to {tile}."
        case EventKind.LANDED | EventKind.PUT if tile:
            yield f"{piece} is put on {tile}."
        case EventKind.CARRIED:
            yield f"It goes on to {tile}."
        case EventKind.PUSHED if tile:
            yield f"{piece} is pushed to {tile}."
        case EventKind.PUT | EventKind.PUSHED | EventKind.DISCARDED:
            yield f"{piece} leaves the board."
        case EventKind.GAINED if event.value:
            verb = "gets" if event.value > 0 else "gives up"
            many = f" × {abs(event.value)}" if abs(event.value) > 1 else ""
            yield f"{player} {verb} the {spoken(event.name)}{many}."
        case EventKind.LAID:
            turned = f", turned to {event.value}" if event.value else ""
            yield f"The board is now {spoken(event.name)}{turned}."
        case EventKind.NO_ACTION if not moment.events(EventKind.LANDED, EventKind.PUT):
            yield f"{player} cannot move."
        case EventKind.AGAIN:
            yield f"{player} plays again."
        case EventKind.OUT:
            yield f"{player} is out."
        case EventKind.CUT_SHORT if not moment.events(EventKind.LANDED):
            yield "The turn ends."


def _change(event: Event, *, is_told: bool) -> Iterator[str]:
    """A variable is bookkeeping, so it is told only beside the rule that sets it."""
    name, value = spoken(event.name), spoken(str(event.value))
    subject = _named(event.piece) if event.piece else capital(event.player or event.tile or "")
    if event.name in ("kind", "owner") and event.value:
        where = event.piece.tile if event.piece else event.tile
        thing = f"The piece on {spoken(where)}" if event.piece and where else subject
        yield f"{thing} is now {f'a {value}' if event.name == 'kind' else f'{capital(value)}’s'}."
    elif not is_told or event.value is None or isinstance(event.value, Piece):
        return
    elif not isinstance(event.value, bool):
        whose = f"{subject}’s" if subject else "The"
        yield f"{whose} {name} is now {value}."
    elif subject:
        yield f"{subject} is {'now' if event.value else 'no longer'} {name}."


def _ending(moment: Moment) -> Iterator[str]:
    if moment.events(EventKind.ENDED):
        winners = [capital(name) for name in moment.after.winners]
        if winners:
            yield f"{listing(winners)} {'wins' if len(winners) == 1 else 'win'}."
        else:
            yield "It is a tie." if moment.after.is_tie else "Nobody wins."
