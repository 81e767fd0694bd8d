"""Tells a person what to do next, in the game's own words where it has some."""

from rulelang.cli.table.phrases import Phrase, gist, named_values, say
from rulelang.cli.table.picking import Picker
from rulelang.cli.table.scene import LegalAction, NamedPick, Question
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import awaited
from rulelang.interpreter.runtime.game import State

_ROOM = 150


def question(picker: Picker) -> Question:
    state, dearer = picker.state, picker.dearer_by()
    asides = [say("dearer", choices=dearer)] if dearer else []
    return Question(
        _heading(state),
        tuple(map(legal_action, state.actions())),
        _instruction(picker),
        (*asides, *[say("can-go-back")] * picker.can_go_back),
        _reminder(picker),
        picker.open(),
        _buttons(picker),
        moves_pieces=bool(picker.origins),
        origin=picker.origin,
        tile=picker.tile,
    )


def legal_action(action: Action) -> LegalAction:
    choices = tuple(action.choices.items())
    return LegalAction(str(action), action.move, action.origin, action.tile, choices)


def _is_draw(state: State) -> bool:
    return state.game.ruleset.dice[state.actions()[0].move].is_deck


def _heading(state: State) -> Phrase:
    if not state.is_chance:
        return say("to-play", player=state.player)
    die = state.actions()[0].move
    faces = [action.choices[die] for action in state.actions()]
    draws = _is_draw(state)
    return say("type-draw" if draws else "type-roll", player=state.player, die=die, faces=faces)


def _instruction(picker: Picker) -> Phrase:
    state, offered, tiles = picker.state, picker.offered(), picker.open()
    player = state.player
    if state.is_chance:
        die = offered[0].move
        return say("enter-draw" if _is_draw(state) else "enter-roll", player=player, die=die)
    if tile := picker.tile:
        names = list(dict.fromkeys(name for action in offered for name in action.choices))
        return say("choose-these" if names else "choose-how", player=player, names=names, tile=tile)
    if not tiles:
        return say("choose-below", player=player)
    if origin := picker.origin:
        return say("pick-way-or" if offered else "pick-way", player=player, origin=origin)
    if picker.origins.issuperset(tiles):
        return say("pick-piece-or" if offered else "pick-piece", player=player)
    if picker.origins.isdisjoint(tiles):
        return say("pick-tile-or" if offered else "pick-tile", player=player)
    return say("pick-either-or" if offered else "pick-either", player=player)


def _buttons(picker: Picker) -> tuple[NamedPick, ...]:
    offered = picker.offered()
    is_one_move = bool(picker.tile) and len({action.move for action in offered}) == 1

    def label(action: Action) -> Phrase:
        move, choices = action.move, named_values(action.choices)
        if picker.state.is_chance:
            return say("name", name=action.choices[move])
        if is_one_move:
            return say("choices", choices=choices)
        return say("move-with", move=move, choices=choices) if choices else say("name", name=move)

    return tuple(NamedPick(label(action), legal_action(action)) for action in offered)


def _reminder(picker: Picker) -> str:
    """The sentence of the choice, the rule or the move that the game waits for."""
    ruleset = picker.state.game.ruleset
    if picker.tile:
        action = picker.offered()[0]
        said = ruleset.moves[action.move].sentences
        return " ".join(filter(None, (gist(said.get(f"with {n}", "")) for n in action.choices)))
    wait = awaited(picker.state)
    assert wait
    if wait.rule in ruleset.rules:
        return gist(ruleset.rules[wait.rule].sentence, _ROOM)
    return " ".join(filter(None, (gist(ruleset.moves[move].sentence) for move in wait.moves)))
