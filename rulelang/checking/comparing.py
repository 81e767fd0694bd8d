"""Says `==` between two lists in words that the model has already."""

from rulelang.diagnostics import Span
from rulelang.model import expressions as e
from rulelang.model.builtins import Reducer
from rulelang.model.expressions import Expression
from rulelang.model.types import NUMBER, TRUTH, list_of


def same_elements(span: Span, left: Expression, right: Expression) -> Expression:
    """As if by a `let` of two lists, so that each is worked out once, and whole."""
    a, b = (e.Local(left.type, span, name) for name in "ab")
    place, one = e.Local(NUMBER, span, "place"), e.Constant(NUMBER, span, 1)

    def length(items: Expression) -> Expression:
        # `count` alone would leave out the truths that are false.
        ones = e.Comprehension(list_of(NUMBER), span, (e.ForClause("each", span, items),), one)
        return e.Reduction(NUMBER, span, Reducer.COUNT, ones)

    last = e.Arithmetic(NUMBER, span, length(a), (e.Operation("-", one, span),))
    places = e.NumberRange(list_of(NUMBER), span, e.Constant(NUMBER, span, 0), last)
    same = e.Equal(TRUTH, span, *(e.Subscript(a.type.innermost, span, x, place) for x in (a, b)))
    each = e.Comprehension(list_of(TRUTH), span, (e.ForClause(place.name, span, places),), same)
    tests = e.Equal(TRUTH, span, length(a), length(b)), e.Reduction(TRUTH, span, Reducer.ALL, each)
    parameters = (a.name, a.type), (b.name, b.type)
    let = e.Let("==", parameters, e.Logic(TRUTH, span, "and", tests), in_prelude=True)
    return e.LetCall(TRUTH, span, let, (left, right))
