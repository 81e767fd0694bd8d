"""Plays a game on the reference, and writes down all that an engine must then show."""

import re
from collections import Counter

from attrs import evolve, field, frozen
from reference.naive.moves import Candidate, action_text
from reference.naive.position import OverBudget, PlayError
from reference.naive.referee import FailsAhead
from reference.naming import Names
from reference.tellings import Teller

from rulelang.interpreter.runtime.position import Position
from rulelang.model import types

_SELDOM = {"wait": 0.1, "pass": 0.02}


@frozen
class View:
    player: str
    result: str | None
    winners: tuple[str, ...]
    actions: tuple
    """Each a text and its odds."""
    position: Position
    ranks: dict
    skips: dict

    def blurred(self):
        """Without what may differ between equal states: the order of pieces, and spent dice."""
        position = evolve(self.position, pieces=Counter(self.position.pieces), dice={})
        return evolve(self, position=position)


@frozen
class Failure:
    problems: tuple
    """Each a code and a place. None at all if the budget of steps ran out."""
    is_ahead: bool = False
    """Whether it lies on a way that `require` tries."""


@frozen
class Checkpoint:
    action: str
    """The one that led here. The first moment has none."""
    views: list | Failure
    """There are several only for a stall, which may show any of the positions that repeat."""
    hints: dict = field(factory=dict)
    broken_invariant: object = None
    refusals: dict = field(factory=dict)
    """For some texts that are not legal, the rules or move that may be named."""
    said: tuple | None = None
    figures: dict | None = None
    sides: tuple = ()
    """In a game with secrets: that of an onlooker, and then those of the seats."""
    work: int = 0
    """The reference's steps so far. A story ends once they are a quarter of its budget."""

    @property
    def fails_ahead(self):
        return isinstance(self.views, Failure) and self.views.is_ahead


def attempt(function, *args):
    try:
        return function(*args)
    except PlayError as failure:
        return Failure(tuple((code, place(span)) for code, span in failure.problems))
    except OverBudget:
        return Failure(())
    except FailsAhead as failure:
        return Failure(getattr(failure.__cause__, "problems", ()), is_ahead=True)


def place(span):
    return span and f"{span} `{span.text}`"


def tell(start, random, length, script=(), *, thorough=True):
    """`start` gives a referee. It plays the script as far as that is legal, and then at random."""
    referee = attempt(start)
    if isinstance(referee, Failure):
        return [Checkpoint("", referee)]
    work = referee.rounds
    story, script = [evolve(_moment("", referee, random, thorough), work=work)], list(script)
    while referee.offer and len(story) <= length and (script or not is_dull(story)):
        action = script.pop(0) if script else _choose(referee.offer, random)
        if action not in referee.offer.actions:
            break
        if failure := attempt(referee.apply, action):
            return [*story, Checkpoint(action, failure)]
        work += referee.rounds
        story.append(evolve(_moment(action, referee, random, thorough), work=work))
        if work > referee.budget // 4 and not script:
            break
    return story


def is_dull(story):
    """Whether generated rules have left the players nothing but to wait."""
    moves = [moment.action for moment in story if "=" not in moment.action.partition(" ")[0]]
    return moves[-4:] == ["wait"] * 4


def _choose(offer, random):
    """Each move is as likely as another, but waiting or passing shows little."""
    counts = Counter(text.split()[0] for text in offer.actions)
    weights = [_SELDOM.get(text) or 1 / counts[text.split()[0]] for text in offer.actions]
    return random.choices(list(offer.actions), weights)[0]


def _moment(action, referee, random, thorough):
    names = Names(referee, referee.position)
    if referee.position.result == "stalled":
        views = [_view(referee, evolve(p, result="stalled"), p.turn) for p in referee.idle]
        return Checkpoint(action, views)
    moment = Checkpoint(action, [_view(referee, referee.position, referee.player)])
    if not thorough:
        return moment
    hint, offer = referee.ruleset.hint, referee.offer
    watching = [0, *referee.seats] if referee.ruleset.secrets else []
    return evolve(
        moment,
        hints={me: attempt(referee.ask, hint, me) for me in referee.seats if hint},
        broken_invariant=attempt(broken_invariant, referee),
        refusals=_refusals(referee, random) if offer and not offer.odds else {},
        said=names.said(),
        figures=names.figures(),
        sides=tuple(Teller(referee, seat).side() for seat in watching),
    )


def broken_invariant(referee):
    for invariant in referee.invariants:
        for condition in invariant.conditions:
            if not referee.ask(condition):
                return invariant.name, place(condition.span)
    return None


def _refusals(referee, random):
    """Of what a rule refuses, at once or by looking ahead, and of a legal move to another tile."""
    offer, refusals = referee.offer, {}
    legal = [found for found in offer.actions.values() if isinstance(found, Candidate)]
    for candidates in filter(None, (offer.refused, legal)):
        found = random.choice(candidates)
        origin, tile, choices = referee.parts_of(found)
        if found.move.lands and not (tile and found.refused_by) and not found.move.to_pile:
            tile = random.choice(referee.ruleset.names(types.TILE))
        face = found.face and found.face[1]
        asked = {"origin": origin, "tile": tile, "*face": face, **choices}
        readings = _readings(found.move, asked)
        if not any(_may_be(referee, c, found.move, read) for c in legal for read in readings):
            blamed = [c for c in offer.refused if _may_be(referee, c, found.move, asked)]
            rules = {c.refused_by for c in blamed}
            # With no tile to tell which piece is meant, a rule against some of them may go unnamed.
            is_vague = not origin and not any("tile" in c.names for c in blamed)
            anywhere = asked | {"tile": None}
            if not rules or (
                is_vague and any(_may_be(referee, c, found.move, anywhere) for c in legal)
            ):
                rules.add(found.move.name)
            refusals[action_text(found.move, origin, tile, choices, face)] = rules
    foreseen = [t for t in offer.foreseen if not any(_is_short_for(t, a) for a in offer.actions)]
    foreseen = random.sample(foreseen, min(len(foreseen), 2))
    return {text: {offer.foreseen[text]} for text in foreseen} | refusals


def _is_short_for(text, action):
    """Whether it might be taken so."""
    return not Counter(re.findall(r"\w+", text)) - Counter(re.findall(r"\w+", action))


def _readings(move, asked):
    """A tile that stands alone in a text may also be the value of a choice that is left out."""
    places = list(filter(None, (asked["origin"], asked["tile"])))
    left_out = [name for name, _ in move.choices if name not in asked] if len(places) == 1 else []
    return [asked, *(asked | {"origin": None, "tile": None, name: places[0]} for name in left_out)]


def _may_be(referee, candidate, move, asked):
    origin, tile, choices = referee.parts_of(candidate)
    face = candidate.face and candidate.face[1]
    settled = {"origin": origin, "tile": tile, "*face": face, **choices}
    if "piece" in candidate.names and any(asked[n] and not settled[n] for n in ("origin", "*face")):
        return False
    return candidate.move is move and all(
        value == asked[name] for name, value in settled.items() if value and asked.get(name)
    )


def _view(referee, position, player):
    ruleset, offer = referee.ruleset, referee.offer
    names, named = ruleset.colours, Names(referee, position)
    return View(
        names[player - 1],
        position.result,
        tuple(names[winner - 1] for winner in position.winners),
        tuple((text, offer.odds and offer.odds[text]) for text in offer.actions) if offer else (),
        named.position(),
        named.by_seat(position.ranks),
        named.by_seat(position.skips),
    )
