"""What has happened at the table, moment by moment and turn by turn."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from attrs import evolve, frozen

from rulelang.cli.languages.phrases import Phrase, gist, say
from rulelang.cli.table.cards import awaits_deal, is_among_piles
from rulelang.cli.table.motions import Choreographer, Decision, shown_roll
from rulelang.cli.table.naming import is_card_game
from rulelang.cli.table.narrator import Narrator
from rulelang.cli.table.retelling import Retelling
from rulelang.cli.table.scene import LOGGED, Passage
from rulelang.cli.table.signs import Signs
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.moment import Moment
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Ruleset

_MOST_SENTENCES = 14
_MOST_ABOUT_CARDS = 60
"""What is left out there may be nowhere to be seen."""
JOINED = {
    "rolls": ("draws", "moves", "moves-with", "puts", "chooses", "chooses-with"),
    "draws": ("rolls", "moves", "moves-with", "puts", "chooses", "chooses-with"),
    "chooses": ("rolls", "draws"),
}
"""The pairs of deeds that have one sentence, under the key `FIRST-and-SECOND`."""


@frozen
class _Told:
    moment: Moment
    passage: Passage
    quoted: frozenset[str]
    """The rules whose sentences have been told so far. Each is told when it first acts."""
    is_setup: bool
    """Whether the first turn is still to come."""
    untold: tuple[Event, ...] = ()
    """The cards of a deal that goes on. They are told together at its end."""
    decisions: Sequence[Decision] = ()


class Log:
    """Each moment is told once, and forgotten if it is undone."""

    def __init__(
        self,
        match: Match,
        signs: Signs,
        seat: str | None = None,
        *,
        sees_all: bool = False,
        game: Game | None = None,
    ) -> None:
        """`game` is the match's own, in the language that is to be told."""
        self._seen, self._whole = Retelling(game or match.game), Retelling(game or match.game)
        self._match = match
        self._signs = signs
        self._seat = seat
        self._sees_all = sees_all
        self._told: list[_Told] = []

    def history(self) -> Sequence[Moment]:
        """As the seat was told it."""
        if self._sees_all or not self._match.game.ruleset.secrets:
            return self.whole()
        return self._seen.of(self._match.seen_by(self._seat))

    def whole(self) -> Sequence[Moment]:
        """With every secret."""
        return self._whole.of(self._match.history)

    def passages(self, start: int, stop: int | None = None) -> list[Passage]:
        history, told = self.history(), self._told
        del told[len(history) :]
        while told and told[-1].moment is not history[len(told) - 1]:
            told.pop()
        for moment in history[len(told) :]:
            last = told[-1] if told else None
            entry = _tell(moment, last, self._seat)
            told.append(self._with_motions(entry, last) if last else entry)
        return [entry.passage for entry in told[start:stop]]

    def latest(self, moment: int) -> list[Passage]:
        """Those that a scene holds, up to this moment. A whole deal counts as one."""
        passages, start, room = self.passages(moment, moment + 1), moment, LOGGED - 1
        while start and room:
            start -= 1
            room -= not self._told[start].untold
        return [entry.passage for entry in self._told[start:moment]] + passages

    def _with_motions(self, told: _Told, last: _Told) -> _Told:
        before, moment = last.moment.state, told.moment
        assert moment.action
        shown = Choreographer(
            self._signs, before, moment.action, moment.report.events, last.decisions
        )
        roll = shown_roll(self._signs, before, moment.action)
        passage = evolve(told.passage, motions=(*shown.motions,), gains=(*shown.gains,), roll=roll)
        walks = [motion.way for motion in shown.motions if motion.kind == "walk"]
        is_same = passage.last_move == last.passage.last_move and not shown.motions
        way = walks[-1] if walks else last.passage.last_way * is_same
        passage = evolve(passage, last_way=way)
        return evolve(told, passage=passage, decisions=shown.decisions)


def missed(passages: Sequence[Passage], seat: str) -> int:
    """How many of the last paragraphs tell something that came after this seat's last decision."""
    since = takewhile(lambda one: one.is_roll or one.player != seat, reversed(passages))
    return len(by_turns([*since][::-1]))


def by_turns(passages: Sequence[Passage]) -> tuple[tuple[Phrase, ...], ...]:
    """A paragraph for each turn, in which a roll and what is done with it make one sentence."""
    turns: list[list[Phrase]] = [[]]
    open_to = None
    for passage in passages:
        own = len(passage.sentences) - passage.ahead
        sentences, both = passage.sentences[:own], None
        if sentences and open_to and passage.player == open_to:
            both = _both(turns[-1][-1], sentences[0])
        if both:
            turns[-1][-1:] = [both, *sentences[1:]]
        else:
            turns[-1] += sentences
        if sentences:
            open_to = passage.player if passage.is_bare else None
        if turns[-1] and passage.ends_turn:
            turns.append([])
            open_to = None
        turns[-1] += passage.sentences[own:]
    return tuple(tuple(turn) for turn in turns if turn)


def _both(first: Phrase, second: Phrase) -> Phrase | None:
    if second.key in ("rolls", "draws") and first.key.split("-and-")[-1] == second.key:
        earlier, later = dict(first.arguments), dict(second.arguments)
        assert isinstance(earlier["faces"], tuple) and isinstance(later["faces"], tuple)
        return Phrase(
            first.key, (*(earlier | {"faces": earlier["faces"] + later["faces"]}).items(),)
        )
    deed = dict(first.arguments).get("deed") if first.key == "deed" else None
    if isinstance(deed, Phrase) and (deed.key, second.key) == ("lays", "draws-cards"):
        laid, drawn = dict(deed.arguments), dict(second.arguments)
        return say(
            "lays-and-draws", player=laid["player"], first=laid["cards"], cards=drawn["cards"]
        )
    if second.key not in JOINED.get(first.key, ()):
        return None
    done = dict(first.arguments)["move" if first.key == "chooses" else "faces"]
    return Phrase(f"{first.key}-and-{second.key}", (*second.arguments, ("first", done)))


def _tell(moment: Moment, last: _Told | None, seat: str | None) -> _Told:
    before, report = (last.moment if last else moment).state, moment.report
    if last and last.untold:
        report = evolve(report, events=(*last.untold, *report.events))
    if last and _deals_on(moment):
        silence = evolve(
            last.passage, sentences=(), player=before.player, is_roll=True, ends_turn=False
        )
        return evolve(last, moment=moment, passage=silence, untold=report.events)
    is_setup, ruleset = last.is_setup if last else True, before.game.ruleset
    narrator = Narrator(before, moment.action, report, moment.state, seat=seat, is_setup=is_setup)
    rules = ruleset.rules
    is_announced = last and _is_announced(moment, last.moment)
    opening, speakers = [] if is_announced else narrator.opening(), narrator.speakers()
    sentences, quoted = list(opening), last.quoted if last else frozenset[str]()
    for rule, effects in groupby(narrator.effects(), key=lambda effect: effect[0]):
        own = [sentence for _, sentence in effects if sentence]
        sentences += own
        # An effect with no words of its own is always told by its rule.
        if rule in rules and rule not in speakers and (rule not in quoted or not own):
            quoted |= {rule}
            sentences.append(say("rule", text=gist(rules[rule].sentence)))
    distinct = _shortened(sentences, about_cards=is_card_game(ruleset))
    has_begun = any(event.kind == EventKind.TURN for event in report.events)
    passage = Passage(
        tuple(distinct),
        player=before.player if last else None,
        is_roll=bool(last) and before.is_chance,
        is_bare=sentences == opening and not report.turns,
        ends_turn=report.turns > 0 or (is_setup and has_begun and awaits_deal(before)),
        last_move=_touched(ruleset, report.events, last.passage.last_move) if last else (),
        ahead=_ahead(distinct, report.events) if is_card_game(ruleset) else 0,
    )
    return _Told(moment, passage, quoted, is_setup and not has_begun)


def _shortened(sentences: Sequence[Phrase], *, about_cards: bool) -> list[Phrase]:
    """A `say` stands between the things that it explains, so it is told each time.

    So is what happens to cards, since two that are hidden are told alike.
    """
    first = {sentence: n for n, sentence in reversed([*enumerate(sentences)])}
    distinct = [
        one
        for n, one in enumerate(sentences)
        if first[one] == n or one.key == "said" or (about_cards and one.key != "rule")
    ]
    if len(distinct) > (most := _MOST_ABOUT_CARDS if about_cards else _MOST_SENTENCES):
        distinct[most - 2 : -1] = [say("and-so-on")]
    return distinct


def _ahead(sentences: Sequence[Phrase], events: Sequence[Event]) -> int:
    """The last sentences that were said since the next turn began."""
    since = [*takewhile(lambda event: event.kind != EventKind.TURN, reversed(events))]
    said = sum(event.kind == EventKind.SAID for event in since) * (len(since) < len(events))
    return min(said, len([*takewhile(lambda one: one.key == "said", reversed(sentences))]))


def _is_announced(moment: Moment, before: Moment) -> bool:
    """Whether it is a secret move, right after a `say` about its player that has told it."""
    action, events = moment.action, before.report.events
    if not (action and action.is_hidden and events and events[-1].kind == EventKind.SAID):
        return False
    move = before.state.game.ruleset.moves.get(action.move)
    is_bare = bool(move and move.secret) and not any(e.piece for e in moment.report.events)
    return is_bare and (types.PLAYER, before.state.player) in events[-1].value.values


def _deals_on(moment: Moment) -> bool:
    """Whether a card was dealt, and nothing else happens before the next one is."""
    kinds = {event.kind for event in moment.report.events}
    return kinds == {EventKind.DEALT} and awaits_deal(moment.state)


def _touched(
    ruleset: Ruleset, events: Sequence[Event], earlier: tuple[str, ...]
) -> tuple[str, ...]:
    board = ruleset.grid.numbers
    moved = [e for e in events if e.piece and e.kind not in (EventKind.CHANGED, EventKind.DEALT)]
    moved = [
        e for e in moved if e.origin in board or e.tile in board or not is_among_piles(ruleset, e)
    ]
    if ruleset.secrets and not moved:
        # Where the pieces are hidden, a shot shows only in its tile.
        moved = [e for e in events if e.kind == EventKind.CHANGED and e.name == "kind" and e.tile]
    own = [e for e in moved if e.kind in (EventKind.LANDED, EventKind.CARRIED)] or moved
    tiles = dict.fromkeys(
        tile for e in own for tile in (e.origin, e.tile) if tile and tile in board
    )
    return tuple(tiles) if moved else earlier
