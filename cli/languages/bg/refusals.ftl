### Model-translated. The English is in interpreter/runtime/refusals.ftl.

why-more = още { $count }
why-steps = { $count ->
    [one] 1 стъпка
   *[other] { NUMBER($count) } стъпки
}
why-from-to = от { $origin } до { $tile }
why-to = до { $tile }

why-said = { $text }
why-example = Например: `{ $action }`.
why-did-you-mean = Може би `{ $name }`?
why-latin-letter = Тук `{ $letter }` е латинска буква и само прилича на нашата.
why-cyrillic-letter = Тук `{ $letter }` е на кирилица и само прилича на латинската буква.

why-over = Играта свърши.
why-stalled = Никой вече не може да играе.
why-not-asked = Сега не е твой ред да избираш.
why-not-now = Сега не може `{ $typed }`.
why-first-left = Първо се тегли от това, което е останало в `{ $name }`. Пише се така: `{ $name }={ $example }`.
why-first-comes = Първо е ред на `{ $name }`: { OR($values) }.
why-first-handful = { $count ->
    [one] Първо е ред на `{ $name }`: напиши какво показва зарът, например { $example }.
   *[other] Първо е ред на `{ $name }`: напиши какво показват { NUMBER($count) } зара, например { $example }.
}
why-other-move = Сега не може да се играе `{ $name }`. Ред е на { OR($moves) }.
why-not-its-time = Сега не е ред на `{ $name }`.

why-ambiguous = `{ $typed }` може да значи { OR($actions) }.
why-no-action = `{ $typed }` не е ход.
why-no-tile = Няма поле `{ $typed }`.
why-no-face = В тази игра няма `{ $typed }`.
why-no-choice = Няма избор с име `{ $typed }`.
why-no-move-or-tile = В тази игра няма нито ход, нито поле `{ $typed }`.
why-no-move-piece-or-place = В тази игра няма нито ход, нито фигура, нито място `{ $typed }`.
why-leave-out = Не пиши `{ $typed }`.
why-always-from = `{ $move }` винаги взема от `{ $pile }`, затова не го пиши.
why-always-to = `{ $move }` винаги слага в `{ $pile }`, затова не го пиши.

why-no-piece = На { $tile } нямаш фигура, която може да се мести.
why-no-mover-on = На { $tile } нямаш фигура за хода `{ $move }`.
why-no-mover-left = Не ти е останала фигура за хода `{ $move }`.
why-not-held = Нямаш { $face }.
why-not-held-for = Нямаш { $face } за хода `{ $move }`.
why-not-seen = Не се вижда { $face } за хода `{ $move }`.
why-not-seen-on = На { $tile } не се вижда { $face } за хода `{ $move }`.
why-not-seen-left = Никъде не се вижда { $face } за хода `{ $move }`.

why-not-here = Тук не може `{ $typed }`.
why-not-its-choice = Тук при `{ $move }` не се избира `{ $name }`.
why-not-that-value = Тук `{ $name }` не може да е { $value }.
why-other-values = Тук `{ $name }` може да е { OR($values) }, но не и { $value }.
why-other-elements = Тук `{ $name }` се избира измежду { $values }. Не може да е { $value }.
why-cannot-go = С `{ $move }` не се стига до { $tile }.
why-no-way-exactly = Не се стига { $way } с точно { $steps }.
why-no-way-between = Не се стига { $way } с { $fewest } до { $steps }.
why-no-way-among = Не се стига { $way } с { OR($lengths) }.
why-overshoots = Така фигурата ще подмине края на пътя си.
