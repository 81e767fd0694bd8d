"""Puts the page together."""

from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from attrs import frozen

from rulelang.cli.drawing.faces import layout_faces
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.plan import BoardPlan, board_plan
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.markup import Content, numbers, picture, points, stylesheet, tag
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.rulebook import equipment, secrets
from rulelang.cli.rulebook.box import box_for
from rulelang.cli.rulebook.captions import caption
from rulelang.cli.rulebook.chapters import SentenceWriter, paragraphs, rulings
from rulelang.cli.rulebook.cutouts import prop
from rulelang.cli.rulebook.figures import as_it_lies, board_picture, figure
from rulelang.cli.rulebook.kit import kit
from rulelang.cli.rulebook.marking import rings
from rulelang.cli.rulebook.moments import ShownMoment, opening
from rulelang.cli.rulebook.pack_lists import pack_lists
from rulelang.cli.rulebook.packs import pile_shape
from rulelang.cli.rulebook.parent import parent_of
from rulelang.cli.rulebook.selection import illustrate
from rulelang.cli.rulebook.sheets import MARGIN, PAPERS
from rulelang.cli.rulebook.spreads import SpreadPainter
from rulelang.cli.rulebook.wording import words
from rulelang.cli.table.secrecy import has_private_secrets
from rulelang.describing.differences import Differences, differences
from rulelang.describing.rulebook import Rulebook, RulebookEntry, rulebook
from rulelang.interpreter.runtime.components import rotations
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.examples import run_examples
from rulelang.model.ruleset import Example, Facing, Ruleset

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_ON_THE_BOARD = ("board", "tile", "track")
_IN_THE_BOX = ("piece", "item", "die", "deck")


@frozen
class WebPage:
    html: str
    sheets: int
    """Those of the print kit."""
    failed: tuple[Example, ...]
    """The ruleset's own examples that do not hold, and so are not drawn."""


def page(ruleset: Ruleset, paper: str = "a4") -> WebPage:
    """The rulebook and the kit, for any number of players."""
    return _page(Game(ruleset, ruleset.player_counts[-1], backend="python"), paper, has_kit=True)


def table_page(game: Game, language: str = "en") -> str:
    """The rulebook for these players and options, without the kit.

    It plays a game of its own, so it knows no secret, and any thread may call it.
    """
    own = Game(game.ruleset, len(game.players), game.options, "python")
    return _page(own, "a4", has_kit=False).html


def _page(game: Game, paper: str, *, has_kit: bool) -> WebPage:
    ruleset = game.ruleset
    plan, book, start = board_plan(game), rulebook(ruleset), opening(game)
    painter, box = BoardPainter(plan), box_for(start.after, for_fewer=has_kit)
    spreads = SpreadPainter(ruleset, plan.symbols, pile_shape(box.packs))
    parent = parent_of(ruleset)
    writer = SentenceWriter(ruleset, differences(parent, ruleset) if parent else None)
    trials = list(run_examples(ruleset, (*ruleset.examples, *ruleset.inherited_examples[::-1])))
    numbered = paragraphs(ruleset, book)
    moments = illustrate(start, trials, [paragraph.topic for paragraph in numbered])
    figures = {
        topic: figure(
            painter,
            spreads,
            moment,
            topic[0],
            caption(plan.symbols, moment, topic[0], game.options),
        )
        for topic, moment in moments.items()
    }
    sheets = kit(game, painter, box, PAPERS[paper]) if has_kit else []
    legend = _legend(ruleset) if figures else None
    main = tag(
        "main",
        _header(book, plan.symbols, ruleset.player_counts, box.seats),
        writer.summary(),
        _chapter(say("chapter-board"), *_board(painter, book, writer, start)),
        _chapter(
            say("chapter-contents"),
            equipment.contents(ruleset, plan.symbols, box),
            writer.notes(book.of_kind(*_IN_THE_BOX, "option")),
            pack_lists(ruleset, book, box.packs),
            equipment.card_texts(plan.symbols, box),
            _kit_advice(len(sheets), paper),
        ),
        _chapter(say("chapter-piles"), *_piles(spreads, book, writer, start)),
        _chapter(say("chapter-secrets"), secrets.who_sees_what(ruleset)),
        _chapter(say("chapter-kit"), _kit_steps(book) if has_kit else None),
        _chapter(say("chapter-notes"), writer.notes(_other_entries(plan, book))),
        (
            _chapter(
                chapter, None if n else legend, [writer.rule(p, figures.get(p.topic)) for p in rows]
            )
            for n, (chapter, rows) in enumerate(groupby(numbered, lambda p: p.chapter))
        ),
        writer.invariants(book.of_kind("always")),
        _rulings(rulings(book, numbered)),
    )
    body = tag("body", main, tag("div.kit", sheets))
    html = tostring(tag("html", _head(book.title, paper), body), "unicode", method="html")
    failed = tuple(t.example for t in trials if t.problem and t.example in ruleset.examples)
    return WebPage(f"<!DOCTYPE html>\n{html}\n", len(sheets), failed)


def _head(title: str, paper: str) -> Element:
    """Nothing that a ruleset says goes into the style sheet, the one place that is not escaped."""
    width, height = points(PAPERS[paper]).split()
    margin = f"{numbers(MARGIN.imag)}mm {numbers(MARGIN.real)}mm"
    style = stylesheet()
    style += resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    style += f"@page {{ size: {width}mm {height}mm; margin: {margin}; }}\n"
    style += f":root {{ --paper: {width}mm; }}\n"
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", style),
    )


def _chapter(heading: Phrase, *content: Content) -> Element | None:
    section = tag("section", tag("h2", words(heading)), content)
    return section if any(len(child) or child.text for child in section[1:]) else None


def _header(book: Rulebook, symbols: Symbols, counts: range, seats: Sequence[str]) -> Element:
    if len(counts) > 1:
        players = say("book-players-range", fewest=counts[0], most=counts[-1])
    else:
        players = say("book-players", count=counts[0])
    order = words(say("book-order", players=seats), symbols=symbols)
    return tag(
        "header",
        tag("h1", book.title),
        tag("p.about", book.about) if book.about else None,
        tag(
            "p.players",
            tag("b", words(players, *_suitability(book))),
            " ",
            order if len(seats) > 1 else "",
        ),
    )


def _suitability(book: Rulebook) -> Iterator[Phrase]:
    if book.age is not None:
        yield say("book-age", age=book.age)
    if book.minutes:
        low, high = book.minutes
        yield say(
            "book-minutes", minutes=say("book-range", low=low, high=high) if low < high else low
        )


def _board(
    painter: BoardPainter, book: Rulebook, writer: SentenceWriter, start: ShownMoment
) -> Iterator[Content]:
    plan, game = painter.plan, start.after.game
    if not plan.shape:
        return
    changed, boards = _changed_tiles(plan, writer.changes), layout_faces(game, plan.symbols)
    title = caption(plan.symbols, start, "", game.options)
    title += f" {words(say('variant-rings'))}" if changed else ""
    first = as_it_lies(start.after, plan.symbols)
    drawing = board_picture(painter, first, 118 + 112j, title, rings(changed))
    overview = tag("figure", drawing, tag("figcaption", title))
    yield tag("div.overview", overview, equipment.key(game.ruleset, plan, boards))
    yield equipment.layouts(painter, boards)
    yield equipment.tracks(painter, boards[0])
    yield tag("p.aside", words(say("book-turning"))) if rotations(game) > 1 else None
    yield writer.notes([e for e in book.entries if e.kind in _ON_THE_BOARD or e.name in plan.areas])


def _piles(
    spreads: SpreadPainter, book: Rulebook, writer: SentenceWriter, start: ShownMoment
) -> Iterator[Content]:
    game = start.after.game
    if not game.ruleset.piles:
        return
    seat, position = game.players[0], start.after.view(game.players[0])
    title = caption(spreads.symbols, start, "", game.options)
    if any(pile.facing is Facing.HAND for pile in game.ruleset.piles.values()):
        title += " " + words(say("book-as-seen", player=seat), symbols=spreads.symbols)
    if any(position.piles.values()):
        yield tag("figure.laid-out", spreads.whole(position), tag("figcaption", title))
    yield secrets.piles(game.ruleset)
    yield writer.notes(book.of_kind("pile"))


def _legend(ruleset: Ruleset) -> Element | None:
    applies = {
        say("book-legend"): bool(ruleset.grid.names),
        say("book-legend-cards"): bool(ruleset.piles),
        say("book-legend-secrets"): has_private_secrets(ruleset),
    }
    text = words(*filter(applies.get, applies))
    return tag("p.aside", text) if text else None


def _changed_tiles(plan: BoardPlan, changes: Differences | None) -> list[str]:
    """Those of the first layout, unless so many differ that rings would only be clutter."""
    first = plan.layouts[0]
    found = changes.tiles if changes else ()
    tiles = [tile for change in found if change.layout in ("", first) for tile in change.tiles]
    is_reshaped = any(change.change == "removed" for change in found)
    return [] if is_reshaped or 3 * len(tiles) > len(plan.placement.spots) else tiles


def _other_entries(plan: BoardPlan, book: Rulebook) -> list[RulebookEntry]:
    told = (
        "rule",
        "move",
        "option",
        "always",
        "pile",
        *_IN_THE_BOX,
        *(_ON_THE_BOARD if plan.shape else ()),
    )
    return [
        entry for entry in book.entries if entry.kind not in told and entry.name not in plan.areas
    ]


def _rulings(items: Sequence[Element]) -> Element | None:
    note = tag("p.aside", words(say("book-rulings")))
    return _chapter(say("chapter-rulings"), note, tag("ul.rulings", items)) if items else None


def _kit_steps(book: Rulebook) -> Element:
    props = {
        n: picture(-50 - 50j, 100 + 100j, 7, look.glyph, prop(look))
        for n, look in book.props.items()
    }
    return tag("ol.notes", (tag("li", step, props.get(n)) for n, step in enumerate(book.kit)))


def _kit_advice(sheets: int, paper: str) -> Element | None:
    advice = words(say("kit-follows", count=sheets, paper=capital(paper)), say("kit-printing"))
    return tag("p.aside", advice) if sheets else None
