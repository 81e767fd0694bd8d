### The table's page in a browser. Its script asks for the messages without arguments by key.

## The rail

page-menu = All games
page-hint = Hint
page-undo = Undo
page-rules = Rules
page-more = More

## The players

page-players = Players
page-to-act = to play
page-winner = wins
page-seat-open = empty seat
page-seat-away = away
page-log = What has happened

## The question

tap-to-roll = { PLAYER($player) }, tap to roll!
tap-to-draw = { PLAYER($player) }, tap to draw!
your-choice = { PLAYER($player) }, what do you choose?
is-drawing = { PLAYER($player) } is drawing…
is-playing = { PLAYER($player) } is playing…
page-roll = Roll
page-draw = Draw
page-roll-for-me = Do it for me
page-back = Go back
page-closed = not now
page-yes = Yes
page-no = No
page-never-mind = Never mind
page-nobody-sits = Play waits for somebody to take this seat.
page-hide = I have looked
page-lift = It is me. Show me!
page-rematch = Play again

## Dialogs

page-close = Close
page-signs = What is on the board
page-piles = A closer look
page-seats = Who is playing
page-quick = Quick play
page-quick-means = Moves are made at once, with no waiting.
page-is-saved = The game is saved after every move.
page-keys = Keys
page-move = Move about
page-pick = Pick or roll
page-number = Choose a number

## Troubles

page-failed = There is a mistake in this game's rules.
page-mistake = The new rules have a mistake, so the old ones stay.
page-lost = The connection is lost. Trying again…
