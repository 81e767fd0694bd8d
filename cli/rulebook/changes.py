"""The box that tells what a variant changes, for those who know its parent already."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from attrs import frozen

from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.svg.markup import Content, tag
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.output.natures import players, spoken_nature
from rulelang.cli.rulebook.wording import written
from rulelang.describing.differences import Alteration, Differences
from rulelang.describing.edits import Edit
from rulelang.describing.rulebook import RulebookEntry
from rulelang.describing.tiles import MOST_NAMED, Paint, TileChange
from rulelang.model.ruleset import Ruleset

NEW, CHANGED, _REMOVED = say("tag-new"), say("tag-changed"), say("tag-removed")
_MOST_TILE_CHANGES = 4
_OF_NOTE = ("move", "piece", "item", "die", "deck", "option")
"""The kinds of thing that are news even without a sentence."""


@frozen
class ChangeWriter:
    speaker: Speaker
    parent: Ruleset
    ruleset: Ruleset
    found: Differences

    def summary(self) -> Element:
        words = self.speaker.plain
        items = [item for one in self.found.declarations for item in self._declaration(one)]
        tiles = [self._tiles(change) for change in self.found.tiles]
        if len(tiles) > _MOST_TILE_CHANGES:
            tiles = [say("variant-board")]
        items += [self._item(CHANGED, words(phrase)) for phrase in tiles]
        body = tag("ul", items) if items else tag("p", words(say("variant-same")))
        heading = words(say("chapter-changes", title=self.parent.title))
        return tag("section.changes", tag("h2", heading), body)

    def _item(self, mark: Phrase, *content: Content) -> Element:
        return tag("li", tag("span.tag.changed", self.speaker.plain(mark)), tag("span", content))

    def _declaration(self, difference: Alteration) -> Iterator[Element]:
        """Bookkeeping that has no sentence is left out, unless it changes what a rule means."""
        gained = " ".join(sentence.text for sentence in difference.gained)
        entry, change = difference.after or difference.before, difference.change
        if entry is None or entry.is_quiet or entry.kind == "show":
            return
        summary = self.speaker.plain(self._told(difference))
        if entry.cards and change != "removed":
            texts = self.speaker.plain(say("variant-card", text=s.text) for s in difference.gained)
            yield self._item(NEW if change == "added" else CHANGED, f"{summary} {texts}".rstrip())
        elif change == "removed":
            dropped = " ".join(sentence.text for sentence in difference.dropped)
            if gained or dropped or difference.kind in ("rule", "move"):
                yield self._item(_REMOVED, gained, " ", tag("s", dropped) if dropped else summary)
        elif change == "added":
            if gained or difference.kind in _OF_NOTE:
                yield self._item(NEW, gained or summary)
        elif difference.kind not in ("hint", "board") or gained:
            yield self._item(CHANGED, gained or summary)

    def _told(self, difference: Alteration) -> Iterator[Phrase]:
        old, new = difference.before, difference.after
        if old and new:
            yield from (said for edit in difference.edits for said in self._edit(edit, old, new))
        elif entry := old or new:
            yield say("variant-new" if new else "variant-gone", thing=self._thing(entry))

    def _edit(self, edit: Edit, old: RulebookEntry, new: RulebookEntry) -> Iterator[Phrase]:
        thing, how = self._thing(new), edit.how
        now, was = self._some(edit.now), self._some(edit.was)
        match how:
            case "players":
                a, b = (players(one.player_counts) for one in (self.parent, self.ruleset))
                yield say("variant-players", now=b, was=a)
            case "seats":
                yield say("variant-seats", players=edit.now)
            case "kind":
                yield say("variant-kind", thing=self._thing(old), kind=new.kind)
            case "value":
                value, former = written(self.ruleset, new.value), written(self.parent, old.value)
                yield say("variant-value", thing=thing, now=value, was=former)
            case "among":
                yield say("variant-among", thing=thing, among=written(self.ruleset, new.among))
            case "nature":
                before, after = (spoken_nature(entry.nature.printed) for entry in (old, new))
                yield say("variant-nature", thing=thing, now=after, was=before)
            case "recounted":
                for name, count, had in zip(self._some(edit.of), edit.now, edit.was, strict=False):
                    if isinstance(name, str):
                        yield say("variant-copies", thing=thing, name=name, now=count, was=had)
            case _:
                yield say("variant-edit", how=how, thing=thing, now=now, was=was)
                yield from [say("variant-bearing", rules=now)] if how == "other" and now else ()

    def _tiles(self, change: TileChange) -> Phrase:
        tiles, count = self._some(change.tiles), len(change.tiles)
        if change.after is None:
            return say("variant-tiles-gone", tiles=tiles, count=count)
        layout, now = change.layout and self._called(change.layout), self._paint(change.after)
        where = say("variant-tiles-in" if layout else "variant-tiles", tiles=tiles, layout=layout)
        if change.before is None:
            return say("variant-tiles-new", tiles=where, count=count, now=now)
        was = self._paint(change.before)
        return say("variant-tiles-changed", tiles=where, count=count, now=now, was=was)

    def _paint(self, paint: Paint) -> Argument:
        tile = self._owned(paint.owner, paint.kind)
        extras: list[Argument] = [
            say("variant-tile-value", name=self._called(name), value=written(self.ruleset, value))
            for name, value in paint.values
        ]
        extras += [self._owned(*piece) for piece in paint.pieces]
        return say("variant-tile-with", tile=tile, extras=extras) if extras else tile

    def _owned(self, owner: str, kind: str) -> Argument:
        name = self._called(kind) if kind else say("variant-plain-tile")
        return say("box-piece", owner=self._called(owner), kind=name) if owner else name

    def _thing(self, entry: RulebookEntry) -> Phrase:
        own, _, whose = entry.name.partition(" for ")
        name: Argument = self._called(own)
        if whose:
            name = say("variant-own-track", track=name, owner=self._called(whose))
        return say("variant-thing", kind=entry.kind, name=name)

    def _some(self, names: Iterable[str]) -> list[Argument]:
        called: list[Argument] = [*map(self._called, names)]
        more = len(called) - MOST_NAMED
        return [*called[:MOST_NAMED], say("more", count=more)] if more > 0 else called

    def _called(self, name: str) -> str:
        return self.ruleset.look(name).called or self.parent.look(name).called or spoken(name)
