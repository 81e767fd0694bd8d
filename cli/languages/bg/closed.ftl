### Model-translated.

closed-exactly = Дотам не се стига с точно { $steps }.
closed-between = Дотам не се стига с { $fewest } до { $steps }.
closed-among = Дотам не се стига с { OR($lengths) }.
closed-tile = Там не може.
closed-stuck = Тази фигура сега не може да се мести.
closed-pick-a-piece = Първо избери фигура, която може да се мести.
