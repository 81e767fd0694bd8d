"""Writes moves, and the clauses that judge them."""

from attrs import frozen

_MOVERS = """
    piece pawn  # 4
    piece pawn, rock  # 2
    piece in <[piece?]>  # 2
"""
_STEPS = """
    1
    2
    3
    4  # 0.5
    <small>  # 2
    1..3  # 2
    2..5  # 0.5
    (<small> + 0)..<small>
    <small>..(<small> + 2)
    <number> % 9  # 0.5
    <number?>  # risky 0.3
"""
_CLAUSES = {
    "block": "block MOVE if <truth> and <truth>",
    "leaving": "block leaving BY if <truth> and <truth>",
    "passing": "block passing BY if <truth>",
    "landing": """
        block landing BY if <truth>  # 3
        block landing BY if any(tile.pieces)
        carry to <tile> BY if <truth>  # 2
        carry to <tile> BY if holder(origin) == none;block landing BY if tile == <tile>
        carry to <tile> repeatedly BY if tile == <tile> and <truth>  # risky
        carry to tiles[index(tiles, tile) - 1] repeatedly BY if tile != tiles[0] and <truth>  # 0.5
    """,
    "heading": """
        carry <small> steps BY if <truth>  # 3
        carry <small> steps BY
        carry -1 steps BY if <truth>;carry <small> steps BY  # 2
        carry 1 steps repeatedly BY if tile != origin and <truth>  # 0.5
    """,
}


@frozen
class DraftMove:
    name: str
    head: str
    locals: dict[str, str]
    """What its rules see before it lands."""
    events: frozenset[str]

    def scope(self, outer, *, landed):
        scope = outer.naming(**self.locals)
        if landed and "heading" in self.events:
            scope = scope.naming(heading="direction")
        return scope.naming(tile="tile") if landed and "landing" in self.events else scope


class Moves:
    def __init__(self, things):
        self.things, self.writer, self.random = things, things.writer, things.random
        self.features = self.writer.features
        self.clauses = []
        self.rolls = []

    def _write(self, table, scope=None, depth=2):
        return self.writer.write(table, scope or self.things.scope, depth)

    def _move(self):
        writer, things, name = self.writer, self.things, self.writer.name("m")
        ways = {"choice": 1}
        if "piece" in self.features:
            ways |= {"stay": 1}
            if "tile" in self.features:
                ways |= {"place": 2, "leap": 3, "wind": 3}
                ways |= {"walk": 6} if "direction" in self.features else {}
        (way,) = self.random.choices(list(ways), list(ways.values()))
        lines, known, events = [], {}, {"block"}
        if way != "choice":
            movers = "piece pawn, rock from reserve" if way == "place" else self._write(_MOVERS)
            is_placed = way != "place" and not (
                movers.startswith("piece in") and way in "stay leap"
            )
            lines.append(movers)
            known = {"origin": "tile" if is_placed else "tile?", "piece": "piece"}
            known = known if "tile" in self.features else {"piece": "piece"}
            events |= {"leaving"} if is_placed and "tile" in self.features else set()
        for _ in range(self.random.choice((1, 1, 2) if way == "choice" else (0, 0, 0, 1))):
            choice, type = writer.name("c"), writer.type(lists=0, but=("piece",))
            among = "[small]" if "number" in type else f"[{type}]"
            among, type = writer.value(among, things.scope.naming(**known), 1), type.rstrip("?")
            if "stored" in self.features and type not in "truth direction" and writer.chance(0.6):
                lines.append(f"with {choice} among {self._few(among)}")
                known[choice] = f"[{type}]"
            else:
                lines.append(f"with {choice} in {among}")
                known[choice] = type
        if way == "wind" and writer.chance(0.2):
            lines.append("with avoid in neighbours(origin)")
            self.clauses.append(f"block passing by {name} if tile == avoid")
        lines += self._travel(way, things.scope.naming(**known), events)
        move = DraftMove(name, "\n    ".join(["", *lines]), known, frozenset(events))
        for _ in range(self.random.choice((0, 1, 1, 2, 3) if "landing" in events else (0, 0, 1))):
            self._judge(move)
        things.offer("truth", f"can({name})  # 0.7\ncan({name}, <player>)  # 0.7")
        if "ahead" in self.features:
            things.offer("truth", f"can({name})  # 3\ncan({name}, <player>)  # 3")
        if way != "choice":
            things.offer("truth", f"can({name}, <piece>)  # 2")
        if "landing" in events:
            things.offer("[tile]", f"landings({name}, <piece>)  # 4")
            things.offer("number", f"sum(count(landings({name}, p)) for p in pieces)  # 0.5")
        return move

    def _few(self, among):
        """A long list has more subsets than the reference has time for."""
        if "risky" in self.features and self.writer.chance(0.15):
            return f"[x for x in {among} for y in 1..13]"
        return f"{among} if count({among}) <= 4 else []"

    def _travel(self, way, scope, events):
        if way in ("choice", "stay"):
            return []
        events.add("landing")
        if way in ("place", "leap"):
            return [self._write("to <[tile?]>  # 4\nto <tile?>\nto tiles", scope)]
        events.add("passing")
        lines = [f"steps {self._write(_STEPS, scope, 1)}"]
        along = "along <[direction?]>  # 3\nalong <direction>\nalong directions  # grid"
        if way == "walk":
            events.add("heading")
            ends = self.random.choice(["block", "stop", "bounce"])
            return [*lines, self._write(along, scope, 1), f"overshoot {ends}"]
        if "direction" in self.features and self.writer.chance(0.4):
            lines.append(self._write(along, scope, 1))
            if self.writer.chance(0.5):
                return [*lines, self._write("path straight if <truth>", scope, 1)]
        return [*lines, f"path {self.random.choice(['winding', 'winding', 'free'])}"]

    def _judge(self, move):
        event = self.random.choice(sorted([*move.events, *move.events & {"landing", "heading"}]))
        scope = move.scope(self.things.scope, landed=event not in ("block", "leaving"))
        scope = scope.naming(tile="tile") if event == "leaving" else scope
        table = _CLAUSES[event].replace("MOVE", move.name).replace("BY", f"by {move.name}")
        self.clauses.append(self._write(table, scope, 2 - (event in ("block", "leaving"))))
