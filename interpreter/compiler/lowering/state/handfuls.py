"""The ways in which several dice can fall, when their order does not count."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from rulelang import limits
from rulelang.diagnostics import error
from rulelang.model.ruleset import Die


def outcomes(die: Die, most: int, faces: Mapping[int, int]) -> dict[tuple[int, ...], int]:
    """The sorted faces of every number of dice up to `most`, each with its weight."""
    _check_size(die, most, faces)
    return {
        fall: _orders(fall) * prod(faces[face] for face in fall)
        for dice in range(most + 1)
        for fall in combinations_with_replacement(faces, dice)
    }


def _orders(fall: tuple[int, ...]) -> int:
    return factorial(len(fall)) // prod(map(factorial, Counter(fall).values()))


def _check_size(die: Die, most: int, faces: Mapping[int, int]) -> None:
    if most < 1:
        raise error("out-of-range", f"At least one `{die.name}` must be rolled at once.", die.span)
    # A die with one face counts as a coin, so that there cannot be any number of those either.
    sides, hint = max(sum(faces.values()), 2), "Roll fewer at once, or two handfuls in a row."
    if most > limits.FALLS.bit_length() or sides**most > limits.FALLS:
        message = f"These dice can fall in more than {limits.FALLS:,} ways, which is the limit."
        raise error("too-large", message, die.span, hint)
    if comb(len(faces) + most - 1, most) > limits.HANDFUL:
        message = f"These dice have more than {limits.HANDFUL:,} results, which is the limit."
        raise error("too-large", message, die.span, hint)
