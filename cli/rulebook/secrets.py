"""The chapters that say what piles there are, and who sees what."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import tag
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook.wording import emphasised
from rulelang.model.parts import Per
from rulelang.model.ruleset import Facing, Pile, Ruleset
from rulelang.model.statements import DealStmt, PlayStmt, TurnStmt


def piles(speaker: Speaker, ruleset: Ruleset) -> Element:
    return _listed(
        speaker, [_pile(pile, capital(ruleset.called(n))) for n, pile in ruleset.piles.items()]
    )


def who_sees_what(speaker: Speaker, ruleset: Ruleset) -> Element:
    """Piles aside."""
    return _listed(speaker, [*dict.fromkeys(_secrets(ruleset))])


def _listed(speaker: Speaker, phrases: list[Phrase]) -> Element:
    return tag("ul.notes", (tag("li", emphasised(speaker, phrase)) for phrase in phrases))


def _pile(pile: Pile, name: str) -> Phrase:
    if pile.facing is Facing.HAND:
        return say("pile-hand", name=name)
    if pile.facing is Facing.UP:
        return say("pile-own-up" if pile.per_player else "pile-up", name=name)
    return say("pile-own-down" if pile.per_player else "pile-down", name=name)


def _secrets(ruleset: Ruleset) -> Iterator[Phrase]:
    def called(name: str) -> str:
        return capital(ruleset.called(name))

    if kinds := [ruleset.called(kind.name) for kind in ruleset.piece_kinds if kind.secret]:
        yield say("secret-pieces" if ruleset.grid.names else "secret-things", kinds=kinds)
    for name, die in ruleset.dice.items():
        if die.secret and not ruleset.look(name).quiet:
            yield say("secret-deck" if die.is_deck else "secret-die", name=called(name))
    for name, var in ruleset.vars.items():
        if var.secret and not ruleset.look(name).quiet:
            is_own = var.per is Per.PLAYER
            yield say("secret-own-value" if is_own else "secret-value", name=called(name))
    for name, move in ruleset.moves.items():
        if move.secret:
            yield say("secret-move", name=called(name))
    for statement in ruleset.statements():
        if isinstance(statement, TurnStmt | DealStmt) and statement.face_down:
            yield say("secret-face-down")
        elif isinstance(statement, PlayStmt) and statement.together:
            moves = [ruleset.called(move.name) for move in ruleset.offered(statement.moves)]
            yield say("secret-together", moves=moves)
