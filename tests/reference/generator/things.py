"""Writes what is in the box, and the `let`s."""

from reference.generator.boards import COLOURS, write_board, write_track
from reference.generator.phrases import Vocabulary

_ITEMS = ("item coin", "item coin: 3", "item coin: 2 each", "item coin: count(seats)")
_FACES = {
    "small": ("1..2", "0..2", "1, 1, 3", "-1, 1..2", "1..count(seats)"),
    "truth": ("true, false, false",),
    "player": ("seats", "red, seats"),
    "tile": ("tiles",),
    "mood": ("mood, calm",),
    "item": ("key, coin",),
}


class Things:
    """Each declaration can use only those made before it, wherever it then stands in the file."""

    def __init__(self, writer, board):
        self.writer, self.random, self.board = writer, writer.random, board
        self.declarations = []
        self.scope = Vocabulary()
        self.marks = ["owner = red", "owner = blue", *["mud"] * ("mud" in writer.features)]
        self.dice = {}
        """How to roll or draw each, and its type."""
        self.featured = []
        """Tables of statements that would be too rare if they were only offered."""

    def declare(self, text, type="", table=""):
        self.declarations.append(text)
        if table:
            self.offer(type, table)

    def offer(self, type, table):
        self.scope = self.scope.offering(type, table)

    def feature(self, table):
        self.offer("statement", table)
        self.featured.append(table)

    def constants(self):
        features, random, tiles = self.writer.features, self.random, self.board.tiles
        self.declare("players 1..3 of " + ", ".join(COLOURS))
        if tiles:
            self.offer("tile", "\n".join(random.sample(tiles, min(len(tiles), 3))))
        if self.board.shape == "line":
            self.offer("[tile]", f"({tiles[-1]}..{tiles[0]})")
        if self.board.layouts:
            self.offer("layout", "\n".join(self.board.layouts))
        if "mud" in features:
            self.declare("tile floor, mud")
        if "mood" in features:
            self.declare("enum mood: calm, wild, sad", "mood", "calm\nwild\nsad")
            self.offer("[mood]", "mood")
        if "item" in features:
            self.declare(random.choice(_ITEMS), "item", "coin  # 3")
            self.declare(random.choice(_ITEMS).replace("coin", "key"), "item", "key")
        if "track" in features:
            self._tracks()
        if self.writer.chance(0.2):
            self.declare(f"option size in 0..3 = {random.randint(0, 3)}", "small", "size  # 3")
        if self.writer.chance(0.1):
            self.declare("option fast = count(seats) > 1", "truth", "fast  # 3")

    def _tracks(self):
        if self.writer.chance(0.6):
            self.declare(write_track(self.random, self.board, "way"), "direction", "way  # 4")
            self.offer("[tile]", "(way + [])\n((-way) + [])")
            return
        lacking = "risky" in self.writer.features and self.writer.chance(0.3)
        for colour in COLOURS[: 3 - lacking]:
            self.declare(write_track(self.random, self.board, f"route for {colour}"))
        self.offer("direction", "route  # 4\n<player>.route")
        self.offer("[tile]", "(route + [])\n(<player>.route + [])")

    def die(self):
        types = [type for type in _FACES if type in self.writer.features]
        type = "small" if self.writer.chance(0.7) else self.random.choice(types)
        name, faces = self.writer.name("d"), self.random.choice(_FACES[type])
        kind, verb, each = self.random.choice(
            [("die", "roll", "")] * 2 + [("deck", "draw", ""), ("deck", "draw", " each")]
        )
        shown = {"small": "number?", "truth": "truth"}.get(type, f"{type}?")
        self.declare(f"{kind} {name}: {faces}{each}", shown, f"{name}  # 4")
        self.offer("statement", f"{verb} {name}  # 4\nas <player>: {verb} {name}  # 3")
        if kind == "die" and "house" in self.writer.features:
            self.feature(
                f"{name} = <{type}>\n" + f"{name} = <number> * 30  # risky" * (type == "small")
            )
        self.dice[name] = verb, type

    def handful(self):
        name, count = self.writer.name("d"), self.random.randint(1, 3)
        type = "mood" if "mood" in self.writer.features and self.writer.chance(0.5) else "small"
        faces, shown = self.random.choice(_FACES[type]), f"[{type.replace('small', 'number')}]"
        self.declare(f"die {name}: {faces}, {count} at once", f"[{type}]", f"{name}  # 12")
        self.offer("number", f"count({name})  # 2")
        rolls = f"""
            roll {name}  # 2
            roll {name} keeping <{shown}>  # 3
            roll {name};roll {name} keeping [x for x in {name} if <truth>] + <{shown}>  # 3
            roll (<number> % {count + 1}) of {name}  # 3
            roll (<number?>) of {name}  # risky
        """
        self.feature(rolls)
        self.dice[name] = "roll", f"[{type}]"

    def let(self):
        writer, name = self.writer, self.writer.name("f")
        heading, call, scope = self.signature(name, self.random.randint(0, 2))
        type = writer.type(lists=0.3).replace("piece", "piece?").replace("??", "?")
        self.declare(f"let {heading} = {writer.value(type, scope, 2)}", type, f"{call}  # 8")

    def signature(self, name, count):
        """How a `let` or a `do` begins, how it is used, and the scope within it."""
        given = {self.writer.name("a"): self.writer.type(lists=0.35) for _ in range(count)}
        written = (
            f"{parameter}: {'list of ' * type.count('[')}{type.strip('[]?')}"
            for parameter, type in given.items()
        )
        holes = ", ".join(f"<{type}>" for type in given.values())
        heading, call = f"{name}({', '.join(written)})", f"{name}({holes})"
        return heading, call, self.scope.naming(**given)

    def board_and_pieces(self):
        random, has_pieces = self.random, "piece" in self.writer.features
        pieces = ["red pawn"] * 4 + ["blue pawn"] * 3 + ["green pawn", "rock", "rock"]
        standing = {}
        if self.board.tiles:
            text, standing = write_board(random, self.board, self.marks, pieces * has_pieces)
            self.declare(text)
        if has_pieces:
            most = max(standing.get(f"{colour} pawn", 0) for colour in COLOURS)
            pawns = f": {most + random.randint(0, 2)} each" * (not most or random.random() < 0.7)
            rocks = standing.get("rock", 0) + random.choice((0, 0, 1, 2))
            self.declare(f"piece pawn{pawns}\npiece rock: {rocks} shared")
