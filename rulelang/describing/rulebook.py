"""The rules in force: each declaration's name, its sentences, and where it came from."""

from collections.abc import Iterator

from attrs import field, frozen

from rulelang.diagnostics import Span, counted, one_line
from rulelang.model.ruleset import Ruleset
from rulelang.syntax.tree import Line
from rulelang.variants.stacking import Declaration, flatten, key

_RULING = "(Ruling)"


@frozen
class Sentence:
    text: str
    """Without the mark of a ruling."""
    is_ruling: bool
    origin: str
    """The name of the file that says it."""

    def __str__(self) -> str:
        return f"{self.text} {_RULING}" if self.is_ruling else self.text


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
    players: str
    """Such as `2 to 4 players`."""
    files: tuple[str, ...]
    """Ancestors first."""
    entries: tuple[RulebookEntry, ...]
    """Every declaration in force, in the order in which rules run."""
    removed: tuple[RulebookEntry, ...]
    """What variants took away, each with the sentence and the text of its `remove`."""

    def of_kind(self, *kinds: str) -> list[RulebookEntry]:
        return [entry for entry in self.entries if entry.kind in kinds]


def rulebook(ruleset: Ruleset) -> Rulebook:
    fewest, most = ruleset.player_counts[0], ruleset.player_counts[-1]
    return Rulebook(
        ruleset.name,
        ruleset.title,
        ruleset.stack.about,
        counted(most, "player") if fewest == most else f"{fewest} to {most} players",
        tuple(name for name, _ in ruleset.bundle.texts),
        tuple(map(entry, ruleset.stack.declarations)),
        tuple(map(_removed, ruleset.stack.removed)),
    )


def entry(declaration: Declaration) -> RulebookEntry:
    line = declaration.line
    whole, *patches = _in_force(declaration)
    parts = list(flatten(line.body)) if line.verb == "move" else []
    # `amend rule` has put its sentence in the place of the rule's own.
    speakers = [line, *(patch for patch in patches if patch.verb != "amend_rule"), *parts]
    return RulebookEntry(
        _kind(line),
        key(line),
        tuple(_sentences(speakers)),
        _origins(declaration.changes),
        tuple(change.extent for change in (whole, *patches)),
        line,
    )


def _removed(history: tuple[Line, ...]) -> RulebookEntry:
    first, last = history[0], history[-1]
    sentences = tuple(_sentences([last]))
    return RulebookEntry(
        _kind(first), key(first), sentences, _origins(history), (last.extent,), first
    )


def _in_force(declaration: Declaration) -> list[Line]:
    """The changes that no later one has wholly undone."""
    kept: list[Line] = []
    standing = {part.span for part in flatten(declaration.line.body)}
    for change in declaration.changes:
        if change.verb in ("set", "amend_rule"):
            kept[1:] = [change]
        elif not change.verb.startswith("amend_"):
            kept = [change]
        elif not change.body or any(part.span in standing for part in flatten(change.body)):
            kept.append(change)
    return kept


def _sentences(lines: list[Line]) -> Iterator[Sentence]:
    for line in lines:
        part = line.part("sentence")
        if part and (text := part.name.text.strip()):
            bare = text.removesuffix(_RULING).rstrip()
            yield Sentence(bare, bare != text, part.span.source.name)


def _origins(changes: tuple[Line, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(change.span.source.name for change in changes))


def _kind(line: Line) -> str:
    return "do" if line.verb == "procedure" else line.verb
