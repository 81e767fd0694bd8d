"""Writes rulesets with faces, piles and secrets, on top of all that the plain generator writes."""

import re
from textwrap import indent

from attrs import frozen
from reference.generator import card_forms as forms
from reference.generator.boards import Board, choose_board
from reference.generator.moves import DraftMove
from reference.generator.phrases import Writer
from reference.generator.rulesets import Rules
from reference.generator.variables import Variables

_ODDS = {
    "piles": 0.8, "facing": 0.45, "secret": 0.6, "together": 0.3, "reveal": 0.6, "item": 0.15,
    "risky": 0.1, "house": 0.35, "stored": 0.3, "talk": 0.35, "ahead": 0.25, "changing": 0.3,
}  # fmt: skip
_MAY_BE_SECRET = re.compile(r"(var|die|deck|move) (\w+)(.*)")


def card_ruleset(random, *, fair=False):
    """In a `fair` one, no legal action and no `show` depends on what a seat cannot see."""
    board = choose_board(random) if random.random() < 0.75 else Board("none")
    features = {"number", "truth", "player", "piece", "mood", *board.features}
    features |= {feature for feature, odds in _ODDS.items() if random.random() < odds}
    features |= set() if features & {"piles", "together"} else {"secret"}
    features |= {"direction"} if "grid" in features else set()
    features |= {"veiled" if "secret" in features and random.random() < 0.4 else "open"}
    features |= set() if "facing" in features else {"upright"}
    if fair:
        features = features - {"ahead", "house", "changing"} | {"fair"}
    return _CardRules(_Box(_Writer(random, features), board)).text()


class _Writer(Writer):
    def _pick(self, choices, scope):
        """Few games change what a piece is, or whose."""
        if "changing" not in self.features:
            choices = [f for f in choices if not re.search(r"<piece>\.(kind|owner) = ", f.text)]
        return super()._pick(choices, scope)


class _Box(Variables):
    def declare(self, text, type="", table=""):
        features, chance = self.writer.features, self.writer.chance
        if text.startswith("piece pawn") and "veiled" in features:
            text = f"secret {text}".replace("\n", "\n" + "secret " * chance(0.2))
        elif text.startswith("show") and "fair" in features:
            text = f"secret {text[:8]} [p for p in me.hand]" if "piles" in features else ""
        elif text.startswith('show "A"') and chance(0.5):
            text = f"secret {text[:8]} ({text[8:]} if me in players else {text[8:]})"
        elif "secret" in features and (found := _MAY_BE_SECRET.match(text)):
            text = self._hidden(text, *found.groups())
        super().declare(text, type, table)

    def _hidden(self, text, word, name, rest):
        if name in ("log", "wait") or self.writer.chance(0.3):
            return text
        if word != "move" and self.writer.chance(0.15):
            return text.replace(name, f"{name} quietly", 1)
        pers = rest.partition("=")[0]
        if word == "var" and ("per piece" in pers or "per turn" in pers):
            return text
        if word != "move":
            homes = (f"<{per}>." for per in ("player", "tile") if f"per {per}" in pers)
            self._revealable(next(homes, "") + name)
        return f"secret {text}"

    def _revealable(self, thing):
        if "reveal" in self.writer.features:
            self.feature(forms.REVEALING.replace("THING", thing))

    def constants(self):
        super().constants()
        features, random = self.writer.features, self.random
        pack = random.choice(forms.PACKS)
        features |= {"plain"} if "suit in mood, rank" in pack else set()
        self.declare(f"{pack}\n{forms.WORTH}")
        if self.writer.chance(0.25):
            self.declare(random.choice(forms.SECOND_PACKS))
        self._offer_all(forms.FACES)
        self.offer("known", forms.KNOWN)
        self._revealable("<[piece]>")
        if "piles" in features:
            self._piles()
        if "facing" in features:
            self.offer("truth", "<piece>.face_down  # 3")
            self.feature(forms.TURNING)
        if "secret" in features:
            random.choice([self.variable, self.variable, self.die])()

    def _offer_all(self, tables):
        for type, table in tables.items():
            self.offer(type, table)

    def _piles(self):
        piles = ["pile stock face down", "pile discards", "pile hand per player"]
        if self.writer.chance(0.35):
            piles.append(f"pile tricks per player face {self.random.choice(['up', 'down'])}")
            self.offer("pile", "me.tricks\n<player>.tricks")
        if self.writer.chance(0.1):
            self.random.shuffle(piles)
        self.declare("\n".join(piles))
        self._offer_all(forms.PILES)
        self.feature(forms.DEALING)
        self._revealable(self.random.choice(["stock", "me.hand", "<player>.hand"]))


@frozen
class _CardMove(DraftMove):
    """Its ends may be piles, which most of what can be said of a tile does not suit."""

    def scope(self, outer, *, landed):
        return outer.naming(**self.locals)


class _CardRules(Rules):
    def _move(self):
        if "fair" in self.features:
            lines = self._write(forms.FAIR_MOVES, depth=-1)
            return self._card_move(lines, "")
        if "piles" not in self.features or self.writer.chance(0.35):
            return super()._move()
        lines = [f"piece in {self._write(forms.SOURCES, depth=1)}"]
        lines += ["with c in 1..2"] * self.writer.chance(0.15)
        if self.writer.chance(0.85):
            lines.append(f"to {self._write(forms.TARGETS, depth=1)}")
        return self._card_move("\n".join(lines), forms.JUDGING)

    def _card_move(self, lines, judging):
        name, lands = self.writer.name("m"), "\nto " in lines
        known = {"piece": "piece"} if lines.startswith("piece") else {}
        known |= {"c": "number"} if "c in 1..2" in lines else {}
        events = frozenset(["block", *["landing"] * lands])
        move = _CardMove(name, indent(f"\n{lines}", "    "), known, events)
        table = "\n".join(line for line in judging.splitlines() if lands or "lands" not in line)
        table = table.replace("lands", "").replace("MOVE", name).replace("BY", f"by {name}")
        for _ in range(self.random.choice((0, 0, 1, 2)) if judging else 0):
            self.clauses.append(self._write(table, move.scope(self.things.scope, landed=True), 1))
        self.things.offer("truth", f"can({name})  # 0.7\ncan({name}, <player>)  # 0.7")
        if known.get("piece"):
            self.things.offer("truth", f"can({name}, <piece>)")
        return move

    def _any_move(self, plain):
        if "fair" not in self.features and self.writer.chance(0.5):
            super()._any_move(plain)

    def _turn(self, moves):
        if "piles" in self.features:
            self.clauses.append("on setup:\n" + indent(self._write(forms.SETUPS), "    "))
            self.rolls += self._write(forms.REFILLS).splitlines() * self.writer.chance(0.9)
        elif "tile" in self.features:
            down = " face down" * ("facing" in self.features)
            spread = f"put p on tiles[index(pieces, p) % count(tiles)]{down}"
            self.clauses.append(f"on setup:\n    for p in reserve if p is card: {spread}")
        if "together" not in self.features:
            super()._turn(moves)
            return
        play = self._write(forms.TOGETHER.replace("MOVES", moves))
        self.clauses.append("on turn:\n" + indent("\n".join([*self.rolls, play]), "    "))
