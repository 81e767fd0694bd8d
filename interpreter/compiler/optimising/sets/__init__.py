"""Works an expression out for every tile at once, with a bit for each.

Each tile is a *lane*, in which some local stands for that tile. lanes.py walks the expression, and
gives the set of the lanes in which it holds. It raises `Unfit` at anything that it cannot follow,
or that might fail in some lane, and the plain lowering then takes over. So this code never fails.
"""
