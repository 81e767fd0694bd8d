### Model-translated.

closed-exactly = Туда не дойти ровно за { $steps }.
closed-between = Туда не дойти за { $fewest }–{ $steps }.
closed-among = Туда не дойти за { OR($lengths) }.
closed-tile = Туда нельзя.
closed-stuck = Эта фишка сейчас не может ходить.
closed-pick-a-piece = Сначала выбери фишку, которая может ходить.
