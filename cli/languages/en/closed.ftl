### Why a tile that was tapped is closed, where no rule of the game says it.

closed-exactly = You cannot get there in exactly { $steps }.
closed-between = You cannot get there in { $fewest } to { $steps }.
closed-among = You cannot get there in { OR($lengths) }.
closed-tile = You cannot go there.
closed-stuck = That piece cannot move now.
closed-pick-a-piece = First pick a piece that can move.
