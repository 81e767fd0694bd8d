"""From a checked ruleset to the IR. All of the language's meaning is here.

It runs one way: `state`, `expressions`, `moves`, `effects`. Expressions nest in each other and
`can` asks a move, so those calls go back up through `state.unit.Lowerer`.
"""
