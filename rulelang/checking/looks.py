"""Checks what a ruleset says about how it is shown."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set

from attrs import evolve

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.checking.expressions import ExpressionChecker
from rulelang.checking.names import Environment, Names
from rulelang.checking.report import Reporter
from rulelang.checking.symbols import noun
from rulelang.diagnostics import counted, suggest
from rulelang.model import types
from rulelang.model.expressions import ME
from rulelang.model.looks import COLOUR_NAMES, Labels, Look, Show
from rulelang.model.parts import Per
from rulelang.syntax.parser import is_glyph
from rulelang.syntax.tree import Line, Word, whole

_FITS = {
    "coloured": (
        ("tile", "piece", "item", "player", "member", "layout", "kit"),
        "It can follow a tile, a piece, an item, a seat, an enum's value or a layout.",
    ),
    "quietly": (("var", "die", "deck"), "It can follow a `var`, a `die` or a `deck`."),
}


def check_looks(names: Names) -> dict[str, Look]:
    looks = {name: Look(called) for name, called in names.columns.called.items()}
    for name, verb, line in _named(names):
        if (look := _look(names.report, verb, line)) != Look():
            looks[name] = look
    products = (part for line in names.declared("piece") for part in line.all("faces"))
    needed = {face.word.text for product in products for face in product.values}
    for name, is_small in names.columns.small_print.items():
        if is_small and name not in needed:
            looks[name] = evolve(looks.get(name, Look()), is_small_print=True)
    return looks


def check_props(report: Reporter, steps: Sequence[Line]) -> dict[int, Look]:
    return {n: _look(report, "kit", step) for n, step in enumerate(steps) if step.part("glyph")}


def check_show(typer: ExpressionChecker, line: Line) -> Show | None:
    """None if it never has anything to show, which is how a variant takes a figure away."""
    value = typer.readable(line.value, Environment().with_local("tile", types.TILE))
    free = dependencies(value).free
    per = Per.TILE if "tile" in free else Per.PLAYER if ME in free else Per.GAME
    if value.type.innermost == types.NONE:
        return None
    secret = line.part("secret")
    if secret and per is not Per.PLAYER and value.type != types.UNKNOWN:
        message = "A secret figure stands beside one player, so it must use `me` and not `tile`."
        typer.report.add("bad-secret", message, line.span)
    return Show(line.name.text, line.span, value, per, bool(secret))


def check_labels(names: Names, ancestors: Mapping[str, Set[str]]) -> Labels:
    lines = [line for board in names.declared("board") for line in board.body]
    drawing = next((line for line in lines if line.verb in ("map", "layout")), None)
    found = {}
    for line in lines if names.grid.compass and drawing else ():
        if line.verb in ("files", "ranks"):
            needed = max(cell[line.verb == "ranks"] for cell in names.grid.cells) + 1
            here, there = line.span.source.name, (drawing or line).span.source.name
            if len(line.words) == needed:
                found[line.verb] = tuple(word.text for word in line.words)
            elif here == there or there in ancestors[here]:  # Or else a variant has redrawn it.
                has = counted(needed, line.verb.removesuffix("s"))
                message = f"The board has {has}, but this names {len(line.words)}."
                names.report.add("bad-board", message, line.span, "Give each of them one name.")
    return Labels(**found)


def check_about(report: Reporter, line: Line) -> None:
    for part in line.parts:
        numbers = [whole(word) for word in part.words]
        if max(numbers) > limits.NUMBER:
            report.add("too-large", f"A number can be at most {limits.NUMBER:,}.", part.span)
        elif numbers[0] > numbers[-1]:
            hint = f"Did you mean `{numbers[-1]}..{numbers[0]}`?"
            report.add("bad-range", "This range begins above its end.", part.span, hint)


def _named(names: Names) -> Iterator[tuple[str, str, Line]]:
    """Each thing's name, what it is, and the line whose parts say how it looks."""
    for line in names.lines:
        yield line.name.text, line.verb, line
        for look in line.all("look"):
            word = [word for word in line.words if word.span.end <= look.span.start][-1]
            yield word.text, "member" if line.verb == "enum" else "player", look
        for inner in line.body:
            if inner.verb in ("layout", "card"):
                yield inner.name.text, inner.verb, inner
            elif inner.verb == "with":
                yield f"{line.name.text} {inner.name.text}", "choice", inner


def _look(report: Reporter, verb: str, line: Line) -> Look:
    for part in line.parts:
        if part.verb in _FITS and verb not in _FITS[part.verb][0]:
            message = f"`{part.verb}` has no meaning for {noun(verb)}."
            report.add("bad-look", message, part.span, _FITS[part.verb][1])
        elif part.verb == "called" and not part.name.text.strip():
            report.add(
                "bad-look", "This name is empty.", part.name.span, "Write one in the quotes."
            )
        elif part.verb == "glyph" and verb in ("member", "kit") and not is_glyph(part.name):
            hint = f"For a name, write `called {part.span.text}`." * (verb == "member")
            report.add("bad-look", "This is too long for a glyph.", part.span, hint)
    coloured = line.part("coloured")
    return Look(
        line.said("called").strip(),
        line.said("glyph") if verb in ("member", "kit") else "",
        _colour(report, coloured.name) if coloured else "",
        bool(line.part("quietly")),
    )


def _colour(report: Reporter, word: Word) -> str:
    colour = word.text.lower().replace("gray", "grey")
    if colour not in COLOUR_NAMES and not re.fullmatch("#[0-9a-f]{6}", colour):
        known = f'It can be {", ".join(COLOUR_NAMES)}, or a code such as `"#8b5a2b"`.'
        hint = suggest(colour, COLOUR_NAMES, known)
        report.add("bad-look", f"`{word.text}` is not a colour.", word.span, hint)
    return colour
