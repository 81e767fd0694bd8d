### The browser's menu, and the dialog of seats at its table. Model-translated.

## The shelf

menu-title = На какво ще играем?
menu-language = Език
menu-going = Започнати игри
menu-again = Играй пак
menu-own = Твоя игра
menu-broken = В този файл има грешка
menu-go-on = Продължи
menu-join = Включи се
menu-watch = Гледай
menu-now = играе се сега
menu-years = Възраст
menu-minutes = Минути
menu-players = Играчи
menu-offline = Няма връзка с масата. Опитваме пак…
menu-code = QR код с адреса
menu-scan = Насочи камерата на телефона насам, за да се включиш.
menu-no-lan = За да се включат телефони и таблети, пусни играта така:

## Setting a game up

menu-back = Всички игри
menu-who = Кой ще играе?
menu-count = Колко са играчите?
menu-name = Име
menu-person = Човек
menu-here = Тук
menu-there = Друго устройство
menu-bot = Компютър
menu-family = Имена от предишни игри
menu-strength = Колко добре играе компютърът?
menu-young = Като малко дете
menu-older = Като голямо дете
menu-normal = Като възрастен
menu-hard = Като шампион
menu-asked = Както е зададено
menu-house-rules = Домашни правила
menu-included = Това върви заедно с друго избрано правило.
menu-options = Настрой играта
menu-fewer = По-малко
menu-greater = Повече
menu-real-dice = Хвърляме истински зарове и въвеждаме какво се пада
menu-real-cards = Теглим истински карти или жетони и въвеждаме какво се пада
menu-rules = Как се играе
menu-play = Играй!
menu-waiting = Само момент…
menu-not-offered = Това вече го няма на рафта.
menu-cannot-start = Така играта не може да започне.

## The seats

seats-title = Кой е на масата
seats-asking = Кое място е твоето?
seats-watching = Ти само гледаш
seats-all-taken = Всички места са заети. Ако някое се освободи, можеш да седнеш.
seats-your-name = Твоето име
seats-sit = Това съм аз!
seats-here-too = Играй и оттук
seats-open = свободно място
seats-here = на това устройство
seats-there = на друго устройство
seats-away = няма връзка
seats-bot = компютърът
seats-leave = Стани от мястото
seats-free = Освободи мястото
seats-only-watch = Само ще гледам
seats-close = Към играта
