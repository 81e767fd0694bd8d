"""The order in which variables get their first values."""

from collections.abc import Iterator

from rulelang.analysis.dependencies import dependencies, read_by_moves
from rulelang.model.ruleset import Ruleset, Var


class CircularFirstValues(Exception):
    def __init__(self, circle: list[Var]) -> None:
        super().__init__()
        self.circle = circle
        """Each reads the next, and the last reads the first."""


def initialisation_order(ruleset: Ruleset) -> list[Var]:
    """As declared, but each after those that it reads. Raises `CircularFirstValues`."""
    places = {var.field: place for place, var in enumerate(ruleset.vars.values())}

    def needs(var: Var) -> Iterator[Var]:
        if not var.initial:
            return iter(())
        direct = dependencies(var.initial).reads - ({var.field} if reads_itself(var) else set())
        reads = direct | read_by_moves(ruleset, var.initial)
        needed = sorted(places.keys() & reads, key=places.__getitem__)
        return (ruleset.vars[field.name] for field in needed)

    done: dict[str, Var] = {}
    for root in ruleset.vars.values():
        # A stack of our own, since a chain of variables may be as long as a file.
        path = {} if root.name in done else {root.name: needs(root)}
        while path:
            name = next(reversed(path))
            needed = next((var for var in path[name] if var.name not in done), None)
            if needed is None:
                del path[name]
                done[name] = ruleset.vars[name]
            elif needed.name in path:
                names = list(path)
                circle = names[names.index(needed.name) :]
                raise CircularFirstValues([ruleset.vars[name] for name in circle])
            else:
                path[needed.name] = needs(needed)
    return list(done.values())


def reads_itself(var: Var) -> bool:
    """Whether one player's, piece's or tile's first value may be worked out from another's.

    That is no circle as such, and only play can tell which needs which.
    """
    reads = dependencies(var.initial).reads if var.initial else frozenset()
    return var.per.has_subject and var.is_single and var.field in reads
