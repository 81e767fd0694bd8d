"""A card that is picked unseen from a hand is always the same one, and `validate` warns of that."""

from pathlib import Path

import pytest
from playing import written

from rulelang.interpreter.studies.validation import validate

HIGH_CARD = (Path(__file__).parent / "high_card.rules").read_text("utf-8")
MOVE = "move steal beside lay:\n    piece in {}\n    to table\n"
CHOICE = 'rule stealing before take_turn "Pick a card.":\n    on turn:\n        choose c in {}\n'
EXAMPLE = 'example "Dealt":\n    expect count(red.hand) == 3\n'


def alike_actions(folder, text):
    verdict = validate(written(folder, HIGH_CARD + text + EXAMPLE), static=True, backend="python")
    assert verdict.ok, verdict.diagnostics
    return [found for found in verdict.diagnostics if found.code == "alike-actions"]


@pytest.mark.parametrize("form", [MOVE, CHOICE], ids=["move", "choose"])
def test_only_a_pick_from_an_unseen_hand_is_warned_of(tmp_path, form):
    (found,) = alike_actions(tmp_path, form.format("rival.hand"))
    assert "differ in `rank`" in found.message and "`deal from" in found.hint
    assert alike_actions(tmp_path, form.format("me.hand")) == []
