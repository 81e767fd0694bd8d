"""Solves `x = moves @ x + known`, for chances of moving by which play is sure to leave."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import eye_array
from scipy.sparse.linalg import spilu, splu

from rulelang.diagnostics import error
from rulelang.interpreter.studies.solving.graph import Array

_FACTORISED = 2_000
"""Factors fill up, so circles of more positions than this are solved by iteration."""
_RESIDUAL = 1e-14
_ITERATIONS = 500


def solve_linear(moves: Any, known: Array, widest: int, guess: Array | None = None) -> Array:
    """`widest` is the most unknowns that can all depend on each other."""
    if not moves.nnz or not known.any():
        return known
    system = eye_array(len(known), format="csr") - moves
    if min(widest, len(known)) <= _FACTORISED:
        exact: Array = splu(system.tocsc(), relax=1, panel_size=1).solve(known)
        return exact
    return _iterated(system, known, np.zeros(len(known)) if guess is None else guess)


def _iterated(system: Any, known: Array, found: Array) -> Array:
    """Corrects by the true residual until it is tiny, with a rough factorisation if that stalls."""
    rough, left = None, known - system @ found
    while (size := np.abs(left).max()) > _RESIDUAL * max(np.abs(found).max(), np.abs(known).max()):
        with np.errstate(all="ignore"):
            better = found + size * _bicgstab(system, left / size, rough or (lambda same: same))
            rest = known - system @ better
        if np.abs(rest).max() < size / 2:
            found, left = better, rest
        elif rough is None:
            rough = spilu(system.tocsc(), drop_tol=1e-12).solve
        else:
            message = "This game goes round in circles for too long to work out exact odds."
            raise error("too-large", message, None, "Estimate them with `simulate`.")
    return found


def _bicgstab(system: Any, left: Array, ease: Callable[[Array], Array]) -> Array:
    """Not SciPy's, whose threaded dot products make it 20 times slower on a busy machine."""

    def dot(a: Array, b: Array) -> Any:
        return np.einsum("i,i", a, b)

    # The usual shadow is the residual, which breaks down if that has only a few entries.
    shadow = np.random.default_rng(0).random(len(left)) - 0.5
    found, way, rho = np.zeros(len(left)), left, dot(shadow, left)
    for _ in range(_ITERATIONS):
        eased = ease(way)
        image = system @ eased
        alpha = rho / dot(shadow, image)
        found += alpha * eased
        left = left - alpha * image
        if not dot(left, left) > 1e-16:
            break
        eased = ease(left)
        second = system @ eased
        omega = dot(second, left) / dot(second, second)
        found += omega * eased
        left -= omega * second
        if not dot(left, left) > 1e-16:
            break
        rho, earlier = dot(shadow, left), rho
        way = left + rho / earlier * alpha / omega * (way - omega * image)
    return found
