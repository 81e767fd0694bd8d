### The table's page in a browser. Model-translated.

## The rail

page-menu = Все игры
page-hint = Подсказка
page-undo = Отмена
page-rules = Правила
page-more = Ещё

## The players

page-players = Игроки
page-to-act = ходит
page-winner = побеждает
page-seat-open = место свободно
page-seat-away = нет связи
page-log = Что было

## The question

tap-to-roll = { PLAYER($player) }, нажми, чтобы бросить!
tap-to-draw = { PLAYER($player) }, нажми, чтобы вытянуть!
your-choice = { PLAYER($player) }, что выбираешь?
is-drawing = { PLAYER($player) } тянет…
is-playing = { PLAYER($player) } ходит…
page-roll = Бросить
page-draw = Вытянуть
page-roll-for-me = Сделай за меня
page-back = Назад
page-closed = сейчас нельзя
page-yes = Да
page-no = Нет
page-never-mind = Не надо
page-nobody-sits = Игра ждёт, пока кто-нибудь займёт это место.
page-hide = Готово
page-lift = Это я. Покажи!
page-rematch = Ещё раз

## Dialogs

page-close = Закрыть
page-signs = Что есть на поле
page-piles = Поближе
page-seats = Кто играет
page-quick = Быстрая игра
page-quick-means = Ходы делаются сразу, без ожидания.
page-is-saved = Игра сохраняется после каждого хода.
page-keys = Клавиши
page-move = Двигать рамку
page-pick = Выбрать или бросить
page-number = Выбрать число

## Troubles

page-failed = В правилах этой игры есть ошибка.
page-mistake = В новых правилах ошибка, поэтому остаются старые.
page-lost = Связь пропала. Пробуем снова…
