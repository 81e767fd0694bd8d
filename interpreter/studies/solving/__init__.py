"""Exact odds under best play: `survey` maps a game, `strategy` plays it best, `odds` sums up."""
