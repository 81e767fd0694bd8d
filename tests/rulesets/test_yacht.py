"""Yacht's score sheet against a second reading of it."""

from collections import Counter

from playing import game_of

NUMBERS = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def scores(dice):
    shape = sorted(Counter(dice).values())
    return {box: face * dice.count(face) for face, box in enumerate(NUMBERS, 1)} | {
        "full_house": sum(dice) * (shape == [2, 3]),
        "four_of_a_kind": 4 * dice[2] * (shape[-1] >= 4),
        "little_straight": 30 * (dice == (1, 2, 3, 4, 5)),
        "big_straight": 30 * (dice == (2, 3, 4, 5, 6)),
        "choice": sum(dice),
        "yacht": 50 * (shape == [5]),
    }


def test_every_roll_in_every_box():
    start = game_of("yacht").start()
    assert len(start.actions()) == 252
    for state in map(start.apply, start.actions()):
        boxes = {a.choices["into"]: state.apply(a) for a in state.actions() if a.move == "score"}
        found = {box: end.position.variables["sheet"]["red"][box] for box, end in boxes.items()}
        assert found == scores(state.position.dice["dice"])
