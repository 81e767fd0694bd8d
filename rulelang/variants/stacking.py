"""Applies each file's changes to what its ancestors declared."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator

from attrs import Factory, define, evolve, frozen

from rulelang import limits
from rulelang.diagnostics import Diagnostic, Label, RulesetError, Span, nearest, suggest, too_many
from rulelang.syntax.tree import File, Line, Word
from rulelang.variants import headings
from rulelang.variants.conflicts import WHOLE, Change, conflicts, meaning
from rulelang.variants.order import Order
from rulelang.variants.sources import Family

_HEADINGS = ("game", "about", "extends", "example", "show", "kit")
_WRITTEN = {"procedure": "do"}


@frozen
class Declaration:
    """A declaration as it stands after every variant."""

    line: Line
    changes: tuple[Line, ...]
    """The lines that made it so, oldest first: its declaration, then `replace`, `amend`, `set`."""


@frozen
class Stack:
    title: str
    about: str
    age: int | None
    minutes: tuple[int, int] | None
    kit: tuple[str, ...]
    shows: tuple[Line, ...]
    """The last of each label, from every file."""
    own: str | None
    """The name of the file that was asked for, unless that was a stack such as `a+b`."""
    declarations: tuple[Declaration, ...]
    removals: tuple[Line, ...]
    examples: tuple[Line, ...]
    inherited_examples: tuple[Line, ...]
    """The ancestors' examples. They need not hold, but those that do can illustrate a rule."""
    removed: tuple[tuple[Line, ...], ...]
    """For each declaration that is gone, its changes, of which the last is the `remove`."""
    doubtful: frozenset[str]
    guessed: tuple[Span, ...]
    """Text that may not say what its author means, because of an error that has been reported."""


@define(eq=False)
class _Slot:
    """A name's place in the order. It stays after a `remove`, for `before` and `after`."""

    line: Line | None
    changes: list[Change] = Factory(list)
    amendments: list[list[Line]] = Factory(list)
    """The lines of each `amend` since `line` was last replaced."""
    marks: dict[Hashable, Line] = Factory(dict)
    """Of those, the first `at` line of each meaning."""

    @property
    def history(self) -> tuple[Line, ...]:
        return tuple({change.line.span: change.line for change in self.changes}.values())


def stack(family: Family, problems: list[Diagnostic]) -> Stack:
    stacker = _Stacker(family, problems)
    for file in family.files:
        stacker.apply(file)
    stacker.report_conflicts()
    stacker.report_missing_players(family.files[-1])
    lines = [line for file in family.files for line in file.lines]
    own = family.tops[0] if len(set(family.tops)) == 1 else None
    examples = [line for line in lines if line.verb == "example"]
    slots = [stacker.slots[name] for name in stacker.order]
    titles = (headings.text(_headings(family, top, "game")) or top for top in family.tops)
    abouts = _headings(family, family.tops[0], "about")
    return Stack(
        " + ".join(dict.fromkeys(titles)),
        headings.text(abouts),
        headings.age(abouts),
        headings.minutes(abouts),
        tuple(line.name.text for line in lines if line.verb == "kit"),
        tuple({line.name.text: line for line in lines if line.verb == "show"}.values()),
        own,
        tuple(
            Declaration(_amended(slot.line, slot.amendments), slot.history)
            for slot in slots
            if slot.line
        ),
        tuple(line for line in lines if line.verb == "remove"),
        tuple(line for line in examples if line.span.source.name == own),
        tuple(line for line in examples if line.span.source.name != own),
        tuple(slot.history for slot in slots if slot.line is None),
        frozenset(stacker.doubtful),
        tuple(stacker.guessed),
    )


def key(line: Line) -> str:
    """What a declaration is known by. Each player's track of one name is a thing of its own."""
    whose = line.said("whose")
    return f"{line.name.text} for {whose}" if whose else line.name.text


def part_key(line: Line) -> str:
    """What `amend` knows a line of a move, a deck or a board by."""
    if line.verb in ("at", "link"):
        runs = ("..".join(word.text for word in run.words) for run in line.all("run"))
        return f"{line.verb} {', '.join(runs)}"
    is_named = line.verb in ("with", "layout", "key", "card")
    return f"{line.verb} {line.name.text}" if is_named else line.verb


def flatten(body: tuple[Line, ...]) -> Iterator[Line]:
    """The lines of a move or a board, with a legend's lines in the legend's place."""
    for line in body:
        yield from line.body if line.verb == "legend" else [line]


def _headings(family: Family, top: str, verb: str) -> list[Line]:
    """The `game` or `about` lines, from a file up through its ancestors."""
    names = {top, *family.ancestors[top]}
    files = (file for file in reversed(family.files) if file.source.name in names)
    return [line for file in files for line in file.lines if line.verb == verb]


class _Stacker:
    def __init__(self, family: Family, problems: list[Diagnostic]) -> None:
        self.ancestors = family.ancestors
        self.problems = problems
        self.doubtful = {name for file in family.files for name in file.doubtful}
        self.guessed = [span for file in family.files for span in file.guessed]
        self.slots: dict[str, _Slot] = {}
        self.order = Order()
        self._unplaced: dict[str, list[Line]] = {}
        self._tracks: dict[str, list[str]] = defaultdict(list)
        """The keys of the tracks of one name that players have of their own."""
        verbs = {line.verb for file in family.files for line in file.lines}
        self._lacks_parent = not verbs & {"players", "move", "extends"}
        if self._lacks_parent:
            self.doubtful.add("extends")

    def apply(self, file: File) -> None:
        # A line that could not be read may have been meant to replace or remove these.
        lines = (self.slots[name].line for name in file.doubtful & self.slots.keys())
        self.guessed += [line.extent for line in lines if line]
        firsts: dict[str, Line] = {}
        for line in file.lines:
            if line.verb in ("game", "about") and firsts.setdefault(line.verb, line) is not line:
                self._twice(f"This file has a `{line.verb}` line already.", line, firsts[line.verb])
            elif line.verb == "remove":
                self._remove(line)
            elif line.verb == "set" or line.verb.startswith("amend_"):
                self._amend(line)
            elif line.part("replace"):
                self._replace(line)
            elif line.verb not in _HEADINGS:
                self._declare(line)
            if len(self.problems) >= limits.ERRORS:
                raise RulesetError(too_many())
        self._place_rules()

    def _declare(self, line: Line) -> None:
        slot = self.slots.get(key(line))
        if slot is None:
            slot = self.slots[key(line)] = _Slot(line)
            self.order.append(key(line))
            if line.part("whose"):
                self._tracks[line.name.text].append(key(line))
        elif slot.line and any(self._sees(line, earlier.line) for earlier in slot.changes):
            other = "" if key(line) == line.verb else ", or choose another name"
            hint = f"Write `replace` before it to swap the two{other}."
            self._twice(f"`{key(line)}` is declared already.", line, slot.line, hint)
            if line.verb != slot.line.verb:
                self.doubtful.add(key(line))
            return
        self._settle(slot, line)

    def _replace(self, line: Line) -> None:
        if slot := self._find(line, key(line), "replace"):
            self._settle(slot, line)

    def _settle(self, slot: _Slot, line: Line) -> None:
        anchors = [*line.all("before"), *line.all("after")]
        if anchors and slot.changes and not self._sees(line, last := slot.changes[-1].line):
            anchors = [] if meaning(last) == meaning(line) else anchors
        slot.line, slot.amendments, slot.marks = line, [], {}
        slot.changes.append(Change(line, WHOLE, line))
        if anchors:
            self._unplaced[key(line)] = anchors

    def _place_rules(self) -> None:
        """In the order written, but one that names a later rule waits until that has its place."""
        waiting: dict[str, list[str]] = defaultdict(list)
        due = deque(self._unplaced)
        while due:
            name = due.popleft()
            named = (anchor.name.text for anchor in self._unplaced[name])
            if later := next((n for n in named if n in self._unplaced and n != name), None):
                waiting[later].append(name)
            else:
                self._place(name)
                due.extendleft(reversed(waiting.pop(name, [])))
        for name in list(self._unplaced):  # These name each other.
            self._place(name)

    def _place(self, name: str) -> None:
        for anchor in self._unplaced.pop(name):
            slot, other = self.slots[name], self.slots.get(anchor.name.text)
            if other is None or other is slot or other.changes[0].line.verb != "rule":
                self._unknown(anchor.name, f"put this {anchor.verb}", "rule", slot)
            else:
                self.order.move(name, anchor.name.text, after=anchor.verb == "after")

    def _remove(self, line: Line) -> None:
        name = line.name.text
        for each in self._tracks.get(name) or [name]:
            if slot := self._find(line, each, "remove"):
                slot.line = None
                slot.changes.append(Change(line, WHOLE, line))

    def _amend(self, line: Line) -> None:
        kind = "option" if line.verb == "set" else line.verb.removeprefix("amend_")
        slot = self._find(line, line.name.text, line.verb.split("_")[0], kind)
        if slot is None:
            return
        if line.body and kind == "deck" and slot.line and slot.line.values:
            message = f"`{line.name.text}` has no `card` lines to amend."
            hint = f"Write it anew: `replace deck {line.name.text} …`."
            self.problems.append(Diagnostic("wrong-kind", message, line.name.span, hint))
            return
        lines = list(flatten(line.body))
        touched = [Change(line, part_key(new), new) for new in lines]
        slot.changes += touched or [
            Change(line, "default" if kind == "option" else "sentence", line)
        ]
        if slot.line is None:
            return
        if kind == "option":
            slot.line = evolve(slot.line, values=line.values)
        elif kind != "board":
            slot.line = _reworded(slot.line, line)
        if lines:
            slot.amendments.append([new for new in lines if not self._repeats(slot, new)])

    def _repeats(self, slot: _Slot, line: Line) -> bool:
        """Marks add up, but two strangers who put a troll on one tile mean one troll."""
        return line.verb == "at" and not self._sees(
            line, slot.marks.setdefault(meaning(line), line)
        )

    def _find(self, line: Line, name: str, verb: str, kind: str = "") -> _Slot | None:
        slot = self.slots.get(name)
        if slot is None:
            self._unknown(Word(name, line.name.span), verb, kind or line.verb)
            return None
        if kind and slot.line and slot.line.verb != kind:
            self._wrong_kind(line, slot.line, kind)
            return None
        # A removal that this file cannot see is a conflict, and is reported as one.
        last = slot.changes[-1].line
        if (
            slot.line is None
            and self._sees(line, last)
            and not conflicts(slot.changes, self.ancestors)
        ):
            message = f"`{name}` has been removed, so there is nothing to {verb}."
            labels = (Label(last.span, "removed here"),)
            self.problems.append(Diagnostic("unknown-name", message, line.name.span, "", labels))
            return None
        return slot

    def _unknown(self, name: Word, verb: str, kind: str, but: _Slot | None = None) -> None:
        if self.doubtful & {name.text.split()[0], "extends"}:
            return
        lines = {k: slot.line for k, slot in self.slots.items() if slot.line and slot is not but}
        alike = [known for known, line in lines.items() if kind in ("remove", line.verb)]
        what = "nothing" if kind == "remove" else f"no `{_WRITTEN.get(kind, kind)}`"
        message = f"There is {what} called `{name.text}` to {verb}."
        advice = "`rulelang rules` lists the names of a ruleset."
        if name.text == "show":
            advice = 'To take a figure away, write `show "Label" none`.'
        elif decks := [k for k, line in lines.items() if _has_card(line, name.text)]:
            advice = f"It is a card. Write `amend deck {decks[0]}: card {name.text}, 0 copies`."
        elif verb == "replace":
            advice = f"If it is new, leave out `replace`. {advice}"
        hint = suggest(name.text, alike, advice)
        self.problems.append(Diagnostic("unknown-name", message, name.span, hint))
        self.doubtful.add(name.text)
        if meant := nearest(name.text, alike):
            self.guessed.append(lines[meant].extent)

    def _wrong_kind(self, line: Line, declared: Line, kind: str) -> None:
        message = f"`{line.name.text}` is not {'an' if kind == 'option' else 'a'} `{kind}`."
        verb = _WRITTEN.get(declared.verb, declared.verb)
        hint = f"To change it, write it anew: `replace {verb} {line.name.text} …`."
        labels = (Label(declared.name.span, "declared here"),)
        self.problems.append(Diagnostic("wrong-kind", message, line.name.span, hint, labels))

    def _twice(self, message: str, line: Line, first: Line, hint: str = "") -> None:
        labels = (Label(first.name.span, "first here"),)
        self.problems.append(Diagnostic("duplicate-name", message, line.name.span, hint, labels))

    def _sees(self, line: Line, earlier: Line) -> bool:
        here, there = line.span.source.name, earlier.span.source.name
        return here == there or there in self.ancestors[here]

    def report_conflicts(self) -> None:
        for name, slot in self.slots.items():
            for first, second in conflicts(slot.changes, self.ancestors)[:1]:
                files = f"{first.span.source.name} and {second.span.source.name}"
                message = f"{files} both change `{name}`, and neither extends the other."
                verb = second.verb.split("_")[0]
                amends = verb in ("set", "amend") and first.verb == second.verb
                way = f"`{verb}`" if amends else "`replace` or `remove`"
                hint = f"To settle it, {way} it in a file that extends both."
                labels = (Label(first.span, "also changed here"),)
                self.problems.append(Diagnostic("conflict", message, second.span, hint, labels))
                self.doubtful.add(name)

    def report_missing_players(self, top: File) -> None:
        slot = self.slots.get("players")
        if (slot and slot.line and slot.line.verb == "players") or (self.guessed and not slot):
            return
        hint = "Add a line such as `players 2..4`."
        if self._lacks_parent:
            hint += " A house rule begins with the game that it changes, as in `extends cave`."
        span = slot.changes[-1].line.span if slot else Span(top.source, 0, 0)
        message = "This game does not say who plays."
        self.problems.append(Diagnostic("missing-players", message, span, hint))


def _has_card(deck: Line, name: str) -> bool:
    return any(line.verb == "card" and line.name.text == name for line in deck.body)


def _reworded(line: Line, amendment: Line) -> Line:
    said = {part.verb for part in amendment.parts}
    return evolve(line, parts=(*amendment.parts, *(p for p in line.parts if p.verb not in said)))


def _recounted(card: Line, amendment: Line) -> Line:
    return evolve(amendment, parts=_reworded(card, amendment).parts, body=card.body)


def _amended(line: Line, amendments: list[list[Line]]) -> Line:
    """Each new line takes the place of the old one of its kind. Marks only ever add up."""
    if not amendments:
        return line
    body: list[Line] = []
    places: dict[str, int] = {}
    for lines in (list(flatten(line.body)), *amendments):
        # Two lines of one kind in one block are both kept, to be reported.
        fresh: dict[str, int] = {}
        for new in lines:
            place = places.pop(part_key(new), len(body))
            # `card nap, 3 copies` says only how many, so the card keeps its text and its block.
            is_bare = new.verb == "card" and not new.body and not new.part("sentence")
            kept = is_bare and place < len(body)
            body[place : place + 1] = [_recounted(body[place], new) if kept else new]
            if new.verb != "at":
                fresh[part_key(new)] = place
        places |= fresh
    return evolve(line, body=tuple(body))
