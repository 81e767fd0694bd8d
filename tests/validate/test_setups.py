"""Which numbers of players and which options `validate` tries."""

from playing import written

from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.hunting.settings import setups
from rulelang.loading import load

GAME = 'players 2..3\nmove go\nrule r "R.":\n    on turn:\n        play go\n        tie\n'


def tried(tmp_path, options, room=14, **fixed):
    ruleset = load(written(tmp_path, GAME + options))
    found, is_all = setups(ruleset, [2, 3], fixed, room)
    assert len(found) == len(set(found)) <= room and not any(s.varied for s in found[:2])
    games = [Game(ruleset, s.players, fixed | dict(s.varied)) for s in found]
    return {name: {game.options[name] for game in games} for name in ruleset.options}, is_all


def test_all_are_tried_where_there_is_room(tmp_path):
    options = "enum size: small, large\noption cut = small\noption n in [1, 5, 9] = 5\n"
    assert tried(tmp_path, options) == ({"cut": {"small", "large"}, "n": {1, 5, 9}}, True)


def test_a_wide_range_gets_its_ends_and_odd_and_even_values_between(tmp_path):
    values, is_all = tried(tmp_path, "option n in 10..1000 = 100\n")
    between = values["n"] - {10, 100, 1000}
    assert not is_all and {10, 1000} < values["n"] and {n % 2 for n in between} == {0, 1}


def test_a_value_that_the_rules_name_is_tried(tmp_path):
    options = 'option n in 1..1000 = 100\nalways a "A.": n != 777\n'
    assert 777 in tried(tmp_path, options)[0]["n"]


def test_so_is_one_beside_any_number_that_the_author_wrote(tmp_path):
    options = "option n in 1..1000 = 100\nvar score: 0..444\n"
    assert {443, 444, 445} < tried(tmp_path, options)[0]["n"]


def test_every_one_of_many_options_gets_both_ends(tmp_path):
    options = "".join(f"option n{n} in 0..9 = 4\n" for n in range(20))
    assert all({0, 9} < values for values in tried(tmp_path, options, room=6)[0].values())


def test_what_is_set_stays(tmp_path):
    options = "option a in 0..9 = 4\noption b = false\n"
    assert tried(tmp_path, options, a="7") == ({"a": {7}, "b": {False, True}}, True)


def test_an_option_keeps_within_what_those_before_it_allow(tmp_path):
    values, _ = tried(tmp_path, "option a in 1..30 = 9\noption b in 0..a = 5\n")
    assert {1, 30} < values["a"] and {0, 30} < values["b"]


def test_no_value_is_tried_that_what_is_set_does_not_go_with(tmp_path):
    values, is_all = tried(tmp_path, "option a in 1..5 = 4\noption b in 0..a = 1\n", b=3)
    assert values == {"a": {3, 4, 5}, "b": {3}} and is_all


def test_only_seated_players_are_tried(tmp_path):
    options = "option first_up = red\n"
    ruleset = load(written(tmp_path, GAME + options))
    assert [dict(s.varied) for s in setups(ruleset, [2], {}, 9)[0]] == [{}, {"first_up": "blue"}]
