"""A real client talks to `rulelang lsp` over its standard input and output."""

import asyncio
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from click.testing import CliRunner
from language.helpers import RACE
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

from rulelang.cli.main import cli

HEAD = 'extends "race.rules"\n'
PATIENCE = 600
"""Seconds. It only keeps a server that hangs from holding up the run for ever."""


class Editor:
    """Texts mark the cursor with `‸`."""

    def __init__(self, folder, encoding):
        self.folder = folder
        self.codec, self.unit = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}[encoding]
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("editor", "1")
        self.texts, self.version = {}, 0
        self.published = defaultdict(asyncio.Queue)
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published[params.uri].put_nowait(params)
        )
        self.wait(self.client.start_io(sys.executable, "-m", "rulelang", "lsp", cwd=folder))
        general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
        hello = lsp.InitializeParams(lsp.ClientCapabilities(general=general))
        self.capabilities = self.wait(self.client.initialize_async(hello)).capabilities
        self.client.initialized(lsp.InitializedParams())

    def wait(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def quit(self):
        self.wait(self.client.shutdown_async(None))
        self.client.exit(None)
        self.wait(self.client.stop())
        self.loop.close()

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def type(self, text, name="мой.rules"):
        uri, clean = self.uri(name), text.replace("‸", "")
        self.version += 1
        if uri in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(self.version, uri)
            change = lsp.TextDocumentContentChangeWholeDocument(clean)
            self.client.text_document_did_change(
                lsp.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = lsp.TextDocumentItem(uri, "rulelang", self.version, clean)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[uri] = clean
        *above, line = text.split("‸")[0].split("\n")
        cursor = lsp.Position(len(above), len(line.encode(self.codec)) // self.unit)
        return {"text_document": lsp.TextDocumentIdentifier(uri), "position": cursor}

    def close(self, name):
        del self.texts[self.uri(name)]
        document = lsp.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))

    def diagnostics(self, name="мой.rules", until=lambda found: True, version=None):
        while True:
            params = self.wait(self.published[self.uri(name)].get())
            if version in (None, params.version) and until(params.diagnostics):
                return params.diagnostics

    def check(self, text, name="мой.rules"):
        self.type(text, name)
        return self.diagnostics(name, version=self.version)

    def text_at(self, uri, place):
        text = self.texts.get(uri) or Path(to_fs_path(uri)).read_text(encoding="utf-8")
        line = re.split("\r?\n", text)[place.start.line].encode(self.codec)
        end = place.end.character * self.unit if place.end.line == place.start.line else None
        return line[place.start.character * self.unit : end].decode(self.codec)

    def hover(self, text):
        found = self.wait(self.client.text_document_hover_async(lsp.HoverParams(**self.type(text))))
        return found and found.contents.value

    def definition(self, text):
        params = lsp.DefinitionParams(**self.type(text))
        found = self.wait(self.client.text_document_definition_async(params))
        name = found and Path(to_fs_path(found.uri)).name
        return found and (name, found.range.start.line + 1, self.text_at(found.uri, found.range))

    def completions(self, text):
        params = lsp.CompletionParams(**self.type(text))
        return {i.label: i for i in self.wait(self.client.text_document_completion_async(params))}

    def references(self, text, declaration=True):
        params = lsp.ReferenceParams(lsp.ReferenceContext(declaration), **self.type(text))
        found = self.wait(self.client.text_document_references_async(params))
        return sorted((Path(to_fs_path(f.uri)).name, f.range.start.line + 1) for f in found)

    def rename(self, text, name):
        """Gives each line that changes, as it then reads."""
        params = lsp.RenameParams(new_name=name, **self.type(text))
        changed = {}
        for uri, edits in self.wait(self.client.text_document_rename_async(params)).changes.items():
            text = self.texts.get(uri) or Path(to_fs_path(uri)).read_text(encoding="utf-8")
            lines = text.split("\n")
            for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
                start, end = edit.range.start, edit.range.end
                line = lines[start.line]
                lines[start.line] = line[: start.character] + edit.new_text + line[end.character :]
            new = [line.strip() for line in lines if line not in text.split("\n")]
            changed[Path(to_fs_path(uri)).name] = new
        return changed

    def outline(self, text):
        params = lsp.DocumentSymbolParams(self.type(text)["text_document"])
        return self.wait(self.client.text_document_document_symbol_async(params))

    def colours(self, text):
        document = self.type(text)["text_document"]
        params = lsp.SemanticTokensParams(document)
        data = self.wait(self.client.text_document_semantic_tokens_full_async(params)).data
        names = self.capabilities.semantic_tokens_provider.legend.token_types
        found, line, column = [], 0, 0
        for down, across, length, colour, _ in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, across + (0 if down else column)
            place = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
            found.append((self.text_at(document.uri, place), names[colour]))
        return found


def running(folder, encoding):
    (folder / "race.rules").write_text(RACE, encoding="utf-8")
    editor = Editor(folder.resolve(), encoding)
    yield editor
    editor.quit()


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    yield from running(tmp_path_factory.mktemp("игри + c"), "utf-16")


@pytest.fixture
def utf8_editor(tmp_path):
    yield from running(tmp_path, "utf-8")


FROG = 'rule жаба "Жаба 🐸🐸 и\u0306\u200b скача.": block landing if tile is mudd'


def test_an_error_is_marked_while_typing_and_goes_when_it_is_mended(editor):
    [found] = editor.check(f"\ufeff{HEAD}\r\n{FROG}")
    assert editor.text_at(editor.uri("мой.rules"), found.range) == "mudd"
    assert found.code == "unknown-name" and found.message.endswith("Did you mean `mud`?")
    assert not editor.check(HEAD + FROG[:-1])


def test_an_example_that_does_not_hold_is_marked(editor):
    [found] = editor.check(HEAD + 'example "Blue begins":\n    expect me == blue')
    assert found.range.start.line == 2


def test_an_editor_may_count_in_utf8(utf8_editor):
    [found] = utf8_editor.check(HEAD + FROG)
    assert utf8_editor.text_at(utf8_editor.uri("мой.rules"), found.range) == "mudd"
    assert utf8_editor.definition(HEAD + FROG[:-3] + "‸ud") == ("race.rules", 6, "mud")


def test_a_fault_in_the_parent_is_marked_at_its_cause(editor):
    [found] = editor.check(HEAD + "replace let corners = 4")
    [there] = found.related_information
    assert found.range.start.line == 1 and "race.rules:39" in found.message
    assert editor.text_at(there.location.uri, there.location.range) == "corners"


def test_a_child_follows_its_parents_unsaved_text(editor):
    assert not editor.check("# A child.\n" + HEAD)
    editor.type(RACE + "nonsense", "race.rules")
    [found] = editor.diagnostics(until=bool)
    assert editor.text_at(editor.uri("мой.rules"), found.range) == HEAD.strip()
    assert editor.diagnostics("race.rules", until=bool)[0].code == "syntax"
    editor.close("race.rules")
    assert not editor.diagnostics("race.rules")
    assert not editor.diagnostics()


def test_a_child_follows_a_closed_parent_on_disk(editor):
    parent = editor.folder / "elder.rules"
    assert editor.check('extends "elder.rules"')[0].code == "missing-file"
    parent.write_text("extends pig", encoding="utf-8")
    assert not editor.diagnostics(until=lambda found: not found)
    parent.write_text("extends pig\nremove nothing", encoding="utf-8")
    assert editor.diagnostics(until=lambda found: found and found[0].code == "unknown-name")
    parent.unlink()
    assert editor.diagnostics(until=lambda found: found and found[0].code == "missing-file")


@pytest.mark.parametrize(("ending", "status"), [("shutdown exit", 0), ("exit", 1), ("", 0)])
def test_it_ends_quietly_though_a_check_is_pending(ending, status):
    document = {"uri": "untitled:1", "languageId": "rulelang", "version": 1, "text": "extends pig"}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        *({"method": name} | ({"id": 2} if name == "shutdown" else {}) for name in ending.split()),
    ]
    bodies = [json.dumps({"jsonrpc": "2.0"} | message).encode() for message in messages]
    sent = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    call = [sys.executable, "-m", "rulelang", "lsp"]
    result = subprocess.run(call, input=sent, capture_output=True)
    assert (result.returncode, result.stderr) == (status, b"")


def test_a_file_that_was_never_saved_or_cannot_be_read(editor):
    assert editor.check("extends cave\nremove pushng", "untitled:1")[0].code == "unknown-name"
    editor.close("untitled:1")
    assert editor.check("players 2\x1b")[0].code == "control-character"
    assert editor.hover("pla‸yers 2\x1b") is None


def test_hover_gives_the_sentence_and_the_origin(editor):
    shown = editor.hover(HEAD + "remove spr‸inting")
    assert shown.startswith("You cannot sprint into a corner.\n") and shown.endswith("race.rules")
    assert "block landing if extra > 0" in shown
    assert editor.hover(HEAD + 'rule r‸ "<b>[x]": on turn: again').startswith(r"\<b\>\[x\]")
    assert "how many" in editor.hover(HEAD + "hint he‸ld(me, coin)")
    assert editor.hover(HEAD + "hint count(riv‸als(@a1))").startswith("The other players' pieces")
    assert editor.hover(HEAD + "hint noth‸ing") is None


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (FROG[:-3] + "‸ud", ("race.rules", 6, "mud")),
        ('tile блато "🐸", ‸река\nlet x = 1', ("мой.rules", 2, "река")),
        ("hint me.la‸ps", ("race.rules", 10, "laps")),
        ('replace rule win‸ning "W.": on turn: again', ("race.rules", 41, "winning")),
        ("replace let corners = [@a1]\nhint count(cor‸ners)", ("мой.rules", 2, "corners")),
        ("set run‸ners = 2", ("race.rules", 3, "runners")),
        ('rule r "R.": block run if ex‸tra > 0', ("race.rules", 24, "extra")),
        ("let x = 1\nhint sum(m‸ud for mud in 1..2)", ("мой.rules", 3, "mud")),
        ("do d(mud: number):\n    me.laps = mu‸d", ("мой.rules", 2, "mud")),
        ("do d():\n    for mud in 1..2: again\n    let x = mu‸d", ("race.rules", 6, "mud")),
        (
            'do c(n: number): tie\ndo d(n: number): tie\nrule r "R": on d if n‸ > 0: tie',
            ("мой.rules", 3, "n"),
        ),
        ("what is this\nhint pi‸ps", ("race.rules", 9, "pips")),
        ("hint count(ot‸hers)", ("prelude.rules", 3, "others")),
        ("hint cou‸nt(tiles)", None),
    ],
)
def test_go_to_definition(editor, text, place):
    assert editor.definition(HEAD + text) == place


def test_definitions_reach_the_bundled_rulesets(editor):
    assert editor.definition("extends cave/pin\nremove win‸ning")[::2] == ("pairs.rules", "winning")
    assert editor.definition("extends cave/p‸in") == ("pin.rules", 1, "")
    assert editor.definition('extends "ra‸ce.rules"') == ("race.rules", 1, "")


RULE = 'rule r "🐸":\n    '


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("‸", "rule remove set", "block winning"),
        ("remove spr‸", "sprinting winning corners", "rule held"),
        ("replace rule ‸", "winning", "corners run"),
        ("set ‸", "runners", "laps"),
        (RULE + "‸", "block carry on", "rule collect"),
        (RULE + "on ‸", "landing setup run", "leaving coin"),
        (RULE + "block landing ‸", "by if", "mud"),
        (RULE + "block landing if ‸", "tile corners extra rivals held not", "winning rule"),
        (RULE + "block landing if tile is ‸", "mud runner not", "coin"),
        (RULE + "block landing if can(‸", "run", "mud"),
        (RULE + "on turn: roll ‸", "pips", "run"),
        (RULE + "on turn:\n        for x in seats:\n            win x‸", "x me", "run"),
        (RULE + "on turn:\n        me.‸", "laps pieces", "corners"),
        (RULE + "on turn:\n        ‸\n" + RULE, "collect again", "block"),
        ("hint count([@‸", "@a1 @d2", "@e1"),
        ("amend move run:\n    path ‸", "straight winding", "mud"),
        ("var x: ‸", "truth tile", "mud"),
        ('example "E":\n    refuse "run" by ‸', "winning run", "mud"),
    ],
)
def test_completion(editor, text, wanted, unwanted):
    offered = editor.completions(HEAD + text).keys()
    assert set(wanted.split()) <= offered and not set(unwanted.split()) & offered


def test_completion_replaces_what_was_typed_and_keeps_out_of_prose(editor):
    pin = editor.completions("extends cave/pi‸")["cave/pin"]
    assert editor.text_at(editor.uri("мой.rules"), pin.text_edit.range) == "cave/pi"
    mud = editor.completions(HEAD + FROG[:-2] + "‸")["mud"]
    assert editor.text_at(editor.uri("мой.rules"), mud.text_edit.range) == "mu"
    assert editor.completions(HEAD + "# remove ‸") == editor.completions(HEAD + 'game "A ‸') == {}


def test_colours_tell_a_keyword_from_a_name_of_the_same_spelling(editor):
    text = (
        HEAD + 'move roll "🐸" # ход\nrule жаба "🐸": on turn if x or @a1.top is runner: play roll'
    )
    assert editor.colours(text)[2:] == [
        ("move", "keyword"), ("roll", "method"), ('"🐸"', "string"), ("# ход", "comment"),
        ("rule", "keyword"), ("жаба", "class"), ('"🐸"', "string"), ("on", "keyword"),
        ("turn", "event"), ("if", "keyword"), ("or", "keyword"), ("@a1", "number"),
        ("top", "property"), ("is", "keyword"), ("runner", "type"), ("play", "keyword"),
        ("roll", "method"),
    ]  # fmt: skip


CARDS = (
    HEAD
    + """enum suit: clubs, hearts
var won: truth per player per suit
deck event:
    card nap "Miss a turn.": skip me
    card trick "Swap.":
        choose victim in pieces if victim != piece
        swap piece with victim
        say "{{victim}} is {victim.owner}, {luck} and {event == nap}"
rule events "Draw.":
    on landing:
        let luck = 1
        may dare: draw event
show "Laps" me.laps if me.won[clubs] else none
example "A trick":
    play "dare=yes", "event=trick", "victim=blue/runner/a1"
"""
)


def at(marked):
    assert CARDS.count(marked.replace("‸", "")) == 1
    return CARDS.replace(marked.replace("‸", ""), marked)


@pytest.mark.parametrize(
    ("marked", "line", "word"),
    [
        ("== n‸ap", 5, "nap"),
        ("with vic‸tim", 7, "victim"),
        ("{vic‸tim.owner", 7, "victim"),
        ("{lu‸ck}", 12, "luck"),
        ("[clu‸bs]", 2, "clubs"),
        ("per su‸it", 2, "suit"),
        ("=tri‸ck", 6, "trick"),
        ('"da‸re=', 13, "dare"),
    ],
)
def test_definitions_from_cards_braces_figures_and_actions(editor, marked, line, word):
    assert editor.definition(at(marked)) == ("мой.rules", line, word)


def test_hover_tells_of_cards_keywords_and_built_ins(editor):
    assert editor.hover(at("== n‸ap")).startswith("Miss a turn.\n")
    assert "misses their next turn" in editor.hover(at("sk‸ip"))
    assert "decide" in editor.hover(at("m‸ay")) and "figure" in editor.hover(at("sh‸ow"))
    assert "reached" in editor.hover(HEAD + "hint count(reach(@a1, neighbours(he‸re)))")
    assert editor.hover(at("{{vic‸tim}}")) is None


def test_references_reach_the_parent(editor):
    assert editor.references(at("card n‸ap")) == [("мой.rules", 5), ("мой.rules", 9)]
    assert editor.references(at("card n‸ap"), declaration=False) == [("мой.rules", 9)]
    assert editor.references(at("me.la‸ps")) == [("race.rules", 10), ("мой.rules", 14)]


def test_rename_follows_a_name_into_braces_and_actions(editor):
    assert editor.rename(at("with vic‸tim"), "prey") == {
        "мой.rules": [
            "choose prey in pieces if prey != piece",
            "swap piece with prey",
            'say "{{victim}} is {prey.owner}, {luck} and {event == nap}"',
            'play "dare=yes", "event=trick", "prey=blue/runner/a1"',
        ]
    }
    shadow = HEAD + "do d(t: tile):\n    choose t‸ in neighbours(t)\n    t.kind = mud"
    assert editor.rename(shadow, "u") == {
        "мой.rules": ["choose u in neighbours(t)", "u.kind = mud"]
    }


def test_rename_reaches_a_closed_variant_unless_its_places_are_in_doubt(editor):
    child = editor.folder / "child.rules"
    text = 'extends "мой.rules"\namend deck event:\n    card trick, 0 copies'
    child.write_text(text, encoding="utf-8")
    changed = editor.rename(at("card tri‸ck"), "prank")
    assert changed["child.rules"] == ["card prank, 0 copies"] and len(changed["мой.rules"]) == 2
    child.write_text(text.replace("card", "ca\u200brd"), encoding="utf-8")
    with pytest.raises(JsonRpcException, match="First open"):
        editor.rename(at("card tri‸ck"), "prank")
    child.unlink()


@pytest.mark.parametrize(
    ("text", "name", "why"),
    [
        (at("card n‸ap"), "luck", "in use already"),
        (at("card n‸ap"), "two words", "cannot be a name"),
        (at("card n‸ap"), "if", "cannot be a name"),
        (at("card n‸ap") + "hint (nap", "doze", "First mend"),
        (at("skip m‸e"), "you", "not a name that a file of yours"),
        ('extends pig\nreplace die pips: 1..4\nshow "P" pi‸ps', "d", "comes from pig/base"),
    ],
)
def test_a_rename_that_would_break_something_is_refused(editor, text, name, why):
    with pytest.raises(JsonRpcException, match=why):
        editor.rename(text, name)


def test_the_outline_has_cards_and_questions(editor):
    def names(symbols):
        return [(s.name, names(s.children)) if s.children else s.name for s in symbols]

    assert names(editor.outline(CARDS)) == [
        "suit", "won", ("event", ["nap", ("trick", ["victim"])]), ("events", ["dare"]), "Laps",
        "A trick",
    ]  # fmt: skip


EFFECT = RULE + "on landing:\n        "


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("‸", "show kit", "card"),
        (RULE + "‸", "require", "may"),
        (RULE + "block ‸", "afterwards", "setup"),
        (RULE + "on ‸", "roll draw", "afterwards"),
        (RULE + "on draw ‸", "event", "pips"),
        (RULE + "on roll ‸", "pips", "event"),
        (EFFECT + "‸", "may choose skip swap give take finish say add", "card"),
        (EFFECT + "roll 2 of ‸", "pips", "event"),
        (EFFECT + "if event == ‸", "nap trick reach landings empty between places", "events"),
        (EFFECT + "me.won[‸", "clubs", "run"),
        (EFFECT + "choose who in others\n        skip ‸", "who", "victim"),
        (EFFECT + 'say "{me} has {‸} left"', "laps tile held", "skip"),
        (RULE + 'on turn: say "{me.‸', "laps won", "held"),
        (EFFECT + 'say "{me} and {{‸', "", "me laps"),
        ('show "L" count(landings(‸', "run", "mud"),
        ("amend deck event:\n    ‸", "card", "skip"),
        ("amend deck event:\n    card ‸", "nap trick", "clubs"),
        ('amend deck event:\n    card x "X": collect l‸', "luck coin", "victim"),
        ("var x: truth per ‸", "player suit", "clubs"),
        ("var x: list of ‸", "tile suit event kind", "clubs"),
        ("tile x coloured ‸", "brown gold", "mud"),
        ('example "E":\n    given:\n        only red ‸', "runner on", "mud coin"),
    ],
)
def test_completion_of_the_words_for_house_rules(editor, text, wanted, unwanted):
    offered = editor.completions(CARDS + text).keys()
    assert set(wanted.split()) <= offered and not set(unwanted.split()) & offered


def test_the_values_in_a_saying_have_their_own_colours(editor):
    assert editor.colours(HEAD + 'do d(): say "🐸 {me.laps + 1} {{me}}"')[4:] == [
        ("say", "keyword"), ('"🐸 {', "string"), ("me", "variable"), ("laps", "variable"),
        ("1", "number"), ('} {{me}}"', "string"),
    ]  # fmt: skip


def test_without_pygls_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = CliRunner().invoke(cli, ["lsp"])
    assert result.exit_code == 1 and "rulelang[lsp]" in result.stderr
