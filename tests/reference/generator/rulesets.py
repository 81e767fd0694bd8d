"""Writes the moves and rules, and puts a whole ruleset together."""

from textwrap import indent

from attrs import frozen
from hypothesis import strategies
from reference.generator import alike
from reference.generator.boards import choose_board
from reference.generator.forms import COLLECTING, PUSHING
from reference.generator.phrases import Writer
from reference.generator.things import Things

_ODDS = {"piece": 0.92, "item": 0.3, "mood": 0.15, "risky": 0.25}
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
_ANY_MOVE = """
    block landing if <truth> and <truth>
    block leaving if <truth> and <truth>  # risky
    carry to <tile> if <truth>
"""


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


def rulesets():
    """Hypothesis makes every choice, and so can shrink. `ruleset` alone is far quicker."""
    return strategies.randoms(use_true_random=False).map(ruleset)


def ruleset(random):
    board = choose_board(random)
    features = {"number", "truth", "player", *board.features}
    features |= {feature for feature, odds in _ODDS.items() if random.random() < odds}
    if board.tiles:
        features |= {"mud"} if random.random() < 0.6 else set()
        features |= {"track"} if random.random() < (0.25 if board.cells else 0.8) else set()
        features |= {"direction"} if features & {"track", "grid"} else set()
        features |= {"alike"} if "piece" in features and random.random() < 0.25 else set()
    return _Rules(Things(Writer(random, features), board)).text()


class _Rules:
    def __init__(self, things):
        self.things, self.writer, self.random = things, things.writer, things.random
        self.features = self.writer.features
        self.clauses = []
        self.rolls = []

    def text(self):
        things, random = self.things, self.random
        things.constants()
        things.declare("move wait")
        # One rule that tells pieces apart would hide another, so such games are mostly bare.
        if "alike" in self.features and self.writer.chance(0.7):
            things.log()
            self.clauses.append("on turn: play hop")
        else:
            self._game()
        if "alike" in self.features:
            self._probe()
        things.board_and_pieces()
        self._watchers()
        random.shuffle(self.clauses)
        rules = [
            f'rule r{n} "R.":\n' * (not n or self.writer.chance(0.8)) + indent(clause, "    ")
            for n, clause in enumerate(self.clauses)
        ]
        random.shuffle(things.declarations)
        return "\n".join([*things.declarations, *rules, ""])

    def _game(self):
        things, random = self.things, self.random
        makers = [things.variable, things.let, things.die]
        for make in random.choices(makers, [4, 2, 2], k=random.randint(1, 4)):
            make()
        things.log()
        self._roll_first()
        plain = things.scope
        moves = [self._move() for _ in range(random.choice((1, 1, 2, 2, 3)))]
        if any("landing" in move.events for move in moves) and self.writer.chance(0.2):
            scope = plain.naming(piece="piece", origin="tile?", tile="tile")
            self.clauses.append(self._write(_ANY_MOVE, scope))
        if self.writer.chance(0.15):
            random.choice([things.let, lambda: things.variable("truth")])()
        self._effects(moves)

    def _write(self, table, scope=None, depth=2):
        return self.writer.write(table, scope or self.things.scope, depth)

    def _roll_first(self):
        """A die that is rolled as each turn begins always shows something."""
        for name, (verb, type) in self.things.dice.items():
            if self.writer.chance(0.5):
                self.rolls.append(f"{verb} {name}")
                self.things.offer(type, f"{name}  # 8")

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
            lines.append(f"with {choice} in {writer.value(among, things.scope.naming(**known), 1)}")
            known[choice] = type.rstrip("?")
        if way == "wind" and writer.chance(0.2):
            lines.append("with avoid in neighbours(origin)")
            self.clauses.append(f"block passing by {name} if tile == avoid")
        lines += self._travel(way, things.scope.naming(**known), events)
        move = DraftMove(name, "\n    ".join(["", *lines]), known, frozenset(events))
        for _ in range(self.random.choice((0, 1, 1, 2, 3) if "landing" in events else (0, 0, 1))):
            self._judge(move)
        things.offer("truth", f"can({name})  # 0.7\ncan({name}, <player>)  # 0.7")
        return move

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
        return [*lines, f"path {self.random.choice(['winding', 'winding', 'free'])}"]

    def _judge(self, move):
        event = self.random.choice(sorted([*move.events, *move.events & {"landing", "heading"}]))
        scope = move.scope(self.things.scope, landed=event not in ("block", "leaving"))
        scope = scope.naming(tile="tile") if event == "leaving" else scope
        table = _CLAUSES[event].replace("MOVE", move.name).replace("BY", f"by {move.name}")
        self.clauses.append(self._write(table, scope, 2 - (event in ("block", "leaving"))))

    def _effects(self, moves):
        """Each of these can set off only those that come before it."""
        writer, things = self.writer, self.things
        if any("landing" in move.events for move in moves) and writer.chance(0.15):
            self._on("landing", things.scope.naming(piece="piece", tile="tile"))
        extras = [self._collecting, self._pushing] + [self._procedure] * writer.chance(0.4)
        self.random.shuffle(extras)
        main = []
        for move in moves:
            for _ in range(self.random.randint(0, len(extras))):
                extras.pop()()
            beside = moves[-1].name if move is not moves[-1] and writer.chance(0.2) else ""
            self._carry_out(move, beside)
            if not beside and (move is moves[-1] or writer.chance(0.7)):
                main.append(move.name)
            things.offer("statement", f"play {move.name}  # 3\nplay {move.name};else:<block>")
        for extra in extras:
            extra()
        self._turn(" or ".join(main))

    def _on(self, event, scope, first=()):
        head = self._write(f"on {event}:  # 3\non {event} if <truth>:", scope, 1)
        block = self._block(scope)
        self.clauses.append("\n    ".join([head, *first]) + block)

    def _block(self, scope):
        return self.writer.value("block", scope, self.random.choice((1, 2, 2, 3)))

    def _collecting(self):
        if "item" in self.features and self.writer.chance(0.4):
            self._on("collect", self.things.scope.naming(item="item", amount="number"))
        self.things.offer("statement", COLLECTING)

    def _pushing(self):
        if {"piece", "tile"} <= self.features and self.writer.chance(0.12):
            self._on("push", self.things.scope.naming(origin="tile?", tile="tile?", piece="piece"))
            self.things.offer("statement", PUSHING)
        self.things.offer("statement", PUSHING)

    def _procedure(self):
        things, name = self.things, self.writer.name("p")
        heading, call, scope = things.signature(name, self.random.randint(0, 2))
        things.declare(f"do {heading}:{self._block(scope)}")
        if self.writer.chance(0.5):
            self._on(name, scope, ["play wait"] * self.writer.chance(0.5))
        things.offer("statement", f"do {call}  # 15")

    def _carry_out(self, move, beside):
        scope, text = move.scope(self.things.scope, landed=True), move.head
        events = ["do", move.name]
        events += [f"landing by {move.name}"] * 2 * ("landing" in move.events)
        events += [f"passing by {move.name}"] * 2 * ("heading" in move.events)
        for event in dict.fromkeys(self.random.choices(events, k=self.random.choice((1, 1, 2)))):
            if event == "do":
                text += indent(f"\ndo:{self._block(scope)}", "    ")
            else:
                self._on(event, scope)
        self.things.declare(f"move {move.name}{f' beside {beside}' * bool(beside)}:{text}")

    def _turn(self, moves):
        moves += " or hop" * ("alike" in self.features)
        play = self._write(f"""
            play {moves};else: play wait  # 5
            play {moves} or wait  # 2
            play {moves}  # 2
            <statement>;play {moves} or wait  # 2
            for <in U>:;    play {moves}<block>;play wait
            if <truth>: play {moves} or wait;else:<block>
            while log % 3 != 0:;    log -= 1;    play {moves};play {moves} or wait
        """)
        self.clauses.append("on turn:\n" + indent("\n".join([*self.rolls, play]), "    "))
        if self.writer.chance(0.25):
            self._on("turn end", self.things.scope)
        if self.writer.chance(0.2):
            self._on("setup", self.things.scope, self.rolls)

    def _probe(self):
        scope = self.things.scope
        for type, table in alike.FORMS.items():
            scope = scope.offering(type, table)
        self.things.declare(alike.DECLARATIONS)
        self.clauses.append(self._write(alike.PROBES, scope, self.random.randint(1, 3)))

    def _watchers(self):
        """An error in these ends no game, so they can be full of errors that compete."""
        scope = self.things.scope
        if self.writer.chance(0.5):
            self.features.add("risky")
            self.writer.carelessness = 0.4
        if self.writer.chance(0.7):
            self.things.declare(self._write("hint <number>", scope, 3))
        if self.writer.chance(0.25):
            self.things.declare(self._write('always sound "A.":;    <truth>;    <truth>', scope))
