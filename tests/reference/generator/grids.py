"""Writes games on a grid whose moves are all regular, so that the state keeps bit sets."""

from textwrap import indent

from reference.generator import grid_forms as tables
from reference.generator.moves import DraftMove
from reference.generator.phrases import Writer
from reference.generator.things import Things

_SMALL = ((1, 1), (1, 5), (6, 1), (2, 3), *[(3, 3), (4, 3), (4, 4), (5, 4)] * 4)
_LARGE = ((9, 7), (8, 8), (8, 8), (13, 5), (16, 8), (19, 19))
"""About the ends of a word of 64 bits."""
_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "white", "black")
_ALWAYS = {"number", "truth", "player", "tile", "piece", "direction", "grid", "mud", "connected"}
_ODDS = {"risky": 0.15, "layout": 0.2}
_STATE = """players 1..8
tile floor, mud
move stir
var log: 0..30
var phase: 0..2
var last: tile = tiles[-1]
var moved: piece
var height: 0..2 per tile = tile.file % 3
var age: 0..2 per piece
"""
_TRACE = """on landing:
    log = (log * 2 + tile.file + tile.rank) % 31
    phase = log % 3
    last = tile
    moved = piece"""
_STIRRING = """on stir:
    log = (log * 3 + 7) % 31
    phase = log % 3
    last = tiles[log * 5 % count(tiles)]
    if empty(last) and any(pieces): put pieces[log % count(pieces)] on last"""
"""Generated rules often leave no other move, and the position must still change."""


def grid_ruleset(random):
    return GridRules(random).text()


class GridRules:
    def __init__(self, random):
        self.random = random
        self.features = _ALWAYS | {name for name, odds in _ODDS.items() if random.random() < odds}
        self.features.add(random.choice(["squares", "squares", "hexes"]))
        self.writer = Writer(random, self.features, tables.GRID_FORMS)
        self.things = Things(self.writer, None)
        self.clauses = [_TRACE, _STIRRING]

    def text(self):
        things, random = self.things, self.random
        self._board()
        for _ in range(random.randint(0, 2)):
            things.let()
        moves = [self._move() for _ in range(random.choice((1, 2, 3, 3)))]
        for n, move in enumerate(moves):
            if n and self.writer.chance(0.5):
                table = tables.ASKING.replace("OTHER", random.choice(moves[:n]).name)
                self.clauses.append(self._write(table.replace("MOVE", move.name), depth=0))
            if self.writer.chance(0.6):
                block = self.writer.value("block", move.scope(things.scope, landed=True), 2)
                self.clauses.append(f"on landing by {move.name}:{block}")
        names = " or ".join(move.name for move in random.sample(moves, len(moves)))
        ending = random.choice(["\n    else: play stir"] * 2 + [" or stir"])
        self.clauses.append(f"on turn:\n    play {names}{ending}")
        things.declare(self._write("hint <^number> + count(<truth> for <in tile>)"))
        for label in "ABCD":
            things.declare(f'show "{label}" {self._write(tables.QUESTIONS)}')
        rules = (f'rule r{n} "R.":\n' + indent(c, "    ") for n, c in enumerate(self.clauses))
        return "\n".join([_STATE, *things.declarations, *rules, ""])

    def _write(self, table, scope=None, depth=None):
        depth = self.random.choice((0, 0, 1, 1, 2)) if depth is None else depth
        scope, writer = scope or self.things.scope, self.writer
        wanted = writer.value("truth", scope.naming(t="tile"), depth + 1) * ("WANTED" in table)
        return writer.write(table, scope, depth).replace("WANTED", wanted)

    def _board(self):
        random, things, chance = self.random, self.things, self.writer.chance
        width, height = random.choice(_LARGE if chance(0.2) else _SMALL)
        if width * height <= 12:
            self.features.add("few")
            self.writer.tables = random.choice([tables.GRID_FORMS, tables.WITH_ALL_FORMS])
        is_hexes, gaps = "hexes" in self.features, random.choice((0, 0, 0.15))
        cells = [[not (x or y) or not chance(gaps) for x in range(width)] for y in range(height)]
        if width == height and not (is_hexes or gaps):
            self.features.add("round")
        owners = ["red"] * 3 + ["blue"] * 3 + random.sample(_COLOURS, 2)
        legend = [f"{owner} {random.choice(['pawn', 'pawn', 'king'])}" for owner in owners]
        legend += [random.choice(["rock", "red pawn"]), random.choice(["blue pawn", "2 red pawn"])]
        crowd = min(0.5, 14 / (width * height))

        def cell(*, with_pieces):
            if with_pieces and chance(crowd):
                return str(random.randrange(len(legend)))
            return random.choice("...mo")

        lines = ["legend:", '    "m" mud', '    "o" owner = red']
        lines += [f'    "{key}" {entry}' for key, entry in enumerate(legend)]
        heads = ["layout day:", "layout night:"] if "layout" in self.features else ["map:"]
        for head in heads:
            lines.append(head)
            for y, row in enumerate(cells):
                drawn = (cell(with_pieces=head is heads[0]) if is_tile else "-" for is_tile in row)
                lines.append(f"    | {' ' * y * is_hexes}{' '.join(drawn)}")
        things.declare(f"board {'hexes' if is_hexes else 'squares'}:")
        things.declare(indent("\n".join(lines), "    "))
        standing = "".join(lines[len(legend) + 3 :])
        for kind, whose in (("pawn", "each"), ("king", "each"), ("rock", "shared")):
            count = sum(
                standing.count(str(key)) * (1 + entry.startswith("2"))
                for key, entry in enumerate(legend)
                if entry.endswith(kind)
            )
            things.declare(f"piece {kind}: {count + random.choice((1, 1, 3, 3, 12))} {whose}")
        if "layout" in self.features:
            things.offer("layout", "day\nnight")
        if width > 1 and not (is_hexes or gaps) and chance(0.3):
            things.declare("track way: @a1, @b1, loop", "direction", "way")

    def _move(self):
        random, things, name = self.random, self.things, self.writer.name("m")
        way = random.choice([tables.PLACING, tables.LEAPING, tables.WALKING, tables.WALKING])
        kinds = random.choice(
            ["pawn", "pawn, king", "pawn, king", "king, pawn, rock", "pawn, rock"]
        )
        is_placed = way is tables.PLACING
        lines = [f"piece {kinds}{' from reserve' * is_placed}"]
        known = {} if is_placed else {"piece": "piece", "origin": "tile"}
        known |= (
            {"piece": "piece", "origin": "tile?"} if is_placed and self.writer.chance(0.15) else {}
        )
        while self.writer.chance(0.05 if is_placed else 0.2):
            choice, (type, among) = self.writer.name("c"), random.choice([*tables.CHOICES.items()])
            lines.append(
                f"with {choice} in {self._write(f'<{among}>', things.scope.naming(**known), 0)}"
            )
            known[choice] = type
        events = {"block", "landing", *["leaving"] * (not is_placed)}
        lines.append(self._write(way, things.scope.naming(**known)))
        if way is tables.WALKING:
            lines.append(self._write(tables.ALONG, things.scope.naming(**known)))
            events |= {"passing", "heading"}
        things.declare("\n    ".join([f"move {name}:", *lines]))
        move = DraftMove(name, "", known, frozenset(events))
        self._judge(move)
        return move

    def _judge(self, move):
        chance, outer = self.writer.chance, self.things.scope
        if chance(0.6):
            self.clauses.append(f"block landing by {move.name} if not empty(tile)")
        if "passing" in move.events and chance(0.3):
            self.clauses.append(f"on passing by {move.name}: log = (log + tile.rank) % 31")
        triggers = [*sorted(move.events - {"heading"}), "landing", "afterwards"]
        for trigger in self.random.choices(triggers, k=self.random.choice((0, 1, 1, 2, 3))):
            scope = move.scope(outer, landed=trigger not in ("block", "leaving"))
            scope = scope.naming(tile="tile") if trigger == "leaving" else scope
            self.clauses.append(
                self._write(tables.BLOCKS[trigger].replace("MOVE", move.name), scope)
            )
