"""The English for every phrase.

A pair of texts is the singular and the plural, chosen by `count`. A placeholder is an argument's
name, and then any of these filters, in the order in which they apply:

    player                 what that player is called
    name                   a name from the ruleset, with spaces for its underscores
    a, counted             the same with its article, or with `count`: `a star`, `2 stars`
    plural                 a kind of piece, of which there are several
    ordinal                a place, as in `second`
    capital                at the beginning of a sentence
    number                 with commas between the thousands
    few                    the first of a long list, and how many more there are
    and, or                a list as one says it; without a filter, it has only commas
    then, over             a list in the order of time, or from the top down
    spaced, unspaced       a list with spaces, or with nothing, between its items
    strong, quote, aside   how it stands out
    die                    it is shown as the face of a die
    inked                  it is a card's face, in the colour `ink`
"""

CATALOGUE: dict[str, str | tuple[str, str]] = {
    # Noun phrases.
    "yes": "yes",
    "no": "no",
    "none": "none",
    "more": "{count:number} more",
    "hidden": "?",
    "face-down": "face down",
    "printed": "{text:inked}",
    "own-pile": "{owner:player}'s {pile}",
    "the-pile": "the {pile}",
    "the-board": "the board",
    "their": "their {name}",
    "some-pieces": "{count:number} {kind:plural}",
    "alike-cards": "{count:number} {face} {kind:plural}",
    "no-tile": "no tile",
    "a-piece": "{kind:a}",
    "a-piece-in": "{kind:a} from {tile}",
    "the-piece": "the {kind}",
    "the-piece-on": "the {kind} on {tile}",
    "with-glyph": "{name} {glyph}",
    "list": "{values:and}",
    "so-many": "{item:counted}",
    "seats": "{players:player and}",
    "any-kind": "piece",
    "value-on": "{value} on {tiles:few and}",
    "value-in": "{value} in {tiles}",
    "keys": "{keys:few and capital}",
    "own-keys": "{player:player}'s {keys:few and}",
    "keys-on": "On {tiles:few and}, {keys:few and}",
    "named-value": "{name:name} {value:name}",
    "option-set": "{name:name} set to {value:name}",
    "face": "{face:name strong}",
    "face-of-die": "{face:name strong} ({die:name})",
    "way": "{origin} to {tile}",
    "own-pieces": ("{owner:player}'s {kind:name}", "{owner:player}'s {kind:plural}"),
    "own-pieces-on": (
        "{owner:player}'s {kind:name} on {tiles:few and}",
        "{owner:player}'s {kind:plural} on {tiles:few and}",
    ),
    "pieces": ("The {kind:name}", "The {kind:plural}"),
    "pieces-on": ("The {kind:name} on {tiles:few and}", "The {kind:plural} on {tiles:few and}"),
    "tiles": ("The tile {tiles:few and}", "The tiles {tiles:few and}"),
    # What a player does.
    "rolls": "{player:player} rolls {faces:and}.",
    "draws": "{player:player} draws {faces:and}.",
    "rolls-some": "{player:player} rolls {faces:and}, and now has {now:strong and}.",
    "draws-card": "{player:player} draws a card: “{text:strong}”",
    "draws-named-card": "{player:player} draws {card}: “{text:strong}”",
    "answers": "“{question}” {player:player} says {answer}.",
    "answers-to": "{player:player} says {answer} to “{name}”.",
    "picks": "{player:player} chooses {choice}.",
    "moves": "{player:player} moves {piece} from {origin} to {tile}.",
    "moves-with": "{player:player} moves {piece} from {origin} to {tile}, with {choices}.",
    "puts": "{player:player} puts {piece} on {tile}.",
    "puts-with": "{player:player} puts {piece} on {tile}, with {choices}.",
    "chooses": "{player:player} chooses {move:name}.",
    "chooses-one": "{player:player} chooses to {move:name} {value}.",
    "chooses-tile": "{player:player} chooses to {move:name} at {value}.",
    "chooses-with": "{player:player} chooses {move:name}, with {choices}.",
    "chooses-at": "{player:player} chooses {move:name} at {place}.",
    "chooses-at-with": "{player:player} chooses {move:name} at {place}, with {choices}.",
    "rolls-in-secret": (
        "{player:player} rolls in secret.",
        "{player:player} rolls {count} dice in secret.",
    ),
    "draws-in-secret": "{player:player} draws a card in secret.",
    "moves-in-secret": "{player:player} makes a secret move.",
    "named-move-in-secret": "{player:player} makes a secret move: {move:name}.",
    "has-chosen": "{player:player} has chosen.",
    "chooses-to": "{player:player} chooses to {move}",
    "plays": "{player:player} plays {what}.",
    # Cards. What ends without a full stop goes into one of the first four.
    "deed": "{deed:capital}.",
    "deed-with": "{deed}, with {choices}.",
    "deed-and-how": "{deed} {choices:spaced}.",
    "deed-showing": "{deed:capital}: {values:strong}.",
    "lays": "{player:player} lays {cards}",
    "lays-on": "{player:player} lays {cards} on {tile}",
    "puts-into": "{player:player} puts {cards} into {tile}",
    "takes-card": "{player:player} takes {cards} from {origin}",
    "gives-card": "{player:player} gives {cards} to {other:player}",
    "moves-card": "{player:player} moves {cards} from {origin} to {tile}",
    "shows": "{player:player} shows {what}",
    "shows-to": "{player:player} shows {what} to {players:player and}",
    "looks-at": ("{players:player} looks at {what}", "{players:player and} look at {what}"),
    "all-see": "Everybody sees {what}",
    "nobody-sees": "Nobody sees {what}",
    "you-are-dealt": "You are dealt {cards}.",
    "draws-cards": "{player:player} draws {cards}.",
    "draws-from": "{player:player} draws {cards} from {other:player}.",
    "turns-over": "{player:player} turns up {cards}.",
    "is-dealt": (
        "{players:player} is dealt {cards}.",
        "{players:player and} are dealt {cards} each.",
    ),
    "dealt-to": (
        "{cards:capital} is dealt to {tiles:and}.",
        "{cards:capital} are dealt to {tiles:and}.",
    ),
    "dealt-down": (
        "{cards:capital} is laid face down on {tiles:and}.",
        "{cards:capital} are laid face down on {tiles:and}.",
    ),
    "dealt-unseen": ("{cards:capital} is dealt in secret.", "{cards:capital} are dealt in secret."),
    "turned-up-on": (
        "{cards:capital} is turned up on {tiles:and}.",
        "{cards:capital} are turned up on {tiles:and}.",
    ),
    "gets": "{player:player} gets {cards}.",
    "gets-from": "{player:player} gets {cards} from {other:player}.",
    "cards-go": ("{cards:capital} goes to {tile}.", "{cards:capital} go to {tile}."),
    "goes-into": ("{cards:capital} goes into {tile}.", "{cards:capital} go into {tile}."),
    "goes-back": ("{cards:capital} goes back into {tile}.", "{cards:capital} go back into {tile}."),
    "cards-leave": ("{cards:capital} leaves the game.", "{cards:capital} leave the game."),
    "cards-put-away": ("{cards:capital} is put aside.", "{cards:capital} are put aside."),
    "turns-up": "{player:player} turns up {tile}: {cards}.",
    "turned": ("{which} is turned over.", "{which} are turned over."),
    "turned-up": ("{which} is turned up: {cards}.", "{which} are turned up: {cards}."),
    "turned-down": ("{which} is turned face down.", "{which} are turned face down."),
    "slips-away": ("{pieces} goes out of sight.", "{pieces} go out of sight."),
    # What a player may not do.
    "may-not": "{player:player} may not do that.",
    "may-not-move": "{player:player} may not {move:name}.",
    "may-not-move-so": "{player:player} may not {move:name} {choices:spaced}.",
    "may-not-move-with": "{player:player} may not {move:name} with {choices:and}.",
    "may-not-on": "{player:player} may not {move:name} on {tile}.",
    "may-not-on-with": "{player:player} may not {move:name} on {tile} with {choices:and}.",
    "may-not-from": "{player:player} may not {move:name} from {origin} to {tile}.",
    "may-not-from-with": (
        "{player:player} may not {move:name} from {origin} to {tile} with {choices:and}."
    ),
    # What comes of it.
    "said": "{words:unspaced}",
    "first-words": "{words:capital}",
    "carried": "{piece} is carried to {tiles:then}.",
    "bounces": "{piece} bounces back from {tile}.",
    "swapped": "{piece} and {other} swap places.",
    "gives": "{player:player} gives {item:counted} to {other:player}.",
    "takes": "{player:player} takes {item:counted} from {other:player}.",
    "finishes": (
        "{players:player} finishes in {place:ordinal} place.",
        "{players:player and} share {place:ordinal} place.",
    ),
    "collects": "{player:player} collects {item:counted}.",
    "spends": "{player:player} spends {item:counted}.",
    "counts-as": "The {die} now counts as {face:strong}.",
    "another-turn": "{player:player} gets another turn.",
    "is-out": "{player:player} is out.",
    "laid": "The board is now {layout:name}.",
    "laid-turned": "The board is now {layout:name}, turned to {turns}.",
    "laid-anew": "The board is now laid anew.",
    "leaves": ("{pieces} leaves the game.", "{pieces} leave the game."),
    "pushed": ("{pieces} is pushed to {tile}.", "{pieces} are pushed to {tile}."),
    "pushed-off": ("{pieces} is pushed off the board.", "{pieces} are pushed off the board."),
    "goes": ("{pieces} goes to {tile}.", "{pieces} go to {tile}."),
    "goes-off": ("{pieces} goes off the board.", "{pieces} go off the board."),
    "no-move": "{player:player} has no legal move.",
    "no-move-passes": "{player:player} has no legal move, and the turn passes.",
    "will-miss-turns": (
        "{player:player} will miss a turn.",
        "{player:player} will miss {count} turns.",
    ),
    "misses-turn": "{player:player} misses a turn.",
    "turn-ends": "{player:player}'s turn ends.",
    "value-now": "The {name:name} is now {value:name}.",
    "own-value-now": "{player:player}'s {name:name} is now {value:name}.",
    "value-there-now": "On {tiles:few and}, {name:name} is now {value:name}.",
    "list-now": "The {name:name} are now {value:name}.",
    "own-list-now": "{player:player}'s {name:name} are now {value:name}.",
    "count-now": "{name:name capital}: {value}.",
    "own-count-now": "{name:name capital} for {player:player}: {value}.",
    "it-is": "It is {kind:a}.",
    "values-now": "Now {name} is {values:few}.",
    "keyed-now": "The {name} for {key} is now {value}.",
    "own-keyed-now": "{player:player}'s {name} for {key} is now {value}.",
    "keyed-there-now": "On {tiles:and}, the {name} for {key} is now {value}.",
    "player-is-now": "{player:player} is now {name:name}.",
    "player-is-no-longer": "{player:player} is no longer {name:name}.",
    "is-now": ("{things} is now {name:name}.", "{things} are now {name:name}."),
    "is-no-longer": ("{things} is no longer {name:name}.", "{things} are no longer {name:name}."),
    "becomes": ("{things} becomes {kind:a}.", "{things} become {kind:name}."),
    "becomes-own": ("{things} becomes {owner:player}'s.", "{things} become {owner:player}'s."),
    "becomes-nobodys": ("{things} becomes nobody's.", "{things} become nobody's."),
    # How a game begins and ends.
    "start": ("The start of a game for 1 player.", "The start of a game for {count} players."),
    "with-options": "(With {options:and}.)",
    "end-won": ("{winners:player} wins.", "{winners:player and} win."),
    "end-won-ahead": (
        "{winners:player} wins, ahead of {behind:then}.",
        "{winners:player and} win, ahead of {behind:then}.",
    ),
    "end-tie": "The game is a tie.",
    "end-all-lose": ("The game is lost.", "Everybody loses."),
    # Two deeds in one breath.
    "rolls-and-draws": "{player:player} rolls {first:and} and draws {faces:and}.",
    "rolls-and-moves": (
        "{player:player} rolls {first:and} and moves {piece} from {origin} to {tile}."
    ),
    "rolls-and-moves-with": (
        "{player:player} rolls {first:and} and moves {piece} from {origin} to {tile},"
        " with {choices}."
    ),
    "rolls-and-puts": "{player:player} rolls {first:and} and puts {piece} on {tile}.",
    "rolls-and-chooses": "{player:player} rolls {first:and} and chooses {move:name}.",
    "rolls-and-chooses-with": (
        "{player:player} rolls {first:and} and chooses {move:name}, with {choices}."
    ),
    "draws-and-rolls": "{player:player} draws {first:and} and rolls {faces:and}.",
    "draws-and-moves": (
        "{player:player} draws {first:and} and moves {piece} from {origin} to {tile}."
    ),
    "draws-and-moves-with": (
        "{player:player} draws {first:and} and moves {piece} from {origin} to {tile},"
        " with {choices}."
    ),
    "draws-and-puts": "{player:player} draws {first:and} and puts {piece} on {tile}.",
    "draws-and-chooses": "{player:player} draws {first:and} and chooses {move:name}.",
    "draws-and-chooses-with": (
        "{player:player} draws {first:and} and chooses {move:name}, with {choices}."
    ),
    "lays-and-draws": "{player:player} lays {first} and draws {cards}.",
    "chooses-and-rolls": "{player:player} chooses {first:name} and rolls {faces:and}.",
    "chooses-and-draws": "{player:player} chooses {first:name} and draws {faces:and}.",
    # The log.
    "rule": "{text:quote}",
    "and-so-on": "…",
    # Where a game has stopped. Scripts read the lines that begin with a small letter.
    "result-won": ("{winners:player} wins", "{winners:player and} win"),
    "result-tie": "the game is a tie",
    "result-all-lose": ("the game is lost", "everybody loses"),
    "result-stuck": "nobody can ever act again, so the game is unfinished",
    "result-limit": (
        "the game is unfinished at the limit of 1 turn",
        "the game is unfinished at the limit of {count:number} turns",
    ),
    "result-unfinished": "the game is unfinished",
    "victory": ("{winners:player} wins!", "{winners:player and} win!"),
    "end-stuck": "Nobody can ever act again, so the game is unfinished.",
    "end-limit": (
        "The game is unfinished at the limit of 1 turn.",
        "The game is unfinished at the limit of {count:number} turns.",
    ),
    "end-unfinished": "The game is unfinished.",
    # What the players have.
    "label": "{text}",
    "row": "{values:spaced}",
    "row-with-commas": "{values}",
    "and-more": "and {count:number} more",
    "keyed": "{key}: {value}",
    "seat": "{player:player}",
    "seat-with-notes": "{player:player} {notes:aside}",
    "notes": "({notes})",
    "computer": "computer",
    "computer-with-budget": "computer:{rounds}",
    "out": "out",
    "first-place": "1st",
    "second-place": "2nd",
    "third-place": "3rd",
    "later-place": "{rank}th",
    "placed": "{place} {players:player and}",
    "places": "{places}.",
    "will-miss": ("misses a turn", "misses {count} turns"),
    "items-held": "{items:spaced strong}",
    "in-play": "{count} in play",
    "in-reserve": "{count} in reserve",
    "kind-in-reserve": "{count} × {kind} in reserve",
    "kinds-in-reserve": "in reserve: {kinds}",
    "kind-with-count": "{kind} ({count})",
    "counter": "{name} {value:strong}",
    "die-shows": "{die} {face:die}",
    "card-shows": "{die} {face:die} {text:strong}",
    "tray": "{name} {dice:die spaced}",
    "tray-with-kept": "{name} {dice:die spaced} (kept {kept:spaced})",
    "cards-left": "{deck} left: {cards}",
    "number-left": ("{deck} left: 1 card", "{deck} left: {count} cards"),
    "cards-in-brief": "deck {cards:unspaced}",
    # What is on the board.
    "last-move": "last move",
    "stacked": "stacked, top first",
    "item": "item",
    "kind-leads": "{kind} {leads:spaced}",
    "own-tile": "{owner}'s tile",
    "tile-holds": "{tile}: {parts}",
    "tile-empty": "{tile}: empty",
    "stack": "{pieces:over}",
    "times": "{thing} ×{count}",
    "of-colour": "{owner} {kind}",
    "thing-with-notes": "{thing} ({notes})",
    "linked-to": "linked to {tiles:few and}",
    # What a person is asked.
    "to-play": "{player:player} to play",
    "type-roll": "Roll the {die} for {player:player}, and type {faces:or}.",
    "type-draw": "Draw the {die} for {player:player}, and type {faces:or}.",
    "type-deal": "Deal one from {pile}, and type what it is, as in `{example}`.",
    "enter-deal": "Deal one from {pile}, and enter what it is.",
    "type-handful": (
        "Roll {count} dice for {player:player}, and type them all, as in {example:spaced}."
        " Each is {faces:few or}."
    ),
    "enter-handful": (
        "Roll 1 die for {player:player}, and enter it.",
        "Roll {count} dice for {player:player}, and enter each: {faces:die spaced}",
    ),
    "type-list": "type which, as in `{move} {example:spaced}`",
    "type-list-or-none": "type which, as in `{move} {example:spaced}`, or `{move} none`",
    "any-empty-tile": "any empty tile, such as {example}",
    "any-empty-tile-but": "any empty tile but {closed:or}, such as {example}",
    "asked": "{player:player}: {text}",
    "asked-whether": "{player:player}, {name}?",
    "asked-which": "{player:player}, choose the {name}.",
    "tick": "{player:player}, tick what to {move}, and confirm.",
    "tick-or-other": "{player:player}, tick what to {move} and confirm, or choose another move.",
    "tick-or": "{player:player}, tick what to {move} and confirm, or {others:or}.",
    "enter-roll": "Roll the {die} for {player:player}, and enter what you got.",
    "enter-draw": "Draw the {die} for {player:player}, and enter what you got.",
    "choose-these": "{player:player}, choose {names:and} to land on {tile}.",
    "choose-how": "{player:player}, choose how to land on {tile}.",
    "choose-how-to-put": "{player:player}, choose how it is to lie on {tile}.",
    "choose-below": "{player:player}, choose below.",
    "some-piece": "piece",
    "pick-way": "{player:player}, pick where the {piece} on {origin} goes.",
    "pick-way-or": "{player:player}, pick where the {piece} on {origin} goes, or choose below.",
    "pick-piece": "{player:player}, pick a marked piece.",
    "pick-piece-or": "{player:player}, pick a marked piece, or choose below.",
    "pick-tile": "{player:player}, pick a marked tile.",
    "pick-tile-or": "{player:player}, pick a marked tile, or choose below.",
    "pick-either": "{player:player}, pick a marked piece or tile.",
    "pick-either-or": "{player:player}, pick a marked piece or tile, or choose below.",
    "choose-rest": "{player:player}, go on with your {move} ({first}).",
    "pick-card": "{player:player}, pick {kind:a}.",
    "pick-card-or": "{player:player}, pick {kind:a}, or choose below.",
    "pick-card-way": "{player:player}, pick where {card} goes.",
    "choose-for-card": "{player:player}, choose how to play {card}.",
    "with-card": "{card} {words}",
    "to-pile": "{words} to {pile}",
    "dearer": "+1 takes 1 more {choices:or}.",
    "can-go-back": "Esc goes back.",
    "choices": "{choices}",
    "move-with": "{move} {choices}",
    "would-give": "{action}: {gives}",
    "begin-list": "{move}…",
    "is-rolling": "{player:player} is rolling…",
    "is-dealing": "Dealing…",
    "is-thinking": "{player:player} is thinking…",
    # What a person is answered.
    "refusal": "{text}",
    "piece-first": "First pick the piece that is to go there.",
    "card-first": "First pick what is to go there.",
    "cannot-be-played": "That cannot be played now.",
    "cannot-be-picked": "That cannot be picked.",
    "cannot-be-ticked": "That does not go with what is ticked.",
    "tick-more": "That is not enough. Tick more.",
    "no-such-roll": "`{typed}` cannot be rolled now. {how}",
    "no-such-number": "There is no action number {typed}. They go from 1 to {count:number}.",
    "not-asked": "It is not your turn.",
    "has-ended": "The game is over.",
    "taken-back": "Taken back.",
    "nothing-to-undo": "There is nothing to undo.",
    "undo-asked": "Taking back needs a yes from {players:player and}.",
    "may-undo": "{other:player}, may {player:player} take back the last move?",
    "undo-refused": "{player:player} says no, so nothing is taken back.",
    "no-request": "Nobody is waiting for your answer.",
    "take-screen": "Pass the screen to {player:player}. Nobody else may look.",
    "look-and-hide": "{player:player}, have a last look. Then it is {other:player}'s turn.",
    "seed": "The seed was {seed}.",
    "no-hint-for-roll": "Type what was rolled, or `roll` to let the program roll.",
    "thinking-of-hint": "Thinking about a hint…",
    "hint-with-number": "Hint: {action} (number {number}).",
    "hint": "Hint: {action}.",
    "hint-selected": "Hint: {action}. Enter plays it.",
    # The menu.
    "for-players": ("1 player", "{count} players"),
    "for-some-players": "{fewest} to {count} players",
    "from-age": "from age {age}",
    "minutes": ("1 minute", "{count} minutes"),
    "some-minutes": "{least} to {count} minutes",
    # Saving.
    "cannot-save": "The game cannot be saved to {path}: {cause}.",
    "cannot-autosave": "The game cannot be autosaved to {path}: {cause}.",
    "play-goes-on": "Play goes on, and an earlier save is unharmed.",
    "files-changed": "{files:and} changed or went missing after this game was saved.",
    "own-rules": "The game goes on under its own rules, as they were saved with it.",
    "goes-on-as-copy": "{path} is still being played, so this game goes on as a copy.",
}

SEPARATORS = {"then": ", then ", "over": " over ", "spaced": " ", "unspaced": ""}
_PREPOSITIONS = ("against", "at", "beside", "for", "from", "in", "next", "on", "onto", "to")
_PLURALS = {"domino": "dominoes"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def so_many(count: int, noun: str) -> str:
    """`a star`, `2 stars`. Only English names get an article or a plural."""
    if not noun.isascii():
        return noun if count == 1 else f"{count:,} × {noun}"
    if count == 1:
        return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
    return f"{count:,} {noun}s" if _is_regular(noun) else f"{count:,} × {noun}"


def plural(kind: str) -> str:
    """Of a kind of piece."""
    return _PLURALS.get(kind) or (f"{kind}s" if _is_regular(kind) else "pieces")


def leads_on(name: str) -> bool:
    """Whether it begins with a preposition."""
    return name.split(" ")[0] in _PREPOSITIONS


def is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith("ss")


def is_a_count(name: str) -> bool:
    """Whether `is now` would sound wrong after it, as after `tricks` or `dice left`."""
    return is_plural(name) or name.endswith((" left", " won"))


def ordinal(place: int) -> str:
    return _ORDINALS[place - 1] if place <= len(_ORDINALS) else f"{place}th"


def _is_regular(noun: str) -> bool:
    irregular = noun.endswith(("s", "x", "y", "f", "o", "ch", "sh", "man")) or " of " in noun
    return noun.isascii() and not irregular
