"""Puts the table's phrases into styled text."""

from collections.abc import Iterable

from rich.text import Text

from rulelang.cli.drawing.colours import apart, readable
from rulelang.cli.languages.phrases import Phrase
from rulelang.cli.languages.speaker import Inline
from rulelang.cli.table.scene import Backdrop, Standing

_STYLES = {"strong": "bold", "quote": "dim italic", "aside": "dim"}
_DIE = "bold #000000 on #e8e4d8"
_SCREEN = "#1e1e1e"


def legible(colour: str) -> str:
    """For words on a dark screen."""
    return readable(colour, _SCREEN, 4)


def styled(backdrop: Backdrop, phrases: Phrase | Iterable[Phrase], style: str = "") -> Text:
    """Several sentences make a paragraph."""
    each = [phrases] if isinstance(phrases, Phrase) else phrases
    parts = map(backdrop.speaker.inlines, each)
    text = Text(" ").join(Text.assemble(*(_part(backdrop, p) for p in one)) for one in parts)
    text.stylize_before(style)
    return text


def heading(backdrop: Backdrop, standing: Standing) -> Text:
    owner = backdrop.board.symbols.owners[standing.player]
    return Text.assemble(
        ("> " if standing.is_to_act else "* " if standing.has_won else "  ", "bold"),
        (f" {owner.letter} ", f"bold {owner.ink} on {apart(owner.colour, _SCREEN)}"),
        " ",
        styled(backdrop, standing.heading),
    )


def flowed(entries: Iterable[Text], width: int, gap: str = "  ") -> list[Text]:
    """Lines that break between entries, unless one is too long."""
    lines: list[Text] = []
    for entry in entries:
        if lines and lines[-1].cell_len + len(gap) + entry.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], gap, entry)
        elif entry.cell_len > width and gap != " ":
            lines += flowed(entry.split(" "), width, " ")
        else:
            lines.append(entry)
    return lines


def _part(backdrop: Backdrop, part: Inline) -> tuple[str, str]:
    if part.role == "player":
        return part.text, f"bold {legible(backdrop.board.symbols.owners[part.player].colour)}"
    if part.ink:
        return part.text, f"bold {legible(part.ink)}"
    if part.role == "die":
        return f" {part.text} ", _DIE
    return part.text, _STYLES.get(part.role, "")
