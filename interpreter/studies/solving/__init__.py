"""Exact odds: `exploration` builds the state graph, `strategy` finds best play, `odds` sums up."""
