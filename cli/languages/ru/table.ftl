### What is said at the table, in Russian. Model-translated.

-and = и
-or = или
-then = потом
-over = на
more = ещё { NUMBER($count) }
