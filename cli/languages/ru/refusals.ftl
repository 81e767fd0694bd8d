### Model-translated. The English is in interpreter/runtime/refusals.ftl.

why-more = ещё { $count }
why-steps = { $count ->
    [one] { NUMBER($count) } шаг
    [few] { NUMBER($count) } шага
   *[many] { NUMBER($count) } шагов
}
why-from-to = от { $origin } до { $tile }
why-to = до { $tile }

why-said = { $text }
why-example = Например: `{ $action }`.
why-did-you-mean = Может быть, `{ $name }`?
why-latin-letter = Здесь буква `{ $letter }` латинская, она только похожа на русскую.
why-cyrillic-letter = Здесь буква `{ $letter }` русская, она только похожа на латинскую.

why-over = Игра окончена.
why-stalled = Больше никто не может ходить.
why-not-asked = Сейчас выбираешь не ты.
why-not-now = Сейчас нельзя `{ $typed }`.
why-first-left = Сначала тянут из того, что осталось в `{ $name }`. Пишется так: `{ $name }={ $example }`.
why-first-comes = Сначала нужно значение `{ $name }`: { OR($values) }.
why-first-handful = { $count ->
    [one] Сначала нужно значение `{ $name }`: напиши, что выпало на { NUMBER($count) } кубике, например { $example }.
    [few] Сначала нужно значение `{ $name }`: напиши, что выпало на { NUMBER($count) } кубиках, например { $example }.
   *[many] Сначала нужно значение `{ $name }`: напиши, что выпало на { NUMBER($count) } кубиках, например { $example }.
}
why-other-move = Сейчас нельзя сыграть `{ $name }`. Пора сыграть { OR($moves) }.
why-not-its-time = Сейчас не время для `{ $name }`.

why-ambiguous = `{ $typed }` может значить { OR($actions) }.
why-no-action = `{ $typed }` — это не ход.
why-no-tile = Клетки `{ $typed }` нет.
why-no-face = В этой игре нет `{ $typed }`.
why-no-choice = Выбора с названием `{ $typed }` нет.
why-no-move-or-tile = В этой игре нет ни хода, ни клетки `{ $typed }`.
why-no-move-piece-or-place = В этой игре нет ни хода, ни фишки, ни места `{ $typed }`.
why-leave-out = Не пиши `{ $typed }`.
why-always-from = `{ $move }` всегда берёт из `{ $pile }`, это писать не нужно.
why-always-to = `{ $move }` всегда кладёт в `{ $pile }`, это писать не нужно.

why-no-piece = На { $tile } у тебя нет фишки, которая может ходить.
why-no-mover-on = На { $tile } у тебя нет фишки для хода `{ $move }`.
why-no-mover-left = У тебя не осталось фишек для хода `{ $move }`.
why-not-held = У тебя нет { $face }.
why-not-held-for = У тебя нет { $face } для хода `{ $move }`.
why-not-seen = Не видно { $face } для хода `{ $move }`.
why-not-seen-on = На { $tile } не видно { $face } для хода `{ $move }`.
why-not-seen-left = Нигде не видно { $face } для хода `{ $move }`.

why-not-here = Здесь нельзя `{ $typed }`.
why-not-its-choice = Здесь в ходе `{ $move }` не выбирают `{ $name }`.
why-not-that-value = Здесь `{ $name }` не может быть { $value }.
why-other-values = Здесь `{ $name }` может быть { OR($values) }, но не { $value }.
why-other-elements = Здесь `{ $name }` выбирают из { $values }. Выбрать { $value } нельзя.
why-cannot-go = Ходом `{ $move }` нельзя попасть на { $tile }.
why-no-way-exactly = Не дойти { $way } ровно за { $steps }.
why-no-way-between = Не дойти { $way } за { $fewest }–{ $steps }.
why-no-way-among = Не дойти { $way } за { OR($lengths) }.
why-overshoots = Так фишка уйдёт за конец своего пути.
