"""Tells what happened in sentences, from the events alone."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import evolve, frozen
from rich.text import Text

from rulelang.cli.table.words import Cast, choices_of, gist, said, so_many, some, spoken
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.match import Match, Moment
from rulelang.model.events import EventKind

_MOST_SENTENCES = 14
_RULE = "dim italic"
_MOVING = (EventKind.PUT, EventKind.PUSHED, EventKind.DISCARDED)


@frozen
class Passage:
    """What is told of one moment."""

    moment: Moment
    text: Text
    subject: str
    """The name of the player who acted, with which the text begins."""
    quoted: frozenset[str]
    """The rules whose sentences have been told so far. Each is told when it first acts."""


class Story:
    def __init__(self, match: Match, cast: Cast) -> None:
        self._match = match
        self._cast = cast
        self._passages: list[Passage] = []

    def passages(self) -> Sequence[Passage]:
        """One for each moment of the history as it now stands."""
        history, passages = self._match.history, self._passages
        del passages[len(history) :]
        while passages and passages[-1].moment is not history[len(passages) - 1]:
            passages.pop()
        for moment in history[len(passages) :]:
            last = passages[-1] if passages else None
            teller = _Teller(self._cast, last.moment.state if last else None, moment)
            passages.append(teller.passage(last.quoted if last else frozenset()))
        return passages


def by_turns(passages: Sequence[Passage]) -> list[Text]:
    """A paragraph for each turn, in which a roll and what is done with it make one sentence."""
    turns, open_to = [Text()], None
    for passage in passages:
        text, report = passage.text, passage.moment.report
        if passage.subject == open_to:
            turns[-1] = turns[-1][:-1] + " and" + text[len(passage.subject) :]
        elif text:
            turns[-1] += Text(" " if turns[-1] else "") + text
        is_bare = passage.subject and passage.subject != open_to and not report.events
        open_to = passage.subject if is_bare else None
        if turns[-1] and report.turns:
            turns.append(Text())
    return turns


def last_move(history: Sequence[Moment]) -> frozenset[str]:
    """The tiles that the latest move of a piece touched."""
    for moment in reversed(history[1:]):
        moved = [e for e in moment.report.events if e.piece and e.kind != EventKind.CHANGED]
        if moved:
            own = [e for e in moved if e.kind in (EventKind.LANDED, EventKind.CARRIED)] or moved
            return frozenset(tile for e in own for tile in (e.origin, e.tile) if tile)
    return frozenset()


class _Teller:
    def __init__(self, cast: Cast, before: State | None, moment: Moment) -> None:
        self._cast = cast
        self._before = before
        self._moment = moment
        self._ruleset = moment.state.game.ruleset
        events = moment.report.events
        if before is None:
            # The board shows how things were set up.
            begun = (n for n, e in enumerate(events) if e.kind in (EventKind.TURN, EventKind.ENDED))
            events = events[next(begun, len(events)) :]
        self._events = events

    def passage(self, quoted: frozenset[str]) -> Passage:
        action = self._moment.action
        sentences = [self._action(action)] if action else []
        for rule, told in groupby(self._effects(), key=lambda pair: pair[0]):
            texts = [text for _, text in told]
            sentences += [text for text in texts if text]
            # An effect with no words of its own is always told by its rule.
            if rule in self._ruleset.rules and (rule not in quoted or not any(texts)):
                quoted |= {rule}
                sentences.append(Text.assemble((gist(self._ruleset.rules[rule].sentence), _RULE)))
        distinct = list({text.plain: text for text in sentences}.values())
        if len(distinct) > _MOST_SENTENCES:
            distinct[_MOST_SENTENCES - 2 : -1] = [Text("…")]
        subject = self._cast.name(self._before.player).plain if self._before else ""
        return Passage(self._moment, Text(" ").join(distinct), subject, quoted)

    def _action(self, action: Action) -> Text:
        assert self._before
        who = self._cast.name(self._before.player)
        if self._before.is_chance:
            verb = "draws" if self._ruleset.dice[action.move].is_deck else "rolls"
            which = f" ({spoken(action.move)})" if len(self._ruleset.dice) > 1 else ""
            return Text.assemble(
                who, f" {verb} ", (said(action.choices[action.move]), "bold"), f"{which}."
            )
        chosen = any(value not in ("0", "false") for value in action.choices.values())
        landed = self._landing()
        extra = f", with {choices_of(action)}" if action.choices and (chosen or not landed) else ""
        if not (landed and landed.piece):
            way = " to ".join(filter(None, (action.origin, action.tile)))
            return who + f" chooses {spoken(action.move)}{f' at {way}' if way else ''}{extra}."
        piece = so_many(1, landed.piece.kind)
        if landed.origin:
            return who + f" moves {piece} from {landed.origin} to {landed.tile}{extra}."
        return who + f" puts {piece} on {landed.tile}{extra}."

    def _landing(self) -> Event | None:
        """That of the move just chosen. One that waited for a roll is told when it comes."""
        action = self._moment.action
        landings = (e for e in self._events if e.kind == EventKind.LANDED)
        return next((e for e in landings if action and e.rule == action.move), None)

    def _effects(self) -> Iterator[tuple[str, Text]]:
        """Each sentence, with the rule that explains it."""
        landing, number = self._landing(), 0
        for _, alike in groupby(self._events, key=_likeness):
            events = list(alike)
            event, first, number = events[-1], number, number + len(events)
            if event.kind == EventKind.NO_ACTION:
                yield self._obstacle(), self._no_action(event, self._events[number:])
            elif event.kind == EventKind.CUT_SHORT:
                yield from self._cut_short(event, self._events[:first])
            elif event.kind == EventKind.CHANGED:
                if (text := self._change(events, landing)) is not None:
                    yield event.rule, text
            elif event.kind != EventKind.TURN and event is not landing:
                yield event.rule, self._effect(events)

    def _effect(self, events: Sequence[Event]) -> Text:
        event = events[-1]
        who = self._cast.name(event.player) if event.player else Text()
        match event.kind:
            case EventKind.CARRIED:
                return Text(f"It is carried to {', then '.join(str(e.tile) for e in events)}.")
            case EventKind.GAINED:
                verb = "collects" if event.value > 0 else "spends"
                amount = abs(sum(e.value for e in events))
                return who + f" {verb} {so_many(amount, event.name)}."
            case EventKind.AGAIN:
                return who + " gets another turn."
            case EventKind.OUT:
                return who + " is out."
            case EventKind.LAID:
                return Text(f"The board is now {spoken(event.name) or 'laid anew'}.")
            case EventKind.ENDED:
                return Text()
        return self._relocation(events)

    def _relocation(self, events: Sequence[Event]) -> Text:
        event, many = events[-1], len(events) > 1
        assert event.piece
        whose = self._cast.name(event.piece.owner) + "'s" if event.piece.owner else Text("The")
        origins = list(dict.fromkeys(e.origin for e in events if e.origin))
        subject = "pieces" if many else spoken(event.piece.kind)
        subject += f" on {some(origins)}" if origins else ""
        if event.kind == EventKind.DISCARDED:
            return whose + f" {subject} {'leave' if many else 'leaves'} the game."
        verbs = ("is pushed", "are pushed") if event.kind == EventKind.PUSHED else ("goes", "go")
        end = f"to {event.tile}" if event.tile else "off the board"
        return whose + f" {subject} {verbs[many]} {end}."

    def _obstacle(self) -> str:
        """A rule that refused a move in this step, unless it may have refused the next player's."""
        rules = self._ruleset.rules
        fired = (rules[name] for name in self._moment.report.fired if name in rules)
        blocks = (r.name for r in fired if all(clause.verb == "block" for clause in r.clauses))
        alone = sum(event.kind == EventKind.NO_ACTION for event in self._events) == 1
        return next(blocks, "") if alone and self._moment.state.is_chance else ""

    def _no_action(self, event: Event, later: Sequence[Event]) -> Text:
        following = next((e.player for e in later if e.kind == EventKind.TURN), event.player)
        passes = ", and the turn passes" if following != event.player else ""
        return self._cast.name(str(event.player)) + f" has no legal move{passes}."

    def _cut_short(self, event: Event, earlier: Sequence[Event]) -> Iterator[tuple[str, Text]]:
        """A turn that ends once its player has decided needs no remark."""
        who = self._cast.name(str(event.player))
        if any(e.kind == EventKind.TURN for e in earlier):
            yield event.rule, who + " misses a turn."
        elif self._before and self._before.is_chance and not earlier:
            yield event.rule, who + "'s turn ends."

    def _change(self, events: Sequence[Event], landing: Event | None) -> Text | None:
        """None for mere book-keeping, and an empty text for what only its rule can tell."""
        event = events[-1]
        var = self._ruleset.vars.get(event.name)
        if var is None:
            placed = landing and not landing.origin and event.piece == landing.piece
            return None if placed else self._conversion(events)
        if isinstance(event.value, bool):
            return Text() if event.value else None
        if var.per in ("", "turn") and self._ruleset.grid.names:
            return None
        change = f"{spoken(event.name)} is now {said(event.value)}."
        if event.player:
            return self._cast.name(event.player) + f"'s {change}"
        places = _places(events)
        return Text(f"On {some(places)}, {change}" if places else f"The {change}")

    def _conversion(self, events: Sequence[Event]) -> Text:
        event, places = events[-1], _places(events)
        many = len(events) > 1
        noun = ("pieces on" if many else "piece on") if event.piece else "tile" + "s" * many
        subject = f"The {noun} {some(places) or 'no tile'} become{'s' * (not many)} "
        if event.name == "kind":
            kind = spoken(event.value) if many else so_many(1, event.value)
            return Text(f"{subject}{kind}.")
        owner = self._cast.name(event.value) if event.value else "nobody"
        return Text.assemble(subject, owner, "'s.")


def _likeness(event: Event) -> object:
    """Neighbouring events that are alike in this make one sentence."""
    if event.kind in _MOVING and event.piece:
        return event.kind, event.rule, event.piece.owner, event.tile
    if event.kind in (EventKind.CARRIED, EventKind.CHANGED):
        return evolve(event, piece=None, origin=None, tile=None), event.piece is None
    return event


def _places(events: Sequence[Event]) -> list[str]:
    tiles = (event.piece.tile if event.piece else event.tile for event in events)
    return list(dict.fromkeys(filter(None, tiles)))
