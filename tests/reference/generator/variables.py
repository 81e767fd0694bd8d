"""Writes variables of every sort."""

from reference.generator.things import Things

_CHAINS = {
    "player": "seats[-1].{} if player != seats[-1]",
    "tile": "tiles[index(tiles, tile) + 1].{} if tile != tiles[-1]",
}
"""First values that need that of a later player or tile."""


class Variables(Things):
    def stored_list(self):
        writer, name, most = self.writer, self.writer.name("v"), self.random.randint(1, 4)
        type = writer.type(lists=0, none=0, but=("truth",))
        written, element, values = f"{type}s", f"<{type}?>", f"<[{type}?]>"
        if type == "number":
            written, element, values = "-1..3", "<small>", "<[small]>"
        written = "mood" if type == "mood" else written
        per, target, scope = self._home(name, self._owner(), is_keyed=writer.chance(0.15))
        fitting = f"[x for x in {values} if count({values}) <= {most}]"
        first = f" = {writer.write(f'[{element}]', scope, 1)}" if writer.chance(0.3) else ""
        self.declare(f"var {name}: list of {written}{per}, at most {most}{first}")
        self.offer("[number]" if type == "number" else f"[{type}?]", f"{target}  # 12")
        self.offer("number", f"count({target})  # 2")
        changes = f"""
            if count({target}) < {most}: add {element} to {target}  # 8
            add {element} to {target}  # 2
            remove {element} from {target}  # 2
            if count({target}) > 0: remove first({target}) from {target}  # 2
            {target} -= {values}
            {target} += {values}  # risky
            {target} = {fitting}  # 3
            {target} = [{element}]  # 2
            {target} = <[{type}?]>  # risky 2
            let y = {target};{target} = [];play wait;{target} = y
        """
        self.offer("statement", changes)
        self.featured += [changes] * ("<piece>" not in target)

    def keyed(self):
        self.variable(is_keyed=True)

    def kind(self):
        name = self.writer.name("v")
        self.declare(f"var {name}: kind = rock", "truth", f"(<piece?> is {name})  # piece 3")
        self.offer("statement", f"{name} = <piece>.kind  # 3\n<piece>.kind = {name}  # 3")

    def _owner(self):
        features = self.writer.features
        return self.random.choice(["", "", "turn", "player", *sorted({"piece", "tile"} & features)])

    def _home(self, name, per, *, is_keyed):
        """Its `per`s, how one of its values is written, and the scope of its first value."""
        owned = per not in ("", "turn")
        target = f"<{per}>.{name}" if owned else name
        pers, scope = [per], self.scope.naming(**{per: per}) if owned else self.scope
        if is_keyed:
            keys = [("1..3", "number", "1 + <number> % 3"), ("-1..3", "number", "<small>")]
            keys += [("mood", "mood", "<mood>")] * 3 * ("mood" in self.writer.features)
            keys += [("0..2", "number", "<number>")] * ("risky" in self.writer.features)
            among, type, key = self.random.choice(keys)
            pers, target, scope = [per, among], f"{target}[{key}]", scope.naming(**{type: type})
        return "".join(f" per {word}" for word in pers if word), target, scope

    def variable(self, type="", *, is_keyed=False):
        writer, name = self.writer, self.writer.name("v")
        per, type = self._owner(), type or writer.type(lists=0, none=0)
        pers, target, scope = self._home(name, per, is_keyed=is_keyed)
        if type == "number":
            written, read, values, example = self._number()
        else:
            written, read = type, type if type == "truth" else f"{type}?"
            values, example = f"<{read}>  # 4", {"truth": "true", "mood": "wild"}.get(type)
        first = f" = {writer.write(values, scope, 1)}" if writer.chance(0.5) else ""
        if first and per in _CHAINS and not is_keyed and writer.chance(0.2):
            first = f" = {_CHAINS[per].format(name)} else ({first[3:]})"
        self.declare(f"var {name}: {written}{pers}{first}")
        self.offer(read, f"{target}  # 5")
        if is_keyed:
            self.offer(f"[{read}]", f"{target.partition('[')[0]}  # 8")
        elif per == "tile" and example and writer.chance(0.7):
            self.marks.append(f"{name} = {example}")
        if per != "tile" or writer.chance(0.6):
            changes = "\n".join(f"{target} = {value}" for value in values.splitlines())
            self.offer("statement", changes)
            self.featured += [changes] * (is_keyed and per != "piece")

    def _number(self):
        lo, size = self.random.choice((0, 0, 0, 1, -4, -9)), self.random.choice((2, 3, 7, 11))
        hi = lo + size - 1
        values = f"{lo} + <number> % {size}  # 4\nmin({hi}, max({lo}, <number>))\n<number>  # risky"
        if self.writer.chance(0.2):
            values += f"\n({hi} if <truth> else none)  # 4\n<number?>  # risky"
            return f"{lo}..{hi}", "number?", values, str(hi)
        return f"{lo}..{hi}", "number", values, str(hi)

    def log(self):
        """A variable that shows what was worked out, and in which order."""
        self.declare("var log: 0..30", "number", "log  # 3")
        self.offer(
            "statement",
            """
            log = (log * 2 + <number>) % 31  # 8
            log = (log * 2 + index(tiles + [none], step(<tile>, <direction>))) % 31  # 3
            if log < 30: log += 1
            log -= <small>  # risky
            while log % 3 != 0 and <truth>:;    log -= 1;    if log > 9: end turn  # 0.5
            """,
        )
