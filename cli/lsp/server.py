"""Answers an editor's requests."""

import asyncio
import re
from importlib.metadata import version

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from rulelang.cli.lsp.documents import Documents
from rulelang.cli.lsp.findings import findings
from rulelang.cli.watching import POLL_SECONDS
from rulelang.diagnostics import RulesetError, Span
from rulelang.editing.colours import COLOURS, colours
from rulelang.editing.completion import completions
from rulelang.editing.index import Index, Meaning

_PAUSE = 0.15
"""Seconds without typing, after which the open files are checked."""
_MOST_LINES = 25
_KINDS = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "event": lsp.CompletionItemKind.Event,
    "file": lsp.CompletionItemKind.Module,
    "field": lsp.CompletionItemKind.Field,
    **dict.fromkeys(("rule", "always"), lsp.CompletionItemKind.Class),
    **dict.fromkeys(("let", "call"), lsp.CompletionItemKind.Function),
    **dict.fromkeys(("move", "procedure"), lsp.CompletionItemKind.Method),
}


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("rulelang", version("rulelang"), lsp.TextDocumentSyncKind.Full)
        self._checking: asyncio.Task[None] | None = None
        self.is_shut_down = False
        self.status = 0

    def index(self, uri: str) -> tuple[Documents, Index | None]:
        documents = Documents(self.workspace)
        try:
            is_open = uri in documents.open
            return documents, Index(documents.name(uri), documents.shelf) if is_open else None
        except RulesetError:
            return documents, None

    def meaning(
        self, params: lsp.HoverParams | lsp.DefinitionParams
    ) -> tuple[Documents, Span, Meaning] | None:
        uri = params.text_document.uri
        documents, index = self.index(uri)
        found = index.at(documents.open[uri].offset(params.position)) if index else None
        return (documents, *found) if found else None

    def publish(self, uri: str, found: list[lsp.Diagnostic]) -> None:
        edition = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found, edition))

    def check_soon(self, first: str = "") -> None:
        """Every open file is checked, since any of them may extend the one that changed."""
        self.stop_checking()
        self._checking = asyncio.create_task(self._keep_checked(first))

    def stop_checking(self) -> None:
        if self._checking:
            self._checking.cancel()

    async def _keep_checked(self, first: str) -> None:
        """It polls the disk, since not every editor watches files, nor any outside its folder."""
        await asyncio.sleep(_PAUSE)
        while (documents := Documents(self.workspace)).open:
            for uri in sorted(documents.open, key=lambda uri: uri != first):
                self.publish(uri, await asyncio.to_thread(findings, documents, uri))
            while not documents.shelf.has_changed():
                await asyncio.sleep(POLL_SECONDS)


server = Server()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def edited(params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    if uri not in Documents(server.workspace).open:
        server.publish(uri, [])
    server.check_soon(uri)


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
    server.check_soon()


@server.feature(lsp.SHUTDOWN)
def shut_down(params: None) -> None:
    server.stop_checking()
    server.is_shut_down = True


@server.feature(lsp.EXIT)
def leave(params: None) -> None:
    """The protocol asks for status 1 if there was no `shutdown`, and pygls drops its own."""
    server.status = 0 if server.is_shut_down else 1


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    if found := server.meaning(params):
        documents, span, meaning = found
        if text := _documentation(meaning):
            return lsp.Hover(text, documents.location(span).range)
    return None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    if found := server.meaning(params):
        documents, _, meaning = found
        return documents.location(meaning.declared) if meaning.declared else None
    return None


@server.feature(
    lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "@", "/"])
)
def complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    documents, index = server.index(params.text_document.uri)
    if index is None:
        return []
    document = documents.open[params.text_document.uri]
    typed, meanings = completions(index, document.offset(params.position))
    replaced = document.range(typed)
    return [
        lsp.CompletionItem(
            meaning.name,
            kind=_KINDS.get(meaning.kind, lsp.CompletionItemKind.Variable),
            detail=meaning.entry.kind if meaning.entry else None,
            documentation=_documentation(meaning),
            text_edit=lsp.TextEdit(replaced, meaning.name),
        )
        for meaning in meanings
    ]


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(COLOURS, []))
def semantic_tokens(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    documents, index = server.index(params.text_document.uri)
    data: list[int] = []
    last = lsp.Position(0, 0)
    for span, colour in colours(index) if index else ():
        place = documents.open[params.text_document.uri].range(span)
        start, down = place.start, place.start.line - last.line
        across = start.character - (0 if down else last.character)
        data += [down, across, place.end.character - start.character, COLOURS.index(colour), 0]
        last = start
    return lsp.SemanticTokens(data)


def _documentation(meaning: Meaning) -> lsp.MarkupContent | None:
    text = meaning.about
    if entry := meaning.entry:
        lines = "\n".join(span.text for span in entry.sources).split("\n")
        source = "\n".join(lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "…"])
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
        said = [_plain(str(sentence)) for sentence in entry.sentences]
        origin = _plain(f"From {', '.join(entry.origins)}")
        text = "\n\n".join([*said, f"{fence}rules\n{source}\n{fence}", origin])
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, text) if text else None


def _plain(text: str) -> str:
    """A ruleset's text is never read as Markdown."""
    return re.sub(r"([\\`*_\[\]<>#&~|])", r"\\\1", text)
