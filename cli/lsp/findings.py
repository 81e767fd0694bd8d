"""The validator's diagnostics for one open file, as the editor wants them."""

import re

from lsprotocol import types as lsp

from rulelang.cli.lsp.documents import Document, Documents
from rulelang.diagnostics import Diagnostic, Label
from rulelang.interpreter.studies.validation import validate

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}


def findings(documents: Documents, uri: str) -> list[lsp.Diagnostic]:
    verdict = validate(documents.name(uri), shelf=documents.shelf, static=True, backend="python")
    return [_converted(problem, documents, documents.open[uri]) for problem in verdict.diagnostics]


def _converted(problem: Diagnostic, documents: Documents, document: Document) -> lsp.Diagnostic:
    """A fault in a parent is shown at the line that caused it, or else at `extends`."""
    places = [*([Label(problem.span, problem.message)] if problem.span else []), *problem.labels]
    own = next((p for p in places if documents.of(p.span.source) is document), None)
    is_elsewhere = problem.span and (own is None or own.span != problem.span)
    message = f"In {problem.span}: {problem.message}" if is_elsewhere else problem.message
    return lsp.Diagnostic(
        document.range(own.span) if own else _extends_line(document),
        "\n".join(part for part in (message, problem.hint, problem.details) if part),
        _SEVERITIES[problem.severity],
        problem.code,
        source="rulelang",
        related_information=[
            lsp.DiagnosticRelatedInformation(documents.location(place.span), place.text)
            for place in places
            if place is not own
        ],
    )


def _extends_line(document: Document) -> lsp.Range:
    lines = (n for n, line in enumerate(document.lines) if re.match(r"\s*extends\b", line))
    number = next(lines, 0)
    return lsp.Range(lsp.Position(number, 0), lsp.Position(number + 1, 0))
