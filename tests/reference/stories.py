"""Plays a game on the reference, and writes down all that an engine must then show."""

from collections import Counter

from attrs import evolve, field, frozen
from reference.naive.effects import action_text
from reference.naive.expressions import nothing
from reference.naive.position import GONE, OverBudget, PlayError

from rulelang.interpreter.runtime.position import Piece, Position, Tile
from rulelang.model import parts, types
from rulelang.model.parts import Per


@frozen
class View:
    player: str
    result: str | None
    winners: tuple[str, ...]
    actions: tuple
    """Each a text and its odds."""
    position: Position

    def blurred(self):
        """Without what may differ between equal states: the order of pieces, and spent dice."""
        position = evolve(self.position, pieces=Counter(self.position.pieces), dice={})
        return evolve(self, position=position)


@frozen
class Failure:
    problems: tuple
    """Each a code and a place. None at all if the budget of steps ran out."""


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


def attempt(function, *args):
    try:
        return function(*args)
    except PlayError as failure:
        return Failure(tuple((code, place(span)) for code, span in failure.problems))
    except OverBudget:
        return Failure(())


def place(span):
    return span and f"{span} `{span.text}`"


def tell(start, random, length, script=(), *, thorough=True):
    """`start` gives a referee. It plays the script as far as that is legal, and then at random."""
    referee = attempt(start)
    if isinstance(referee, Failure):
        return [Checkpoint("", referee)]
    story, script = [_moment("", referee, random, thorough)], list(script)
    while referee.question and len(story) <= length and (script or not is_dull(story)):
        action = script.pop(0) if script else _choose(referee.question, random)
        if action not in referee.question.actions:
            break
        if failure := attempt(referee.apply, action):
            return [*story, Checkpoint(action, failure)]
        story.append(_moment(action, referee, random, thorough))
    return story


def is_dull(story):
    """Whether generated rules have left the players nothing but to wait."""
    moves = [moment.action for moment in story if "=" not in moment.action.partition(" ")[0]]
    return moves[-4:] == ["wait"] * 4


def _choose(question, random):
    """Each move is as likely as another, but waiting shows little."""
    counts = Counter(text.split()[0] for text in question.actions)
    weights = [0.1 if text == "wait" else 1 / counts[text.split()[0]] for text in question.actions]
    return random.choices(list(question.actions), weights)[0]


def _moment(action, referee, random, thorough):
    if referee.position.result == "stalled":
        views = [_view(referee, evolve(p, result="stalled"), p.turn) for p in referee.idle]
        return Checkpoint(action, views)
    moment = Checkpoint(action, [_view(referee, referee.position, referee.player)])
    if not thorough:
        return moment
    hint, question = referee.ruleset.hint, referee.question
    return evolve(
        moment,
        hints={me: attempt(referee.ask, hint, me) for me in referee.seats if hint},
        broken_invariant=attempt(broken_invariant, referee),
        refusals=_refusals(referee, random) if question and not question.odds else {},
    )


def broken_invariant(referee):
    for invariant in referee.ruleset.invariants.values():
        for condition in invariant.conditions:
            if not referee.ask(condition):
                return invariant.name, place(condition.span)
    return None


def _refusals(referee, random):
    """Of something that a rule refuses, and of something that is legal, but to any other tile."""
    question, refusals = referee.question, {}
    legal = list(question.actions.values())
    for candidates in filter(None, (question.refused, legal)):
        found = random.choice(candidates)
        origin, tile, choices = referee.parts_of(found)
        if found.move.lands and not (tile and found.refused_by):
            tile = random.choice(referee.ruleset.grid.names)
        asked = {"origin": origin, "tile": tile, **choices}
        readings = _readings(found.move, asked)
        if not any(_may_be(referee, c, found.move, read) for c in legal for read in readings):
            blamed = [c for c in question.refused if _may_be(referee, c, found.move, asked)]
            rules = {c.refused_by for c in blamed}
            # With no tile to tell which piece is meant, a rule against some of them may go unnamed.
            is_vague = not origin and not any("tile" in c.names for c in blamed)
            anywhere = asked | {"tile": None}
            if not rules or (
                is_vague and any(_may_be(referee, c, found.move, anywhere) for c in legal)
            ):
                rules.add(found.move.name)
            refusals[action_text(found.move, origin, tile, choices)] = rules
    return refusals


def _readings(move, asked):
    """A tile that stands alone in a text may also be the value of a choice that is left out."""
    places = list(filter(None, (asked["origin"], asked["tile"])))
    left_out = [name for name, _ in move.choices if name not in asked] if len(places) == 1 else []
    return [asked, *(asked | {"origin": None, "tile": None, name: places[0]} for name in left_out)]


def _may_be(referee, candidate, move, asked):
    origin, tile, choices = referee.parts_of(candidate)
    settled = {"origin": origin, "tile": tile, **choices}
    if "piece" in candidate.names and asked["origin"] and not origin:
        return False
    return candidate.move is move and all(
        value == asked[name] for name, value in settled.items() if value and asked.get(name)
    )


def _view(referee, position, player):
    ruleset, question = referee.ruleset, referee.question
    names = ruleset.colours
    return View(
        names[player - 1],
        position.result,
        tuple(names[winner - 1] for winner in position.winners),
        tuple((text, question.odds and question.odds[text]) for text in question.actions)
        if question
        else (),
        _Names(referee, position).position(),
    )


@frozen
class _Names:
    """Writes the reference's position as `State.position` does."""

    referee: object
    at: object

    def position(self):
        referee, ruleset, at = self.referee, self.referee.ruleset, self.at
        seats = dict(zip(ruleset.colours, referee.seats, strict=False))
        pieces = {p: self._piece(p, self._variables(Per.PIECE, p)) for p in at.places}
        variables = self._variables(Per.GAME) | self._variables(Per.TURN)
        for seat, player in seats.items():
            for name, value in self._variables(Per.PLAYER, player).items():
                variables.setdefault(name, {})[seat] = value
        return Position(
            tuple(ruleset.colours[player - 1] for player in at.players),
            {name: self._tile(tile, pieces) for tile, name in enumerate(ruleset.grid.names, 1)},
            tuple(piece for number, piece in pieces.items() if at.places[number] != GONE),
            {
                seat: {item.name: at.held[player, n] for n, item in enumerate(ruleset.items, 1)}
                for seat, player in seats.items()
            },
            variables,
            {name: self._shown(die) for name, die in ruleset.dice.items()},
            {
                name: {seat: self._cards(die, p) for seat, p in seats.items()}
                if die.each
                else self._cards(die, None)
                for name, die in ruleset.dice.items()
                if die.is_deck
            },
        )

    def _value(self, of, value):
        if value is None or of in (types.NUMBER, types.TRUTH):
            return value
        return self._piece(value, {}) if of == types.PIECE else self.referee.written(of, value)

    def _shown(self, die):
        return self._value(die.type, self.at.dice.get(die.name, nothing(die.type)))

    def _cards(self, deck, player):
        left = Counter(self.referee.cards_left(deck, player))
        return tuple(self._value(deck.type, card) for card in left.elements())

    def _variables(self, per, subject=None):
        return {
            name: self._value(var.type, self.at.fields[var.field, subject])
            for name, var in self.referee.ruleset.vars.items()
            if var.per is per
        }

    def _piece(self, piece, variables):
        return Piece(
            self._value(types.PIECE_KIND, self.at.fields[parts.KIND_OF_PIECE, piece]),
            self._value(types.PLAYER, self.at.fields[parts.OWNER_OF_PIECE, piece]),
            self._value(types.TILE, self.at.tile_of(piece)),
            variables,
        )

    def _tile(self, tile, pieces):
        return Tile(
            self._value(types.TILE_KIND, self.at.fields[parts.KIND_OF_TILE, tile]),
            self._value(types.PLAYER, self.at.fields[parts.OWNER_OF_TILE, tile]),
            tuple(pieces[piece] for piece in reversed(self.at.stacks.get(tile, ()))),
            self._variables(Per.TILE, tile),
        )
