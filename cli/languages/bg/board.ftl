### The board in the browser. Model-translated.

board-name = Дъската
board-keys = Стрелките местят рамката. Shift и стрелка водят до следващото възможно поле. Enter избира, а Esc връща назад.
board-yard = { PLAYER($player) }, извън дъската: { NUMBER($count) }
board-own-side = ти
board-zoom-in = По-едро
board-zoom-out = По-дребно

board-open = може да се избере
board-dearer = струва повече
board-picked = избрано
board-ticked = отметнато
board-advised = подсказка
board-last = последен ход
