"""Forms for looking ahead. `MOVE` is a move, and `BY` says so. A `gauge` is what moves change."""

GAUGES = """
    log  # 4
    (log % 3)  # 4
    count(players)  # 0.3
    count(reserve)  # piece 0.5
    count(t for t in tiles if holder(t) == me)  # piece tile
    sum(index(tiles + [none], p.tile) for p in pieces)  # piece tile 3
    sum(index(tiles + [none], p.tile) for p in me.pieces) % 4  # piece tile
    held(me, coin)  # item
    (1 if over else 0)  # 0.3
"""

AFTERWARDS = """
    block afterwards BY if <truth>  # 2
    block afterwards BY if <truth> and <truth>
    block afterwards BY if <gauge> % 2 == 0  # 2
    block afterwards BY if (<gauge> + <number>) % 3 == 1  # 2
    block afterwards BY if can(MOVE, <player>) and <gauge> % 2 == 1
    block afterwards BY if rival != none and not can(MOVE, rival)
    block afterwards BY if over or <truth> and <truth>  # 0.5
"""

COUNTING = "on turn end: log = (log + sum(count(landings(MOVE, p)) for p in pieces)) % 31"

REQUIRE = """
    require AIM <gauge>  # 4
    require AIM <number>  # 2
    require AIM <gauge> + <number>
    require AIM <gauge> if <truth>  # 2
    require AIM count(p for p in seats if can(MOVE, p))
    require AIM <number?> if <truth>  # risky
"""

FOLLOW_UPS = """
    play MOVE  # 2
    play MOVE;else:<block>
    if <truth>: play MOVE
    may more: play MOVE  # 2
    as <player>: play MOVE or wait
    for p in others:;    as p:;        may more: log = (log + <number>) % 31  # 2
    as seats[-1]:;    choose y in 1..3;    log = (log * y + <gauge>) % 31  # 2
    choose y in 1..3;log = (log * 2 + y) % 31  # 2
    if can(MOVE): log = (log + 1) % 31
"""
"""More decisions for `require` to look through, and for a trial to stop at."""
