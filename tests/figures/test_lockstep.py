"""Seeded random games, played side by side here and in OpenSpiel.

Each function plays one game, asserts that both offer the same actions and end alike, and gives
what it saw on the way, so that a test can tell that the rare rules were met.
"""

import random
import re
from collections import Counter

import pytest
from playing import game_of

from rulelang.interpreter.compiler.backends.availability import has_native

pyspiel = pytest.importorskip("pyspiel")
PROMOTIONS = {"queen": "q", "rook": "r", "bishop": "b", "knight": "n"}


def offered(state, spelling, theirs):
    """Pairs each of our actions with OpenSpiel's of the same spelling."""
    ours = {spelling(action): action for action in state.actions()}
    assert len(ours) == len(state.actions())
    assert ours.keys() == theirs.keys()
    return [(action, theirs[text]) for text, action in ours.items()]


def ending(state, node, seats):
    assert state.is_over and node.is_terminal()
    won = tuple(seat for seat, value in zip(seats, node.returns(), strict=True) if value > 0)
    assert (state.winners, state.is_tie) == (won, not won)
    return f"{won[0]} wins" if won else "tie"


def kalah(state, rng):
    node, seats = pyspiel.load_game("mancala").new_initial_state(), ("red", "blue")
    while not node.is_terminal():
        assert state.player == seats[node.current_player()]
        pits = {str(pit - (pit > 7)): pit for pit in node.legal_actions()}
        action, number = rng.choice(offered(state, lambda a: a.choices["pit"], pits))
        state, node = state.apply(action), node.child(number)
        if not node.is_terminal():
            seeds = [tile.variables["seeds"] for tile in state.position.tiles.values()]
            rows = [re.findall(r"\d+", row) for row in str(node).splitlines()[:3]]
            assert seeds == [int(count) for row in reversed(rows) for count in row]
    yield ending(state, node, seats)


def hex_(state, rng):
    node, seats = pyspiel.load_game("hex(board_size=7)").new_initial_state(), ("red", "blue")
    while not node.is_terminal():
        assert state.player == seats[node.current_player()]
        # OpenSpiel counts its rows from the top.
        cells = {f"{'abcdefg'[n % 7]}{7 - n // 7}": n for n in node.legal_actions()}
        action, number = rng.choice(offered(state, lambda a: a.tile, cells))
        state, node = state.apply(action), node.child(number)
    yield ending(state, node, seats)


def go(state, rng):
    node = pyspiel.load_game("go(board_size=9,max_game_length=2000)").new_initial_state()
    seats, seen, action = ("black", "white"), set(), None
    while not state.is_over:
        board = "".join(re.findall(r"^ \d ([+XO]{9})", str(node), re.MULTILINE)[::-1])
        tiles = state.position.tiles.values()
        assert board == "".join(
            "XO"[seats.index(t.pieces[0].owner)] if t.pieces else "+" for t in tiles
        )
        if node.is_terminal():
            assert action.tile and board in seen
            yield "repeated position"
            return
        seen.add(board)
        assert state.player == seats[node.current_player()]
        points = {f"{'abcdefghi'[n % 9]}{n // 9 + 1}": n for n in node.legal_actions()[:-1]}
        pairs = offered(state, lambda a: a.tile, {**points, None: 81})
        for name, tile in state.position.tiles.items():
            if not tile.pieces and name not in points:
                yield state.explain(f"place {name}").rule
        action, number = rng.choice(pairs)
        state, node = state.apply(action), node.child(number)
    yield ending(state, node, seats)


def is_dead_draw(state):
    kinds = Counter(piece.kind for piece in state.position.pieces)
    return kinds.keys() <= {"king", "bishop"} or kinds == {"king": 2, "knight": 1}


def chess(state, rng):
    def spelling(action):
        return action.origin + action.tile + PROMOTIONS.get(action.choices.get("into"), "")

    def rarity(action):
        in_passing = action.move == "advance" and action.tile == skipped
        return "en passant" if in_passing else action.move in ("castle", "promote") and action.move

    node, seats = pyspiel.load_game("chess").new_initial_state(), ("black", "white")
    while not node.is_terminal():
        assert state.player == seats[node.current_player()]
        board = node.board()
        skipped = board.to_fen().split()[3]
        moves = {pyspiel.chess.action_to_move(n, board).to_lan(): n for n in node.legal_actions()}
        pairs = offered(state, spelling, moves)
        rare = [pair for pair in pairs if rarity(pair[0])]
        action, number = rng.choice(rare if rare and rng.random() < 0.5 else pairs)
        yield rarity(action) or "plain move"
        state, node = state.apply(action), node.child(number)
    if not state.is_over:
        # The two draws that the ruleset leaves out.
        assert node.returns() == [0, 0] and (node.is_repetition_draw() or is_dead_draw(state))
        assert node.board().has_legal_moves() and int(node.board().to_fen().split()[4]) < 100
        yield "repetition" if node.is_repetition_draw() else "too few pieces"
    elif (result := ending(state, node, seats)) == "tie":
        yield "fifty moves" if node.board().has_legal_moves() else "stalemate"
    else:
        yield result


def our_checkers(state):
    return frozenset(Counter((p.owner, p.tile) for p in state.position.pieces).items())


def their_checkers(node):
    """OpenSpiel numbers the points from white's farthest."""
    found, bar = Counter(), re.search("^Bar:(.*)", str(node), re.MULTILINE)[1]
    for player, seat in enumerate(("white", "black")):
        counts = {str(24 - n): node.board(player, n) for n in range(24)}
        counts["bar"] = bar.count("xo"[player])
        counts["off"] = 15 - sum(counts.values())
        found.update({(seat, place): count for place, count in counts.items() if count})
    return frozenset(found.items())


def our_turns(state):
    ends, layer = {}, {state}
    while layer:
        done = {one for one in layer if one.is_chance or one.is_over}
        ends |= {our_checkers(one): one for one in done}
        layer = {one.apply(action) for one in layer - done for action in one.actions()}
    return ends


def their_turns(node):
    layer = [node]
    while not (layer[0].is_chance_node() or all(one.is_terminal() for one in layer)):
        onward = [[one.child(n) for n in one.legal_actions()] or [one] for one in layer]
        layer = list({str(one): one for children in onward for one in children}.values())
        layer.sort(key=lambda one: one.is_terminal())
    return {their_checkers(one): one for one in layer}


def backgammon(state, rng):
    node, seats = pyspiel.load_game("backgammon").new_initial_state(), ("white", "black")
    while not node.is_terminal():
        # OpenSpiel's first roll also says who begins. Here white does.
        rolls = {node.action_to_string(n): n for n, _ in node.chance_outcomes()}
        roll = rng.choice([text for text in rolls if "O starts" not in text])
        dice = re.search(r"roll: (\d)(\d)", roll).groups()
        node = node.child(rolls[roll])
        assert state.player == seats[node.current_player()]
        ours, theirs = our_turns(state.apply(f"dice={','.join(sorted(dice))}")), their_turns(node)
        assert ours.keys() == theirs.keys()
        yield "no move" if ours.keys() == {our_checkers(state)} else "roll"
        checkers = rng.choice(sorted(ours, key=sorted))
        state, node = ours[checkers], theirs[checkers]
    yield ending(state, node, seats)


def dominoes(state, rng):
    def spelled(node):
        texts = {node.action_to_string(n): n for n in node.legal_actions()}
        return {tuple(re.findall(r"(\d)\.0", text)): n for text, n in texts.items()}

    def spelling(action):
        return tuple(re.findall(r"\d", str(action)))

    pytest.importorskip("open_spiel.python.games.block_dominoes")
    node, seats = pyspiel.load_game("python_block_dominoes").new_initial_state(), ("red", "blue")
    last = None
    while not node.is_terminal():
        assert state.is_chance == node.is_chance_node()
        if not state.is_chance:
            assert state.player == seats[node.current_player()]
            yield "passed over" if state.player == last else "in turn"
            last = state.player
        action, number = rng.choice(offered(state, spelling, spelled(node)))
        state, node = state.apply(action), node.child(number)
    yield "blocked" if all(node.hands) else "gone out"
    yield ending(state, node, seats)


CHESS_MOVES = ["castle", "promote", "en passant"]
CHESS_ENDINGS = ["white wins", "black wins", "stalemate", "fifty moves"]
DOMINO_ENDINGS = ["red wins", "blue wins", "tie", "blocked", "gone out"]
TRIALS = {
    "kalah": (kalah, range(40), 1_000, {"red wins", "blue wins", "tie"}),
    "hex": (hex_, range(20), 1_000, {"red wins", "blue wins"}),
    "go": (go, range(3), 200, {"black wins", "white wins", "no_suicide", "no_retaking"}),
    "chess": (chess, [0, 1, 15, 18], 500, {*CHESS_MOVES, *CHESS_ENDINGS}),
    "backgammon": (backgammon, [1, 3], 50, {"white wins", "black wins", "no move"}),
    "dominoes": (dominoes, range(40), 2_000, {*DOMINO_ENDINGS, "passed over"}),
}
"""How to play one, the ordinary test's seeds, the slow one's games, and what both must meet."""


@pytest.mark.parametrize("slow", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", TRIALS)
def test_the_same_actions_and_the_same_end(name, slow):
    play, few, many, wanted = TRIALS[name]
    start = game_of(name, backend="native" if slow and has_native() else "python").start()
    seeds = range(many) if slow else few
    seen = Counter(what for seed in seeds for what in play(start, random.Random(seed)))
    print(name, len(seeds), "games:", dict(seen))
    assert seen.keys() >= wanted
