### The rulebook's own words, in Bulgarian. Model-translated.

## Headings

chapter-board = Дъската
chapter-contents = Какво ти трябва
chapter-piles = Купчини и карти в ръка
chapter-secrets = Кой какво вижда
chapter-kit = Как да си направиш играта
chapter-notes = Добре е да знаеш
chapter-setup = Подготовка
chapter-turn = Твоят ход
chapter-play = Правила на играта
chapter-end = Краят на играта
chapter-rulings = Уточнения
chapter-changes = Какво е различно от „{ $title }“

## The players, the board and the rules

book-players = { $count ->
    [one] За един играч.
    [2] За двама играчи.
    [3] За трима играчи.
    [4] За четирима играчи.
   *[other] За { $count } играчи.
}
book-players-range = За { $fewest }–{ $most } играчи.
book-age = { $age ->
    [one] От 1 година нагоре.
   *[other] От { $age } години нагоре.
}
book-minutes = { $high ->
    [one] Около една минута.
   *[other] Около { $high } минути.
}
book-minutes-range = Около { $low }–{ $high } минути.
book-order = Играе се в този ред: { PLAYER($players) }.
book-legend = На картинките плътната стрелка е ход, а прекъснатата показва какво става след него. Точките показват къде другаде може да спре фигурата. Червеното кръстче значи „не може“, а прекъснатото кръгче – че фигурата напуска дъската.
book-legend-steps = Белите мъниста по стрелката са стъпките по пътя.
book-legend-cards = На картинките с карти повдигнатата карта сменя мястото си, а картата с червено кръстче не може да се играе.
book-legend-secrets = На картинките се вижда и скритото, сякаш всички играят открито.
book-as-seen = Така я вижда { PLAYER($player) }.
book-sample = Раздаването е само за пример.
book-standing = { CAPITAL($name) }: { $value }.
book-turning = За да завъртиш дъската на някое число, намери го по ръба ѝ и я сложи така, че то да е най-отгоре.
book-track = { CAPITAL(NAME($track)) } на { PLAYER($owner, "object") }
book-always = Винаги е вярно:{ " " }
book-rule-number = Правило { $number }.
book-rulings = За тези неща правилата не казват нищо, затова ги е решил авторът. Можете да се уговорите и другояче.
book-nameless = { $kind ->
    [players] Играчи
    [hint] Подсказка
   *[board] Дъска
}
book-in-force = { $name }: { $value }
book-setting = { $name }: { NAME($value) }
book-option = { STRONG($setting) }.
book-option-among = { STRONG($setting) } (може да е { NAME($among) }).
book-range = от { $low } до { $high }
book-true = да
book-false = не

## Piles and secrets

pile-up = { STRONG($name) }. Тази купчина е с лицето нагоре. Всичко в нея стои в реда, в който е сложено.
pile-own-up = { STRONG($name) }. Всеки играч има такава купчина. Тя е с лицето нагоре и всички я виждат.
pile-down = { STRONG($name) }. Тази купчина е с лицето надолу и никой не гледа в нея. Разбъркай я в началото и всеки път, когато в нея се сложи нещо.
pile-own-down = { STRONG($name) }. Всеки играч има такава купчина. Тя е с лицето надолу и дори той не гледа в нея. Разбъркай я в началото и всеки път, когато в нея се сложи нещо.
pile-hand = { STRONG($name) }. Всеки играч вижда само своето. Другите могат да преброят колко има, но не и да надничат.
secret-pieces = { STRONG(CAPITAL(AND($kinds))) }. Само ти знаеш къде са твоите фигури, докато някое правило не ги разкрие. Отбележи ги на тайната си дъска и не я показвай на никого.
secret-things = { STRONG(CAPITAL(AND($kinds))) }. Всеки вижда само своите.
secret-die = { STRONG($name) }. Хвърляй така, че никой друг да не види какво се е паднало.
secret-deck = { STRONG($name) }. Не показвай на никого какво теглиш.
secret-own-value = { STRONG($name) }. Ти знаеш своето, а другите го научават чак когато някое правило ти каже да го покажеш.
secret-value = { STRONG($name) }. Никой играч не знае това, докато някое правило не го разкрие. Нека го следи някой, който не играе.
secret-move = { STRONG($name) }. Другите разбират, че правиш този ход, но не и как точно.
secret-face-down = Каквото лежи на дъската с лицето надолу, не го гледа никой, дори собственикът му – освен ако някое правило не го позволи.
secret-together = { STRONG(CAPITAL(OR($moves))) }. Всички решават едновременно и никой не вижда чуждия избор, преди всички да са избрали. Покажете избора си на „три“ или го запишете.

## What a variant changes

tag-new = Ново
tag-changed = Промяна
tag-removed = Отпада
tag-ruling = Уточнение
variant-before = Преди: { $sentence }
variant-same = Правилата са същите.
variant-board = Дъската е друга.
variant-rings = Оградените полета са различни от тези в основната игра.
variant-thing = { $kind ->
    [players] Редът за играчите
    [board] Дъската
    [hint] Подсказката
    [always] Условието „{ $name }“
    [do] Действието „{ $name }“
    [var] Стойността „{ $name }“
    [tile] Полето „{ $name }“
    [piece] Фигурата „{ $name }“
    [item] Предметът „{ $name }“
    [die] Зарът „{ $name }“
    [deck] Тестето „{ $name }“
    [pile] Купчината „{ $name }“
    [track] Пътят „{ $name }“
    [option] Настройката „{ $name }“
    [move] Ходът „{ $name }“
    [rule] Правилото „{ $name }“
   *[other] Понятието „{ $name }“
}
variant-own-track = { $track } на { FORM($owner, "object") }
variant-new = { $thing } влиза в играта.
variant-gone = { $thing } отпада.
variant-card = „{ $text }“
variant-players = Играта вече е { $now }, а беше { $was }.
variant-seats = Сега играят { AND(PLAYER($players)) }.
variant-kind = { $kind ->
    [always] { $thing } става условие.
    [do] { $thing } става действие.
    [var] { $thing } става стойност.
    [tile] { $thing } става поле.
    [piece] { $thing } става фигура.
    [item] { $thing } става предмет.
    [die] { $thing } става зар.
    [deck] { $thing } става тесте.
    [pile] { $thing } става купчина.
    [track] { $thing } става път.
    [option] { $thing } става настройка.
    [move] { $thing } става ход.
    [rule] { $thing } става правило.
   *[other] { $thing } става понятие.
}
variant-value = { $thing } вече е { $now }, а беше { $was }.
variant-among = { $thing } вече може да е { $among }.
variant-nature = { $thing } се променя. Сега: { $now }. Преди: { $was }.
variant-copies = { $thing } има „{ $name }“ ×{ $now } вместо ×{ $was }.
variant-edit = { $how ->
    [loop] { $thing } вече върви в кръг.
    [line] { $thing } вече не върви в кръг.
    [reversed] { $thing } вече върви в обратната посока.
    [rerouted] { $thing } вече минава през { AND($now) }, а минаваше през { AND($was) }.
    [detour] { $thing } минава през { AND($now) } вместо през { AND($was) }.
    [shorter] { $thing } вече не минава през { AND($was) }.
    [longer] { $thing } след { $was } минава и през { AND($now) }.
    [begins] { $thing } започва с { AND($now) }.
    [loses] { $thing } остава без: { AND($was) }.
    [gains] { $thing } получава още: { AND($now) }.
    [faces] { $thing } вече показва { AND($now) }, а показваше { AND($was) }.
    [secret] { $thing } вече се пази в тайна.
    [open] { $thing } вече не се пази в тайна.
    [first] { $thing } вече се прилага преди всички други.
    [after] { $thing } вече се прилага след „{ $now }“.
    [reworded] { $thing } се обяснява с други думи.
   *[other] { $thing } се променя.
}
variant-bearing = Това засяга: { AND($rules) }.
variant-tiles = { AND($tiles) }
variant-tiles-in = { AND($tiles) } ({ $layout })
variant-tiles-gone = { $count ->
    [one] Едно поле отпада: { $tiles }.
   *[other] Отпадат { NUMBER($count) } полета: { AND($tiles) }.
}
variant-tiles-new = { $count ->
    [one] Полето { $tiles } е ново: { $now }.
   *[other] Полетата { $tiles } са нови: { $now }.
}
variant-tiles-changed = { $count ->
    [one] Полето { $tiles } сега е { $now }. Преди беше { $was }.
   *[other] Всяко от полетата { $tiles } сега е { $now }. Преди беше { $was }.
}
variant-plain-tile = обикновено поле
variant-tile-with = { $tile }, където има { AND($extras) }
variant-tile-value = { $name } „{ $value }“

## What is in the box

box-kinds = { OR($kinds) }
box-piece = { NAME($kind) } на { FORM($owner, "object") }
box-count = { $count }
box-each = по { $count } за всеки
box-by-owner = { AND($amounts) }
box-of-owner = { $count } за { FORM($owner, "object") }
box-of-nobody = { $count } без собственик
box-two-sided = { $amount }, с две страни
box-spares = { $amount } и още { $count } за резерва
box-plenty = Колкото потрябват.
box-endless = Колкото потрябват. В комплекта има { $count }.
box-short = { $amount }. В комплекта има само { $count }. За още го отпечатай пак.
box-ordinary-dice = { $count ->
    [one] обикновен зар
   *[other] { $count } обикновени зара
}
box-bring-your-own = Вземи от друга игра.
box-bring-cups = За всеки играч, заедно с чаша, под която да ги крие. Вземи от друга игра.
box-pencilled = { $amount }, рисуват се с молив
box-short-of-each = { $amount }. В комплекта има най-много по { $count } еднакви. За още го отпечатай пак.
box-face = { STRONG($name) }: { $values }.
box-of-each = { $count ->
    [one] От всеки вид има по един брой.
   *[other] От всеки вид има по { $count } броя.
}
box-of-each-mix = { $count ->
    [one] От всяко съчетание има по един брой.
   *[other] От всяко съчетание има по { $count } броя.
}
box-pairs = { $count ->
    [one] Има по една плочка за всяка двойка от числата { $values }.
   *[other] Има по { $count } плочки за всяка двойка от числата { $values }.
}
box-some-mixes = Играе се само с { $count } от съчетанията. Виж ги в комплекта.
box-how-many = Брой
box-die = { $count ->
    [one] Един зар
   *[other] { $count } зара
}
box-copies = { $count } броя
box-lots = { $count } листчета за теглене вместо зар

## The kit

kit-follows = { $count ->
    [one] След правилата има комплект за печат на един лист { $paper }.
   *[other] След правилата има комплект за печат на { NUMBER($count) } листа { $paper }.
}
kit-printing = Отпечатай го едностранно на картон, в мащаб 100%, така че линийката да е точно 5 см.
kit-ruler = 5 см
kit-board = { $title }: дъска
kit-named = { $title }: { NAME($name) }
kit-cut-outs = { $title }: за изрязване
kit-part = { $board }, част { $part } от { $parts }
kit-glue = Залепи тази ивица под част { $part }
kit-pieces = Фигури.
kit-two-sided = Фигури с две страни. Сгъни всяка по пунктира и я залепи.
kit-to-fold = { $title }: за сгъване и изрязване
kit-fold = Сгъни по пунктира с картинките навън. Залепи двете половини и после изрежи.
kit-strips = { $heading }. Изрежи по една тайна ивица за всеки.
kit-secret-board = { $title }: тайната дъска на { CAPITAL(FORM($owner, "object")) }
kit-hide = Не показвай този лист на никого. Отбележи фигурите си с молив: { $signs }.
kit-seek = Записвай тук каквото научиш.
kit-mark = Отбелязвай какво става с полетата: { $signs }.
kit-sign = { $sign } – { $name }
kit-signs = { $count ->
    [one] { $sign } – { $name }
   *[other] { $sign } – { $name } ({ $count })
}
kit-prop = За стъпка { $step } от „Как да си направиш играта“.
kit-cards = Карти.
kit-cube = { $name }. Изрежи по външния ръб, сгъни по пунктира и залепи езичетата.
kit-deck = { $name }. Разбъркай ги с лицето надолу и ги тегли едно по едно.
kit-decks = { $name }. Всеки разбърква своите с лицето надолу и ги тегли едно по едно.
kit-lots = { $count ->
    [one] { $name }. Вместо да хвърляш зар, изтегли едно листче от чаша, без да гледаш, и го върни.
   *[other] { $name }. Заровете са { $count }. За всеки от тях изтегли едно листче от чаша и го върни.
}

## The rules as plain text

listing-suits = { CAPITAL($facts) }.
listing-players = { $count ->
    [one] за един играч
    [2] за двама играчи
    [3] за трима играчи
    [4] за четирима играчи
   *[other] за { $count } играчи
}
listing-players-range = за { $fewest }–{ $most } играчи
listing-age = { $age ->
    [one] от 1 година нагоре
   *[other] от { $age } години нагоре
}
listing-minutes = { $high ->
    [one] 1 минута
   *[other] { NUMBER($high) } минути
}
listing-minutes-range = { $low }–{ NUMBER($high) } минути
listing-options = Настройки
listing-things = Части на играта
listing-moves = Ходове
listing-rules = Правила
listing-always = Винаги е вярно
listing-figures = Показатели
listing-removed = Отпада
listing-called = „{ $name }“
listing-value = = { $value }
listing-among = = { $value } (може да е { $among })
listing-nature = ({ $traits })
listing-from = от { $file }
listing-changed-by = от { $file }, с промени от { $by }
listing-removed-by = от { $file }, отпада в { $by }
nature-hand = всеки играч ги държи в ръка
nature-up = купчина с лицето нагоре
nature-own-up = купчина с лицето нагоре за всеки играч
nature-down = купчина с лицето надолу
nature-own-down = купчина с лицето надолу за всеки играч
nature-product = по един брой за всяко съчетание: { $faces }
nature-copies = по { $copies } за всяко съчетание: { $faces }
nature-table = { $count ->
    [one] един брой, на който пише { AND($faces) }
   *[other] { NUMBER($count) } броя, на които пише { AND($faces) }
}
nature-each = по един комплект за всеки играч
nature-secret = пази се в тайна
