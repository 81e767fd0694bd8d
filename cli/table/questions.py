"""Tells a person what to do next, in the game's own words where it has some."""

from rulelang.cli.languages.phrases import Phrase, gist, say
from rulelang.cli.table.buttons import Labeller
from rulelang.cli.table.choices import Asked, elements
from rulelang.cli.table.holdings import card_text
from rulelang.cli.table.naming import (
    kind_called,
    spoken_choices,
    spoken_piece,
    spoken_place,
    spoken_text,
)
from rulelang.cli.table.picking import Picker
from rulelang.cli.table.scene import Prompt
from rulelang.cli.table.signs import Signs
from rulelang.cli.table.ticking import Ticking
from rulelang.interpreter.runtime.components import die_faces

_ROOM = 150
_MOST_NAMED = 2


def question(labeller: Labeller) -> Prompt:
    picker = labeller.picker
    dearer = [*map(picker.asked.ruleset.called, picker.dearer_by())]
    asides = [say("dearer", choices=dearer)] if dearer else []
    on_board = picker.ticking_tiles()
    return Prompt(
        _heading(picker.asked),
        tuple(labeller.actions.values()),
        _instruction(picker, labeller.signs),
        tuple(asides),
        _reminder(picker),
        picker.open(),
        labeller.buttons(),
        moves_pieces=bool(picker.origins),
        origin=picker.origin,
        tile=picker.tile,
        ticked=tuple(on_board.chosen if on_board else ()),
        typing_aids=_typing_aids(picker.asked),
        can_go_back=picker.can_go_back,
    )


def how_to_roll(asked: Asked) -> Phrase:
    die, ruleset, state = asked.die, asked.ruleset, asked.state
    assert die
    outcomes = [action.choices[die.name] for action in state.actions()]
    texts = die_faces(state.game, die.name) if die.at_once else outcomes
    faces = [spoken_text(ruleset, die.type, text) for text in texts]
    player, name = state.player, ruleset.called(die.name)
    if die.at_once and len(sample := elements(outcomes[len(outcomes) // 3])) > 1:
        return say("type-handful", player=player, count=len(sample), faces=faces, example=sample)
    return say("type-draw" if die.is_deck else "type-roll", player=player, die=name, faces=faces)


def _heading(asked: Asked) -> Phrase:
    if asked.die:
        return how_to_roll(asked)
    if asked.wait.pile:
        pile, example = spoken_place(asked.ruleset, asked.wait.pile), asked.state.actions()[0]
        return say("type-deal", pile=pile, example=example.face or "")
    return _own_question(asked) if asked.question else say("to-play", player=asked.state.player)


def _own_question(asked: Asked) -> Phrase:
    assert asked.question
    player, name = asked.state.player, asked.ruleset.called(asked.question.name)
    if asked.question.sentence:
        return say("asked", player=player, text=asked.question.sentence)
    return say("asked-whether" if asked.is_yes_or_no else "asked-which", player=player, name=name)


def _instruction(picker: Picker, signs: Signs) -> Phrase:
    asked, offered, tiles = picker.asked, picker.offered(), picker.open()
    player, called = picker.state.player, asked.ruleset.called
    if ticking := picker.ticking():
        return _how_to_tick(picker, ticking, signs)
    if die := asked.die:
        return say(
            "enter-draw" if die.is_deck else "enter-roll", player=player, die=called(die.name)
        )
    if asked.wait.pile:
        return say("enter-deal", pile=spoken_place(asked.ruleset, asked.wait.pile))
    if asked.question:
        return _own_question(asked)
    if picker.has_branched:
        first = spoken_choices(asked.ruleset, offered[0])[0]
        return say("choose-rest", player=player, move=called(offered[0].move), first=first)
    if tile := picker.tile:
        unclear = (action for action in offered if not asked.speaks_for_itself(action))
        names = [*dict.fromkeys(called(f"{a.move} {name}") for a in unclear for name in a.choices)]
        if not (names or picker.origin) and offered[0].tile and asked.ruleset.secrets:
            return say("choose-how-to-put", player=player, tile=tile)
        return say("choose-these" if names else "choose-how", player=player, names=names, tile=tile)
    if picker.card:
        card = spoken_piece(asked.ruleset, picker.card.piece)
        return say("pick-card-way" if tiles else "choose-for-card", player=player, card=card)
    if picker.cards and not picker.origin:
        kind = kind_called(asked.ruleset, picker.cards[0].piece.kind)
        return say("pick-card-or" if offered or tiles else "pick-card", player=player, kind=kind)
    if not tiles:
        return say("choose-below", player=player)
    if origin := picker.origin:
        pieces = picker.state.position.tiles[origin].pieces
        kinds = {kind_called(asked.ruleset, piece.kind) for piece in pieces}
        piece = kinds.pop() if len(kinds) == 1 else say("any-kind")
        return say(
            "pick-way-or" if offered else "pick-way", player=player, piece=piece, origin=origin
        )
    if picker.origins.issuperset(tiles):
        lying = picker.state.position.tiles
        if all(any(piece.is_hidden for piece in lying[tile].pieces) for tile in tiles):
            kind = kind_called(asked.ruleset, "")
            return say("pick-card-or" if offered else "pick-card", player=player, kind=kind)
        return say("pick-piece-or" if offered else "pick-piece", player=player)
    if picker.origins.isdisjoint(tiles):
        return say("pick-tile-or" if offered else "pick-tile", player=player)
    return say("pick-either-or" if offered else "pick-either", player=player)


def _how_to_tick(picker: Picker, ticking: Ticking, signs: Signs) -> Phrase:
    player, first = picker.state.player, ticking.actions[0]
    if ticking.is_roll:
        count = len(elements(first.choices[ticking.name]))
        faces = [signs.text(ticking.type, face) for face in ticking.chosen]
        faces += ["_"] * (count - len(faces))
        return say("enter-handful", player=player, count=count, faces=faces)
    others = {a.move for a in picker.offered()} - {first.move}
    called = signs.ruleset.called
    move, names = called(first.move), sorted(map(called, others))
    if len(others) > _MOST_NAMED:
        return say("tick-or-other", player=player, move=move)
    return say("tick-or" if others else "tick", player=player, move=move, others=names)


def _typing_aids(asked: Asked) -> dict[str, Phrase]:
    """For each move whose only choice is a list."""
    lists: dict[str, list[list[str]]] = {}
    for action in [] if asked.die else asked.state.actions():
        if len(action.choices) == 1 and action.lists and not (action.origin or action.tile):
            lists.setdefault(action.move, []).append(elements(*action.choices.values()))
    return {move: _typing_aid(move, legal) for move, legal in lists.items()}


def _typing_aid(move: str, legal: list[list[str]]) -> Phrase:
    example = next((one for one in legal[::-1] if len(one) == 2), legal[-1]) or ["none"]
    return say("type-list-or-none" if [] in legal else "type-list", move=move, example=example)


def _reminder(picker: Picker) -> str:
    """The sentence of the choice, the card, the rule or the move that the game waits for."""
    ruleset, wait = picker.asked.ruleset, picker.asked.wait
    if picker.tile and not wait.question:
        action = picker.offered()[0]
        said = ruleset.moves[action.move].sentences
        own = " ".join(filter(None, (gist(said.get(f"with {n}", "")) for n in action.choices)))
        return own or gist(ruleset.moves[action.move].sentence)
    lying = picker.state.position.dice
    cards = " ".join(card_text(die, lying[name]) for name, die in ruleset.dice.items()).strip()
    if wait.question and cards:
        return cards
    if wait.rule in ruleset.rules:
        return gist(ruleset.rules[wait.rule].sentence, _ROOM)
    return " ".join(filter(None, (gist(ruleset.moves[move].sentence) for move in wait.moves)))
