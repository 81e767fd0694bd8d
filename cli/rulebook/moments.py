"""Finds, for each sentence of the rules, the moment of play that shows it best.

The moments come from the examples. What no example shows is looked for in a sample game.
"""

import contextlib
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from attrs import evolve, frozen

from rulelang.analysis.outline import can_block, is_an_ending, moves_offered, only_blocks
from rulelang.cli.drawing.placement import placement
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.bots.policies import GreedyBot
from rulelang.interpreter.runtime.actions import Action, read_pattern
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.stepper import Report
from rulelang.interpreter.studies.examples import Scene, Trial
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Ruleset

_SAMPLE_STEPS = 500
_SAMPLE_EFFORT = 2_000_000
"""Actions times tiles, over all its steps: the bot may go over the board for every action."""
_SEARCHES, _TRIES = 3, 150
"""In how many positions an action that a rule refuses is looked for, and among how many."""
_ROUND_TRIP = 2.5
"""A way back to its own tile is tried after the short ways, which make plainer pictures."""
_NOTHING = Report((), (), 0)
_ARRANGING = (
    EventKind.PUT,
    EventKind.DISCARDED,
    EventKind.GAINED,
    EventKind.CHANGED,
    EventKind.LAID,
)

Topic = tuple[str, str]
"""The name of a rule or move, and one of its sentences."""


@frozen(eq=False)
class Moment:
    before: State
    after: State
    action: Action | None = None
    """What was played or refused. The setting up has none."""
    report: Report = _NOTHING
    refused_by: str = ""
    rolls: tuple[Action, ...] = ()
    """Those of this turn so far."""
    title: str = ""
    """The sentence of its example."""
    asked_by: tuple[str, ...] = ()
    """The rules that fired just before it, of which one asked for the action."""

    def events(self, *kinds: EventKind) -> list[Event]:
        return [event for event in self.report.events if event.kind in kinds]


def opening(game: Game) -> Moment:
    """The setting up, as far as the first turn or decision."""
    state, report = game.begin()
    moment = Moment(state, state, None, report)
    for _ in range(_SAMPLE_STEPS):
        if moment.events(EventKind.TURN) or not moment.after.is_chance:
            break
        state, report = moment.after.step(moment.after.actions()[0])
        moment = evolve(moment, after=state, report=report)
    return moment


def illustrate(
    start: Moment, trials: Sequence[Trial], topics: Sequence[Topic]
) -> dict[Topic, Moment]:
    ruleset = start.after.game.ruleset
    # An example builds up to its point, so its later scenes are preferred.
    told = (list(_told(t.scenes, t.example.sentence)) for t in trials if not t.problem)
    moments = [moment for example in told for moment in reversed(example)]
    moments.append(start)
    unshown = {name for name, _ in topics if not any(_shows(ruleset, m, name) for m in moments)}
    # A fault in play is for `validate` to report. Here it only ends the search.
    with contextlib.suppress(RulesetError):
        moments.extend(_sampled(start.after, unshown))
    likeness = _Likeness(
        [sentence for _, sentence in topics] + [t.example.sentence for t in trials]
    )
    chosen: dict[Topic, Moment] = {}
    for topic in sorted(topics, key=lambda topic: topic[0] in ruleset.moves):
        taken = set(chosen.values())
        ranks = {
            m: (
                shows,
                not m.after.is_over,
                likeness(topic, m.title),
                _suits(ruleset, m, topic),
                m not in taken,
            )
            for m in moments
            if (shows := _shows(ruleset, m, topic[0]))
        }
        if _line_of(ruleset, topic):
            # Nothing reports which line of a move was at work, so only an example's words can tell.
            ranks = {m: rank for m, rank in ranks.items() if rank[2] and m not in taken}
        if ranks:
            chosen[topic] = max(ranks, key=ranks.__getitem__)
    # An example that shows several rules lends its sentence to the one that it is about.
    best = {chosen[t].title: t for t in sorted(chosen, key=lambda t: likeness(t, chosen[t].title))}
    return {t: m if best[m.title] == t else evolve(m, title="") for t, m in chosen.items()}


class _Likeness:
    """How much two sentences are about the same thing: their common stems, the rare ones most."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._uses = Counter(stem for sentence in sentences for stem in _stems(sentence))

    def __call__(self, topic: Topic, title: str) -> float:
        common = sorted(_stems(" ".join(topic)) & _stems(title))
        # Short words are mostly mere grammar.
        return sum((1 if len(stem) > 3 else 0.2) / self._uses[stem] for stem in common)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W_]{3,}", text.casefold())}


def _line_of(ruleset: Ruleset, topic: Topic) -> str:
    """Which line of a move says this sentence, if one does."""
    name, sentence = topic
    lines = ruleset.moves[name].sentences if name in ruleset.moves else {}
    return next((line for line, said in lines.items() if said.startswith(sentence)), "")


def _suits(ruleset: Ruleset, moment: Moment, topic: Topic) -> bool:
    """A move's `path` and `overshoot` say what cannot be done, and its other lines what can."""
    return (_line_of(ruleset, topic) in ("path", "overshoot")) == bool(moment.refused_by)


def _shows(ruleset: Ruleset, moment: Moment, name: str) -> int:
    """How plainly the moment shows a rule or move at work, or 0 if it does not."""
    events = moment.report.events
    if moment.action and any(not event.rule for event in moment.events(*_ARRANGING)):
        return 0  # An example's `given` is at work, which is no part of the game.
    if name in ruleset.moves:
        return int(name == (moment.refused_by or (moment.action and moment.action.move)))
    if moment.refused_by:
        return 5 * (moment.refused_by == name)
    if is_an_ending(ruleset.rules[name]):
        return 4 * any(event.rule == name for event in moment.events(EventKind.ENDED))
    if name not in moment.report.fired:
        return _as_a_move(ruleset, moment) * (
            name in moment.asked_by and _offers(ruleset, name, moment)
        )
    if any(e.rule == name and e.kind not in (EventKind.NO_ACTION, EventKind.TURN) for e in events):
        return 4
    if only_blocks(ruleset.rules[name]):
        return 3 * bool(moment.events(EventKind.NO_ACTION))
    return _as_a_move(ruleset, moment) if moment.events(EventKind.LANDED) else 1


def _as_a_move(ruleset: Ruleset, moment: Moment) -> int:
    """A rule that only lets a player move is best shown by a move that nothing else follows."""
    return 2 if any(event.rule in ruleset.rules for event in moment.report.events) else 3


def _offers(ruleset: Ruleset, rule: str, moment: Moment) -> bool:
    moves = moves_offered(ruleset, ruleset.rules[rule])
    return moment.action is not None and moment.action.move in moves


def _told(scenes: Iterable[Scene], title: str) -> Iterator[Moment]:
    rolls: tuple[Action, ...] = ()
    fired: tuple[str, ...] = ()
    for scene in scenes:
        if scene.action and scene.before.is_chance:
            rolls += (scene.action,)
        action = scene.action or _as_action(scene.before, scene.text)
        after, report = scene.after or scene.before, scene.report or _NOTHING
        moment = Moment(scene.before, after, action, report, scene.refused_by, rolls, title, fired)
        yield moment
        fired = report.fired if scene.report else fired
        if moment.events(EventKind.TURN, EventKind.ENDED):
            rolls = ()


def _as_action(state: State, text: str) -> Action:
    """A refused text, as far as it names a move and tiles."""
    ruleset = state.game.ruleset
    pattern = read_pattern(text, ruleset.moves)
    if pattern is None:
        return Action(text, "")
    tiles = {name.casefold(): name for name in ruleset.grid.names}
    move = next((name for name in ruleset.moves if name.casefold() == pattern.move), "")
    way = [tiles[word] for word in (pattern.origin, pattern.tile, *pattern.words) if word in tiles]
    origin, tile = (None, None, *way)[-2:]
    return Action(text, move, origin, tile, pattern.choices)


def _sampled(state: State, names: set[str]) -> Iterator[Moment]:
    """For each of these rules and moves, the first moment of sample play that shows it."""
    ruleset, wanted = state.game.ruleset, set(names)
    for moment in _told(_sample_games(state, wanted), "") if wanted else ():
        if shown := {
            name for name in wanted if _shows(ruleset, moment, name) > (name in ruleset.rules)
        }:
            yield moment
            wanted -= shown
        if not wanted:
            break


def _sample_games(start: State, wanted: set[str]) -> Iterator[Scene]:
    """Greedy play with fixed dice. `wanted` shrinks as the caller finds what it looks for."""
    ruleset, state = start.game.ruleset, start
    dice, searches, effort = random.Random(0), Counter[str](), 0
    blocking = {name for name, rule in ruleset.rules.items() if can_block(rule)}
    for _ in range(_SAMPLE_STEPS if start.actions() else 0):
        actions = state.actions()
        effort += len(actions) * (len(ruleset.grid.names) + 20)
        if effort > _SAMPLE_EFFORT:
            return
        if state.is_chance:
            action = dice.choices(actions, [float(a.probability or 0) for a in actions])[0]
        else:
            action = GreedyBot().choose(state, dice.getrandbits(62))
        after, report = state.step(action)
        yield Scene(state, str(action), "", action, after, report)
        for name in report.fired if after.actions() and not after.is_chance else ():
            if name in blocking and name in wanted and searches[name] < _SEARCHES:
                searches[name] += 1
                yield from islice(_refusals(after, name), 1)
        state = after if after.actions() else start


def _refusals(state: State, rule: str) -> Iterator[Scene]:
    for text in islice(_attempts(state), _TRIES):
        if (refusal := state.explain(text)) and refusal.rule == rule:
            yield Scene(state, text, rule)


def _attempts(state: State) -> Iterator[str]:
    """Actions that a player might try, the shortest ways first."""
    ruleset = state.game.ruleset
    spots = {name: complex(x / 2, y) for name, (x, y) in placement(ruleset.grid).spots.items()}
    mine = [p.tile for p in state.position.pieces if p.tile and p.owner == state.player]
    ways = [(a, b) for a in list(dict.fromkeys(mine))[:12] for b in spots]
    ways.sort(key=lambda way: abs(spots[way[0]] - spots[way[1]]) or _ROUND_TRIP)
    yield from (move.name for move in ruleset.moves.values() if not move.has_piece)
    offered = [ruleset.moves[name] for name in dict.fromkeys(a.move for a in state.actions())]
    for move in offered:
        if move.from_reserve:
            yield from (f"{move.name} {tile}" for tile in spots)
    for a, b in ways:
        yield from (f"{m.name} {a}-{b}" for m in offered if m.lands and not m.from_reserve)
