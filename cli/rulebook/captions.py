"""Chooses which of the narrator's sentences go under the picture of a moment."""

import re
from collections.abc import Iterator, Mapping

from attrs import evolve

from rulelang.cli.drawing.names import spoken
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook.moments import ShownMoment
from rulelang.cli.table import deeds, narrator
from rulelang.cli.table.naming import is_card_game, spoken_value
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.stepper import Report
from rulelang.model.events import EventKind
from rulelang.model.parts import Per
from rulelang.model.ruleset import Ruleset

_MOST_SENTENCES = 5


def caption(speaker: Speaker, moment: ShownMoment, rule: str, usual: Mapping[str, object]) -> str:
    """`rule` is the rule or move that the picture stands beside, and `usual` the game's options."""
    game = moment.after.game
    if moment.action is None:
        return speaker.plain(narrator.beginning(moment.after))
    phrases = list(dict.fromkeys(_phrases(moment, moment.action, rule)))[:_MOST_SENTENCES]
    if moment.refused_by and is_card_game(game.ruleset):
        phrases[:0] = _standing(moment)
    if moment.after.is_over:
        phrases.append(narrator.ending(moment.after))
    if unusual := {name: value for name, value in game.options.items() if value != usual[name]}:
        phrases.append(narrator.with_settings(game.ruleset, unusual))
    return _as_labelled(game.ruleset, speaker.plain(phrases)).replace("'", "’")


def _standing(moment: ShownMoment) -> Iterator[Phrase]:
    """What everybody knows though no picture shows it, such as the suit to follow."""
    ruleset = moment.before.game.ruleset
    for name, var in ruleset.vars.items():
        if var.per is Per.GAME and not (var.keys or var.secret or ruleset.look(name).quiet):
            value = moment.before.position.variables[name]
            if value not in (None, ()):
                told = spoken_value(ruleset, var.type, value)
                yield say("book-standing", name=ruleset.called(name), value=told)


def _as_labelled(ruleset: Ruleset, text: str) -> str:
    """The narrator names a tile as it is typed. Here it is named as the picture labels it."""
    return re.sub(r"\w+", lambda m: spoken(m[0]) if m[0] in ruleset.grid.numbers else m[0], text)


def _phrases(moment: ShownMoment, action: Action, rule: str) -> Iterator[Phrase]:
    yield from deeds.rolled(moment.before, list(moment.shown_rolls()), named=False)
    if moment.refused_by:
        yield deeds.refused(moment.before, action)
        return
    step = narrator.Narrator(moment.before, action, _pictured(moment), moment.after)
    # The cards that are dealt tell a move that does nothing but draw them.
    draws = any(event.rule == action.move for event in moment.events(EventKind.DEALT))
    if not (moment.before.is_chance or moment.is_sealed or (draws and str(action) == action.move)):
        yield from step.opening()
    yield from (phrase for _, phrase in step.effects(beside=rule) if phrase)


def _pictured(moment: ShownMoment) -> Report:
    """Without what would only confuse beside a board: that somebody has no move, where a piece
    is seen to move, and the lists in which a turn keeps count."""
    ruleset, moves = moment.after.game.ruleset, moment.events(EventKind.LANDED, EventKind.PUT)
    moves = [event for event in moves if event.tile in ruleset.grid.numbers or not ruleset.piles]
    tallies = {name for name, var in ruleset.vars.items() if var.most and var.per is Per.TURN}
    events = (
        event
        for event in moment.report.events
        if not (moves and event.kind == EventKind.NO_ACTION)
        and not (ruleset.grid.names and event.kind == EventKind.CHANGED and event.name in tallies)
    )
    return evolve(moment.report, events=tuple(events))
