"""What can be written at a place. The grammar gives the keywords, and the index the names."""

import re
from collections.abc import Iterable, Iterator

from rulelang.checking.rules import events
from rulelang.diagnostics import RulesetError, Source, Span
from rulelang.editing import glossary
from rulelang.editing.index import Index, Meaning
from rulelang.model import types
from rulelang.model.grid import COMPASS
from rulelang.model.looks import COLOUR_NAMES
from rulelang.model.parts import Per
from rulelang.model.ruleset import Overshoot, PathKind
from rulelang.syntax.grammar import expected_after
from rulelang.syntax.parser import last_line
from rulelang.syntax.tokens import Token, scan
from rulelang.variants.sources import bundled

_VALUES = (
    "let", "var", "option", "die", "deck", "track", "enum", "member", "player", "layout",
    "tile", "piece", "item", "pile",
)  # fmt: skip
_DECLARED_AFTER = {
    "set": ("option",),
    "roll": ("die",),
    "draw": ("deck",),
    "per": ("enum",),
    "is": ("tile", "piece"),
    "block": ("move",),
    "on": ("move", "procedure"),
    **dict.fromkeys(("before", "after"), ("rule",)),
    **dict.fromkeys(("play", "by", "beside", "or"), ("move",)),
}
_FIXED_AFTER: dict[str, tuple[str, ...]] = {
    "per": tuple(filter(None, Per)),
    "path": tuple(PathKind),
    "overshoot": tuple(Overshoot),
    "board": (*COMPASS, "links", "line"),
    "links": ("points",),
    **dict.fromkeys(("coloured", "colored"), COLOUR_NAMES),
}
_OPEN_BRACE = re.compile(r"(?:[^{]|\{\{|\{[^{}]*\})*+\{(?=[^{}]*$)")


def completions(index: Index, offset: int) -> tuple[Span, list[Meaning]]:
    """The part of a word that has been typed before the cursor, and what could take its place."""
    # With a letter added there is always a word at the cursor, even on an empty line.
    typed = Source(index.source.name, index.source.text[:offset] + "x")
    nothing: tuple[Span, list[Meaning]] = Span(index.source, offset, offset), []
    try:
        tokens, start = last_line(typed)
    except RulesetError:
        return nothing
    if inside := _in_braces(typed, tokens):
        tokens, start = inside, "condition"
    if not tokens or tokens[-1].end != offset + 1 or tokens[-1].kind not in ("NAME", "PLACE"):
        return nothing
    *before, word = tokens
    expected = expected_after(before, start)
    texts = [token.text for token in before]
    first = word.start
    if word.kind == "PLACE":
        tiles = index.names.grid.names if index.names and "PLACE" in expected else ()
        found = [Meaning(f"@{name}", "name") for name in tiles]
    elif texts[:1] == ["extends"]:
        first = before[-2].start if texts[-1] == "/" else first
        found = [Meaning(name, "file") for name in bundled()]
    else:
        found = list(_names(index, offset, texts, start, expected)) if "NAME" in expected else []
        words = sorted(word for word in expected if word.isalpha() and word.islower())
        found += (Meaning(word, "keyword", about=glossary.KEYWORDS.get(word, "")) for word in words)
    return Span(index.source, first, offset), list({m.name: m for m in found[::-1]}.values())[::-1]


def _in_braces(typed: Source, tokens: list[Token]) -> list[Token]:
    """What follows a `{` that is still open, in the text of a `say`."""
    if len(tokens) < 2 or (tokens[-2].text, tokens[-1].kind) != ("say", "unclosed"):
        return []
    brace = _OPEN_BRACE.match(typed.text, tokens[-1].start)
    return scan(typed.text, brace.end(), len(typed.text)) if brace else []


def _names(
    index: Index, offset: int, before: list[str], start: str, expected: frozenset[str]
) -> Iterator[Meaning]:
    last = before[-1] if before else ""
    in_brackets = before.count("(") > before.count(")")
    if before[-2:] in (["can", "("], ["landings", "("]):
        yield from _declared(index, "move")
    elif last == ".":
        for symbol in index.symbols.values():
            if symbol.per not in (Per.GAME, Per.TURN) or symbol.line.part("whose"):
                yield index.declared(symbol)
        yield from index.faces.values()
        yield from index.built_in("field").values()
    elif start == "declaration" and last in (":", "of") and ("var" in before[:3] or in_brackets):
        enums = index.names.enums if index.names else {}
        yield from (index.declared(index.symbols[name]) for name in enums)
        yield from _keywords([*types.WRITTEN, "kind", "pile"])
    elif start == "card_line" and before == ["card"]:
        yield from (index.declared(s) for s in index.symbols.values() if s.line.verb == "card")
    elif {"NUMBER", "("} <= expected and last not in ("is", "roll", "per"):
        yield from index.locals_at(offset)
        yield from _declared(index, *_VALUES)
        yield from (index.built_in("name") | index.built_in("call")).values()
    else:
        yield from _declared(index, *_verbs(before, start))
        yield from _keywords(_FIXED_AFTER.get(before[0] if last == ":" else last, ()))
        if last in ("on", "block"):
            yield from (Meaning(e, "event", about=glossary.EVENTS[e]) for e in events(last))


def _verbs(before: list[str], start: str) -> tuple[str, ...]:
    """The kinds of declaration that can be named next."""
    match start, before:
        case "declaration", ["remove"]:
            return ("rule", "always", "move", "procedure", *_VALUES)
        case "declaration", ["replace" | "amend", verb] | ["replace", "secret", verb]:
            return ("procedure" if verb == "do" else verb,)
        case "declaration", [*_, "for"]:
            return ("player",)
        case "example_line", ["refuse", *_]:
            return ("rule", "move", "pile")
        case "statement", ["do"]:
            return ("procedure",)
        case "statement", ["roll", *_, "of"]:
            return ("die",)
        case "statement", ["only", *_]:
            return ("player", "piece")
        case "move_line", ["piece", *_]:
            return ("piece",)
        case "legend_line" | "board_line", _:
            return ("tile", "piece", "player", "var")
    return _DECLARED_AFTER.get(before[-1], ()) if before else ()


def _declared(index: Index, *verbs: str) -> Iterator[Meaning]:
    return (index.declared(symbol) for symbol in index.symbols.values() if symbol.verb in verbs)


def _keywords(words: Iterable[str]) -> Iterator[Meaning]:
    return (Meaning(word, "keyword") for word in words)
