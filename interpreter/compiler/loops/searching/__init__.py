"""Monte Carlo tree search for any number of players, with chance, and with proofs of results.

Each round goes down the tree from the root, plays on from where the tree ends, and credits every
decision on the way with what its own player got. Where random play decides the game, it plays to
the end at random. Where it does not, it plays a round greedily and asks the hint. A roll in the
tree takes its outcomes in turn, in proportion to their odds. The n-th round through each of the
root's actions meets the same rolls after that, so that the actions are compared under the same
luck.

Without chance, two more things go into an action's value: how it did when it was played later in
a round (RAVE), and the minimax of the hint over the tree below it (implicit minimax).
"""
