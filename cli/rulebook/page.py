"""Puts the page together."""

from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from attrs import evolve, frozen

from rulelang.cli.drawing.faces import layout_faces
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.plan import BoardPlan, board_plan
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.markup import Content, numbers, picture, points, stylesheet, tag
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.rulebook import equipment, secrets
from rulelang.cli.rulebook.box import box_for
from rulelang.cli.rulebook.captions import caption
from rulelang.cli.rulebook.changes import ChangeWriter
from rulelang.cli.rulebook.chapters import Paragraph, SentenceWriter, paragraphs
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
from rulelang.cli.rulebook.wording import speaker_for
from rulelang.cli.table.secrecy import has_private_secrets
from rulelang.describing.differences import Differences, differences
from rulelang.describing.rulebook import Rulebook, RulebookEntry, rulebook
from rulelang.interpreter.runtime.components import rotations
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.position import value_text
from rulelang.interpreter.studies.examples import Trial, run_examples
from rulelang.model.ruleset import Example, Facing, Ruleset
from rulelang.translating.applying import translated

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


def page(ruleset: Ruleset, paper: str = "a4", language: str = "en") -> WebPage:
    """The rulebook and the kit, for any number of players."""
    game = Game(translated(ruleset, language), ruleset.player_counts[-1], backend="python")
    return _Author(game, language, is_at_table=False).page(paper)


def table_page(game: Game, language: str = "en") -> str:
    """The rulebook for these players and options, without the kit.

    It plays a game of its own, so it knows no secret, and any thread may call it.
    """
    own = Game(translated(game.ruleset, language), len(game.players), game.options, "python")
    return _Author(own, language, is_at_table=True).page("a4").html


class _Author:
    def __init__(self, game: Game, language: str, *, is_at_table: bool) -> None:
        ruleset, plan = game.ruleset, board_plan(game)
        self.game, self.ruleset, self.plan, self.has_kit = game, ruleset, plan, not is_at_table
        self.speaker = speaker = speaker_for(ruleset, language)
        self.book, self.start = rulebook(ruleset), opening(game)
        self.painter = BoardPainter(plan)
        self.box = box_for(self.start.after, has_kit=self.has_kit)
        self.spreads = SpreadPainter(ruleset, plan.symbols, pile_shape(self.box.packs), speaker)
        parent = parent_of(ruleset)
        self.parent = translated(parent, language) if parent else None
        self.changes = differences(self.parent, ruleset) if self.parent else None
        settings = {name: value_text(value) for name, value in game.options.items() if is_at_table}
        self.writer = SentenceWriter(speaker, ruleset, self.changes, settings)

    def page(self, paper: str) -> WebPage:
        speaker, ruleset, book, writer = self.speaker, self.ruleset, self.book, self.writer
        symbols, box, original = self.plan.symbols, self.box, ruleset.original
        trials = [*run_examples(ruleset, (*original.examples, *original.inherited_examples[::-1]))]
        numbered = paragraphs(ruleset, book)
        sheets = kit(speaker, self.game, self.painter, box, PAPERS[paper]) if self.has_kit else []
        main = tag(
            "main",
            self._header(),
            self._summary(),
            self._chapter(say("chapter-board"), self._board()),
            self._chapter(
                say("chapter-contents"),
                equipment.contents(speaker, ruleset, symbols, box),
                writer.notes(book.of_kind(*_IN_THE_BOX, "option")),
                pack_lists(speaker, ruleset, book, box.packs),
                equipment.card_texts(speaker, symbols, box),
                self._kit_advice(len(sheets), paper),
            ),
            self._chapter(say("chapter-piles"), self._piles()),
            self._chapter(say("chapter-secrets"), secrets.who_sees_what(speaker, ruleset)),
            self._chapter(say("chapter-kit"), _kit_steps(book) if self.has_kit else None),
            self._chapter(say("chapter-notes"), writer.notes(_other_entries(self.plan, book))),
            self._rules(numbered, trials),
            writer.invariants(book.of_kind("always")),
            self._rulings(numbered),
        )
        body = tag("body", main, tag("div.kit", sheets))
        root = tag("html", _head(book.title, paper), body, lang=speaker.language)
        html = tostring(root, "unicode", method="html")
        failed = tuple(t.example for t in trials if t.problem and t.example in original.examples)
        return WebPage(f"<!DOCTYPE html>\n{html}\n", len(sheets), failed)

    def _chapter(self, heading: Phrase, *content: Content) -> Element | None:
        section = tag("section", tag("h2", self.speaker.plain(heading)), content)
        return section if any(len(child) or child.text for child in section[1:]) else None

    def _aside(self, *phrases: Phrase) -> Element | None:
        return tag("p.aside", self.speaker.plain(phrases)) if phrases else None

    def _header(self) -> Element:
        book, seats, words = self.book, self.box.seats, self.speaker.plain
        order = words(say("book-order", players=seats)) if seats[1:] else ""
        return tag(
            "header",
            tag("h1", book.title),
            tag("p.about", book.about) if book.about else None,
            tag("p.players", tag("b", words(_suitability(book))), " ", tag("span", order)),
        )

    def _summary(self) -> Element | None:
        if self.parent is None or self.changes is None:
            return None
        return ChangeWriter(self.speaker, self.parent, self.ruleset, self.changes).summary()

    def _board(self) -> Iterator[Content]:
        plan, painter, game = self.plan, self.painter, self.game
        if not plan.shape:
            return
        changed, boards = _changed_tiles(plan, self.changes), layout_faces(game, plan.symbols)
        title = caption(self.speaker, self.start, "", game.options)
        title += f" {self.speaker.plain(say('variant-rings'))}" if changed else ""
        first = as_it_lies(self.start.after, plan.symbols)
        drawing = board_picture(painter, first, 118 + 112j, title, rings(changed))
        overview = tag("figure", drawing, tag("figcaption", title))
        yield tag("div.overview", overview, equipment.key(game, plan, boards))
        yield equipment.layouts(painter, boards)
        yield equipment.tracks(self.speaker, painter, boards[0])
        yield self._aside(say("book-turning")) if self.has_kit and rotations(game) > 1 else None
        entries = self.book.entries
        yield self.writer.notes(
            [e for e in entries if e.kind in _ON_THE_BOARD or e.name in plan.areas]
        )

    def _piles(self) -> Iterator[Content]:
        ruleset, seat = self.ruleset, self.game.players[0]
        if not ruleset.piles:
            return
        position = self.start.after.view(seat)
        title = caption(self.speaker, self.start, "", self.game.options)
        if any(pile.facing is Facing.HAND for pile in ruleset.piles.values()):
            title += " " + self.speaker.plain(say("book-as-seen", player=seat))
        if ruleset.secrets and not self.has_kit:
            title += " " + self.speaker.plain(say("book-sample"))
        if any(position.piles.values()):
            yield tag("figure.laid-out", self.spreads.whole(position), tag("figcaption", title))
        yield secrets.piles(self.speaker, ruleset)
        yield self.writer.notes(self.book.of_kind("pile"))

    def _rules(self, numbered: Sequence[Paragraph], trials: Sequence[Trial]) -> Iterator[Content]:
        # The original's words choose the pictures, so that they are the same in every language.
        original = self.ruleset.original
        topics = [paragraph.topic for paragraph in paragraphs(original, rulebook(original))]
        moments = illustrate(self.start, trials, topics)
        has_steps = self.plan.shape != "points" and any(m.way[2:] for m in moments.values())
        legend = self._aside(*_legend(self.ruleset, has_steps=has_steps)) if moments else None
        for n, (chapter, rows) in enumerate(groupby(numbered, lambda p: p.chapter)):
            rules = [self._rule(row, moments.get(topics[row.number - 1])) for row in rows]
            yield self._chapter(chapter, None if n else legend, rules)

    def _rule(self, paragraph: Paragraph, moment: ShownMoment | None) -> Element:
        return self.writer.rule(
            paragraph, self._figure(moment, paragraph.entry.name) if moment else None
        )

    def _figure(self, moment: ShownMoment, rule: str) -> Element | None:
        moment = evolve(moment, title=self.ruleset.words.text(moment.title))
        told = caption(self.speaker, moment, rule, self.game.options)
        return figure(self.painter, self.spreads, moment, rule, told)

    def _rulings(self, numbered: Sequence[Paragraph]) -> Element | None:
        items, note = self.writer.rulings(self.book, numbered), self._aside(say("book-rulings"))
        return (
            self._chapter(say("chapter-rulings"), note, tag("ul.rulings", items)) if items else None
        )

    def _kit_advice(self, sheets: int, paper: str) -> Element | None:
        follows = say("kit-follows", count=sheets, paper=capital(paper))
        return self._aside(follows, say("kit-printing")) if sheets else None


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


def _suitability(book: Rulebook) -> Iterator[Phrase]:
    if len(counts := book.player_counts) > 1:
        yield say("book-players-range", fewest=counts[0], most=counts[-1])
    else:
        yield say("book-players", count=counts[0])
    if book.age is not None:
        yield say("book-age", age=book.age)
    if book.minutes:
        low, high = book.minutes
        yield say("book-minutes-range" if low < high else "book-minutes", low=low, high=high)


def _legend(ruleset: Ruleset, *, has_steps: bool) -> Iterator[Phrase]:
    applies = {
        say("book-legend"): bool(ruleset.grid.names),
        say("book-legend-steps"): has_steps,
        say("book-legend-cards"): bool(ruleset.piles),
        say("book-legend-secrets"): has_private_secrets(ruleset),
    }
    return filter(applies.get, applies)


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


def _kit_steps(book: Rulebook) -> Element:
    props = {
        n: picture(-50 - 50j, 100 + 100j, 7, look.glyph, prop(look))
        for n, look in book.props.items()
    }
    return tag("ol.notes", (tag("li", step, props.get(n)) for n, step in enumerate(book.kit)))
