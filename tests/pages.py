"""Makes rulebooks, and reads them."""

import re
from collections import Counter
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder

from rulelang.cli.rulebook.page import page
from rulelang.loading import load
from rulelang.variants.sources import Disk, bundled


class Parser(HTMLParser):
    """Reads a page as a browser would, rather than as it was built."""

    def __init__(self):
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.builder.start(tag, dict(attrs))
        if tag == "meta":
            self.builder.end(tag)

    def handle_endtag(self, tag):
        assert self.builder.end(tag).tag == tag

    def handle_data(self, data):
        self.builder.data(data)


def parsed(html):
    parser = Parser()
    parser.feed(html.strip().removeprefix("<!DOCTYPE html>").strip())
    return parser.builder.close()


@cache
def made(name):
    ruleset = load(name)
    return parsed(page(ruleset).html), ruleset


def book(name):
    """Each page is made once, by whichever name it is asked for."""
    return made(f"{name}/base" if f"{name}/base" in bundled() else name)[0]


def own(text, paper="a4"):
    ruleset = load("own.rules", Disk({Path("own.rules").resolve(): text}))
    return parsed(page(ruleset, paper).html)


def having(root, style):
    return [e for e in root.iter() if style in e.get("class", "").split()]


def words(element):
    return " ".join("".join(element.itertext()).split())


def labels(root):
    return Counter(text.text for text in root.iter("text"))


def rule(root, sentence):
    (found,) = [e for e in having(root, "rule") if sentence in words(having(e, "words")[0])]
    return found


def sheets(root, title):
    found = Element("sheets")
    found.extend(s for s in having(root, "sheet") if title in s[0].get("aria-label"))
    return found


def assert_is_self_contained(root):
    tags = {element.tag for element in root.iter()}
    assert not tags & {"script", "link", "img", "image", "iframe", "use", "object"}
    names = {name for element in root.iter() for name in element.attrib}
    assert not [name for name in names if name.startswith("on") or name == "src"]
    ids = {f"#{element.get('id')}" for element in root.iter()}
    assert {element.get("href") for element in root.iter()} - {None} <= ids
    assert not re.search(r"url\(|@import", root.find("head/style").text)
