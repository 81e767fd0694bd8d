### Model-translated from en/terminal.ftl.

## The family's games

evening-score = Победи след { $count ->
    [one] { $count } игра
   *[other] { $count } игри
}: { $wins }.
evening-wins = { PLAYER($player) } – { $count }
resume-game = Продължи: { $name } ({ $day } { $month ->
    [1] яну
    [2] фев
    [3] мар
    [4] апр
    [5] май
    [6] юни
    [7] юли
    [8] авг
    [9] сеп
    [10] окт
    [11] ное
   *[12] дек
}, { $time })
house-rule = „{ $title }“
conflict-board = { $rule } не върви заедно с { AND($others) }: всяко си има своя дъска.
conflict-rule = { $rule } не върви заедно с { AND($others) }: те променят едно и също правило по различен начин.
conflict-needs = { $rule } не върви заедно с { AND($others) }: на едното му трябва нещо, което другото променя.

## Watching a ruleset

watching = Следим { AND($files) }. Всяко запазване променя правилата на тази игра.
nothing-to-watch = Няма какво да се следи, защото в { $name } няма твой файл.
watch-taken-up = Новите правила са в сила.
watch-kept = Цялата игра е запазена.
watch-back = Цялата игра е възстановена.
watch-cut = Запазени действия: { NUMBER($count) } от { NUMBER($total) }.
watch-illegal = Следващото, `{ $action }`, вече не е позволено.
watch-next-illegal = Следващото вече не е позволено.
watch-ends-sooner = Сега играта свършва там.
watch-set-aside = Останалите ще се върнат, ако правилата пак ги позволят, преди някой да е играл. По-дългата игра е запазена и в { $path }.
watch-players = Сега играта е за { $count ->
    [one] { $count } играч
   *[other] { $count } играчи
}.
watch-option-dropped = Настройката { $name } вече не може да е { $value }.
watch-no-real-dice = В тези правила има тайни, затова програмата хвърля и раздава.
watch-translation = Има какво да се поправи в превода. { $fault }
old-rules-stay = Остават старите правила
old-rules-stay-in-force = Старите правила остават в сила.
title-rule-failed = Грешка в правило
mend-and-save = Има грешка в правило. Поправи я и запази файла, и играта ще продължи.
still-watching = Файлът още се следи.
undo-or-quit = Напиши `върни` или `край`, или запази правилата.

## The menu

title-games = Игри
title-house-rules = Домашни правила
title-seats = Кой играе
taker-person = Човек
taker-computer = Компютър
taker-nobody = Никой
taker-bot = бот { $bot }
name-of-taker = име
level-easy = Слаб компютър
level-normal = Среден компютър
level-hard = Силен компютър
dice-on-screen = Зар на екрана
dice-real = Истински зар
go-on-with-it = Продължи оттам, докъдето стигна играта.
no-real-dice = В тази игра има тайни, затова не може да се играе с истински зарове или карти.
too-few-players = За тази игра { $count ->
    [one] трябва поне един играч
   *[other] трябват поне { $count } играчи
}.

## The keys. Those of one screen share a line of 80 columns.

key-next = Напред
key-pick = Избери
key-roll = Хвърли
key-draw = Изтегли
key-hint = Подсказка
key-undo = Върни
key-rules = Правила
key-help = Помощ
key-menu = Меню
key-rematch = Още веднъж
key-quit = Изход
key-yes = Да
key-no = Не
key-go-on = Нататък
key-next-field = Следващо поле
key-play = Играй
key-back = Назад
key-on = Напред
key-ten-back = −10
key-ten-on = +10
key-start = Начало
key-end = Край
letter-yes = д
letter-no = н
letter-enter = enter
letter-space = интервал

## The full screen

title-log = Какво стана
title-rules = Правила на играта
title-dice = Зарове
title-piles = Купчини
title-help = Как се играе
scroll-keys = ↑ ↓ превъртане · Esc затваря
press-enter = Натисни Enter
your-roll = { PLAYER($player) }, твой ред е да хвърлиш.
your-draw = { PLAYER($player) }, твой ред е да изтеглиш.
keys-at-end = Натисни m за още една игра, n за менюто, u за връщане на ход или q за изход.
remember-them = Запомни ги, преди да се обърнат пак.
look-at-dice = Разгледай заровете. После играта продължава.
since-your-move = След твоя ход:
type-action = Напиши ход, например { $example }
you = ти
die-kept = пазя
tray-hidden = { $name } { ASIDE($note) }
unseen-dice = (скрити)
lies-over = отдолу:
lies-with = вътре:
unseen-cards = скрити: { $count }
pile-size = ({ $count })
size-top-first = ({ $count }, отгоре надолу)

## The page of help

help-board = Избери фигура, а после полето, където да отиде. Можеш да избираш зелените полета. За сините се плаща, например с карти, и на тях пише колко. Избери друго поле и ще разбереш защо не може. Играта се запазва след всеки ход.
help-cards = Можеш да играеш картите с точка. Избери друга карта и ще разбереш защо не може. Числото до купчината показва колко са в нея.
key-click = Мишка
key-arrows = Стрелки
key-space = Интервал
key-digits = 0–9
key-answers = д н
help-click = Избери фигура, карта, поле или бутон
help-arrows = Движи се по дъската или по бутоните
help-tab = Иди на следващото, което може да се избере
help-enter = Избери го
help-space = Хвърли зара. Може и с Enter или с мишката
help-escape = Остави фигурата или махни отметка
help-digits = Въведи зар, избери или отметни число
help-answers = Отговори с „да“ или „не“
help-type = Напиши ход
help-hint = Виж какво би изиграл компютърът
help-undo = Върни последния ход, изигран от човек
help-piles = Виж всички карти, които не са скрити от теб
help-rules = Прочети правилата
help-log = Прелисти какво е станало
help-rematch = Играй пак, когато играта свърши
help-menu = Избери друга игра
help-quit = Излез. `rulelang play --resume` продължава оттук

## Line mode

typed-hint = съвет, подсказка
typed-undo = назад, върни
typed-all = всички
typed-board = дъска
typed-piles = купчини
typed-rules = правила
typed-help = помощ
typed-quit = край, изход
typed-yes = да, д
typed-no = не, н
about-typing = Напиши номера на хода, текста му или част от него, например последното поле.
    Ако и полетата са числа, пиши @5 за поле. Само Enter изиграва единствения ход.
    Списък се пише след хода, например `keep 2 2 5`.
about-typing-cards = Картата се пише така, както е показана. Можеш да играеш тези в ( ).
about-hint = подсказка: какво би изиграл компютърът
about-undo = върни: връща последния ход, изигран от човек
about-all = всички: всички позволени ходове, изцяло
about-board = дъска: показва пак дъската
about-rules = правила: правилата на играта
about-quit = край: спира, а играта е запазена
about-piles = купчини: всички карти, които виждаш
help-tells-how = (`помощ` казва как):
any-tile = поле
one-of = { OR($values) }
pattern-as-in = { AND($parts) }, например { $first }
pattern-from = { AND($parts) }, от { $first } до { $last }
more-actions = … и още { NUMBER($count) }. Напиши `всички`, за да ги видиш.
enter-to-go-on = Натисни Enter.
type-nothing = Не пиши нищо друго.
yes-or-no = (да или не)
type-yes-or-no = Напиши „да“ или „не“.
seed-note = --seed { $seed }
saved-to-go-on = Играта е запазена. За да продължиш: { $command }
it-is-in = Тя е в { $path }.

## Replay

so-many-actions = { $count ->
    [one] { $count } действие
   *[other] { NUMBER($count) } действия
}
action-of = Действие { NUMBER($count) } от { NUMBER($total) }
enter-or-stop = Enter продължава, а `край` спира.
all-is-shown = Всички тайни са показани.
as-onlooker-saw = Както го вижда зрител. --seat показва другите страни.
as-seat-saw = Както го вижда { PLAYER($player) }.
