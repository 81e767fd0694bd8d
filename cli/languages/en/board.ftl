### The board in the browser.

board-name = The board
board-keys = Arrows move. Shift and an arrow go to the next open tile. Enter picks, and Esc goes back.
board-yard = { PLAYER($player) }: { NUMBER($count) } waiting off the board
board-own-side = you
board-zoom-in = Larger
board-zoom-out = Smaller

## What a mark means, in the legend and for a screen reader.

board-open = can be picked
board-dearer = costs more
board-picked = picked
board-ticked = ticked
board-advised = the hint
board-last = last move
