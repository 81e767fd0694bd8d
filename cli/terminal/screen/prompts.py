"""Tells a person what to do next, in the game's own words where it has some."""

from rich.text import Text

from rulelang.cli.table.words import Cast, gist, spoken
from rulelang.cli.terminal.screen.picking import Picker
from rulelang.diagnostics import listing

_ROOM = 150


def instruction(cast: Cast, picker: Picker) -> Text:
    state, offered, tiles = picker.state, picker.offered(), picker.open()
    who = cast.name(state.player)
    if state.is_chance:
        die = offered[0].move
        verb = "Draw" if state.game.ruleset.dice[die].is_deck else "Roll"
        return Text.assemble(f"{verb} {spoken(die)} for ", who, ", and enter what you got.")
    if picker.tile:
        names = list(dict.fromkeys(spoken(name) for a in offered for name in a.choices))
        task = f"choose {listing(names) or 'how'} to land on {picker.tile}"
    elif not tiles:
        task = "choose below"
    elif picker.origin:
        task = f"pick where the piece on {picker.origin} goes"
    else:
        kinds = {"piece" if tile in picker.origins else "tile" for tile in tiles}
        task = f"pick a marked {listing(sorted(kinds), 'or')}"
    otherwise = ", or choose below" if tiles and offered else ""
    dearer = listing([spoken(name) for name in picker.dearer_by()], "or")
    aside = f" +1 takes 1 more {dearer}." * bool(dearer) + " Esc goes back." * picker.can_go_back
    return Text.assemble(who, (f", {task}{otherwise}.", "bold"), (aside, "dim"))


def reminder(picker: Picker) -> str:
    """The sentence of the choice, the rule or the move that the game waits for."""
    state, ruleset = picker.state, picker.state.game.ruleset
    if picker.tile:
        action = picker.offered()[0]
        said = ruleset.moves[action.move].sentences
        return " ".join(filter(None, (gist(said.get(f"with {n}", "")) for n in action.choices)))
    wait = state.game.stepper.wait(state.cells)
    assert wait
    if wait.rule in ruleset.rules:
        return gist(ruleset.rules[wait.rule].sentence, _ROOM)
    return " ".join(filter(None, (gist(move.sentence) for move in wait.moves)))
