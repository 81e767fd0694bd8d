### Model-translated from en/terminal.ftl.

## The family's games

evening-score = Победы за { $count ->
    [one] { $count } игру
    [few] { $count } игры
   *[many] { $count } игр
}: { $wins }.
evening-wins = { PLAYER($player) } — { $count }
resume-game = Продолжить: { $name } ({ $day } { $month ->
    [1] янв
    [2] фев
    [3] мар
    [4] апр
    [5] мая
    [6] июн
    [7] июл
    [8] авг
    [9] сен
    [10] окт
    [11] ноя
   *[12] дек
}, { $time })
house-rule = «{ $title }»
conflict-board = { $rule } нельзя выбрать вместе с { AND($others) }: у каждого своё поле.
conflict-rule = { $rule } нельзя выбрать вместе с { AND($others) }: они по-разному меняют одно и то же правило.
conflict-needs = { $rule } нельзя выбрать вместе с { AND($others) }: одному нужно то, что другое меняет.

## Watching a ruleset

watching = Следим за { AND($files) }. Каждое сохранение меняет правила этой игры.
nothing-to-watch = Следить не за чем: в { $name } нет твоего файла.
watch-taken-up = Теперь действуют новые правила.
watch-kept = Вся игра сохранена.
watch-back = Вся игра восстановлена.
watch-cut = Осталось действий: { NUMBER($count) } из { NUMBER($total) }.
watch-illegal = Следующее, `{ $action }`, теперь запрещено.
watch-next-illegal = Следующее теперь запрещено.
watch-ends-sooner = Теперь на этом игра кончается.
watch-set-aside = Остальные вернутся, если правила снова их разрешат, пока никто не сделал хода. Длинная игра записана и в { $path }.
watch-players = Число игроков теперь { $count }.
watch-option-dropped = Настройка { $name } больше не может быть { $value }.
watch-no-real-dice = В этих правилах есть тайны, поэтому бросает и раздаёт программа.
watch-translation = В переводе нужно кое-что исправить. { $fault }
old-rules-stay = Остаются старые правила
old-rules-stay-in-force = Действуют старые правила.
title-rule-failed = Ошибка в правиле
mend-and-save = В правиле ошибка. Исправь её и сохрани файл, и игра продолжится.
still-watching = Мы по-прежнему следим за файлом.
undo-or-quit = Напиши `отмена` или `выход` либо сохрани правила.

## The menu

title-games = Игры
title-house-rules = Домашние правила
title-seats = Кто играет
taker-person = Человек
taker-computer = Компьютер
taker-nobody = Никто
taker-bot = бот { $bot }
name-of-taker = имя
level-easy = Слабый компьютер
level-normal = Средний компьютер
level-hard = Сильный компьютер
dice-on-screen = Кубик на экране
dice-real = Настоящий кубик
go-on-with-it = Продолжи с того места, где игра остановилась.
no-real-dice = В этой игре есть тайны, поэтому с настоящими кубиками или картами в неё не сыграть.
too-few-players = Для этой игры { $count ->
    [one] нужен хотя бы { $count } игрок
    [few] нужно хотя бы { $count } игрока
   *[many] нужно хотя бы { $count } игроков
}.

## The keys. Those of one screen share a line of 80 columns.

key-next = Дальше
key-pick = Выбрать
key-roll = Бросить
key-draw = Вытянуть
key-hint = Подсказка
key-undo = Отмена
key-rules = Правила
key-help = Помощь
key-menu = Меню
key-rematch = Ещё раз
key-quit = Выход
key-yes = Да
key-no = Нет
key-go-on = Дальше
key-next-field = Следующее поле
key-play = Играть
key-back = Назад
key-on = Вперёд
key-ten-back = −10
key-ten-on = +10
key-start = Начало
key-end = Конец
letter-yes = д
letter-no = н
letter-enter = enter
letter-space = пробел

## The full screen

title-log = Что было
title-rules = Правила игры
title-dice = Кубики
title-piles = Стопки
title-help = Как играть
scroll-keys = ↑ ↓ листать · Esc закрыть
press-enter = Нажми Enter
your-roll = { PLAYER($player) }, твоя очередь бросать.
your-draw = { PLAYER($player) }, твоя очередь тянуть.
keys-at-end = Нажми m — сыграть ещё раз, n — меню, u — отменить ход, q — выход.
remember-them = Запомни их, пока их не перевернули обратно.
look-at-dice = Посмотри на кубики. Потом игра продолжится.
since-your-move = После твоего хода:
type-action = Напиши ход, например { $example }
you = ты
die-kept = держу
tray-hidden = { $name } { ASIDE($note) }
unseen-dice = (скрыты)
lies-over = ниже:
lies-with = внутри:
unseen-cards = скрыто: { $count }
pile-size = ({ $count })
size-top-first = ({ $count }, сверху вниз)

## The page of help

help-board = Выбери фишку, а потом клетку, куда ей идти. Выбирать можно зелёные клетки. За синие нужно платить, например картами, и на них написано сколько. Выбери другую клетку и узнаешь, почему туда нельзя. Игра сохраняется после каждого хода.
help-cards = Ходить можно картами с точкой. Выбери другую карту и узнаешь, почему ею нельзя. Число у стопки говорит, сколько в ней карт.
key-click = Мышь
key-arrows = Стрелки
key-space = Пробел
key-digits = 0–9
key-answers = д н
help-click = Выбрать фишку, карту, клетку или кнопку
help-arrows = Двигаться по полю или по кнопкам
help-tab = Перейти к следующему, что можно выбрать
help-enter = Выбрать это
help-space = Бросить кубик. Можно и мышью или Enter
help-escape = Поставить фишку обратно или снять галочку
help-digits = Ввести бросок, выбрать или отметить число
help-answers = Ответить «да» или «нет»
help-type = Написать ход
help-hint = Узнать, как пошёл бы компьютер
help-undo = Отменить последний ход, сделанный человеком
help-piles = Показать все карты, которые тебе видны
help-rules = Прочитать правила
help-log = Листать, что было
help-rematch = Сыграть ещё раз, когда игра окончена
help-menu = Выбрать другую игру
help-quit = Выйти. `rulelang play --resume` продолжит игру

## Line mode

typed-hint = совет, подсказка
typed-undo = назад, отмена
typed-all = все, всё
typed-board = поле, доска
typed-piles = стопки
typed-rules = правила
typed-help = помощь
typed-quit = выход
typed-yes = да, д
typed-no = нет, н
about-typing = Напиши номер хода, его текст или часть текста, например последнюю клетку.
    Если клетки тоже числа, пиши клетку как @5. Просто Enter делает единственный ход.
    Список пишется после хода, например `keep 2 2 5`.
about-typing-cards = Карта пишется так, как показана. Ходить можно теми, что в ( ).
about-hint = подсказка: как пошёл бы компьютер
about-undo = отмена: отменить последний ход, сделанный человеком
about-all = все: все разрешённые ходы, полностью
about-board = поле: показать поле ещё раз
about-rules = правила: правила игры
about-quit = выход: закончить, игра сохранится
about-piles = стопки: все карты, которые тебе видны
help-tells-how = (`помощь` подскажет как):
any-tile = клетка
one-of = { OR($values) }
pattern-as-in = { AND($parts) }, например { $first }
pattern-from = { AND($parts) }, от { $first } до { $last }
more-actions = … и ещё { NUMBER($count) }. Напиши `все`, чтобы их увидеть.
enter-to-go-on = Нажми Enter.
type-nothing = Больше ничего не пиши.
yes-or-no = (да или нет)
type-yes-or-no = Напиши «да» или «нет».
seed-note = --seed { $seed }
saved-to-go-on = Игра сохранена. Чтобы продолжить: { $command }
it-is-in = Она лежит в { $path }.

## Replay

so-many-actions = { $count ->
    [one] { NUMBER($count) } действие
    [few] { NUMBER($count) } действия
   *[many] { NUMBER($count) } действий
}
action-of = Действие { NUMBER($count) } из { NUMBER($total) }
enter-or-stop = Enter — дальше, `выход` — закончить.
all-is-shown = Все тайны открыты.
as-onlooker-saw = Так это видит зритель. --seat покажет другие стороны.
as-seat-saw = Так это видит { PLAYER($player) }.
