"""Seeded slips of the kinds that people make, applied to whole rulesets."""

import random
import re
import string
from functools import cache
from itertools import islice

from attrs import frozen
from playing import guided

from rulelang.diagnostics import RulesetError, Source
from rulelang.interpreter import Game
from rulelang.interpreter.studies.validation import validate
from rulelang.loading import load
from rulelang.syntax.tokens import scan
from rulelang.variants.sources import Disk, bundled


@frozen
class Mutant:
    ruleset: str
    text: str
    line: int
    was: str = ""

    def find(self, reference, beside, span):
        source = Disk().find(reference, beside, span)
        return Source(source.name, self.text) if source.name == self.ruleset else source

    def diagnostics(self):
        try:
            load(self.ruleset, self)
        except RulesetError as failure:
            return failure.diagnostics
        return ()

    def findings(self):
        """What is found by running it too."""
        found = validate(self.ruleset, self, static=True).diagnostics
        if not found:
            try:
                guided(Game(load(self.ruleset, self)), 0, 80, turns=30)
            except RulesetError as failure:
                return failure.diagnostics
        return found

    def __str__(self):
        return f"{self.ruleset}:{self.line}: {self.text.split(chr(10))[self.line - 1]}"


@cache
def _file(ruleset):
    text = Disk().find(ruleset, "", None).text
    lines = re.finditer(r"\S.*", text)
    return text, [t for line in lines for t in scan(text, *line.span()) if t.kind != "comment"]


def _edited(ruleset, start, end, new):
    text, _ = _file(ruleset)
    line = text.count("\n", 0, start) + 1
    return Mutant(ruleset, text[:start] + new + text[end:], line, text[start:end])


def drop_token(ruleset, rng):
    token = rng.choice(_file(ruleset)[1])
    return _edited(ruleset, token.start, token.end, "")


def swap_tokens(ruleset, rng):
    text, tokens = _file(ruleset)
    place = rng.randrange(len(tokens) - 1)
    a, b = tokens[place : place + 2]
    return _edited(ruleset, a.start, b.end, b.text + text[a.end : b.start] + a.text)


def borrow_token(ruleset, rng):
    """A token in the place of another of its kind mostly parses, and so reaches the checks."""
    tokens = _file(ruleset)[1]
    token = rng.choice(tokens)
    other = rng.choice([t for t in tokens if t.kind == token.kind])
    return _edited(ruleset, token.start, token.end, other.text)


def misspell_token(ruleset, rng):
    token = rng.choice(_file(ruleset)[1])
    return _edited(ruleset, token.start, token.end, _slip(token.text, rng))


def misspell_name(ruleset, rng):
    """Any word of three letters or more, be it a keyword, a use or a declaration."""
    words = [t for t in _file(ruleset)[1] if t.kind == "NAME" and len(t.text) >= 3]
    token = rng.choice(words)
    return _edited(ruleset, token.start, token.end, _slip(token.text, rng))


def drop_line(ruleset, rng):
    line = rng.choice(list(re.finditer(r"(?m)^.+$", _file(ruleset)[0])))
    return _edited(ruleset, *line.span(), "")


def reindent_line(ruleset, rng):
    indent = rng.choice(list(re.finditer(r"(?m)^ *(?=\S)", _file(ruleset)[0])))
    depths = {max(len(indent[0]) + change, 0) for change in (-8, -4, -1, 1, 4)} - {len(indent[0])}
    return _edited(ruleset, *indent.span(), " " * rng.choice(sorted(depths)))


def _slip(word, rng):
    """A letter left out, added, mistyped, or swapped with the next."""
    while True:
        at, letter = rng.randrange(len(word)), rng.choice(string.ascii_lowercase)
        head, here, tail = word[:at], word[at], word[at + 1 :]
        slips = [tail, letter + here + tail, letter + tail, tail[:1] + here + tail[1:]]
        if (slip := head + rng.choice(slips)) != word:
            return slip


KINDS = [drop_token, swap_tokens, borrow_token, misspell_token, drop_line, reindent_line]


def mutants(mutation, count, seed, names=None):
    rng = random.Random(seed)
    names = names or list(bundled())
    # Long files have more places to slip in.
    weights = [len(_file(name)[1]) for name in names]
    return [mutation(name, rng) for name in rng.choices(names, weights, k=count)]


def check_those_that_load(mutation, names, most):
    tried = mutants(mutation, 120, 3, names)
    loading = list(islice((mutant for mutant in tried if not mutant.diagnostics()), most))
    assert loading
    for mutant in loading:
        assert all(p.span and p.code != "internal" for p in mutant.findings()), mutant


def is_corrected(mutant, first):
    """Whether an error is on the line of a misspelling, and gives the word that was meant."""
    meant = re.search(rf"Did you mean `(\w+/)?{mutant.was}(/\w+)?`", first.hint)
    return bool(meant) and (first.file, first.line) == (mutant.ruleset, mutant.line)
