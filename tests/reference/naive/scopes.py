"""A scope is a dictionary of locals. It also holds `me`, and these, which no ruleset can name."""

from reference.naive.position import PlayError

from rulelang import limits
from rulelang.model.expressions import ME

LIFTED = "*lifted"
"""The pieces that are in no stack, since their moves are being judged."""
BLIND = "*blind"
"""There if nothing may look ahead."""
ROLLED = "*rolled"
"""The dice whose `on roll` rules are running."""
LANDING = "*landing"
"""There while `on landing` rules run."""
HALF_MADE = "*half made"
"""There within a `may`, a `choose` or a card that they lead to."""
FACE = "*face"
"""What an action's text says of the piece that moves, with its place in the order of actions."""
SITE = "*site"
"""Within the prelude, the place in the author's file that an error is to name."""


def afresh(scope, names=()):
    """The scope of a `let`, a `do`, a move or a rule, which sees none of the caller's locals."""
    kept = (ME, LIFTED, BLIND, ROLLED, LANDING, HALF_MADE, SITE)
    return {name: scope[name] for name in kept if name in scope} | dict(names)


def error(code, span, scope=None):
    return PlayError((code, (scope or {}).get(SITE, span)))


def used(value, span, scope):
    if value is None:
        raise error("none-used", span, scope)
    return value


def within_limit(number, span, scope):
    if abs(number) > limits.NUMBER:
        raise error("overflow", span, scope)
    return number
