### Model-translated from en/terminal.ftl.

## The family's games

evening-score = Победы за { $count ->
    [one] { $count } партию
    [few] { $count } партии
   *[many] { $count } партий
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

watching = Следим за { AND($files) }. Каждое сохранение меняет правила этой партии.
nothing-to-watch = Следить не за чем: в { $name } нет твоего файла.
watch-taken-up = Теперь действуют новые правила.
watch-kept = Вся партия сохранена.
watch-back = Вся партия восстановлена.
watch-cut = Осталось действий: { NUMBER($count) } из { NUMBER($total) }.
watch-illegal = Следующее, `{ $action }`, теперь запрещено.
watch-next-illegal = Следующее теперь запрещено.
watch-ends-sooner = Теперь на этом партия кончается.
watch-set-aside = Остальные вернутся, если правила снова их разрешат, пока никто не походил. Длинная партия записана и в { $path }.
watch-players = Число игроков теперь { $count }.
watch-option-dropped = Настройка { $name } больше не может быть { $value }.
watch-no-real-dice = В этих правилах есть тайны, поэтому бросает и раздаёт программа.
