### Why a typed text is no legal action. The table's catalogues have the other languages.
###
### `reasons.py` reads this too, and knows only a bare argument, OR, NUMBER, and a choice between
### `[1]` and `*[other]`. What stands between backticks can be typed, and so is never translated.

## Noun phrases

why-more = { $count } more
why-steps = { $count ->
    [1] 1 step
   *[other] { NUMBER($count) } steps
}
why-from-to = from { $origin } to { $tile }
why-to = to { $tile }

## The ruleset's own words, and hints

why-said = { $text }
why-example = For example: `{ $action }`.
why-did-you-mean = Did you mean `{ $name }`?
why-latin-letter = The `{ $letter }` here is a Latin letter, which only looks like the Cyrillic one.
why-cyrillic-letter = The `{ $letter }` here is a Cyrillic letter, which only looks like the Latin one.

## It is not the time

why-over = The game is over.
why-stalled = Nobody can ever act again.
why-not-asked = There is nothing for you to decide now.
why-not-now = `{ $typed }` is not possible now.
why-first-left = First comes one of what is left in `{ $name }`, written like `{ $name }={ $example }`.
why-first-comes = First comes `{ $name }`, which can be { OR($values) }.
why-first-handful = { $count ->
    [1] First comes `{ $name }`, which can be any 1 face of it, such as { $example }.
   *[other] First comes `{ $name }`, which can be any { NUMBER($count) } faces of it, such as { $example }.
}
why-other-move = `{ $name }` cannot be played now. It is time for { OR($moves) }.
why-not-its-time = It is not time for `{ $name }`.

## It cannot be read

why-ambiguous = `{ $typed }` could mean { OR($actions) }.
why-no-action = `{ $typed }` is not an action.
why-no-tile = There is no tile `{ $typed }`.
why-no-face = There is no `{ $typed }` in this game.
why-no-choice = There is no choice called `{ $typed }`.
why-no-move-or-tile = `{ $typed }` is no move or tile of this game.
why-no-move-piece-or-place = `{ $typed }` is no move, piece or place of this game.
why-leave-out = Leave out `{ $typed }`.
why-always-from = `{ $move }` always takes from `{ $pile }`, so leave that out.
why-always-to = `{ $move }` always goes to `{ $pile }`, so leave that out.

## There is no such piece

why-no-piece = You have no piece on { $tile } that can move.
why-no-mover-on = You have no piece on { $tile } that can `{ $move }`.
why-no-mover-left = You have no piece left that can `{ $move }`.
why-not-held = You have no { $face }.
why-not-held-for = You have no { $face } that can `{ $move }`.
why-not-seen = You see no { $face } that can `{ $move }`.
why-not-seen-on = You see no { $face } on { $tile } that can `{ $move }`.
why-not-seen-left = You see no { $face } left that can `{ $move }`.

## The move cannot do it

why-not-here = `{ $typed }` is not possible here.
why-not-its-choice = `{ $move }` has no choice of `{ $name }` here.
why-not-that-value = `{ $name }` cannot be { $value } here.
why-other-values = `{ $name }` can be { OR($values) } here, not { $value }.
why-other-elements = `{ $name }` can be any of { $values } here, not { $value }.
why-cannot-go = `{ $move }` cannot go to { $tile }.
why-no-way-exactly = There is no way { $way } in exactly { $steps }.
why-no-way-between = There is no way { $way } in { $fewest } to { $steps }.
why-no-way-among = There is no way { $way } in { OR($lengths) }.
why-overshoots = That would carry the piece off the end of its way.
