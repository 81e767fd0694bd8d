### What is said at the table, in Bulgarian. Model-translated.
###
### A noun phrase has the full article, unless its `$form` is `object`. So has a colour that
### stands for a player: Червеният хвърля, but джуджето на Червения.

-and = и
-or = или
-then = после
-over = върху

## Noun phrases

yes = да
no = не
none = нищо
more = още { NUMBER($count) }
hidden = ?
face-down = с лицето надолу
printed = { INKED($text, $ink) }
own-pile = { $form ->
    [object] { FORM($pile, "object") }
   *[other] { FORM($pile, "definite") }
} на { PLAYER($owner, "object") }
the-pile = { HAS($pile, "definite") ->
    [yes] { $form ->
        [object] { FORM($pile, "object") }
       *[other] { FORM($pile, "definite") }
    }
   *[no] купчината „{ $pile }“
}
the-board = дъската
their = { HAS($name, "object") ->
    [yes] { FORM($name, "object") }
   *[no] „{ $name }“
}
some-pieces = { COUNTED($kind, $count) }
alike-cards = { some-pieces } ({ $face })
no-tile = нито едно поле
a-piece = { NAME($kind) }
a-piece-in = { NAME($kind) } от { FORM($tile, "object") }
the-piece = { $form ->
    [object] { FORM($kind, "object") }
   *[other] { FORM($kind, "definite") }
}
the-piece-on = { the-piece } от { FORM($tile, "object") }
with-glyph = { $name } { $glyph }
list = { AND(FORM($values, $form)) }
so-many = { COUNTED($item, $count) }
seats = { AND(PLAYER($players, $form)) }
any-kind = фигура
    .gender = f
    .plural = фигури
    .definite = фигурата
value-on = { $value } на { AND(FEW(FORM($tiles, "object"))) }
value-in = { $value } в { FORM($tiles, "object") }
keys = { CAPITAL(AND(FEW($keys))) }
own-keys = { PLAYER($player) }: { AND(FEW($keys)) }
keys-on = На { AND(FEW($tiles)) }: { AND(FEW($keys)) }
named-value = { NAME($name) }: { NAME($value) }
option-set = { NAME($name) }: { NAME($value) }
face = { STRONG(NAME($face)) }
face-of-die = { STRONG(NAME($face)) } ({ NAME($die) })
way = от { FORM($origin, "object") } на { FORM($tile, "object") }
own-pieces = { pieces } на { PLAYER($owner, "object") }
own-pieces-on = { own-pieces } от { AND(FEW(FORM($tiles, "object"))) }
pieces = { $count ->
    [1] { the-piece }
   *[other] { FITS($kind, "plural") ->
        [yes] { PLURAL($kind, "definite-plural") }
       *[no] фигурите „{ $kind }“
    }
}
pieces-on = { pieces } от { AND(FEW(FORM($tiles, "object"))) }
tiles = { $count ->
    [one] Полето
   *[other] Полетата
} { AND(FEW($tiles)) }

## What a player does

rolls = { PLAYER($player) } хвърля { AND($faces) }.
draws = { PLAYER($player) } тегли { AND($faces) }.
rolls-some = { PLAYER($player) } хвърля { AND($faces) } и вече има { AND(STRONG($now)) }.
draws-card = { PLAYER($player) } тегли карта: „{ STRONG($text) }“
draws-named-card = { PLAYER($player) } тегли картата „{ $card }“: „{ STRONG($text) }“
answers = „{ $question }“ { PLAYER($player) } казва „{ $answer }“.
answers-to = { PLAYER($player) } казва „{ $answer }“ за „{ $name }“.
picks = { PLAYER($player) } избира { FORM($choice, "object") }.
moves = { PLAYER($player) } мести { FORM($piece, "object") } от { $origin } на { $tile }.
moves-with = { PLAYER($player) } мести { FORM($piece, "object") } от { $origin } на { $tile } ({ $choices }).
puts = { PLAYER($player) } слага { FORM($piece, "object") } на { $tile }.
puts-with = { PLAYER($player) } слага { FORM($piece, "object") } на { $tile } ({ $choices }).
chooses = { PLAYER($player) } избира „{ NAME($move) }“.
chooses-one = { PLAYER($player) } избира „{ NAME($move) }“: { $value }.
chooses-tile = { PLAYER($player) } избира „{ NAME($move) }“ на { FORM($value, "object") }.
chooses-with = { PLAYER($player) } избира „{ NAME($move) }“ ({ $choices }).
chooses-at = { PLAYER($player) } избира „{ NAME($move) }“: { $place }.
chooses-at-with = { PLAYER($player) } избира „{ NAME($move) }“: { $place } ({ $choices }).
rolls-in-secret = { $count ->
    [one] { PLAYER($player) } хвърля тайно.
   *[other] { PLAYER($player) } хвърля тайно { $count } зара.
}
draws-in-secret = { PLAYER($player) } тегли тайно карта.
moves-in-secret = { PLAYER($player) } прави таен ход.
named-move-in-secret = { PLAYER($player) } прави таен ход: „{ NAME($move) }“.
has-chosen = { PLAYER($player) } прави своя избор.
chooses-to = { PLAYER($player) } избира „{ $move }“
plays = { PLAYER($player) } избира „{ $what }“.

## Cards. What ends without a full stop goes into one of the first four

deed = { CAPITAL($deed) }.
deed-with = { $deed } ({ $choices }).
deed-and-how = { deed-with }
deed-showing = { CAPITAL($deed) }: { STRONG($values) }.
lays = { PLAYER($player) } слага { FORM($cards, "object") }
lays-on = { PLAYER($player) } слага { FORM($cards, "object") } на { FORM($tile, "object") }
puts-into = { PLAYER($player) } слага { FORM($cards, "object") } в { FORM($tile, "object") }
takes-card = { PLAYER($player) } взема { FORM($cards, "object") } от { FORM($origin, "object") }
gives-card = { PLAYER($player) } дава { FORM($cards, "object") } на { PLAYER($other, "object") }
moves-card = { PLAYER($player) } мести { FORM($cards, "object") } от { FORM($origin, "object") } { to-tile }
shows = { PLAYER($player) } показва { FORM($what, "object") }
shows-to = { PLAYER($player) } показва { FORM($what, "object") } на { AND(PLAYER($players, "object")) }
looks-at = { AND(PLAYER($players)) } { $count ->
    [one] поглежда
   *[other] поглеждат
} { FORM($what, "object") }
all-see = Всички виждат { FORM($what, "object") }
nobody-sees = Никой не вижда { FORM($what, "object") }
you-are-dealt = Получаваш { FORM($cards, "object") }.
draws-cards = { PLAYER($player) } тегли { FORM($cards, "object") }.
draws-from = { PLAYER($player) } тегли { FORM($cards, "object") } от { PLAYER($other, "object") }.
turns-over = { PLAYER($player) } обръща { FORM($cards, "object") }.
is-dealt = { AND(PLAYER($players)) } { $count ->
    [one] получава
   *[other] получават по
} { FORM($cards, "object") }.
dealt-to = На { AND(FORM($tiles, "object")) } се { $count ->
    [one] слага
   *[other] слагат
} { $cards }.
dealt-down = На { AND(FORM($tiles, "object")) } се { $count ->
    [one] слага
   *[other] слагат
} { $cards } с лицето надолу.
dealt-unseen = Тайно се { $count ->
    [one] раздава
   *[other] раздават
} { $cards }.
turned-up-on = На { AND(FORM($tiles, "object")) } се { $count ->
    [one] обръща
   *[other] обръщат
} { $cards }.
gets = { PLAYER($player) } получава { FORM($cards, "object") }.
gets-from = { PLAYER($player) } получава { FORM($cards, "object") } от { PLAYER($other, "object") }.
cards-go = { CAPITAL($cards) } { $count ->
    [one] отива
   *[other] отиват
} { to-tile }.
goes-into = { CAPITAL($cards) } { $count ->
    [one] отива
   *[other] отиват
} в { FORM($tile, "object") }.
goes-back = Всичко от { FORM($cards, "object") } се връща в { FORM($tile, "object") }.
cards-leave = { CAPITAL($cards) } { $count ->
    [one] излиза
   *[other] излизат
} от играта.
cards-put-away = { CAPITAL($cards) } се { $count ->
    [one] оставя
   *[other] оставят
} настрана.
turns-up = { PLAYER($player) } обръща { FORM($tile, "object") }: { $cards }.
turned = { CAPITAL($which) } се { $count ->
    [one] обръща
   *[other] обръщат
}.
turned-up = { CAPITAL($which) } се { $count ->
    [one] обръща
   *[other] обръщат
}: { $cards }.
turned-down = { CAPITAL($which) } се { $count ->
    [one] обръща
   *[other] обръщат
} с лицето надолу.
slips-away = { CAPITAL($pieces) } се { $count ->
    [one] скрива
   *[other] скриват
}.
to-tile = { KEY($tile) ->
    [the-pile] в
    [own-pile] в
   *[other] на
} { FORM($tile, "object") }

## What a player may not do

may-not = { PLAYER($player) } не може да направи това.
may-not-move = { PLAYER($player) } не може да избере „{ NAME($move) }“.
may-not-move-so = { may-not-move-with }
may-not-move-with = { PLAYER($player) } не може да избере „{ NAME($move) }“ ({ $choices }).
may-not-on = { PLAYER($player) } не може да избере „{ NAME($move) }“ на { FORM($tile, "object") }.
may-not-on-with = { PLAYER($player) } не може да избере „{ NAME($move) }“ на { FORM($tile, "object") } ({ $choices }).
may-not-from = { PLAYER($player) } не може да избере „{ NAME($move) }“ { way }.
may-not-from-with = { PLAYER($player) } не може да избере „{ NAME($move) }“ { way } ({ $choices }).

## What comes of it

said = { UNSPACED($words) }
in-form = { FORM($words, $case) }
first-words = { CAPITAL($words) }
carried = { CAPITAL($piece) } се пренася на { THEN(FORM($tiles, "object")) }.
bounces = { CAPITAL($piece) } стига до { $tile } и се връща назад.
bounces-home = { CAPITAL($piece) } стига до { $end } и се връща обратно на { $tile }.
comes-round = { CAPITAL($piece) } обикаля и се връща на { $tile }.
swapped = { CAPITAL($piece) } и { $other } си разменят местата.
gives = { PLAYER($player) } дава { so-many } на { PLAYER($other, "object") }.
takes = { PLAYER($player) } взема { so-many } от { PLAYER($other, "object") }.
finishes = { AND(PLAYER($players)) } { $count ->
    [one] завършва на
   *[other] си поделят
} { $place ->
    [1] първо
    [2] второ
    [3] трето
    [4] четвърто
    [5] пето
    [6] шесто
    [7] седмо
    [8] осмо
   *[other] { $place }-о
} място.
collects = { PLAYER($player) } получава { so-many }.
spends = { PLAYER($player) } използва { so-many }.
counts-as = { HAS($die, "definite") ->
    [yes] { CAPITAL(FORM($die, "definite")) }
   *[no] „{ $die }“
} сега се брои за { STRONG($face) }.
another-turn = { PLAYER($player) } играе още веднъж.
is-out = { PLAYER($player) } отпада от играта.
laid = Дъската вече е „{ NAME($layout) }“.
laid-turned = Дъската вече е „{ NAME($layout) }“, завъртяна на { $turns }.
laid-anew = Дъската се подрежда наново.
leaves = { CAPITAL($pieces) } { $count ->
    [one] излиза
   *[other] излизат
} от играта.
pushed = { CAPITAL($pieces) } { $count ->
    [one] отхвърча
   *[other] отхвърчат
} на { $tile }.
pushed-off = { CAPITAL($pieces) } { $count ->
    [one] отхвърча
   *[other] отхвърчат
} извън дъската.
goes = { CAPITAL($pieces) } { $count ->
    [one] отива
   *[other] отиват
} на { $tile }.
goes-off = { CAPITAL($pieces) } { $count ->
    [one] напуска
   *[other] напускат
} дъската.
no-move = { PLAYER($player) } няма възможен ход.
no-move-passes = { PLAYER($player) } няма възможен ход и играе следващият.
will-miss-turns = { PLAYER($player) } ще пропусне { $count ->
    [one] един ход
   *[other] { $count } хода
}.
misses-turn = { PLAYER($player) } пропуска ход.
turn-ends = Ходът на { PLAYER($player, "object") } свършва.
value-now = { CAPITAL(NAME($name)) }: вече { NAME($value) }.
own-value-now = { CAPITAL(NAME($name)) } на { PLAYER($player, "object") }: вече { NAME($value) }.
value-there-now = { CAPITAL(NAME($name)) } на { AND(FEW(FORM($tiles, "object"))) }: вече { NAME($value) }.
list-now = { value-now }
own-list-now = { own-value-now }
count-now = { value-now }
own-count-now = { own-value-now }
it-is = Това е { NAME($kind) }.
values-now = { CAPITAL($name) }: вече { FEW($values) }.
keyed-now = { CAPITAL($name) } за { $key }: вече { $value }.
own-keyed-now = { CAPITAL($name) } на { PLAYER($player, "object") } за { $key }: вече { $value }.
keyed-there-now = { CAPITAL($name) } за { $key } на { AND($tiles) }: вече { $value }.
player-is-now = { PLAYER($player) } вече е „{ NAME($name) }“.
player-is-no-longer = { PLAYER($player) } вече не е „{ NAME($name) }“.
is-now = { CAPITAL($things) } вече { $count ->
    [one] е
   *[other] са
} „{ NAME($name) }“.
is-no-longer = { CAPITAL($things) } вече не { $count ->
    [one] е
   *[other] са
} „{ NAME($name) }“.
becomes = { CAPITAL($things) } { $count ->
    [one] става { NAME($kind) }
   *[other] стават { PLURAL($kind) }
}.
becomes-own = { CAPITAL($things) } вече { $count ->
    [one] е
   *[other] са
} на { PLAYER($owner, "object") }.
becomes-nobodys = { CAPITAL($things) } вече не { $count ->
    [one] е
   *[other] са
} на никого.

## How a game begins and ends

start = Започва игра { listing-players }.
with-options = (Настройки: { $options }.)
end-won = { result-won }.
end-won-ahead = { result-won }. След това: { THEN($behind) }.
end-tie = Играта завършва наравно.
end-all-lose = { $count ->
    [one] Играта е загубена.
   *[other] Всички губят.
}

## Two deeds in one breath

rolls-and-draws = { PLAYER($player) } хвърля { AND($first) } и тегли { AND($faces) }.
rolls-and-moves = { PLAYER($player) } хвърля { AND($first) } и мести { FORM($piece, "object") } от { $origin } на { $tile }.
rolls-and-moves-with = { PLAYER($player) } хвърля { AND($first) } и мести { FORM($piece, "object") } от { $origin } на { $tile } ({ $choices }).
rolls-and-puts = { PLAYER($player) } хвърля { AND($first) } и слага { FORM($piece, "object") } на { $tile }.
rolls-and-chooses = { PLAYER($player) } хвърля { AND($first) } и избира „{ NAME($move) }“.
rolls-and-chooses-with = { PLAYER($player) } хвърля { AND($first) } и избира „{ NAME($move) }“ ({ $choices }).
draws-and-rolls = { PLAYER($player) } тегли { AND($first) } и хвърля { AND($faces) }.
draws-and-moves = { PLAYER($player) } тегли { AND($first) } и мести { FORM($piece, "object") } от { $origin } на { $tile }.
draws-and-moves-with = { PLAYER($player) } тегли { AND($first) } и мести { FORM($piece, "object") } от { $origin } на { $tile } ({ $choices }).
draws-and-puts = { PLAYER($player) } тегли { AND($first) } и слага { FORM($piece, "object") } на { $tile }.
draws-and-chooses = { PLAYER($player) } тегли { AND($first) } и избира „{ NAME($move) }“.
draws-and-chooses-with = { PLAYER($player) } тегли { AND($first) } и избира „{ NAME($move) }“ ({ $choices }).
lays-and-draws = { PLAYER($player) } слага { FORM($first, "object") } и тегли { FORM($cards, "object") }.
chooses-and-rolls = { PLAYER($player) } избира „{ NAME($first) }“ и хвърля { AND($faces) }.
chooses-and-draws = { PLAYER($player) } избира „{ NAME($first) }“ и тегли { AND($faces) }.

## The log

rule = { QUOTE($text) }
and-so-on = …

## Where a game has stopped

result-won = { AND(PLAYER($winners)) } { $count ->
    [one] печели
   *[other] печелят
}
result-tie = играта завършва наравно
result-all-lose = { $count ->
    [one] играта е загубена
   *[other] всички губят
}
result-stuck = никой вече не може да играе и играта остава недовършена
result-limit = играта остава недовършена след { NUMBER($count) } { $count ->
    [one] ход
   *[other] хода
}
result-unfinished = играта не е довършена
victory = { result-won }!
end-stuck = { CAPITAL(result-stuck) }.
end-limit = { CAPITAL(result-limit) }.
end-unfinished = { CAPITAL(result-unfinished) }.

## What the players have

label = { $text }
row = { SPACED($values) }
row-with-commas = { $values }
and-more = и още { NUMBER($count) }
keyed = { $key }: { $value }
seat = { PLAYER($player, $form) }
seat-with-notes = { PLAYER($player) } { ASIDE($notes) }
notes = ({ $notes })
computer = компютър
bot = { $name ->
    [easy] слаб компютър
    [random] играе наслуки
    [young_child] като малко дете
    [older_child] като голямо дете
   *[other] компютър: { NAME($name) }
}
computer-with-budget = компютър:{ $rounds }
out = извън играта
first-place = 1-во място
second-place = 2-ро място
third-place = 3-то място
later-place = { $rank }-{ $rank ->
    [7] мо
    [8] мо
   *[other] то
} място
placed = { $place }: { AND(PLAYER($players)) }
places = { $places }.
will-miss = пропуска { $count ->
    [one] ход
   *[other] { $count } хода
}
items-held = { STRONG(SPACED($items)) }
in-play = { $count } в игра
in-reserve = { $count } в запас
kind-in-reserve = { $kind }: { $count } в запас
kinds-in-reserve = в запас: { $kinds }
kind-with-count = { $kind } ({ $count })
counter = { $name }: { STRONG($value) }
die-shows = { $die } { DIE($face) }
card-shows = { $die } { DIE($face) } { STRONG($text) }
tray = { $name } { SPACED(DIE($dice)) }
tray-with-kept = { tray } (запазени: { SPACED($kept) })
cards-left = остават { PLURAL($deck) }: { $cards }
number-left = { $deck }: { $count ->
    [one] остава 1 карта
   *[other] остават { $count } карти
}
cards-in-brief = остават { UNSPACED($cards) }

## What is on the board

last-move = последен ход
last-way = пътят му
stacked = една върху друга, първо горната
item = предмет
kind-leads = { $kind } { SPACED($leads) }
own-tile = поле на { FORM($owner, "object") }
tile-holds = { $tile }: { $parts }
tile-empty = { $tile }: празно
stack = { OVER($pieces) }
times = { $thing } ×{ $count }
of-colour = { $kind } на { FORM($owner, "object") }
thing-with-notes = { $thing } ({ $notes })
linked-to = свързано с { AND(FEW($tiles)) }

## What a person is asked

to-play = На ход е { PLAYER($player) }
type-roll = Хвърли { die-object } за { PLAYER($player, "object") } и напиши { OR($faces) }.
type-draw = Изтегли { deck-object } за { PLAYER($player, "object") } и напиши { OR($faces) }.
type-deal = Изтегли от { FORM($pile, "object") } и напиши какво се падна, например `{ $example }`.
enter-deal = Изтегли от { FORM($pile, "object") } и посочи какво се падна.
type-handful = Хвърли { $count } { $count ->
    [one] зар
   *[other] зара
} за { PLAYER($player, "object") } и напиши какво се падна, например { SPACED($example) }. Всеки зар показва { OR(FEW($faces)) }.
enter-handful = { $count ->
    [one] Хвърли един зар за { PLAYER($player, "object") } и посочи какво се падна.
   *[other] Хвърли { $count } зара за { PLAYER($player, "object") } и посочи всеки: { SPACED(DIE($faces)) }
}
type-list = напиши кои, например `{ $move } { SPACED($example) }`
type-list-or-none = { type-list } или `{ $move } нищо`
any-empty-tile = всяко празно поле, например { $example }
any-empty-tile-but = всяко празно поле освен { AND($closed) }, например { $example }
asked = { PLAYER($player) }: { $text }
asked-whether = { PLAYER($player) }, { $name }?
asked-which = { PLAYER($player) }, избери { $name }.
tick = { PLAYER($player) }, отбележи избора си за „{ $move }“ и потвърди.
tick-or-other = { PLAYER($player) }, отбележи избора си за „{ $move }“ и потвърди или избери друг ход.
tick-or = { PLAYER($player) }, отбележи избора си за „{ $move }“ и потвърди. Или избери: { OR($others) }.
enter-roll = Хвърли { die-object } за { PLAYER($player, "object") } и посочи какво се падна.
enter-draw = Изтегли { deck-object } за { PLAYER($player, "object") } и посочи какво се падна.
choose-these = { PLAYER($player) }, за да стъпиш на { $tile }, избери: { AND($names) }.
choose-how = { PLAYER($player) }, избери как да стъпиш на { $tile }.
choose-how-to-put = { PLAYER($player) }, избери как да застане фигурата на { $tile }.
choose-below = { PLAYER($player) }, избери нещо отдолу.
pick-way = { PLAYER($player) }, избери къде да отиде { FORM($piece, "definite") } от { $origin }.
pick-way-or = { PLAYER($player) }, избери къде да отиде { FORM($piece, "definite") } от { $origin }, или избери ход отдолу.
pick-piece = { PLAYER($player) }, избери една от отбелязаните фигури.
pick-piece-or = { PLAYER($player) }, избери отбелязана фигура или ход отдолу.
pick-tile = { PLAYER($player) }, избери едно от отбелязаните полета.
pick-tile-or = { PLAYER($player) }, избери отбелязано поле или ход отдолу.
pick-either = { PLAYER($player) }, избери отбелязана фигура или поле.
pick-either-or = { PLAYER($player) }, избери отбелязана фигура, поле или ход отдолу.
choose-rest = { PLAYER($player) }, довърши хода „{ $move }“ ({ $first }).
pick-card = { PLAYER($player) }, избери { NAME($kind) }.
pick-card-or = { PLAYER($player) }, избери { NAME($kind) } или ход отдолу.
pick-card-way = { PLAYER($player) }, избери къде да отиде { $card }.
choose-for-card = { PLAYER($player) }, избери как да изиграеш { FORM($card, "object") }.
with-card = { $card } { $words }
to-pile = { $words } в { FORM($pile, "object") }
dearer = За +1 трябва още: { OR($choices) }.
can-go-back = Esc връща назад.
choices = { $choices }
move-with = { $move } { $choices }
would-give = { $action }: { $gives }
begin-list = { $move }…
is-rolling = { PLAYER($player) } хвърля…
is-dealing = Раздаване…
is-thinking = { PLAYER($player) } мисли…
die-object = { HAS($die, "object") ->
    [yes] { FORM($die, "object") }
   *[no] зара „{ $die }“
}
deck-object = { HAS($die, "object") ->
    [yes] { $die }
   *[no] карта от „{ $die }“
}

## What a person is answered

refusal = { SPACED($sentences) }
piece-first = Първо избери фигурата, която да отиде там.
card-first = Първо избери какво да отиде там.
cannot-be-played = Това не може да се изиграе сега.
cannot-be-picked = Това не може да се избере.
cannot-be-ticked = Това не върви с вече отбелязаното.
tick-more = Не стига. Отбележи още.
no-such-roll = `{ $typed }` не може да се падне сега. { $how }
no-such-number = Няма ход с номер { $typed }. Номерата са от 1 до { NUMBER($count) }.
not-asked = Не е твой ред.
has-ended = Играта свърши.
taken-back = Ходът е върнат.
nothing-to-undo = Няма ход за връщане.
undo-asked = За да се върне ходът, трябва „да“ от { AND(PLAYER($players, "object")) }.
may-undo = { PLAYER($other) }, може ли { PLAYER($player) } да върне последния ход?
undo-refused = { PLAYER($player) } казва „не“, затова ходът остава.
no-request = Никой не чака отговор от теб.
take-screen = Дай екрана на { PLAYER($player, "object") }. Другите да не гледат!
look-and-hide = { PLAYER($player) }, погледни за последно. После е ред на { PLAYER($other, "object") }.
seed = Код на играта (seed): { $seed }.
typed-roll = хвърли
no-hint-for-roll = Напиши какво се падна или `{ typed-roll }`, за да хвърли програмата.
thinking-of-hint = Търся подсказка…
hint-with-number = Подсказка: { $action } (номер { $number }).
hint = Подсказка: { $action }.
hint-selected = Подсказка: { $action }. Натисни Enter за този ход.

## The menu

for-players = { $count } { $count ->
    [one] играч
   *[other] играчи
}
for-some-players = от { $fewest } до { $count } играчи
from-age = от { $age } { $age ->
    [one] година
   *[other] години
}
minutes = { $count } { $count ->
    [one] минута
   *[other] минути
}
some-minutes = от { $least } до { $count } минути

## Saving

cannot-save = Играта не може да се запази в { $path }: { $cause }.
cannot-autosave = Играта не може да се запази автоматично в { $path }: { $cause }.
play-goes-on = Играта продължава, а запазеното преди си стои.
files-changed = Откакто играта е запазена, са променени или липсват: { AND($files) }.
own-rules = Играта продължава по правилата, с които е запазена.
goes-on-as-copy = { $path } още се играе, затова тази игра продължава като копие.
