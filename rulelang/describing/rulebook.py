"""The rules in force: each declaration's name, its sentences, and where it came from."""

from collections.abc import Iterator, Mapping

from attrs import field, frozen

from rulelang.describing.natures import Nature, nature
from rulelang.diagnostics import Span, one_line
from rulelang.model.looks import Look
from rulelang.model.ruleset import Ruleset
from rulelang.model.words import RULING
from rulelang.syntax.tree import Line, whole
from rulelang.variants.stacking import Declaration, flatten, key


@frozen
class Sentence:
    text: str
    """Without the mark of a ruling."""
    is_ruling: bool
    origin: str
    """The name of the file that says it."""

    def __str__(self) -> str:
        return f"{self.text} {RULING}" if self.is_ruling else self.text


@frozen
class CardEntry:
    name: str
    text: Sentence
    copies: int


@frozen
class RulebookEntry:
    kind: str
    """The word that declares it: `rule`, `move`, `always`, `option`, `let`, `do` and so on."""
    name: str
    sentences: tuple[Sentence, ...]
    origins: tuple[str, ...]
    """The file that declared it, and then each file that changed it."""
    sources: tuple[Span, ...]
    """Its text: the declaration or its last `replace`, and then each `amend` and `set`."""
    line: Line = field(repr=False)
    """The declaration as it stands, or as it was first written if it has been removed."""

    @property
    def origin(self) -> str:
        """The last file to touch it."""
        return self.origins[-1]

    @property
    def called(self) -> str:
        """The name that people see."""
        return self.line.said("called") or self.name.replace("_", " ")

    @property
    def nature(self) -> Nature:
        """Its faces, how it lies if it is a pile, and whether it is secret."""
        return nature(self.line)

    @property
    def is_quiet(self) -> bool:
        return self.line.part("quietly") is not None

    @property
    def cards(self) -> tuple[CardEntry, ...]:
        """Those of a deck whose cards have text, but for any that a variant has taken out."""
        lines = self.line.body if self.kind == "deck" else ()
        return tuple(card for card in map(_card, lines) if card.copies)

    @property
    def all_sentences(self) -> tuple[Sentence, ...]:
        """With the texts of its cards."""
        return (*self.sentences, *(card.text for card in self.cards if card.text.text))

    @property
    def value(self) -> str:
        """The default of an option, as written."""
        return one_line(self.line.value.span.text) if self.kind == "option" else ""

    @property
    def among(self) -> str:
        """What an option can be, as written."""
        part = self.line.part("among")
        return one_line(part.value.span.text) if part else ""


@frozen
class Rulebook:
    name: str
    title: str
    about: str
    player_counts: range
    files: tuple[str, ...]
    """Ancestors first."""
    entries: tuple[RulebookEntry, ...]
    """Every declaration in force, in the order in which rules run."""
    removed: tuple[RulebookEntry, ...]
    """What variants took away, each with the sentence and the text of its `remove`."""
    age: int | None
    minutes: tuple[int, int] | None
    kit: tuple[str, ...]
    shows: tuple[RulebookEntry, ...]
    """Each has its label for a name."""
    props: Mapping[int, Look] = field(hash=False)
    """What some steps of the kit come with."""

    def of_kind(self, *kinds: str) -> list[RulebookEntry]:
        return [entry for entry in self.entries if entry.kind in kinds]


def rulebook(ruleset: Ruleset) -> Rulebook:
    labels = {show.label for show in ruleset.shows}
    return Rulebook(
        ruleset.name,
        ruleset.title,
        ruleset.stack.about,
        ruleset.player_counts,
        tuple(name for name, _ in ruleset.bundle.texts),
        tuple(map(entry, ruleset.stack.declarations)),
        tuple(map(_removed, ruleset.stack.removed)),
        ruleset.stack.age,
        ruleset.stack.minutes,
        ruleset.stack.kit,
        tuple(entry(Declaration(s, (s,))) for s in ruleset.stack.shows if s.name.text in labels),
        ruleset.props,
    )


def entry(declaration: Declaration) -> RulebookEntry:
    line = declaration.line
    first, *patches = _in_force(declaration)
    parts = list(flatten(line.body)) if line.verb == "move" else []
    speakers = [line, *(patch for patch in patches if _adds_a_sentence(patch, line)), *parts]
    return RulebookEntry(
        _kind(line),
        key(line),
        tuple(_sentences(speakers)),
        _origins(declaration.changes),
        tuple(change.extent for change in (first, *patches)),
        line,
    )


def unmarked(text: str) -> str:
    """Without the mark of a ruling."""
    return text.rstrip().removesuffix(RULING).rstrip()


def _removed(history: tuple[Line, ...]) -> RulebookEntry:
    first, last = history[0], history[-1]
    sentences = tuple(_sentences([last]))
    return RulebookEntry(
        _kind(first), key(first), sentences, _origins(history), (last.extent,), first
    )


def _in_force(declaration: Declaration) -> list[Line]:
    """The last whole declaration, and the changes to it. Of `set`s, only the last counts."""
    kept: list[Line] = []
    for change in declaration.changes:
        if change.verb in ("set", "amend_rule"):
            kept[1:] = [change]
        elif change.verb.startswith("amend_"):
            kept.append(change)
        else:
            kept = [change]
    return kept


def _adds_a_sentence(patch: Line, line: Line) -> bool:
    """The other `amend`s have put theirs in the place of the declaration's own."""
    if patch.verb != "amend_board":
        return patch.verb == "set"
    standing = {part.span for part in flatten(line.body)}
    return not patch.body or any(part.span in standing for part in flatten(patch.body))


def _card(line: Line) -> CardEntry:
    text = next(_sentences([line]), Sentence("", False, line.span.source.name))
    copies = line.part("copies")
    return CardEntry(line.name.text, text, whole(copies.name) if copies else 1)


def _sentences(lines: list[Line]) -> Iterator[Sentence]:
    for line in lines:
        part = line.part("sentence")
        if part and (text := part.name.text.strip()):
            bare = unmarked(text)
            yield Sentence(bare, bare != text, part.span.source.name)


def _origins(changes: tuple[Line, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(change.span.source.name for change in changes))


def _kind(line: Line) -> str:
    return "do" if line.verb == "procedure" else line.verb
