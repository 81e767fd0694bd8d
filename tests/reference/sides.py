"""Holds what the engine gives each seat against what the reference tells it."""

from collections import Counter
from collections.abc import Mapping

from reference.comparing import Disagreement, attempt, expect
from reference.naive.changes import UNKNOWN
from reference.stories import Failure
from reference.tellings import Side, facts, looks, unordered

from rulelang.interpreter.runtime import components, events
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.match import Match

_TOLD = 200
"""A step with far more events is not reported in full."""
_BRANCHES = 6
_FURTHER = 3


def follow_sides(story, game, tally):
    """Gives the match, which has played the story as far as that goes well."""
    match = Match(game, 0)
    for count, moment in enumerate(story, 1):
        if not moment.sides or any(len(side.events) > _TOLD for side in moment.sides):
            break
        if moment.action:
            match.play(moment.action)
        actions = [told.action for told in story[1:count]]
        for seat, side in zip((None, *game.players), moment.sides, strict=True):
            topic, found = f"side of `{seat}`", _side(match, seat)
            for one, other in zip(side.events, found.events, strict=False):
                expect(f"event `{seat}`", actions, one, other)
            expect(topic, actions, side, found)
            expect(topic, actions, side.position, unordered(match.state.view(seat), game.ruleset))
            tally.update({"views": 1, "events told": len(side.events)})
    return match


def _side(match, seat):
    moment = match.seen_by(seat)[-1]
    state, action = moment.state, moment.action
    expect("`is_hidden`", action, "?" in str(action), bool(action and action.is_hidden))
    return Side(
        str(action or ""),
        tuple(map(_facts, moment.report.events)),
        unordered(state.position, match.game.ruleset),
        tuple(map(str, state.actions())),
        {(figure.label, figure.subject): figure.value for figure in components.figures(state)},
    )


def _facts(event):
    value = str(event.value) if isinstance(event.value, Action) else event.value
    if isinstance(value, events.Saying):
        value = value.texts, tuple(UNKNOWN if v is events.UNKNOWN else v for _, v in value.values)
    same = ("player", "origin", "tile", "name", "key", "audience")
    return facts(
        kind=event.kind.name,
        piece=looks(event.piece),
        other=looks(event.other),
        value=dict(value) if isinstance(value, Mapping) else value,
        **{name: getattr(event, name) for name in same},
    )


def compare_logs(match, random, tally):
    """Of games that branch off this one, those with equal digests are those that are told alike."""
    script, known = match.texts(), []
    known += _logs(match, len(script))
    for kept in sorted(random.choices(range(len(script)), k=_BRANCHES * bool(script)))[::-1]:
        match.rewind(kept)
        for meant in [None, *script[kept + 1 :][:_FURTHER]]:
            legal = [str(action) for action in match.state.actions()]
            others = [text for text in legal if text != script[kept]] or legal
            if not legal:
                break
            played = attempt(match.play, meant if meant in legal else random.choice(others))
            if isinstance(played, Failure):
                break
        known += _logs(match, len(match.actions) - kept)
    _match_up(known, tally)


def _logs(match, count):
    """For each seat and each of the last moments: the way there, the digests, and the telling."""
    for seat in (None, *match.game.players):
        log, told = match.log(seat), [_telling(moment) for moment in match.seen_by(seat)]
        for n in range(len(told) - count, len(told)):
            yield (seat, n), match.texts()[:n], (log.opening, log.steps[:n]), told[: n + 1]


def _telling(moment):
    """With the view, since a variable can come to show a piece that it held unseen."""
    state, told = moment.state, (moment.action, moment.report.events)
    return *told, state.position, state.player, components.awaited(state)


def _match_up(known, tally):
    for n, (where, way, digests, told) in enumerate(known):
        for there, other_way, other_digests, other_told in known[:n]:
            if where == there and way != other_way:
                tally += Counter({"pairs of logs": 1, "pairs of equal logs": told == other_told})
                if (digests == other_digests) != (told == other_told):
                    topic = f"digests {'differ' if told == other_told else 'agree'} `{where[0]}`"
                    differing = [(a, b) for a, b in zip(told, other_told, strict=True) if a != b]
                    raise Disagreement(topic, (way, other_way), differing[:1], digests[1][-1:])
