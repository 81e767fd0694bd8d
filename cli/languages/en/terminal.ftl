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
