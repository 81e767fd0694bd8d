"""The rule language: text in, a checked ruleset or diagnostics out.

Nothing here is public. The public API is what `rulelang.interpreter` exports.
"""
