"""Runs a ruleset. What this module exports is the public API, and all else is private."""

from rulelang.diagnostics import Diagnostic, RulesetError
from rulelang.interpreter.runtime.actions import Action, IllegalAction, Refusal
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import HIDDEN, Piece, Position, Tile

__all__ = [
    "HIDDEN",
    "Action",
    "Diagnostic",
    "Game",
    "IllegalAction",
    "Piece",
    "Position",
    "Refusal",
    "RulesetError",
    "State",
    "Tile",
]
