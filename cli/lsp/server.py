"""Answers an editor's requests."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from rulelang.cli.lsp.documents import Document, Documents
from rulelang.cli.lsp.findings import findings
from rulelang.cli.lsp.relatives import relatives
from rulelang.cli.watching import POLL_SECONDS
from rulelang.diagnostics import RulesetError, Span
from rulelang.editing.colours import COLOURS, colours
from rulelang.editing.completion import completions
from rulelang.editing.contents import Heading, contents
from rulelang.editing.index import Index, Meaning
from rulelang.editing.references import CannotRename, references, renamed, require_own

_PAUSE = 0.15
"""Seconds without typing, after which the open files are checked."""
_MOST_LINES = 25
_KINDS = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "event": lsp.CompletionItemKind.Event,
    "file": lsp.CompletionItemKind.Module,
    **dict.fromkeys(("field", "face"), lsp.CompletionItemKind.Field),
    **dict.fromkeys(("rule", "always"), lsp.CompletionItemKind.Class),
    **dict.fromkeys(("let", "call"), lsp.CompletionItemKind.Function),
    **dict.fromkeys(("move", "procedure"), lsp.CompletionItemKind.Method),
}
_SYMBOLS = {
    "example": lsp.SymbolKind.Event,
    **dict.fromkeys(("rule", "always"), lsp.SymbolKind.Class),
    **dict.fromkeys(("move", "procedure"), lsp.SymbolKind.Method),
    **dict.fromkeys(("enum", "deck"), lsp.SymbolKind.Enum),
    **dict.fromkeys(("card", "layout", "item"), lsp.SymbolKind.EnumMember),
}
_Cursor = (
    lsp.HoverParams | lsp.DefinitionParams | lsp.ReferenceParams | lsp.PrepareRenameParams
    | lsp.RenameParams
)  # fmt: skip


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

    def meaning(self, params: _Cursor) -> tuple[Documents, Span, Meaning] | None:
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


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def uses(params: lsp.ReferenceParams) -> list[lsp.Location]:
    if not (found := server.meaning(params)):
        return []
    documents, span, meaning = found
    spans = references(relatives(documents, span, meaning.name), meaning)
    is_whole = params.context.include_declaration
    return [documents.location(s) for s in spans if is_whole or s != meaning.origin]


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range | None:
    if not (found := server.meaning(params)):
        return None
    documents, span, meaning = found
    with _refusing():
        require_own(meaning)
    return documents.location(span).range


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    if not (found := server.meaning(params)):
        return None
    documents, span, meaning = found
    changes: dict[str, list[lsp.TextEdit]] = {}
    with _refusing():
        for word in renamed(relatives(documents, span, meaning.name), meaning, params.new_name):
            if not documents.is_exact(word.source):
                raise CannotRename(f"First open {word.source.name}, which uses this name too.")
            place = documents.location(word)
            changes.setdefault(place.uri, []).append(lsp.TextEdit(place.range, params.new_name))
    return lsp.WorkspaceEdit(changes)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except CannotRename as refusal:
        raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed.value) from None


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    uri = params.text_document.uri
    documents, index = server.index(uri)
    return [_symbol(h, documents.open[uri]) for h in contents(index.file)] if index else []


def _symbol(heading: Heading, document: Document) -> lsp.DocumentSymbol:
    return lsp.DocumentSymbol(
        heading.name,
        _SYMBOLS.get(heading.kind, lsp.SymbolKind.Variable),
        document.range(heading.extent),
        document.range(heading.span),
        heading.sentence or None,
        children=[_symbol(inner, document) for inner in heading.inner],
    )


@server.feature(
    lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "@", "/", "{"])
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
