### What the server of the browser's table says. Model-translated.

## In the terminal

join-at = Другите устройства в тази мрежа могат да се включат на адрес { $address }
no-home-network = Изглежда, че компютърът не е в домашна мрежа, затова други устройства не могат да се включат.
host-link = Връзката на домакина, с която се освобождава всяко място: { $address }
how-to-stop = Ctrl-C спира масата. Всички игри са запазени.

## On a page

no-such-table = Тук няма такава игра.
open-elsewhere = Тази игра е отворена в терминал. Щом бъде затворена там, ще продължи тук.
cannot-be-opened = Запазената игра { $path } е повредена и е оставена, както си е.
too-many-tables = Играят се твърде много игри. Затвори една и опитай пак след минута.
only-watching = Ти само гледаш тази игра.
seat-is-taken = Това място е заето.
seat-was-taken = { CAPITAL(PLAYER($player)) } сяда на масата.
seat-was-freed = Освободи се място: { PLAYER($player) }.
bad-name = Името е обикновен текст с най-много { $count } букви.
not-over-yet = Играта още не е свършила.
hint-is-marked = Компютърът би избрал отбелязаното.
no-hint-now = Сега няма какво да се подскаже.
failed-discreetly = Тук едно правило даде грешка. Подробностите може да издадат тайна, затова са пропуснати.
