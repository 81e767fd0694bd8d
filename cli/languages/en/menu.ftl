### The browser's menu, and the dialog of seats at its table.

## The shelf

menu-title = What shall we play?
menu-language = Language
menu-going = Games to go on with
menu-again = Play again
menu-own = Your own
menu-broken = This file has a mistake
menu-go-on = Go on
menu-join = Join
menu-watch = Watch
menu-now = being played now
menu-years = Age
menu-minutes = Minutes
menu-players = Players
menu-offline = The table does not answer. Trying again…
menu-code = A QR code of the address
menu-scan = Point a phone’s camera here to join.
menu-no-lan = To let phones and tablets join, start the game with:

## Setting a game up

menu-back = All games
menu-who = Who plays?
menu-count = How many players?
menu-name = Name
menu-person = Person
menu-here = Here
menu-there = Other device
menu-bot = Computer
menu-family = Names from earlier games
menu-strength = How well does the computer play?
menu-young = Like a little kid
menu-older = Like a big kid
menu-normal = Like a grown-up
menu-hard = Like a champion
menu-asked = As the command said
menu-house-rules = House rules
menu-included = This comes with another rule that you have ticked.
menu-options = Make it your own
menu-fewer = Less
menu-greater = More
menu-real-dice = We roll real dice, and enter what comes up
menu-real-cards = We draw real cards or discs, and enter what comes up
menu-rules = How to play
menu-play = Play!
menu-waiting = One moment…
menu-not-offered = That is no longer on the shelf.
menu-cannot-start = The game cannot begin like this.

## The seats

seats-title = Who is at the table
seats-asking = Which seat is yours?
seats-watching = You are watching
seats-all-taken = Every seat is taken. If one comes free, you can have it.
seats-your-name = Your name
seats-sit = That’s me!
seats-here-too = Play here too
seats-open = a free seat
seats-here = on this device
seats-there = on another device
seats-away = away for now
seats-bot = the computer
seats-leave = Give up the seat
seats-free = Free the seat
seats-only-watch = Just watch
seats-close = To the game
