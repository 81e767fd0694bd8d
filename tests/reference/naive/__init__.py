"""What a checked ruleset means, said as plainly as we can. Nothing here is meant to be quick.

It uses the model and nothing else of rulelang. Each module builds on the one before: position,
scopes, sight, builtins, expressions, moves, equipment, changes, effects, referee.
"""
