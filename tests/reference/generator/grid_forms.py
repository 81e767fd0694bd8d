"""Forms that bit sets can follow, and near misses that they must decline. See forms.py.

`few` is for small boards, since the reference is slow. `WANTED` is a truth about the tile `t`.
"""

from reference.generator.forms import FORMS

GRID_FORMS = {
    "small": """
        0  # 0.5
        1  # 3
        2  # 3
        3
        -1  # 0.3
        phase  # 2
        (phase - 1)
        (<small> if <truth> else <small>)
    """,
    "number": """
        <small>  # 2
        log
        <tile>.file  # 2
        <tile>.rank  # 2
        <tile>.height
        <piece>.age  # 0.3
        distance(<tile>, <tile>)
        (<number> + <small>)
        (<number> - <number> * 2)
        (<number> % 3)
        abs(<number>)
        count(<[tile]>)  # 3
        count(<[U]>)
        count(<truth> for <in tile>)  # 4
        count(<truth> for <in U>)
        sum(<small> for <in tile>)  # 0.2
        (6 // <number>)  # risky
    """,
    "number?": """
        index(<[tile]>, <tile>)  # 0.3
    """,
    "truth": """
        true  # 0.2
        false  # 0.2
        empty(<tile>)  # 6
        any(<tile>.pieces)
        any(rivals(<tile>))
        (holder(<tile?>) == <player?>)  # 6
        (holder(<tile?>) != me)  # 2
        (holder(<tile?>) not in [none, me])  # 2
        (holder(<tile?>) == holder(<tile?>))
        (<piece?> is pawn)  # 2
        (<piece?> is not king)
        (<piece?> == <piece?>)  # 2
        (<some piece> != none and <truth>)  # 2
        (<some tile> != none and <truth>)  # 3
        (<some tile> == none or <truth>)
        (<piece>.kind == <piece>.kind)
        (<tile?> is mud)
        (<tile?> == <tile?>)  # 2
        (<tile?> in <[tile]>)  # 3
        (<number> < <number>)
        (<number> >= <small>)  # 2
        (<number?> == <number>)
        (<tile>.file + <tile>.rank * 4 == <number>)  # 0.5
        (<S> == <S>)
        (<S> in <[S]>)
        (<truth> and <truth>)  # 3
        (<truth> or <truth>)  # 3
        (not <truth>)  # 2
        any(<[U]>)
        all(<[U]>)  # 0.5
        any(<truth> for <in tile>)  # 4
        all(<truth> for <in tile>)  # 2
        any(<truth> for <in U>)
        any(<truth> for <in direction>)  # 2
    """,
    "player": """
        me  # 5
        red
        blue
        seats[-1]
    """,
    "player?": """
        rival  # 2
        holder(<tile?>)  # 3
        <piece>.owner  # 2
        <tile>.owner
    """,
    "tile": """
        last
        (tiles[0] if phase == 1 else tiles[-1])  # 2
        tiles[log % count(tiles)]  # 2
        tiles[0]  # 0.5
        tiles[-1]
        forward(<tile>, <direction>, <small>)  # 0.5
    """,
    "tile?": """
        step(<tile>, <direction>)  # 6
        step(<tile>, <direction>, <small>)  # 2
        <piece>.tile
        first([t for t in ray(<tile>, <direction>) if not empty(t)])
    """,
    "piece?": """
        <tile>.top  # 8
        moved  # 2
        pieces[<tile>.file % 3]  # 0.7
        <piece>.below  # 0.2
        first([<tile>.top for <in tile> if <truth>])
    """,
    "direction": """
        (-<direction>)
        east
        north_west
        south  # squares
        (east if me == red else south_west)  # 2
    """,
    "[small]": """
        (1..2)
        (0..<small>)
        [<small>, <small>]
    """,
    "[number]": """
        <[small]>  # 5
    """,
    "[player]": """
        seats  # 2
        others  # 0.5
    """,
    "[tile]": """
        tiles  # few 3
        [t for t in tiles if t.rank % 2 == 1]  # few
        [t for t in tiles if t is mud]  # few
        [tiles[0], tiles[-1], tiles[0]]  # 0.5
        neighbours(<tile>)  # 6
        ray(<tile>, <direction>)  # 4
        row_of(<player>, <tile>, <direction>)  # 2
        between(<tile>, <tile>)  # 0.5
        [t for t in ray(<tile>, <direction>) while empty(t)]
        reach(<tile>, <here [tile?]>)  # few
        reach(<tile>, [t for t in neighbours(here) if holder(t) == <player>])  # 2
    """,
    "[tile?]": """
        [step(<tile>, d) for d in <[direction]>]  # 6
    """,
    "[piece]": """
        <tile>.pieces  # 4
        rivals(<tile>)
    """,
    "[direction]": """
        directions  # 3
        orthogonals  # squares 3
        diagonals  # squares 2
    """,
    "T": """
        (<T> if <truth> else <T>)  # 0.7
        (<T> if <truth> else <T> if <truth> else <T>)  # 0.1
    """,
    "T?": """
        <T>  # 4
        first(<[T?]>)
        (<T?> if <truth> else none)  # 0.5
    """,
    "[T]": """
        [<T>, <T>]
        (<[T]> + <[T]>)  # 0.5
        (<[T]> if <truth> else [])  # 0.5
        (<[T]> - <[T]>)  # 0.1
        [<T> for <in tile> if <truth>]  # 3
        [<T> for <in T> if <truth> while <truth>]
        [<T> for <in direction> for <in tile> while <truth>]  # 0.5
    """,
    "[T?]": """
        <[T]>  # 8
        [none, <T?>]  # 0.5
    """,
    "statement": """
        if <truth>:<block>  # 2
        if <some piece> != none:<block>  # 2
        for p in [p for p in tile.pieces if p != piece]: discard p
        for p in rivals(tile): put p in reserve
        for t in neighbours(tile) if holder(t) not in [none, me]: t.top.owner = me
        put <piece> on <tile>  # 2
        put <piece> in reserve
        discard <piece>  # 0.5
        swap <piece> with <piece>
        <piece>.owner = <player?>
        <piece>.kind = (king if <truth> else rock)
        <piece>.age = <number> % 3  # 0.3
        <tile>.owner = <player?>  # 0.3
        <tile>.kind = (floor if <truth> else mud)  # 0.3
        <tile>.height = <number> % 3  # 0.3
        lay <layout>
        lay <layout> turned <small>  # round
        may ask: again  # 0.5
        if <truth> and log % 7 == 3: eliminate <player>
        if <truth> and log % 7 == 5: win me  # 0.5
    """,
}
WITH_ALL_FORMS = {
    type: f"{table.rstrip()}{FORMS.get(type, '') * (type != 'statement')}"
    for type, table in GRID_FORMS.items()
}

PLACING = """
    to tiles  # 3
    to <[tile?]>  # 3
    to [t for t in tiles if WANTED]  # 2
    to [step(t, <direction>) for t in tiles if holder(t) == me]
"""
LEAPING = """
    to <[tile?]>  # 3
    to neighbours(origin)  # 2
    to [step(origin, d, <small>) for d in <[direction]>]  # 2
    to [t for t in tiles if distance(t, origin) == 2]  # few
    to <tile?>
"""
WALKING = """
    steps 1  # 3
    steps 2
    steps 1..3  # 3
    steps 2..9
    steps 1..30  # 0.2
    steps <small>
    steps (<small> + 0)..<small>
    steps 1..(2 if piece is king else 1)
    steps count(t for t in neighbours(origin) if <truth>)  # 0.5
    steps <number?>  # risky
"""
ALONG = """
    along <[direction?]>  # 4
    along <direction>
    along [east, (west if piece is king else north_west)]
"""
CHOICES = {
    "number": "[small]", "truth": "[truth]", "tile": "[tile?]", "player": "[player?]",
    "direction": "[direction]",
}  # fmt: skip
BLOCKS = {
    "block": "block MOVE if <truth> and <truth>",
    "leaving": "block leaving by MOVE if <truth> and <truth>",
    "passing": """
        block passing by MOVE if <truth>  # 2
        block passing by MOVE if not empty(tile)
        block passing by MOVE  # 0.2
    """,
    "landing": """
        block landing by MOVE if <truth> and <truth>  # 3
        block landing by MOVE if <truth>
        block landing by MOVE if empty(tile) == <truth>
        block landing by MOVE if <truth> and tile.top.owner == me  # risky
    """,
    "afterwards": """
        block afterwards by MOVE if <truth> and <truth>
        block afterwards by MOVE if log % 3 == 0
    """,
}
ASKING = """
    block MOVE if can(OTHER, <player>) == <truth>  # 3
    block MOVE if rival != none and can(OTHER, rival) and log % 3 == 1  # 2
    block afterwards by MOVE if can(OTHER, <player>) and <truth>
    block landing by MOVE if tile == last and can(OTHER, <player>)
    on MOVE if can(OTHER, <player>): log = (log + 1) % 31  # 2
"""
QUESTIONS = """
    count(<[tile]>)
    count(<truth> for <in tile>)  # 4
    count(WANTED for t in tiles)  # 4
    count(reach(<tile>, [t for t in neighbours(here) if WANTED]))
    count(<U> for <in tile> if <truth>)
    count(t.top.owner == me for t in tiles if WANTED)  # 0.5
    all(empty(step(t, <direction>)) or WANTED for t in tiles)  # 0.5
    any(<truth> for <in tile>)
    any(<truth> for <in tile> while <truth>)
    all(<S> for <in tile>)
    (<^S> in [<S> for <in tile> if <truth>])
    first([<S> for t in ray(<^tile>, <^direction>) if WANTED])
    first([t for t in ray(<tile>, <direction>) if not empty(t) while WANTED])
"""
