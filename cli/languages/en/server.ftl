### What the server of the browser's table says.

## In the terminal

join-at = Other devices on this network can join at { $address }
no-home-network = This computer seems to be on no home network, so no other device can join.
host-link = The host's own link, which can free any seat: { $address }
how-to-stop = Ctrl-C stops the table. Every game is saved.

## On a page

no-such-table = There is no such game here.
open-elsewhere = This game is open in a terminal. It goes on here as soon as that is closed.
cannot-be-opened = The saved game { $path } is damaged, and has been left as it is.
cannot-be-shown = This game cannot be shown. The terminal says why.
too-many-tables = Too many games are going on. Close one, and try again in a minute.
only-watching = You are only watching this game.
seat-is-taken = That seat is taken.
seat-was-taken = { CAPITAL(PLAYER($player)) } has sat down at the table.
seat-was-freed = The seat of { PLAYER($player) } is free.
bad-name = A name is plain text of at most { $count } letters.
not-over-yet = The game is not over yet.
hint-is-marked = The computer would pick what the arrow points to.
no-hint-now = There is nothing to give a hint about now.
failed-discreetly = A rule failed here. The details could give away a secret, so they are left out.
