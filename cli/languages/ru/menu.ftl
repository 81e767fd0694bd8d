### The browser's menu, and the dialog of seats at its table. Model-translated.

## The shelf

menu-title = Во что поиграем?
menu-language = Язык
menu-going = Начатые игры
menu-again = Сыграть ещё раз
menu-own = Твоя игра
menu-broken = В этом файле ошибка
menu-go-on = Продолжить
menu-join = Сесть за стол
menu-watch = Смотреть
menu-now = сейчас играют
menu-years = Возраст
menu-minutes = Минуты
menu-players = Игроки
menu-offline = Нет связи со столом. Пробуем снова…
menu-code = QR-код с адресом
menu-scan = Наведи сюда камеру телефона, чтобы войти в игру.
menu-no-lan = Чтобы подключить телефоны и планшеты, запусти игру так:

## Setting a game up

menu-back = Все игры
menu-who = Кто играет?
menu-count = Сколько игроков?
menu-name = Имя
menu-person = Человек
menu-here = Здесь
menu-there = Другое устройство
menu-bot = Компьютер
menu-family = Имена из прошлых игр
menu-strength = Как играет компьютер?
menu-young = Как малыш
menu-older = Как школьник
menu-normal = Как взрослый
menu-hard = Как чемпион
menu-asked = Как задано при запуске
menu-house-rules = Домашние правила
menu-included = Это входит в другое выбранное правило.
menu-options = Настрой игру
menu-fewer = Меньше
menu-greater = Больше
menu-real-dice = Бросаем настоящие кубики и вводим, что выпало
menu-real-cards = Тянем настоящие карты или жетоны и вводим, что выпало
menu-rules = Как играть
menu-play = Играть!
menu-waiting = Секундочку…
menu-not-offered = Этого больше нет на полке.
menu-cannot-start = Так игру начать не получится.

## The seats

seats-title = Кто за столом
seats-asking = Какое место твоё?
seats-watching = Ты только смотришь
seats-all-taken = Все места заняты. Если какое-то освободится, его можно будет занять.
seats-your-name = Твоё имя
seats-sit = Это я!
seats-here-too = Играть здесь же
seats-open = свободное место
seats-here = на этом устройстве
seats-there = на другом устройстве
seats-away = нет связи
seats-bot = компьютер
seats-leave = Уступить место
seats-free = Освободить место
seats-only-watch = Просто посмотреть
seats-close = К игре
