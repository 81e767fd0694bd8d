"""Forms for games with many alike pieces, and one rule that may or may not tell them apart.

`crowd` is a list of pieces in the order of their numbers, `order` a list of numbers that follows
such a list, and `telling` a number that is made from one of those.
"""

DECLARATIONS = """\
let spots = [index(tiles + [none], p.tile) for p in pieces]
let same(xs: list of numbers) = xs
let head(xs: list of numbers) = first(xs + [0])
do note(xs: list of numbers): log = head(xs) % 31
move hop:
    piece in pieces
    to tiles"""

FORMS = {
    "crowd": """
        pieces
        me.pieces  # 2
        reserve  # 0.5
        [p for p in <crowd> if p is pawn]
        [p for p in <crowd> if p.tile != none]
        (<crowd> + <[piece]>)  # 0.5
    """,
    "order": """
        spots  # 2
        [index(tiles + [none], p.tile) for p in me.pieces]
        [index(tiles + [none], p.tile) for p in <crowd>]  # 2
        [<small> for <in U> for p in <crowd>]  # 0.3
        [x for x in <order> if x != 1]
        [x for x in <order> while x != 1]  # 0.5
        [x for y in 1..1 for x in <order>]
        [x for y in <[order]> for x in y]
        (<[small]> + <order>)
        same(<order>)
    """,
    "telling": """
        first(<order> + [0])
        ([0] + <order>)[-1]
        index(<order> + [1], 1)
        head(<order>)
        count(x for x in <order> while x != 1)
        count(x for y in 1..1 for x in <order> if x > 0 while x != 1)
        sum(first(y + [0]) for y in <[order]>)
        sum((y + [0])[0] for y in <[order]>)
        sum(first(y) for y in [[x] for x in <order>])
        sum(first(y + [0]) for y in [<order> for z in 1..1])  # 2
        sum(<order>)
        count(p for p in <crowd> while p.tile != <tile>)
        count(p for p in <crowd> if p == first(<crowd>) and p.tile == <tile>)
        (1 if index(<crowd>, <tile>.top) == 0 else 0)
    """,
}

PROBES = """
    on hop: log = (log + <telling>) % 31  # 12
    on turn end: log = (log + <telling>) % 31  # 4
    block landing by hop if <telling> == index(tiles, tile)  # 3
    carry to tiles[<telling> % count(tiles)] by hop  # 2
    on hop: do note(<order>)
    on hop:;    for x in <order>: log = (log * 2 + x) % 31  # 2
    on hop:;    for y in <[order]>: log = (log * 2 + head(y)) % 31
    on hop:;    for p in <crowd>: put p on <tile>
    on hop:;    for p in <crowd> if p.tile == tile: put p in reserve
    on hop:;    for p in <crowd> if p.tile == origin: discard p
    on hop:;    for p in <crowd>:;        if p.tile == <tile>: end turn;        log = (log + 1) % 31
    on hop:;    let <let order>;    play wait;    log = <telling> % 31  # 2
    on hop if tile == <tile>:;    piece.kind = rock;    put piece in reserve  # 3
    on turn end:;    let <let piece?>;    play hop<block>  # 2
    on turn end:;    let <let [piece]>;    play hop;    for p in <[piece]>: put p on <tile>  # 2
    on turn end:;    for p in <tile>.pieces:;        play hop;        put p on <tile>  # 2
    on turn end:;    let y = tiles[0].pieces;    play hop;    for p in y: put p on tiles[-1]  # 3
    on turn end:;    for y in [<tile>.pieces]:;        play hop;        for p in y: put p on <tile>
    on hop:;    choose p in <crowd>;    put p on <tile>  # 3
    on hop:;    choose p in <crowd> if p.tile == tile;    may ask: put p on <tile>  # 2
    on hop:;    for p in <crowd> if p.tile == origin: swap p with piece
    on turn end:;    let y = <tile>.pieces;    play hop;    for p in <crowd> - y: discard p
    block afterwards by hop if <telling> == index(tiles, tile)  # 2
    require most <telling>  # 2
    block landing by hop if <telling> == 1;on hop: log = count(can(hop, p) for p in <crowd>) % 31
"""
