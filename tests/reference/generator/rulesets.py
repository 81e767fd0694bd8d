"""Writes the rules that have effects, and puts a whole ruleset together."""

from textwrap import indent

from hypothesis import strategies
from reference.generator import ahead, alike
from reference.generator.boards import choose_board
from reference.generator.forms import COLLECTING, HOUSE, PUSHING, TALK
from reference.generator.moves import Moves
from reference.generator.phrases import Writer
from reference.generator.variables import Variables

_ODDS = {
    "piece": 0.92, "item": 0.3, "mood": 0.15, "risky": 0.25, "house": 0.4, "stored": 0.35,
    "talk": 0.15, "ahead": 0.35,
}  # fmt: skip
_ANY_MOVE = """
    block landing if <truth> and <truth>
    block leaving if <truth> and <truth>  # risky
    carry to <tile> if <truth>
"""


def rulesets():
    """Hypothesis makes every choice, and so can shrink. `ruleset` alone is far quicker."""
    return strategies.randoms(use_true_random=False).map(ruleset)


def ruleset(random):
    board = choose_board(random)
    features = {"number", "truth", "player", *board.features}
    features |= {feature for feature, odds in _ODDS.items() if random.random() < odds}
    features |= {"item"} if "house" in features and random.random() < 0.3 else set()
    if board.tiles:
        features |= {"mud"} if random.random() < 0.6 else set()
        features |= {"track"} if random.random() < (0.25 if board.cells else 0.8) else set()
        features |= {"direction"} if features & {"track", "grid"} else set()
        features |= {"alike"} if "piece" in features and random.random() < 0.25 else set()
    return Rules(Variables(Writer(random, features), board)).text()


class Rules(Moves):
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
        if {"piece", "tile"} <= self.features and self.writer.chance(0.1):
            self._example()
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
        makers = random.choices(makers, [4, 2, 2], k=random.randint(1, 4))
        if "stored" in self.features:
            more = [things.stored_list, things.keyed, things.handful, things.kind]
            makers[1:] = random.choices(more, [4, 3, 3, "piece" in self.features], k=2)
            random.shuffle(makers)
        for make in makers:
            make()
        things.log()
        self._roll_first()
        plain = things.scope
        moves = [self._move() for _ in range(random.choice((1, 1, 2, 2, 3)))]
        if any("landing" in move.events for move in moves) and self.writer.chance(0.2):
            self._any_move(plain)
        if self.writer.chance(0.15):
            random.choice([things.let, lambda: things.variable("truth")])()
        if "ahead" in self.features:
            self._look_ahead(moves)
        self._effects(moves)

    def _any_move(self, plain):
        scope = plain.naming(piece="piece", origin="tile?", tile="tile")
        self.clauses.append(self._write(_ANY_MOVE, scope))

    def _look_ahead(self, moves):
        random, scope = self.random, self.things.scope.offering("gauge", ahead.GAUGES)
        kinds = random.choice(["a", "a", "aa", "r", "r", "rr", "ar", "ar", "aarr"])
        for kind, move in zip(kinds, random.choices(moves, k=len(kinds)), strict=True):
            table = ahead.AFTERWARDS if kind == "a" else ahead.REQUIRE
            table = table.replace("AIM", random.choice(["most", "least"]))
            table = table.replace("MOVE", random.choice(moves).name)
            is_named = kind == "a" and self.writer.chance(0.9)
            if kinds == "a" and "landing" in move.events:
                self.clauses.append(ahead.COUNTING.replace("MOVE", move.name))
            table = table.replace("BY ", f"by {move.name} " * is_named)
            self.clauses.append(
                self._write(table, move.scope(scope, landed=True) if is_named else scope)
            )

    def _roll_first(self):
        """A die that is rolled as each turn begins always shows something."""
        for name, (verb, type) in self.things.dice.items():
            if self.writer.chance(0.5):
                self.rolls.append(f"{verb} {name}")
                self.things.offer(type, f"{name}  # 8")

    def _effects(self, moves):
        """Each of these can set off only those that come before it."""
        writer, things = self.writer, self.things
        if any("landing" in move.events for move in moves) and writer.chance(0.15):
            self._on("landing", things.scope.naming(piece="piece", tile="tile"))
        extras = [self._collecting, self._pushing] + [self._procedure] * writer.chance(0.4)
        if "house" in self.features:
            extras += [self._cards] * writer.chance(0.4)
            things.feature(HOUSE)
            things.featured.append(HOUSE)
            self._rolling()
        if {"house", "item"} <= self.features:
            self.clauses.append("on setup:\n    for p in seats:\n        as p: collect 2 of coin")
        if "talk" in self.features:
            things.feature(TALK)
        self.random.shuffle(extras)
        main, earlier = [], "wait"
        for move in moves:
            for _ in range(self.random.randint(0, len(extras))):
                extras.pop()()
            beside = moves[-1].name if move is not moves[-1] and writer.chance(0.2) else ""
            self._carry_out(move, beside, earlier)
            if not beside and (move is moves[-1] or writer.chance(0.7)):
                main.append(move.name)
            things.offer("statement", f"play {move.name}  # 3\nplay {move.name};else:<block>")
            earlier = move.name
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

    def _rolling(self):
        """Only the first die has such rules, and they roll no other, so there is no circle."""
        for name, (verb, _) in list(self.things.dice.items())[:1]:
            for _ in range(self.random.choice((0, 1, 1, 2))):
                self._on(
                    f"{verb} {name}",
                    self.things.scope,
                    [f"may again: {verb} {name}"] * self.writer.chance(0.4),
                )

    def _cards(self):
        """A card sees what the `draw` sees."""
        things, each = self.things, " each" * self.writer.chance(0.3)
        sees = self.writer.type(lists=0.2)
        cards = [
            f'card {name} "C."{self.random.choice(["", "", ", 2 copies"])}'
            + (f":{self._block(things.scope.naming(seen=sees))}" if self.writer.chance(0.8) else "")
            for name in ("ace", "nap", "joker")[: self.random.randint(1, 3)]
        ]
        things.declare(f"deck event{each}:\n" + indent("\n".join(cards), "    "))
        things.offer("truth", "(event == ace)  # 2")
        if self.writer.chance(0.3):
            self._on("draw event", things.scope)
        things.declare(
            f"do deal(seen: {'list of ' * sees.count('[')}{sees.strip('[]?')}): draw event"
        )
        things.offer("statement", f"do deal(<{sees}>)  # 15")

    def _procedure(self):
        things, name = self.things, self.writer.name("p")
        heading, call, scope = things.signature(name, self.random.randint(0, 2))
        things.declare(f"do {heading}:{self._block(scope)}")
        if self.writer.chance(0.5):
            self._on(name, scope, ["play wait"] * self.writer.chance(0.5))
        things.offer("statement", f"do {call}  # 15")

    def _carry_out(self, move, beside, earlier):
        scope, text = move.scope(self.things.scope, landed=True), move.head
        events = ["do", move.name]
        events += [f"landing by {move.name}"] * 2 * ("landing" in move.events)
        events += [f"passing by {move.name}"] * 2 * ("heading" in move.events)
        for event in dict.fromkeys(self.random.choices(events, k=self.random.choice((1, 1, 2)))):
            if event == "do":
                text += indent(f"\ndo:{self._block(scope)}", "    ")
            else:
                self._on(event, scope)
        if "ahead" in self.features:
            trace = self._write("log = (log * 2 + <number>) % 31", scope, 1)
            if self.writer.chance(0.5):
                trace += "\n" + self._write(
                    ahead.FOLLOW_UPS.replace("MOVE", earlier),
                    scope.offering("gauge", ahead.GAUGES),
                    1,
                )
            self.clauses.append(f"on {move.name}:\n" + indent(trace, "    "))
        if self.things.featured:
            tables = self.random.choices(self.things.featured, k=self.random.randint(1, 3))
            lines = "\n".join(self._write(table, scope, 1) for table in tables)
            lands = "landing" in move.events and self.writer.chance(0.4)
            self.clauses.append(f"on {'landing by ' * lands}{move.name}:\n" + indent(lines, "    "))
        alone = " on its own" * (earlier != "wait" and self.writer.chance(0.3))
        self.things.declare(f"move {move.name}{f' beside {beside}' if beside else alone}:{text}")

    def _turn(self, moves):
        moves += " or hop" * ("alike" in self.features)
        play = self._write(f"""
            play {moves};else: play wait  # 5
            play {moves} or wait  # 2
            play {moves}  # 2
            play {moves};play {moves} or wait  # ahead 4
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

    def _example(self):
        """Games then begin from its position."""
        pieces = ["red pawn", "red pawn", "red pawn", "rock", "2 red pawn", "blue pawn", "red rock"]
        places = [
            f"{piece} on {self.random.choice(self.things.board.tiles)}"
            for piece in self.random.sample(pieces, self.random.randint(1, 2))
        ]
        self.things.declare(
            f'example "E":\n    players 2\n    given:\n        only {", ".join(places)}'
        )

    def _watchers(self):
        """An error in these ends no game, so they can be full of errors that compete."""
        scope = self.things.scope
        if self.writer.chance(0.5):
            self.features.add("risky")
            self.writer.carelessness = 0.4
        if self.writer.chance(0.7):
            self.things.declare(self._write("hint <number>", scope, 3))
        for label in "AB" * ("talk" in self.features):
            seen = scope.naming(tile="tile") if label == "B" and "tile" in self.features else scope
            self.things.declare(self._write(f'show "{label}" <S>\nshow "{label}" <[S]>', seen))
        if self.writer.chance(0.25):
            self.things.declare(self._write('always sound "A.":;    <truth>;    <truth>', scope))
