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
conflict-board = { $rule } не може заедно с { AND($others) }: всяко си има своя дъска.
conflict-rule = { $rule } не може заедно с { AND($others) }: те променят едно и също правило по различен начин.
conflict-needs = { $rule } не може заедно с { AND($others) }: на едното му трябва нещо, което другото променя.

## Watching a ruleset

watching = Следим { AND($files) }. Всяко записване променя правилата на тази игра.
nothing-to-watch = Няма какво да се следи, защото в { $name } няма твой файл.
watch-taken-up = Новите правила са в сила.
watch-kept = Цялата игра е запазена.
watch-back = Цялата игра е възстановена.
watch-cut = Запазени действия: { NUMBER($count) } от { NUMBER($total) }.
watch-illegal = Следващото, `{ $action }`, вече не е позволено.
watch-next-illegal = Следващото вече не е позволено.
watch-ends-sooner = Сега играта свършва там.
watch-set-aside = Останалите ще се върнат, ако правилата пак ги позволят, преди някой да е играл. По-дългата игра е записана и в { $path }.
watch-players = Сега играта е за { $count ->
    [one] { $count } играч
   *[other] { $count } играчи
}.
watch-option-dropped = Настройката { $name } вече не може да е { $value }.
watch-no-real-dice = В тези правила има тайни, затова програмата хвърля и раздава.
