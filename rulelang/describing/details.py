"""How a track, a deck, or the looks of a thing have changed, in words."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from rulelang.describing.edits import Edit, ticked
from rulelang.describing.rulebook import RulebookEntry
from rulelang.describing.tiles import some
from rulelang.diagnostics import listing
from rulelang.model.looks import Look
from rulelang.model.ruleset import Ruleset

_MOST_EDITS = 4


def track_changes(a: Ruleset, b: Ruleset, name: str) -> list[Edit]:
    """`name` is as in a rulebook, such as `route for red`."""
    (old, looped), (new, loops) = _track(a, name), _track(b, name)
    shape = Edit("loop", "is now a loop") if loops else Edit("line", "is no longer a loop")
    found = [] if loops == looped else [shape]
    if old == new:
        return found
    if old == new[::-1] or (loops and old == new[:1] + new[:0:-1]):
        return [Edit("reversed", "now runs the other way"), *found]
    edits = list(_edits(old, new))
    if len(edits) > _MOST_EDITS or sorted(old) == sorted(new):
        text = f"now runs through {some(new)}, and ran through {some(old)}"
        edits = [Edit("rerouted", text, new, old)]
    return [*edits, *found]


def card_changes(before: RulebookEntry, after: RulebookEntry) -> Iterator[Edit]:
    old, new = ({card.name: card.copies for card in e.cards} for e in (before, after))
    if gone := [name for name in old if name not in new]:
        yield Edit("loses", f"loses {listing(ticked(gone))}", was=gone)
    if added := [name for name in new if name not in old]:
        yield Edit("gains", f"gains {listing(ticked(added))}", added)
    for name, copies in new.items():
        if old.get(name, copies) != copies:
            text = f"has {copies} of `{name}` in place of {old[name]}"
            yield Edit("recounted", text, [copies], [old[name]], [name])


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


def _edits(old: Sequence[str], new: Sequence[str]) -> Iterator[Edit]:
    for edit, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        gone, added = old[start:end], new[first:last]
        if edit == "replace":
            yield Edit(
                "detour", f"runs through {some(added)} in place of {some(gone)}", added, gone
            )
        elif edit == "delete":
            yield Edit("shorter", f"leaves out {some(gone)}", was=gone)
        elif edit == "insert" and start:
            after = old[start - 1]
            yield Edit("longer", f"takes in {some(added)} after {after}", added, [after])
        elif edit == "insert":
            yield Edit("begins", f"begins with {some(added)}", added)
