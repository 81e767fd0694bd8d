"""The ways to write a value of each type, and a statement.

`tile` is a tile, `tile?` a tile or `none`, and `[tile]` a list. `small` is a number near 0. `T` is
the type that is asked for. `U` is any type, `S` any but a list, and `N` any that can be `none`.
`C` is like `S`, but a number is small, since the compiler limits the range of a choice.

    <tile>         a tile
    <in tile>      `x in LIST`, and the other holes may use `x`
    <let tile>     `x = VALUE`, likewise
    <some tile>    a value that the form tests for `none`, so the other holes may rely on it
    <^tile>        a hole that may not
    <here tile>    a tile that may use `here`

After a `#` stand a weight, and what the ruleset must have. A `risky` form may well fail in play.
"""

FORMS = {
    "small": """
        0
        1  # 3
        2  # 3
        3
        -1
        (<number> % 3)  # 3
        (1 + <number> % 2)  # 2
        (<number> % 4 - 1)
        min(<number>, 2) % 4
        (<small> if <truth> else <small>)
    """,
    "number": """
        <small>  # 3
        7
        -5
        1000000000  # risky 0.3
        40000  # risky 0.3
        (<number> + <number>)  # 2
        (<number> - <number>)  # 2
        (<number> + <number> - <small> + 2)
        (<number> * <small>)
        (<number> * <number>)  # risky
        (<number> // 2)
        (<number> // -3)
        (<number> % -3)
        (<number> // (1 + abs(<number>)))
        (<number> % (-1 - abs(<small>)))
        (<number> // <number>)  # risky
        (<number> % <small>)  # risky
        (-<number>)
        abs(<number>)
        min(<number>, <number>)
        max(<number>, <number>, <small>)
        max(<[number]> + [<small>])
        count(<[U]>)  # 5
        count(<truth> for <in U>)  # 3
        count(x for x in [none, <N?>] if x != none or x == none and <truth>)
        sum(<[number]>)  # 2
        sum(<number> for <in U>)  # 2
        held(<player>, <item>)  # 3
        <tile>.file  # grid 2
        <tile>.rank  # grid 2
        distance(<tile>, <tile>)  # connected 2
        index(tiles + [none], <tile?>)  # 3
        index(tiles + tiles, <tile>)
        index(tiles + [none], <piece>.tile)  # tile 3
        index([red, blue, green, none], <player?>)  # 2
        (1 if <truth> else 0)
        in_a_row(<tile?>)  # grid piece 0.3
    """,
    "number?": """
        min(<[number]>)
        max(<[number]>)
        index(<[S]>, <S>)  # 3
        distance(<tile>, <tile>)
    """,
    "truth": """
        true  # 0.5
        false  # 0.3
        over  # 0.2
        (<number> < <number>)
        (<number> <= <small>)
        (<number> > <small>)
        (<number> >= <number>)
        (<small> < <number> <= <number>)
        (<number> % 2 == 0)
        (<S> == <S>)  # 3
        (<S> != <S>)  # 2
        (<[S]> == <[S]>)
        (<N?> == none)
        (<S> in <[S]>)  # 3
        (<S> not in <[S]>)
        (<S> in [<S>, <S>])
        (<number?> in 0..<small>)
        (<tile?> is mud)  # mud 3
        (<tile?> is not floor)  # mud
        (<tile>.kind == <tile>.kind)  # mud
        (<piece?> is rock)  # 2
        (<piece?> is not pawn)
        (<piece>.kind != pawn)
        empty(<tile>)  # piece
        (<piece?> in reserve)
        (<piece>.tile == <tile?>)  # 2
        (<piece>.owner == <player?>)
        (<truth> and <truth>)  # 2
        (<truth> or <truth>)  # 2
        (<truth> and <truth> or <truth>)
        (not <truth>)
        (<some N> != none and <truth>)  # 3
        (<some N> == none or <truth>)  # 2
        (<some N> != none or <truth>)  # risky
        any(<[U]>)  # 2
        all(<[U]>)
        any(<tile>.pieces)  # piece 2
        any(piece.tile == <tile> for piece in pieces)  # piece 0.5
        any(<truth> for <in U>)  # 3
        all(<truth> for <in U>)  # 2
    """,
    "player": """
        me  # 5
        red
        seats[-1]
        seats[<number> % count(seats)]
        blue  # risky
        green  # risky
    """,
    "player?": """
        rival  # 2
        <piece>.owner  # 3
        <tile>.owner  # 2
        holder(<tile?>)  # piece 2
    """,
    "tile": """
        tiles[<number> % count(tiles)]
        tiles[-1]  # 0.5
        back(<tile>, <direction>, <small>)  # 0.3
        first([t for t in [<tile?>] if t != none] + tiles)
    """,
    "tile?": """
        <piece>.tile  # 4
        step(<tile>, <direction>)  # 3
        step(<tile>, <direction>, <small>)  # 2
    """,
    "piece": """
        pieces[0]  # risky
    """,
    "piece?": """
        <tile>.top  # 4
        <piece>.above  # 2
        <piece>.below  # 2
    """,
    "direction": """
        (-<direction>)  # 2
        east  # grid
        north_west  # grid
        south  # squares
    """,
    "[small]": """
        (1..2)
        (0..<small>)
        ((<small> + 0)..<small>)
        [<small>, <small>]
        [<small> for <in U>]
    """,
    "[number]": """
        <[small]>  # 5
    """,
    "[player]": """
        seats  # 2
        players  # 2
        others  # 2
        winners  # 0.6
        places  # house 2
    """,
    "[tile]": """
        tiles  # 4
        neighbours(<tile>)  # 3
        ray(<tile>, <direction>)  # 3
        area(<tile>, <tile>)  # grid
        row_of(<player>, <tile>, <direction>)  # piece 0.5
        between(<tile>, <tile>)  # grid 1.5
        reach(<tile>, <here [tile?]>)
        reach(<tile>, [t for t in neighbours(here) if empty(t) or <truth>])  # piece 0.5
    """,
    "[piece]": """
        pieces  # 3
        reserve  # 2
        me.pieces  # 2
        <player>.pieces
        <tile>.pieces  # 4
        rivals(<tile>)
        rival_pieces  # tile 0.5
        my_pieces  # tile 0.5
        [p for p in <[piece]> if p is pawn]
    """,
    "[direction]": """
        directions  # grid 2
        orthogonals  # squares 2
        diagonals  # squares
    """,
    "T": """
        (<T> if <truth> else <T>)
        (<T> if <truth> else <T> if <truth> else <T>)  # 0.3
        (<T> if <some N> != none else <^T>)
        (<^T> if <some N> == none else <T>)  # 0.5
        (<[T]> + [<T>])[0]  # 0.5
        ([<T>] + <[T]>)[-1]  # 0.5
        [<T>, <T>][<number> % 2]  # 0.5
        <[T]>[<small>]  # risky 0.5
    """,
    "T?": """
        <T>  # 3
        first(<[T?]>)  # 2
        (<T?> if <truth> else none)
    """,
    "[T]": """
        [<T>]  # 0.5
        [<T>, <T>]
        [<T>, <T>, <T>]  # 0.5
        [<T>, <T>, <T>, <T>, <T>, <T>, <T>, <T>, <T>]  # 0.1
        (<[T]> + <[T]>)
        (<[T]> + [<T>] + <[T]>)  # 0.3
        (<[T]> if <truth> else [])  # 0.5
        (<[T]> - <[T]>)
        [<T> for <in U>]  # 2
        [<T> for <in U> if <truth>]  # 2
        [<T> for <in T> if <truth> and <truth>]
        [<T> for <in T> while <truth>]
        [<T> for <in U> if <truth> while <truth>]  # 0.5
        [<T> for <in U> for <in T>]
        [<T> for <in [T]> for <in T> while <truth>]  # 0.5
    """,
    "[T?]": """
        <[T]>  # 6
        [none, <T?>]
        (<^[T?]> + [none for <in U>])  # 0.3
    """,
    "statement": """
        if <truth>:<block>  # 3
        if <truth>:<block>;else:<block>  # 2
        if <truth>:<block>;elif <truth>:<block>  # 0.5
        if <some N> != none:<block>  # 3
        for <in U>:<block>  # 4
        for <in U> if <truth>:<block>  # 2
        for <in U> while <truth>:<block>
        for <in piece>:<block>
        let <let U>;<statement>;<statement>  # 3
        as <player>:<block>  # 1.5
        put <piece> on <tile>  # 5
        put <piece> in reserve  # 2
        discard <piece>  # 2
        <piece>.owner = <player?>  # 1.5
        <piece>.kind = rock
        <piece>.kind = (pawn if <truth> else <piece>.kind)
        <tile>.owner = <player?>  # 1.5
        <tile>.kind = (floor if <truth> else mud)  # mud 1.5
        lay <layout>  # 3
        lay <layout> turned <number>  # round 4
        lay <layout> turned <small>  # risky 3
        if held(me, coin) > 0: spend coin  # item
        spend held(me, coin) // 2 of coin  # item
        spend <small> of <item>  # risky
        let <let [piece]>;play wait;<statement>  # 2
        let <let U>;play wait;<statement>  # 2
        for <in U>:;    play wait<block>
        if <truth>: again
        if <truth>: end turn
        if <truth>: eliminate <player>
        if <truth> and <number> % 3 == 1: win <player>  # 0.5
        if <truth> and <number> % 3 == 2: win <[player]>  # 0.5
        if <truth> and <number> % 3 == 0: tie  # 0.5
    """,
}

HOUSE = """
    may ask:<block>  # 3
    may ask "Q?":<block>;else:<block>  # 2
    may ask if <truth>:<block>;else:<block>  # 2
    as <[player]>:<block>
    choose <in C>;<statement>  # 3
    choose <in C> if <truth> "Q?";<statement>;<statement>
    choose <in piece>;<statement>  # 3
    let <let [piece]>;may ask:<block>;<statement>
    swap <piece> with <piece>  # 5
    give <item> to <player>  # 2
    give abs(<number>) of <item> to <player>  # 2
    take <item> from <player>  # 2
    take abs(<number>) of <item> from <player>  # 2
    take <number> of <item> from <player?>  # risky
    skip <player>  # 2
    if <truth>: skip <[player]>
    for x in 1..400: skip <player>  # risky 0.2
    if <truth>: finish <player>  # 2
    if <truth> and <truth>: finish <[player]>
"""
TALK = """
    say "A {<S>}, {{ {<[S]>}."
    say "{<number> // <small>}{<[N]>[<small>]} {<number?> + 1}"
    for <in U> if <truth>:;    say "{<S>}"
    if <truth> and 1 // <small> > 0: say "B"
"""

COLLECTING = """
    collect <item>  # 2
    collect abs(<number>) of <item>  # 2
    collect <number> of <item>  # risky
    collect 600000000 of <item>  # risky 0.5
"""
PUSHING = """
    push <piece> to <tile>  # 4
    push <piece> to reserve  # 2
"""
"""These two set off rules, so they can be used only once those rules are written."""
