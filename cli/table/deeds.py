"""Tells an action itself: what a player rolled, drew or decided, or may not do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.table.cards import CardTeller, is_among_piles
from rulelang.cli.table.movements import Movements
from rulelang.cli.table.naming import (
    in_board_order,
    listed,
    need_no_with,
    spoken_answer,
    spoken_choices,
    spoken_piece,
    spoken_place,
    spoken_text,
    with_choices,
)
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import Question, awaited, die_faces
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import HIDDEN, value_text
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Die, Ruleset
from rulelang.model.statements import ChooseStmt, MayStmt

_NOTHING = ("0", "false", "none")


def rolled(state: State, rolls: Sequence[Action], *, named: bool = True) -> list[Phrase]:
    """What the player of this state has rolled and drawn, in as few sentences as may be.

    Without `named`, it is not said which of several dice showed a face.
    """
    ruleset = state.game.ruleset

    def manner(roll: Action) -> tuple[bool, bool]:
        return ruleset.dice[roll.move].is_deck, bool(ruleset.dice[roll.move].cards)

    told = []
    thrown = (roll for roll in rolls if roll.move in ruleset.dice)  # A deal has an event.
    loud = (roll for roll in thrown if not ruleset.look(roll.move).quiet)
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
    if not (die := ruleset.dice.get(roll.move)) or ruleset.look(die.name).quiet:
        return []
    if roll.is_hidden:
        count = wait.due if (wait := awaited(state)) and die.at_once else 1
        player = state.player
        return [
            say("draws-in-secret" if die.is_deck else "rolls-in-secret", player=player, count=count)
        ]
    if not (die.at_once and (kept := state.position.dice[die.name])) or kept is HIDDEN:
        return rolled(state, [roll])
    order = list(die_faces(state.game, die.name))
    texts = map(value_text, kept)
    showing = sorted([*texts, *roll.choices[die.name].split(",")], key=order.index)
    faces = list(_faces(ruleset, roll, named=True))
    now = [spoken_text(ruleset, die.type, face) for face in showing]
    return [say("rolls-some", player=state.player, faces=faces, now=now)]


def decided(
    state: State, player: str, action: Action, own: Sequence[Event], events: Sequence[Event]
) -> Phrase:
    """`own` are the events that this sentence tells, as `own_events` finds them."""
    ruleset = state.game.ruleset
    if question := _question(state, action):
        return _answered(ruleset, player, question, action)
    if not own:
        return _hidden(ruleset, player, action) or _chosen(ruleset, player, action)
    landed, cards = own[0], CardTeller(state, state, None)
    if landed.kind == EventKind.TURNED:
        return cards.turned_by(player, landed)
    choices = spoken_choices(ruleset, action, _worth_telling(state, action, events))
    if is_among_piles(ruleset, landed):
        return cards.laid(player, landed, choices)
    if landed.origin == landed.tile and ruleset.moves[action.move].steps:
        return Movements(state, events).round_trip(action, landed)
    piece = Movements(state, events).mover(landed)
    told: dict[str, Argument] = {"player": player, "piece": piece, "tile": str(landed.tile)}
    if landed.origin:
        told["origin"] = landed.origin
        return say("moves-with" if choices else "moves", **told, choices=choices)
    if own[1:]:
        told["tile"], choices = listed([*in_board_order(ruleset, [str(e.tile) for e in own])]), []
    return say("puts-with" if choices else "puts", **told, choices=choices)


def played(
    state: State, player: str, action: Action, own: Sequence[Event], events: Sequence[Event]
) -> Phrase:
    """The same of an action that was chosen `together`, when it is carried out."""
    ruleset = state.game.ruleset
    if own or action.is_hidden or action.origin or action.tile or action.face:
        return decided(state, player, action, own, events)
    if not action.choices:
        return say("plays", player=player, what=ruleset.called(action.move))
    (name, text), *others = action.choices.items()
    of = ruleset.moves[action.move].choice_type(name)
    if others or len(ruleset.moves) > 1 or of.name not in ruleset.enums:
        return _chosen(ruleset, player, action)
    return say("plays", player=player, what=spoken_text(ruleset, of, text))


def own_events(ruleset: Ruleset, action: Action, events: Sequence[Event]) -> list[Event]:
    """The move's landing, or the turning up of its piece. One that waits for a roll has none."""
    own = [event for event in events if event.rule == action.move]
    landed = next((e for e in own if e.kind == EventKind.LANDED), None)
    if not (landed and landed.piece):
        turned = (e for e in own if e.kind == EventKind.TURNED and not e.value)
        return [e for e in turned if e.tile == action.origin and not action.choices][:1]
    is_secret = any(k.secret and k.name == landed.piece.kind for k in ruleset.piece_kinds)
    if action.is_hidden and not (landed.tile and (landed.origin or not is_secret)):
        return []
    # The parts of a hidden ship are put down in one breath.
    parts = (e for e in own if e.kind == EventKind.PUT and e.tile in ruleset.grid.numbers)
    alike = (e for e in parts if not e.origin and e.piece and e.piece.kind == landed.piece.kind)
    return [landed, *(alike if is_secret and not landed.origin else ())]


def refused(state: State, action: Action) -> Phrase:
    """An action that a rule refuses. It may be only the beginning of one."""
    ruleset, player = state.game.ruleset, state.player
    if action.move not in ruleset.moves:
        return say("may-not", player=player)
    choices, (origin, tile) = spoken_choices(ruleset, action), _ends(ruleset, action)
    move = _move(ruleset, action)
    told: dict[str, Argument] = {"player": player, "move": move, "choices": tuple(choices)}
    if origin and tile:
        told |= {"origin": origin, "tile": tile}
        return say("may-not-from-with" if choices else "may-not-from", **told)
    if place := tile or origin:
        return say("may-not-on-with" if choices else "may-not-on", **told, tile=place)
    if need_no_with(choices):
        return say("may-not-move-so", **told)
    return say("may-not-move-with" if choices else "may-not-move", **told)


def _card(state: State, draw: Action) -> Phrase:
    ruleset, name = state.game.ruleset, draw.choices[draw.move]
    text = next(card.text for card in ruleset.dice[draw.move].cards if card.name == name)
    is_named = bool(ruleset.original.look(name).called)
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


def _question(state: State, action: Action) -> Question | None:
    """Only whoever is asked is told what is awaited. The others know it by the answer's name."""
    ruleset, wait = state.game.ruleset, awaited(state)
    if action.move in ruleset.moves:
        return None
    if wait and wait.question:
        return wait.question
    for asking in ruleset.statements():
        if isinstance(asking, ChooseStmt | MayStmt) and asking.name == action.move:
            is_truth = action.choices.get(action.move) in ("yes", "no")
            sentence = ruleset.words.text(asking.sentence)
            if isinstance(asking, ChooseStmt) and not is_truth:
                return Question(asking.name, sentence, asking.items.type.innermost)
            if is_truth:
                return Question(asking.name, sentence, types.TRUTH)
    return None


def _hidden(ruleset: Ruleset, player: str, action: Action) -> Phrase | None:
    if not action.is_hidden:
        return None
    if action.move not in ruleset.moves:
        return say("has-chosen", player=player)
    is_named = sum(move.secret or move.has_piece for move in ruleset.moves.values()) > 1
    move = ruleset.called(action.move)
    return say("named-move-in-secret" if is_named else "moves-in-secret", player=player, move=move)


def _answered(ruleset: Ruleset, player: str, asked: Question, action: Action) -> Phrase:
    if action.is_hidden:
        return say("has-chosen", player=player)
    of, question, name = asked.type, asked.sentence, ruleset.called(asked.name)
    value = spoken_answer(ruleset, action, of, action.choices[asked.name])
    if of == types.TRUTH:
        return say(
            "answers" if question else "answers-to",
            player=player, question=question, name=name, answer=value,
        )  # fmt: skip
    # A bare number does not say what it is of.
    choice = say("named-value", name=name, value=value) if of == types.NUMBER else value
    return say("picks", player=player, choice=choice)


def _chosen(ruleset: Ruleset, player: str, action: Action) -> Phrase:
    choices, (origin, tile) = spoken_choices(ruleset, action), _ends(ruleset, action)
    move = ruleset.called(action.move)
    told: dict[str, Argument] = {"player": player, "move": move, "choices": tuple(choices)}
    if (action.piece and action.face) or (
        choices[1:] and need_no_with(choices) and not (origin or tile)
    ):
        deed = say("chooses-to", player=player, move=_move(ruleset, action))
        return with_choices(deed, choices)
    if place := say("way", origin=origin, tile=tile) if origin and tile else origin or tile:
        return say("chooses-at-with" if choices else "chooses-at", **told, place=place)
    if len(choices) == 1:
        ((name, text),) = action.choices.items()
        if (of := ruleset.moves[action.move].choice_type(name)) != types.TRUTH:
            value = spoken_text(ruleset, of, text)
            return say("chooses-tile" if of == types.TILE else "chooses-one", **told, value=value)
    return say("chooses-with" if choices else "chooses", **told)


def _move(ruleset: Ruleset, action: Action) -> Argument:
    """Its name, and the card if it has one."""
    move, card = ruleset.called(action.move), action.piece if action.face else None
    return say("move-with", move=move, choices=[spoken_piece(ruleset, card)]) if card else move


def _ends(ruleset: Ruleset, action: Action) -> tuple[Argument, Argument]:
    return spoken_place(ruleset, action.origin or ""), spoken_place(ruleset, action.tile or "")


def _worth_telling(state: State, action: Action, events: Sequence[Event]) -> list[str]:
    """The choices of a piece's move, but those that were forced, or that its effects show."""
    is_card = action.face is not None
    if not is_card and all(text in _NOTHING for text in action.choices.values()):
        return []
    called, way = state.game.ruleset.called, (action.move, action.origin, action.tile)
    alike = [other for other in state.actions() if (other.move, other.origin, other.tile) == way]
    open_to = Counter(name for name, _ in {pair for a in alike for pair in a.choices.items()})
    spent = {called(e.name) for e in events if e.kind == EventKind.GAINED and e.value < 0}
    kinds = {e.value for e in events if e.kind == EventKind.CHANGED and e.name == "kind"}
    return [
        name
        for name, text in action.choices.items()
        # What a seat with secrets could have chosen instead is not known to the others.
        if (open_to[name] > 1 or state.game.ruleset.secrets)
        and called(f"{action.move} {name}") not in spent
        and not (action.origin and text in kinds)
    ]
