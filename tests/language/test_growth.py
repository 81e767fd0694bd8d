"""A file that was written for the first release may use any later word as a name of its own."""

import random

import pytest
from language.helpers import FIRST_BUILT_INS, FIRST_KEYWORDS, RELEASED, stacked
from playing import game_of

from rulelang.checking.definitions import prelude
from rulelang.checking.names import Names
from rulelang.checking.report import Reporter
from rulelang.interpreter import Game
from rulelang.loading import load
from rulelang.model import builtins, types
from rulelang.model.events import LOCALS, Trigger
from rulelang.syntax.grammar import keywords
from rulelang.variants.sources import bundled

BUILT_INS = {
    *builtins.NAMES, *builtins.CALLS, *prelude(), *types.WRITTEN, *LOCALS,
    "points", "pile", "face_down",
    *(word for trigger in Trigger for word in trigger.value.words.split()),
}  # fmt: skip
NEW = sorted(keywords() - FIRST_KEYWORDS | BUILT_INS - FIRST_BUILT_INS)
NEUTRAL = "_neutral"

ROLES = {
    "variable": ("var W: 0..9 = 1", "W = W % 3; W += 2; W -= 1; n += W"),
    "variable of a player": ("var W: 0..9 per player", "me.W = me.W % 3 + 1; n += me.W"),
    "variable of a piece": (
        "var W: 0..9 per piece", "first(pieces).W = 2; n += first(pieces).W"
    ),
    "option": ("option W in 1..3 = 2", "n += W"),
    "value": ('let W = [1, 2] "Some."', "n += W[1]; for v in W: n += v"),
    "function": ("let W(v: number) = v + 1", "n += W(2)"),
    "local": ("", "let W = 2; for W in [W]: n += W"),
    "parameter": ("let f_W(W: number) = W + 1", "n += f_W(1)"),
    "procedure": ('do W(): n += 1\nrule r_W "R.":\n    on W: n += 2', "do W()"),
    "move": (
        'move W\nrule r_W "R.":\n    block W if n % 2 == 0\n    on W: n += 1',
        "n += 1; if can(W): play W",
    ),
    "choice": ("move m_W:\n    with W in 1..2\n    do: n += W", "play m_W"),
    "rule": ('rule W after counting "R.":\n    on turn: n += 1', ""),
    "die": ('die W "A die.": 1, 2', "roll W; n += W"),
    "deck": ('deck W "A deck.":\n    1, 2 each', "draw W; n += W"),
    "item": ('item W "i": 9', "collect 2 of W; spend W; n += held(me, W)"),
    "piece": ("piece W: 1 shared", "n += count(p is W for p in pieces)"),
    "tile": ("tile W\namend board:\n    at @a2: W", "if @a2 is W: n += 1"),
    "track": ("track W: @a1..@c1", "n += count(ray(@a1, W))"),
    "enum": (
        "enum W: a_W, b_W\nvar v_W: W per turn = b_W\nlet f_W(v: W) = index(W, v)",
        "n += f_W(v_W)",
    ),
    "value of an enum": (
        'enum e_W: a_W, W\ndeck d_W "A deck.":\n    W, W', "draw d_W; if d_W == W: n += 1"
    ),
}  # fmt: skip
"""For each word W, some declarations, and effects that count in `n`."""


def variant(role, words):
    declared, effects = ROLES[role]
    lines = [line.replace("W", word) for word in words for line in effects.split("; ")]
    counting = 'rule counting before take_turn "C.":\n    on turn:\n        n = n % 1000\n'
    declarations = "".join(f"{declared.replace('W', word)}\n" for word in words)
    return f"var n: 0..9999\n{counting}" + "".join(f"        {x}\n" for x in lines) + declarations


def played(game, steps):
    """Each state of a seeded game, and all that it offers."""
    state, rng, seen = game.start(), random.Random(1), []
    while len(seen) < steps and (actions := state.actions()):
        seen.append(f"{state.position} {list(map(str, actions))}")
        state = state.apply(rng.choice(actions))
    return seen, state


def test_the_new_words_are_found():
    assert {"say", "card", "kind", "reach", "empty", "places", "here", "afterwards"} <= set(NEW)


@pytest.mark.parametrize("role", ROLES)
def test_a_new_word_plays_as_any_other_name_would(role):
    words = [word for word in NEW if (role, word) != ("enum", "list")]  # That never was allowed.
    steps = len(NEW) + 4 if role in ("move", "choice", "die", "deck", "value of an enum") else 4
    seen, state = played(Game(stacked(top=variant(role, words))), steps)
    expected, _ = played(
        Game(stacked(top=variant(role, [word + NEUTRAL for word in words]))), steps
    )
    assert seen == [moment.replace(NEUTRAL, "") for moment in expected]
    assert state.position.variables["n"] > 0


@pytest.mark.parametrize("word", ["roll", "draw", "afterwards"])
def test_a_move_of_that_name_is_what_a_clause_means(word):
    ruleset = stacked(
        top=f'move {word}\nrule r "R.":\n    block {word} if true\n    on {word}: tie'
    )
    assert [clause.moves for clause in ruleset.rules["r"].clauses] == [(word,), (word,)]
    assert ruleset.blocks(Trigger.MOVE, word)


@pytest.mark.parametrize("enum", ["kind", "kinds"])
def test_an_enum_of_that_name_is_what_a_plural_means(enum):
    ruleset = stacked(top=f"enum {enum}: a\nlet f(some: list of kinds) = 1")
    assert ruleset.lets["f"].parameters == (("some", types.list_of(types.Type(enum))),)


def declared_by(name, stack):
    symbols = Names(stack, Reporter(stack)).symbols
    return symbols.keys(), {n for n, s in symbols.items() if s.word.span.source.name == name}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_ruleset_leaves_every_name_to_its_variants(name):
    """A name that it gained would clash with theirs, and theirs would hide a new built-in."""
    theirs = load(name)
    taken, own = declared_by(name, theirs.stack)
    lines = (line for declared in theirs.stack.declarations for line in declared.line.walk())
    uses = (e for line in lines for e in line.expressions() if e.op in ("name", "call"))
    used = {e.word.text for e in uses} & {*builtins.NAMES, *builtins.CALLS, *prelude()}
    assert own == RELEASED[name][0]
    assert used - taken - RELEASED[name][1] == set()


@pytest.mark.parametrize("name", bundled())
def test_a_variant_of_any_bundled_ruleset_can_use_every_new_word(name):
    taken, _ = declared_by(name, load(name).stack)
    # Each is declared as the sort of thing that hides the word's new meaning.
    forms = {"afterwards": "move W", "kind": "enum W: of_W"}
    owns = [forms.get(w, "let W = own_value").replace("W", w) for w in NEW if w not in taken]
    text = f"extends {name}\nenum own_type: own_value\n" + "\n".join(owns)
    assert played(Game(stacked(top=text)), 12)[0] == played(game_of(name), 12)[0]
