"""What each name of a ruleset stands for."""

from collections.abc import Iterator, Mapping

from attrs import evolve, field, frozen

from rulelang import limits
from rulelang.checking.columns import Columns
from rulelang.checking.maps import read_grid
from rulelang.checking.report import Reporter
from rulelang.checking.symbols import Symbol, noun
from rulelang.diagnostics import Label, Span, latin, listing
from rulelang.model import types
from rulelang.model.expressions import ME, Comprehension, Expression, FieldRef, ForClause, Local
from rulelang.model.grid import Grid
from rulelang.model.types import Type
from rulelang.syntax.tree import Line, Word, whole
from rulelang.variants.sources import bundled
from rulelang.variants.stacking import Stack

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "white", "black")
KEY = "*key"
"""The local that goes through the keys of a variable that is read without brackets."""
_KINDS = {"tile": types.TILE_KIND, "piece": types.PIECE_KIND, "item": types.ITEM}
_TYPES = types.WRITTEN | {"kind": types.PIECE_KIND, "pile": types.PILE}
_LATER_WORDS = (
    "afterwards", "back", "between", "empty", "forward", "landings", "my_pieces", "places",
    "reach", "rival_pieces", "pile", "face_down",
)  # fmt: skip
"""Those that the first release had are hidden in every file of a ruleset, as they were then."""


@frozen
class Environment:
    """The locals at some place, and the reasons why some that one might expect are not there."""

    locals: Mapping[str, tuple[Type, Word | None]] = field(factory=dict)
    absent: Mapping[str, str] = field(factory=dict)
    in_prelude: bool = False
    redrawn: str = ""
    """In `on draw`, the deck. To draw from it there runs no card."""

    def with_local(self, name: Word | str, type: Type) -> "Environment":
        text, word = (name.text, name) if isinstance(name, Word) else (name, None)
        return evolve(self, locals={**self.locals, text: (type, word)})


def me(span: Span) -> Expression:
    return Local(types.PLAYER, span, ME)


def for_one_key(values: Expression) -> FieldRef | None:
    """If this is a variable with keys, written without brackets, its value for one of them."""
    match values:
        case Comprehension(clauses=[ForClause(name=name)], element=FieldRef() as one):
            return one if name == KEY else None
    return None


class Names:
    def __init__(self, stack: Stack, report: Reporter) -> None:
        self.report = report
        self.lines = [declaration.line for declaration in stack.declarations]
        self.symbols: dict[str, Symbol] = {}
        self.enums: dict[str, tuple[str, ...]] = {}
        self.colours: tuple[str, ...] = ()
        self.player_counts = range(0)
        self.grid = Grid()
        self._run_tiles = 0
        counts = dict.fromkeys(_KINDS, 0)
        for line in self.lines:
            if line.verb in _KINDS:
                counts[line.verb] += 1
                self._declare(
                    Symbol(line.verb, line.name, line, _KINDS[line.verb], counts[line.verb])
                )
            elif line.verb == "players":
                self._players(line)
            elif line.verb == "board":
                self._board(line)
            elif line.verb == "enum":
                self._enum(line, [(member, line) for member in line.words[1:]])
            elif line.verb == "deck" and line.body:
                self._enum(line, [(card.name, card) for card in line.body])
            elif line.verb != "hint" and not self._is_another_players_track(line):
                self._declare(Symbol(line.verb, line.name, line))
        if not self.colours:
            report.doubtful.update(COLOURS)
        self.columns = Columns(self.symbols, self.enums, report)
        self.tables = {line.name.text: self.columns.of(line) for line in self.declared("piece")}
        """For each kind of piece, the columns of its table."""
        self.faces: dict[str, tuple[Line, Word]] = {}
        """For each face, the first kind of piece that has it, and where that names it."""
        for line in self.declared("piece"):
            product = (written.word for part in line.all("faces") for written in part.values)
            for name in (*product, *(name for name, _ in self.tables[line.name.text])):
                self.faces.setdefault(name.text, (line, name))

    def declared(self, *verbs: str) -> Iterator[Line]:
        return (line for line in self.lines if line.verb in verbs)

    def words(self, *verbs: str) -> Iterator[Word]:
        return (symbol.word for symbol in self.symbols.values() if symbol.verb in verbs)

    def use(self, name: str) -> Symbol | None:
        symbol = self.symbols.get(name)
        if symbol:
            self.report.used.add(symbol.word.span)
        return symbol

    def is_hidden_from(self, word: Word) -> bool:
        """A bundled file keeps the later built-ins, whatever a variant calls its own things."""
        symbol = self.symbols.get(word.text)
        return (
            symbol is not None
            and word.text in _LATER_WORDS
            and word.span.source.name in bundled()
            and symbol.word.span.source.name not in bundled()
        )

    def find(self, word: Word, *verbs: str) -> Symbol | None:
        """The thing that a word names, which must be declared by one of these verbs."""
        symbol = self.use(word.text)
        wanted = listing([noun(verb) for verb in verbs], "or")
        if symbol is None:
            kinds = listing([noun(verb).split(" ", 1)[1] for verb in verbs], "or")
            message = f"This game has no {kinds} called `{word.text}`."
            self.report.unknown(word, message, self.words(*verbs))
        elif symbol.verb not in verbs:
            hint = f"Here it must be {wanted}."
            if symbol.verb == "pile" and verbs == ("deck",):
                hint = f"To take a piece from it, write `deal from {word.text} to PILE`."
            self.misused(word, symbol, hint)
        return symbol if symbol and symbol.verb in verbs else None

    def misused(self, word: Word, symbol: Symbol, hint: str) -> None:
        if word.text not in self.report.doubtful:
            label = Label(symbol.word.span, "declared here")
            self.report.add(
                "wrong-kind", f"`{word.text}` is {symbol.noun}.", word.span, hint, label
            )

    def tile(self, word: Word) -> int:
        """The number of a tile, or 0 once it has been reported as wrong."""
        tile = self.grid.numbers.get(word.text, 0)
        if not tile and "board" not in self.report.doubtful:
            names = self.grid.names
            if names:
                message = f"The board has no tile `{word.text}`."
                hint = f"Its tiles go from `@{names[0]}` to `@{names[-1]}`."
            else:
                message = f"This game has no board, and so no tile `{word.text}`."
                hint = "Declare one with `board`."
            # Any square is near some other one, so only a chosen name has a likely slip.
            if self.grid.shape == "links":
                known, hint = list(names), ""
            else:
                plain = latin(word.text).lower()
                known = [plain] if plain in self.grid.numbers else []
            self.report.unknown(word, message, (), known, hint)
        return tile

    def run(self, ends: tuple[Word, ...], span: Span) -> list[int]:
        """The tiles of `@a1` or of `@a1..@a5`."""
        tiles = [self.tile(word) for word in ends]
        if not all(tiles) or len(tiles) == 1:
            return tiles if all(tiles) else []
        if self._run_tiles > limits.LIST:
            return []
        run = self.grid.between(*tiles)
        self._run_tiles += len(run or [])
        if self._run_tiles > limits.LIST:
            message = f"The runs of a ruleset can have at most {limits.LIST:,} tiles in all."
            self.report.add("too-large", message, span)
        if run is None:
            message = "These two tiles are not joined by a straight line of tiles."
            self.report.add("bad-run", message, span, "Split the run where it turns.")
        return run or []

    def type(self, word: Word) -> Type:
        if word.text in self.enums:
            self.use(word.text)
            return Type(word.text)
        if word.text not in _TYPES:
            message = f"`{word.text}` is not a type."
            hint = "For example: `list of tiles, at most 20`." if word.text == "list" else ""
            self.report.unknown(word, message, self.words("enum"), _TYPES, hint)
        return _TYPES.get(word.text, types.UNKNOWN)

    def written_type(self, word: Word, line: Line, *, plural: bool) -> Type:
        """The type that a `var` or a parameter names, which after `list of` may be a plural."""
        if plural and word.text.removesuffix("s") in (*types.WRITTEN, *self.enums):
            word = evolve(word, text=word.text.removesuffix("s"))
        elif plural and word.text not in self.enums:
            singles = (word.text.removesuffix(ending) for ending in ("s", "es"))
            known = (single for single in singles if single in (*_TYPES, *self.enums))
            word = evolve(word, text=next(known, word.text))
            if word.text not in (*_TYPES, *self.enums):
                plurals = (f"{name}s" for name in (*self.enums, *_TYPES))
                self.report.unknown(
                    word, f"`{word.text}` is not a type.", self.words("enum"), plurals
                )
                return types.UNKNOWN
        if not line.part("kinds"):
            return self.type(word)
        has_kinds = self.report.one_of(word, "a thing that has kinds", ["tile", "piece"])
        return _KINDS[word.text] if has_kinds else types.UNKNOWN

    def _declare(self, symbol: Symbol) -> None:
        first = self.symbols.setdefault(symbol.word.text, symbol)
        if first is not symbol:
            message = f"`{symbol.word.text}` is {first.noun} already."
            label = Label(first.word.span, "declared here")
            self.report.add(
                "duplicate-name", message, symbol.word.span, "Choose another name.", label
            )
            self.report.doubtful.add(symbol.word.text)

    def _is_another_players_track(self, line: Line) -> bool:
        first = self.symbols.get(line.name.text)
        return bool(first and first.line.part("whose") and line.part("whose"))

    def _players(self, line: Line) -> None:
        numbers = line.all("numbers")[0]
        fewest, most = whole(numbers.words[0]), whole(numbers.words[-1])
        usual = COLOURS[: max(most, 4)]
        words = line.words or tuple(Word(colour, numbers.span) for colour in usual)
        self.colours = tuple(word.text for word in words)
        for number, word in enumerate(words, 1):
            self._declare(Symbol("player", word, line, types.PLAYER, number))
        if not line.words:
            self.report.used.add(numbers.span)
        if not 1 <= fewest <= most <= limits.PLAYERS or len(words) > limits.PLAYERS:
            message = f"A game is for 1 to {limits.PLAYERS} players, with the fewest written first."
            self.report.add("bad-players", message, numbers.span)
        elif most > len(words):
            message = f"{most} players need {most} names, and there are {len(words)}."
            self.report.add("bad-players", message, line.span, "Add names, or allow fewer players.")
            self.report.doubtful.update(COLOURS)
        else:
            self.player_counts = range(fewest, most + 1)

    def _board(self, line: Line) -> None:
        grid = read_grid(line, self.report)
        self.grid = grid or self.grid
        if grid is None:
            self.report.doubtful.add("board")
        maps = [part for part in line.body if part.verb in ("map", "layout")]
        for number, part in enumerate(maps, 1):
            if part.verb == "layout":
                self._declare(Symbol("layout", part.name, part, types.LAYOUT, number))

    def _enum(self, line: Line, members: list[tuple[Word, Line]]) -> None:
        """An enum, or a deck of cards."""
        name = line.name
        if name.text in (*types.WRITTEN, "track", "list"):
            message = f"`{name.text}` is a type already."
            self.report.add("duplicate-name", message, name.span, "Choose another name.")
        self._declare(Symbol(line.verb, name, line))
        self.enums[name.text] = tuple(member.text for member, _ in members)
        for number, (member, its_line) in enumerate(members, 1):
            self._declare(Symbol("member", member, its_line, Type(name.text), number))
