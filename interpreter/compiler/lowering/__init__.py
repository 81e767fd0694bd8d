"""From a checked ruleset to the IR. All of the language's meaning is here.

`equipment.prepare` fixes the players and options, and lays out the state. The functions that
play are then lowered on demand: `turns.advance` runs effects from one action to the next, and
`offers` and `chance` list what may happen there.
"""
