### The board in the browser. Model-translated.

board-name = Игровое поле
board-keys = Стрелки двигают рамку. Shift со стрелкой ведёт к следующей клетке, которую можно выбрать. Enter выбирает, а Esc отменяет.
board-yard = { PLAYER($player) }, вне поля: { NUMBER($count) }
board-own-side = ты
board-zoom-in = Крупнее
board-zoom-out = Мельче

board-open = можно выбрать
board-dearer = стоит дороже
board-picked = выбрано
board-ticked = отмечено
board-advised = подсказка
board-last = последний ход
