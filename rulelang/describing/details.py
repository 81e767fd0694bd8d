"""How a track, a deck, or the looks of a thing have changed, in words."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from rulelang.describing.rulebook import RulebookEntry
from rulelang.describing.tiles import some
from rulelang.diagnostics import listing
from rulelang.model.looks import Look
from rulelang.model.ruleset import Ruleset

_MOST_EDITS = 4


def track_changes(a: Ruleset, b: Ruleset, name: str) -> list[str]:
    """`name` is as in a rulebook, such as `route for red`."""
    (old, looped), (new, loops) = _track(a, name), _track(b, name)
    found = [] if loops == looped else ["is now a loop" if loops else "is no longer a loop"]
    if old == new:
        return found
    if old == new[::-1] or (loops and old == new[:1] + new[:0:-1]):
        return ["now runs the other way", *found]
    edits = list(_edits(old, new))
    if len(edits) > _MOST_EDITS or sorted(old) == sorted(new):
        edits = [f"now runs through {some(new)}, and ran through {some(old)}"]
    return [*edits, *found]


def card_changes(before: RulebookEntry, after: RulebookEntry) -> Iterator[str]:
    old, new = ({card.name: card.copies for card in e.cards} for e in (before, after))
    if gone := [f"`{name}`" for name in old if name not in new]:
        yield f"loses {listing(gone)}"
    if added := [f"`{name}`" for name in new if name not in old]:
        yield f"gains {listing(added)}"
    for name, copies in new.items():
        if old.get(name, copies) != copies:
            yield f"has {copies} of `{name}` in place of {old[name]}"


def look_changes(old: Look, new: Look) -> Iterator[str]:
    if old.called != new.called:
        yield f"is now called “{new.called}”" if new.called else "now goes by its own name"
    if old.glyph != new.glyph:
        yield f"now has the glyph {new.glyph}" if new.glyph else "no longer has a glyph"
    if old.colour != new.colour:
        yield f"is now coloured {new.colour}" if new.colour else "no longer has a stated colour"
    if old.quiet != new.quiet:
        yield "is no longer shown" if new.quiet else "is now shown"


def _track(ruleset: Ruleset, name: str) -> tuple[list[str], bool]:
    own, _, whose = name.partition(" for ")
    player = ruleset.colours.index(whose) + 1 if whose else 0
    track = next(t for t in ruleset.tracks if (t.name, t.player) == (own, player))
    return [ruleset.grid.names[tile - 1] for tile in track.tiles], track.loops


def _edits(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    for edit, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        gone, added = some(old[start:end]), some(new[first:last])
        if edit == "replace":
            yield f"runs through {added} in place of {gone}"
        elif edit == "delete":
            yield f"leaves out {gone}"
        elif edit == "insert":
            yield f"takes in {added} after {old[start - 1]}" if start else f"begins with {added}"
