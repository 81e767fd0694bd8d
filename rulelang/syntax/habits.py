"""What people write from habit or as they would say it, and the form that the language has."""

import re

_QUOTE = '["“„«]'
_ANYWHERE = (
    (r"extends .*\.rules\b(?![\"”])", 'A file goes in quotes: `extends "other.rules"`.'),
    (r"remove \w+(,| and )", "Write one `remove` line for each name."),
    (r"amend rule .*:$", "`amend` changes only a rule's sentence. To change more, use `replace`."),
    (rf"rule {_QUOTE}", 'A rule has a name before its sentence: `rule my_rule "…":`.'),
    (r"move \w+ -?\w+ steps", "To go on from a landing, write `carry 2 steps if …` in a rule."),
    (
        r"(skip|miss|lose)( (a|one|my|the|your))?( next)? turn",
        "To miss the next turn, write `skip me`. `end turn` ends this one.",
    ),
    (r"win$", "Say who wins, as in `win me`."),
    (r"(//|/\*|--)", "A comment begins with `#`."),
    (r"[^\"]*\d\.\d", "Numbers are whole numbers."),
    (
        rf"[^\"]*[=!]= ?({_QUOTE}|[♠♣♥♦])",
        "A value goes by its name, without quotes, as in `hearts` or `old_crown`.",
    ),
    (r".* colou?red$", 'Name the colour. A code goes in quotes: `coloured "#8b5a2b"`.'),
)

_MAY = "`may` names the decision in one word, and opens a block: `may roll_again: roll pips`."
_CHOOSE = "Write `choose victim in others`. The lines below it use `victim`, and are not indented."
_SAY = 'Write `say "Hello, {me}!"`, with the text in quotes and any value in braces.'
_GIVE = "Write `give ITEM to PLAYER`, or `give 2 of ITEM to PLAYER`."
_TAKE = "Write `take ITEM from PLAYER`, or `take 2 of ITEM from PLAYER`."
_CARD = 'A card is written `card nap "Miss a turn.", 2 copies: skip me`.'
_LIST = "A stored list is written `var trail: list of tiles, at most 20`."
_HANDFUL = "A handful is written `die dice: 1..6, 5 at once`."
_ONLY = "Write `only red man on @a1, @a2, 2 blue man on @c3`."
_DEAL = "Write `deal 5 from stock to me.hand`. For everybody, put it under `for p in seats:`."
_TURN = "Write `turn PIECE face up`, or `turn PIECE face down`."
_REVEAL = "Write `reveal me.hand to rival`. Without `to`, everybody is shown."
_TOGETHER = "Only decisions are made at once: `play MOVE together`."
_SECRET = "`secret` stands before `piece`, `var`, `die`, `deck`, `move` or `show`."
_PILE = "Write `pile stock face down`, `pile discards face up`, or `pile hand per player`."
_FROM_A_PILE = "From a pile, write `piece in me.hand`."
_FACES = "Faces are written `piece card: one for each suit in suit, rank in 1..13`."

_HABITS = {
    "statement": (
        (
            r"shuffle \w",
            "A face-down pile is always shuffled. To shuffle pieces in, `put discards on stock`.",
        ),
        (r"deal (?!(.* )?from )[\w.]+( \w+)? to |draw (\w+ )*from \w", _DEAL),
        (r"deal \w+ of \w", _DEAL),
        (
            r"move (?!\S+ -?\w+ steps).+ to \S+$",
            "An effect moves a piece with `put PIECE on PLACE`.",
        ),
        (r"only \w+\(", "`only` is for the board. Write `put card(hearts, 8) on red.hand`."),
        (r"(put|deal|turn) .* face-?(up|down)$", "It is two words: `face up`, or `face down`."),
        (r"flip \w|turn .* over$", _TURN),
        (r"(show|peek|look) [a-z]", _REVEAL),
        (r"together\b(?!.*=)|(roll|draw|deal|choose|reveal) .+ together$", _TOGETHER),
        (r"play \w+ (simultaneously|at once|at the same time)$", _TOGETHER),
        (r"play together \w", _TOGETHER),
        (r"(secret|secretly) \w|\w+ .+ (secretly|in secret)$", _SECRET),
        (r"(you |i )?may \w+ \w|(you|i) may |may\s*:", _MAY),
        (r"(choose|pick) (an?|one) \w+$|pick \w+ in ", _CHOOSE),
        (rf"say\b(?! ?{_QUOTE})(?!.*=)|(print|tell|log|show)\W+{_QUOTE}[^\"]*.\)?$", _SAY),
        (r"give (an?|one) \w+ to ", _GIVE),
        (r"take (an?|one) \w+ from |steal \w", _TAKE),
        (r"take \w+ of \w+$", f"{_TAKE} To take from the supply, use `collect`."),
        (r"roll \w+ again$", "Write `roll DIE`. For one more turn, write `again`."),
        (r"draw (an?|one) \w+$", "Name the deck, as in `draw event`."),
        (r"remove (piece|\w+\.top)$", "To take a piece off the board, write `discard PIECE`."),
    ),
    "clause": (
        (r"on (roll|draw) (\d|\w+ *[=<>!])", "Write `on roll pips if pips == 6:`."),
        (
            r"require (?!\w+ \w).*(==|!=|<|>)",
            "`require` keeps the best actions, by `most` or `least`. To forbid one, use `block`.",
        ),
    ),
    "declaration": (
        (r"(replace )?(secret|hidden) (pile|hand)\b|hand \w|deck \w+ face ", _PILE),
        (r"(replace )?pile \w+,", "Each pile has a line of its own."),
        (r"cards?\b.*:.* for each ", _FACES),
        (r"(replace )?(piece|var|die|deck|move) secret \w+ ?:", _SECRET),
        (r"(replace )?pile \w+ (?!per )(.* )?(each|hidden|secret|face-?down|face-?up)$", _PILE),
        (r"(replace )?(hidden|private) \w|secret (item|rule|tile|let|option|replace) ", _SECRET),
        (r"(replace )?(piece|var|die|deck|move) \w+( [^\"]*)? (secret|hidden)\b", _SECRET),
        (r"amend (secret|piece|pile) ", "Write it anew, with `replace`."),
        (r"(replace )?var .*: *list of \d+ \w", _LIST),
        (r"(replace )?die .*\d (times|dice)$", _HANDFUL),
        (r"(replace|amend) card \w", "Write the `card` anew, under `amend deck NAME:`."),
        (r"(replace |amend )show ", "A `show` with the same label takes the other's place."),
        (
            r"(replace )?(piece|item) [^:]*:.* (called|colou?red) ",
            "`called` and `coloured` follow the name, before the `:`.",
        ),
    ),
    "example_line": (
        (r"(play|refuse) \w+[= ]\w", 'In an example, each action goes in quotes: `play "pips=3"`.'),
    ),
    "move_line": (
        (r"piece (\w+ )?from (?!re)\w|from \w", _FROM_A_PILE),
        (r"(piece \w+|card) in \w", _FROM_A_PILE),
        (
            r"to .+ face (up|down)$",
            "In a pile it lies as the pile does. On the board, add `do: turn piece face down`.",
        ),
    ),
    "card_line": ((rf"(?!card)\w+ {_QUOTE}|card {_QUOTE}", _CARD),),
}

_FORMS = {
    "statement": (
        (r"may\b", _MAY),
        (r"choose\b", _CHOOSE),
        (r"say\b", _SAY),
        (r"give\b", _GIVE),
        (r"take\b", _TAKE),
        (r"swap\b", "Write `swap PIECE with PIECE`."),
        (r"skip\b", "Say who misses a turn, as in `skip me`. For two turns, write it twice."),
        (r"finish\b", "Say who has finished, as in `finish me`."),
        (r"add\b", "Write `add VALUE to LIST`. A number grows by `+=`."),
        (r"remove\b", "Write `remove VALUE from LIST`."),
        (r"only\b", _ONLY),
        (r"deal\b", _DEAL),
        (r"turn\b", _TURN),
        (r"reveal\b", _REVEAL),
    ),
    "clause": ((r"require\b", "Write `require most …` or `require least …`, with a number."),),
    "declaration": (
        (r"(replace )?var .*: *list\b", _LIST),
        (
            r"(replace )?var [^=]* per [^=]*$",
            "Write `per player`, `per ENUM`, `per 1..6`, or two, as in `per player per 1..6`.",
        ),
        (r"(replace )?(die|deck) .* at once", _HANDFUL),
        (r"(replace )?deck .*: *card \w", "Each `card` has a line of its own, under the deck."),
        (
            rf"(replace )?players .* of (.*, )?\w+ (\w+|{_QUOTE}[^\"]*.),",
            'A seat is written `anna called "Anna" coloured blue`.',
        ),
        (r"(replace )?pile\b", _PILE),
        (r"(replace )?(secret )?piece (.*:.* for |.* each:)", _FACES),
        (r"show\b", 'Write `show "Label" VALUE`. One that uses `me` is shown for each player.'),
        (r"about\b", 'Write `about "Text", from age 6, 20..30 minutes`, or some of those parts.'),
        (r"quietly\b", "`quietly` follows the name, as in `var seen quietly: truth`."),
    ),
    "board_line": (
        (r"(files|ranks)\b", 'Write `files called "1", "2", "3"`, or `ranks called …`.'),
    ),
    "card_line": ((r"", _CARD),),
}


def habit(text: str, start: str) -> str:
    """Advice for a line that is plainly no slip, so that mending it would only mislead."""
    return _first(text, (*_HABITS.get(start, ()), *_ANYWHERE))


def form(text: str, start: str) -> str:
    """Advice for a line that nothing mends."""
    return _first(text, _FORMS.get(start, ()))


def _first(text: str, advices: tuple[tuple[str, str], ...]) -> str:
    spellings = text, text.replace("secret ", "", 1)
    fits = (a for spelt in spellings for pattern, a in advices if re.match(pattern, spelt))
    return next(fits, "")
