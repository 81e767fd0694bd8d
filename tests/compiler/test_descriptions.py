"""The one description of each built-in and statement is true, and all else agrees with it."""

import ast
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest
from attrs import evolve
from playing import written

from rulelang.editing import glossary
from rulelang.interpreter import Game
from rulelang.interpreter.compiler.ir.expressions import Memory, between
from rulelang.interpreter.compiler.ir.memory import Region, address
from rulelang.interpreter.compiler.ir.pauses import operands_of
from rulelang.interpreter.compiler.ir.statements import walk
from rulelang.interpreter.compiler.lowering.state.scope import new_scope
from rulelang.interpreter.compiler.switches import Switches
from rulelang.loading import load
from rulelang.model import builtins, expressions, statements, types
from rulelang.model.builtins import Builtin, ListBuiltin, Notation
from rulelang.model.parts import Field, Part
from rulelang.model.statements import STATEMENTS
from rulelang.syntax.grammar import expected_after

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
KEYWORDS = {words.split()[0] for words in STATEMENTS if "=" not in words}
EVERYTHING = """players 2
piece man: 2 each
item coin: 9
die pips: 1..6
tile floor, mud
var n: 0..9
pile box face down
board squares:
    legend:
        "m" mud
    layout dry:
        | . .
        | . .
    layout wet:
        | m m
        | m m
track road: @a1, @a2
move go:
    piece man from reserve
    to tiles
rule r "R.":
    on turn:
        roll pips
        play go
        push @a1.top to @a2
        turn @a2.top face down
        reveal @a2.top
        discard @a2.top
        deal from box to @a1
        collect coin
        lay wet
        again
        skip me
        finish rival
        eliminate me
"""


def subclasses(base):
    return {found for inner in base.__subclasses__() for found in (inner, *subclasses(inner))}


def test_every_node_is_in_its_union():
    """Only then does mypy ask for it in each `match`."""
    for base, union in [
        (expressions.Typed, expressions.Expression),
        (statements.Described, statements.Stmt),
    ]:
        assert {kind.__name__ for kind in subclasses(base)} == {k.__name__ for k in get_args(union)}


def test_the_grammar_has_just_the_described_statements():
    begins = {word for word in expected_after([], "statement") if word.islower()}
    assert begins - {"elif", "else", "draw", "add", "remove", "map"} == set(KEYWORDS)


def test_the_manual_has_every_statement_and_built_in():
    shown = set(re.findall(r"`([^`\n]+)`", MANUAL))
    words = {word for text in shown for word in re.findall(r"^\w+|(?<=\w)\.\w+", text)}
    named = {*builtins.NAMES, *builtins.CALLS, *builtins.LITERALS, *KEYWORDS}
    assert {*named, *(f".{name}" for name in glossary.FIELDS)} - words == set()


@pytest.mark.parametrize("builtin", [*Builtin, *ListBuiltin], ids=lambda b: b.name)
def test_a_built_in_reads_only_what_it_says(builtin, tmp_path):
    switches = Switches(fixed_fields=False, tables=False)
    unit = Game(load(written(tmp_path, EVERYTHING)), switches=switches).unit
    scope, about, span = new_scope(unit), builtin.value, unit.config.beginning
    args = tuple(expressions.Local(of, span, str(n)) for n, of in enumerate(about.parameters))
    scope = scope.bind({arg.name: scope.code.register(between(1, most(unit, arg))) for arg in args})
    if isinstance(builtin, Builtin):
        scope.code.return_(scope.value(expressions.BuiltinCall(about.gives, span, builtin, args)))
    else:
        call = expressions.ListCall(about.gives, span, builtin, args)
        scope.each_single(call, scope.code.return_)
    allowed = {slot for part in about.reads for slot in slots_of(unit.slots, part)}
    read = set(slots_read(scope.code.function()))
    assert read <= allowed and bool(read) == bool(allowed)
    assert about.help and (about.name or about.notation is Notation.IMPLICIT)


def most(unit, arg):
    return 4 if arg.type in (types.NUMBER, types.PIECE) else unit.config.domain(arg.type).hi


def slots_of(slots, part):
    places = {
        Part.PLACES: [slots.top, slots.below, slots.place],
        Part.GONE: [slots.place],
        Part.FACING: [slots.down],
        Part.PLAYERS: [slots.out],
        Part.OUTCOME: [slots.waiting, slots.winners],
        Part.ITEMS: [slots.held],
        Part.LAYOUT: [slots.layout],
        Part.RANKS: [slots.ranks],
        Part.NEXT_TURN: [slots.again],
    }
    for place in [slots.fields[part]] if isinstance(part, Field) else places[part]:
        yield from (
            range(place.start, place.span.stop) if isinstance(place, Region) else [address(place)]
        )


def slots_read(function):
    pending = [expr for statement in walk(function.body) for expr in operands_of(statement)]
    while pending:
        expr = pending.pop()
        pending += expr.args
        if expr.op == "load" and expr.number == Memory.STATE:
            yield from range(expr.args[0].lo, expr.args[0].hi + 1)


@pytest.mark.parametrize(
    ("keyword", "omission"),
    [
        ("discard", {"writes": (Part.PLACES,)}),
        ("finish", {"writes": (Part.PLAYERS, Part.OUTCOME)}),
        ("skip", {"writes": ()}),
        ("lay", {"writes": ()}),
        ("turn", {"writes": ()}),
        ("reveal", {"events": ()}),
        ("deal", {"waits": False}),
        ("again", {"events": ()}),
        ("roll", {"waits": False}),
        ("push", {"sets_off": None}),
        ("collect", {"sets_off": None}),
    ],
)
def test_what_a_description_leaves_out_does_not_compile(keyword, omission, tmp_path, monkeypatch):
    ruleset, kind = load(written(tmp_path, EVERYTHING)), STATEMENTS[keyword]
    assert Game(ruleset).start().is_chance
    monkeypatch.setattr(kind, "about", evolve(kind.about, **omission))
    with pytest.raises(AssertionError):
        Game(ruleset)


def test_no_two_classes_share_a_name():
    folders = [ROOT / name for name in ("rulelang", "interpreter", "cli")]
    files = {path.resolve() for folder in folders for path in folder.rglob("*.py")}
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_bytes())))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert len(names) > 200 and [name for name, count in names.items() if count > 1] == []
