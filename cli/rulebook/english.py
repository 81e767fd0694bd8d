"""The English for the rulebook's own phrases, in the manner of the table's `english.py`."""

CATALOGUE: dict[str, str | tuple[str, str]] = {
    # Headings.
    "chapter-board": "The board",
    "chapter-contents": "What you need",
    "chapter-kit": "Making the kit",
    "chapter-notes": "Good to know",
    "chapter-setup": "Setting up",
    "chapter-turn": "Your turn",
    "chapter-play": "Rules of play",
    "chapter-end": "The end of the game",
    "chapter-rulings": "Rulings",
    "chapter-changes": "What differs from {title}",
    # The players, the board and the rules.
    "book-players": ("For 1 player.", "For {count} players."),
    "book-players-range": "For {fewest} to {most} players.",
    "book-age": "From age {age}.",
    "book-minutes": "About {minutes} minutes.",
    "book-order": "The order of play is {players:player}.",
    "book-legend": (
        "In the pictures, a solid arrow is a move, and a dashed one is what follows from it. Dots "
        "show where else the piece could land, a red cross what is not allowed, and a dashed ring "
        "a piece that leaves the board."
    ),
    "book-turning": (
        "To turn the board to a number, lay it so that this number on its rim is at the top."
    ),
    "book-track": "{owner:player}’s {track:name}",
    "book-always": "Always true: ",
    "book-rule-number": "Rule {number}.",
    "book-rulings": (
        "The game’s author chose these where its rules were silent. Your table may differ."
    ),
    "book-setting": "{name}: {value:name}",
    "book-option": "{setting:strong}.",
    "book-option-among": "{setting:strong} (it can be {among:name}).",
    "book-range": "{low} to {high}",
    # What a variant changes.
    "tag-new": "New",
    "tag-changed": "Changed",
    "tag-removed": "Removed",
    "tag-ruling": "Ruling",
    "variant-before": "Before: {sentence}",
    "variant-same": "The rules are the same.",
    "variant-board": "The board is different.",
    "variant-rings": "The tiles in rings differ from the parent game’s.",
    # What is in the box.
    "box-kinds": "{kinds:or}",
    "box-piece": "{owner:name} {kind:name}",
    "box-count": "{count}",
    "box-each": "{count} each",
    "box-by-owner": "{amounts:and}",
    "box-of-owner": "{count} {owner:name}",
    "box-of-nobody": "{count} for nobody",
    "box-two-sided": "{amount}, two-sided",
    "box-spares": "{amount}, and {count} spare",
    "box-endless": "As many as you need. The kit has {count}.",
    "box-short": "{amount}. The kit has only {count}, so print it again for more.",
    "box-ordinary-dice": ("ordinary die", "{count} ordinary dice"),
    "box-bring-your-own": "Bring your own.",
    "box-die": ("A die", "{count} dice"),
    "box-copies": "{count} copies",
    "box-lots": "{count} lots, in place of a die",
    # The kit.
    "kit-follows": (
        "The print kit follows, on 1 sheet of {paper}.",
        "The print kit follows, on {count:number} sheets of {paper}.",
    ),
    "kit-printing": "Print it one-sided on stiff paper at 100%, so that its ruler is 5 cm long.",
    "kit-ruler": "5 cm",
    "kit-board": "{title}: the board",
    "kit-named": "{title}: {name:name}",
    "kit-cut-outs": "{title}: to cut out",
    "kit-part": "{board}, part {part} of {parts}",
    "kit-glue": "Glue this strip under part {part}",
    "kit-pieces": "Pieces.",
    "kit-two-sided": "Two-sided pieces. Fold each along its dotted line, and glue it.",
    "kit-cards": "Cards.",
    "kit-cube": "{name}. Cut round the outside, fold along the dotted lines, and glue the tabs.",
    "kit-deck": "{name}. Shuffle them face down, and draw one at a time.",
    "kit-decks": "{name}. Shuffle each player’s set face down, and draw one at a time.",
    "kit-lots": (
        "{name}. To roll, draw one of these from a cup without looking, and put it back.",
        "{name}. For each of the {count} dice, draw one of these from a cup, and put it back.",
    ),
}
