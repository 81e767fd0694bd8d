import ast
from functools import cache
from pathlib import Path

import pytest
from fluent.syntax import ast as ftl
from fluent.syntax import parse
from fluent.syntax.visitor import Visitor
from in_english import plain

import rulelang.cli
from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.catalogues import entry, parts
from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Inline, Speaker
from rulelang.cli.table.log import JOINED

CLI = Path(rulelang.cli.__file__).parent


def keys_of(node):
    if isinstance(node, ast.IfExp):
        return keys_of(node.body) + keys_of(node.orelse)
    assert isinstance(node, ast.Constant), f"line {node.lineno}: a key is not written out"
    return [node.value]


def calls_of_say():
    for path in CLI.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
                for key in keys_of(node.args[0]):
                    yield key, {keyword.arg for keyword in node.keywords}


CALLS = list(calls_of_say())


def named(key, language, of):
    found = set()

    class Finder(Visitor):
        def visit(self, node):
            if isinstance(node, of):
                found.add(node.id.name)
            super().visit(node)

    Finder().visit(entry(language, key)[1])
    return found


def refers(key, language):
    return named(key, language, ftl.MessageReference)


@cache
def needs(key, language="en"):
    """With those of the messages that it refers to. `$form` comes from a message, not from code."""
    own = named(key, language, ftl.VariableReference) - {"form"}
    return own.union(*(needs(other, language) for other in refers(key, language)))


def keys_in(language):
    return {key for part in parts(language).values() for key in part if key[0] != "-"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_has_a_text_with_its_arguments_and_every_text_is_used(language):
    pairs = [(first, second) for first, seconds in JOINED.items() for second in seconds]
    calls = [*CALLS, *((f"{a}-and-{b}", {"first", *needs(b)}) for a, b in pairs)]
    # The page's script asks for its words by their keys.
    said, keys = {key for key, _ in calls} | set(parts("en").get("page", ())), keys_in(language)
    assert sorted(said - keys) == []
    assert sorted(keys - said - {to for key in keys for to in refers(key, language)}) == []
    # `None` stands for `**arguments`.
    assert [k for k, given in calls if None not in given and needs(k, language) - given] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_says_all_that_the_english_does(language):
    """Languages differ in which words depend on a number."""
    shared = keys_in("en") & keys_in(language)
    assert [key for key in shared if (needs(key) ^ needs(key, language)) - {"count"}] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_message_is_found_once_and_as_fluent_reads_its_file(language):
    files = (CLI / "languages" / language).glob("*.ftl")
    read = [one for path in files for one in parse(path.read_text("utf-8"), with_spans=False).body]
    assert [one.content for one in read if isinstance(one, ftl.Junk)] == []
    entries = [one for one in read if not isinstance(one, ftl.BaseComment)]
    keys = ["-" * isinstance(one, ftl.Term) + one.id.name for one in entries]
    assert [key for key in set(keys) if keys.count(key) > 1] == []
    for key, one in zip(keys, entries, strict=True):
        assert entry(language, key)[1].equals(one, ignored_fields=["span", "comment"]), key


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [1, 2, 5])
def test_every_text_can_be_put_into_words(language, count):
    for key in keys_in(language):
        text = Speaker(language).plain(say(key, **dict.fromkeys(needs(key, language), count)))
        assert text and "{" not in text, key


def test_names_stay_text_and_players_are_marked():
    phrase = say("collects", player="red", item="{odd}_star", count=1200)
    first = Speaker("en", {"red": "{Ann}_B"}).inlines(phrase)[0]
    assert first == Inline("{Ann}_B", "player", "red")
    assert plain(phrase) == "red collects 1,200 {odd} stars."
    assert plain(say("tiles", tiles=list("abcdefgh"), count=8)).endswith("e, f and 2 more")
