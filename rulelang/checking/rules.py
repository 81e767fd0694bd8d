"""Checks the clauses of rules, and works out which names each of them can see."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from attrs import evolve

from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.names import Environment
from rulelang.checking.statements import check_block
from rulelang.model import types
from rulelang.model.events import After, Trigger
from rulelang.model.ruleset import (
    BlockClause,
    CarryClause,
    Clause,
    Move,
    OnClause,
    RequireClause,
    Rule,
)
from rulelang.syntax.tree import Line, Word

_PIECE = {"piece": types.PIECE, "origin": types.TILE}
_TRIGGERS = {trigger.value.words: trigger for trigger in Trigger}
_PLAIN_EVENTS = {
    words: trigger.value.sees
    for words, trigger in _TRIGGERS.items()
    if trigger.value.sees is not None and " " not in words
}
_CHANCE = {"roll": "die", "draw": "deck"}
_Moves = tuple[str, ...]
_Need = tuple[Callable[[Move], bool], str]
_NEEDS: dict[str, _Need] = {
    "block leaving": (lambda move: move.has_piece, "a `piece` line"),
    "block passing": (lambda move: bool(move.steps), "`steps`"),
    "block landing": (lambda move: move.lands, "`to` or `steps`"),
    "block afterwards": (lambda _: True, "an action"),
    "on passing": (lambda move: move.has_heading, "a straight path or a track"),
    "on landing": (lambda move: move.lands, "`to` or `steps`"),
    "carry_to landing": (lambda move: move.lands, "`to` or `steps`"),
    "carry_on landing": (lambda move: move.has_heading, "a straight path or a track"),
}
_UNHIDDEN = {
    "on": ("setup", "turn", "passing", "landing"),
    "block": ("leaving", "passing", "landing"),
}
"""A move of such a name would otherwise switch off the rules that wait for the event."""


def events(verb: str) -> list[str]:
    """The built-in events that can follow `on` or `block`."""
    of_moves = [key.split()[1] for key in _NEEDS if key.startswith(verb)]
    return [*of_moves, *_PLAIN_EVENTS] if verb == "on" else of_moves


def check_rules(
    typer: ExpressionChecker, lines: Iterable[Line], moves: Mapping[str, Move]
) -> dict[str, Rule]:
    checker = _Clauses(typer, moves)
    return {line.name.text: checker.checked(line) for line in lines}


class _Clauses:
    def __init__(self, typer: ExpressionChecker, moves: Mapping[str, Move]) -> None:
        self.typer = typer
        self.names = typer.names
        self.report = typer.report
        self.rule = ""
        self.moves = moves
        self._for_every_move: dict[tuple[str, str], tuple[_Moves, Environment]] = {}
        """By verb and event, since there may be many such clauses and many moves."""

    def checked(self, line: Line) -> Rule:
        self.rule = line.name.text
        clauses = tuple(filter(None, map(self.clause, line.body)))
        return Rule(self.rule, line.span, line.sentence, clauses)

    def clause(self, line: Line) -> Clause | None:
        """None if what it waits for is in doubt."""
        if line.verb.startswith("require_"):
            return self._requirement(line)
        typer, (trigger, moves, scope) = self.typer, self._event(line)
        when = line.part("when")
        condition = typer.check(when.value, scope, types.TRUTH) if when else None
        head = self.rule, line.span, moves, condition
        if line.verb == "block":
            return BlockClause(*head, trigger) if isinstance(trigger, Trigger) else None
        if line.verb == "on":
            body = check_block(typer, line.body, scope)
            return OnClause(*head, trigger, body) if trigger else None
        by_steps = line.verb == "carry_on"
        value = typer.check(line.value, scope, types.NUMBER if by_steps else types.TILE)
        return CarryClause(*head, value, by_steps, bool(line.part("repeatedly")))

    def _requirement(self, line: Line) -> Clause:
        if by := line.part("by"):
            hint = "It narrows every decision. To limit it, add an `if`."
            self.report.add("bad-clause", "`by` has no meaning after `require`.", by.span, hint)
        hint = "`require` looks at whole turns, so it sees no move, only `me` and the position."
        scope = Environment(absent=dict.fromkeys([*_PIECE, "tile", "heading"], hint))
        value, when = self.typer.check(line.value, scope, types.NUMBER), line.part("when")
        condition = self.typer.check(when.value, scope, types.TRUTH) if when else None
        return RequireClause(
            self.rule, line.span, (), condition, value, line.verb == "require_most"
        )

    def _chance(self, line: Line, event: Line) -> tuple[After | None, _Moves, Environment]:
        if by := line.part("by"):
            message = f"`by` has no meaning after `{event.span.text}`."
            self.report.add("bad-clause", message, by.span, "Leave it out.")
        die = self.names.find(event.name, "die" if event.verb == "rolled" else "deck")
        if die is None:
            return None, (), self._anything()
        hint = "A roll or a draw is no part of a move, so this sees only `me` and the position."
        absent = dict.fromkeys([*_PIECE, "tile", "heading"], hint)
        scope = Environment(absent=absent, redrawn=event.name.text)
        return After(event.name.text), (), scope

    def _event(self, line: Line) -> tuple[Trigger | After | None, _Moves, Environment]:
        if chance := line.part("rolled") or line.part("drawn"):
            return self._chance(line, chance)
        word = line.name if line.words else Word("landing", line.span)
        symbol = self.names.symbols.get(word.text) if line.words else None
        symbol = None if self.names.is_hidden_from(word) else symbol
        own = ("move", "procedure") if line.verb == "on" else ("move",)
        is_own = (
            symbol is not None
            and symbol.verb in own
            and word.text not in _UNHIDDEN.get(line.verb, ())
        )
        need = None if is_own else _NEEDS.get(f"{line.verb} {word.text}")
        self._refuse_strays(line, word, has_moves=bool(need), is_turn=word.text == "turn")
        if need:
            return _TRIGGERS[word.text], *self._of_moves(line, word.text, need)
        if not is_own and line.verb == "on" and word.text in _PLAIN_EVENTS:
            scope = Environment(
                {name: (type, None) for name, type in _PLAIN_EVENTS[word.text].items()}
            )
            return Trigger.TURN_END if line.part("end") else _TRIGGERS[word.text], (), scope
        if not is_own:
            action = "wait for" if line.verb == "on" else "block"
            message = f"There is no `{word.text}` for a rule to {action}."
            hint = self._as_chance(word.text) if line.verb == "on" else ""
            if hint:
                self.report.unknown(word, message, (), (), hint)
            else:
                self.report.unknown(word, message, self.names.words(*own), events(line.verb))
        if symbol is None or not is_own or word.text in self.report.doubtful:
            return None, (), self._anything()
        self.names.use(word.text)
        if symbol.verb == "procedure":
            return After(word.text), (), self.typer.definitions.parameters(symbol.line)[1]
        move = self.moves[word.text]
        scope = _scope([move], lands=line.verb == "on")
        if line.verb == "block":
            hint = f"To judge where it lands, write `block landing by {move.name}`."
            return Trigger.MOVE, (move.name,), evolve(scope, absent={"tile": hint, "heading": hint})
        return After(move.name), (move.name,), scope

    def _of_moves(self, line: Line, event: str, need: _Need) -> tuple[_Moves, Environment]:
        key, is_general = (line.verb, event), line.part("by") is None
        if is_general and key in self._for_every_move:
            return self._for_every_move[key]
        moves = self._moves(line, *need)
        if moves and event == "afterwards":
            scope = _shared_scope(moves)
        else:
            scope = _scope(moves, lands=event != "leaving") if moves else self._anything()
            scope = scope.with_local("tile", types.TILE)
        found = tuple(move.name for move in moves), scope
        if is_general and moves:
            self._for_every_move[key] = found
        return found

    def _as_chance(self, word: str) -> str:
        """A hint for `on roll:` and `on pips:`, which each say half of it."""
        for verb, kind in _CHANCE.items():
            dice = [line.name.text for line in self.names.declared(kind)]
            if word == verb or word in dice:
                die = word if word in dice else next(iter(dice), kind.upper())
                return f"Write `on {verb} {die}`."
        return ""

    def _refuse_strays(self, line: Line, event: Word, *, has_moves: bool, is_turn: bool) -> None:
        known = event.text in self.names.symbols or event.text in (
            *_PLAIN_EVENTS,
            "landing",
            "passing",
        )
        for part in line.parts if known else ():
            if (part.verb == "by" and not has_moves) or (part.verb == "end" and not is_turn):
                message = f"`{part.verb}` has no meaning after `{event.text}`."
                self.report.add("bad-clause", message, part.span, "Leave it out.")

    def _moves(self, line: Line, fits: Callable[[Move], bool], needed: str) -> list[Move]:
        """The moves that a clause is about, or none if that is in doubt."""
        by = line.part("by")
        doubtful = self.report.doubtful
        if by is None:
            fitting = [move for move in self.moves.values() if fits(move)]
            moves = [move for move in fitting if not move.on_its_own]
            if doubtful & {"move", "extends"} or doubtful & self.moves.keys():
                return []
            if fitting and not moves:
                message = f"This can never happen, since `{fitting[0].name}` is `on its own`."
                self.report.add("bad-clause", message, line.span, f"Add `by {fitting[0].name}`.")
            elif not moves:
                message = f"This can never happen, since no move has {needed}."
                self.report.add("bad-clause", message, line.span)
            return moves
        found = [w for w in by.words if self.names.find(w, "move") and w.text not in doubtful]
        for word in found:
            if not fits(self.moves[word.text]):
                message = f"This can never happen, since `{word.text}` lacks {needed}."
                self.report.add("bad-clause", message, word.span)
                return []
        return [self.moves[word.text] for word in found] if len(found) == len(by.words) else []

    def _anything(self) -> Environment:
        """After an error in the event, every name that the clause might have seen."""
        parts = (part for line in self.names.declared("move", "procedure") for part in line.walk())
        names = [part.name.text for part in parts if part.verb in ("with", "parameter")]
        names += ["piece", "origin", "tile", "heading", "item", "amount"]
        return Environment(dict.fromkeys(names, (types.UNKNOWN, None)))


def _shared_scope(moves: list[Move]) -> Environment:
    """Only the names that every one of these moves has."""
    scopes = [_scope([move], lands=True).locals for move in moves]
    known, absent = {}, {}
    for move, own in zip(moves, scopes, strict=True):
        for name, local in own.items():
            if name in known or name in absent:
                continue
            lacking = (
                m for m, other in zip(moves, scopes, strict=True) if other.get(name) != local
            )
            if other_move := next(lacking, None):
                absent[name] = (
                    f"The move `{other_move.name}` has no such thing. Add `by {move.name}`."
                )
            else:
                known[name] = local
    return Environment(known, absent)


def _scope(moves: list[Move], *, lands: bool) -> Environment:
    known = dict(_PIECE) if moves[0].has_piece else {}
    absent = {}
    if lands and moves[0].lands:
        known["tile"] = types.TILE
    if lands and any(move.has_heading for move in moves):
        known["heading"] = types.DIRECTION
    else:
        absent["heading"] = "Only a step on a straight path or a track has a heading."
    choices = [{name: move.choice_type(name) for name, _ in move.choices} for move in moves]
    counts = Counter(choice for own in choices for choice in own.items())
    for move, own in zip(moves, choices, strict=True):
        for name, type in own.items():
            if counts[name, type] == len(moves):
                known[name] = type
            else:
                absent[name] = f"Not every move has this choice. Add `by {move.name}`."
    return Environment({name: (type, None) for name, type in known.items()}, absent)
