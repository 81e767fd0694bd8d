### The terminal's own words, and those of the menu and of `--watch` that the browser shares.

## The family's games

evening-score = Wins after { $count ->
    [1] 1 game
   *[other] { $count } games
}: { $wins }.
evening-wins = { PLAYER($player) } { $count }
resume-game = Resume { $name } ({ $day } { $month ->
    [1] Jan
    [2] Feb
    [3] Mar
    [4] Apr
    [5] May
    [6] Jun
    [7] Jul
    [8] Aug
    [9] Sep
    [10] Oct
    [11] Nov
   *[12] Dec
} { $time })
house-rule = “{ $title }”
conflict-board = { $rule } does not go with { AND($others) }: each has a board of its own.
conflict-rule = { $rule } does not go with { AND($others) }: they change the same rule in different ways.
conflict-needs = { $rule } does not go with { AND($others) }: one needs something that the other changes.

## Watching a ruleset

watching = Watching { AND($files) }. Each save changes the rules of this game.
nothing-to-watch = There is nothing to watch, since { $name } has no file of your own.
watch-taken-up = The new rules are in force.
watch-kept = The whole game is kept.
watch-back = The whole game is back.
watch-cut = Actions kept: { NUMBER($count) } of { NUMBER($total) }.
watch-illegal = The next, `{ $action }`, is no longer legal.
watch-next-illegal = The next is no longer legal.
watch-ends-sooner = The game now ends there.
watch-set-aside = The rest comes back if the rules allow it again before anybody moves. The longer game is also in { $path }.
watch-players = The game is now for { $count ->
    [1] 1 player
   *[other] { $count } players
}.
watch-option-dropped = The option { $name } can no longer be { $value }.
watch-no-real-dice = These rules have secrets, so the program rolls and deals.
watch-translation = A translation needs mending. { $fault }
old-rules-stay = The old rules stay
old-rules-stay-in-force = The old rules stay in force.
title-rule-failed = A rule has failed
mend-and-save = A rule has failed. Mend it and save the file, and play goes on.
still-watching = The next save is still taken up.
undo-or-quit = Type `undo` or `quit`, or save the ruleset.

## The menu

title-games = Games
title-house-rules = House rules
title-seats = Who plays
taker-person = Person
taker-computer = Computer
taker-nobody = Nobody
taker-bot = { $bot } bot
name-of-taker = name
level-easy = Easy computer
level-normal = Normal computer
level-hard = Hard computer
dice-on-screen = Dice on screen
dice-real = Real dice
go-on-with-it = Go on where you left off.
no-real-dice = This game has secrets, so it cannot be played with real dice or cards.
too-few-players = This game needs { $count ->
    [1] a player
   *[other] at least { $count } players
}.

## The keys. Those of one screen share a line of 80 columns.

key-next = Next
key-pick = Pick
key-roll = Roll
key-draw = Draw
key-hint = Hint
key-undo = Undo
key-rules = Rules
key-help = Help
key-menu = New game
key-rematch = Rematch
key-quit = Quit
key-yes = Yes
key-no = No
key-go-on = Go on
key-next-field = Next field
key-play = Play
key-back = Back
key-on = On
key-ten-back = Ten back
key-ten-on = Ten on
key-start = Start
key-end = End
letter-yes = y
letter-no = n
letter-enter = enter
letter-space = space

## The full screen

title-log = What happened
title-rules = Rules in force
title-dice = Dice
title-piles = Piles
title-help = How to play
scroll-keys = ↑ ↓ scroll · Esc closes
press-enter = Press Enter
your-roll = { PLAYER($player) }, your turn to roll.
your-draw = { PLAYER($player) }, your turn to draw.
keys-at-end = Press m for a rematch, n for a new game, u to undo, or q to quit.
remember-them = Remember them, before they are turned back.
look-at-dice = Have a look at the dice. Then play goes on.
since-your-move = Since your move:
type-action = Type an action, such as { $example }
you = you
# Under a die, in at most five letters.
die-kept = kept
tray-hidden = { $name } { ASIDE($note) }
unseen-dice = hidden
lies-over = over
lies-with = with
unseen-cards = { $count } unseen
pile-size = ({ $count })
size-top-first = ({ $count }, top first)

## The page of help

help-board = Pick a piece, and then the tile where it is to land. Green tiles can be picked. Blue ones take more, such as cards, and say how many. Pick any other tile to learn why it is closed. The game is saved after every move.
help-cards = The cards with a dot can be played. Pick any other card to learn why it cannot. The number beside a pile says how many lie in it.
key-click = Click
key-arrows = Arrows
key-space = Space
key-digits = 0 to 9
key-answers = y n
help-click = Pick a piece, a card, a tile or a choice
help-arrows = Move over the board, or along the choices
help-tab = Go to the next thing that can be picked
help-enter = Pick it
help-space = Roll the die. So do Enter and a click
help-escape = Put the piece down again, or take back a tick
help-digits = Enter a roll, or choose or tick a number
help-answers = Answer a question
help-type = Type an action
help-hint = Show what a bot would play
help-undo = Take back the last thing that a person entered
help-piles = List every card that you can see
help-rules = Read the rules in force
help-log = Scroll through what happened
help-rematch = Play again, once the game is over
help-menu = Choose another game
help-quit = Quit. `rulelang play --resume` goes on from here

## Line mode

# What may be typed for each command.
typed-hint = hint
typed-undo = undo
typed-all = all
typed-board = board
typed-piles = piles
typed-rules = rules
typed-help = help, ?
typed-quit = quit, q, exit
typed-yes = yes, y
typed-no = no, n
about-typing = Type an action's number, its text, or any part of it that fits no other, such as its last tile.
    Where tiles are numbers too, write @5 for the tile. Enter alone plays the only action.
    A list is typed after its move, as in `keep 2 2 5`.
about-typing-cards = A card is typed as it is shown, or in words, as in `eight of hearts`. Those in ( ) can be played.
# A command, a colon, and what it does.
about-hint = hint: what a bot would play here
about-undo = undo: take back the last thing that a person entered
about-all = all: every legal action, in full
about-board = board: show the position again
about-rules = rules: the rules in force
about-quit = quit: stop; the game is saved
about-piles = piles: every card that you can see
help-tells-how = (`help` tells how):
any-tile = a tile
one-of = { OR($values) }
pattern-as-in = { AND($parts) }, as in { $first }
pattern-from = { AND($parts) }, from { $first } to { $last }
more-actions = … and { NUMBER($count) } more, which `all` lists.
enter-to-go-on = Press Enter.
type-nothing = Type nothing else.
yes-or-no = (yes or no)
type-yes-or-no = Type yes or no.
seed-note = seed { $seed }
saved-to-go-on = The game is saved. To go on: { $command }
it-is-in = It is in { $path }.

## Replay

so-many-actions = { $count ->
    [1] 1 action
   *[other] { NUMBER($count) } actions
}
action-of = Action { NUMBER($count) } of { NUMBER($total) }
enter-or-stop = Enter goes on, and q stops.
all-is-shown = Every secret is shown.
as-onlooker-saw = As an onlooker saw it. --seat shows other sides.
as-seat-saw = As { PLAYER($player) } saw it.
