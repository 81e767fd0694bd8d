"""Says why some text is not a legal action, from what the rules themselves found.

It goes by the texts of actions, which hold only what the acting seat sees.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from rulelang import limits
from rulelang.diagnostics import counted, listing, suggest
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.effects.runner import DEAL, Wait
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
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.expressions import ME, ListCall, Local, PileRef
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
    return Refusal(rule, f"`{text}` could mean {meant}.")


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
    return Refusal(
        name,
        f"`{text}` is not possible now. First comes one of what is left in `{name}`, "
        f"written like `{name}={some}`.",
    )


def not_an_outcome(text: str, die: str, actions: Sequence[Action]) -> Refusal:
    faces = listing([action.choices[die] for action in actions], "or")
    if actions[0].lists:
        some = actions[len(actions) // 2].choices[die]
        faces = f"any {counted(some.count(',') + 1, 'face')} of it, such as {some}"
    return Refusal(die, f"`{text}` is not possible now. First comes `{die}`, which can be {faces}.")


def not_an_answer(text: str, rule: str, actions: Sequence[Action]) -> Refusal:
    name = actions[0].move
    values = _any_of([action.choices[name] for action in actions], _MOST_VALUES)
    return Refusal(
        rule, f"`{text}` is not possible now. First comes `{name}`, which can be {values}."
    )


def by_looking_ahead(
    engine: Engine, cells: Sequence[int], wait: Wait, pattern: Pattern
) -> Refusal | None:
    """If what was typed is an action that only such a rule refuses."""
    refused = refused_ahead(engine, cells, wait)
    for number, rule in sorted(refused) if engine.unit.ruleset.secrets else refused:
        if pattern.matches(decision(engine.unit, number)):
            return Refusal(rule, engine.unit.ruleset.rules[rule].sentence)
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
    example = f"For example: `{legal[0]}`."
    if pattern is None:
        return Refusal(legal[0].move, f"`{text}` is not an action. {example}")
    if slip := _slip(engine, pattern, example):
        meant = [name for name in ruleset.moves if fold(name) == pattern.move]
        return Refusal([*meant, legal[0].move][0], slip)
    moves = [move for move in wait.moves if pattern.move in ("", fold(move.name))]
    if not moves:
        name = next(name for name in (*ruleset.moves, *ruleset.dice) if fold(name) == pattern.move)
        now = listing([f"`{move}`" for move in dict.fromkeys(a.move for a in legal)], "or")
        return Refusal(name, f"`{name}` cannot be played now. It is time for {now}.")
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
        return Refusal(move.name, unknown or _lacking(engine.unit, move, face))
    if (
        typed.origin
        and move.has_piece
        and not move.from_pile
        and moves[1:]
        and not _has_mover(move, typed, trace)
    ):
        return Refusal(move.name, f"You have no piece on {typed.origin} that can move.")
    return Refusal(move.name, _impossible(text, move, typed, trace))


def _blame(unit: Unit, name: str) -> Refusal:
    if name in unit.ruleset.rules:
        return Refusal(name, unit.ruleset.rules[name].sentence)
    said = unit.ruleset.moves[name].sentences.get("overshoot")
    return Refusal(name, _join("That would carry the piece off the end of its way.", said))


def _slip(engine: Engine, pattern: Pattern, example: str) -> str:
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
            return f"There is no tile `{word}`."
    for word in pattern.words:
        is_number = word.removeprefix("-").isdigit() and types.NUMBER in lists
        if faces and "/" in word:
            if problem := face_words.unknown(unit, word, example):
                return problem
        elif word not in tiles | values | faces | set(map(fold, ruleset.piles)) and not is_number:
            if faces and word in map(fold, ruleset.names(types.PIECE_KIND)):
                return f"Leave out `{word}`. {example}"
            what = "move, piece or place" if faces else "move or tile"
            hint = suggest(
                word, [*ruleset.moves, *sorted(w for w in faces if not w.isdigit())], example
            )
            return f"`{word}` is no {what} of this game. {hint}"
    for name, _ in pattern.choices:
        if name in map(fold, (*ruleset.dice, *ruleset.piles)):
            return f"It is not time for `{name}`. {example}"
        if name not in map(fold, choices):
            return f"There is no choice called `{name}`. {suggest(name, choices, example)}"
    return ""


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


def _lacking(unit: Unit, move: Move, face: str) -> str:
    """It says nothing of where the piece is instead."""
    pile = unit.ruleset.piles[move.from_pile.name] if move.from_pile else None
    is_own = pile and pile.facing is Facing.HAND and _is_mine(move.from_pile)
    if is_own and isinstance(move.movers, ListCall):
        return f"You have no {face}."
    has = "have" if is_own else "see"
    return _join(f"You {has} no {face} that can `{move.name}`.", move.sentences.get("piece"))


def _is_mine(pile: PileRef | None) -> bool:
    owner = pile and pile.owner
    return owner is None or (isinstance(owner, Local) and owner.name == ME)


def _impossible(text: str, move: Move, pattern: Pattern, trace: Sequence[_Found]) -> str:
    """No rule is at fault: the move itself cannot do this."""
    said = move.sentences
    origin, target = _ends(move, pattern)
    if move.from_pile and origin:
        return f"`{move.name}` always takes from `{move.from_pile.name}`, so leave that out."
    if move.has_piece and not _has_mover(move, pattern, trace):
        what, where = "/".join(pattern.face) or "piece", f"on {origin}" if origin else "left"
        has = "see" if pattern.face else "have"
        return _join(f"You {has} no {what} {where} that can `{move.name}`.", said.get("piece"))
    mine = [found for found in trace if _agrees(evolve(pattern, choices=()), found)]
    for name, value in pattern.choices:
        offered = [v for f in mine for n, v in f.action.choices.items() if fold(n) == name]
        if not offered:
            return f"`{move.name}` has no choice of `{name}` here."
        if value not in (choices_of(f.action).get(name) for f in mine):
            can_be = _any_of(list(dict.fromkeys(offered)), _MOST_VALUES)
            if name in map(fold, move.subsets):
                can_be = f"any of {max(offered, key=lambda some: (some != 'none', len(some)))}"
            lines = [sentence for key, sentence in said.items() if fold(key) == f"with {name}"]
            if not any(lines) and len(set(offered)) > _MOST_VALUES and move.sentence:
                return _join(f"`{name}` cannot be {value} here.", move.sentence)
            return _join(f"`{name}` can be {can_be} here, not {value}.", *lines)
    mine = [found for found in mine if _agrees(pattern, found)]
    if not move.lands or not target or move.to_pile:
        to = move.to_pile.name if move.to_pile else ""
        if to and target.rpartition(".")[2] == fold(to):
            return f"`{move.name}` always goes to `{to}`, so leave that out."
        return _join(f"`{text}` is not possible here.", move.sentence)
    ranges = [found.numbers for found in mine if found.finding == Finding.STEPS]
    lengths = sorted({n for fewest, most in ranges if fewest <= most for n in (fewest, most)})
    if not lengths:
        line = said.get("to") or said.get("steps") or move.sentence
        return _join(f"`{move.name}` cannot go to {target}.", line)
    steps = counted(lengths[-1], "step")
    if len(lengths) == 1:
        steps = f"exactly {steps}"
    elif all(fewest >= most for fewest, most in ranges) and lengths[-1] - lengths[0] >= len(
        lengths
    ):
        steps = listing([*map(str, lengths[:-1][:_MOST_VALUES]), steps], "or")
    else:
        steps = f"{lengths[0]} to {steps}"
    overshot = any(found.finding == Finding.OVERSHOT for found in mine)
    lines = [said.get(key, "") for key in ("steps", "along", "path", *["overshoot"] * overshot)]
    way = f"from {origin} to {target}" if origin else f"to {target}"
    return _join(f"There is no way {way} in {steps}.", *(lines if any(lines) else [move.sentence]))


def _any_of(texts: Sequence[str], most: int) -> str:
    more = [f"{len(texts) - most} more"] if texts[most:] else []
    return listing([*texts[:most], *more], "or")


def _join(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))
