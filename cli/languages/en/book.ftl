### The rulebook's own words. The head of table.ftl says how to write a message.

## Headings

chapter-board = The board
chapter-contents = What you need
chapter-piles = Piles and hands
chapter-secrets = Who sees what
chapter-kit = Making the kit
chapter-notes = Good to know
chapter-setup = Setting up
chapter-turn = Your turn
chapter-play = Rules of play
chapter-end = The end of the game
chapter-rulings = Rulings
chapter-changes = What differs from { $title }

## The players, the board and the rules

book-players = { $count ->
    [1] For 1 player.
   *[other] For { $count } players.
}
book-players-range = For { $fewest } to { $most } players.
book-age = From age { $age }.
book-minutes = { $high ->
    [1] About 1 minute.
   *[other] About { $high } minutes.
}
book-minutes-range = About { $low } to { $high } minutes.
book-order = The order of play is { PLAYER($players) }.
book-legend = In the pictures, a solid arrow is a move, and a dashed one is what follows from it. Dots show where else the piece could land, a red cross what is not allowed, and a dashed ring a piece that leaves the board.
book-legend-steps = The white beads on an arrow are the steps on the way.
book-legend-cards = In the pictures of cards, a raised one changes place, and a red cross is one that may not be played.
book-legend-secrets = The pictures show what is hidden, as if all played openly.
book-as-seen = It is shown as { PLAYER($player) } sees it.
book-sample = The deal is only an example.
book-standing = { CAPITAL($name) }: { $value }.
book-turning = To turn the board to a number, lay it so that this number on its rim is at the top.
book-track = { PLAYER($owner) }’s { NAME($track) }
book-always = Always true:{ " " }
book-rule-number = Rule { $number }.
book-rulings = The game’s author chose these where its rules were silent. Your table may differ.
book-nameless = { $kind ->
    [players] Players
    [hint] Hint
   *[board] Board
}
book-in-force = { $name } { $value }
book-setting = { $name }: { NAME($value) }
book-option = { STRONG($setting) }.
book-option-among = { STRONG($setting) } (it can be { NAME($among) }).
book-range = { $low } to { $high }
book-true = true
book-false = false

## Piles and secrets

pile-up = { STRONG($name) }. A pile that lies face up, in the order in which it was laid.
pile-own-up = { STRONG($name) }. Each player has such a pile, face up for all to see.
pile-down = { STRONG($name) }. A pile that lies face down, and nobody may look at. Shuffle it at the start, and whenever anything is put into it.
pile-own-down = { STRONG($name) }. Each player has such a pile, face down, and not even they may look at it. Shuffle it at the start, and whenever anything is put into it.
pile-hand = { STRONG($name) }. Each player has their own, and only they may look at it. Anyone may count how many it holds.
secret-pieces = { STRONG(CAPITAL(AND($kinds))) }. Only their owner knows where they are, until a rule shows them. Mark yours on your secret board, and keep it out of sight.
secret-things = { STRONG(CAPITAL(AND($kinds))) }. Only their owner sees them.
secret-die = { STRONG($name) }. Roll so that nobody else sees the result.
secret-deck = { STRONG($name) }. Show nobody what you draw.
secret-own-value = { STRONG($name) }. You know yours, and the others do not until a rule has you show them.
secret-value = { STRONG($name) }. No player knows this until a rule shows it. Have somebody who does not play keep track of it.
secret-move = { STRONG($name) }. The others learn that you make this move, but not how.
secret-face-down = Nobody may look at what lies face down on the board, not even its owner, unless a rule says so.
secret-together = { STRONG(CAPITAL(OR($moves))) }. Everybody decides at the same time, and nobody may see a choice before all have made theirs. Show them on a count of three, or write them down.

## What a variant changes

tag-new = New
tag-changed = Changed
tag-removed = Removed
tag-ruling = Ruling
variant-before = Before: { $sentence }
variant-same = The rules are the same.
variant-board = The board is different.
variant-rings = The tiles in rings differ from the parent game’s.
variant-thing = { $kind ->
    [players] The players line
    [board] The board
    [hint] The hint
    [always] The invariant { $name }
    [let] The definition { $name }
    [do] The procedure { $name }
    [var] The variable { $name }
    [tile] The kind of tile { $name }
    [piece] The kind of piece { $name }
   *[other] The { $kind } { $name }
}
variant-own-track = { $track } for { $owner }
variant-new = { $thing } is new.
variant-gone = { $thing } is gone.
variant-card = “{ $text }”
variant-players = The game is now { $now }, and was { $was }.
variant-seats = The players are now { AND(PLAYER($players)) }.
variant-kind = { $kind ->
    [always] { $thing } has become an invariant.
    [let] { $thing } has become a definition.
    [do] { $thing } has become a procedure.
    [var] { $thing } has become a variable.
    [tile] { $thing } has become a kind of tile.
    [piece] { $thing } has become a kind of piece.
   *[other] { $thing } has become { A($kind) }.
}
variant-value = { $thing } is now { $now }, and was { $was }.
variant-among = { $thing } can now be { $among }.
variant-nature = { $thing } is now { $now }, and was { $was }.
variant-copies = { $thing } has { $now } of { $name } in place of { $was }.
variant-edit = { $how ->
    [loop] { $thing } is now a loop.
    [line] { $thing } is no longer a loop.
    [reversed] { $thing } now runs the other way.
    [rerouted] { $thing } now runs through { AND($now) }, and ran through { AND($was) }.
    [detour] { $thing } runs through { AND($now) } in place of { AND($was) }.
    [shorter] { $thing } leaves out { AND($was) }.
    [longer] { $thing } takes in { AND($now) } after { $was }.
    [begins] { $thing } begins with { AND($now) }.
    [loses] { $thing } loses { AND($was) }.
    [gains] { $thing } gains { AND($now) }.
    [faces] { $thing } now has the faces { AND($now) }, and had { AND($was) }.
    [secret] { $thing } is now secret.
    [open] { $thing } is no longer secret.
    [first] { $thing } now runs first.
    [after] { $thing } now runs after { $now }.
    [reworded] { $thing } is worded differently.
   *[other] { $thing } has changed.
}
variant-bearing = That bears on { AND($rules) }.
variant-tiles = { AND($tiles) }
variant-tiles-in = { AND($tiles) } in { $layout }
variant-tiles-gone = { $count ->
    [1] 1 tile is gone: { $tiles }.
   *[other] { NUMBER($count) } tiles are gone: { AND($tiles) }.
}
variant-tiles-new = { $count ->
    [1] { $tiles } is new: { $now }.
   *[other] { $tiles } are new: { $now }.
}
variant-tiles-changed = { $count ->
    [1] { $tiles } is now { $now }, and was { $was }.
   *[other] { $tiles } are now { $now }, and were { $was }.
}
variant-plain-tile = plain
variant-tile-with = { $tile } with { AND($extras) }
variant-tile-value = { $name } = { $value }

## What is in the box

box-kinds = { OR($kinds) }
box-piece = { NAME($owner) } { NAME($kind) }
box-count = { $count }
box-each = { $count } each
box-by-owner = { AND($amounts) }
box-of-owner = { $count } { NAME($owner) }
box-of-nobody = { $count } for nobody
box-two-sided = { $amount }, two-sided
box-spares = { $amount }, and { $count } spare
box-plenty = As many as you need.
box-endless = As many as you need. The kit has { $count }.
box-short = { $amount }. The kit has only { $count }, so print it again for more.
box-ordinary-dice = { $count ->
    [1] ordinary die
   *[other] { $count } ordinary dice
}
box-bring-your-own = Bring your own.
box-bring-cups = For each player, and a cup to hide them under. Bring your own.
box-pencilled = { $amount }, in pencil
box-short-of-each = { $amount }. The kit has at most { $count } alike, so print it again for more.
box-face = { STRONG($name) }: { $values }.
box-of-each = { $count ->
    [1] There is one of each.
   *[other] There are { $count } of each.
}
box-of-each-mix = { $count ->
    [1] There is one for each combination.
   *[other] There are { $count } for each combination.
}
box-pairs = { $count ->
    [1] There is one for each pair of numbers from { $values }.
   *[other] There are { $count } for each pair of numbers from { $values }.
}
box-some-mixes = Only { $count } of the combinations are used, as the kit shows.
box-how-many = How many
box-die = { $count ->
    [1] A die
   *[other] { $count } dice
}
box-copies = { $count } copies
box-lots = { $count } lots, in place of a die

## The kit

kit-follows = { $count ->
    [1] The print kit follows, on 1 sheet of { $paper }.
   *[other] The print kit follows, on { NUMBER($count) } sheets of { $paper }.
}
kit-printing = Print it one-sided on stiff paper at 100%, so that its ruler is 5 cm long.
kit-ruler = 5 cm
kit-board = { $title }: the board
kit-named = { $title }: { NAME($name) }
kit-cut-outs = { $title }: to cut out
kit-part = { $board }, part { $part } of { $parts }
kit-glue = Glue this strip under part { $part }
kit-pieces = Pieces.
kit-two-sided = Two-sided pieces. Fold each along its dotted line, and glue it.
kit-to-fold = { $title }: to fold and cut out
kit-fold = Fold along the dotted line, printed side out. Glue the halves, and then cut.
kit-strips = { $heading }. Cut a secret strip for each.
kit-secret-board = { $title }: { CAPITAL($owner) }’s secret board
kit-hide = Keep this out of sight, and mark your pieces in pencil: { $signs }.
kit-seek = Note here what you find out.
kit-mark = Mark what becomes of a tile: { $signs }.
kit-sign = { $sign } for { $name }
kit-signs = { $count ->
    [1] { $sign } for { $name }
   *[other] { $sign } for { $name } ({ $count })
}
kit-prop = For step { $step } of “Making the kit”.
kit-cards = Cards.
kit-cube = { $name }. Cut round the outside, fold along the dotted lines, and glue the tabs.
kit-deck = { $name }. Shuffle them face down, and draw one at a time.
kit-decks = { $name }. Shuffle each player’s set face down, and draw one at a time.
kit-lots = { $count ->
    [1] { $name }. To roll, draw one of these from a cup without looking, and put it back.
   *[other] { $name }. For each of the { $count } dice, draw one of these from a cup, and put it back.
}

## The rules as plain text

listing-suits = { CAPITAL($facts) }.
listing-players = { $count ->
    [1] for 1 player
   *[other] for { $count } players
}
listing-players-range = for { $fewest } to { $most } players
listing-age = from age { $age }
listing-minutes = { $high ->
    [1] 1 minute
   *[other] { NUMBER($high) } minutes
}
listing-minutes-range = { $high ->
    [1] { $low } to 1 minute
   *[other] { $low } to { NUMBER($high) } minutes
}
listing-options = Options
listing-things = Things
listing-moves = Moves
listing-rules = Rules
listing-always = Always true
listing-figures = Figures
listing-removed = Removed
listing-called = “{ $name }”
listing-value = = { $value }
listing-among = = { $value } (can be { $among })
listing-nature = ({ $traits })
listing-from = from { $file }
listing-changed-by = from { $file }, changed by { $by }
listing-removed-by = from { $file }, removed by { $by }
nature-hand = a hand for each player
nature-up = a face-up pile
nature-own-up = a face-up pile for each player
nature-down = a face-down pile
nature-own-down = a face-down pile for each player
nature-product = one for each { $faces }
nature-copies = { $copies } for each { $faces }
nature-table = { $count ->
    [1] 1 piece with { AND($faces) }
   *[other] { NUMBER($count) } pieces with { AND($faces) }
}
nature-each = a set for each player
nature-secret = secret
