### The table's page in a browser. Model-translated.

## The rail

page-menu = Всички игри
page-hint = Подсказка
page-undo = Върни
page-rules = Правила
page-more = Още

## The players

page-players = Играчи
page-to-act = на ход
page-winner = печели
page-seat-open = свободно място
page-seat-away = няма връзка
page-log = Какво стана

## The question

tap-to-roll = { PLAYER($player) }, докосни, за да хвърлиш!
tap-to-draw = { PLAYER($player) }, докосни, за да изтеглиш!
your-choice = { PLAYER($player) }, какво избираш?
is-drawing = { PLAYER($player) } тегли…
is-playing = { PLAYER($player) } играе…
page-roll = Хвърли
page-draw = Изтегли
page-roll-for-me = Направи го вместо мен
page-back = Назад
page-closed = сега не може
page-yes = Да
page-no = Не
page-never-mind = Няма нужда
page-nobody-sits = Играта чака някой да заеме това място.
page-hide = Видях
page-lift = Аз съм. Покажи!
page-rematch = Още веднъж

## Dialogs

page-close = Затвори
page-signs = Какво има на дъската
page-piles = Отблизо
page-seats = Кой играе
page-quick = Бърза игра
page-quick-means = Ходовете стават веднага, без чакане.
page-is-saved = Играта се запазва след всеки ход.
page-keys = Клавиши
page-move = Придвижване
page-pick = Избери или хвърли
page-number = Избери число

## Troubles

page-failed = В правилата на тази игра има грешка.
page-mistake = В новите правила има грешка, затова остават старите.
page-lost = Връзката прекъсна. Опитваме пак…
