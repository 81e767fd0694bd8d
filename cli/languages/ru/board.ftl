### The board in the browser. Model-translated.

board-name = Доска
board-keys = Стрелки двигают рамку. Shift со стрелкой ведёт к следующей доступной клетке. Enter выбирает, а Esc отменяет.
board-yard = { PLAYER($player) }, вне доски: { NUMBER($count) }
board-own-side = ты
board-zoom-in = Крупнее
board-zoom-out = Мельче

board-open = можно выбрать
board-dearer = стоит дороже
board-picked = выбрано
board-ticked = отмечено
board-advised = подсказка
board-last = последний ход
