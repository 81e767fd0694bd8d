"""Random numbers as a pure function of a seed and a counter, the same on every back end."""

GAMMA = 0x9E3779B97F4A7C15
ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))
_MASK = 2**64 - 1


def mix(seed: int, counter: int) -> int:
    """The top 63 bits of output number `counter` of splitmix64."""
    bits = (seed + (counter + 1) * GAMMA) & _MASK
    for shift, factor in ROUNDS:
        bits = ((bits ^ (bits >> shift)) * factor) & _MASK
    return bits >> 1


def below(random: int, count: int) -> int:
    """From the result of `mix`, a number from 0 to `count` - 1."""
    return ((random >> 32) * count) >> 31
