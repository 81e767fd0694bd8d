"""Forms for games with faces, piles and secrets. They are written as those of forms.py are.

A `pile` is any pile, and a `known` is a truth that `me` can see for themselves.
"""

PACKS = (
    "piece card: one for each suit in mood, rank in 1..2",
    "piece card: one for each suit in mood, rank in 1..3",
    "piece card each: one for each rank in 1..2, suit in [wild]",
    "piece card: 2 for each suit in [calm, sad], rank in 1..2",
    "piece card: count(seats) for each rank in 0..1, suit in mood",
    "piece card: one for each rank in 1..3, high in rank..3, suit in [wild] if rank + high != 4",
    "piece card:\n    suit | rank | copies\n    sad  | 2    | 3\n    calm | -1   | 1\n"
    "    wild | 2    | 2",
    "piece card:\n    name, suit, rank\n    imp, wild, 3\n    elf, calm, 1\n    orc, calm, 3\n"
    "    elf, calm, 1\n    ent, sad, 0",
)
SECOND_PACKS = (
    "piece token: 2 for each rank in 1..2",
    "piece token each: one for each rank in 1..2",
    "piece token each: 2 for each suit in [sad]",
    "piece token: one for each suit in mood",
    "piece token: one for each rank in [2, 1], suit in [calm]",
)
WORTH = "let worth(p: piece) = 0 if p == none or p.rank == none else p.rank"

FACES = {
    "number": "worth(<piece?>)  # 6\nsum(worth(p) for p in <[piece]>)  # 2",
    "number?": "<piece>.rank  # 4",
    "mood?": "<piece>.suit  # 8",
    "truth": "(<piece>.suit == <mood>)  # 2\n(<piece?> is card)  # 2",
    "piece?": "card(<mood>, <small>)  # plain 2",
}
PILES = {
    "pile": "stock\ndiscards  # 2\nme.hand  # 2\nhand\n<player>.hand  # 2",
    "[piece]": """
        me.hand.pieces  # 5
        <player>.hand.pieces  # 3
        discards.pieces  # 4
        [p for p in <pile>.pieces]  # 2
        [p for p in pieces if p.pile == <pile>]
    """,
    "piece?": "discards.top  # 4\nfirst(me.hand)  # 2\nfirst([p for p in <pile>.pieces])",
    "number": "count(<pile>.pieces)  # 3\ncount(me.hand)  # 2",
    "truth": """
        (<piece>.pile == <pile>)  # 2
        (<piece>.pile == none)
        (<piece?> in <pile>.pieces)
        (<pile> != <pile>)  # 0.5
        empty(<pile>)
    """,
    "player?": "<pile>.owner",
    "tile": "<pile>  # risky 0.3",
}
DEALING = """
    deal from stock to me.hand  # 3
    deal from <pile> to <pile>  # 4
    deal <number> % 3 from <pile> to <pile>  # 2
    deal <number?> from stock to <pile>  # risky 0.5
    deal from <pile> to <tile>  # 2
    deal from <pile> to <tile> face down  # facing 3
    deal from <pile> to <pile> face down  # facing 0.3
    as <player>: deal from <pile> to me.hand
    put <piece> on <pile>  # 4
    put discards on stock
    put <[piece]> on <pile>
    for <in piece>: put <piece> on <pile>
    if count(discards) > 0 and count(me.hand) > 0: swap discards.top with first(me.hand)
    choose y in me.hand;put y on <pile>  # house 2
    choose y in <player>.hand;put y on <pile>  # house
    choose y in [stock, discards, me.hand];deal from y to <pile>  # house 0.5
"""
TURNING = """
    turn <piece> face down  # 3
    turn <piece> face up  # 2
    put <piece> on <tile> face down  # 3
    for y in <tile>.pieces: turn y face down  # 2
    for y in <[piece]> if y.face_down: turn y face up
"""
REVEALING = """
    reveal THING
    reveal THING to <player>  # 2
    reveal THING to <[player]>
"""

KNOWN = """
    (log % 2 == 0)
    (log % 3 == 1)
    (count(me.hand) > count(discards))  # piles
    (sum(worth(p) for p in me.hand) % 2 == 0)  # piles
"""
FAIR_MOVES = """
    with c in 1..2
    with c in [m for m in mood if m == calm or <known>]
    with c among 1..2
    piece pawn;to tiles  # tile 2
    piece pawn from reserve;to tiles  # tile
    piece in [t.top for t in tiles]  # tile open 2
    piece in me.hand;to discards  # piles 4
    piece in [p for p in me.hand if worth(p) != worth(discards.top)];to discards  # piles upright
    piece in me.hand;to stock  # piles
    piece in me.hand;to [p.hand for p in others]  # piles 2
    piece in me.hand;with c in 1..2  # piles
    piece in me.hand;to tiles  # piles tile 2
    piece in discards;to me.hand  # piles upright
"""
"""What these offer follows from what `me` sees, unless a rule has changed an owner or a kind."""

SOURCES = """
    me.hand  # 6
    [p for p in me.hand if <truth>]  # 2
    discards
    [discards.top] + me.hand.pieces
    <player>.hand  # 2
    me.hand.pieces + <[piece]>
"""
TARGETS = """
    discards  # 4
    stock
    me.hand
    <pile>  # 2
    [<pile>, <pile>]  # 2
    [p.hand for p in others]
    tiles  # tile 3
    [<tile>, <pile>]
"""
JUDGING = """
    block MOVE if worth(piece) % 2 == 0 and <truth>  # 2
    block MOVE if worth(piece) == worth(discards.top)
    block leaving BY if log % 2 == 1 and <truth>
    block landing BY if worth(piece) != 1 and <truth>  # lands 2
    block landing BY if count(tile.pieces) > 2  # lands
    carry to <pile> BY if <truth>  # lands 2
    carry to <tile> BY if <truth>  # lands
"""

SETUPS = """
    for p in seats: deal from stock to p.hand
    deal from stock to discards;for p in seats: deal 2 from stock to p.hand
    for p in seats: deal from stock to p.hand;deal from stock to discards  # 2
    put [p for p in stock if worth(p) == 1] on seats[-1].hand;put first(pieces) on red.hand
"""
REFILLS = """
    if count(stock) == 0: put discards on stock;if count(me.hand) == 0: deal from stock to me.hand
    if count(stock) == 0: put [p for p in pieces if p is card] on stock;deal from stock to me.hand
    if count(me.hand) < 2: deal from stock to me.hand;if empty(discards): deal from hand to discards
    if count(me.hand) == 0: put [p for p in pieces if p is card and worth(p) < 2] on me.hand
"""
TOGETHER = """
    play MOVES together  # 3
    play MOVES together;else:<block>  # 2
    play MOVES or wait together  # 2
    play MOVES together;play MOVES or wait
    play MOVES or wait;play MOVES together
    let <let U>;play MOVES or wait together;<statement>
    as <player>: play MOVES or wait together
"""
