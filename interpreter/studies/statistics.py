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


def rates_apart(hits: tuple[int, int], counts: tuple[int, int]) -> float:
    """By how many standard errors two shares differ."""
    pooled = sum(hits) / sum(counts)
    noise = sqrt(pooled * (1 - pooled) * (1 / counts[0] + 1 / counts[1]))
    return abs(hits[0] / counts[0] - hits[1] / counts[1]) / noise if noise else 0.0


def means_apart(a: Mean, b: Mean) -> float:
    """By how many standard errors two means differ. A few games prove nothing."""
    if min(a.count, b.count) < 10 or a.mean == b.mean:
        return 0.0
    noise = sqrt(a.variance + b.variance)
    return abs(a.mean - b.mean) / noise if noise else inf


def threshold(comparisons: int) -> float:
    """The standard errors that noise exceeds in any of so many comparisons only 1 time in 20."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * comparisons))
