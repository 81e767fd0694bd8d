"""Writes large rulesets of several shapes. Each grows in proportion to `size`."""

BOARD = "board squares:\n    map:\n" + f"        | {'. ' * 12}\n" * 12
HEAD = f'game "Large"\nplayers 2\npiece k: 10 each\ndie pips: 1..6\nvar v: 0..999\n{BOARD}'


def _game(size, declarations, *, effect="", turn=""):
    """With 3 moves for every 10 of `size`."""
    moves = [f"m{n}" for n in range(size * 3 // 10)]
    journeys = (
        f"move {move}:\n    piece k\n    steps pips + {n % 3}\n    along orthogonals\n{effect}"
        for n, move in enumerate(moves)
    )
    return f"""{HEAD}{"".join(journeys)}rule go "Go.":
    on setup:
        for i in 0..count(pieces) - 1: put pieces[i] on tiles[i % count(tiles)]
    on turn:
        roll pips
        play {turn or " or ".join(moves)}
    on landing if tile.rank >= 9: win me
{"".join(declarations)}"""


def _rule(n, *clauses):
    return f'rule r{n} "Rule {n}.":\n' + "".join(f"    {clause}\n" for clause in clauses)


def _on_every_move(n):
    changes = f"on landing if tile.file == {n % 12}: v = (v + {n}) % 1000"
    return _rule(n, changes, f"block landing if v == {n} and any(tile.pieces)")


def rules_on_every_move(size):
    return _game(size, map(_on_every_move, range(size)))


def rules_of_their_own(size):
    """Between the rules for all moves stand those for one, so no two moves have the same."""

    def rule(n):
        own = f"block landing by m{n // 10 * 3 + n % 10 // 3} if v == {n} and tile.rank == 3"
        return _rule(n, own) if n % 10 in (1, 4, 7) else _on_every_move(n)

    return _game(size, map(rule, range(size)))


def other_clauses(size):
    """And a third of the moves leap, and a third wind."""
    heads = "block leaving", "block passing", "block afterwards", "on passing"

    def rule(n):
        effect = ": v = (v + 1) % 1000" * heads[n % 4].startswith("on")
        return _rule(n, f"{heads[n % 4]} if v == {n + 1}{effect}", f"block landing if v == {n + 2}")

    text = _game(size, map(rule, range(size)))
    text = text.replace("steps pips + 1\n    along orthogonals", "to neighbours(origin)")
    return text.replace("pips + 2\n", "2\n    path winding\n")


def rules_that_ask(size):
    def rule(n):
        return _rule(n, f"on landing if v == {n}:", f"    may bonus{n}: v = (v + 1) % 1000")

    return _game(size, (rule(n) if n % 5 == 0 else _on_every_move(n) for n in range(size)))


def one_let_for_all(size):
    terms = " + ".join(f"(v + n) // {n + 1}" for n in range(size))
    rules = (_rule(n, f"block landing if v > 0 and total({n}) == 7") for n in range(size))
    return _game(size, [f"let total(n: number) = {terms}\n", *rules])


def one_do_for_all(size):
    lines = "".join(f"    if v == {n}: v = (v + n) % 1000\n" for n in range(size))
    rules = (_rule(n, f"on landing if v == {n}: do count_up({n})") for n in range(size))
    return _game(size, [f"do count_up(n: number):\n{lines}", *rules])


def one_do_that_rolls(size):
    head = "do count_up(n: number):\n"
    return one_do_for_all(size).replace(head, f"{head}    roll pips\n")


def doublings(size):
    """For every 10 rules, a chain of `let`s and one of `do`s, each of which uses the last twice."""

    def chains(n):
        text = f"let a{n}_0 = v % {n + 2}\ndo d{n}_0(): v = (v + 1) % 1000\n"
        for k in range(1, 9):
            text += f"let a{n}_{k} = a{n}_{k - 1} + a{n}_{k - 1}\n"
            text += f"do d{n}_{k}():\n" + f"    do d{n}_{k - 1}()\n" * 2
        return text + _rule(f"_{n}", f"on landing if a{n}_8 == 256: do d{n}_8()")

    return _game(size, [*map(chains, range(size // 10)), *map(_on_every_move, range(size))])


def moves_that_roll(size):
    """All stand beside the first, which every third rule offers."""
    offers = (_rule(f"_{n}", f"on turn end if v == {n}: play m0") for n in range(size // 3))
    text = _game(
        size,
        [*offers, *map(_on_every_move, range(size))],
        effect="    do:\n        roll pips\n        v = (v + pips) % 1000\n",
        turn="m0",
    )
    for n in range(1, size * 3 // 10):
        text = text.replace(f"move m{n}:", f"move m{n} beside m0:")
    return text


def doubling_do(levels=17):
    text = 'game "Doubling"\nplayers 2\nvar v: 0..1000000000\nmove m\ndo d0(): v += 1\n'
    text += "".join(f"do d{n + 1}():\n    do d{n}()\n    do d{n}()\n" for n in range(levels))
    return text + _rule(0, "on turn:", "    play m", f"    do d{levels}()", "    win me")


SHAPES = (
    rules_on_every_move,
    rules_of_their_own,
    other_clauses,
    rules_that_ask,
    one_let_for_all,
    one_do_for_all,
    one_do_that_rolls,
    doublings,
    moves_that_roll,
)
