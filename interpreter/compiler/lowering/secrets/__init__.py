"""What each seat is told of a step, in a game with secrets."""
