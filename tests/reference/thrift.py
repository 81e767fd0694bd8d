"""Spares the reference some work, so that it can play the large bundled games."""

from reference.naive.position import RESERVE
from reference.naive.referee import Referee

from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE

SLOW_EXAMPLES = {"An empty board is nobody's": "go/base"}
"""Even so, these take many seconds, and are left to `make figures`."""


class ThriftyReferee(Referee):
    """If a game can tell that this is not the reference, the comparison fails."""

    def _movers(self, move, scope):
        """The first piece of the reserve stands for all of its kind, owner and face."""
        seen = set()
        for piece in super()._movers(move, scope):
            looks = self.read(KIND_OF_PIECE, piece), self.read(OWNER_OF_PIECE, piece)
            looks += self.printed[piece][:2]
            if self.position.places[piece] != RESERVE:
                yield piece
            elif looks not in seen:
                seen.add(looks)
                yield piece

    def _highest(self, aims, scores):
        """No number is less than 0, so `require least` looks no further once it has that."""
        found = []
        for score in scores:
            if not any(score) and not any(aim.most for aim in aims):
                return score
            found.append(score)
        return max(found)
