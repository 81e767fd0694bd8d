"""Shows what differs between two rulesets."""

from attrs import asdict
from rich.console import Console
from rich.text import Text

from rulelang.cli.output.console import hanging
from rulelang.cli.output.rules import sentence_text, show_source
from rulelang.cli.reports.rules import sentences_json
from rulelang.describing.differences import Differences

_SIGNS = {"added": ("+ ", "green"), "removed": ("- ", "red")}
_CHANGED = ("~ ", "yellow")


def show_differences(out: Console, found: Differences, *, with_source: bool = False) -> None:
    a, b = found.a.name, found.b.name
    if not found:
        hanging(out, Text(f"{a} and {b} have the same rules."))
        return
    hanging(out, Text(f"From {a} to {b}:", "bold"))
    if found.declarations:
        out.print()
    for difference in found.declarations:
        _show_summary(out, difference.change, difference.summary)
        for sentence in difference.dropped:
            hanging(out, sentence_text(sentence), 4, Text("was: ", "dim"))
        for sentence in difference.gained:
            lead = "" if difference.change == "added" else "now: "
            hanging(out, sentence_text(sentence), 4, Text(lead, "dim"))
        if with_source:
            for entry, colour in ((difference.before, "red"), (difference.after, "green")):
                if entry:
                    out.print(Text(f"\n# {a if entry is difference.before else b}", "dim"))
                    show_source(out, entry, colour)
            out.print()
    if found.tiles:
        out.print()
    for change in found.tiles:
        _show_summary(out, change.change, change.summary)


def differences_json(found: Differences) -> dict[str, object]:
    return {
        "a": found.a.name,
        "b": found.b.name,
        "declarations": [
            {
                "change": difference.change,
                "kind": difference.kind,
                "name": difference.name,
                "summary": difference.summary,
                "dropped": list(sentences_json(difference.dropped)),
                "gained": list(sentences_json(difference.gained)),
            }
            for difference in found.declarations
        ],
        "tiles": [
            asdict(change) | {"before": str(change.before or ""), "after": str(change.after or "")}
            for change in found.tiles
        ],
    }


def _show_summary(out: Console, change: str, summary: str) -> None:
    hanging(out, Text(summary), 0, Text(*_SIGNS.get(change, _CHANGED)))
