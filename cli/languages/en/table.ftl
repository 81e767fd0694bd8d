### What is said at the table.
###
### All files of a language make one namespace, and what a language lacks is said in English. A
### message is a whole sentence or label, or a noun phrase to go in one. `functions.py` lists what
### may be called, and `grammar.py` the forms of a name.
###
### An argument is a text, a number, another phrase, or a list of these. A bare list has commas, and
### a bare number has no separators. English selects by `[1]` and not by `[one]`, which would load
### the plural rules at start-up. Bulgarian has `[one]` and `*[other]`, and Russian has `[one]`
### (1, 21), `[few]` (2, 22) and `*[many]` (5, 11).

-and = and
-or = or
-then = then
-over = over

## Noun phrases

yes = yes
no = no
none = none
more = { NUMBER($count) } more
hidden = ?
face-down = face down
printed = { INKED($text, $ink) }
own-pile = { PLAYER($owner) }'s { $pile }
the-pile = the { $pile }
the-board = the board
their = their { $name }
some-pieces = { NUMBER($count) } { PLURAL($kind) }
alike-cards = { NUMBER($count) } { $face } { PLURAL($kind) }
no-tile = no tile
a-piece = { A($kind) }
a-piece-in = { A($kind) } from { $tile }
the-piece = the { $kind }
the-piece-on = the { $kind } on { $tile }
with-glyph = { $name } { $glyph }
list = { AND($values) }
so-many = { COUNTED($item, $count) }
seats = { AND(PLAYER($players)) }
any-kind = piece
value-on = { $value } on { AND(FEW($tiles)) }
value-in = { $value } in { $tiles }
keys = { CAPITAL(AND(FEW($keys))) }
own-keys = { PLAYER($player) }'s { AND(FEW($keys)) }
keys-on = On { AND(FEW($tiles)) }, { AND(FEW($keys)) }
named-value = { NAME($name) } { NAME($value) }
option-set = { NAME($name) } set to { NAME($value) }
face = { STRONG(NAME($face)) }
face-of-die = { STRONG(NAME($face)) } ({ NAME($die) })
way = { $origin } to { $tile }
own-pieces = { $count ->
    [1] { PLAYER($owner) }'s { NAME($kind) }
   *[other] { PLAYER($owner) }'s { PLURAL($kind) }
}
own-pieces-on = { $count ->
    [1] { PLAYER($owner) }'s { NAME($kind) } on { AND(FEW($tiles)) }
   *[other] { PLAYER($owner) }'s { PLURAL($kind) } on { AND(FEW($tiles)) }
}
pieces = { $count ->
    [1] The { NAME($kind) }
   *[other] The { PLURAL($kind) }
}
pieces-on = { $count ->
    [1] The { NAME($kind) } on { AND(FEW($tiles)) }
   *[other] The { PLURAL($kind) } on { AND(FEW($tiles)) }
}
tiles = { $count ->
    [1] The tile { AND(FEW($tiles)) }
   *[other] The tiles { AND(FEW($tiles)) }
}

## What a player does

rolls = { PLAYER($player) } rolls { AND($faces) }.
draws = { PLAYER($player) } draws { AND($faces) }.
rolls-some = { PLAYER($player) } rolls { AND($faces) }, and now has { AND(STRONG($now)) }.
draws-card = { PLAYER($player) } draws a card: “{ STRONG($text) }”
draws-named-card = { PLAYER($player) } draws { $card }: “{ STRONG($text) }”
answers = “{ $question }” { PLAYER($player) } says { $answer }.
answers-to = { PLAYER($player) } says { $answer } to “{ $name }”.
picks = { PLAYER($player) } chooses { $choice }.
moves = { PLAYER($player) } moves { $piece } from { $origin } to { $tile }.
moves-with = { PLAYER($player) } moves { $piece } from { $origin } to { $tile }, with { $choices }.
puts = { PLAYER($player) } puts { $piece } on { $tile }.
puts-with = { PLAYER($player) } puts { $piece } on { $tile }, with { $choices }.
chooses = { PLAYER($player) } chooses { NAME($move) }.
chooses-one = { PLAYER($player) } chooses to { NAME($move) } { $value }.
chooses-tile = { PLAYER($player) } chooses to { NAME($move) } at { $value }.
chooses-with = { PLAYER($player) } chooses { NAME($move) }, with { $choices }.
chooses-at = { PLAYER($player) } chooses { NAME($move) } at { $place }.
chooses-at-with = { PLAYER($player) } chooses { NAME($move) } at { $place }, with { $choices }.
rolls-in-secret = { $count ->
    [1] { PLAYER($player) } rolls in secret.
   *[other] { PLAYER($player) } rolls { $count } dice in secret.
}
draws-in-secret = { PLAYER($player) } draws a card in secret.
moves-in-secret = { PLAYER($player) } makes a secret move.
named-move-in-secret = { PLAYER($player) } makes a secret move: { NAME($move) }.
has-chosen = { PLAYER($player) } has chosen.
chooses-to = { PLAYER($player) } chooses to { $move }
plays = { PLAYER($player) } plays { $what }.

## Cards. What ends without a full stop goes into one of the first four

deed = { CAPITAL($deed) }.
deed-with = { $deed }, with { $choices }.
deed-and-how = { $deed } { SPACED($choices) }.
deed-showing = { CAPITAL($deed) }: { STRONG($values) }.
lays = { PLAYER($player) } lays { $cards }
lays-on = { PLAYER($player) } lays { $cards } on { $tile }
puts-into = { PLAYER($player) } puts { $cards } into { $tile }
takes-card = { PLAYER($player) } takes { $cards } from { $origin }
gives-card = { PLAYER($player) } gives { $cards } to { PLAYER($other) }
moves-card = { PLAYER($player) } moves { $cards } from { $origin } to { $tile }
shows = { PLAYER($player) } shows { $what }
shows-to = { PLAYER($player) } shows { $what } to { AND(PLAYER($players)) }
looks-at = { $count ->
    [1] { PLAYER($players) } looks at { $what }
   *[other] { AND(PLAYER($players)) } look at { $what }
}
all-see = Everybody sees { $what }
nobody-sees = Nobody sees { $what }
you-are-dealt = You are dealt { $cards }.
draws-cards = { PLAYER($player) } draws { $cards }.
draws-from = { PLAYER($player) } draws { $cards } from { PLAYER($other) }.
turns-over = { PLAYER($player) } turns up { $cards }.
is-dealt = { $count ->
    [1] { PLAYER($players) } is dealt { $cards }.
   *[other] { AND(PLAYER($players)) } are dealt { $cards } each.
}
dealt-to = { $count ->
    [1] { CAPITAL($cards) } is dealt to { AND($tiles) }.
   *[other] { CAPITAL($cards) } are dealt to { AND($tiles) }.
}
dealt-down = { $count ->
    [1] { CAPITAL($cards) } is laid face down on { AND($tiles) }.
   *[other] { CAPITAL($cards) } are laid face down on { AND($tiles) }.
}
dealt-unseen = { $count ->
    [1] { CAPITAL($cards) } is dealt in secret.
   *[other] { CAPITAL($cards) } are dealt in secret.
}
turned-up-on = { $count ->
    [1] { CAPITAL($cards) } is turned up on { AND($tiles) }.
   *[other] { CAPITAL($cards) } are turned up on { AND($tiles) }.
}
gets = { PLAYER($player) } gets { $cards }.
gets-from = { PLAYER($player) } gets { $cards } from { PLAYER($other) }.
cards-go = { $count ->
    [1] { CAPITAL($cards) } goes to { $tile }.
   *[other] { CAPITAL($cards) } go to { $tile }.
}
goes-into = { $count ->
    [1] { CAPITAL($cards) } goes into { $tile }.
   *[other] { CAPITAL($cards) } go into { $tile }.
}
goes-back = { $count ->
    [1] { CAPITAL($cards) } goes back into { $tile }.
   *[other] { CAPITAL($cards) } go back into { $tile }.
}
cards-leave = { $count ->
    [1] { CAPITAL($cards) } leaves the game.
   *[other] { CAPITAL($cards) } leave the game.
}
cards-put-away = { $count ->
    [1] { CAPITAL($cards) } is put aside.
   *[other] { CAPITAL($cards) } are put aside.
}
turns-up = { PLAYER($player) } turns up { $tile }: { $cards }.
turned = { $count ->
    [1] { $which } is turned over.
   *[other] { $which } are turned over.
}
turned-up = { $count ->
    [1] { $which } is turned up: { $cards }.
   *[other] { $which } are turned up: { $cards }.
}
turned-down = { $count ->
    [1] { $which } is turned face down.
   *[other] { $which } are turned face down.
}
slips-away = { $count ->
    [1] { $pieces } goes out of sight.
   *[other] { $pieces } go out of sight.
}

## What a player may not do

may-not = { PLAYER($player) } may not do that.
may-not-move = { PLAYER($player) } may not { NAME($move) }.
may-not-move-so = { PLAYER($player) } may not { NAME($move) } { SPACED($choices) }.
may-not-move-with = { PLAYER($player) } may not { NAME($move) } with { AND($choices) }.
may-not-on = { PLAYER($player) } may not { NAME($move) } on { $tile }.
may-not-on-with = { PLAYER($player) } may not { NAME($move) } on { $tile } with { AND($choices) }.
may-not-from = { PLAYER($player) } may not { NAME($move) } from { $origin } to { $tile }.
may-not-from-with = { PLAYER($player) } may not { NAME($move) } from { $origin } to { $tile } with { AND($choices) }.

## What comes of it

said = { UNSPACED($words) }
in-form = { FORM($words, $case) }
first-words = { CAPITAL($words) }
carried = { $piece } is carried to { THEN($tiles) }.
bounces = { $piece } bounces back from { $tile }.
bounces-home = { $piece } goes as far as { $end }, and bounces back to { $tile }.
comes-round = { $piece } goes round, and comes back to { $tile }.
swapped = { $piece } and { $other } swap places.
gives = { PLAYER($player) } gives { COUNTED($item, $count) } to { PLAYER($other) }.
takes = { PLAYER($player) } takes { COUNTED($item, $count) } from { PLAYER($other) }.
finishes = { $count ->
    [1] { PLAYER($players) } finishes in { ORDINAL($place) } place.
   *[other] { AND(PLAYER($players)) } share { ORDINAL($place) } place.
}
collects = { PLAYER($player) } collects { COUNTED($item, $count) }.
spends = { PLAYER($player) } spends { COUNTED($item, $count) }.
counts-as = The { $die } now counts as { STRONG($face) }.
another-turn = { PLAYER($player) } gets another turn.
is-out = { PLAYER($player) } is out.
laid = The board is now { NAME($layout) }.
laid-turned = The board is now { NAME($layout) }, turned to { $turns }.
laid-anew = The board is now laid anew.
leaves = { $count ->
    [1] { $pieces } leaves the game.
   *[other] { $pieces } leave the game.
}
pushed = { $count ->
    [1] { $pieces } is pushed to { $tile }.
   *[other] { $pieces } are pushed to { $tile }.
}
pushed-off = { $count ->
    [1] { $pieces } is pushed off the board.
   *[other] { $pieces } are pushed off the board.
}
goes = { $count ->
    [1] { $pieces } goes to { $tile }.
   *[other] { $pieces } go to { $tile }.
}
goes-off = { $count ->
    [1] { $pieces } goes off the board.
   *[other] { $pieces } go off the board.
}
no-move = { PLAYER($player) } has no legal move.
no-move-passes = { PLAYER($player) } has no legal move, and the turn passes.
will-miss-turns = { $count ->
    [1] { PLAYER($player) } will miss a turn.
   *[other] { PLAYER($player) } will miss { $count } turns.
}
misses-turn = { PLAYER($player) } misses a turn.
turn-ends = { PLAYER($player) }'s turn ends.
value-now = The { NAME($name) } is now { NAME($value) }.
own-value-now = { PLAYER($player) }'s { NAME($name) } is now { NAME($value) }.
value-there-now = On { AND(FEW($tiles)) }, { NAME($name) } is now { NAME($value) }.
list-now = The { NAME($name) } are now { NAME($value) }.
own-list-now = { PLAYER($player) }'s { NAME($name) } are now { NAME($value) }.
count-now = { CAPITAL(NAME($name)) }: { $value }.
own-count-now = { CAPITAL(NAME($name)) } for { PLAYER($player) }: { $value }.
it-is = It is { A($kind) }.
values-now = Now { $name } is { FEW($values) }.
keyed-now = The { $name } for { $key } is now { $value }.
own-keyed-now = { PLAYER($player) }'s { $name } for { $key } is now { $value }.
keyed-there-now = On { AND($tiles) }, the { $name } for { $key } is now { $value }.
player-is-now = { PLAYER($player) } is now { NAME($name) }.
player-is-no-longer = { PLAYER($player) } is no longer { NAME($name) }.
is-now = { $count ->
    [1] { $things } is now { NAME($name) }.
   *[other] { $things } are now { NAME($name) }.
}
is-no-longer = { $count ->
    [1] { $things } is no longer { NAME($name) }.
   *[other] { $things } are no longer { NAME($name) }.
}
becomes = { $count ->
    [1] { $things } becomes { A($kind) }.
   *[other] { $things } become { NAME($kind) }.
}
becomes-own = { $count ->
    [1] { $things } becomes { PLAYER($owner) }'s.
   *[other] { $things } become { PLAYER($owner) }'s.
}
becomes-nobodys = { $count ->
    [1] { $things } becomes nobody's.
   *[other] { $things } become nobody's.
}

## How a game begins and ends

start = { $count ->
    [1] The start of a game for 1 player.
   *[other] The start of a game for { $count } players.
}
with-options = (With { AND($options) }.)
end-won = { $count ->
    [1] { PLAYER($winners) } wins.
   *[other] { AND(PLAYER($winners)) } win.
}
end-won-ahead = { $count ->
    [1] { PLAYER($winners) } wins, ahead of { THEN($behind) }.
   *[other] { AND(PLAYER($winners)) } win, ahead of { THEN($behind) }.
}
end-tie = The game is a tie.
end-all-lose = { $count ->
    [1] The game is lost.
   *[other] Everybody loses.
}

## Two deeds in one breath

rolls-and-draws = { PLAYER($player) } rolls { AND($first) } and draws { AND($faces) }.
rolls-and-moves = { PLAYER($player) } rolls { AND($first) } and moves { $piece } from { $origin } to { $tile }.
rolls-and-moves-with = { PLAYER($player) } rolls { AND($first) } and moves { $piece } from { $origin } to { $tile }, with { $choices }.
rolls-and-puts = { PLAYER($player) } rolls { AND($first) } and puts { $piece } on { $tile }.
rolls-and-chooses = { PLAYER($player) } rolls { AND($first) } and chooses { NAME($move) }.
rolls-and-chooses-with = { PLAYER($player) } rolls { AND($first) } and chooses { NAME($move) }, with { $choices }.
draws-and-rolls = { PLAYER($player) } draws { AND($first) } and rolls { AND($faces) }.
draws-and-moves = { PLAYER($player) } draws { AND($first) } and moves { $piece } from { $origin } to { $tile }.
draws-and-moves-with = { PLAYER($player) } draws { AND($first) } and moves { $piece } from { $origin } to { $tile }, with { $choices }.
draws-and-puts = { PLAYER($player) } draws { AND($first) } and puts { $piece } on { $tile }.
draws-and-chooses = { PLAYER($player) } draws { AND($first) } and chooses { NAME($move) }.
draws-and-chooses-with = { PLAYER($player) } draws { AND($first) } and chooses { NAME($move) }, with { $choices }.
lays-and-draws = { PLAYER($player) } lays { $first } and draws { $cards }.
chooses-and-rolls = { PLAYER($player) } chooses { NAME($first) } and rolls { AND($faces) }.
chooses-and-draws = { PLAYER($player) } chooses { NAME($first) } and draws { AND($faces) }.

## The log

rule = { QUOTE($text) }
and-so-on = …

## Where a game has stopped. Scripts read the lines that begin with a small letter

result-won = { $count ->
    [1] { PLAYER($winners) } wins
   *[other] { AND(PLAYER($winners)) } win
}
result-tie = the game is a tie
result-all-lose = { $count ->
    [1] the game is lost
   *[other] everybody loses
}
result-stuck = nobody can ever act again, so the game is unfinished
result-limit = { $count ->
    [1] the game is unfinished at the limit of 1 turn
   *[other] the game is unfinished at the limit of { NUMBER($count) } turns
}
result-unfinished = the game is unfinished
victory = { $count ->
    [1] { PLAYER($winners) } wins!
   *[other] { AND(PLAYER($winners)) } win!
}
end-stuck = Nobody can ever act again, so the game is unfinished.
end-limit = { $count ->
    [1] The game is unfinished at the limit of 1 turn.
   *[other] The game is unfinished at the limit of { NUMBER($count) } turns.
}
end-unfinished = The game is unfinished.

## What the players have

label = { $text }
row = { SPACED($values) }
row-with-commas = { $values }
and-more = and { NUMBER($count) } more
keyed = { $key }: { $value }
seat = { PLAYER($player) }
seat-with-notes = { PLAYER($player) } { ASIDE($notes) }
notes = ({ $notes })
computer = computer
bot = { NAME($name) }
computer-with-budget = computer:{ $rounds }
out = out
first-place = 1st
second-place = 2nd
third-place = 3rd
later-place = { $rank }th
placed = { $place } { AND(PLAYER($players)) }
places = { $places }.
will-miss = { $count ->
    [1] misses a turn
   *[other] misses { $count } turns
}
items-held = { STRONG(SPACED($items)) }
in-play = { $count } in play
in-reserve = { $count } in reserve
kind-in-reserve = { $count } × { $kind } in reserve
kinds-in-reserve = in reserve: { $kinds }
kind-with-count = { $kind } ({ $count })
counter = { $name } { STRONG($value) }
die-shows = { $die } { DIE($face) }
card-shows = { $die } { DIE($face) } { STRONG($text) }
tray = { $name } { SPACED(DIE($dice)) }
tray-with-kept = { $name } { SPACED(DIE($dice)) } (kept { SPACED($kept) })
cards-left = { $deck } left: { $cards }
number-left = { $count ->
    [1] { $deck } left: 1 card
   *[other] { $deck } left: { $count } cards
}
cards-in-brief = deck { UNSPACED($cards) }

## What is on the board

last-move = last move
last-way = its way
stacked = stacked, top first
item = item
kind-leads = { $kind } { SPACED($leads) }
own-tile = { $owner }'s tile
tile-holds = { $tile }: { $parts }
tile-empty = { $tile }: empty
stack = { OVER($pieces) }
times = { $thing } ×{ $count }
of-colour = { $owner } { $kind }
thing-with-notes = { $thing } ({ $notes })
linked-to = linked to { AND(FEW($tiles)) }

## What a person is asked

to-play = { PLAYER($player) } to play
type-roll = Roll the { $die } for { PLAYER($player) }, and type { OR($faces) }.
type-draw = Draw the { $die } for { PLAYER($player) }, and type { OR($faces) }.
type-deal = Deal one from { $pile }, and type what it is, as in `{ $example }`.
enter-deal = Deal one from { $pile }, and enter what it is.
type-handful = Roll { $count } dice for { PLAYER($player) }, and type them all, as in { SPACED($example) }. Each is { OR(FEW($faces)) }.
enter-handful = { $count ->
    [1] Roll 1 die for { PLAYER($player) }, and enter it.
   *[other] Roll { $count } dice for { PLAYER($player) }, and enter each: { SPACED(DIE($faces)) }
}
type-list = type which, as in `{ $move } { SPACED($example) }`
type-list-or-none = type which, as in `{ $move } { SPACED($example) }`, or `{ $move } none`
any-empty-tile = any empty tile, such as { $example }
any-empty-tile-but = any empty tile but { OR($closed) }, such as { $example }
asked = { PLAYER($player) }: { $text }
asked-whether = { PLAYER($player) }, { $name }?
asked-which = { PLAYER($player) }, choose the { $name }.
tick = { PLAYER($player) }, tick what to { $move }, and confirm.
tick-or-other = { PLAYER($player) }, tick what to { $move } and confirm, or choose another move.
tick-or = { PLAYER($player) }, tick what to { $move } and confirm, or { OR($others) }.
enter-roll = Roll the { $die } for { PLAYER($player) }, and enter what you got.
enter-draw = Draw the { $die } for { PLAYER($player) }, and enter what you got.
choose-these = { PLAYER($player) }, choose { AND($names) } to land on { $tile }.
choose-how = { PLAYER($player) }, choose how to land on { $tile }.
choose-how-to-put = { PLAYER($player) }, choose how it is to lie on { $tile }.
choose-below = { PLAYER($player) }, choose below.
pick-way = { PLAYER($player) }, pick where the { $piece } on { $origin } goes.
pick-way-or = { PLAYER($player) }, pick where the { $piece } on { $origin } goes, or choose below.
pick-piece = { PLAYER($player) }, pick a marked piece.
pick-piece-or = { PLAYER($player) }, pick a marked piece, or choose below.
pick-tile = { PLAYER($player) }, pick a marked tile.
pick-tile-or = { PLAYER($player) }, pick a marked tile, or choose below.
pick-either = { PLAYER($player) }, pick a marked piece or tile.
pick-either-or = { PLAYER($player) }, pick a marked piece or tile, or choose below.
choose-rest = { PLAYER($player) }, go on with your { $move } ({ $first }).
pick-card = { PLAYER($player) }, pick { A($kind) }.
pick-card-or = { PLAYER($player) }, pick { A($kind) }, or choose below.
pick-card-way = { PLAYER($player) }, pick where { $card } goes.
choose-for-card = { PLAYER($player) }, choose how to play { $card }.
with-card = { $card } { $words }
to-pile = { $words } to { $pile }
dearer = +1 takes 1 more { OR($choices) }.
can-go-back = Esc goes back.
choices = { $choices }
move-with = { $move } { $choices }
would-give = { $action }: { $gives }
begin-list = { $move }…
is-rolling = { PLAYER($player) } is rolling…
is-dealing = Dealing…
is-thinking = { PLAYER($player) } is thinking…

## What a person is answered

refusal = { SPACED($sentences) }
piece-first = First pick the piece that is to go there.
card-first = First pick what is to go there.
cannot-be-played = That cannot be played now.
cannot-be-picked = That cannot be picked.
cannot-be-ticked = That does not go with what is ticked.
tick-more = That is not enough. Tick more.
no-such-roll = `{ $typed }` cannot be rolled now. { $how }
no-such-number = There is no action number { $typed }. They go from 1 to { NUMBER($count) }.
not-asked = It is not your turn.
has-ended = The game is over.
taken-back = Taken back.
nothing-to-undo = There is nothing to undo.
undo-asked = Taking back needs a yes from { AND(PLAYER($players)) }.
may-undo = { PLAYER($other) }, may { PLAYER($player) } take back the last move?
undo-refused = { PLAYER($player) } says no, so nothing is taken back.
no-request = Nobody is waiting for your answer.
take-screen = Pass the screen to { PLAYER($player) }. Nobody else may look.
look-and-hide = { PLAYER($player) }, have a last look. Then it is { PLAYER($other) }'s turn.
seed = The seed was { $seed }.
typed-roll = roll
no-hint-for-roll = Type what was rolled, or `{ typed-roll }` to let the program roll.
thinking-of-hint = Thinking about a hint…
hint-with-number = Hint: { $action } (number { $number }).
hint = Hint: { $action }.
hint-selected = Hint: { $action }. Enter plays it.

## The menu

for-players = { $count ->
    [1] 1 player
   *[other] { $count } players
}
for-some-players = { $fewest } to { $count } players
from-age = from age { $age }
minutes = { $count ->
    [1] 1 minute
   *[other] { $count } minutes
}
some-minutes = { $least } to { $count } minutes

## Saving

cannot-save = The game cannot be saved to { $path }: { $cause }.
cannot-autosave = The game cannot be autosaved to { $path }: { $cause }.
play-goes-on = Play goes on, and an earlier save is unharmed.
files-changed = { AND($files) } changed or went missing after this game was saved.
own-rules = The game goes on under its own rules, as they were saved with it.
goes-on-as-copy = { $path } is still being played, so this game goes on as a copy.
