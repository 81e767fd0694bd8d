### What is said at the table, in Bulgarian. Model-translated.

-and = и
-or = или
-then = после
-over = върху
more = още { NUMBER($count) }
