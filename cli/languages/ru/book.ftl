### The rulebook's own words, in Russian. Model-translated.

## Headings

chapter-board = Игровое поле
chapter-contents = Что понадобится
chapter-piles = Стопки и карты на руках
chapter-secrets = Кто что видит
chapter-kit = Как смастерить игру
chapter-notes = Полезно знать
chapter-setup = Подготовка
chapter-turn = Твой ход
chapter-play = Правила игры
chapter-end = Конец игры
chapter-rulings = Уточнения
chapter-changes = Отличия от игры «{ $title }»

## The players, the board and the rules

book-players = { $count ->
    [1] Для одного игрока.
    [2] Для двух игроков.
    [one] Для { $count } игрока.
   *[many] Для { $count } игроков.
}
book-players-range = { $most ->
    [one] Для { $fewest }–{ $most } игрока.
   *[many] Для { $fewest }–{ $most } игроков.
}
book-age = { $age ->
    [one] От { $age } года.
   *[many] От { $age } лет.
}
book-minutes = { $high ->
    [one] Около { $high } минуты.
   *[many] Около { $high } минут.
}
book-minutes-range = { $high ->
    [one] Около { $low }–{ $high } минуты.
   *[many] Около { $low }–{ $high } минут.
}
book-order = Ходят в таком порядке: { PLAYER($players) }.
book-legend = На рисунках сплошная стрелка — это ход, а пунктирная — то, что происходит после него. Точки показывают, куда ещё может встать фишка. Красный крестик значит «нельзя», а пунктирный кружок — что фишка уходит с поля.
book-legend-steps = Белые бусинки на стрелке — это шаги по пути.
book-legend-cards = На рисунках с картами приподнятая карта меняет место, а картой с красным крестиком ходить нельзя.
book-legend-secrets = На рисунках видно и то, что скрыто, как будто все играют в открытую.
book-as-seen = Так это видит { PLAYER($player) }.
book-sample = Эта раздача — только пример.
book-standing = { CAPITAL($name) }: { $value }.
book-turning = Чтобы повернуть поле на какое-то число, найди это число с краю и положи поле так, чтобы оно оказалось наверху.
book-track = { CAPITAL(NAME($track)) } { WHOSE($owner) }
book-always = Всегда верно:{ " " }
book-rule-number = Правило { $number }.
book-rulings = Об этом в правилах игры не сказано, поэтому так решил автор. Вы можете договориться и по-другому.
book-nameless = { $kind ->
    [players] Игроки
    [hint] Подсказка
   *[board] Игровое поле
}
book-in-force = { $name }: { $value }
book-setting = { $name }: { NAME($value) }
book-option = { STRONG($setting) }.
book-option-among = { STRONG($setting) } (может быть { NAME($among) }).
book-range = от { $low } до { $high }
book-true = да
book-false = нет

## Piles and secrets

pile-up = { STRONG($name) }. Эта стопка лежит лицом вверх. Всё в ней остаётся в том порядке, в каком положили.
pile-own-up = { STRONG($name) }. Такая стопка есть у каждого игрока. Она лежит лицом вверх, и её видят все.
pile-down = { STRONG($name) }. Эта стопка лежит лицом вниз, и заглядывать в неё нельзя. Перемешивай её в начале игры и каждый раз, когда в неё что-то кладут.
pile-own-down = { STRONG($name) }. Такая стопка есть у каждого игрока. Она лежит лицом вниз, и даже хозяину нельзя в неё заглядывать. Перемешивай её в начале игры и каждый раз, когда в неё что-то кладут.
pile-hand = { STRONG($name) }. Каждый игрок видит только своё. Остальным можно сосчитать, сколько у него на руках, но подглядывать нельзя.
secret-pieces = { STRONG(CAPITAL(AND($kinds))) }. Только ты знаешь, где стоят твои фишки, пока их не откроет какое-нибудь правило. Отметь их на своём тайном поле и никому его не показывай.
secret-things = { STRONG(CAPITAL(AND($kinds))) }. Каждый видит только свои.
secret-die = { STRONG($name) }. Бросай так, чтобы никто больше не видел, что выпало.
secret-deck = { STRONG($name) }. Никому не показывай, что тебе досталось.
secret-own-value = { STRONG($name) }. Своё ты знаешь, а остальные узнают, только когда правило велит показать.
secret-value = { STRONG($name) }. Этого не знает ни один игрок, пока не откроет правило. Пусть за этим следит тот, кто не играет.
secret-move = { STRONG($name) }. Остальные узнают, что ты делаешь этот ход, но не узнают, как именно.
secret-face-down = То, что лежит на поле лицом вниз, нельзя смотреть никому, даже хозяину, — если только правило не разрешает.
secret-together = { STRONG(CAPITAL(OR($moves))) }. Все решают одновременно, и никто не видит чужой выбор, пока не выберут все. Покажите свой выбор на счёт «три» или запишите его.

## What a variant changes

tag-new = Новое
tag-changed = Изменено
tag-removed = Убрано
tag-ruling = Уточнение
variant-before = Раньше: { $sentence }
variant-same = Правила те же.
variant-board = Игровое поле другое.
variant-rings = Обведённые клетки не такие, как в основной игре.
variant-thing = { $kind ->
    [players] Строка об игроках
    [board] Игровое поле
    [hint] Подсказка
    [always] Условие «{ $name }»
    [do] Действие «{ $name }»
    [var] Значение «{ $name }»
    [tile] Клетка «{ $name }»
    [piece] Фишка «{ $name }»
    [item] Предмет «{ $name }»
    [die] Кубик «{ $name }»
    [deck] Колода «{ $name }»
    [pile] Стопка «{ $name }»
    [track] Путь «{ $name }»
    [option] Настройка «{ $name }»
    [move] Ход «{ $name }»
    [rule] Правило «{ $name }»
   *[other] Понятие «{ $name }»
}
variant-own-track = { $track } ({ $owner })
variant-new = { $thing } появляется в игре.
variant-gone = { $thing } уходит из игры.
variant-card = «{ $text }»
variant-players = Теперь игра { $now }, а была { $was }.
variant-seats = Теперь играют { AND(PLAYER($players)) }.
variant-kind = { $kind ->
    [always] { $thing } становится условием.
    [do] { $thing } становится действием.
    [var] { $thing } становится значением.
    [tile] { $thing } становится клеткой.
    [piece] { $thing } становится фишкой.
    [item] { $thing } становится предметом.
    [die] { $thing } становится кубиком.
    [deck] { $thing } становится колодой.
    [pile] { $thing } становится стопкой.
    [track] { $thing } становится путём.
    [option] { $thing } становится настройкой.
    [move] { $thing } становится ходом.
    [rule] { $thing } становится правилом.
   *[other] { $thing } становится понятием.
}
variant-value = { $thing }: теперь { $now }, а было { $was }.
variant-among = { $thing } теперь может быть { $among }.
variant-nature = { $thing } меняется. Теперь: { $now }. Раньше: { $was }.
variant-copies = { $thing }: теперь «{ $name }» ×{ $now } вместо ×{ $was }.
variant-edit = { $how ->
    [loop] { $thing } теперь идёт по кругу.
    [line] { $thing } больше не идёт по кругу.
    [reversed] { $thing } теперь идёт в обратную сторону.
    [rerouted] { $thing } теперь идёт через { AND($now) }, а раньше шёл через { AND($was) }.
    [detour] { $thing } идёт через { AND($now) } вместо { AND($was) }.
    [shorter] { $thing } больше не идёт через { AND($was) }.
    [longer] { $thing } после { $was } идёт ещё и через { AND($now) }.
    [begins] { $thing } начинается с { AND($now) }.
    [loses] { $thing } теряет вот что: { AND($was) }.
    [gains] { $thing } получает вот что: { AND($now) }.
    [faces] { $thing } показывает другое. Теперь: { AND($now) }. Раньше: { AND($was) }.
    [secret] { $thing } теперь держится в тайне.
    [open] { $thing } больше не держится в тайне.
    [first] { $thing } теперь действует первым.
    [after] { $thing } теперь действует после правила «{ $now }».
    [reworded] { $thing } объясняется другими словами.
   *[other] { $thing } меняется.
}
variant-bearing = Вот на что это влияет: { AND($rules) }.
variant-tiles = { AND($tiles) }
variant-tiles-in = { AND($tiles) } ({ $layout })
variant-tiles-gone = { $count ->
    [one] Убрана { NUMBER($count) } клетка: { AND($tiles) }.
    [few] Убраны { NUMBER($count) } клетки: { AND($tiles) }.
   *[many] Убрано { NUMBER($count) } клеток: { AND($tiles) }.
}
variant-tiles-new = { $count ->
    [1] Новая клетка { $tiles } — это { $now }.
   *[many] Новые клетки { $tiles } — это { $now }.
}
variant-tiles-changed = { $count ->
    [1] Теперь { $tiles } — это { $now }. Раньше — { $was }.
   *[many] Теперь каждая из клеток { $tiles } — это { $now }. Раньше — { $was }.
}
variant-plain-tile = обычная клетка
variant-tile-with = { $tile }, где есть { AND($extras) }
variant-tile-value = { $name } «{ $value }»

## What is in the box

box-kinds = { OR($kinds) }
box-piece = { NAME($kind) } { of-owner }
box-count = { $count }
box-each = по { $count } у каждого
box-by-owner = { $amounts }
box-of-owner = { NAME($owner) } — { $count }
box-of-nobody = без хозяина — { $count }
box-two-sided = { $amount }, с двумя сторонами
box-spares = { $amount } и ещё { $count } про запас
box-plenty = Сколько понадобится.
box-endless = Сколько понадобится. В наборе их { $count }.
box-short = { $amount }. В наборе их только { $count }. Если нужно больше, распечатай его ещё раз.
box-ordinary-dice = { $count ->
    [1] обычный кубик
    [one] { $count } обычный кубик
    [few] { $count } обычных кубика
   *[many] { $count } обычных кубиков
}
box-bring-your-own = Возьми из другой игры.
box-bring-cups = Нужны каждому игроку, а к ним стаканчик, чтобы их прятать. Возьми из другой игры.
box-pencilled = { $amount }, рисуются карандашом
box-short-of-each = { $amount }. Одинаковых в наборе не больше { $count }. Если нужно больше, распечатай его ещё раз.
box-face = { STRONG($name) }: { $values }.
box-of-each = { $count ->
    [1] Каждого вида — по одной штуке.
    [one] Каждого вида — по { $count } штуке.
    [few] Каждого вида — по { $count } штуки.
   *[many] Каждого вида — по { $count } штук.
}
box-of-each-mix = { $count ->
    [1] На каждое сочетание — по одной штуке.
    [one] На каждое сочетание — по { $count } штуке.
    [few] На каждое сочетание — по { $count } штуки.
   *[many] На каждое сочетание — по { $count } штук.
}
box-pairs = { $count ->
    [1] По одной костяшке на каждую пару чисел { $values }.
    [one] По { $count } костяшке на каждую пару чисел { $values }.
    [few] По { $count } костяшки на каждую пару чисел { $values }.
   *[many] По { $count } костяшек на каждую пару чисел { $values }.
}
box-some-mixes = В игре есть не все сочетания, а только { $count }. Они показаны в наборе.
box-how-many = Сколько
box-die = { $count ->
    [1] Один кубик
    [one] { $count } кубик
    [few] { $count } кубика
   *[many] { $count } кубиков
}
box-copies = { $count ->
    [one] { $count } штука
    [few] { $count } штуки
   *[many] { $count } штук
}
box-lots = { $count ->
    [one] { $count } жетон вместо кубика
    [few] { $count } жетона вместо кубика
   *[many] { $count } жетонов вместо кубика
}

## The kit

kit-follows = { $count ->
    [1] После правил идёт набор для печати на одном листе { $paper }.
    [one] После правил идёт набор для печати на { NUMBER($count) } листе { $paper }.
   *[many] После правил идёт набор для печати на { NUMBER($count) } листах { $paper }.
}
kit-printing = Печатай его с одной стороны на плотной бумаге, в масштабе 100%, чтобы линейка вышла ровно 5 см.
kit-ruler = 5 см
kit-board = { $title }: поле
kit-named = { $title }: { NAME($name) }
kit-cut-outs = { $title }: для вырезания
kit-part = { $board }, часть { $part } из { $parts }
kit-glue = Приклей эту полоску под часть { $part }
kit-pieces = Фишки.
kit-two-sided = Двусторонние фишки. Согни каждую по пунктиру и склей.
kit-to-fold = { $title }: согни и вырежи
kit-fold = Согни лист по пунктиру рисунком наружу. Склей половинки, а потом вырезай.
kit-strips = { $heading }. Отрежь каждому его тайную полоску.
kit-secret-board = { $title }: тайное поле ({ CAPITAL($owner) })
kit-hide = Никому не показывай этот лист. Отметь свои фишки карандашом: { $signs }.
kit-seek = Записывай сюда всё, что узнаешь.
kit-mark = Отмечай, что происходит с клетками: { $signs }.
kit-sign = { $sign } — { $name }
kit-signs = { $count ->
    [1] { $sign } — { $name }
   *[many] { $sign } — { $name } ({ $count })
}
kit-prop = Для шага { $step } из раздела «Как смастерить игру».
kit-cards = Карты.
kit-cube = { $name }. Вырежи по внешнему краю, согни по пунктиру и приклей язычки.
kit-deck = { $name }. Перемешай всё лицом вниз и тяни по одной штуке.
kit-decks = { $name }. Каждый перемешивает свои лицом вниз и тянет по одной штуке.
kit-lots = { $count ->
    [1] { $name }. Вместо броска вытяни не глядя один жетон из стаканчика и верни его обратно.
    [one] { $name }. За каждый из { $count } кубика вытяни из стаканчика жетон и верни его обратно.
   *[many] { $name }. За каждый из { $count } кубиков вытяни из стаканчика жетон и верни его обратно.
}

## The rules as plain text

listing-suits = { CAPITAL($facts) }.
listing-players = { $count ->
    [1] для одного игрока
    [2] для двух игроков
    [one] для { $count } игрока
   *[many] для { $count } игроков
}
listing-players-range = { $most ->
    [one] для { $fewest }–{ $most } игрока
   *[many] для { $fewest }–{ $most } игроков
}
listing-age = { $age ->
    [one] от { $age } года
   *[many] от { $age } лет
}
listing-minutes = { $high ->
    [one] { NUMBER($high) } минута
    [few] { NUMBER($high) } минуты
   *[many] { NUMBER($high) } минут
}
listing-minutes-range = { $high ->
    [one] { $low }–{ NUMBER($high) } минута
    [few] { $low }–{ NUMBER($high) } минуты
   *[many] { $low }–{ NUMBER($high) } минут
}
listing-options = Настройки
listing-things = Состав игры
listing-moves = Ходы
listing-rules = Правила
listing-always = Всегда верно
listing-figures = Показатели
listing-removed = Убрано
listing-called = «{ $name }»
listing-value = = { $value }
listing-among = = { $value } (может быть { $among })
listing-nature = ({ $traits })
listing-from = из { $file }
listing-changed-by = из { $file }, изменено в { $by }
listing-removed-by = из { $file }, убрано в { $by }
nature-hand = на руках у каждого игрока
nature-up = стопка лицом вверх
nature-own-up = стопка лицом вверх у каждого игрока
nature-down = стопка лицом вниз
nature-own-down = стопка лицом вниз у каждого игрока
nature-product = по одной штуке на каждое сочетание: { $faces }
nature-copies = по { $copies } на каждое сочетание: { $faces }
nature-table = { $count ->
    [one] { NUMBER($count) } штука, на каждой — { AND($faces) }
    [few] { NUMBER($count) } штуки, на каждой — { AND($faces) }
   *[many] { NUMBER($count) } штук, на каждой — { AND($faces) }
}
nature-each = по набору у каждого игрока
nature-secret = держится в тайне
