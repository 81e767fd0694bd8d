"""Tells an action itself: what a player rolled, drew or decided, or may not do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rulelang.cli.table.movements import Movements
from rulelang.cli.table.naming import spoken_choices, spoken_text
from rulelang.cli.table.phrases import Argument, Phrase, say
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import awaited, die_faces
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Die, Ruleset

_NOTHING = ("0", "false", "none")


def rolled(state: State, rolls: Sequence[Action], *, named: bool = True) -> list[Phrase]:
    """What the player of this state has rolled and drawn, in as few sentences as may be.

    Without `named`, it is not said which of several dice showed a face.
    """
    ruleset = state.game.ruleset

    def manner(roll: Action) -> tuple[bool, bool]:
        return ruleset.dice[roll.move].is_deck, bool(ruleset.dice[roll.move].cards)

    told = []
    loud = (roll for roll in rolls if not ruleset.look(roll.move).quiet)
    for (is_deck, has_cards), alike in groupby(loud, manner):
        if has_cards:
            told += [_card(state, roll) for roll in alike]
        else:
            faces = [face for roll in alike for face in _faces(ruleset, roll, named)]
            told.append(say("draws" if is_deck else "rolls", player=state.player, faces=faces))
    return told


def rolled_now(state: State, roll: Action) -> list[Phrase]:
    """The same of the roll that is awaited. If some dice were kept, it adds what all now show."""
    ruleset = state.game.ruleset
    die = ruleset.dice[roll.move]
    if (
        not (die.at_once and (kept := state.position.dice[die.name]))
        or ruleset.look(die.name).quiet
    ):
        return rolled(state, [roll])
    order = list(die_faces(state.game, die.name))
    texts = [face if isinstance(face, str) else str(face).lower() for face in kept]
    showing = sorted([*texts, *roll.choices[die.name].split(",")], key=order.index)
    faces = list(_faces(ruleset, roll, named=True))
    now = [spoken_text(ruleset, die.type, face) for face in showing]
    return [say("rolls-some", player=state.player, faces=faces, now=now)]


def decided(state: State, action: Action, landed: Event | None, events: Sequence[Event]) -> Phrase:
    """`landed` is the move's own landing, if it is among the events of the step."""
    ruleset, player = state.game.ruleset, state.player
    wait = awaited(state)
    if wait and (question := wait.question):
        answer = action.choices[question.name]
        return _answered(ruleset, player, question.name, question.sentence, question.type, answer)
    if not (landed and landed.piece):
        return _chosen(ruleset, player, action)
    choices = spoken_choices(ruleset, action, _worth_telling(state, action, events))
    piece = Movements(state, events).mover(landed)
    told: dict[str, Argument] = {"player": player, "piece": piece, "tile": str(landed.tile)}
    if landed.origin:
        told["origin"] = landed.origin
        return say("moves-with" if choices else "moves", **told, choices=choices)
    return say("puts-with" if choices else "puts", **told, choices=choices)


def refused(state: State, action: Action) -> Phrase:
    """An action that a rule refuses. It may be only the beginning of one."""
    ruleset, player = state.game.ruleset, state.player
    if action.move not in ruleset.moves:
        return say("may-not", player=player)
    choices, origin, tile = spoken_choices(ruleset, action), action.origin, action.tile
    move = ruleset.called(action.move)
    told: dict[str, Argument] = {"player": player, "move": move, "choices": tuple(choices)}
    if origin and tile:
        told |= {"origin": origin, "tile": tile}
        return say("may-not-from-with" if choices else "may-not-from", **told)
    if place := tile or origin:
        return say("may-not-on-with" if choices else "may-not-on", **told, tile=place)
    return say("may-not-move-with" if choices else "may-not-move", **told)


def _card(state: State, draw: Action) -> Phrase:
    ruleset, name = state.game.ruleset, draw.choices[draw.move]
    text = next(card.text for card in ruleset.dice[draw.move].cards if card.name == name)
    is_named = bool(ruleset.look(name).called)
    return say(
        "draws-named-card" if is_named else "draws-card",
        player=state.player, card=ruleset.called(name), text=text,
    )  # fmt: skip


def _faces(ruleset: Ruleset, roll: Action, named: bool) -> Iterator[Phrase]:
    die = ruleset.dice[roll.move]
    *most, last = (spoken_text(ruleset, die.type, f) for f in roll.choices[die.name].split(","))
    yield from (say("face", face=face) for face in most)
    named = named and _could_be_another(ruleset, die)
    yield say("face-of-die" if named else "face", face=last, die=ruleset.called(die.name))


def _could_be_another(ruleset: Ruleset, die: Die) -> bool:
    """Whether a player might ask which die or deck it was. Those called the same are a set."""
    return any(
        other.is_deck == die.is_deck
        and not (other.cards or ruleset.look(name).quiet)
        and ruleset.called(name) != ruleset.called(die.name)
        for name, other in ruleset.dice.items()
    )


def _answered(
    ruleset: Ruleset, player: str, name: str, question: str, of: types.Type, answer: str
) -> Phrase:
    value, name = spoken_text(ruleset, of, answer), ruleset.called(name)
    if of == types.TRUTH:
        return say(
            "answers" if question else "answers-to",
            player=player, question=question, name=name, answer=value,
        )  # fmt: skip
    # A bare number does not say what it is of.
    choice = say("named-value", name=name, value=value) if of == types.NUMBER else value
    return say("picks", player=player, choice=choice)


def _chosen(ruleset: Ruleset, player: str, action: Action) -> Phrase:
    choices, origin, tile = spoken_choices(ruleset, action), action.origin, action.tile
    move = ruleset.called(action.move)
    told: dict[str, Argument] = {"player": player, "move": move, "choices": tuple(choices)}
    if place := say("way", origin=origin, tile=tile) if origin and tile else origin or tile:
        return say("chooses-at-with" if choices else "chooses-at", **told, place=place)
    if len(choices) == 1:
        ((name, text),) = action.choices.items()
        if (of := ruleset.moves[action.move].choice_type(name)) != types.TRUTH:
            value = spoken_text(ruleset, of, text)
            return say("chooses-tile" if of == types.TILE else "chooses-one", **told, value=value)
    return say("chooses-with" if choices else "chooses", **told)


def _worth_telling(state: State, action: Action, events: Sequence[Event]) -> list[str]:
    """The choices of a piece's move, but those that were forced, or that its effects show."""
    if all(text in _NOTHING for text in action.choices.values()):
        return []
    called, way = state.game.ruleset.called, (action.move, action.origin, action.tile)
    alike = [other for other in state.actions() if (other.move, other.origin, other.tile) == way]
    open_to = Counter(name for name, _ in {pair for a in alike for pair in a.choices.items()})
    spent = {called(e.name) for e in events if e.kind == EventKind.GAINED and e.value < 0}
    kinds = {e.value for e in events if e.kind == EventKind.CHANGED and e.name == "kind"}
    return [
        name
        for name, text in action.choices.items()
        if open_to[name] > 1
        and called(f"{action.move} {name}") not in spent
        and not (action.origin and text in kinds)
    ]
