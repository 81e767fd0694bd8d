"""Confidence intervals, and whether two figures differ by more than noise."""

from math import inf, sqrt
from statistics import NormalDist

from attrs import frozen

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@frozen
class Rate:
    rate: float
    low: float
    high: float


@frozen
class Mean:
    mean: float
    deviation: float
    count: int

    @property
    def variance(self) -> float:
        """Of the mean itself."""
        return self.deviation**2 / self.count

    @property
    def margin(self) -> float:
        return _Z * sqrt(self.variance)


@frozen
class Gap:
    a: float
    b: float
    errors: float
    """By how many standard errors they differ, which grows with the games."""
    size: float
    """By how many standard deviations of the games of both together, from 0 to 2."""


def rate(hits: float, count: int) -> Rate:
    """With Wilson's interval, which stays honest near 0 and 1."""
    share, weight = hits / count, _Z**2 / count
    middle = (share + weight / 2) / (1 + weight)
    margin = _Z * sqrt(share * (1 - share) / count + weight / (4 * count)) / (1 + weight)
    return Rate(share, min(max(middle - margin, 0.0), share), max(min(middle + margin, 1.0), share))


def mean(total: int, squares: int, count: int) -> Mean | None:
    if not count:
        return None
    return Mean(
        total / count, sqrt((count * squares - total**2) / (count * max(count - 1, 1))), count
    )


def rates_apart(hits: tuple[int, int], counts: tuple[int, int]) -> Gap:
    a, b = hits[0] / counts[0], hits[1] / counts[1]
    pooled = sum(hits) / sum(counts)
    noise = sqrt(pooled * (1 - pooled) * (1 / counts[0] + 1 / counts[1]))
    return Gap(a, b, abs(a - b) / noise if noise else 0.0, _size(a - b, a * (1 - a), b * (1 - b)))


def means_apart(a: Mean, b: Mean) -> Gap:
    """A few games prove nothing."""
    noise, apart = sqrt(a.variance + b.variance), abs(a.mean - b.mean)
    errors = 0.0 if min(a.count, b.count) < 10 or not apart else apart / noise if noise else inf
    return Gap(a.mean, b.mean, errors, _size(apart, a.deviation**2, b.deviation**2))


def _size(apart: float, first: float, second: float) -> float:
    """The variances are each side's own. Together they scatter by their distance too."""
    return abs(apart) / sqrt((first + second) / 2 + apart**2 / 4) if apart else 0.0


def threshold(comparisons: int) -> float:
    """The standard errors that noise exceeds in any of so many comparisons only 1 time in 20."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * comparisons))
