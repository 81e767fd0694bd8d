"""The words of the language itself, each with a line of help, from the model if it has one."""

from rulelang.model import builtins, types
from rulelang.model.builtins import Property
from rulelang.model.events import LOCALS, Trigger
from rulelang.model.statements import STATEMENTS


def _after_a_dot() -> dict[str, str]:
    """A name that several types have gets the help of each."""
    found: dict[str, str] = {}
    for subject in types.WRITTEN.values():
        for name, known in builtins.dotted(subject).items():
            help = known.help if isinstance(known, Property) else known.value.help
            found[name] = f"{found.get(name, '')} {help}".lstrip()
    return found


VALUES = {
    **LOCALS,
    **{name: help for name, (_, _, help) in builtins.LITERALS.items()},
    **{name: builtin.value.help for name, builtin in builtins.NAMES.items()},
}
FUNCTIONS = {name: called.value.help for name, called in builtins.CALLS.items()}
FIELDS = _after_a_dot()
EVENTS = {trigger.value.words: trigger.value.help for trigger in Trigger}
KEYWORDS = {keyword.split()[0]: kind.about.help for keyword, kind in STATEMENTS.items()} | {
    "add": "`add X to LIST` puts it last in a stored list.",
    "remove": "Drops a declaration of a parent, or with `from` an element of a stored list.",
    "draw": "Waits for a card of a deck, and runs its block. An empty deck is refilled.",
    "card": "A card of a deck: its name, its text, and what drawing it does.",
    "copies": "How many of this card the deck has.",
    "keeping": "Rolls again all the dice of a handful but those that show these faces.",
    "once": "`5 at once` makes a handful of dice, whose result is a sorted list.",
    "among": "A choice of any number of a list's elements, or of none.",
    "own": "Only the clauses that name this move apply to it.",
    "require": "Leaves only the actions that can make a number `most` or `least` in this turn.",
    "list": "Several values in order. A stored list says how long it gets, as in `at most 20`.",
    "per": "One value for each player, piece, tile or turn, or each value of an enum or a range.",
    "show": "A figure: for each tile if it uses `tile`, each player if `me`, or else the game.",
    "called": "The name that people see.",
    **dict.fromkeys(("coloured", "colored"), 'A colour, by its name or as in `"#8b5a2b"`.'),
    "quietly": "It is never shown or told.",
    **dict.fromkeys(("files", "ranks"), "What is written along this edge of the board."),
    **dict.fromkeys(("age", "minutes"), "For the menu and the rulebook."),
    "pile": "A place off the board. It is `face up`, `face down`, or a hand `per player`.",
    "face": "Everybody sees what lies `face up`, and nobody what lies `face down`.",
    "one": "`one for each suit in suit, rank in 1..13` makes a piece with each pair of faces.",
    "secret": "Only its owner sees it, or whoever rolled it or made the move.",
    "together": "Every player decides, unseen, before any of the actions is carried out.",
    "kit": "A step in making the printed kit.",
}
