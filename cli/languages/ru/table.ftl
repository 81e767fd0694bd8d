### What is said at the table, in Russian. Model-translated.
###
### A noun phrase takes its case from `$form`. An object comes last, so that `OBJECT` can put it
### after a colon if its accusative is not known. `[1]` is for things whose number is not said.

-and = и
-or = или
-then = потом
-over = выше, чем
-of-player = игрока

## Noun phrases

yes = да
no = нет
none = ничего
more = ещё { NUMBER($count) }
hidden = ?
face-down = рубашкой вверх
printed = { INKED(FORM($text, $form), $ink) }
own-pile = { the-pile } { WHOSE($owner) }
the-pile = { HAS($pile, $form) ->
    [yes] { FORM($pile, $form) }
   *[no] { $form ->
        [accusative] стопку «{ $pile }»
        [genitive] стопки «{ $pile }»
       *[other] { $pile }
    }
}
the-board = { $form ->
    [genitive] поля
   *[other] поле
}
their = { FORM($name, $form) }
some-pieces = { COUNTED($kind, $count, $form) }
alike-cards = { some-pieces } ({ $face })
no-tile = поля
a-piece = { FORM($kind, $form) }
a-piece-in = { a-piece } из { FORM($tile, "genitive") }
the-piece = { a-piece }
the-piece-on = { a-piece } на { $tile }
with-glyph = { FORM($name, $form) } { $glyph }
list = { AND(FORM($values, $form)) }
so-many = { COUNTED($item, $count, $form) }
seats = { AND(PLAYER($players)) }
any-kind = фишка
    .gender = f
    .plural = фишки
    .count = фишек
    .accusative = фишку
    .genitive = фишки
value-on = { FORM($value, $form) } { on-tiles }
value-in = { FORM($value, $form) } из { FORM($tiles, "genitive") }
keys = { CAPITAL(AND(FEW($keys))) }
own-keys = { AND(FEW($keys)) } у { WHOSE($player) }
keys-on = { AND(FEW($keys)) } на { AND(FEW($tiles)) }
named-value = { NAME($name) }: { NAME($value) }
option-set = { NAME($name) }: { NAME($value) }
face = { STRONG(FORM($face, $form)) }
face-of-die = { face } ({ NAME($die) })
way = { from-origin } { to-tile }
own-pieces = { pieces } { WHOSE($owner) }
own-pieces-on = { own-pieces } { on-tiles }
pieces = { $count ->
    [1] { a-piece }
   *[other] { FITS($kind, "plural") ->
        [yes] { PLURAL($kind) }
       *[no] фишки «{ $kind }»
    }
}
pieces-on = { pieces } { on-tiles }
tiles = { $count ->
    [1] Клетка
   *[other] Клетки
} { AND(FEW($tiles)) }
on-tiles = { KEY($tiles) ->
    [no-tile] вне
    [the-pile] из
    [own-pile] из
   *[other] { $form ->
        [leaving] с
       *[other] на
    }
} { AND(FEW(FORM($tiles, "genitive"))) }
from-origin = { KEY($origin) ->
    [seat] у
    [the-pile] из
    [own-pile] из
   *[other] с
} { FORM($origin, "genitive") }
to-tile = { KEY($tile) ->
    [the-pile] в
    [own-pile] в
   *[other] на
} { FORM($tile, "accusative") }

## What a player does

rolls = { PLAYER($player) } выбрасывает { AND(CITED($faces)) }.
draws = { PLAYER($player) } вытягивает { AND(CITED($faces)) }.
rolls-some = { PLAYER($player) } выбрасывает { AND(CITED($faces)) }. Теперь на кубиках { AND(STRONG($now)) }.
draws-card = { PLAYER($player) } тянет карту: «{ STRONG($text) }»
draws-named-card = { PLAYER($player) } тянет карту «{ $card }»: «{ STRONG($text) }»
answers = «{ $question }» { PLAYER($player) } отвечает «{ $answer }».
answers-to = «{ CAPITAL($name) }?» { PLAYER($player) } отвечает «{ $answer }».
picks = { PLAYER($player) } выбирает{ OBJECT($choice) }.
moves = { PLAYER($player) } { moving }.
moves-with = { PLAYER($player) } { moving } ({ $choices }).
puts = { PLAYER($player) } { putting }.
puts-with = { PLAYER($player) } { putting } ({ $choices }).
moving = { FITS($piece, "accusative") ->
    [yes] передвигает { FORM($piece, "accusative") } с { $origin } на { $tile }
   *[no] делает ход: { $piece } с { $origin } на { $tile }
}
putting = { FITS($piece, "accusative") ->
    [yes] ставит { FORM($piece, "accusative") } на { $tile }
   *[no] делает ход: { $piece } на { $tile }
}
chooses = { PLAYER($player) } выбирает «{ NAME($move) }».
chooses-one = { PLAYER($player) } выбирает «{ NAME($move) }»: { $value }.
chooses-tile = { PLAYER($player) } выбирает «{ NAME($move) }»: { $value }.
chooses-with = { PLAYER($player) } выбирает «{ NAME($move) }» ({ $choices }).
chooses-at = { PLAYER($player) } выбирает «{ NAME($move) }»: { $place }.
chooses-at-with = { PLAYER($player) } выбирает «{ NAME($move) }»: { $place } ({ $choices }).
rolls-in-secret = { PLAYER($player) } тайно бросает { $count ->
    [1] кубик
   *[other] { so-many-dice }
}.
draws-in-secret = { PLAYER($player) } тайно тянет карту.
moves-in-secret = { PLAYER($player) } делает тайный ход.
named-move-in-secret = { PLAYER($player) } делает тайный ход: «{ NAME($move) }».
has-chosen = { PLAYER($player) } делает свой выбор.
chooses-to = { PLAYER($player) } выбирает «{ $move }»
plays = { PLAYER($player) } выбирает «{ $what }».
so-many-dice = { $count } { $count ->
    [one] кубик
    [few] кубика
   *[many] кубиков
}

## Cards. What ends without a full stop goes into one of the first four

deed = { CAPITAL($deed) }.
deed-with = { $deed } ({ $choices }).
deed-and-how = { deed-with }
deed-showing = { CAPITAL($deed) } — { STRONG($values) }.
lays = { PLAYER($player) } кладёт{ OBJECT($cards) }
lays-on = { PLAYER($player) } кладёт на { FORM($tile, "accusative") }{ OBJECT($cards) }
puts-into = { PLAYER($player) } кладёт в { FORM($tile, "accusative") }{ OBJECT($cards) }
takes-card = { PLAYER($player) } берёт { from-origin }{ OBJECT($cards) }
gives-card = { PLAYER($other) } получает от { WHOSE($player) }{ OBJECT($cards) }
moves-card = { PLAYER($player) } перекладывает { way }{ OBJECT($cards) }
shows = { PLAYER($player) } показывает{ OBJECT($what) }
shows-to = { AND(PLAYER($players)) } { GENDER($players) ->
    [pl] видят
   *[other] видит
} у { WHOSE($player) }{ OBJECT($what) }
looks-at = { AND(PLAYER($players)) } { $count ->
    [1] видит
   *[other] видят
}{ OBJECT($what) }
all-see = Все видят{ OBJECT($what) }
nobody-sees = Никто не видит{ OBJECT($what) }
you-are-dealt = Ты получаешь{ OBJECT($cards) }.
draws-cards = { PLAYER($player) } берёт{ OBJECT($cards) }.
draws-from = { PLAYER($player) } вытягивает у { WHOSE($other) }{ OBJECT($cards) }.
turns-over = { PLAYER($player) } открывает{ OBJECT($cards) }.
is-dealt = { $count ->
    [1] { AND(PLAYER($players)) } получает
   *[other] { AND(PLAYER($players)) } — каждый получает
}{ OBJECT($cards) }.
dealt-to = На { AND(FORM($tiles, "accusative")) } { $count ->
    [one] ложится
   *[other] ложатся
} { $cards }.
dealt-down = На { AND(FORM($tiles, "accusative")) } { $count ->
    [one] ложится
   *[other] ложатся
} { $cards } рубашкой вверх.
dealt-unseen = Втайне { $count ->
    [one] сдаётся
   *[other] сдаются
} { $cards }.
turned-up-on = На { AND(FORM($tiles, "accusative")) } { $count ->
    [one] ложится
   *[other] ложатся
} { $cards } лицом вверх.
gets = { PLAYER($player) } получает{ OBJECT($cards) }.
gets-from = { PLAYER($player) } получает от { WHOSE($other) }{ OBJECT($cards) }.
cards-go = { CAPITAL($cards) } { $count ->
    [one] уходит
   *[other] уходят
} { to-tile }.
goes-into = { CAPITAL($cards) } { $count ->
    [one] уходит
   *[other] уходят
} в { FORM($tile, "accusative") }.
goes-back = Всё из { FORM($cards, "genitive") } возвращается в { FORM($tile, "accusative") }.
cards-leave = { CAPITAL($cards) } { $count ->
    [one] выбывает
   *[other] выбывают
} из игры.
cards-put-away = { CAPITAL($cards) } { $count ->
    [one] откладывается
   *[other] откладываются
} в сторону.
turns-up = { PLAYER($player) } открывает { FORM($tile, "accusative") }: { $cards }.
turned = { CAPITAL($which) } { $count ->
    [1] переворачивается
   *[other] переворачиваются
}.
turned-up = { CAPITAL($which) } { $count ->
    [1] открывается
   *[other] открываются
}: { $cards }.
turned-down = { CAPITAL($which) } { $count ->
    [1] переворачивается
   *[other] переворачиваются
} рубашкой вверх.
slips-away = { CAPITAL($pieces) } { $count ->
    [1] скрывается
   *[other] скрываются
} из виду.

## What a player may not do

may-not = { PLAYER($player) } не может так сделать.
may-not-move = { PLAYER($player) } не может выбрать «{ NAME($move) }».
may-not-move-so = { may-not-move-with }
may-not-move-with = { PLAYER($player) } не может выбрать «{ NAME($move) }» ({ $choices }).
may-not-on = { PLAYER($player) } не может выбрать «{ NAME($move) }» { to-tile }.
may-not-on-with = { PLAYER($player) } не может выбрать «{ NAME($move) }» { to-tile } ({ $choices }).
may-not-from = { PLAYER($player) } не может выбрать «{ NAME($move) }» { way }.
may-not-from-with = { PLAYER($player) } не может выбрать «{ NAME($move) }» { way } ({ $choices }).

## What comes of it

said = { UNSPACED($words) }
in-form = { FORM($words, $case) }
first-words = { CAPITAL($words) }
carried = { CAPITAL($piece) } переносится на { THEN(FORM($tiles, "accusative")) }.
bounces = { CAPITAL($piece) } доходит до { $tile } и идёт назад.
bounces-home = { CAPITAL($piece) } доходит до { $end } и возвращается назад на { $tile }.
comes-round = { CAPITAL($piece) } делает круг и возвращается на { $tile }.
swapped = { CAPITAL($piece) } и { $other } меняются местами.
gives = { PLAYER($other) } получает от { WHOSE($player) }{ items-object }.
takes = { PLAYER($player) } забирает у { WHOSE($other) }{ items-object }.
finishes = { AND(PLAYER($players)) } { $count ->
    [1] занимает
   *[other] делят
} { $place ->
    [1] первое
    [2] второе
    [3] третье
    [4] четвёртое
    [5] пятое
    [6] шестое
   *[other] { $place }-е
} место.
collects = { PLAYER($player) } получает{ items-object }.
spends = { PLAYER($player) } тратит{ items-object }.
items-object = { OBJECT(COUNTED($item, $count, "accusative")) }
counts-as = { CAPITAL($die) } теперь считается за { STRONG($face) }.
another-turn = { PLAYER($player) } ходит ещё раз.
is-out = { PLAYER($player) } выбывает из игры.
laid = Теперь игровое поле — «{ NAME($layout) }».
laid-turned = Теперь игровое поле — «{ NAME($layout) }», повёрнутое на { $turns }.
laid-anew = Игровое поле раскладывается заново.
leaves = { CAPITAL($pieces) } { $count ->
    [1] выбывает
   *[other] выбывают
} из игры.
pushed = { CAPITAL(FORM($pieces, "leaving")) } { $count ->
    [1] отлетает
   *[other] отлетают
} на { $tile }.
pushed-off = { CAPITAL($pieces) } { $count ->
    [1] вылетает
   *[other] вылетают
} с поля.
goes = { CAPITAL(FORM($pieces, "leaving")) } { $count ->
    [1] отправляется
   *[other] отправляются
} на { $tile }.
goes-off = { CAPITAL($pieces) } { $count ->
    [1] уходит
   *[other] уходят
} с поля.
no-move = { PLAYER($player) } не может сделать ход.
no-move-passes = { PLAYER($player) } не может сделать ход, и ходит следующий.
will-miss-turns = { PLAYER($player) } пропустит { so-many-turns }.
misses-turn = { PLAYER($player) } пропускает ход.
turn-ends = { PLAYER($player) } заканчивает ход.
value-now = { CAPITAL(NAME($name)) }: теперь { NAME($value) }.
own-value-now = { CAPITAL(NAME($name)) } у { WHOSE($player) }: теперь { NAME($value) }.
value-there-now = { CAPITAL(NAME($name)) } { on-tiles }: теперь { NAME($value) }.
list-now = { value-now }
own-list-now = { own-value-now }
count-now = { value-now }
own-count-now = { own-value-now }
it-is = Это { NAME($kind) }.
values-now = { CAPITAL($name) }: теперь { FEW($values) }.
keyed-now = { CAPITAL($name) } ({ $key }): теперь { $value }.
own-keyed-now = { CAPITAL($name) } ({ $key }) у { WHOSE($player) }: теперь { $value }.
keyed-there-now = { CAPITAL($name) } ({ $key }) на { AND($tiles) }: теперь { $value }.
player-is-now = { PLAYER($player) } теперь «{ NAME($name) }».
player-is-no-longer = { PLAYER($player) } больше не «{ NAME($name) }».
is-now = { CAPITAL($things) } теперь «{ NAME($name) }».
is-no-longer = { CAPITAL($things) } больше не «{ NAME($name) }».
becomes = { CAPITAL($things) } — теперь { $count ->
    [1] { NAME($kind) }
   *[other] { PLURAL($kind) }
}.
becomes-own = { CAPITAL($things) } теперь у { WHOSE($owner) }.
becomes-nobodys = { CAPITAL($things) } больше никому не { $count ->
    [1] принадлежит
   *[other] принадлежат
}.
so-many-turns = { $count ->
    [1] ход
    [one] { $count } ход
    [few] { $count } хода
   *[many] { $count } ходов
}

## How a game begins and ends

start = Начинается игра { listing-players }.
with-options = (Настройки: { $options }.)
end-won = { CAPITAL(result-won) }.
end-won-ahead = { CAPITAL(result-won) }. Дальше — { THEN($behind) }.
end-tie = Ничья.
end-all-lose = { $count ->
    [1] Игра проиграна.
   *[other] Все проиграли.
}

## Two deeds in one breath

rolls-and-draws = { PLAYER($player) } выбрасывает { AND(CITED($first)) } и вытягивает { AND(CITED($faces)) }.
rolls-and-moves = { PLAYER($player) } выбрасывает { AND(CITED($first)) } и { moving }.
rolls-and-moves-with = { PLAYER($player) } выбрасывает { AND(CITED($first)) } и { moving } ({ $choices }).
rolls-and-puts = { PLAYER($player) } выбрасывает { AND(CITED($first)) } и { putting }.
rolls-and-chooses = { PLAYER($player) } выбрасывает { AND(CITED($first)) } и выбирает «{ NAME($move) }».
rolls-and-chooses-with = { PLAYER($player) } выбрасывает { AND(CITED($first)) } и выбирает «{ NAME($move) }» ({ $choices }).
draws-and-rolls = { PLAYER($player) } вытягивает { AND(CITED($first)) } и выбрасывает { AND(CITED($faces)) }.
draws-and-moves = { PLAYER($player) } вытягивает { AND(CITED($first)) } и { moving }.
draws-and-moves-with = { PLAYER($player) } вытягивает { AND(CITED($first)) } и { moving } ({ $choices }).
draws-and-puts = { PLAYER($player) } вытягивает { AND(CITED($first)) } и { putting }.
draws-and-chooses = { PLAYER($player) } вытягивает { AND(CITED($first)) } и выбирает «{ NAME($move) }».
draws-and-chooses-with = { PLAYER($player) } вытягивает { AND(CITED($first)) } и выбирает «{ NAME($move) }» ({ $choices }).
lays-and-draws = { PLAYER($player) } кладёт { CITED($first) } и берёт{ OBJECT($cards) }.
chooses-and-rolls = { PLAYER($player) } выбирает «{ NAME($first) }» и выбрасывает { AND(CITED($faces)) }.
chooses-and-draws = { PLAYER($player) } выбирает «{ NAME($first) }» и вытягивает { AND(CITED($faces)) }.

## The log

rule = { QUOTE($text) }
and-so-on = …

## Where a game has stopped

result-won = { $count ->
    [1] побеждает
   *[other] побеждают
} { AND(PLAYER($winners)) }
result-tie = ничья
result-all-lose = { $count ->
    [1] игра проиграна
   *[other] все проиграли
}
result-stuck = больше никто не может ходить, и игра остаётся неоконченной
result-limit = игра не закончилась за { NUMBER($count) } { $count ->
    [one] ход
    [few] хода
   *[many] ходов
}
result-unfinished = игра не закончена
victory = { CAPITAL(result-won) }!
end-stuck = { CAPITAL(result-stuck) }.
end-limit = { CAPITAL(result-limit) }.
end-unfinished = { CAPITAL(result-unfinished) }.

## What the players have

label = { $text }
row = { SPACED($values) }
row-with-commas = { $values }
and-more = и ещё { NUMBER($count) }
keyed = { $key }: { $value }
seat = { $form ->
    [genitive] { WHOSE($player) }
   *[other] { PLAYER($player) }
}
seat-with-notes = { PLAYER($player) } { ASIDE($notes) }
notes = ({ $notes })
computer = компьютер
bot = { $name ->
    [easy] слабый компьютер
    [random] ходит наугад
    [young_child] как малыш
    [older_child] как школьник
   *[other] компьютер: { NAME($name) }
}
computer-with-budget = компьютер:{ $rounds }
out = вне игры
first-place = 1-е место
second-place = 2-е место
third-place = 3-е место
later-place = { $rank }-е место
placed = { $place }: { AND(PLAYER($players)) }
places = { $places }.
will-miss = пропускает { so-many-turns }
items-held = { STRONG(SPACED($items)) }
in-play = { $count } в игре
in-reserve = { $count } в запасе
kind-in-reserve = { $kind }: { $count } в запасе
kinds-in-reserve = в запасе: { $kinds }
kind-with-count = { $kind } ({ $count })
counter = { $name }: { STRONG($value) }
die-shows = { $die } { DIE($face) }
card-shows = { $die } { DIE($face) } { STRONG($text) }
tray = { $name } { SPACED(DIE($dice)) }
tray-with-kept = { tray } (отложены: { SPACED($kept) })
cards-left = остались { PLURAL($deck) }: { $cards }
number-left = { $deck }: { $count ->
    [one] осталась { $count } карта
    [few] осталось { $count } карты
   *[many] осталось { $count } карт
}
cards-in-brief = остались { UNSPACED($cards) }

## What is on the board

last-move = последний ход
last-way = его путь
stacked = друг на друге, сверху вниз
item = предмет
kind-leads = { $kind } { SPACED($leads) }
own-tile = клетка { of-owner }
tile-holds = { $tile }: { $parts }
tile-empty = { $tile }: пусто
stack = { OVER($pieces) }
times = { $thing } ×{ $count }
of-colour = { $kind } { of-owner }
of-owner = { HAS($owner, "genitive") ->
    [yes] { FORM($owner, "genitive") }
   *[no] ({ $owner })
}
thing-with-notes = { $thing } ({ $notes })
linked-to = соседи: { AND(FEW($tiles)) }

## What a person is asked

to-play = Ходит { PLAYER($player) }
type-roll = Ходит { PLAYER($player) }. Брось { die-object } и напиши { OR($faces) }.
type-draw = Ходит { PLAYER($player) }. Вытяни { deck-object } и напиши { OR($faces) }.
type-deal = Возьми наугад из { FORM($pile, "genitive") } и напиши, что выпало, например `{ $example }`.
enter-deal = Возьми наугад из { FORM($pile, "genitive") } и укажи, что выпало.
type-handful = Ходит { PLAYER($player) }. Брось { so-many-dice } и напиши, что выпало, например { SPACED($example) }. На каждом — { OR(FEW($faces)) }.
enter-handful = { $count ->
    [1] Ходит { PLAYER($player) }. Брось кубик и укажи, что выпало.
   *[other] Ходит { PLAYER($player) }. Брось { so-many-dice } и укажи каждый: { SPACED(DIE($faces)) }
}
type-list = напиши какие, например `{ $move } { SPACED($example) }`
type-list-or-none = { type-list } или `{ $move } ничего`
any-empty-tile = любая пустая клетка, например { $example }
any-empty-tile-but = любая пустая клетка, кроме { AND($closed) }, например { $example }
asked = { PLAYER($player) }: { $text }
asked-whether = { PLAYER($player) }, { $name }?
asked-which = { PLAYER($player) }, выбери{ OBJECT($name) }.
tick = { PLAYER($player) }, отметь нужное для хода «{ $move }» и подтверди.
tick-or-other = { PLAYER($player) }, отметь нужное для хода «{ $move }» и подтверди или выбери другой ход.
tick-or = { PLAYER($player) }, отметь нужное для хода «{ $move }» и подтверди. Или выбери: { OR($others) }.
enter-roll = Ходит { PLAYER($player) }. Брось { die-object } и укажи, что выпало.
enter-draw = Ходит { PLAYER($player) }. Вытяни { deck-object } и укажи, что выпало.
choose-these = { PLAYER($player) }, чтобы попасть на { $tile }, выбери: { AND($names) }.
choose-how = { PLAYER($player) }, выбери, как попасть на { $tile }.
choose-how-to-put = { PLAYER($player) }, выбери, как поставить фишку на { $tile }.
choose-below = { PLAYER($player) }, выбери что-нибудь внизу.
pick-way = { PLAYER($player) }, выбери, куда пойдёт { $piece } с { $origin }.
pick-way-or = { PLAYER($player) }, выбери, куда пойдёт { $piece } с { $origin }, или выбери ход внизу.
pick-piece = { PLAYER($player) }, выбери одну из отмеченных фишек.
pick-piece-or = { PLAYER($player) }, выбери отмеченную фишку или ход внизу.
pick-tile = { PLAYER($player) }, выбери одну из отмеченных клеток.
pick-tile-or = { PLAYER($player) }, выбери отмеченную клетку или ход внизу.
pick-either = { PLAYER($player) }, выбери отмеченную фишку или клетку.
pick-either-or = { PLAYER($player) }, выбери отмеченную фишку, клетку или ход внизу.
choose-rest = { PLAYER($player) }, закончи ход «{ $move }» ({ $first }).
pick-card = { PLAYER($player) }, выбери{ OBJECT($kind) }.
pick-card-or = { PLAYER($player) }, выбери { CITED($kind) } или ход внизу.
pick-card-way = { PLAYER($player) }, выбери, куда пойдёт { $card }.
choose-for-card = { PLAYER($player) }, выбери, как сыграть{ OBJECT($card) }.
with-card = { $card } { $words }
to-pile = { $words } в { FORM($pile, "accusative") }
dearer = За +1 нужно отдать ещё { OR(CITED($choices)) }.
can-go-back = Esc — назад.
choices = { $choices }
move-with = { $move } ({ $choices })
would-give = { $action }: { $gives }
begin-list = { $move }…
is-rolling = { PLAYER($player) } бросает…
is-dealing = Раздаём…
is-thinking = { PLAYER($player) } думает…
die-object = { HAS($die, "accusative") ->
    [yes] { FORM($die, "accusative") }
   *[no] кубик «{ $die }»
}
deck-object = { HAS($die, "accusative") ->
    [yes] { FORM($die, "accusative") }
   *[no] карту из колоды «{ $die }»
}

## What a person is answered

refusal = { SPACED($sentences) }
piece-first = Сначала выбери фишку, которая туда пойдёт.
card-first = Сначала выбери, что туда положить.
cannot-be-played = Сейчас так сыграть нельзя.
cannot-be-picked = Это выбрать нельзя.
cannot-be-ticked = Это не подходит к тому, что уже отмечено.
tick-more = Этого мало. Отметь ещё.
no-such-roll = `{ $typed }` сейчас выпасть не может. { $how }
no-such-number = Хода с номером { $typed } нет. Есть номера от 1 до { NUMBER($count) }.
not-asked = Сейчас не твой ход.
has-ended = Игра окончена.
taken-back = Ход отменён.
nothing-to-undo = Отменять нечего.
undo-asked = Отменить ход можно, если никто не против. Ждём ответа: { AND(PLAYER($players)) }.
may-undo = { PLAYER($other) }, { PLAYER($player) } хочет отменить последний ход. Можно?
undo-refused = { PLAYER($player) } говорит «нет», и ход остаётся.
no-request = Твоего ответа никто не ждёт.
take-screen = Теперь на экран смотрит только { PLAYER($player) }. Остальным не подглядывать!
look-and-hide = { PLAYER($player) }, посмотри в последний раз. Дальше ходит { PLAYER($other) }.
seed = Код игры (seed): { $seed }.
typed-roll = брось
no-hint-for-roll = Напиши, что выпало, или `{ typed-roll }`, чтобы бросила программа.
thinking-of-hint = Думаю над подсказкой…
hint-with-number = Подсказка: { $action } (номер { $number }).
hint = Подсказка: { $action }.
hint-selected = Подсказка: { $action }. Нажми Enter, чтобы так пойти.

## The menu

for-players = { $count } { $count ->
    [one] игрок
    [few] игрока
   *[many] игроков
}
for-some-players = от { $fewest } до { $count } { $count ->
    [one] игрока
   *[other] игроков
}
from-age = с { $age } { $age ->
    [one] года
   *[other] лет
}
minutes = { $count } { $count ->
    [one] минута
    [few] минуты
   *[many] минут
}
some-minutes = от { $least } до { $count } { $count ->
    [one] минуты
   *[other] минут
}

## Saving

cannot-save = Не удаётся сохранить игру в { $path }: { $cause }.
cannot-autosave = Не удаётся автоматически сохранить игру в { $path }: { $cause }.
play-goes-on = Игра продолжается, а то, что сохранили раньше, не пропало.
files-changed = После сохранения игры изменились или пропали: { AND($files) }.
own-rules = Игра продолжается по тем правилам, с которыми её сохранили.
goes-on-as-copy = В { $path } ещё играют, поэтому эта игра продолжается как копия.
