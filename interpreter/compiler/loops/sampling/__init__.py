"""Whole games that fit one seat's log, and a search over them. Nothing here has seen the truth.

A candidate is a list of actions. It fits if it replays legally and tells the seat the same at
every step. One candidate follows the log step by step, and is repaired by annealing wherever it
stops fitting. Samples then come from a Metropolis walk among the candidates that fit, in which
chance keeps its odds and the other players are taken to choose at random.
"""
