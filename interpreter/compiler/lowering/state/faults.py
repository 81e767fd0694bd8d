"""What a fault of the IR means, and where in the ruleset it lies."""

from collections.abc import Callable

from attrs import evolve, frozen

from rulelang.diagnostics import Diagnostic, Label, Source, Span

BORROWED = "*borrowed"
"""In a function that many rules call, this stands for the rule."""
ELSEWHERE = Span(Source("", ""), 0, 0)
"""There, it stands for the use of a `let`, or for the `while` around the call."""


@frozen
class CallSite:
    """One call of such a function. Nothing is recursive, so a slot of the function's own can hold
    the number of its latest use."""

    rule: str
    caller: Span | None
    while_loop: tuple[str, Span] | None
    outer: int
    """That slot of the function which calls, or 0."""


@frozen
class FaultSite:
    """`message` is given the value that was at fault."""

    code: str
    message: Callable[[int], str]
    span: Span | None
    rule: str = ""
    hint: str = ""
    caller: Span | None = None
    use: int = 0
    """The slot that tells whom it borrows from, or 0."""

    def at(self, use: CallSite) -> "FaultSite":
        """As if it had been written out there."""
        rule, span = use.rule if self.rule == BORROWED else self.rule, self.span
        if span is ELSEWHERE and use.while_loop:
            rule, span = use.while_loop
        caller = use.caller if self.caller is ELSEWHERE else self.caller
        return evolve(self, span=span, rule=rule, caller=caller, use=use.outer)

    def diagnostic(self, value: int) -> Diagnostic:
        where = f"In `{self.rule}`: " if self.rule else ""
        labels = (
            (Label(self.caller, "used here"),) if self.caller and self.caller != self.span else ()
        )
        return Diagnostic(self.code, where + self.message(value), self.span, self.hint, labels)
