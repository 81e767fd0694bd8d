"""Says why some text is not a legal action, from what the rules themselves found.

It goes by the texts of actions, which hold only what the acting seat sees.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.effects.runner import DEAL
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait
from rulelang.interpreter.compiler.lowering.moves import tracing
from rulelang.interpreter.compiler.lowering.moves.encoding import FACE, encoding
from rulelang.interpreter.compiler.lowering.moves.generation import Stage
from rulelang.interpreter.compiler.lowering.moves.offers import candidates
from rulelang.interpreter.compiler.lowering.moves.tracing import Finding
from rulelang.interpreter.compiler.lowering.state import labels
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.interpreter.runtime import face_words
from rulelang.interpreter.runtime.actions import (
    Action,
    Refusal,
    decision,
    describe,
    labelled,
    results,
)
from rulelang.interpreter.runtime.engine import Engine
from rulelang.interpreter.runtime.patterns import Pattern, choices_of, fold
from rulelang.interpreter.runtime.reach import lines_at_fault
from rulelang.interpreter.runtime.reasons import Particular, Reason, because, quoted, suggested
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.expressions import ME, ListCall, Local, PileRef
from rulelang.model.grid import Grid
from rulelang.model.ruleset import Facing, Move

_SHOWN = 6
_MOST_VALUES = 20


@frozen
class _Found:
    finding: Finding
    stage: Stage
    action: Action
    """As far as it is settled."""
    numbers: tuple[int, int]


def ambiguous(text: str, rule: str, actions: Sequence[Action]) -> Refusal:
    meant = _any_of([f"`{action}`" for action in actions], _SHOWN)
    return Refusal.of(rule, because("why-ambiguous", typed=text, actions=meant))


def not_drawn(unit: Unit, cells: Sequence[int], wait: Wait, text: str) -> Refusal | None:
    """For a deal or an unseen deck. The example is from the box, not from what is left."""
    ruleset = unit.ruleset
    if wait.die == DEAL:
        name, roster = (
            ruleset.pile_places[cells[address(unit.slots.dealing)]].pile.name,
            unit.slots.roster,
        )
        first = next((n for n, place in enumerate(roster.tiles) if place > unit.tiles), 1)
        some = labelled(unit, labels.at_first(unit)[first])[0]
    else:
        name, deck = wait.die, ruleset.dice[wait.die]
        if not (deck.is_deck and ruleset.secrets and (deck.secret or ruleset.look(name).quiet)):
            return None
        some = results(unit, name)[0]
    return _not_now(name, text, because("why-first-left", name=name, example=some))


def not_an_outcome(text: str, die: str, actions: Sequence[Action]) -> Refusal:
    if actions[0].lists:
        some = actions[len(actions) // 2].choices[die]
        first = because("why-first-handful", name=die, count=some.count(",") + 1, example=some)
    else:
        first = because("why-first-comes", name=die, values=[a.choices[die] for a in actions])
    return _not_now(die, text, first)


def not_an_answer(text: str, rule: str, actions: Sequence[Action]) -> Refusal:
    name = actions[0].move
    values = _any_of([action.choices[name] for action in actions], _MOST_VALUES)
    return _not_now(rule, text, because("why-first-comes", name=name, values=values))


def _not_now(rule: str, text: str, first: Reason) -> Refusal:
    return Refusal.of(rule, because("why-not-now", typed=text), first)


def by_looking_ahead(
    engine: Engine, cells: Sequence[int], wait: Wait, pattern: Pattern
) -> Refusal | None:
    """If what was typed is an action that only such a rule refuses."""
    refused = refused_ahead(engine, cells, wait)
    for number, rule in sorted(refused) if engine.unit.ruleset.secrets else refused:
        if pattern.matches(decision(engine.unit, number)):
            return _blame(engine.unit, rule)
    return None


def as_written(
    engine: Engine, cells: Sequence[int], wait: Wait, text: str, reading: Action
) -> Refusal | None:
    """If it has the very text or face of a refused action, and so is not the legal `reading`."""
    unit, move = engine.unit, fold(reading.move)
    typed = f"{move} {fold(text).removeprefix(f'{move} ')} "
    if f"{fold(str(reading))} ".startswith(typed):
        return None
    refused = [
        (found.action, unit.config.reasons[found.numbers[1]])
        for found in findings(engine, cells, unit.ruleset.moves[reading.move])
        if found.finding == Finding.REFUSED
    ]
    refused += [(decision(unit, n), rule) for n, rule in sorted(refused_ahead(engine, cells, wait))]
    faces = [word for word in typed.split() if "/" in word and word != fold(reading.face)]
    rules = [rule for action, rule in refused if f"{fold(str(action))} " == typed]
    rules += [rule for action, rule in refused if fold(action.face) in faces]
    return _blame(unit, rules[0]) if rules else None


def refused_ahead(engine: Engine, cells: Sequence[int], wait: Wait) -> Iterator[tuple[int, str]]:
    unit, ruleset = engine.unit, engine.unit.ruleset
    if narrowing := game_loop.state_machine(unit).narrowing:
        run = engine.shared([game_loop.list_actions(unit)])
        run.put(cells)
        run.call(game_loop.list_actions(unit))
        for n in range(run.work[address(narrowing.count)]):
            if clauses := ruleset.requirements[run.work[narrowing.equalled.start + n] :]:
                yield run.work[narrowing.actions.start + n], clauses[0].rule
    for move in (move for move in wait.moves if ruleset.blocks(Trigger.AFTERWARDS, move.name)):
        some = candidates(unit, move.name, False, False)
        run = engine.shared([some.function])
        run.put(cells)
        run.work[address(BUDGET)] = limits.STEPS
        run.call(some.function, cells[address(unit.slots.actor)], 1)
        for n in range(run.work[address(some.found.count)]):
            if blame := run.work[some.blames.start + n]:
                yield run.work[some.found.actions.start + n], unit.config.reasons[blame]


def not_a_decision(
    engine: Engine,
    cells: Sequence[int],
    wait: Wait,
    text: str,
    pattern: Pattern | None,
    legal: Sequence[Action],
) -> Refusal:
    ruleset = engine.unit.ruleset
    example = because("why-example", action=str(legal[0]))
    if pattern is None:
        return Refusal.of(legal[0].move, because("why-no-action", typed=text), example)
    if slip := _slip(engine, pattern, example):
        meant = [name for name in ruleset.moves if fold(name) == pattern.move]
        return Refusal.of([*meant, legal[0].move][0], *slip)
    moves = [move for move in wait.moves if pattern.move in ("", fold(move.name))]
    if not moves:
        name = next(name for name in (*ruleset.moves, *ruleset.dice) if fold(name) == pattern.move)
        now = [f"`{move}`" for move in dict.fromkeys(a.move for a in legal)]
        return Refusal.of(name, because("why-other-move", name=name, moves=now))
    moves.sort(key=lambda move: all(action.move != move.name for action in legal))
    traces = [(m, _read_for(engine, m, pattern), list(findings(engine, cells, m))) for m in moves]
    blamed = [(found, typed, _rank(typed, found)) for _, typed, trace in traces for found in trace]
    if blamed := [each for each in blamed if each[2]]:
        best, typed, rank = max(blamed, key=lambda each: each[2])
        if rank > 1 or not any(_begins(typed, action) for action in legal):
            return _blame(engine.unit, engine.unit.config.reasons[best.numbers[1]])
    named = [each for each in traces if each[0].has_piece and (each[1].origin or each[1].face)]
    fitting = (each for each in named if _has_mover(*each))
    move, typed, trace = next(fitting, next((each for each in named if each[1].face), traces[0]))
    if typed.face and not any(f.stage == Stage.PIECE and typed.fits_face(f.action) for f in trace):
        face = "/".join(typed.face)
        unknown = face_words.unknown(engine.unit, face, example)
        return Refusal.of(move.name, *(unknown or _lacking(engine.unit, move, face)))
    if (
        typed.origin
        and move.has_piece
        and not move.from_pile
        and moves[1:]
        and not _has_mover(move, typed, trace)
    ):
        return Refusal.of(move.name, because("why-no-piece", tile=typed.origin))
    return Refusal.of(move.name, *_impossible(ruleset.grid, text, move, typed, trace))


def _blame(unit: Unit, name: str) -> Refusal:
    if name in unit.ruleset.rules:
        return Refusal.of(name, *quoted(unit.ruleset.rules[name].sentence))
    said = unit.ruleset.moves[name].sentences.get("overshoot")
    return Refusal.of(name, because("why-overshoots"), *quoted(said))


def _slip(engine: Engine, pattern: Pattern, example: Reason) -> list[Reason]:
    """A word that names nothing in this game."""
    unit, ruleset = engine.unit, engine.unit.ruleset
    tiles = set(map(fold, ruleset.names(types.TILE)))
    faces = face_words.vocabulary(unit).words if ruleset.faces or ruleset.piles else frozenset()
    choices = {name: among for move in ruleset.moves.values() for name, among in move.choices}
    lists = [among.type.element for among in choices.values() if among.type.element]
    values = {fold(name) for of in lists for name in unit.ruleset.names(of)} | {"true", "false"}
    values |= {"none" for move in ruleset.moves.values() if move.subsets}
    for word in (pattern.origin, pattern.tile):
        if word and word not in tiles:
            return [because("why-no-tile", typed=word)]
    for word in pattern.words:
        is_number = word.removeprefix("-").isdigit() and types.NUMBER in lists
        if faces and "/" in word:
            if problem := face_words.unknown(unit, word, example):
                return problem
        elif word not in tiles | values | faces | set(map(fold, ruleset.piles)) and not is_number:
            if faces and word in map(fold, ruleset.names(types.PIECE_KIND)):
                return [because("why-leave-out", typed=word), example]
            names = [*ruleset.moves, *sorted(w for w in faces if not w.isdigit())]
            return [
                because(
                    "why-no-move-piece-or-place" if faces else "why-no-move-or-tile", typed=word
                ),
                *suggested(word, names, example),
            ]
    for name, _ in pattern.choices:
        if name in map(fold, (*ruleset.dice, *ruleset.piles)):
            return [because("why-not-its-time", name=name), example]
        if name not in map(fold, choices):
            return [because("why-no-choice", typed=name), *suggested(name, choices, example)]
    return []


def _read_for(engine: Engine, move: Move, pattern: Pattern) -> Pattern:
    """Words that stand alone, taken as the elements of a list, a face or tiles."""
    if FACE in encoding(engine.unit, move.name).fields:
        pattern = face_words.with_face(engine.unit, pattern, with_owner=bool(move.movers))
    ruleset, of = engine.unit.ruleset, {move.choice_type(name).innermost for name in move.subsets}
    tiles = set(map(fold, ruleset.names(types.TILE)))
    elements = {"none", *(fold(name) for type in of for name in ruleset.names(type))}

    def is_element(word: str) -> bool:
        return word in elements or (types.NUMBER in of and word.removeprefix("-").isdigit())

    pattern = pattern.gathered(set(map(fold, move.subsets)), is_element) if of else pattern
    places = [word for word in pattern.words if word in tiles]
    if len(places) == 2 and not (pattern.origin or pattern.tile):
        rest = tuple(word for word in pattern.words if word not in tiles)
        return evolve(pattern, origin=places[0], tile=places[1], words=rest, after=())
    return pattern


def findings(engine: Engine, cells: Sequence[int], move: Move) -> Iterator[_Found]:
    unit, layout = engine.unit, encoding(engine.unit, move.name)
    function = tracing.trace(unit, move.name)
    run = engine.new([function], Detail.NOTHING, 0, native=False)
    run.machine.heap = defaultdict(int)
    run.put(cells)
    run.call(function, cells[address(unit.slots.actor)])
    numbers = list(run.machine.heap.values())
    choices = [name for name, _ in move.choices]
    mover = [FACE, "origin"]
    settled = [[], mover, [*mover, *choices], [*mover, *choices, "tile"]]
    records = [numbers[n : n + tracing.WIDTH] for n in range(0, len(numbers), tracing.WIDTH)]
    if unit.ruleset.secrets:  # They come by the numbers of the pieces, which nobody may learn.
        records.sort(key=lambda record: [layout.read(record[1]).get(name, 0) for name in mover])
    for finding, action, first, second in records:
        stage = Stage(first) if finding in (Finding.REFUSED, Finding.REACHED) else Stage.CHOICES
        values = {name: v for name, v in layout.read(action).items() if name in settled[stage]}
        yield _Found(Finding(finding), stage, describe(unit, layout, values), (first, second))


def _rank(pattern: Pattern, found: _Found) -> int:
    """How surely a refusal is of what was typed: 0 if it is not, and 1 if it only may be."""
    action = found.action
    if found.finding != Finding.REFUSED:
        return 0
    if found.stage == Stage.LANDING:
        return 4 if pattern.matches(action) else 0
    if not _agrees(pattern, found):
        return 0
    names_piece = (bool(pattern.face) and found.stage != Stage.MOVE) or (
        action.origin is not None and fold(action.origin) in (pattern.origin, *pattern.words)
    )
    return 3 if names_piece else 2 if pattern.move and found.stage == Stage.MOVE else 1


def _agrees(pattern: Pattern, found: _Found) -> bool:
    """Whether what was typed may begin as this finding does."""
    settled = choices_of(found.action)
    piece_fits = found.stage == Stage.MOVE or (
        pattern.origin in ("", fold(found.action.origin)) and pattern.fits_face(found.action)
    )
    return piece_fits and all(settled.get(name, value) == value for name, value in pattern.choices)


def _begins(pattern: Pattern, action: Action) -> bool:
    """Whether a legal action differs from what was typed only in where it lands."""
    return evolve(pattern, tile="", words=(), after=()).matches(action)


def _ends(move: Move, pattern: Pattern) -> tuple[str, str]:
    target = pattern.tile or next(iter(pattern.words), "")
    return pattern.origin or ("" if move.lands else target), target


def _has_mover(move: Move, pattern: Pattern, trace: Sequence[_Found]) -> bool:
    """Whether the piece that was named is one of the move's, or if none was, it has any."""
    origin = _ends(move, pattern)[0]
    movers = (found.action for found in trace if found.stage == Stage.PIECE)
    origins = {fold(action.origin) for action in movers if pattern.fits_face(action)}
    return origin in origins if origin else bool(origins)


def _lacking(unit: Unit, move: Move, face: str) -> list[Reason]:
    """It says nothing of where the piece is instead."""
    pile = unit.ruleset.piles[move.from_pile.name] if move.from_pile else None
    is_own = pile and pile.facing is Facing.HAND and _is_mine(move.from_pile)
    if is_own and isinstance(move.movers, ListCall):
        return [because("why-not-held", face=face)]
    lacking = because("why-not-held-for" if is_own else "why-not-seen", face=face, move=move.name)
    return [lacking, *quoted(move.sentences.get("piece"))]


def _is_mine(pile: PileRef | None) -> bool:
    owner = pile and pile.owner
    return owner is None or (isinstance(owner, Local) and owner.name == ME)


def _impossible(
    grid: Grid, text: str, move: Move, pattern: Pattern, trace: Sequence[_Found]
) -> list[Reason]:
    """No rule is at fault: the move itself cannot do this."""
    origin, target = _ends(move, pattern)
    if move.from_pile and origin:
        return [because("why-always-from", move=move.name, pile=move.from_pile.name)]
    if move.has_piece and not _has_mover(move, pattern, trace):
        told = {"move": move.name, "tile": origin, "face": "/".join(pattern.face)}
        if pattern.face:
            lacking = because("why-not-seen-on" if origin else "why-not-seen-left", **told)
        else:
            lacking = because("why-no-mover-on" if origin else "why-no-mover-left", **told)
        return [lacking, *quoted(move.sentences.get("piece"))]
    mine = [found for found in trace if _agrees(evolve(pattern, choices=()), found)]
    for name, value in pattern.choices:
        if problem := _not_offered(move, name, value, [found.action for found in mine]):
            return problem
    if not move.lands or not target or move.to_pile:
        to = move.to_pile.name if move.to_pile else ""
        if to and target.rpartition(".")[2] == fold(to):
            return [because("why-always-to", move=move.name, pile=to)]
        return [because("why-not-here", typed=text), *quoted(move.sentence)]
    return _out_of_reach(grid, move, origin, target, [f for f in mine if _agrees(pattern, f)])


def _not_offered(move: Move, name: str, value: str, begun: Sequence[Action]) -> list[Reason]:
    offered = [v for action in begun for n, v in action.choices.items() if fold(n) == name]
    if not offered:
        return [because("why-not-its-choice", move=move.name, name=name)]
    if value in (choices_of(action).get(name) for action in begun):
        return []
    lines = quoted(*(line for key, line in move.sentences.items() if fold(key) == f"with {name}"))
    if not lines and len(set(offered)) > _MOST_VALUES and move.sentence:
        return [because("why-not-that-value", name=name, value=value), *quoted(move.sentence)]
    if name in map(fold, move.subsets):
        longest = max(offered, key=lambda some: (some != "none", len(some)))
        return [because("why-other-elements", name=name, values=longest, value=value), *lines]
    values = _any_of(list(dict.fromkeys(offered)), _MOST_VALUES)
    return [because("why-other-values", name=name, values=values, value=value), *lines]


def _out_of_reach(
    grid: Grid, move: Move, origin: str, target: str, trace: Sequence[_Found]
) -> list[Reason]:
    said, journeys = move.sentences, [found for found in trace if found.finding == Finding.STEPS]
    ranges = [found.numbers for found in journeys]
    lengths = sorted({n for fewest, most in ranges if fewest <= most for n in (fewest, most)})
    if not lengths:
        line = said.get("to") or said.get("steps") or move.sentence
        return [because("why-cannot-go", move=move.name, tile=target), *quoted(line)]
    way = because("why-from-to" if origin else "why-to", origin=origin, tile=target)
    steps, are_exact = because("why-steps", count=lengths[-1]), all(a >= b for a, b in ranges)
    if len(lengths) == 1:
        no_way = because("why-no-way-exactly", way=way, steps=steps)
    elif are_exact and lengths[-1] - lengths[0] >= len(lengths):
        no_way = because("why-no-way-among", way=way, lengths=[*lengths[:-1][:_MOST_VALUES], steps])
    else:
        no_way = because("why-no-way-between", way=way, fewest=lengths[0], steps=steps)
    overshot = ["overshoot"] * any(found.finding == Finding.OVERSHOT for found in trace)
    if not any(map(said.get, ("steps", "along", "path", *overshot))):
        return [no_way, *quoted(move.sentence)]
    origins = [str(found.action.origin) for found in journeys]
    tile = next((name for name in grid.names if fold(name) == target), "")
    at_fault = lines_at_fault(grid, move, origins, tile, ranges)
    return [no_way, *quoted(*map(said.get, (*at_fault, *overshot)))]


def _any_of(texts: Sequence[str], most: int) -> list[Particular]:
    return [*texts[:most], *[because("why-more", count=len(texts) - most)] * bool(texts[most:])]
