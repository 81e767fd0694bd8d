from in_english import plain

from rulelang.cli.table.deeds import refused
from rulelang.cli.table.narrator import Narrator
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.actions import Action


def step(name, *actions):
    before = Game.load(name).start()
    for action in actions[:-1]:
        before = before.apply(action)
    after, report = before.step(actions[-1])
    return Narrator(before, before.resolve(actions[-1]), report, after)


def test_a_piece_that_is_promoted_moves_as_what_it_was(home):
    (home / "crown.rules").write_text(
        'extends draughts\nrule at_once "R.":\n    on landing: piece.kind = king\n', "utf-8"
    )
    told = step("crown.rules", "c3-d4")
    assert plain(told.deed()) == "red moves a man from c3 to d4."
    assert plain(phrase for _, phrase in told.effects()) == "red's man on d4 becomes a king."


def test_beside_a_rule_only_its_own_variables_are_told():
    told = step("pig", "roll", "4", "hold")
    ((rule, score),) = [pair for pair in told.effects() if pair[1]]
    assert plain(score) == "red's score is now 4."
    assert (rule, score) in told.effects(beside=rule)
    assert (rule, score) not in told.effects(beside="another")


def test_a_refused_action_is_told():
    state = Game.load("draughts").start()
    action = state.resolve("c3-d4")
    told = plain(refused(state, action), {"red": "Red"})
    assert told == f"Red may not {action.move} from c3 to d4."


def test_a_choice_whose_name_leads_on_is_refused_without_a_with():
    state = Game.load("dominoes", backend="python").start()
    laying = Action("lay at=5", "lay", choices=(("at", "5"),))
    assert plain(refused(state, laying)) == "red may not lay at the end 5."


def test_beside_a_rule_that_speaks_for_itself_its_variables_are_not_told(home):
    (home / "loud.rules").write_text(
        'extends pig\nrule bonus before holding "R.":\n'
        '    on hold:\n        me.score += 5\n        say "Five more!"\n',
        "utf-8",
    )
    told = step("loud.rules", "hold").effects(beside="bonus")
    assert plain(phrase for _, phrase in told) == "Five more!"
