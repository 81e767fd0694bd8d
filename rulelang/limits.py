"""How large a ruleset may be. Each limit is listed in docs/errors.md."""

FILE_BYTES = 1_000_000
FILES = 50
LINE = 20_000
"""The words and signs of one line, with the lines that continue it."""
ERRORS = 50
"""After so many, checking stops."""
NESTING = 40
"""Blocks within blocks, brackets within brackets, or `let`s, `do`s and rules that use others."""
LOOPS = 20
"""Loops within each other, once every `let` and `do` is written out."""
CARRIES = 1_000
"""How often one move can carry its piece by clauses that apply `repeatedly`."""
PLAYERS = 8
TILES = 40_000
LINKED = 1_000
"""The tiles of a board of links that uses `distance`, whose table grows as their square."""
TRACKS = 200
MOVES = 4_096
PIECES = 20_000
FACES = 1_000
"""The faces of a die, the cards of a deck, and the rows of a table."""
COLUMNS = 12
"""The faces of one piece, and the columns of a table."""
NUMBER = 1_000_000_000
LIST = 200_000
"""The length of a list, and the tiles of all runs such as `@a1..@a5` together."""
LISTS = 2_000_000
"""The numbers that a list of lists could need."""
REACHED = 1_000_000
"""The tiles that a winding journey reaches, counted once at each step."""
STORED = 10_000
"""The length of a stored list, and the values of a range that a variable is `per`."""
AMONG = 12
"""The length of a list that `among` chooses from."""
HANDFUL = 10_000
"""The different results of a handful of dice."""
FALLS = 12_000_000
"""The ways in which a handful can fall, if each die and each face is told from the others."""
ADJUSTED = 100
"""How far from 0 a die can be made to count, unless its own faces go further."""
SKIPS = 1_000
"""The turns that one player has yet to miss."""
AHEAD = 100
"""The decisions, one after another, that `require` looks through."""
AHEAD_STATE = 20_000
"""The numbers that one position is made of, in a game with `require`."""
STATE = 500_000
"""The numbers that one position is made of."""
ACTIONS = 50_000
"""The legal actions of one position."""
CHOICES = 2_000_000
"""For one move, its landing tiles times every combination of its choices."""
CODE = 200_000
"""The size of the rules once every `let` and `do` is written out where it is used."""
STEPS = 2_000_000
"""The rounds of loops between one action and the next."""
IDLE_TURNS = 1_000
