"""Finds the ruleset that a variant is a variant of."""

from attrs import frozen

from rulelang.diagnostics import RulesetError, Source, Span
from rulelang.loading import load
from rulelang.model.ruleset import Ruleset
from rulelang.variants.sources import Bundle, Shelf


@frozen
class _ShelfOfFile:
    """The files of a bundle, as one of them refers to them."""

    bundle: Bundle
    file: str

    def find(self, reference: str, beside: str, span: Span | None) -> Source:
        return self.bundle.find(reference, beside or self.file, span)


def parent_of(ruleset: Ruleset) -> Ruleset | None:
    """What a file extends, or the first part of `a+b`. None if that is no game by itself."""
    bundle = ruleset.bundle
    tops = {name: written for referrer, written, name in bundle.links if not referrer}
    if len(tops) > 1:
        return _loaded(list(tops.values())[:1], bundle)
    (file,) = tops
    parents = [written for referrer, written, _ in bundle.links if referrer == file]
    shelf = _ShelfOfFile(bundle, file)
    # Parents that conflict load only with the child that settles it, so then the first must do.
    return _loaded(parents, shelf) or _loaded(parents[:1], shelf)


def _loaded(names: list[str], shelf: Shelf) -> Ruleset | None:
    try:
        return load("+".join(names), shelf) if names else None
    except RulesetError:
        return None
