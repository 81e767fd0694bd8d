"""Lists the legal actions in few lines. An action's number is its place among them all."""

from collections import defaultdict
from collections.abc import Sequence

from rich.text import Text

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.scene import LegalAction, Scene
from rulelang.cli.terminal.styling import flowed, legible, styled

_IN_FULL = 40
_MOST_SHOWN = 160
_MOST_LISTS = 8
_MOST_BIDS = 12
_MOST_EXCEPTIONS = 12
_NUMBER = "bold cyan"
_A_TILE = say("any-tile")

Numbered = Sequence[tuple[int, LegalAction]]


class NumberedActions:
    def __init__(self, scene: Scene, width: int, *, for_person: bool) -> None:
        """A person is spared the numbers that could be taken for a pit's or a die's."""
        assert scene.question
        self._scene = scene
        self._question = scene.question
        self._width = width
        self._for_person = for_person
        self._numbered = list(enumerate(scene.question.actions, 1))
        self._own_words = _own_words(scene)
        self.unnumbered: set[str] = set()
        """The numbers that were left out for that reason."""

    def in_full(self) -> list[Text]:
        return self._in_columns(self._numbered, in_words=False)

    def in_brief(self) -> list[Text]:
        if self._for_person and all(_is_bare_number(action) for _, action in self._numbered):
            return self._by_value()
        if (
            self._for_person
            and (values := [*map(_card_number, self._question.actions)])
            and all(values)
        ):
            self.unnumbered = {str(number) for number, _ in self._numbered}
            return self._in_groups({self._numbered[0][1].move: [Text(v, _NUMBER) for v in values]})
        moves = defaultdict(list)
        for number, action in self._numbered:
            moves[action.move].append((number, action))
        lines, rest = [], []
        for move, alike in moves.items():
            if summary := self._lists(move, alike) or self._placings(alike) or self._pattern(alike):
                is_hidden = str(alike[0][0]) in self.unnumbered
                numbers = "" if is_hidden else f"{alike[0][0]}-{alike[-1][0]} "
                lines.append(Text.assemble("  ", (numbers, _NUMBER), f"{move}: ", summary))
            else:
                rest += alike
        if len(rest) > _IN_FULL:
            return lines + self._abridged(rest)
        return lines + self._in_columns(rest, in_words=True)

    def _words(self, phrase: Phrase) -> Text:
        return styled(self._scene.backdrop, phrase)

    def _more(self, count: int) -> list[Text]:
        more = styled(self._scene.backdrop, say("more-actions", count=count), "dim")
        return [Text("  ") + more] * (count > 0)

    def _by_value(self) -> list[Text]:
        self.unnumbered = {str(number) for number, _ in self._numbered}
        groups: dict[str, list[Text]] = defaultdict(list)
        for _, action in self._numbered[:_MOST_SHOWN]:
            name, value = action.choices[0]
            groups["" if action.words else f"{action.move} {name}"].append(Text(value, _NUMBER))
        return self._in_groups(groups) + self._more(len(self._numbered) - _MOST_SHOWN)

    def _lists(self, move: str, alike: Numbered) -> Text | None:
        aid = self._question.typing_aids.get(move)
        if not aid or len(alike) <= _MOST_LISTS:
            return None
        if self._for_person:
            self.unnumbered |= {str(number) for number, _ in alike}
        return self._words(aid)

    def _placings(self, alike: Numbered) -> Text | None:
        """A move that goes to nearly every empty tile, and needs nothing else."""
        if len(alike) <= _IN_FULL or any(a.origin or a.choices for _, a in alike):
            return None
        tiles = {action.tile for _, action in alike}
        empty = [name for name, face in self._scene.board.tiles.items() if not face.stack]
        closed = [name for name in empty if name not in tiles]
        if len(closed) > _MOST_EXCEPTIONS or not tiles.issubset(empty):
            return None
        tile = str(alike[len(alike) // 2][1].tile)
        example = f"@{tile}" if tile.isdecimal() else tile
        return self._words(
            say(
                "any-empty-tile-but" if closed else "any-empty-tile", closed=closed, example=example
            )
        )

    def _pattern(self, alike: Numbered) -> Text | None:
        """Bids and shots are too many to read, and differ only in a value or two."""
        actions = [action for _, action in alike]
        if not self._scene.backdrop.has_secrets or len(actions) <= _MOST_BIDS:
            return None
        typed = [_typed_values(action) for action in actions]
        has_more = any(a.origin or a.card or a.words for a in actions)
        if has_more or not typed[0] or len({*map(len, typed)}) > 1:
            return None
        columns = [list(dict.fromkeys(column)) for column in zip(*typed, strict=True)]
        if any("," in value for column in columns for value in column):
            return None
        if self._for_person:
            self.unnumbered |= {str(number) for number, _ in alike}
        names = (word.partition("=")[0] for word in actions[0].text.split()[1:])
        parts = [*map(self._any_of, names, columns)]
        first, last = (" ".join([actions[0].move, *typed[n]]) for n in (0, -1))
        pattern = say(
            "pattern-as-in" if _A_TILE in parts else "pattern-from",
            parts=parts,
            first=first,
            last=last,
        )
        words = self._words(pattern)
        words.highlight_words([first, last], _NUMBER)
        return words

    def _any_of(self, name: str, values: list[str]) -> Phrase:
        if all(value in self._scene.board.tiles for value in values):
            return _A_TILE
        are_few_words = len(values) <= _MOST_LISTS and not values[0].isdecimal()
        return say("one-of", values=values) if are_few_words else say("label", text=name)

    def _abridged(self, numbered: Numbered) -> list[Text]:
        """What a group has in common is written once, with `…` where its members differ."""
        # Of the actions that differ only in their choices, the first is the cheapest.
        first: dict[object, tuple[int, LegalAction]] = {}
        for number, action in numbered:
            is_way = action.tile and not action.words
            first.setdefault(
                (action.move, action.origin, action.tile) if is_way else action, (number, action)
            )
        shown = list(first.values())[:_MOST_SHOWN]
        groups: dict[str, list[Text]] = defaultdict(list)
        for number, action in shown:
            shared, own = _parted(action)
            groups[shared].append(Text.assemble((str(number), _NUMBER), f":{own}"))
        return self._in_groups(groups) + self._more(len(numbered) - len(shown))

    def _in_groups(self, groups: dict[str, list[Text]]) -> list[Text]:
        lines = []
        for shared in sorted(groups, key=lambda text: (len(text), text)):
            first, *later = flowed(
                [*filter(None, [Text(shared)]), *groups[shared]], self._width - 4
            )
            lines += [Text("  ") + first, *(Text("    ") + line for line in later)]
        return lines

    def _in_columns(self, numbered: Numbered, *, in_words: bool) -> list[Text]:
        digits, entries = len(str(len(self._numbered))), []
        for number, action in numbered:
            words = action.words if in_words and not _is_bare_number(action) else None
            name = self._words(words) if words else Text(action.text)
            if in_words and not words and (card := action.card):
                move, _, *rest = action.text.split()
                ink = f"bold {legible(card.colour) if card.colour else ''}"
                name = Text(" ").join([Text(move), Text(card.glyph, ink), *map(Text, rest)])
            if in_words and not words and (own := self._own_words.get(action.text)):
                name = Text.assemble(name, " ", (f"({own})", "dim"))
            gives = Text.assemble(" (", self._words(action.gives), ")") if action.gives else ""
            entries.append(Text.assemble((f"{number:>{digits + 2}}", _NUMBER), " ", name, gives))
        widest = max((entry.cell_len for entry in entries), default=0)
        for entry in entries:
            entry.pad_right(widest - entry.cell_len)
        lines = flowed(entries, self._width, " ")
        for line in lines:
            line.rstrip()
        return lines


def _own_words(scene: Scene) -> dict[str, str]:
    """An action's text is never translated, so where its button is, those words stand beside it."""
    assert scene.question
    speaker, found = scene.backdrop.speaker, {}
    for button in scene.question.buttons if speaker.language != "en" else ():
        if button.does == "play" and button.action and not button.action.gives:
            words = speaker.plain(button.label)
            if any(sign.isalpha() and not sign.isascii() for sign in words):
                found[button.action.text] = words
    return found


def _is_bare_number(action: LegalAction) -> bool:
    """A number to choose, or a numbered tile that is a move's only choice."""
    values = [value for _, value in action.choices]
    is_alone = action.words or values == [action.tile]
    return bool(is_alone and not action.origin and values[0].isdecimal())


def _card_number(action: LegalAction) -> str:
    """Empty unless all that tells the action from the others is a number on its card."""
    glyph = action.card.glyph if action.card and action.text.count(" ") == 1 else ""
    return glyph if glyph.isdecimal() else ""


def _typed_values(action: LegalAction) -> list[str]:
    """All that follows the move in its text, without the names of its choices."""
    return [word.rpartition("=")[-1] for word in action.text.split()[1:]]


def _parted(action: LegalAction) -> tuple[str, str]:
    """What it may have in common with others, and what is its own."""
    if action.words:
        return f"{action.move}=…", action.choices[0][1]
    choices = [f"{name}={value}" for name, value in action.choices]
    if action.tile and action.tile in action.text.replace("-", " ").split():
        way = f"{action.origin}-…" if action.origin else "…"
        return " ".join([action.move, way, *choices]), action.tile
    return f"{action.move} …", action.text.removeprefix(action.move).strip() or action.text
